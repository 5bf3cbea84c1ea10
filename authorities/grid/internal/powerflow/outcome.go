package powerflow

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/table"
)

// Outcome returns the solution as a study's, given the options that it was solved with.
func (s *Solution) Outcome(options Options, trafoLoading string) *study.Outcome {
	outcome := &study.Outcome{Status: study.NonConverged, Summary: map[string]any{"converged": false}}
	if s.Converged {
		outcome = s.Results(trafoLoading).Outcome(max(options.Tolerance, s.Loosened))
	} else {
		s.explainFailure(outcome)
	}
	assume := func(format string, args ...any) {
		outcome.Assumptions = append(outcome.Assumptions, fmt.Sprintf(format, args...))
	}
	outcome.Summary["iterations"] = s.Iterations
	if len(s.Tried) > 1 {
		outcome.Summary["methods_tried"] = s.Tried
	}
	if s.LowVoltage && outcome.Status.Solved() {
		outcome.Status, outcome.Summary["low_voltage_solution"] = study.Partial, true
		assume("this may be a low-voltage solution: it has not been reached by raising the load from zero")
	}
	if s.Loosened > 0 {
		assume("rounding error in very small impedances limits the mismatch to %.1g p.u.", s.Loosened)
	}
	if count, first := negativeResistances(s.Circuit); count > 0 {
		name, row := s.Circuit.Element(first)
		assume("branches with a negative resistance are taken to be equivalents: %d, the first being %s %d", count, name, s.Circuit.Net.Table(name).Index[row])
	}
	assume("%s", LimitsAssumption(options.QLimits))
	if options.QLimits {
		s.reportLimits(outcome)
	}
	if options.DistributedSlack {
		assume("the slack is distributed by slack_weight")
	}
	assume("transformers use the %s model", map[bool]string{false: "t", true: "pi"}[s.Circuit.Options.PiTransformers])
	return outcome
}

// LimitsAssumption says whether reactive limits are enforced.
func LimitsAssumption(enforced bool) string {
	if enforced {
		return "reactive limits are enforced, except at slacks"
	}
	return "reactive limits are not enforced"
}

// negativeResistances leaves out three-winding transformers, whose star legs often have one.
func negativeResistances(c *circuit.Circuit) (count, first int) {
	for _, name := range []string{"impedance", "trafo", "line"} {
		branches := c.BranchesOf(name)
		for row := len(branches) - 1; row >= 0; row-- {
			if b := &branches[row]; b.Active && real(b.Z) < -1e-6*math.Abs(imag(b.Z)) {
				count, first = count+1, c.First[name]+row
			}
		}
	}
	return count, first
}

func (s *Solution) explainFailure(outcome *study.Outcome) {
	c := s.Circuit
	rows := table.Sequence(len(c.NodeOf))
	rows = slices.DeleteFunc(rows, func(row int) bool { return s.Mismatch[c.NodeOf[row]] == 0 })
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(s.Mismatch[c.NodeOf[b]], s.Mismatch[c.NodeOf[a]]) })
	outcome.Summary["worst_mismatch_buses"] = busIndices(c, rows[:min(len(rows), 5)])
	if s.Reached > 0 {
		outcome.Summary["solvable_loading_percent"] = 100 * s.Reached
	}
}

func (s *Solution) reportLimits(outcome *study.Outcome) {
	gens, limited := s.Circuit.Net.Table("gen"), []int{}
	for _, source := range s.Circuit.Sources {
		if source.Limited && source.Table == "gen" {
			limited = append(limited, gens.Index[source.Row])
		}
	}
	outcome.Summary["q_limited_gens"], outcome.Summary["q_limited_gen_count"] = limited, len(limited)
	if stuck := len(s.Stuck()); stuck > 0 && s.Converged {
		outcome.Assumptions = append(outcome.Assumptions,
			fmt.Sprintf("at %d buses, generators stay at a reactive limit although the voltage has passed their set point (see release_q_lims)", stuck))
	}
}
