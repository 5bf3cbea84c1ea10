// Package service publishes the grid authority's capabilities.
package service

import (
	"slices"
	"strings"

	"capstone/authorities/grid/internal/workspace"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
)

// The risks that environment.describe reports.
const (
	riskCatalog  = "catalog"
	riskModel    = "read_only_model"
	riskAnalysis = "read_only_analysis"
	riskRevision = "model_revision"
)

type service struct {
	*authority.Service
	library *workspace.Library
	risks   map[string]string
}

// New returns the authority for grid-capability/1.0.
func New() *authority.Service {
	s := &service{authority.New(protocol.Name, protocol.Version), workspace.NewLibrary(), map[string]string{}}
	publish(s, riskCatalog, authority.Spec{ID: "environment.describe", Title: "Describe the authority",
		Description: "List the published capabilities. It opens no network."}, s.describeEnvironment)
	s.publishModels()
	s.publishRevisions()
	s.publishEquivalents()
	s.publishDatasets()
	s.publishTopology()
	s.publishAnalyses()
	s.publishRanking()
	s.publishLimits()
	publish(s, riskAnalysis, authority.Spec{ID: "evidence.get", Title: "Read evidence",
		Description: "Read a stored finding and verify the result that it cites. It computes nothing new."}, s.getEvidence)
	publish(s, riskAnalysis, authority.Spec{ID: "artifact.get", Title: "Read an artifact",
		Description: "Page through a table that an artifact_ref names. To read a result, query its datasets."}, s.getArtifact)
	return s.Service
}

func publish[In, Out any](s *service, risk string, spec authority.Spec, fn func(*authority.Call, In) (Out, error)) {
	s.risks[spec.ID] = risk
	authority.Handle(s.Service, spec, fn)
}

func (s *service) describeEnvironment(*authority.Call, protocol.None) (protocol.Environment, error) {
	environment := protocol.Environment{Protocol: protocol.Name, ProtocolVersion: protocol.Version,
		Simulator: protocol.Engine, PandapowerVersion: protocol.PandapowerVersion}
	for _, spec := range s.Specs() {
		environment.Capabilities = append(environment.Capabilities,
			protocol.CapabilityInfo{ID: spec.ID, ToolName: spec.ToolName, Title: spec.Title, Risk: s.risks[spec.ID], Availability: "published"})
		id, _, _ := strings.Cut(spec.ID, ".")
		if family := (protocol.CapabilityFamily{ID: id, Availability: "published", Reason: "implemented by " + protocol.Engine}); !slices.Contains(environment.Families, family) {
			environment.Families = append(environment.Families, family)
		}
	}
	return environment, nil
}

func (s *service) getEvidence(call *authority.Call, in protocol.EvidenceQuery) (protocol.Evidence, error) {
	document, err := s.library.Evidence(call, in.EvidenceRef)
	return protocol.Evidence{EvidenceRef: in.EvidenceRef, Document: document}, err
}
