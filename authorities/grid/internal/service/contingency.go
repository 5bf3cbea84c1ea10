package service

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/contingency"
	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/workspace"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

func (s *service) publishContingency() {
	publish(s, riskAnalysis, authority.Spec{ID: protocol.NMinusOneID, ToolName: "grid_analysis_contingency_n_minus_one", Timeout: 10 * time.Minute,
		Title: "Take out a few branches in turn",
		Description: "Solve a whole power flow without each of up to 32 branches, and check it against limits. " +
			"For all branches, generators, groups or pairs, use the operation " + protocol.ContingencyAC + " of analysis.run."}, s.runNMinusOne)
}

// outageRun is one call of the N-1 capability.
type outageRun struct {
	library *workspace.Library
	call    *authority.Call
	c       *workspace.Context
	in      protocol.RunNMinusOne
	flows   contingency.Flows
	set     limits.Set
	// operation and solver are those of each scenario's power flow.
	operation string
	solver    map[string]any
	existing  map[breach]bool // in the base case
}

// breach is a violation without its value.
type breach struct {
	band *limits.Band
	row  int
	kind string
}

func (s *service) runNMinusOne(call *authority.Call, in protocol.RunNMinusOne) (out protocol.NMinusOne, err error) {
	r := &outageRun{library: s.library, call: call, operation: powerflow.AC.ID}
	if r.c, err = s.library.Context(call, in.ContextRef); err != nil {
		return out, err
	}
	var stored []string
	if in.AnalysisMethod != "dc" {
		given := departures(in.ACSettings)
		if in.Trafo3wLosses != "hv" {
			given["trafo3w_losses"] = true
		}
		if in.SwitchRXRatio != 2 {
			given["switch_rx_ratio"] = true
		}
		stored = study.ApplyStored(r.c.Net, given, &in)
	}
	r.in, r.solver = in, solverSettings(in.RunPowerFlow)
	if r.set, err = limits.Of(r.c.Net, in.Limits); err != nil {
		return out, err
	}
	branches, indices := make([]dataset.Element, len(in.BranchRefs)), map[string][]int{}
	for i, ref := range in.BranchRefs {
		if branches[i], err = findBranch(r.c, ref); err != nil {
			return out, err
		}
		indices[branches[i].Table.Name] = append(indices[branches[i].Table.Name], branches[i].Index())
	}
	operation, dc := protocol.ContingencyAC, in.AnalysisMethod == "dc"
	if r.solver["method"] = in.AnalysisMethod; dc {
		operation, r.operation = protocol.ContingencyDC, powerflow.DC.ID
		r.solver = map[string]any{"method": "dc", "profile": "dc-default-v1", "operation": powerflow.DC.Pandapower,
			"options": protocol.DCOptions{DCSettings: in.DCSettings, EquipmentModels: in.EquipmentModels, CheckConnectivity: in.CheckConnectivity}}
	}
	arguments, err := asObject(in)
	if err != nil {
		return out, err
	}
	options := protocol.Contingency{Limits: in.Limits, Ratings: "normal"}
	options.Lines, options.Trafos, options.Trafo3ws = indices["line"], indices["trafo"], indices["trafo3w"]
	result, err := s.execute(call, in.ContextRef, operation, arguments, "powerflow_failed", func(job *study.Job) (_ *study.Outcome, err error) {
		if r.flows, err = contingency.NewFlows(job, dc, in.ACSettings, in.EquipmentModels); err != nil {
			return nil, err
		}
		return assuming(stored)(r.flows.Study(job.Quiet(), options))
	})
	if err != nil {
		return out, err
	}
	out = protocol.NMinusOne{ResultOrigin: result.Origin(), Summary: result.Summary, Solver: r.solver}
	if err := r.addScenarios(&out, branches); err != nil {
		return out, err
	}
	labelFields(call, "/summary", slices.Collect(maps.Keys(out.Summary))...)
	r.c.Label(call, operation)
	result.Show(call)
	return out, nil
}

func (r *outageRun) addScenarios(out *protocol.NMinusOne, branches []dataset.Element) error {
	r.existing = map[breach]bool{}
	for _, v := range r.set.Check(r.operation, r.flows.Base()).Violations {
		r.existing[breach{v.Band, v.Row, v.Kind}] = true
	}
	statuses := map[string]int{}
	for i, branch := range branches {
		if err := r.call.Err(); err != nil {
			return err
		}
		scenario, err := r.scenario(fmt.Sprintf("/scenarios/%d", i), branch)
		if err != nil {
			return err
		}
		statuses[scenario.Status]++
		out.Scenarios, out.EvidenceRefs = append(out.Scenarios, scenario), append(out.EvidenceRefs, scenario.EvidenceRef)
		if i == 0 || len(scenario.ConstraintEvaluation.Evaluated) > len(out.ConstraintEvaluation.Evaluated) {
			out.ConstraintEvaluation = scenario.ConstraintEvaluation
		}
		r.call.Progress(i+1, len(branches), "outages")
	}
	out.Status = string(contingency.Overall(statuses, len(branches)))
	if out.ConstraintEvaluation.Status == "evaluated" && statuses[protocol.OutageDiverged] > 0 {
		out.ConstraintEvaluation.Status = "partially_evaluated"
	}
	return nil
}

func (r *outageRun) scenario(pointer string, branch dataset.Element) (s protocol.Scenario, err error) {
	flow, options := r.flows.Without(branch.Table, branch.Row), maps.Clone(r.solver)
	options[workspace.OutageOption] = branch.String()
	result, err := r.library.PutResult(r.call, r.c, r.operation, options, flow.Outcome)
	if err != nil {
		return s, err
	}
	s = protocol.Scenario{ScenarioResultRef: result.Ref, BranchRef: r.c.AssetRef(branch), ElementKind: branch.Table.Name, Index: branch.Index(),
		Status: flow.Status, Converged: flow.Status != protocol.OutageDiverged, UnsuppliedBusCount: flow.Cut.Buses, LostLoadMW: flow.Cut.LoadMW}
	solved := flow.Outcome
	if !s.Converged {
		solved = &study.Outcome{Status: study.NonConverged}
	}
	s.ScenarioValues = protocol.ScenarioValues{
		MaxLoadingPercent:      extreme(solved, (*batch.Peak).Raise, "loading_percent", "res_line"),
		MaxTrafoLoadingPercent: extreme(solved, (*batch.Peak).Raise, "loading_percent", "res_trafo", "res_trafo3w"),
		MinVmPU:                extreme(solved, (*batch.Peak).Lower, "vm_pu", "res_bus"),
		MaxVmPU:                extreme(solved, (*batch.Peak).Raise, "vm_pu", "res_bus"),
	}
	r.call.Label(pointer, evidence.Label{Text: "outage of " + branch.String()})
	r.check(pointer, &s, solved)
	facts, err := asObject(s.ScenarioValues)
	if err != nil {
		return s, err
	}
	maps.Copy(facts, map[string]any{"status": s.Status, "violation_count": s.ViolationCount, "unsupplied_bus_count": s.UnsuppliedBusCount, "lost_load_mw": s.LostLoadMW})
	document := protocol.EvidenceDocument{Type: "contingency_scenario", CapabilityID: protocol.NMinusOneID, Origin: r.c.Origin(),
		SubjectRef: &s.BranchRef, Operation: r.operation, ResultRef: result.Ref, Facts: facts}
	if !s.Converged {
		document.Type, document.Diagnostic = "powerflow_non_convergence", flow.Summary
	}
	s.EvidenceRef, err = workspace.PutEvidence(r.call, document)
	return s, err
}

// extreme returns the highest or lowest value of a column in some tables, or NaN.
func extreme(outcome *study.Outcome, keep func(*batch.Peak, float64, int), column string, tables ...string) float64 {
	peak := batch.NoPeak()
	for _, name := range tables {
		if t := table.Find(outcome.Tables, name); t != nil {
			for row, x := range t.Floats(column) {
				keep(&peak, x, row)
			}
		}
	}
	return peak.Value
}

// check fills in a scenario's violations, of the kinds that were asked for.
func (r *outageRun) check(pointer string, s *protocol.Scenario, outcome *study.Outcome) {
	wanted := func(kind string) bool {
		return r.in.ViolationTypes == nil || slices.Contains(r.in.ViolationTypes, kind)
	}
	found := r.set.Check(r.operation, outcome)
	s.ConstraintEvaluation = protocol.ConstraintEvaluation{Status: "partially_evaluated", Source: r.set.Source(), Evaluated: found.Evaluated, Unevaluated: found.Unavailable}
	if found.Evaluated == nil {
		s.ConstraintEvaluation.Status = "not_defined"
	} else if found.Unavailable == nil {
		s.ConstraintEvaluation.Status = "evaluated"
	}
	if !s.Converged && wanted("non_convergence") {
		s.Violations = append(s.Violations, protocol.ScenarioViolation{Kind: "non_convergence", Severity: "critical", AssetRef: s.BranchRef})
	}
	for _, v := range found.Violations {
		kind, element := v.Kind, dataset.Element{Table: v.Band.Table, Row: v.Row}
		if kind == protocol.LoadingHigh {
			kind = "line_overload"
		}
		if !wanted(kind) {
			continue
		}
		labelViolation(r.call, fmt.Sprintf("%s/violations/%d", pointer, len(s.Violations)), r.c,
			protocol.Violation{ElementKind: element.Table.Name, Index: element.Index(), Unit: v.Band.Unit})
		s.Violations = append(s.Violations, protocol.ScenarioViolation{Kind: kind, Severity: v.Band.Severity(), AssetRef: r.c.AssetRef(element),
			Unit: v.Band.Unit, ElementKind: element.Table.Name, Index: new(element.Index()), Value: &v.Value, Limit: &v.Limit,
			ConstraintRef: v.Band.ConstraintRef(r.c.Revision, v.Row), ConstraintSource: v.Band.Source.Kind,
			Existing: r.existing[breach{v.Band, v.Row, v.Kind}]})
	}
	s.ViolationCount = len(s.Violations)
}
