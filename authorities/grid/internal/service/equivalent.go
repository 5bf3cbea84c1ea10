package service

import (
	"errors"

	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/equivalent"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/workspace"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

func (s *service) publishEquivalents() {
	publish(s, riskRevision, authority.Spec{ID: protocol.DeriveEquivalentID, Title: "Reduce a network",
		Description: "Make a revision in which all beyond a boundary is a Ward, extended Ward or REI equivalent. " +
			"It is exact at the present load only, and unsuitable for fault studies."}, s.deriveEquivalent)
}

// busIndices makes each bus's reference once, since there may be thousands to find.
func busIndices(c *workspace.Context, refs []evidence.Ref) (indices []int, _ error) {
	buses, byRef := c.Net.Table("bus"), map[evidence.Ref]int{}
	for row, index := range buses.Index {
		byRef[c.AssetRef(dataset.Element{Table: buses, Row: row})] = index
	}
	for _, ref := range refs {
		index, ok := byRef[ref]
		if !ok {
			_, err := c.Find("bus", "asset_ref", string(ref), "unknown_bus") // which says why
			return nil, err
		}
		indices = append(indices, index)
	}
	return indices, nil
}

func (s *service) deriveEquivalent(call *authority.Call, in protocol.DeriveEquivalent) (out protocol.Equivalent, err error) {
	parent, err := s.library.Context(call, in.ContextRef)
	if err != nil {
		return out, err
	}
	settings := protocol.EquivalentSettings{ReductionSettings: in.ReductionSettings}
	if settings.BoundaryBuses, err = busIndices(parent, in.BoundaryBusRefs); err != nil {
		return out, err
	}
	if settings.InternalBuses, err = busIndices(parent, in.InternalBusRefs); err != nil {
		return out, err
	}
	result, err := equivalent.Reduce(parent.Net, settings)
	if problems, ok := errors.AsType[network.Problems](err); ok {
		return out, capability.Faultf(capability.Execute, "equivalent_derivation_failed", "the network's data cannot be used: %v", problems)
	} else if err != nil {
		return out, err
	}
	c, err := s.library.PutNetwork(call, parent, result.Net, parent.Name, "derived-equivalent")
	if err != nil {
		return out, err
	}
	lineage, err := workspace.PutLineage(call, c)
	return protocol.Equivalent{Origin: c.Origin(), LineageRef: lineage, ParentContextRef: parent.Ref, Model: c.Name, Source: c.How,
		EquivalentType: in.EquivalentType, BoundaryBusRefs: in.BoundaryBusRefs, InternalBusRefs: in.InternalBusRefs,
		Counts: c.Counts(), ReductionQuality: result.ReductionQuality, Assumptions: result.Assumptions}, err
}
