package network

import (
	"math"
	"slices"
	"strings"
)

// The checks in this file are particular to one kind of equipment.

// line allows the negative values that equivalents and series capacitors have
// in published cases, but no resistance that dwarfs the reactance.
func (c *checker) line() {
	c.passive("r_ohm_per_km", "x_ohm_per_km", "c_nf_per_km")
	c.pairs("r_ohm_per_km", "x_ohm_per_km", func(r, x float64) bool { return r < -2*math.Abs(x) }, "%v is negative, by far more than an equivalent with a reactance of %v could be")
}

// passive refuses negative values in real equipment, which is known by having a standard type.
func (c *checker) passive(fields ...string) {
	types := c.t.Column("std_type")
	if types == nil {
		return
	}
	for _, field := range fields {
		values := c.t.Floats(field)
		for row, name := range types.Texts {
			if values[row] < 0 && !Blank(name) {
				c.report(row, field, "%v is negative", values[row])
			}
		}
	}
}

func (c *checker) transformer() {
	c.passive("vk_percent", "vkr_percent", "pfe_kw", "i0_percent")
	c.leakage()
	c.steps()
	sides := []string{"hv", "lv"}
	if c.t.Name == "trafo3w" {
		sides = []string{"hv", "mv", "lv"}
		c.oneOf("loss_side", "hv", "mv", "lv", "star")
	}
	for _, prefix := range []string{"tap", "tap2"} {
		if c.t.Column(prefix+"_pos") != nil {
			c.oneOf(prefix+"_side", sides...)
			c.oneOf(prefix+"_changer_type", "Ratio", "Symmetrical", "Ideal", "Tabular")
			c.tapChanger(prefix)
		}
	}
	c.given([]string{"leakage_resistance_ratio_hv", "leakage_reactance_ratio_hv"}, func(x float64) bool { return x >= 0 && x <= 1 }, "%v is not between 0 and 1")
	c.given([]string{"tap_dependent_impedance"}, func(x float64) bool { return x == 0 }, "is %v, but spline characteristics are not modelled; use "+TapTable)
}

func (c *checker) leakage() {
	for _, side := range []string{"", "_hv", "_mv", "_lv"} {
		vk, vkr := "vk"+side+"_percent", "vkr"+side+"_percent"
		c.pairs(vk, vkr, func(vk, vkr float64) bool { return vk == 0 || math.Abs(vk) < math.Abs(vkr) }, "%v is zero or below "+vkr+" (%v)")
	}
}

func (c *checker) oneOf(field string, allowed ...string) {
	if column := c.t.Column(field); column != nil {
		for row, text := range column.Texts {
			if !Blank(text) && !slices.Contains(allowed, text) {
				c.report(row, field, "%q is not one of %s", text, strings.Join(allowed, ", "))
			}
		}
	}
}

func (c *checker) tapChanger(prefix string) {
	position, percent, degree := prefix+"_pos", prefix+"_step_percent", prefix+"_step_degree"
	c.given([]string{position, prefix + "_neutral", percent, degree}, finite, "%v is not a finite number")
	// Some data counts taps downwards, so the range is taken in either order.
	at, ends := c.t.Floats(position), [2][]float64{c.t.Floats(prefix + "_min"), c.t.Floats(prefix + "_max")}
	neutral, percents, degrees := c.t.Floats(prefix+"_neutral"), c.t.FloatsOr(percent, 0), c.t.FloatsOr(degree, 0)
	for row, kind := range c.t.Texts(prefix + "_changer_type") {
		low, high := ends[0][row], ends[1][row]
		if low > high {
			low, high = high, low
		}
		switch boost := (at[row] - neutral[row]) * percents[row] / 100; {
		case at[row] < low || at[row] > high:
			c.report(row, position, "%v is outside the range from %s_min (%v) to %[2]s_max (%[4]v)", at[row], prefix, ends[0][row], ends[1][row])
		case kind == "Ideal" && percents[row] != 0 && degrees[row] != 0:
			c.report(row, degree, "an ideal phase shifter takes this or %s, not both", percent)
		case kind == "Ideal" && math.Abs(boost) > 2, kind != "Ideal" && !Blank(kind) && boost*math.Cos(degrees[row]*math.Pi/180) <= -1:
			c.report(row, position, "%v gives no valid ratio with steps of %v percent", at[row], percents[row])
		}
	}
}

// steps checks that transformers or shunts that use a table of steps are found in it.
func (c *checker) steps() {
	name, uses, step := stepFields(c.t)
	if c.t.Column(uses) == nil {
		return
	}
	found, ids, positions := c.net.CharacteristicRows(c.t), c.t.Floats("id_characteristic_table"), c.t.Floats(step)
	for row, used := range c.t.Floats(uses) {
		if _, ok := found[row]; used > 0 && !ok {
			c.report(row, "id_characteristic_table", "%s has no step %v for characteristic %v", name, positions[row], ids[row])
		}
	}
}

func (c *checker) capability() {
	if c.t.Column("reactive_capability_curve") == nil {
		return
	}
	curves, ids := map[float64]bool{}, c.t.Floats("id_q_capability_characteristic")
	for _, id := range c.net.Table(CapabilityTable).Floats("id_q_capability_curve") {
		curves[id] = true
	}
	for row, used := range c.t.Floats("reactive_capability_curve") {
		if used > 0 && !curves[ids[row]] {
			c.report(row, "id_q_capability_characteristic", "%s has no curve %v", CapabilityTable, ids[row])
		}
	}
}

func (c *checker) load() {
	for _, power := range []string{"p", "q"} {
		z, i := "const_z_"+power+"_percent", "const_i_"+power+"_percent"
		c.given([]string{z, i}, finite, "%v is not a finite number")
		c.pairs(z, i, func(z, i float64) bool { return z+i > 100+1e-9 }, "%v and "+i+" (%v) add up to more than 100")
	}
}

func (c *checker) motor() {
	c.given([]string{"cos_phi"}, func(x float64) bool { return x <= 1 }, "%v is above 1")
	c.given([]string{"efficiency_percent"}, func(x float64) bool { return x <= 100 }, "%v is above 100")
}

func (c *checker) reactor() {
	c.given([]string{"x_cvar_ohm"}, func(x float64) bool { return x < 0 }, "%v is not below zero, as a capacitor's reactance is")
	c.given([]string{"thyristor_firing_angle_degree", "min_angle_degree", "max_angle_degree"},
		func(x float64) bool { return x >= 90 && x <= 180 }, "%v is not between 90 and 180")
}

func (c *checker) switches() {
	buses := c.net.Table("bus")
	bus, elements, closed, kv := c.t.Floats("bus"), c.t.Floats("element"), c.t.FloatsOr("closed", 1), buses.Floats("vn_kv")
	for row, et := range c.t.Texts("et") {
		name, ok := SwitchTargets[et]
		if !ok {
			c.report(row, "et", "%q is not b, l, t or t3", et)
			continue
		}
		target := c.net.Table(name)
		at, _ := target.Row(int(elements[row]))
		own, _ := buses.Row(int(bus[row]))
		switch {
		case !exists(target, elements[row]):
			c.report(row, "element", "there is no %s %v", name, elements[row])
		case !exists(buses, bus[row]):
		case et != "b" && EndAt(target, at, bus[row]) < 0:
			c.report(row, "bus", "bus %v is not an end of %s %v", bus[row], name, elements[row])
		case et == "b" && closed[row] != 0 && math.Abs(kv[own]-kv[at]) > 1e-6*kv[own]:
			c.report(row, "element", "the closed switch joins buses of %v kV and %v kV", kv[own], kv[at])
		}
	}
}
