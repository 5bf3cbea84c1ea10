package service

import (
	"fmt"

	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/evidence"
)

func (s *service) compareResults(call *authority.Call, in protocol.CompareResults) (out protocol.Comparison, err error) {
	base, baseRows, err := s.resultDataset(call, in.BaseResultRef, in.Dataset)
	if err != nil {
		return out, err
	}
	candidate, candidateRows, err := s.resultDataset(call, in.CandidateResultRef, in.Dataset)
	if err != nil {
		return out, err
	}
	out, rows, err := dataset.Compare(baseRows, candidateRows, in)
	if err != nil {
		return out, err
	}
	out.BaseResultRef, out.BaseContextRef = base.Ref, base.Context.Ref
	out.CandidateResultRef, out.CandidateContextRef = candidate.Ref, candidate.Context.Ref
	call.Label("", evidence.Label{Text: fmt.Sprintf("base %s; candidate %s", base.Context.Title(base.Operation), candidate.Context.Title(candidate.Operation))})
	labelFields(call, "/rows/*/key", in.KeyFields...)
	for _, name := range in.Fields {
		label := fieldLabel(name)
		for side, prefix := range map[string]string{"base": "base ", "candidate": "candidate ", "delta": "change in "} {
			call.Label(child(child("/rows/*/values", name), side), evidence.Label{Text: prefix + label.Text, Unit: label.Unit})
		}
	}
	for i, row := range rows {
		call.Label(fmt.Sprintf("/rows/%d", i), evidence.Label{Text: baseRows.Subject(row)})
	}
	return out, nil
}
