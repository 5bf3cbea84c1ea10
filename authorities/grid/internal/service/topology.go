package service

import (
	"fmt"
	"strings"

	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/topology"
	"capstone/authorities/grid/internal/workspace"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

const endpointsID = "topology.branch.endpoints.get"

func (s *service) publishTopology() {
	publish(s, riskModel, authority.Spec{ID: endpointsID, ToolName: "grid_topology_branch_endpoints", Title: "Find a branch's ends",
		Description: "Give the two buses of a line or a transformer. From and to are labels; they do not say which way power flows."}, s.getEndpoints)
	publish(s, riskModel, authority.Spec{ID: protocol.ComponentsID, Title: "List connected components",
		Description: "List the sets of connected buses, given switches and service state, and say whether the network is radial."}, s.getComponents)
}

// findBranch returns the branch that an asset reference names.
func findBranch(c *workspace.Context, ref evidence.Ref) (dataset.Element, error) {
	kind, _, _ := ref.Parse()
	kind = strings.TrimPrefix(kind, "asset:")
	if _, ok := dataset.BranchEnds[kind]; !ok {
		return dataset.Element{}, capability.Faultf(capability.Resolve, "unknown_branch", "%s is not a line or a transformer", ref)
	}
	return c.Find(kind, "asset_ref", string(ref), "unknown_branch")
}

func (s *service) getEndpoints(call *authority.Call, in protocol.BranchQuery) (out protocol.Endpoints, err error) {
	byRef := in.BranchRef != "" && in.Kind+in.Namespace+in.Identifier == ""
	if !byRef && (in.BranchRef != "" || in.Kind == "" || in.Namespace == "" || in.Identifier == "") {
		return out, capability.Faultf(capability.Validate, capability.InvalidArguments, "give either branch_ref, or kind, namespace and identifier")
	}
	c, err := s.library.Context(call, in.ContextRef)
	if err != nil {
		return out, err
	}
	var branch dataset.Element
	if byRef {
		branch, err = findBranch(c, in.BranchRef)
	} else {
		branch, err = c.Find(in.Kind, in.Namespace, in.Identifier, "unknown_branch")
	}
	if err != nil {
		return out, err
	}
	out = protocol.Endpoints{Origin: c.Origin(), Branch: c.Asset(branch), FromBus: c.Asset(c.End(branch, 0)), ToBus: c.Asset(c.End(branch, 1))}
	call.Label("/branch", evidence.Label{Text: branch.String()})
	call.Label("/from_bus", evidence.Label{Text: "from bus of " + branch.String()})
	call.Label("/to_bus", evidence.Label{Text: "to bus of " + branch.String()})
	out.EvidenceRef, err = workspace.PutEvidence(call, protocol.EvidenceDocument{
		Type: "network_fact", CapabilityID: endpointsID, Origin: out.Origin, SubjectRef: &out.Branch.AssetRef,
		Facts: map[string]any{"from_bus_ref": out.FromBus.AssetRef, "to_bus_ref": out.ToBus.AssetRef},
	})
	return out, err
}

// shownBuses is the most buses that a component lists.
const shownBuses = 200

func (s *service) getComponents(call *authority.Call, in protocol.InContext) (out protocol.Components, err error) {
	c, err := s.library.Context(call, in.ContextRef)
	if err != nil {
		return out, err
	}
	for i, found := range topology.Components(c.Net, protocol.GraphFlags{}) {
		component := protocol.Component{ComponentID: fmt.Sprintf("component:%d", i), BusCount: len(found.Buses), BranchCount: found.Branches, Supplied: found.Supplied}
		for _, row := range found.Buses[:min(len(found.Buses), shownBuses)] {
			bus := dataset.Element{Table: c.Net.Table("bus"), Row: row}
			component.BusRefs, component.BusIndices = append(component.BusRefs, c.AssetRef(bus)), append(component.BusIndices, bus.Index())
		}
		call.Label(fmt.Sprintf("/components/%d", i), evidence.Label{Text: component.ComponentID})
		out.Components, out.LoopCount = append(out.Components, component), out.LoopCount+found.Loops
	}
	out.Origin, out.ComponentCount, out.Connected, out.Radial = c.Origin(), len(out.Components), len(out.Components) == 1, out.LoopCount == 0
	return out, nil
}
