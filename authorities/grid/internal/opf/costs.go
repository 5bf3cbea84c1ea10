package opf

import (
	"math"
	"slices"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/dispatch"
	"capstone/kernel/table"
)

// addCosts prices the offers. A cost is a function of the power in its element's own sign.
func (f *formulation) addCosts() {
	polynomial, piecewise := f.c.Net.Table("poly_cost"), f.c.Net.Table("pwl_cost")
	if polynomial.Len()+piecewise.Len() == 0 {
		f.notes = append(f.notes, "the network has no costs, so the objective is total generation, in MW")
		for i := range f.Units {
			f.Units[i].P.Linear = f.Units[i].Sign * f.c.BaseMVA
		}
		return
	}
	offers := make(map[element][2]*dispatch.Offer, len(f.owners))
	for i, o := range f.owners {
		offers[o.element] = [2]*dispatch.Offer{&f.Units[i].P, &f.Units[i].Q}
	}
	for i, from := range f.links {
		offers[f.owners[from].element] = [2]*dispatch.Offer{&f.Links[i].P, &f.Units[from].Q}
	}
	base := f.c.BaseMVA
	for power, names := range [2][3]string{{"cp0_eur", "cp1_eur_per_mw", "cp2_eur_per_mw2"}, {"cq0_eur", "cq1_eur_per_mvar", "cq2_eur_per_mvar2"}} {
		c0, c1, c2 := polynomial.FloatsOr(names[0], 0), polynomial.FloatsOr(names[1], 0), polynomial.FloatsOr(names[2], 0)
		f.eachCosted(polynomial, power == 0, func(row int, e element) {
			if offer := offers[e][power]; offer != nil && (c0[row] != 0 || c1[row] != 0 || c2[row] != 0) {
				f.setCost(polynomial, row, offer, dispatch.Cost{Constant: c0[row], Linear: c1[row] * base, Quadratic: c2[row] * base * base})
			}
		})
	}
	kinds, points, offsets := piecewise.Texts("power_type"), piecewise.Texts("points"), piecewise.FloatsOr("offset_eur", 0)
	f.eachCosted(piecewise, true, func(row int, e element) {
		offer := offers[e][max(slices.Index([]string{"p", "q"}, kinds[row]), 0)]
		if cost, complaint := piecewiseCost(points[row], base); complaint != "" {
			f.problems.Add(piecewise, row, "points", "%s", complaint)
		} else if offer != nil {
			cost.Constant = offsets[row]
			f.setCost(piecewise, row, offer, cost)
		}
	})
}

// eachCosted visits the rows of a table of costs with their element, and may report those that have none.
func (f *formulation) eachCosted(t *table.Table, report bool, visit func(row int, e element)) {
	index := t.Floats("element")
	for row, kind := range t.Texts("et") {
		if at, ok := f.c.Net.Table(kind).Row(int(index[row])); ok && index[row] == math.Trunc(index[row]) {
			visit(row, element{kind, at})
		} else if report {
			f.note("%s %d is ignored: there is no %s %v", t.Name, t.Index[row], kind, index[row])
		}
	}
}

func (f *formulation) setCost(t *table.Table, row int, offer *dispatch.Offer, cost dispatch.Cost) {
	if old := &offer.Cost; old.Constant != 0 || old.Linear != 0 || old.Quadratic != 0 || old.Kinks != nil {
		f.problems.Add(t, row, "element", "%s %v already has a cost", t.Texts("et")[row], t.Floats("element")[row])
	}
	if cost.Quadratic < 0 {
		f.note("%s %d is concave, so a cheaper optimum may exist", t.Name, t.Index[row])
	}
	offer.Cost = cost
}

// piecewiseCost reads [[from, to, slope], …]. As in pandapower, the first
// segment's line passes through zero, and the outer segments go on without end.
func piecewiseCost(points string, base float64) (cost dispatch.Cost, complaint string) {
	var segments [][3]float64
	if json.Unmarshal([]byte(points), &segments) != nil || len(segments) == 0 {
		return cost, "a list of [from, to, slope] is required"
	}
	slope := segments[0][2]
	cost.Linear = slope * base
	for i, s := range segments[1:] {
		switch previous := segments[i]; {
		case s[0] != previous[1] || s[0] < previous[0]:
			return cost, "each segment must start where the one before it ends"
		case s[2] < slope-1e-3*math.Abs(slope): // slopes from rounded points dip a little
			return cost, "the slopes must not fall: such a cost needs unit commitment"
		case s[2] > slope:
			cost.Kinks, slope = append(cost.Kinks, dispatch.Kink{At: s[0] / base, Rise: (s[2] - slope) * base}), s[2]
		}
	}
	return cost, ""
}
