package service

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

func (s *service) publishRanking() {
	publish(s, riskAnalysis, authority.Spec{ID: "result.branches.rank", Title: "Rank branches",
		Description: "Rank a result's lines and transformers by loading, flow or loss. For buses, sort a query."}, s.rankBranches)
}

// branchColumn returns a metric's values, which transformers name by winding.
func branchColumn(results *table.Table, metric string) []float64 {
	windings := map[string]map[string]string{
		"res_trafo":   {"p_from_mw": "p_hv_mw", "p_to_mw": "p_lv_mw"},
		"res_trafo3w": {"p_from_mw": "p_hv_mw", "p_to_mw": "p_mv_mw"},
	}
	return results.Floats(cmp.Or(windings[strings.TrimSuffix(results.Name, "_est")][metric], metric))
}

type rankedRow struct {
	key       float64
	kind, row int32
}

// best returns the rows with the lowest keys, in order; the earlier of two equals wins.
func best(tables []*table.Table, in protocol.RankBranches) (top []rankedRow) {
	sign := map[string]float64{"ascending": 1, "descending": -1}[in.Direction]
	for kind, results := range tables {
		if results == nil {
			continue
		}
		for row, x := range branchColumn(results, in.Metric) {
			key := sign * dataset.RankKey(x)
			if math.IsNaN(x) || math.IsInf(x, 0) || len(top) == in.Limit && key >= top[in.Limit-1].key {
				continue
			}
			at := len(top)
			for at > 0 && key < top[at-1].key {
				at--
			}
			top = slices.Insert(top, at, rankedRow{key, int32(kind), int32(row)})
			top = top[:min(len(top), in.Limit)]
		}
	}
	return top
}

func (s *service) rankBranches(call *authority.Call, in protocol.RankBranches) (out protocol.BranchRanking, err error) {
	r, err := s.library.Result(call, in.ResultRef)
	if err != nil {
		return out, err
	}
	if !slices.ContainsFunc(network.RatedBranches, func(kind string) bool { return r.State(kind) != nil }) {
		return out, capability.Faultf(capability.Resolve, "unknown_result_dataset", "the result of %s has no branch flows to rank", r.Operation)
	}
	tables := make([]*table.Table, len(network.RatedBranches))
	for i, kind := range network.RatedBranches {
		if in.ElementKind == "" || in.ElementKind == kind {
			tables[i] = r.State(kind)
		}
	}
	label := fieldLabel(in.Metric)
	call.Label("/branches/*/metric_value", label)
	out = protocol.BranchRanking{ResultOrigin: r.Origin(), Metric: in.Metric, MetricUnit: label.Unit, Direction: in.Direction}
	for i, ranked := range best(tables, in) {
		results, elements := tables[ranked.kind], r.Context.Net.Table(network.RatedBranches[ranked.kind])
		value := func(metric string) float64 { return branchColumn(results, metric)[ranked.row] }
		row, _ := elements.Row(results.Index[ranked.row])
		branch := dataset.Element{Table: elements, Row: row}
		call.Label(fmt.Sprintf("/branches/%d", i), evidence.Label{Text: branch.String()})
		out.Branches = append(out.Branches, protocol.RankedBranch{
			BranchRef: r.Context.AssetRef(branch), ElementKind: elements.Name, Index: branch.Index(), Name: branch.Name(),
			MetricValue: value(in.Metric), Unit: label.Unit,
			LoadingPercent: value("loading_percent"), PFromMW: value("p_from_mw"), PToMW: value("p_to_mw"), PlMW: value("pl_mw"),
		})
	}
	return out, nil
}
