package dataset

import (
	"math"
	"slices"
	"sync"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// This file adds what people ask for and the tables lack, so that it can be sorted, filtered and totalled.

func numberField(name string, value func(row int) float64) Field {
	return Field{Name: name, Type: table.Number, Float: value}
}

// cell returns one of an element's numbers, or NaN.
func (e Element) cell(name string) float64 { return e.Table.Float(name, e.Row) }

// factor returns a multiplier of an element, which is one if it is not given.
func (e Element) factor(name string) float64 {
	if x := e.cell(name); !math.IsNaN(x) {
		return x
	}
	return 1
}

// modelFields returns the fields derived from a table of input data.
func (m Model) modelFields(t *table.Table) (fields []Field) {
	for _, names := range [][2]string{{"p_mw", "scaled_p_mw"}, {"q_mvar", "scaled_q_mvar"}} {
		if t.Column(names[0]) != nil && t.Column(multiplier(t)) != nil {
			fields = append(fields, numberField(names[1], m.atBusInService(t, scaled(t, names[0]))))
		}
	}
	add := func(name string, value func(e Element) float64) {
		fields = append(fields, numberField(name, func(row int) float64 { return value(Element{t, row}) }))
	}
	switch t.Name {
	case "bus":
		return append(m.busConnections(t), m.busTotal(t, "load_p_mw", "p_mw", "load"), m.busTotal(t, "load_q_mvar", "q_mvar", "load"),
			m.busTotal(t, "generation_p_mw", "p_mw", "gen", "sgen"))
	case "line":
		whole := func(e Element, perKM float64) float64 { return perKM * e.cell("length_km") / e.factor("parallel") }
		add("r_ohm", func(e Element) float64 { return whole(e, e.cell("r_ohm_per_km")) })
		add("x_ohm", func(e Element) float64 { return whole(e, e.cell("x_ohm_per_km")) })
		baseOhm := func(e Element) float64 { return math.Pow(m.End(e, 0).cell("vn_kv"), 2) / m.Net.SnMVA }
		perUnit := func(e Element, name string) float64 {
			e = m.Element("line", float64(e.Index())) // with the values that a stand-in voltage hides
			return whole(e, e.cell(name)) / baseOhm(e)
		}
		add("r_pu", func(e Element) float64 { return perUnit(e, "r_ohm_per_km") })
		add("x_pu", func(e Element) float64 { return perUnit(e, "x_ohm_per_km") })
		add("rx_ratio", func(e Element) float64 { return e.cell("r_ohm_per_km") / e.cell("x_ohm_per_km") })
		add("xr_ratio", func(e Element) float64 { return e.cell("x_ohm_per_km") / e.cell("r_ohm_per_km") })
		add("rated_kv", func(e Element) float64 {
			return ratedKV(m.End(m.Element("line", float64(e.Index())), 0))
		})
		fields = append(fields, circuitCount(t))
		add("rated_mva", func(e Element) float64 { return m.ratedMVA(m.Element("line", float64(e.Index()))) })
	case "trafo":
		add("rated_ratio", func(e Element) float64 { return e.cell("vn_hv_kv") / e.cell("vn_lv_kv") })
		fields = append(fields, circuitCount(t))
	}
	return fields
}

// scaled reads a power after scaling, which is zero out of service and, as in a power flow, where it is not given.
func scaled(t *table.Table, name string) func(row int) float64 {
	power, scaling, on := t.FloatsOr(name, 0), t.FloatsOr(multiplier(t), 1), network.InService(t)
	return func(row int) float64 { return power[row] * scaling[row] * on[row] }
}

// multiplier names the column that a table's powers are multiplied by.
func multiplier(t *table.Table) string {
	if t.Name == "shunt" {
		return "step"
	}
	return "scaling"
}

// atBusInService makes a power zero where the element's bus is out of service.
func (m Model) atBusInService(t *table.Table, power func(row int) float64) func(row int) float64 {
	return func(row int) float64 {
		if bus := m.Element("bus", t.Float("bus", row)); bus.Table != nil && bus.cell("in_service") == 0 {
			return 0
		}
		return power(row)
	}
}

// circuitCount counts the circuits of a table that join the same two buses as each row.
func circuitCount(t *table.Table) Field {
	counts := sync.OnceValue(func() []float64 {
		a, b, parallel := t.Floats(BranchEnds[t.Name][0]), t.Floats(BranchEnds[t.Name][1]), t.FloatsOr("parallel", 1)
		pair := func(row int) [2]float64 { return [2]float64{min(a[row], b[row]), max(a[row], b[row])} }
		between, counts := map[[2]float64]float64{}, make([]float64, t.Len())
		for row := range counts {
			between[pair(row)] += parallel[row]
		}
		for row := range counts {
			counts[row] = between[pair(row)]
		}
		return counts
	})
	return Field{Name: "circuit_count", Type: table.Integer, Float: func(row int) float64 { return counts()[row] }}
}

// ratedKV returns a bus's rated voltage, or NaN if it has only a stand-in.
func ratedKV(bus Element) float64 {
	if bus.cell(network.PerUnitOnly) == 1 {
		return math.NaN()
	}
	return bus.cell("vn_kv")
}

// ratedMVA returns what a branch can carry at its rated voltage.
func (m Model) ratedMVA(e Element) float64 {
	rating := e.cell("sn_mva")
	if e.Table.Name == "line" {
		rating = math.Sqrt(3) * m.End(e, 0).cell("vn_kv") * e.cell("max_i_ka")
	}
	return rating * e.factor("df") * e.factor("parallel")
}

// busTotal sums a power over the elements of some tables at each bus.
func (m Model) busTotal(buses *table.Table, name, column string, kinds ...string) Field {
	totals := sync.OnceValue(func() []float64 {
		totals := make([]float64, buses.Len())
		for _, kind := range kinds {
			t := m.Net.Table(kind)
			power := scaled(t, column)
			for row, bus := range t.Floats("bus") {
				if at, ok := buses.Row(int(bus)); ok {
					totals[at] += power(row)
				}
			}
		}
		return totals
	})
	return numberField(name, func(row int) float64 { return totals()[row] })
}

// busConnections counts the branches in service that end at each bus, and the buses that they lead to.
func (m Model) busConnections(buses *table.Table) (fields []Field) {
	type connections struct {
		lines, branches int
		neighbours      []float64
	}
	all := sync.OnceValue(func() []connections {
		all := make([]connections, buses.Len())
		for _, kind := range network.RatedBranches {
			t := m.Net.Table(kind)
			var ends [][]float64
			for _, name := range network.BusFields(kind) {
				ends = append(ends, t.Floats(name))
			}
			for row, on := range network.InService(t) {
				for _, end := range ends {
					at, ok := buses.Row(int(end[row]))
					if !ok || on == 0 {
						continue
					}
					c := &all[at]
					if c.branches++; kind == "line" {
						c.lines++
					}
					for _, other := range ends {
						if other[row] != end[row] && !slices.Contains(c.neighbours, other[row]) {
							c.neighbours = append(c.neighbours, other[row])
						}
					}
				}
			}
		}
		return all
	})
	return []Field{
		{Name: "line_count", Type: table.Integer, Float: func(row int) float64 { return float64(all()[row].lines) }},
		{Name: "branch_count", Type: table.Integer, Float: func(row int) float64 { return float64(all()[row].branches) }},
		{Name: "neighbor_count", Type: table.Integer, Float: func(row int) float64 { return float64(len(all()[row].neighbours)) }},
	}
}
