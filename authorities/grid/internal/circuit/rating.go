package circuit

import (
	"math"

	"capstone/authorities/grid/internal/perunit"
)

// Rating gives a branch's loading in percent for 1 p.u. of current at each end,
// or of apparent power if ByPower. It is zero at a star point and for equipment
// that has no rating, and NaN for a branch whose rating is not given.
type Rating struct {
	From, To float64
	ByPower  bool
}

// Loading returns the loading in percent from the per-unit apparent power and
// voltage magnitude at each end. A trafo3w's is the largest of its three.
func (r Rating) Loading(sFrom, sTo, vmFrom, vmTo float64) float64 {
	if r.ByPower {
		return max(sFrom*r.From, sTo*r.To)
	}
	return max(sFrom/vmFrom*r.From, sTo/vmTo*r.To)
}

// BaseKA returns the current that is 1 p.u. at a node.
func (c *Circuit) BaseKA(node int32) float64 { return c.BaseMVA / (math.Sqrt(3) * c.BaseKV[node]) }

// Ratings returns the rating of each branch. Lines are always rated by current.
func (c *Circuit) Ratings(transformersByPower bool) []Rating {
	ratings := make([]Rating, len(c.Branches))
	t := c.Net.Table("line")
	rated, derating, parallel := t.Floats("max_i_ka"), column(t, "df", 1), column(t, "parallel", 1)
	for row := range rated {
		i := c.First["line"] + row
		b, perKA := &c.Branches[i], 100/(rated[row]*derating.at(row)*parallel.at(row))
		ratings[i] = Rating{From: perKA * c.BaseKA(b.From), To: perKA * c.BaseKA(b.To)}
	}
	winding := func(node int32, mva, kv float64) float64 {
		if transformersByPower {
			return 100 * c.BaseMVA / mva
		}
		return 100 * c.BaseMVA / mva * kv / c.BaseKV[node]
	}
	t = c.Net.Table("trafo")
	rated, derating, parallel = t.Floats("sn_mva"), column(t, "df", 1), column(t, "parallel", 1)
	hv, lv, unrated := t.Floats("vn_hv_kv"), t.Floats("vn_lv_kv"), column(t, "unrated", 0)
	for row := range rated {
		i := c.First["trafo"] + row
		b, mva := &c.Branches[i], rated[row]*derating.at(row)*parallel.at(row)
		if unrated.at(row) != 0 { // its sn_mva is only the base of its impedance
			mva = math.NaN()
		}
		ratings[i] = Rating{winding(b.From, mva, hv[row]), winding(b.To, mva, lv[row]), transformersByPower}
	}
	t = c.Net.Table("trafo3w")
	for w, side := range Sides {
		mva, kv := t.Floats("sn_"+side+"_mva"), t.Floats("vn_"+side+"_kv")
		unrated := column(t, "unrated_"+side, 0)
		for row, mva := range mva {
			i := c.First["trafo3w"] + 3*row + w
			if unrated.at(row) != 0 {
				mva = math.NaN()
			}
			if b := &c.Branches[i]; w == 0 {
				ratings[i] = Rating{From: winding(b.From, mva, kv[row]), ByPower: transformersByPower}
			} else {
				ratings[i] = Rating{To: winding(b.To, mva, kv[row]), ByPower: transformersByPower}
			}
		}
	}
	return ratings
}

// DCVoltage returns the magnitude at which a DC power flow takes currents: as
// in pandapower, the set point where there is one, and otherwise 1.
func (c *Circuit) DCVoltage(node int32) float64 {
	switch c.Kind[node] {
	case perunit.PQ:
		return 1
	case perunit.Dead:
		return math.NaN()
	default:
		return c.Vm[node]
	}
}

// Loadings returns each branch's loading by current at these voltages, in percent.
func (c *Circuit) Loadings(v []complex128) []float64 {
	percent := make([]float64, len(c.Branches))
	for i, rating := range c.Ratings(false) {
		if b := &c.Branches[i]; b.Active {
			port := b.TwoPort()
			from, to := port.Flow(v[b.From], v[b.To])
			percent[i] = rating.Loading(perunit.Abs(from), perunit.Abs(to), perunit.Abs(v[b.From]), perunit.Abs(v[b.To]))
		}
	}
	return percent
}

// LinearFlows returns what enters each branch at its from end at these DC angles, per unit.
func (c *Circuit) LinearFlows(va []float64) []float64 {
	flows := make([]float64, len(c.Branches))
	for i := range flows {
		if b := &c.Branches[i]; b.Active {
			flows[i] = b.Susceptance() * (va[b.From] - va[b.To] - b.Shift)
		}
	}
	return flows
}
