package service

import (
	"strings"

	"capstone/authorities/grid/internal/dataset"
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
