package service

import (
	"fmt"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/notes"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/workspace"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

const (
	violationTable = "res_violation"
	// shownViolations is the most violations that a check lists beside its table.
	shownViolations = 50
)

func (s *service) publishLimits() {
	publish(s, riskModel, authority.Spec{ID: protocol.ConstraintsID, Title: "List a network's limits",
		Description: "List the voltage and loading limits that the model holds. None is assumed, so the list may be empty."}, s.describeConstraints)
	publish(s, riskAnalysis, authority.Spec{ID: protocol.ViolationsID, Title: "Check a result against limits",
		Description: "Find the voltages and loadings of a result that break the model's limits, or the user's own. " +
			"Only summary.within_limits gives an all-clear; a count of zero does not."}, s.evaluateViolations)
	publish(s, riskAnalysis, authority.Spec{ID: protocol.RiskID, Title: "Rank violations",
		Description: "Rank the violations of a check by relative deviation times severity. The score is no probability."}, s.rankRisk)
}

func (s *service) describeConstraints(call *authority.Call, in protocol.DescribeConstraints) (out protocol.Constraints, err error) {
	c, err := s.library.Context(call, in.ContextRef)
	if err != nil {
		return out, err
	}
	set, err := limits.Of(c.Net, in.Limits)
	if err != nil {
		return out, err
	}
	out = protocol.Constraints{Origin: c.Origin(), Constraints: set.Constraints(c.Revision), Notes: labelNotes(call, notes.OfModel(c.Net))}
	for i, constraint := range out.Constraints {
		at := fmt.Sprintf("/constraints/%d", i)
		call.Label(at, evidence.Label{Text: constraint.Quantity + " of " + constraint.SubjectKind})
		call.Label(at+"/lower", evidence.Label{Text: "lower limit", Unit: constraint.Unit})
		call.Label(at+"/upper", evidence.Label{Text: "upper limit", Unit: constraint.Unit})
	}
	ref, err := workspace.PutEvidence(call, protocol.EvidenceDocument{Type: "network_fact", CapabilityID: protocol.ConstraintsID,
		Origin: out.Origin, Facts: map[string]any{"constraints": out.Constraints}})
	out.EvidenceRefs = []evidence.Ref{ref}
	return out, err
}

func (s *service) evaluateViolations(call *authority.Call, in protocol.EvaluateViolations) (out protocol.Violations, err error) {
	source, err := s.library.Result(call, in.ResultRef)
	if err != nil {
		return out, err
	}
	c := source.Context
	set, err := limits.Of(c.Net, in.Limits)
	if err != nil {
		return out, err
	}
	found := set.Check(source.Operation, source.Outcome, in.ElementKinds...)
	out.Summary = found.Summary(set.Only(in.ElementKinds).Source())
	status := study.Partial
	if found.Complete {
		status = study.Succeeded
	}
	rows := make([]protocol.Violation, len(found.Violations))
	for i, v := range found.Violations {
		element := dataset.Element{Table: v.Band.Table, Row: v.Row}
		rows[i] = protocol.Violation{Kind: v.Kind, Severity: v.Band.Severity(), AssetRef: c.AssetRef(element), ElementKind: element.Table.Name,
			Index: element.Index(), Name: element.Name(), Value: v.Value, Limit: v.Limit, Deviation: v.Deviation(),
			RelativeDeviation: v.Deviation() / v.Limit, Unit: v.Band.Unit, ConstraintRef: v.Band.ConstraintRef(c.Revision, v.Row)}
	}
	out.Violations, out.Notes = rows[:min(len(rows), shownViolations)], labelNotes(call, notes.OfOutcome(c.Net, source.Operation, source.Outcome))
	for i, v := range out.Violations {
		labelViolation(call, fmt.Sprintf("/violations/%d", i), c, v)
	}
	out.DerivedResult, err = s.putDerived(call, protocol.ViolationsID, source, in, status, out.Summary, table.FromRecords(violationTable, rows))
	return out, err
}

func labelViolation(call *authority.Call, pointer string, c *workspace.Context, v protocol.Violation) {
	call.Label(pointer, evidence.Label{Text: c.Element(v.ElementKind, float64(v.Index)).String()})
	quantity := "loading"
	if v.ElementKind == "bus" {
		quantity = "voltage magnitude"
	}
	for field, text := range map[string]string{"value": quantity, "limit": "limit of " + quantity, "deviation": "deviation from the limit"} {
		call.Label(child(pointer, field), evidence.Label{Text: text, Unit: v.Unit})
	}
}

// asObject returns a struct as the JSON object that a stored result holds.
func asObject(value any) (object map[string]any, err error) {
	data, err := evidence.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &object)
	}
	return object, err
}

// putDerived stores the result of a capability that works on another result, with its evidence.
func (s *service) putDerived(call *authority.Call, id string, source *workspace.Result, arguments any, status study.Status, summary any, t *table.Table,
) (out protocol.DerivedResult, err error) {
	outcome := &study.Outcome{Status: status, Tables: []*table.Table{t}}
	if outcome.Summary, err = asObject(summary); err != nil {
		return out, err
	}
	options, err := asObject(arguments)
	if err != nil {
		return out, err
	}
	result, err := s.library.PutResult(call, source.Context, id, options, outcome)
	if err != nil {
		return out, err
	}
	analysis, err := putEvidence(call, id, result, map[string]any{"source_result_ref": source.Ref})
	return protocol.DerivedResult{ResultOrigin: result.Origin(), SourceResultRef: source.Ref, Status: string(status), EvidenceRefs: analysis.EvidenceRefs}, err
}
