package service

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"time"

	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/notes"
	"capstone/authorities/grid/internal/operations"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/workspace"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

const runID = "analysis.run"

func (s *service) publishAnalyses() {
	publish(s, riskCatalog, authority.Spec{ID: "analysis.operation.list", Title: "List the analyses",
		Description: "List the operations that analysis.run accepts: DC and three-phase power flow, N-1 contingency (outages), restoration, " +
			"time series, sensitivity (PTDF, LODF), transfer and hosting capacity, loadability, short circuit (fault currents), protection, " +
			"topology, optimal power flow (OPF, dispatch, prices), state estimation, equivalents and diagnosis."}, listOperations)
	publish(s, riskCatalog, authority.Spec{ID: "analysis.operation.describe", Title: "Describe an analysis",
		Description: "Give the options of one operation of analysis.run."}, describeOperation)
	s.publishPowerFlow()
	s.publishContingency()
	publish(s, riskAnalysis, authority.Spec{ID: runID, Title: "Run an analysis", Timeout: time.Hour, Divisible: true,
		Description: "Run any listed operation on a network. It returns a summary; query the result for values by element."}, s.runAnalysis)
}

func listOperations(*authority.Call, protocol.None) (out protocol.Operations, _ error) {
	for _, operation := range operations.All {
		out.Operations = append(out.Operations, protocol.OperationInfo{ID: operation.ID, Title: operation.Title, PandapowerOperation: operation.Pandapower})
	}
	return out, nil
}

func describeOperation(_ *authority.Call, in protocol.OperationQuery) (protocol.OperationDescription, error) {
	operation, err := operations.Find(in.Operation)
	if err != nil {
		return protocol.OperationDescription{}, err
	}
	return protocol.OperationDescription{Operation: operation.ID, Title: operation.Title,
		PandapowerOperation: operation.Pandapower, OptionsSchema: operation.OptionsSchema()}, nil
}

func (s *service) runAnalysis(call *authority.Call, in protocol.RunAnalysis) (out protocol.Analysis, err error) {
	operation, err := operations.Find(in.Operation)
	if err != nil {
		return out, err
	} else if call.Division != nil && !operation.Divisible {
		return out, authority.Indivisible(operation.ID)
	}
	options, err := evidence.Marshal(in.Options)
	if err != nil {
		return out, err
	}
	run, err := operation.Prepare(options)
	if err != nil {
		return out, err
	}
	result, err := s.execute(call, in.ContextRef, operation.ID, in.Options, "analysis_failed", run)
	if err != nil {
		return out, err
	}
	if operation.FailsAsError && !result.Status.Solved() {
		return out, noSolution(call, runID, "analysis_non_converged", result)
	}
	return report(call, runID, result, nil)
}

// execute runs a study on a context and stores its outcome. Bad data is refused with failedCode.
func (s *service) execute(call *authority.Call, ref evidence.Ref, operation string, options map[string]any, failedCode string,
	run func(*study.Job) (*study.Outcome, error),
) (*workspace.Result, error) {
	c, err := s.library.Context(call, ref)
	if err != nil {
		return nil, err
	}
	outcome, err := run(newJob(call, c))
	if problems, ok := errors.AsType[network.Problems](err); ok {
		return nil, capability.Faultf(capability.Execute, failedCode, "%s cannot use the network's data: %v", operation, problems).
			With("problems", problems[:min(len(problems), 100)])
	} else if err != nil {
		return nil, err
	}
	return s.library.PutResult(call, c, operation, options, outcome)
}

func newJob(call *authority.Call, c *workspace.Context) *study.Job {
	return &study.Job{Context: call, Net: c.Net, Threads: runtime.GOMAXPROCS(0), Progress: call.Progress, Division: call.Division,
		Files: os.DirFS(call.Workspace.Path(capability.InputsDir))}
}

// report stores the evidence of a result, with any further facts, and returns its summary.
func report(call *authority.Call, capabilityID string, result *workspace.Result, further map[string]any) (protocol.Analysis, error) {
	out, err := putEvidence(call, capabilityID, result, further)
	out.Notes = labelNotes(call, notes.OfOutcome(result.Context.Net, result.Operation, result.Outcome))
	labelFields(call, "/summary", slices.Collect(maps.Keys(out.Summary))...)
	return out, err
}

func putEvidence(call *authority.Call, capabilityID string, result *workspace.Result, further map[string]any) (protocol.Analysis, error) {
	out := protocol.Analysis{ResultOrigin: result.Origin(), Operation: result.Operation,
		Status: string(result.Status), Summary: result.Summary, Assumptions: result.Assumptions}
	for _, t := range result.Tables {
		out.Datasets = append(out.Datasets, protocol.DatasetSize{Dataset: dataset.ResultPrefix + t.Name, RowCount: t.Len()})
	}
	facts := map[string]any{"status": out.Status, "summary": out.Summary, "datasets": out.Datasets}
	maps.Copy(facts, further)
	ref, err := workspace.PutEvidence(call, protocol.EvidenceDocument{Type: "analysis_result", CapabilityID: capabilityID,
		Origin: out.Origin, Operation: out.Operation, ResultRef: out.ResultRef, Facts: facts})
	out.EvidenceRefs = []evidence.Ref{ref}
	if !result.Status.Solved() {
		call.MarkFailure(fmt.Sprintf("%s found no solution: %s", result.Operation, result.Status))
	}
	result.Show(call)
	return out, err
}

// noSolution returns the fault for a study that diverged, with evidence that says where.
func noSolution(call *authority.Call, capabilityID, code string, result *workspace.Result) error {
	ref, err := workspace.PutEvidence(call, protocol.EvidenceDocument{Type: "powerflow_non_convergence", CapabilityID: capabilityID,
		Origin: result.Context.Origin(), Operation: result.Operation, ResultRef: result.Ref, Diagnostic: result.Summary})
	if err != nil {
		return err
	}
	fault := capability.Faultf(capability.Execute, code, "%s did not converge on %s, so there are no values", result.Operation, result.Context.Name)
	fault.EvidenceRefs, fault.ArtifactRefs = []evidence.Ref{ref}, []evidence.Ref{workspace.PutTables(call, result.Tables...)}
	fault.Details = result.Summary
	labelFields(call, "/details", slices.Collect(maps.Keys(result.Summary))...)
	return fault
}
