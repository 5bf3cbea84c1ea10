package diagnosis

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// band is the values that real equipment has, widely drawn, and a usual one.
type band struct{ lo, usual, hi float64 }

// outside reports a value beyond a band. Its repair is a change of unit if one fits.
func (e *examination) outside(check string, blame float64, t *table.Table, row int, field string, x float64, b band) {
	if !(x < b.lo || x > b.hi) {
		return
	}
	limit, repair := min(max(x, b.lo), b.hi), b.usual
	f := e.report(check, blame+decades(x/limit), t, row, field, "%s is %.6g, where real equipment has %.3g to %.3g", field, x, b.lo, b.hi)
	for _, factor := range []float64{1e3, 1e-3, 1e6, 1e-6} {
		if scaled := x * factor; scaled > b.usual/10 && scaled < b.usual*10 && scaled >= b.lo && scaled <= b.hi {
			repair = scaled
			f.Message += "; its unit may be wrong"
		}
	}
	f.try(repair)
}

// outliers reports the few rows that stand far above all others of their voltage level.
func (e *examination) outliers(check string, t *table.Table, levels []float64, field string, size func(row int) float64, alike ...string) {
	const plain, faint, fewest = 25, 2, 3
	groups := map[float64][]int{}
	e.each(t, func(row int) {
		if x := size(row); x > 0 && !math.IsInf(x, 0) && levels[row] > 0 {
			groups[levels[row]] = append(groups[levels[row]], row)
		}
	})
	for _, kv := range slices.Sorted(maps.Keys(groups)) {
		rows := groups[kv]
		slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(size(b), size(a)) })
		for count := 1; count <= min(3, len(rows)/fewest); count++ {
			next, usual := size(rows[count]), size(rows[(count+len(rows))/2])
			for _, row := range rows[:count] {
				blame := hunch + decades(size(row)/next)/2
				if gap := size(rows[count-1]) / next; gap >= plain && kv != everyLevel {
					blame = odd + decades(size(row)/next)
				} else if gap < faint {
					continue
				}
				f := e.report(check, blame, t, row, field, "%s makes it %.3g times as large as any other %s", field, size(row)/next, t.Name)
				f.ordinary = size(row) < 6*next
				if kv < anyLevel {
					f.Message += fmt.Sprintf(" at %v kV", kv)
				}
				for _, name := range append(alike, field) {
					f.also(name, t.FloatsOr(name, 0)[row]*usual/size(row))
				}
			}
		}
	}
}

// longestLine is what a voltage level can bridge, in km.
func longestLine(kv float64) float64 { return min(max(5, 8*kv), 1500) }

func (e *examination) checkLines() {
	t := e.Net.Table("line")
	km, r, x, c, rating := t.Floats("length_km"), t.Floats("r_ohm_per_km"), t.Floats("x_ohm_per_km"), t.Floats("c_nf_per_km"), t.Floats("max_i_ka")
	kv, types, omega := e.levels(t, "from_bus"), t.Texts("std_type"), 2*math.Pi*e.Net.FHz
	e.each(t, func(row int) {
		if km[row] <= e.LinesMinLengthKM {
			e.report(oddImpedance, odd, t, row, "length_km", "length_km is only %v; a switch may suit it better", km[row])
		} else if z := km[row] * math.Hypot(r[row], x[row]); z <= e.LinesMinZOhm || z < 1e-9*kv[row]*kv[row] {
			e.report(oddImpedance, odd, t, row, "x_ohm_per_km", "its impedance is only %.3g ohm; a switch may suit it better", z)
		}
		// Converted cases give each line's totals as those of 1 km.
		if km[row] != 1 || !network.Blank(types[row]) {
			e.outside(oddParameter, suspicious, t, row, "length_km", km[row], band{0, longestLine(kv[row]) / 50, longestLine(kv[row])})
			e.outside(oddImpedance, suspicious, t, row, "r_ohm_per_km", r[row], band{0, 0.2, 25})
			e.outside(oddImpedance, suspicious, t, row, "x_ohm_per_km", x[row], band{0, 0.2, 3})
			e.outside(oddCapacitance, suspicious, t, row, "c_nf_per_km", c[row], band{0, 100, 3000})
			if rating[row] < placeholder {
				e.outside(oddParameter, odd, t, row, "max_i_ka", rating[row], band{0.005, 0.4, 15})
			}
		} else if turn := x[row] * omega * c[row] * 1e-9; turn > 4 { // the square of its electrical length, in radians
			const message = "with x_ohm_per_km (%.6g) and c_nf_per_km (%.6g) it is over a quarter of a wavelength long"
			if surge := math.Sqrt(x[row] / (omega * c[row] * 1e-9)); surge > 300 {
				e.report(oddImpedance, suspicious+decades(turn), t, row, "x_ohm_per_km", message, x[row], c[row]).try(x[row] / 1000)
			} else {
				e.report(oddCapacitance, suspicious+decades(turn), t, row, "c_nf_per_km", message, x[row], c[row]).try(c[row] / 1000)
			}
		}
	})
	e.outliers(oddImpedance, t, kv, "x_ohm_per_km", func(row int) float64 { return math.Abs(x[row]) })
	e.outliers(oddImpedance, t, kv, "r_ohm_per_km", func(row int) float64 { return math.Abs(r[row]) })
	e.outliers(oddParameter, t, kv, "max_i_ka", func(row int) float64 {
		if rating[row] >= placeholder {
			return 0
		}
		return rating[row]
	})
	e.outliers(oddParameter, t, kv, "length_km", func(row int) float64 { return km[row] })
	e.outliers(oddCapacitance, t, kv, "c_nf_per_km", func(row int) float64 { return max(c[row], 300) }) // one cable among overhead lines is no error
}

// placeholder is a rating so high that it stands for none, in kA or MVA.
const placeholder = 9000

func (e *examination) checkTransformers() {
	t := e.Net.Table("trafo")
	sn, vk, vkr, pfe, i0 := t.Floats("sn_mva"), t.Floats("vk_percent"), t.Floats("vkr_percent"), t.Floats("pfe_kw"), t.Floats("i0_percent")
	position, neutral, step := t.Floats("tap_pos"), t.Floats("tap_neutral"), t.Floats("tap_step_percent")
	hv, lv, types, kinds := e.levels(t, "hv_bus"), e.levels(t, "lv_bus"), t.Texts("std_type"), t.Texts("tap_changer_type")
	e.each(t, func(row int) {
		// In converted cases sn_mva is only the base of the impedance, and there are no iron losses.
		if pfe[row] > 0 || !network.Blank(types[row]) {
			e.outside(oddImpedance, suspicious, t, row, "vk_percent", vk[row], band{1, 10, 40})
			e.outside(oddImpedance, odd, t, row, "vkr_percent", vkr[row], band{0, 0.5, 8})
			e.outside(oddParameter, suspicious, t, row, "i0_percent", i0[row], band{0, 0.1, 15})
			e.outside(oddParameter, suspicious, t, row, "pfe_kw", pfe[row], band{0, sn[row], 50 * sn[row]})
			e.outside(oddParameter, suspicious+1, t, row, "sn_mva", sn[row], band{lv[row] * lv[row] / 2000, 2 * lv[row], 50 * lv[row]})
		}
		if z := math.Abs(vk[row]); z < 0.3 && sn[row] < 2000 {
			e.report(oddImpedance, remark+10+decades(z/0.3)/2, t, row, "vk_percent", "vk_percent is only %.6g; it may be a fraction", vk[row]).
				try(100*vk[row]).also("vkr_percent", 100*vkr[row])
		}
		if vk[row] > 100 && sn[row] < placeholder {
			e.report(oddImpedance, hunch+decades(vk[row]/100)/2, t, row, "vk_percent", "vk_percent is %.6g", vk[row]).try(vk[row]/100).also("vkr_percent", vkr[row]/100)
		}
		if boost := (position[row] - neutral[row]) * step[row]; math.Abs(boost) > 30 && kinds[row] != "Ideal" {
			field := map[bool]string{true: "tap_step_percent", false: "tap_pos"}[math.Abs(step[row]) > 10]
			e.report(oddParameter, suspicious+decades(boost/30), t, row, field, "its tap changes the ratio by %.4g percent", boost).also("tap_pos", neutral[row])
		}
	})
	e.outliers(oddImpedance, t, hv, "vk_percent", func(row int) float64 { return math.Abs(vk[row]) / sn[row] }, "vkr_percent")
	e.outliers(oddParameter, t, slices.Repeat([]float64{anyLevel}, t.Len()), "sn_mva", func(row int) float64 { return sn[row] / hv[row] })
}

// checkTypes compares lines and transformers with the standard types that they name.
func (e *examination) checkTypes() {
	for _, of := range []struct {
		table  string
		fields []string
	}{
		{"line", []string{"r_ohm_per_km", "x_ohm_per_km", "c_nf_per_km", "max_i_ka"}},
		{"trafo", []string{"sn_mva", "vn_hv_kv", "vn_lv_kv", "vk_percent", "vkr_percent", "pfe_kw", "i0_percent"}},
	} {
		t := e.Net.Table(of.table)
		names := t.Texts("std_type")
		for _, field := range of.fields {
			// A value that several elements of one type share comes from the network's own edition of it.
			type use struct {
				name  string
				value float64
			}
			types, values, users := e.Net.Types(t.Name), t.Floats(field), map[use]int{}
			e.each(t, func(row int) { users[use{names[row], values[row]}]++ })
			e.each(t, func(row int) {
				if network.Blank(names[row]) {
					return
				}
				if listed, ok := types[names[row]][field].(float64); ok && math.Abs(values[row]-listed) > 1e-3*listed {
					blame := remark + decades(values[row]/listed)
					if ratio := values[row] / listed; ratio > 3 || ratio < 1.0/3 && ratio != 0 {
						blame += wrong - remark
					} else if users[use{names[row], values[row]}] > 1 {
						return
					}
					e.report(offType, blame, t, row, field, "%s is %.6g, and its type %s has %v", field, values[row], names[row], listed).try(listed)
				}
			})
		}
	}
}

func (e *examination) checkPowers() {
	loads, demand := e.Net.Table("load"), 0.0
	loadP, loadQ := loads.FloatsOr("p_mw", 0), loads.FloatsOr("q_mvar", 0)
	e.each(loads, func(row int) { demand += math.Hypot(loadP[row], loadQ[row]) })
	for _, name := range []string{"load", "sgen", "gen", "storage", "shunt"} {
		t := e.Net.Table(name)
		kv, p, q, scaling, most := e.levels(t, "bus"), t.FloatsOr("p_mw", 0), t.FloatsOr("q_mvar", 0), t.FloatsOr("scaling", 1), t.Floats("max_p_mw")
		negatives := 0.0 // one alone is likelier a mistake than a habit
		e.each(t, func(row int) {
			if p[row] < 0 {
				negatives++
			}
		})
		e.each(t, func(row int) {
			if p[row] < 0 && (name == "load" || name == "sgen" || name == "gen") {
				e.report(wrongSign, remark+8/negatives, t, row, "p_mw", "p_mw is %.6g, and should be positive in the direction that a %s has", p[row], name)
			}
			e.outside(oddPower, suspicious+5, t, row, "scaling", scaling[row], band{0, 1, 20})
			if most[row] > 0 && p[row] > 3*most[row] {
				e.report(oddPower, suspicious+decades(p[row]/most[row]), t, row, "p_mw", "p_mw is %.6g, and its max_p_mw only %.6g", p[row], most[row]).try(most[row] / 2)
			}
			if s := math.Hypot(p[row], q[row]); name == "load" && s > 0.8*demand {
				f := e.report(oddPower, hunch, t, row, "p_mw", "it is most of the network's load").try(p[row]/100).also("q_mvar", q[row]/100)
				f.ordinary = true
			}
			if name == "shunt" && demand > 0 && math.Abs(q[row]) > 2*demand {
				e.report(oddPower, odd+decades(q[row]/demand), t, row, "q_mvar", "q_mvar is %.6g, far more than all loads together; its unit may be wrong", q[row]).try(q[row] / 1000)
			}
			// No bus takes 20 kA. Cases that are only in per unit have made-up voltages, which is why this is a hunch.
			if s := math.Hypot(p[row], q[row]); s > 35*kv[row] {
				field := map[bool]string{true: "p_mw", false: "q_mvar"}[math.Abs(p[row]) >= math.Abs(q[row])]
				e.report(oddPower, hunch+decades(s/35/kv[row])/2, t, row, field, "%.6g MVA is too much for %v kV; its unit may be wrong", s, kv[row]).
					also("p_mw", p[row]/1000).also("q_mvar", q[row]/1000)
			}
		})
		// A level may have too few of them to compare.
		for _, levels := range [][]float64{kv, slices.Repeat([]float64{everyLevel}, t.Len())} {
			e.outliers(oddPower, t, levels, "p_mw", func(row int) float64 { return math.Abs(p[row]) }, "q_mvar")
			e.outliers(oddPower, t, levels, "q_mvar", func(row int) float64 { return math.Abs(q[row]) })
		}
	}
}

// These put all rows in one group: for sizes that differ by level, so that a gap is only a hunch, and for sizes that do not.
const everyLevel, anyLevel = math.MaxFloat64, math.MaxFloat32

func (e *examination) checkSetPoints() {
	for _, t := range []*table.Table{e.Net.Table("ext_grid"), e.Net.Table("gen")} {
		vm := t.Floats("vm_pu")
		e.each(t, func(row int) { e.outside(oddParameter, wrong, t, row, "vm_pu", vm[row], band{0.8, 1, 1.25}) })
	}
}
