package powerflow

import (
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/table"
)

const degreesPerRadian = 180 / math.Pi

// state is a solved circuit on its way into result tables.
type state struct {
	*circuit.Circuit
	ac     bool
	vm, va []float64 // by node, in p.u. and degrees; NaN where dead
	// flow returns the per-unit power entering an active branch at each end.
	flow func(*perunit.Branch) (from, to complex128)
	// injection adds up what each node sends into its shunts and branches.
	injection []complex128

	loss                     complex128 // MVA
	lostLoad, lostGeneration float64    // MW
}

func newState(c *circuit.Circuit, ac bool) *state {
	vm := slices.Repeat([]float64{math.NaN()}, len(c.Kind))
	return &state{Circuit: c, ac: ac, vm: vm, va: slices.Clone(vm), injection: make([]complex128, len(c.Kind))}
}

// outcome fills the tables, and then checks the power balance of every node
// from the branch flows in them, independently of the solver's own matrix.
func (s *state) outcome(trafoLoading string, tolerance float64) *study.Outcome {
	branches := []*table.Table{s.lineResults(), s.trafoResults(trafoLoading)}
	tables := append(s.busResults(), branches...)
	residual := s.residual()
	if !(residual < 100*tolerance) {
		return &study.Outcome{Status: study.NonConverged, Summary: map[string]any{"converged": false}}
	}
	unsupplied := len(s.Unsupplied())
	outcome := &study.Outcome{Status: study.Succeeded, Tables: tables, Summary: map[string]any{
		"converged": true, "max_mismatch_mva": residual * s.BaseMVA,
		"total_active_loss_mw": real(s.loss), "total_reactive_loss_mvar": imag(s.loss),
		"unsupplied_bus_count": unsupplied, "lost_load_mw": s.lostLoad, "lost_generation_mw": s.lostGeneration,
	}}
	if unsupplied > 0 {
		outcome.Assumptions = []string{fmt.Sprintf("buses with no path to a slack are left unsupplied: %d", unsupplied)}
	}
	return outcome
}

func (s *state) residual() (worst float64) {
	for node, kind := range s.Kind {
		d := s.injection[node] - s.Power[node]
		if kind < perunit.Slack {
			worst = max(worst, math.Abs(real(d)))
		}
		if kind == perunit.PQ && s.ac {
			worst = max(worst, math.Abs(imag(d)))
		}
	}
	return worst
}
