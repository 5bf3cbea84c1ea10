package network

import (
	"fmt"
	"math"

	"capstone/authorities/grid/internal/table"
)

// rule is what one table's columns must hold.
type rule struct {
	table    string
	buses    []string // name a bus that exists
	finite   []string // have a value
	positive []string // have a value above zero
	factors  []string // are above zero if given
}

var rules = []rule{
	{table: "bus", positive: []string{"vn_kv"}},
	{table: "line", buses: []string{"from_bus", "to_bus"}, finite: []string{"r_ohm_per_km", "x_ohm_per_km", "c_nf_per_km"},
		positive: []string{"length_km"}, factors: []string{"parallel", "df"}},
	{table: "trafo", buses: []string{"hv_bus", "lv_bus"}, finite: []string{"vk_percent", "vkr_percent"},
		positive: []string{"sn_mva", "vn_hv_kv", "vn_lv_kv"}, factors: []string{"parallel", "df"}},
	{table: "load", buses: []string{"bus"}, finite: []string{"p_mw"}},
	{table: "sgen", buses: []string{"bus"}, finite: []string{"p_mw"}},
	{table: "gen", buses: []string{"bus"}, finite: []string{"p_mw"}, positive: []string{"vm_pu"}},
	{table: "ext_grid", buses: []string{"bus"}, positive: []string{"vm_pu"}},
	{table: "shunt", buses: []string{"bus"}, finite: []string{"q_mvar"}, factors: []string{"vn_kv"}},
	{table: "switch", buses: []string{"bus"}, finite: []string{"element"}},
}

// SwitchTargets maps a switch's et to the table of its element.
var SwitchTargets = map[string]string{"b": "bus", "l": "line", "t": "trafo", "t3": "trafo3w"}

// Validate reports every dangling reference and impossible value, as Problems.
func (n *Network) Validate() error {
	if !(n.SnMVA > 0 && n.FHz > 0) {
		return fmt.Errorf("sn_mva (%v) and f_hz (%v) must be above zero", n.SnMVA, n.FHz)
	}
	var problems Problems
	buses := n.Table("bus")
	for _, r := range rules {
		t := n.Table(r.table)
		check := func(fields []string, ok func(float64) bool, complaint string) {
			for _, field := range fields {
				for row, x := range t.Floats(field) {
					if ok(x) {
						continue
					}
					if math.IsNaN(x) {
						problems.Add(t, row, field, "a number is required")
					} else {
						problems.Add(t, row, field, complaint, x)
					}
				}
			}
		}
		check(r.buses, func(x float64) bool { return exists(buses, x) }, "there is no bus %v")
		check(r.finite, func(x float64) bool { return x-x == 0 }, "%v is not a finite number")
		check(r.positive, func(x float64) bool { return x > 0 && !math.IsInf(x, 0) }, "%v is not above zero")
		check(r.factors, func(x float64) bool { return !(x <= 0) }, "%v is not above zero")
	}
	switches := n.Table("switch")
	elements := switches.Floats("element")
	for row, et := range switches.Texts("et") {
		if target, ok := SwitchTargets[et]; !ok {
			problems.Add(switches, row, "et", "%q is not b, l, t or t3", et)
		} else if !exists(n.Table(target), elements[row]) {
			problems.Add(switches, row, "element", "there is no %s %v", target, elements[row])
		}
	}
	return problems.Err()
}

func exists(t *table.Table, index float64) bool {
	_, ok := t.Row(int(index))
	return ok && index == math.Trunc(index)
}
