package matpower

import (
	"cmp"
	"math"

	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/kernel/table"
)

func ratio(r []float64) float64 { return cmp.Or(r[tap], 1) }

// rating returns RATE_A, or NaN where it means no limit.
func rating(r []float64) float64 {
	if r[rateA] <= 0 {
		return math.NaN()
	}
	return from(rateA)(r)
}

// angleLimit returns ANGMIN or ANGMAX, or NaN where it means no limit.
func angleLimit(r []float64, column int) float64 {
	if len(r) <= angMax || r[angMin] == 0 && r[angMax] == 0 || math.Abs(r[column]) >= 360 {
		return math.NaN()
	}
	return r[column]
}

func (c *converter) addBranches() error {
	m := c.matrix("branch")
	isLine := make([]bool, m.rows())
	for row := range isLine {
		r := m.row(row)
		if r[tap] < 0 {
			return m.errorf(row, tap, "%v is below zero", r[tap])
		}
		if r[brR] == 0 && r[brX] == 0 && r[brStatus] > 0 {
			return m.errorf(row, brX, "the branch from bus %v to bus %v has no impedance", r[fBus], r[tBus])
		}
		isLine[row] = ratio(r) == 1 && r[shift] == 0 && c.kV(r[fBus]) == c.kV(r[tBus])
	}
	c.addLines(c.part("line", m, func(row int) bool { return isLine[row] }))
	c.addTransformers(c.part("trafo", m, func(row int) bool { return !isLine[row] }))
	return nil
}

func (c *converter) addLines(t part) {
	ohms := func(r []float64) float64 { return c.kV(r[fBus]) * c.kV(r[fBus]) / c.net.SnMVA }
	t.nameByRow()
	t.add("from_bus", table.Integer, from(fBus))
	t.add("to_bus", table.Integer, from(tBus))
	t.number("length_km", constant(1))
	t.number("r_ohm_per_km", func(r []float64) float64 { return r[brR] * ohms(r) })
	t.number("x_ohm_per_km", func(r []float64) float64 { return r[brX] * ohms(r) })
	t.number("c_nf_per_km", func(r []float64) float64 { return r[brB] / ohms(r) / (2 * math.Pi * frequency) * 1e9 })
	t.number("g_us_per_km", constant(0))
	t.number("max_i_ka", func(r []float64) float64 { return rating(r) / (math.Sqrt(3) * c.kV(r[fBus])) })
	addBranchLimits(t, func([]float64) bool { return false })
}

// addTransformers leaves the tap at the file's from end, on whichever side that is.
func (c *converter) addTransformers(t part) {
	reversed := func(r []float64) bool { return c.kV(r[fBus]) < c.kV(r[tBus]) }
	either := func(straight, swapped cell) cell {
		return func(r []float64) float64 {
			if reversed(r) {
				return swapped(r)
			}
			return straight(r)
		}
	}
	hv, lv := either(from(fBus), from(tBus)), either(from(tBus), from(fBus))
	// perUnit takes an impedance from the case's base to the unit's rating, which is that base if it has none.
	perUnit := func(r []float64) float64 {
		if mva := rating(r); mva > 0 {
			return mva / c.net.SnMVA
		}
		return 1
	}
	t.nameByRow()
	t.add("hv_bus", table.Integer, hv)
	t.add("lv_bus", table.Integer, lv)
	t.number("sn_mva", func(r []float64) float64 { return perUnit(r) * c.net.SnMVA })
	t.number("vn_hv_kv", func(r []float64) float64 { return c.kV(hv(r)) })
	t.number("vn_lv_kv", func(r []float64) float64 { return c.kV(lv(r)) })
	t.number("vk_percent", func(r []float64) float64 { return math.Copysign(math.Hypot(r[brR], r[brX]), r[brX]) * perUnit(r) * 100 })
	t.number("vkr_percent", func(r []float64) float64 { return r[brR] * perUnit(r) * 100 })
	t.number("pfe_kw", constant(0))
	t.number("i0_percent", constant(0))
	t.number("charging_percent", func(r []float64) float64 { return r[brB] / perUnit(r) * 100 })
	t.number("shift_degree", either(from(shift), func(r []float64) float64 { return 0 - r[shift] }))
	t.text("tap_side", func(row int) string {
		if reversed(t.source.row(row)) {
			return "lv"
		}
		return "hv"
	})
	t.text("tap_changer_type", func(int) string { return "Ratio" })
	t.number("tap_neutral", constant(0))
	t.number("tap_pos", func(r []float64) float64 { return float64(cmp.Compare(ratio(r), 1)) })
	t.number("tap_step_percent", func(r []float64) float64 { return 100 * math.Abs(ratio(r)-1) })
	t.flag("unrated", func(r []float64) bool { return math.IsNaN(rating(r)) })
	addBranchLimits(t, reversed)
}

func addBranchLimits(t part, reversed func(r []float64) bool) {
	t.number("df", constant(1))
	t.add("parallel", table.Integer, constant(1))
	t.number("max_loading_percent", func(r []float64) float64 { return assemble.LoadingLimit(rating(r)) })
	t.text("limit_kind", func(int) string { return "power" })
	for i, name := range []string{"min_angle_degree", "max_angle_degree"} {
		t.number(name, func(r []float64) float64 {
			if reversed(r) {
				return -angleLimit(r, angMax-i)
			}
			return angleLimit(r, angMin+i)
		})
	}
	t.flag("in_service", positive(brStatus))
}
