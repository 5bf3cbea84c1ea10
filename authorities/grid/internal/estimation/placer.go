package estimation

import (
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/wls"
	"capstone/kernel/table"
)

// placer finds where readings are.
type placer struct {
	*model
	problems network.Problems
	// The last reading's kind of element: its table, the names of its ends and its first branch.
	elements *table.Table
	sides    []string
	first    int
}

func (m *model) addReadings() error {
	t, p, dead := m.table, placer{model: m, elements: m.Net.Table("bus")}, 0
	kinds, elementTypes, elements, sides := t.Texts("measurement_type"), t.Texts("element_type"), t.Floats("element"), sideTexts(t)
	values, sigmas := t.Floats("value"), t.Floats("std_dev")
	m.measurements, m.origins = make([]wls.Measurement, 0, t.Len()), make([]origin, 0, t.Len())
	for row := range kinds {
		measurement := &m.measurements[:cap(m.measurements)][len(m.measurements)] // filled in place, and kept if it is of use
		scale, ok := p.place(measurement, row, kinds[row], elementTypes[row], elements[row], sides[row])
		switch value := values[row]; {
		case !ok:
		case math.IsNaN(value - value):
			p.problems.Add(t, row, "value", "a finite number is required")
		case !(sigmas[row] > 0) || math.IsInf(sigmas[row], 0):
			p.problems.Add(t, row, "std_dev", "a number above zero is required")
		case measurement.Quantity == wls.Magnitude && value > 3:
			p.problems.Add(t, row, "value", "%v cannot be a voltage in p.u.", value)
		case m.Kind[measurement.Node] == perunit.Dead || measurement.End != wls.AtNode && !m.Branches[measurement.End/2].Active:
			dead++
		default:
			measurement.Value, measurement.Sigma = value/scale, sigmas[row]/math.Abs(scale)
			m.measurements, m.origins = m.measurements[:len(m.measurements)+1], append(m.origins, origin{row: row, scale: scale})
		}
	}
	if dead > 0 {
		m.note("measurements on equipment that is out of service or unsupplied are left out: %d", dead)
	}
	m.sumFusedBuses()
	return p.problems.Err()
}

// place sets a reading's measurement except for its value, and returns what 1 p.u. is in its unit.
func (p *placer) place(m *wls.Measurement, row int, kind, elementType string, element float64, side string) (scale float64, ok bool) {
	refuse := func(field, format string, args ...any) (float64, bool) {
		p.problems.Add(p.table, row, field, format, args...)
		return 0, false
	}
	if elementType != p.elements.Name {
		p.elements, p.sides, p.first = p.Net.Table(elementType), sides[elementType], p.First[elementType]
	}
	at, exists := p.elements.Row(int(element))
	m.Quantity = wls.Quantity(slices.Index([]string{"p", "q", "i", "v", "va"}, kind))
	switch {
	case elementType != "bus" && p.sides == nil:
		return refuse("element_type", "%q is not bus, line, trafo, trafo3w or impedance; measure other equipment at its bus", elementType)
	case !exists || element != math.Trunc(element):
		return refuse("element", "there is no %s %v", elementType, element)
	case elementType == "bus" && (m.Quantity == wls.Current || m.Quantity > wls.Angle):
		return refuse("measurement_type", "%q is not v, va, p or q, which a bus has", kind)
	case elementType == "bus":
		m.Node, m.End = p.NodeOf[at], wls.AtNode
		return [...]float64{wls.P: -p.BaseMVA, wls.Q: -p.BaseMVA, wls.Magnitude: 1, wls.Angle: 180 / math.Pi}[m.Quantity], true
	case m.Quantity > wls.Current:
		return refuse("measurement_type", "%q is not p, q or i, which a branch has", kind)
	}
	end := findSide(p.elements, p.sides, at, side)
	if end < 0 {
		return refuse("side", "%q is not %s, or a bus of %s %v", side, strings.Join(p.sides, ", "), elementType, element)
	}
	branch := p.first + at
	if elementType == "trafo3w" {
		branch = p.BranchesAt(elementType, at)[end]
	}
	if m.Node, m.End = p.Branches[branch].From, int32(2*branch); end > 0 {
		m.Node, m.End = p.Branches[branch].To, m.End+1
	}
	if m.Quantity == wls.Current {
		return p.BaseKA(m.Node), true
	}
	return p.BaseMVA, true
}

// sumFusedBuses replaces the powers measured at several buses of one node by their sum.
func (m *model) sumFusedBuses() {
	fused := map[int32]bool{}
	for row, node := range m.NodeOf {
		if int(node) != row {
			fused[node] = true
		}
	}
	if len(fused) == 0 {
		return
	}
	type key struct {
		node     int32
		quantity wls.Quantity
	}
	all, origins, elements := m.measurements, m.origins, m.table.Floats("element")
	groups, order := map[key][]int{}, []key{}
	m.measurements, m.origins = nil, nil
	for i, z := range all {
		if k := (key{z.Node, z.Quantity}); z.End != wls.AtNode || z.Quantity > wls.Q || !fused[z.Node] {
			m.add(z, origins[i])
		} else if groups[k] = append(groups[k], i); len(groups[k]) == 1 {
			order = append(order, k)
		}
	}
	for _, k := range order {
		weights := map[float64]float64{} // repeated meters of one bus are averaged first
		for _, i := range groups[k] {
			weights[elements[origins[i].row]] += 1 / (all[i].Sigma * all[i].Sigma)
		}
		sum, from, variance := wls.Measurement{Quantity: k.quantity, Node: k.node, End: wls.AtNode}, origins[groups[k][0]], 0.0
		for _, i := range groups[k] {
			weight := weights[elements[origins[i].row]]
			share := 1 / (all[i].Sigma * all[i].Sigma * weight)
			sum.Value, variance, from.more = sum.Value+share*all[i].Value, variance+share/weight, append(from.more, origins[i].row)
		}
		sum.Sigma, from.more = math.Sqrt(variance), from.more[1:]
		m.add(sum, from)
	}
	if len(order) > 0 {
		m.note("powers measured at buses that closed switches join are summed, and taken as the whole power there")
	}
}
