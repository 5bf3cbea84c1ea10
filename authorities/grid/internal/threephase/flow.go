package threephase

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/sequence"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Flow is the operation powerflow.three_phase.
var Flow = study.Define(study.Spec{
	ID: protocol.ThreePhaseID, Title: "Three-phase unbalanced power flow", Pandapower: "runpp_3ph", FailsAsError: true,
}, runFlow)

func runFlow(job *study.Job, settings protocol.ThreePhaseSettings) (*study.Outcome, error) {
	m, err := newModel(job.Net, settings)
	if err != nil {
		return nil, err
	}
	s := m.newSolver(0)
	converged, iterations := s.solveScaled([]float64{1})
	v := s.voltages(0)
	missing := s.balance(0, v)
	mismatch := s.mismatch(0, v, missing)
	outcome := &study.Outcome{Status: study.NonConverged, Summary: map[string]any{"converged": false, "iterations": iterations}}
	if worst := slices.Max(mismatch); converged[0] && s.acceptable(worst) {
		outcome.Status, outcome.Summary["converged"], outcome.Summary["max_mismatch_mva"] = study.Succeeded, true, worst
		(&results{model: m, v: v, supplied: missing[1], outcome: outcome}).fill()
	} else {
		s.explainFailure(mismatch, outcome.Summary)
	}
	unsupplied := len(m.Unsupplied())
	if outcome.Summary["unsupplied_bus_count"] = unsupplied; unsupplied > 0 {
		outcome.Assumptions = []string{fmt.Sprintf("buses with no path to a slack are left unsupplied: %d", unsupplied)}
	}
	m.Describe(outcome)
	return outcome, nil
}

// solveScaled solves the network with all its load and generation times a factor in each lane.
func (s *solver) solveScaled(factors []float64) ([lanes.Width]bool, int) {
	s.clear()
	for lane, factor := range factors {
		for i := range s.demands {
			d := &s.demands[i]
			k := complex(factor, 0)
			s.connect(d, lane, &sequence.Triple{k * d.mva[0], k * d.mva[1], k * d.mva[2]})
		}
		for i, source := range s.sources {
			s.generation[i][lane] = factor * source.P
		}
	}
	s.restart()
	return s.solve(len(factors))
}

// explainFailure names the buses that are furthest from balance, and finds how much of the load still solves.
func (s *solver) explainFailure(mismatch []float64, summary map[string]any) {
	size := func(row int) float64 {
		if mva := mismatch[s.NodeOf[row]]; !math.IsNaN(mva) {
			return mva
		}
		return math.Inf(1)
	}
	rows, buses := table.Sequence(len(s.NodeOf)), []int{}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(size(b), size(a)) })
	for _, row := range rows[:min(len(rows), 5)] {
		if size(row) > 0 {
			buses = append(buses, s.Net.Table("bus").Index[row])
		}
	}
	summary["worst_mismatch_buses"] = buses
	if s.settings.MaxIteration != 0 { // the caller's limit may be the only cause
		return
	}
	solved, width := 0.0, 1.0
	for range 3 {
		width /= lanes.Width
		factors := make([]float64, lanes.Width-1)
		for lane := range factors {
			factors[lane] = solved + float64(lane+1)*width
		}
		converged, _ := s.solveScaled(factors)
		solved += float64(slices.Index(converged[:], false)) * width
	}
	summary["solvable_loading_percent"] = 100 * solved
}
