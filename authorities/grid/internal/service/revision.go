package service

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/catalog"
	"capstone/authorities/grid/internal/edit"
	"capstone/authorities/grid/internal/notes"
	"capstone/authorities/grid/internal/views"
	"capstone/authorities/grid/internal/workspace"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// shownIDs is the most new elements whose indices a result lists.
const shownIDs = 200

func (s *service) publishRevisions() {
	publish(s, riskRevision, authority.Spec{ID: protocol.DeriveRevisionID, Title: "Edit a network",
		Description: "Make a what-if revision: scale, set, switch, add or drop elements, or apply a named case. " +
			"The parent stays as it is, so run analyses on the new context_ref."}, s.deriveRevision)
	publish(s, riskRevision, authority.Spec{ID: protocol.CreateModelID, Title: "Create a network",
		Description: "Build a network from a list of elements. To change an existing one, derive a revision."}, s.createModel)
	publish(s, riskModel, authority.Spec{ID: protocol.LineageID, Title: "Trace a revision",
		Description: "List the revisions that led to a network, with what each changed."}, getLineage)
	publish(s, riskModel, authority.Spec{ID: protocol.ListCasesID, Title: "List the load and generation cases",
		Description: "List the names that the patch apply_case accepts, with their scaling factors."}, s.listCases)
	publish(s, riskCatalog, authority.Spec{ID: protocol.ListCreatorsID, Title: "List the creators",
		Description: "List the kinds of element that can be created, with their required arguments."}, listCreators)
	publish(s, riskCatalog, authority.Spec{ID: protocol.DescribeCreatorID, Title: "Describe a creator",
		Description: "Give all the arguments of one creator, with their defaults."}, describeCreator)
	publish(s, riskCatalog, authority.Spec{ID: protocol.ListTypesID, Title: "List standard types",
		Description: "List the line and transformer types that std_type can name, with their data."}, s.listTypes)
}

func (s *service) deriveRevision(call *authority.Call, in protocol.DeriveRevision) (out protocol.Revision, err error) {
	parent, err := s.library.Context(call, in.ContextRef)
	if err != nil {
		return out, err
	}
	r, err := edit.Derive(parent.Model, parent.Name, in.Patches)
	if err != nil {
		return out, err
	}
	c, err := s.library.Derive(call, parent, r)
	if err != nil {
		return out, err
	}
	c.Follows(call, parent, views.Changes(in.Patches, r.Changes)...)
	out, err = describeRevision(call, c, r)
	out.ParentContextRef, out.ParentRevisionRef = parent.Ref, parent.Revision
	return out, err
}

func (s *service) createModel(call *authority.Call, in protocol.CreateModel) (out protocol.Revision, err error) {
	r, err := edit.Create(in)
	if err != nil {
		return out, err
	}
	c, err := s.library.PutNetwork(call, nil, r.Net, "created:"+in.Name, "created")
	if err != nil {
		return out, err
	}
	return describeRevision(call, c, r)
}

func describeRevision(call *authority.Call, c *workspace.Context, r *edit.Revision) (protocol.Revision, error) {
	lineage, err := workspace.PutLineage(call, c)
	out := protocol.Revision{Origin: c.Origin(), LineageRef: lineage, Model: c.Name, How: c.How, Counts: c.Counts(),
		Changes: r.Changes, Notes: labelNotes(call, notes.OfModel(c.Net))}
	if len(r.Created) > 0 && len(r.Created) <= shownIDs {
		out.Created = r.Created
		for id := range r.Created {
			call.Label(child("/created", id), evidence.Label{Text: "index of the new element " + id})
		}
	}
	for i, change := range r.Changes {
		call.Label(fmt.Sprintf("/changes/%d", i), evidence.Label{Text: change.Operation + " " + change.Kind})
	}
	return out, err
}

func getLineage(call *authority.Call, in protocol.LineageQuery) (protocol.Lineage, error) {
	if (in.ContextRef == "") == (in.LineageRef == "") {
		return protocol.Lineage{}, capability.Faultf(capability.Validate, capability.InvalidArguments, "give either context_ref or lineage_ref")
	}
	return workspace.Lineage(call, in.ContextRef+in.LineageRef)
}

func (s *service) listCases(call *authority.Call, in protocol.InContext) (protocol.StudyCases, error) {
	c, err := s.library.Context(call, in.ContextRef)
	if err != nil {
		return protocol.StudyCases{}, err
	}
	out := protocol.StudyCases{Origin: c.Origin(), Cases: edit.Cases(c.Net, c.Name)}
	for i, named := range out.Cases {
		call.Label(fmt.Sprintf("/cases/%d", i), evidence.Label{Text: "case " + named.Case})
	}
	return out, nil
}

func listCreators(*authority.Call, protocol.None) (protocol.Creators, error) {
	return protocol.Creators{RegistryVersion: "pandapower-" + protocol.PandapowerVersion, Creators: edit.Creators()}, nil
}

func describeCreator(_ *authority.Call, in protocol.CreatorQuery) (protocol.CreatorDescription, error) {
	return edit.Describe(in.Creator)
}

func (s *service) listTypes(call *authority.Call, in protocol.TypeQuery) (protocol.StandardTypes, error) {
	out, types := protocol.StandardTypes{Kind: in.Kind}, catalog.Types(in.Kind)
	if in.ContextRef != "" {
		c, err := s.library.Context(call, in.ContextRef)
		if err != nil {
			return out, err
		}
		types = c.Net.Types(in.Kind)
	}
	for _, name := range slices.Sorted(maps.Keys(types)) {
		if strings.Contains(strings.ToLower(name), strings.ToLower(in.Name)) {
			call.Label(fmt.Sprintf("/types/%d", len(out.Types)), evidence.Label{Text: "standard type " + name})
			labelFields(call, "/types/*/parameters", slices.Collect(maps.Keys(types[name]))...)
			out.Types = append(out.Types, protocol.StandardType{Name: name, Parameters: types[name]})
		}
	}
	return out, nil
}
