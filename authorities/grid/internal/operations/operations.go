// Package operations lists every study that the authority can run.
package operations

import (
	"capstone/authorities/grid/internal/contingency"
	"capstone/authorities/grid/internal/diagnosis"
	"capstone/authorities/grid/internal/equivalent"
	"capstone/authorities/grid/internal/estimation"
	"capstone/authorities/grid/internal/margin"
	"capstone/authorities/grid/internal/opf"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/protection"
	"capstone/authorities/grid/internal/sensitivity"
	"capstone/authorities/grid/internal/shortcircuit"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/suggest"
	"capstone/authorities/grid/internal/threephase"
	"capstone/authorities/grid/internal/timeseries"
	"capstone/authorities/grid/internal/topology"
	"capstone/kernel/capability"
)

// All holds the operations in the order that they are listed.
var All = []study.Operation{
	powerflow.AC.Around(diagnosis.Explained),
	powerflow.DC,
	threephase.Flow,
	contingency.AC,
	contingency.DC,
	contingency.Restoration,
	timeseries.AC,
	timeseries.ThreePhase,
	timeseries.Contingency,
	sensitivity.PTDF,
	sensitivity.LODF,
	sensitivity.Voltage,
	margin.Transfer,
	margin.Hosting,
	margin.Loadability,
	shortcircuit.Operation,
	protection.Operation,
	topology.Path,
	topology.Neighbors,
	topology.Distances,
	topology.Unsupplied,
	opf.AC,
	opf.DC,
	opf.SecureDC,
	opf.Redispatch,
	estimation.Estimate,
	estimation.Chi2,
	estimation.RemoveBadData,
	estimation.Observability,
	equivalent.Operation,
	diagnosis.Operation,
}

// IDs lists the operations' ids.
func IDs() (ids []string) {
	for _, operation := range All {
		ids = append(ids, operation.ID)
	}
	return ids
}

// Find returns the operation with this id.
func Find(id string) (study.Operation, error) {
	for _, operation := range All {
		if operation.ID == id {
			return operation, nil
		}
	}
	return study.Operation{}, capability.Faultf(capability.Resolve, "unknown_analysis_operation",
		"there is no operation %q%s", id, suggest.Clause(suggest.Nearest(id, IDs()))).With("operations", IDs())
}
