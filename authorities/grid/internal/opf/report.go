package opf

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/dispatch"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/table"
)

// shortage starts the reason of a case that lacks generation whatever the network does.
// Its worst conflict may be a mere symptom, such as a voltage raised to cut the losses.
func (f *formulation) shortage() string {
	var demand, capacity float64
	for node, s := range f.Power {
		if f.live(int32(node)) {
			demand -= real(s)
		}
	}
	for i, o := range f.owners {
		if u := &f.Units[i]; o.table == "dcline" {
			continue
		} else if u.Sign > 0 {
			capacity += u.P.Hi
		} else {
			demand += u.P.Lo
		}
	}
	if !(demand > capacity) {
		return ""
	}
	return fmt.Sprintf("the net demand of %.6g MW exceeds the %.6g MW that can be dispatched, so ", demand*f.c.BaseMVA, capacity*f.c.BaseMVA)
}

// unsolved reports a problem that has no optimum, and why.
func (f *formulation) unsolved(s *dispatch.Solution) *study.Outcome {
	outcome := &study.Outcome{Status: study.NonConverged, Assumptions: slices.Concat(f.c.Notes, f.notes),
		Summary: map[string]any{"converged": false, "objective": nil, "iterations": s.Iterations}}
	switch s.Status {
	case dispatch.Infeasible:
		all := f.readings(s)
		conflicts := slices.DeleteFunc(slices.Clone(all), func(r reading) bool { return r.Excess == 0 })
		slices.SortStableFunc(conflicts, func(a, b reading) int { return cmp.Compare(float32(b.weight), float32(a.weight)) })
		if len(conflicts) == 0 {
			break
		}
		binding := slices.DeleteFunc(all, func(r reading) bool { return r.Excess > 0 })
		outcome.Status, outcome.Summary["conflict_count"] = study.Infeasible, len(conflicts)
		outcome.Summary["reason"] = f.shortage() + "no dispatch meets every limit; at the one that exceeds them least, " + conflicts[0].String()
		outcome.Tables = []*table.Table{readingTable("res_conflict", conflicts, f.secure, "shadow_price"), readingTable("res_binding", binding, f.secure, "excess", "shadow_price")}
		if !f.DC {
			outcome.Assumptions = append(outcome.Assumptions, "the AC equations are not convex, so the least excess is a local one")
		}
		return outcome
	case dispatch.Unbounded:
		i := 0
		for j := range f.Units {
			if math.Abs(f.Units[j].P.Value) > math.Abs(f.Units[i].P.Value) {
				i = j
			}
		}
		outcome.Summary["reason"] = fmt.Sprintf("the cost falls without end; give %s %d a min_p_mw and a max_p_mw", f.owners[i].table, f.index(f.owners[i].element))
		return outcome
	}
	outcome.Summary["reason"] = "the method did not converge, and found no limits that conflict; raise max_iteration, or run diagnostic.run on the data"
	return outcome
}

// outcome reports a solution, once the tables balance and a power flow has confirmed it.
func (f *formulation) outcome(s *dispatch.Solution) *study.Outcome {
	if s.Status != dispatch.Optimal {
		return f.unsolved(s)
	}
	point, tolerance := f.point(s), 1e-8*max(1, s.TypicalPower)
	outcome, difference := point.Results("current").Outcome(tolerance), f.check(point, tolerance)
	if !outcome.Status.Solved() || !(difference < agreement) {
		outcome = f.unsolved(s)
		outcome.Summary["reason"] = "a power flow does not confirm the optimum that was found; run diagnostic.run on the data"
		return outcome
	}
	buses := outcome.Tables[0]
	lamP, lamQ := buses.AddNumbers("lam_p"), buses.AddNumbers("lam_q")
	for row, node := range f.c.NodeOf {
		if lamP[row], lamQ[row] = real(s.Prices[node])/f.c.BaseMVA, imag(s.Prices[node])/f.c.BaseMVA; f.DC {
			lamQ[row] = math.NaN()
		}
	}
	objective, binding := table.New("res_objective", []int{0}), f.readings(s)
	objective.AddNumbers("objective")[0] = s.Cost
	slices.SortStableFunc(binding, func(a, b reading) int {
		return cmp.Or(cmp.Compare(slices.Index(unitOrder, a.Unit), slices.Index(unitOrder, b.Unit)), cmp.Compare(float32(b.ShadowPrice), float32(a.ShadowPrice)))
	})
	generation := 0.0
	for _, name := range []string{"res_ext_grid", "res_gen", "res_sgen"} {
		for _, p := range table.Find(outcome.Tables, name).Floats("p_mw") {
			generation += p
		}
	}
	outcome.Tables = append(outcome.Tables, objective, readingTable("res_binding", binding, f.secure, "excess"))
	outcome.Assumptions = append(outcome.Assumptions, f.notes...)
	outcome.Summary["objective"], outcome.Summary["iterations"], outcome.Summary["total_generation_mw"] = s.Cost, s.Iterations, generation
	outcome.Summary["binding_constraint_count"], outcome.Summary["power_flow_difference_pu"] = len(binding), difference
	return outcome
}

// unitOrder puts the network's limits before the machines'.
var unitOrder = []string{"percent", "degree", "p.u.", "MW", "Mvar"}

// agreement is how far, in p.u. or radians, a power flow's voltages may be from the optimum's.
const agreement = 1e-5

// check solves a power flow with the dispatch as its set points, from that
// solver's own start, and returns how far its voltages are from the point's.
func (f *formulation) check(point powerflow.Point, tolerance float64) (worst float64) {
	if f.DC {
		for node, va := range powerflow.SolveDC(point.Circuit).Va {
			if f.live(int32(node)) {
				worst = max(worst, math.Abs(va-point.Va[node]))
			}
		}
		return worst
	}
	for _, start := range [][]complex128{nil, point.V} {
		flow := powerflow.Solve(point.Circuit, powerflow.Options{Tolerance: tolerance / 10, Start: start, Plain: true})
		worst = 0
		for node, v := range flow.V {
			if f.live(int32(node)) {
				worst = max(worst, perunit.Abs(v-point.V[node]))
			}
		}
		if worst < agreement {
			if start != nil {
				f.note("a power flow holds the optimum, but does not reach it from a cold start")
			}
			break
		}
	}
	return worst
}
