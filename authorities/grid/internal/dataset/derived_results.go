package dataset

import (
	"math"
	"regexp"
	"slices"
	"sync"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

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
		d.voltages(m.slackVoltage())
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

// slackVoltage returns the setpoint of the external grids in service, or NaN unless they have one in common.
func (m Model) slackVoltage() float64 {
	grids := m.Net.Table("ext_grid")
	var setpoints []float64
	for row, on := range network.InService(grids) {
		if on != 0 {
			setpoints = append(setpoints, Element{grids, row}.cell("vm_pu"))
		}
	}
	if setpoints = slices.Compact(setpoints); len(setpoints) == 1 {
		return setpoints[0]
	}
	return math.NaN()
}

func (d *derivation) voltages(slack float64) {
	d.add("vm_below_slack_pu", func(_ Element, vm, _ float64) float64 { return slack - vm }, "vm_pu")
	d.add("vm_below_slack_percent", func(_ Element, vm, _ float64) float64 { return 100 * (slack - vm) }, "vm_pu")
	d.add("vm_kv", func(bus Element, vm, _ float64) float64 { return vm * ratedKV(bus) }, "vm_pu")
	d.add("vm_percent", func(_ Element, vm, _ float64) float64 { return 100 * vm }, "vm_pu")
	d.add("vm_deviation_pu", func(_ Element, vm, _ float64) float64 { return math.Abs(vm - 1) }, "vm_pu")
	d.add("vm_deviation_percent", func(_ Element, vm, _ float64) float64 { return 100 * math.Abs(vm-1) }, "vm_pu")
	d.add("vm_margin_pu", func(bus Element, vm, _ float64) float64 { return nearer(headroom(bus, vm, 0), footroom(bus, vm, 0)) }, "vm_pu")
	d.add("vm_footroom_pu", footroom, "vm_pu")
	d.add("vm_headroom_pu", headroom, "vm_pu")
	d.add("injection_mw", func(_ Element, p, _ float64) float64 { return 0 - p }, "p_mw")
	d.add("injection_mvar", func(_ Element, q, _ float64) float64 { return 0 - q }, "q_mvar")
	d.add("va_rad", func(_ Element, va, _ float64) float64 { return va * math.Pi / 180 }, "va_degree")
	for _, phase := range []string{"a", "b", "c"} {
		d.add("vm_"+phase+"_kv", func(bus Element, vm, _ float64) float64 { return vm * ratedKV(bus) / math.Sqrt(3) }, "vm_"+phase+"_pu")
	}
}

// headroom and footroom are NaN without a limit, for which pandapower writes 2 and 0 p.u.
func headroom(bus Element, vm, _ float64) float64 {
	if limit := bus.cell("max_vm_pu"); limit < 2 {
		return limit - vm
	}
	return math.NaN()
}

func footroom(bus Element, vm, _ float64) float64 {
	if limit := bus.cell("min_vm_pu"); limit > 0 {
		return vm - limit
	}
	return math.NaN()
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
