package service

import (
	"slices"

	"capstone/authorities/grid/internal/cases"
	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/notes"
	"capstone/authorities/grid/internal/workspace"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/evidence"
)

func (s *service) publishModels() {
	publish(s, riskCatalog, authority.Spec{ID: "model.list", Title: "List the registered networks",
		Description: "List the ids that context.open accepts."}, listModels)
	publish(s, riskModel, authority.Spec{ID: "context.open", Title: "Open a network",
		Description: "Open a network and get the context_ref that other calls need. It runs no analysis."}, s.openContext)
	publish(s, riskModel, authority.Spec{ID: "context.get", Title: "Describe an open network",
		Description: "Give the name and size of a network that is already open."}, s.getContext)
	publish(s, riskModel, authority.Spec{ID: "model.element.get", Title: "Look up one element",
		Description: "Find one element by index or name. It gives input data, never flows or voltages."}, s.getElement)
}

func listModels(*authority.Call, protocol.ModelFamily) (models protocol.Models, _ error) {
	for _, id := range cases.IDs() {
		models.Models = append(models.Models, protocol.Model{Model: id, Source: cases.Source(id), PandapowerVersion: protocol.PandapowerVersion})
	}
	return models, nil
}

func (s *service) openContext(call *authority.Call, in protocol.OpenContext) (protocol.Context, error) {
	c, err := s.library.Open(call, in.ModelID)
	if err != nil {
		return protocol.Context{}, err
	}
	return describeContext(call, c)
}

func (s *service) getContext(call *authority.Call, in protocol.InContext) (protocol.Context, error) {
	c, err := s.library.Context(call, in.ContextRef)
	if err != nil {
		return protocol.Context{}, err
	}
	return describeContext(call, c)
}

func describeContext(call *authority.Call, c *workspace.Context) (protocol.Context, error) {
	_, digest, err := c.Revision.Parse()
	return protocol.Context{
		Origin: c.Origin(), Engine: protocol.Engine, SemanticSHA256: digest.Hex(), Counts: c.Counts(), Notes: labelNotes(call, notes.OfModel(c.Net)),
		Model:   protocol.Model{Model: c.Name, Source: c.Source, PandapowerVersion: protocol.PandapowerVersion},
		BaseMVA: c.Net.SnMVA, FrequencyHz: c.Net.FHz,
	}, err
}

func (s *service) getElement(call *authority.Call, in protocol.ElementQuery) (protocol.Element, error) {
	c, err := s.library.Context(call, in.ContextRef)
	if err != nil {
		return protocol.Element{}, err
	}
	element, err := c.Find(in.Kind, in.Namespace, in.Identifier, "unknown_element")
	if err != nil {
		return protocol.Element{}, err
	}
	name, row := in.Kind, element.Row
	if in.Kind == "bus" {
		name = "buses"
	} else if _, ok := dataset.BranchEnds[in.Kind]; ok {
		name = "branches"
		for _, earlier := range network.RatedBranches[:slices.Index(network.RatedBranches, in.Kind)] {
			row += c.Net.Table(earlier).Len()
		}
	}
	d, err := c.Dataset(dataset.ModelPrefix + name)
	if err != nil {
		return protocol.Element{}, err
	}
	call.Label("/element", evidence.Label{Text: element.String()})
	labelFields(call, "/element", d.FieldNames()...)
	return protocol.Element{Origin: c.Origin(), AssetRef: c.AssetRef(element), Element: d.Row(row, d.FieldNames())}, nil
}
