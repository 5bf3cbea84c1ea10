package estimation

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/wls"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// model is a circuit with its measurements in per unit.
type model struct {
	*circuit.Circuit
	table        *table.Table // the measurements as they were given
	measurements []wls.Measurement
	origins      []origin
	notes        []string
}

// origin says which row a measurement is, and what 1 p.u. is there. Powers of
// buses that switches fuse are summed, so there may be more rows. A constraint's row is -1.
type origin struct {
	row   int
	scale float64
	more  []int
}

func (m *model) note(format string, args ...any) {
	m.notes = append(m.notes, fmt.Sprintf(format, args...))
}

func newModel(job *study.Job, settings protocol.MeasurementSettings, options circuit.Options) (*model, error) {
	m := &model{table: job.Net.Table("measurement")}
	var err error
	if settings.MeasurementsFile != "" && settings.SimulateSeed != nil {
		return nil, study.BadOptions("give measurements_file or simulate_seed, not both")
	} else if settings.MeasurementsFile != "" {
		if m.table, err = readFile(job.Files, settings.MeasurementsFile); err != nil {
			return nil, study.BadOptions("measurements_file: %v", err)
		}
		if job.Loaded != nil {
			job.Loaded()
		}
	}
	net, err := m.separateBuses(job.Net, settings.FuseBuses)
	if err != nil {
		return nil, err
	}
	if m.Circuit, err = powerflow.Build(net, options); err != nil {
		return nil, err
	}
	if settings.SimulateSeed != nil {
		if m.table, err = simulate(m.Circuit, *settings.SimulateSeed); err != nil {
			return nil, err
		}
		m.note("the measurements are simulated from a power flow, with noise from seed %d", *settings.SimulateSeed)
	}
	if m.table.Len() == 0 {
		return nil, study.Missing("there are no measurements; add them to the model, or give measurements_file or simulate_seed")
	}
	if m.Regulated() {
		m.note("FACTS devices stay at their given firing angle")
	}
	if err := m.addReadings(); err != nil {
		return nil, err
	}
	return m, m.addConstraints(settings.ZeroInjection)
}

// busRows reads an option that lists bus indices.
func busRows(net *network.Network, option string, list []any) (rows []int, _ error) {
	for _, item := range list {
		index, isNumber := item.(float64)
		row, ok := net.Table("bus").Row(int(index))
		if !isNumber || !ok || index != math.Trunc(index) {
			return nil, study.BadOptions("%s: there is no bus %v", option, item)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// separateBuses gives an impedance, as pandapower does, to each switch between buses that are not to be fused.
func (m *model) separateBuses(net *network.Network, fused any) (*network.Network, error) {
	const option, ohms = "fuse_buses_with_bb_switch", 0.1
	list, isList := fused.([]any)
	if !isList && fused != nil && fused != "all" {
		return nil, study.BadOptions("%s: %v is not all or a list of buses", option, fused)
	} else if !isList {
		return net, nil
	}
	if _, err := busRows(net, option, list); err != nil {
		return nil, err
	}
	switches := net.Table("switch")
	z, bus, element := slices.Clone(switches.FloatsOr("z_ohm", 0)), switches.Floats("bus"), switches.Floats("element")
	for row, et := range switches.Texts("et") {
		if et == "b" && z[row] == 0 && !slices.Contains(list, any(bus[row])) && !slices.Contains(list, any(element[row])) {
			z[row] = ohms
		}
	}
	m.note("switches between buses that are not fused are given %v ohm", ohms)
	return net.With("switch", &table.Column{Name: "z_ohm", Floats: z}), nil
}

func (m *model) add(measurement wls.Measurement, from origin) {
	m.measurements, m.origins = append(m.measurements, measurement), append(m.origins, from)
}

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

// addConstraints states that no power enters at the nodes that are not buses, nor at the buses that the option names.
func (m *model) addConstraints(option any) error {
	zero := make([]bool, len(m.Kind))
	for node := len(m.NodeOf); node < len(zero); node++ {
		zero[node] = true
	}
	list, isList := option.([]any)
	rows, err := busRows(m.Net, "zero_injection", list)
	switch {
	case err != nil:
		return err
	case option == "no_inj_bus" || option == "zero_pwr_bus":
		m.markPassive(zero, option == "no_inj_bus")
	case !isList && option != nil && option != "aux_bus":
		return study.BadOptions("zero_injection: %v is not aux_bus, no_inj_bus, zero_pwr_bus or a list of buses", option)
	}
	for _, row := range rows {
		zero[m.NodeOf[row]] = true
	}
	regulating := make([]bool, len(m.Kind))
	for _, b := range slices.Concat(m.BranchesOf("xward"), m.BranchesOf("ssc")) {
		regulating[b.To] = true
	}
	for node, isZero := range zero {
		if !isZero || m.Kind[node] == perunit.Dead {
			continue
		}
		m.add(wls.Measurement{Quantity: wls.P, Node: int32(node), End: wls.AtNode}, origin{row: -1})
		if !regulating[node] {
			m.add(wls.Measurement{Quantity: wls.Q, Node: int32(node), End: wls.AtNode}, origin{row: -1})
		} else if m.Kind[node] == perunit.PV {
			m.add(wls.Measurement{Quantity: wls.Magnitude, Node: int32(node), End: wls.AtNode, Value: m.Vm[node], Sigma: 1e-5}, origin{row: -1})
		}
	}
	return nil
}

// markPassive marks the buses that have no power, and no meter for it. If bare, they have no such equipment either.
func (m *model) markPassive(zero []bool, bare bool) {
	for row, node := range m.NodeOf {
		zero[row] = int(node) == row && m.Kind[node] == perunit.PQ && m.Power[node] == 0
	}
	for _, z := range m.measurements {
		if z.End == wls.AtNode && z.Quantity <= wls.Q {
			zero[z.Node] = false
		}
	}
	for _, demand := range circuit.Demands {
		m.EachConnected(m.Net.Table(demand.Table), func(_, busRow int) { zero[m.NodeOf[busRow]] = zero[m.NodeOf[busRow]] && !bare })
	}
}
