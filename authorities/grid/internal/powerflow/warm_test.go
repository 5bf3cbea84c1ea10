package powerflow_test

import (
	"cmp"
	"math/cmplx"
	"testing"
	"time"

	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/study/studytest"
)

// BenchmarkWarm reports the best time of Newton's method and the branch flows, on an ordering that is kept, for `make bench`.
func BenchmarkWarm(b *testing.B) {
	for _, id := range []string{"case1354pegase", "case2869pegase", "case9241pegase"} {
		c := build(b, studytest.Network(b, id))
		solver := newton.NewSolver(newton.NewMatrix(&c.System), c.Kind)
		va, _ := newton.NewDC(&c.System, solver.Pattern).Angles(1e-8)
		scheduled, v, flows := newton.ByPosition(solver.Pattern, c.Power), make([]complex128, len(va)), make([][2]complex128, len(c.Branches))
		b.Run("powerflow.warm/"+id, func(b *testing.B) {
			best := time.Hour
			for b.Loop() {
				for node, angle := range va {
					v[solver.Pos[node]] = cmplx.Rect(cmp.Or(c.Vm[node], 1), angle)
				}
				started := time.Now()
				if !solver.Solve(scheduled, v, 1e-8, 10).Converged {
					b.Fatal("no solution")
				}
				for i := range c.Branches {
					port := c.Branches[i].TwoPort()
					flows[i][0], flows[i][1] = port.Flow(v[solver.Pos[c.Branches[i].From]], v[solver.Pos[c.Branches[i].To]])
				}
				best = min(best, time.Since(started))
			}
			b.ReportMetric(best.Seconds()*1000, "best-ms")
		})
	}
}
