package planner

import (
	"slices"

	"capstone/domainpacks/grid/planner/grammar"
)

// byPhase gives an extreme or a total for each phase in turn, if that is what an ask wants.
func (s *session) byPhase(a grammar.Ask, at state, run grammar.Run) (found finding, ok bool) {
	phases := a.Phases
	if len(phases) == 0 && slices.Contains(run.Options, "per_phase") {
		phases = []string{"a", "b", "c"}
	} else if a.Reduce != "each" {
		return found, false
	}
	if id := a.Subject(); len(phases) < 2 || a.Form != grammar.Value || id == "unbalance" || a.Of.Rank == nil && (id != "loss" || a.Of.Kind != "") {
		return found, false
	}
	for _, phase := range phases {
		a.Phases, a.Reduce = []string{phase}, ""
		found.add(s.value(a, at, run))
	}
	return found, true
}

// loadKind returns the table that "the loads" are in: a network may have only those given by phase.
func (s *session) loadKind(at state) string {
	if s.count(at, "load").integer() == 0 && s.count(at, "asymmetric_load").integer() > 0 {
		return "asymmetric_load"
	}
	return "load"
}

// atTerminal points "the fault current on the LV side of transformer 0" at the bus there.
func (s *session) atTerminal(a *grammar.Ask, at state, run grammar.Run) {
	end, sided := map[string]int{"from": 0, "hv": 0, "to": 1, "lv": 1}[a.Side]
	if run.Analysis != "short_circuit" || !sided || a.Of.Kind != "line" && a.Of.Kind != "trafo" || a.Of.At != nil {
		return
	}
	buses := grammar.Selection{Kind: "bus"}
	for _, e := range s.resolve(a.Of, at, run, "") {
		buses.Refs = append(buses.Refs, grammar.Ref{Kind: "bus", Index: s.busesAt(e, at, false)[end].Index})
	}
	a.Of, a.Side = buses, ""
}
