package shortcircuit

import (
	"math"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sequence"
	"capstone/kernel/table"
)

// busTable is res_bus_sc. Columns that the study does not give are nil.
type busTable struct {
	*table.Table
	s                                                      *Study
	ikss, skss, ip, ith, ib, ike, rk0, xk0, rk, xk, factor []float64
}

func (s *Study) newBusTable() *busTable {
	index, all := make([]int, len(s.Buses)), s.Net.Table("bus").Index
	for at, row := range s.Buses {
		index[at] = all[row]
	}
	t := &busTable{Table: table.New("res_bus_sc", index), s: s}
	add := func(field string, wanted bool) (values []float64) {
		if wanted {
			values = t.AddNumbers(field)
			for at := range values {
				values[at] = math.NaN()
			}
		}
		return values
	}
	t.ikss, t.skss, t.ip, t.ith, t.ib = add("ikss_ka", true), add("skss_mw", true), add("ip_ka", s.Ip), add("ith_ka", s.Ith), add("ib_ka", s.Ib)
	t.ike, t.rk0, t.xk0 = add("ike_ka", s.toEarth()), add("rk0_ohm", s.toEarth()), add("xk0_ohm", s.toEarth())
	t.rk, t.xk, t.factor = add("rk_ohm", true), add("xk_ohm", true), add("voltage_factor", s.prefault == nil)
	return t
}

func (t *busTable) set(at int, f *fault, breaking float64) {
	s := t.s
	ka, ohms := s.BaseKA(f.node), s.BaseOhm(f.node)
	t.ikss[at], t.rk[at], t.xk[at] = f.current()*ka, real(f.z1)*ohms, imag(f.z1)*ohms
	if t.skss[at] = sequence.Sqrt3 * s.BaseKV[f.node] * t.ikss[at]; s.Fault != threePhase {
		t.skss[at] /= 3 // that of one phase, as in pandapower
	}
	if t.ip != nil {
		t.ip[at] = f.peakCurrent() * ka
	}
	if t.ith != nil {
		t.ith[at] = t.ikss[at] * s.heatFactor(f)
	}
	if t.ib != nil {
		t.ib[at] = breaking * ka
	}
	if t.ike != nil {
		t.ike[at], t.rk0[at], t.xk0[at] = 3*perunit.Abs(f.sequences[0])*ka, real(f.z0)*ohms, imag(f.z0)*ohms
		if f.driven > 0 {
			t.ike[at] *= f.current() / f.driven
		}
	}
	if t.factor != nil {
		t.factor[at] = s.voltageFactor(f.node)
	}
}

// summarise names the highest and the lowest fault level. Near ties go to the first bus.
func (t *busTable) summarise(summary map[string]any) {
	for name, sign := range map[string]float64{"max": 1, "min": -1} {
		best := -1
		for at, ka := range t.ikss {
			if !math.IsNaN(ka) && (best < 0 || sign*(ka-t.ikss[best]) > 1e-9*ka) {
				best = at
			}
		}
		if best >= 0 {
			summary[name+"_ikss_ka"], summary[name+"_ikss_bus"] = t.ikss[best], t.Index[best]
		}
	}
}
