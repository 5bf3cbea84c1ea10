package sequence

import (
	"math"
	"strings"
)

// span is the values that a field may take.
type span struct {
	words string
	holds func(float64) bool
}

var (
	anything    = span{"a finite number", func(float64) bool { return true }}
	positive    = span{"above zero", func(x float64) bool { return x > 0 }}
	notNegative = span{"zero or more", func(x float64) bool { return x >= 0 }}
	share       = span{"between 0 and 1", func(x float64) bool { return x >= 0 && x <= 1 }}
	powerFactor = span{"above 0 and at most 1", func(x float64) bool { return x > 0 && x <= 1 }}
	efficiency  = span{"above 0 and at most 100", func(x float64) bool { return x > 0 && x <= 100 }}
	temperature = span{"a conductor's temperature in °C", func(x float64) bool { return x > -100 && x < 1100 }}
)

// typical gives the value that stands in for each row's missing one.
type typical func(source) func(row int) float64

func constant(x float64) typical {
	return func(source) func(int) float64 { return func(int) float64 { return x } }
}

// times is a multiple of another field, or else a constant.
func times(factor float64, field string, otherwise float64) typical {
	return func(s source) func(int) float64 {
		other := s.column(field)
		return func(row int) float64 {
			if math.IsNaN(other[row]) {
				return otherwise
			}
			return factor * other[row]
		}
	}
}

// faultLevel is the short-circuit power of a strong grid at a voltage, in MVA.
func faultLevel(kv float64) float64 {
	for _, level := range [][2]float64{{1, 15}, {24, 500}, {36, 1000}, {72.5, 3000}, {123, 6000}, {170, 10000}, {245, 20000}} {
		if kv <= level[0] {
			return level[1]
		}
	}
	return 40000
}

func strongestGrid(s source) func(int) float64 {
	kv := s.busKV()
	return func(row int) float64 { return faultLevel(kv(row)) }
}

func weakestGrid(s source) func(int) float64 {
	given, usual := s.column("s_sc_max_mva"), strongestGrid(s)
	return func(row int) float64 {
		if given[row] > 0 {
			return given[row] / 2
		}
		return usual(row) / 2
	}
}

func generatorRating(s source) func(int) float64 {
	p := s.power()
	return func(row int) float64 { return p(row) / 0.85 }
}

func statorResistance(s source) func(int) float64 {
	x, kv, mva := s.column("xdss_pu"), s.column("vn_kv"), s.column("sn_mva")
	return func(row int) float64 { return 0.05 * x[row] * kv[row] * kv[row] / mva[row] }
}

func inductionCurrent(s source) func(int) float64 {
	p, kv := s.power(), s.busKV()
	return func(row int) float64 { return 5 * math.Sqrt2 * p(row) / (Sqrt3 * kv(row)) }
}

// rule says what a field may hold, and what is typical of it.
type rule struct {
	allowed span
	typical typical
}

func ruleFor(table, field string) rule {
	switch table + "." + field {
	case "ext_grid.s_sc_max_mva":
		return rule{positive, strongestGrid}
	case "ext_grid.s_sc_min_mva":
		return rule{positive, weakestGrid}
	case "ext_grid.rx_max", "ext_grid.r0x0_max", "sgen.rx", "motor.rx":
		return rule{notNegative, constant(0.1)}
	case "ext_grid.rx_min", "ext_grid.r0x0_min":
		return rule{notNegative, times(1, strings.Replace(field, "min", "max", 1), 0.1)}
	case "ext_grid.x0x_max", "ext_grid.x0x_min":
		return rule{positive, times(1, "x0x_max", 1)}
	case "gen.sn_mva":
		return rule{positive, generatorRating}
	case "gen.vn_kv", "motor.vn_kv":
		return rule{positive, source.busKV}
	case "gen.xdss_pu":
		return rule{positive, constant(0.2)}
	case "gen.rdss_ohm":
		return rule{notNegative, statorResistance}
	case "gen.cos_phi", "motor.cos_phi_n":
		return rule{powerFactor, constant(0.85)}
	case "sgen.sn_mva":
		return rule{notNegative, source.power}
	case "sgen.k", "sgen.kappa":
		return rule{notNegative, constant(1.2)}
	case "sgen.lrc_pu", "motor.lrc_pu":
		return rule{positive, constant(5)}
	case "sgen.max_ik_ka":
		return rule{positive, inductionCurrent}
	case "motor.efficiency_n_percent":
		return rule{efficiency, constant(95)}
	case "line.endtemp_degree":
		return rule{temperature, constant(160)}
	case "line.r0_ohm_per_km":
		return rule{anything, times(4, "r_ohm_per_km", 0)}
	case "line.x0_ohm_per_km":
		return rule{anything, times(3, "x_ohm_per_km", 0)}
	case "line.c0_nf_per_km":
		return rule{anything, times(0.6, "c_nf_per_km", 0)}
	case "trafo.mag0_percent":
		return rule{positive, constant(1000)}
	case "trafo.mag0_rx":
		return rule{notNegative, constant(0)}
	case "trafo.si0_hv_partial":
		return rule{share, constant(0.5)}
	}
	// What is left is the zero-sequence twin of a field, such as vk0_percent or rft0_pu.
	return rule{anything, times(1, strings.Replace(field, "0", "", 1), 0)}
}
