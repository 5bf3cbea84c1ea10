package batch

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/study"
)

// Respond shows visit how each scenario of a DC model changes the flow of every
// branch of a line or a transformer, per unit; all NaN if it has no solution.
// Several threads call visit, and change is valid only during the call.
//
// With perUnit, each lost branch is taken to carry 1 p.u., which gives its outage distribution factors.
func (m *Model) Respond(job *study.Job, count int, perUnit bool, scenario func(i int) Scenario, visit func(i int, change []float64)) error {
	flows, susceptance := m.Linear.Flows, make([]float64, len(m.gauges))
	if perUnit {
		flows = slices.Repeat([]float64{1}, len(flows))
	}
	for i := range susceptance {
		if b := &m.Branches[i]; b.Active {
			susceptance[i] = b.Susceptance()
		}
	}
	return Spread(job, count, 8*lanes.Width, "factors", func() func(int, int) error {
		linear, out := lanes.NewLinear(&m.System, m.Linear.B, flows), make([]float64, lanes.Width*len(m.gauges))
		return func(from, to int) error {
			for n := len(m.gauges); from < to; from += lanes.Width {
				changes := make([]lanes.Change, min(lanes.Width, to-from))
				for lane := range changes {
					s := scenario(from + lane)
					changes[lane], _, _ = m.change(&s)
				}
				solved := linear.Solve(changes)
				for i, g := range m.Linear.gauges {
					f, t := &linear.Angles[g.From], &linear.Angles[g.To]
					for lane := range lanes.Width {
						out[lane*n+i] = susceptance[i] * (f[lane] - t[lane])
					}
				}
				for lane := range changes {
					change := out[lane*n:][:n]
					for _, branch := range changes[lane].Branches {
						change[branch] = -flows[branch]
					}
					for i := 0; !solved[lane] && i < n; i++ {
						change[i] = math.NaN()
					}
					visit(from+lane, change)
				}
			}
			return nil
		}
	})
}
