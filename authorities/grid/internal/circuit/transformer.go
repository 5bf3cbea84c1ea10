package circuit

import (
	"math"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/table"
)

const radiansPerDegree = math.Pi / 180

func (c *Circuit) addTransformers() {
	t := c.Net.Table("trafo")
	c.refuseSet(t, "tap_dependency_table")
	hv, lv, sn, parallel := t.Floats("hv_bus"), t.Floats("lv_bus"), t.Floats("sn_mva"), t.FloatsOr("parallel", 1)
	vnHV, vnLV, shift := t.Floats("vn_hv_kv"), t.Floats("vn_lv_kv"), t.FloatsOr("shift_degree", 0)
	vk, vkr, pfe, i0 := t.Floats("vk_percent"), t.Floats("vkr_percent"), t.FloatsOr("pfe_kw", 0), t.FloatsOr("i0_percent", 0)
	rShare, xShare := t.FloatsOr("leakage_resistance_ratio_hv", 0.5), t.FloatsOr("leakage_reactance_ratio_hv", 0.5)
	changers := tapChangers(t)
	c.First[t.Name] = len(c.Branches)
	for row, on := range network.InService(t) {
		b := perunit.Branch{From: c.Node(hv[row]), To: c.Node(lv[row]), Active: on != 0}
		w := windings{vnHV[row], vnLV[row], shift[row] * radiansPerDegree}
		if c.options.IgnoreShift {
			w.shift = 0
		}
		for _, changer := range changers {
			changer.apply(row, &w)
		}
		b.Ratio, b.Shift = w.hvKV/w.lvKV*c.BaseKV[b.To]/c.BaseKV[b.From], w.shift

		// base takes an impedance from the unit's own rating to the system's, at the low-voltage side.
		base := w.lvKV * w.lvKV / (c.BaseKV[b.To] * c.BaseKV[b.To]) * c.BaseMVA / (sn[row] * parallel[row])
		x := math.Copysign(math.Sqrt(vk[row]*vk[row]-vkr[row]*vkr[row]), vk[row])
		b.Z = perunit.Scale(complex(vkr[row], x), base/100)
		iron, noLoad := pfe[row]/1000/sn[row], i0[row]/100
		y := perunit.Scale(complex(iron, -math.Sqrt(max(noLoad*noLoad-iron*iron, 0))), 1/base)
		b.YFrom, b.YTo = perunit.Scale(y, 0.5), perunit.Scale(y, 0.5)
		if y != 0 && !c.options.PiTransformers {
			starToDelta(&b, complex(real(b.Z)*rShare[row], imag(b.Z)*xShare[row]), y)
		}
		if b.Active && (math.IsNaN(x) || vk[row] == 0) {
			c.problems.Add(t, row, "vk_percent", "%v is zero or below vkr_percent (%v)", vk[row], vkr[row])
		} else if b.Active && (!(b.Ratio > 0) || math.IsInf(b.Ratio, 0) || math.IsNaN(b.Shift)) {
			c.problems.Add(t, row, "tap_pos", "the tap gives no valid ratio")
		}
		c.Branches = append(c.Branches, b)
	}
}

// starToDelta replaces the T model, with zHV of the leakage before the magnetising admittance y, by its π.
func starToDelta(b *perunit.Branch, zHV, y complex128) {
	zLV := b.Z - zHV
	b.Z += zHV * zLV * y
	share := y * perunit.Reciprocal(b.Z)
	b.YFrom, b.YTo = zLV*share, zHV*share
}

// windings is a transformer's rated voltages and shift, as its taps leave them.
type windings struct{ hvKV, lvKV, shift float64 }

// tapChanger holds the columns of a table's first or second tap changer.
type tapChanger struct {
	kind, side                         []string
	position, neutral, percent, degree []float64
}

func tapChangers(t *table.Table) (changers []tapChanger) {
	for _, prefix := range []string{"tap", "tap2"} {
		if t.Column(prefix+"_pos") != nil {
			changers = append(changers, tapChanger{t.Texts(prefix + "_changer_type"), t.Texts(prefix + "_side"),
				t.Floats(prefix + "_pos"), t.Floats(prefix + "_neutral"), t.FloatsOr(prefix+"_step_percent", 0), t.FloatsOr(prefix+"_step_degree", 0)})
		}
	}
	return changers
}

func (tap *tapChanger) apply(row int, w *windings) {
	steps := tap.position[row] - tap.neutral[row]
	kv, direction := &w.hvKV, 1.0
	if tap.side[row] == "lv" {
		kv, direction = &w.lvKV, -1
	} else if tap.side[row] != "hv" {
		return
	}
	if math.IsNaN(steps) {
		return
	}
	boost, angle := steps*tap.percent[row]/100, tap.degree[row]*radiansPerDegree
	switch kind := tap.kind[row]; {
	case kind == "Ideal" && angle != 0:
		w.shift += direction * steps * angle
	case kind == "Ideal":
		w.shift += direction * 2 * math.Asin(boost/2)
	case kind != "Ratio" && kind != "Symmetrical":
	case angle == 0:
		*kv *= 1 + boost
	default:
		sin, cos := math.Sincos(angle)
		*kv *= math.Hypot(1+boost*cos, boost*sin)
		w.shift += direction * math.Atan(boost*sin/(1+boost*cos))
	}
}
