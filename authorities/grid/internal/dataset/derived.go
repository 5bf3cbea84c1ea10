package dataset

import (
	"math"
	"regexp"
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
func (e Element) cell(name string) float64 {
	if c := e.Table.Column(name); c != nil && !c.Type.IsText() {
		return c.Floats[e.Row]
	}
	return math.NaN()
}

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
		if t.Column(names[0]) != nil && t.Column("scaling") != nil {
			fields = append(fields, numberField(names[1], scaled(t, names[0])))
		}
	}
	add := func(name string, value func(e Element) float64) {
		fields = append(fields, numberField(name, func(row int) float64 { return value(Element{t, row}) }))
	}
	switch t.Name {
	case "bus":
		return slices.Concat(m.busLoads(t), m.busConnections(t))
	case "line":
		whole := func(e Element, perKM float64) float64 { return perKM * e.cell("length_km") / e.factor("parallel") }
		add("r_ohm", func(e Element) float64 { return whole(e, e.cell("r_ohm_per_km")) })
		add("x_ohm", func(e Element) float64 { return whole(e, e.cell("x_ohm_per_km")) })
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

// scaled reads a power after scaling, which is zero out of service.
func scaled(t *table.Table, name string) func(row int) float64 {
	power, scaling, on := t.Floats(name), t.FloatsOr("scaling", 1), network.InService(t)
	return func(row int) float64 { return power[row] * scaling[row] * on[row] }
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

func (m Model) busLoads(buses *table.Table) (fields []Field) {
	for _, name := range []string{"p_mw", "q_mvar"} {
		totals := sync.OnceValue(func() []float64 {
			loads, totals := m.Net.Table("load"), make([]float64, buses.Len())
			power := scaled(loads, name)
			for row, bus := range loads.Floats("bus") {
				if at, ok := buses.Row(int(bus)); ok {
					totals[at] += power(row)
				}
			}
			return totals
		})
		fields = append(fields, numberField("load_"+name, func(row int) float64 { return totals()[row] }))
	}
	return fields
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

// derivation collects the fields derived from a table of results.
type derivation struct {
	t      *table.Table
	at     func(row int) Element
	fields []Field
}

// add derives a field from one or two columns, if the table has them.
func (d *derivation) add(name string, value func(e Element, x, y float64) float64, columns ...string) {
	first, second := d.t.Column(columns[0]), d.t.Column(columns[len(columns)-1])
	if first != nil && second != nil {
		d.fields = append(d.fields, numberField(name, func(row int) float64 { return value(d.at(row), first.Floats[row], second.Floats[row]) }))
	}
}

// flowColumn matches the power at one end of a branch, whose sign is only a direction.
var flowColumn = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[pq]_([abc]_)?(from|to|hv|mv|lv)_(mw|mvar)$`) })

// resultFields returns the fields derived from a table of results.
func (m Model) resultFields(t *table.Table, at func(row int) Element) []Field {
	d := &derivation{t: t, at: at}
	for _, end := range []string{"", "from_", "to_", "hv_", "mv_", "lv_"} {
		p, q := "p_"+end+"mw", "q_"+end+"mvar"
		d.add("s_"+end+"mva", func(_ Element, p, q float64) float64 { return math.Hypot(p, q) }, p, q)
		d.add(end+"power_factor", func(_ Element, p, q float64) float64 { return math.Abs(p) / math.Hypot(p, q) }, p, q)
	}
	for _, c := range t.Columns {
		if flowColumn().MatchString(c.Name) {
			d.add("abs_"+c.Name, func(_ Element, x, _ float64) float64 { return math.Abs(x) }, c.Name)
		}
	}
	switch t.Name {
	case "res_bus", "res_bus_3ph":
		d.voltages()
	case "res_bus_sc":
		d.add("zk_ohm", func(_ Element, r, x float64) float64 { return math.Hypot(r, x) }, "rk_ohm", "xk_ohm")
		d.add("rx_ratio", func(_ Element, r, x float64) float64 { return r / x }, "rk_ohm", "xk_ohm")
		d.add("xr_ratio", func(_ Element, r, x float64) float64 { return x / r }, "rk_ohm", "xk_ohm")
	case "res_outage":
		loss := t.FloatsOr("loss_mw", 0) // a DC study has none
		generation, load := t.Floats("lost_generation_mw"), t.Floats("lost_load_mw")
		d.fields = append(d.fields, numberField("slack_burden_mw", func(row int) float64 { return loss[row] + generation[row] - load[row] }))
	case "res_line", "res_trafo":
		d.branchMargins(m)
	case "res_gen", "res_ext_grid":
		d.sourceMargins("p", "mw")
		d.sourceMargins("q", "mvar")
	}
	return d.fields
}

func (d *derivation) voltages() {
	d.add("vm_kv", func(bus Element, vm, _ float64) float64 { return vm * ratedKV(bus) }, "vm_pu")
	d.add("vm_percent", func(_ Element, vm, _ float64) float64 { return 100 * vm }, "vm_pu")
	d.add("vm_deviation_pu", func(_ Element, vm, _ float64) float64 { return math.Abs(vm - 1) }, "vm_pu")
	d.add("vm_deviation_percent", func(_ Element, vm, _ float64) float64 { return 100 * math.Abs(vm-1) }, "vm_pu")
	d.add("vm_margin_pu", func(bus Element, vm, _ float64) float64 {
		return nearer(bus.cell("max_vm_pu")-vm, vm-bus.cell("min_vm_pu"))
	}, "vm_pu")
	d.add("vm_footroom_pu", func(bus Element, vm, _ float64) float64 { return vm - bus.cell("min_vm_pu") }, "vm_pu")
	d.add("vm_headroom_pu", func(bus Element, vm, _ float64) float64 { return bus.cell("max_vm_pu") - vm }, "vm_pu")
	d.add("injection_mw", func(_ Element, p, _ float64) float64 { return 0 - p }, "p_mw")
	d.add("injection_mvar", func(_ Element, q, _ float64) float64 { return 0 - q }, "q_mvar")
	d.add("va_rad", func(_ Element, va, _ float64) float64 { return va * math.Pi / 180 }, "va_degree")
	for _, phase := range []string{"a", "b", "c"} {
		d.add("vm_"+phase+"_kv", func(bus Element, vm, _ float64) float64 { return vm * ratedKV(bus) / math.Sqrt(3) }, "vm_"+phase+"_pu")
	}
}

func (d *derivation) branchMargins(m Model) {
	d.add("headroom_percent", func(_ Element, loading, _ float64) float64 { return 100 - loading }, "loading_percent")
	d.add("headroom_mva", func(e Element, loading, _ float64) float64 { return m.ratedMVA(e) * (1 - loading/100) }, "loading_percent")
	d.add("headroom_ka", func(e Element, i, _ float64) float64 {
		return e.cell("max_i_ka")*e.factor("df")*e.factor("parallel") - i
	}, "i_ka")
	for _, ends := range [][2]string{{"from", "to"}, {"hv", "lv"}} {
		vm, va := []string{"vm_" + ends[0] + "_pu", "vm_" + ends[1] + "_pu"}, []string{"va_" + ends[0] + "_degree", "va_" + ends[1] + "_degree"}
		d.add("vm_difference_pu", func(_ Element, a, b float64) float64 { return math.Abs(a - b) }, vm...)
		d.add("vm_difference_percent", func(_ Element, a, b float64) float64 { return 100 * math.Abs(a-b) }, vm...)
		d.add("va_difference_degree", func(_ Element, a, b float64) float64 { return math.Abs(math.Remainder(a-b, 360)) }, va...)
		d.add("efficiency_percent", func(_ Element, a, b float64) float64 { return -100 * min(a, b, 0) / max(a, b) }, "p_"+ends[0]+"_mw", "p_"+ends[1]+"_mw")
		for i, end := range ends {
			d.add("vm_"+end+"_kv", func(e Element, vm, _ float64) float64 { return vm * ratedKV(m.End(e, i)) }, vm[i])
		}
	}
}

// atLimit is how near to a limit, in MW or Mvar, counts as on it. An optimum only approaches its limits.
const atLimit = 1e-3

// sourceMargins gives the room up to the upper limit, down to the lower one, and to the nearer of the two.
// Each is negative beyond the limit.
func (d *derivation) sourceMargins(power, unit string) {
	column := power + "_" + unit
	room := func(e Element, x float64) float64 {
		if e.cell("in_service") == 0 {
			return math.NaN()
		} else if math.Abs(x) < atLimit {
			return 0
		}
		return x
	}
	above := func(e Element, x, _ float64) float64 { return room(e, e.cell("max_"+column)-x) }
	below := func(e Element, x, _ float64) float64 { return room(e, x-e.cell("min_"+column)) }
	d.add("headroom_"+unit, above, column)
	d.add("footroom_"+unit, below, column)
	d.add("margin_"+unit, func(e Element, x, _ float64) float64 { return nearer(above(e, x, 0), below(e, x, 0)) }, column)
}

// nearer returns the smaller of two margins, or the only one that is known.
func nearer(a, b float64) float64 {
	if math.IsNaN(a) || b < a {
		return b
	}
	return a
}
