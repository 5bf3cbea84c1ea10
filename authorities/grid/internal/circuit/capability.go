package circuit

import (
	"cmp"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// curvePoint is a row of the table of reactive capability curves.
type curvePoint struct{ p, minQ, maxQ float64 }

// reactiveLimits returns a function that gives the range of a gen or an sgen, in Mvar.
func (c *Circuit) reactiveLimits(t *table.Table) func(row int) (low, high float64) {
	low, high := column(t, "min_q_mvar", -NoLimit), column(t, "max_q_mvar", NoLimit)
	fixed := func(row int) (float64, float64) { return low.at(row), high.at(row) }
	points := c.Net.Table(network.CapabilityTable)
	if !c.Options.ClipQ || points.Len() == 0 {
		return fixed
	}
	curves := map[float64][]curvePoint{}
	p, minQ, maxQ := points.Floats("p_mw"), points.Floats("q_min_mvar"), points.Floats("q_max_mvar")
	for row, id := range points.Floats("id_q_capability_curve") {
		curves[id] = append(curves[id], curvePoint{p[row], minQ[row], maxQ[row]})
	}
	for _, curve := range curves {
		slices.SortStableFunc(curve, func(a, b curvePoint) int { return cmp.Compare(a.p, b.p) })
	}
	uses, id, output := column(t, "reactive_capability_curve", 0), t.Floats("id_q_capability_characteristic"), column(t, "p_mw", 0)
	return func(row int) (float64, float64) {
		if curve := curves[id[row]]; uses.at(row) != 0 && curve != nil {
			at := interpolate(curve, output.at(row))
			return at.minQ, at.maxQ
		}
		return fixed(row)
	}
}

// interpolate joins the points with straight lines, and holds the values at both ends.
func interpolate(curve []curvePoint, p float64) curvePoint {
	next := slices.IndexFunc(curve, func(point curvePoint) bool { return point.p > p })
	if next < 0 {
		return curve[len(curve)-1]
	}
	if next == 0 {
		return curve[0]
	}
	a, b := curve[next-1], curve[next]
	share := (p - a.p) / (b.p - a.p)
	return curvePoint{p, a.minQ + share*(b.minQ-a.minQ), a.maxQ + share*(b.maxQ-a.maxQ)}
}
