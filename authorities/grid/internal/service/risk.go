package service

import (
	"cmp"
	"fmt"
	"slices"

	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/table"
)

func (s *service) rankRisk(call *authority.Call, in protocol.RankRisk) (out protocol.Risks, err error) {
	source, err := s.library.Result(call, in.ResultRef)
	if err != nil {
		return out, err
	}
	if source.Operation != protocol.ViolationsID {
		return out, capability.Faultf(capability.Execute, "derived_result_failed", "the result of %s is not a list of violations", source.Operation).
			Hint("rank the result of " + protocol.ViolationsID)
	}
	given := in.SeverityWeights
	in.SeverityWeights = protocol.SeverityWeights{Info: cmp.Or(given.Info, new(1.0)), Warning: cmp.Or(given.Warning, new(2.0)), Critical: cmp.Or(given.Critical, new(3.0))}
	weights := map[string]float64{"info": *in.SeverityWeights.Info, "warning": *in.SeverityWeights.Warning, "critical": *in.SeverityWeights.Critical}
	violations := table.Records[protocol.Violation](table.Find(source.Tables, violationTable))
	ranked := make([]protocol.RankedViolation, len(violations))
	for i, v := range violations {
		ranked[i] = protocol.RankedViolation{Violation: v, RiskScore: v.RelativeDeviation * weights[v.Severity]}
	}
	slices.SortStableFunc(ranked, func(a, b protocol.RankedViolation) int {
		return cmp.Compare(dataset.RankKey(b.RiskScore), dataset.RankKey(a.RiskScore))
	})
	out.Rankings = ranked[:min(len(ranked), in.Limit)]
	for i := range out.Rankings {
		out.Rankings[i].Rank = i + 1
		labelViolation(call, fmt.Sprintf("/rankings/%d", i), source.Context, ranked[i].Violation)
	}
	out.Summary = protocol.RiskSummary{RankedCount: len(out.Rankings), ViolationCount: len(ranked), SeverityWeights: in.SeverityWeights}
	out.DerivedResult, err = s.putDerived(call, protocol.RiskID, source, in, source.Status, out.Summary, table.FromRecords("res_risk", out.Rankings))
	return out, err
}
