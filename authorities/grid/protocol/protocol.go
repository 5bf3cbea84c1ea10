// Package protocol holds the arguments and results of grid-capability/1.0. It
// is all that a client may import from the grid authority.
package protocol

import (
	"strings"

	"capstone/kernel/evidence"
)

// The protocol's name and version, and the pandapower release whose data model it follows.
const (
	Name              = "grid-capability"
	Version           = "1.0"
	PandapowerVersion = "3.4.0"
	Engine            = "capstone-grid"
)

// FilePrefix starts the model id of a user's file: "file:feeder.json" is the
// file of that name in the workspace's inputs folder.
const FilePrefix = "file:"

// FileTypes returns the extensions that count in a network's folder. Those of tables
// that cannot be read are among them, since such a table must be refused and not missed.
func FileTypes() []string {
	return strings.Fields(".json .m .mat .raw .con .xml .rdf .zip .xlsx .csv .tsv .txt .xls .xlsm .xlsb .ods")
}

// None is the arguments of a capability that takes none.
type None struct{}

// InContext names the network state that a call is about.
type InContext struct {
	ContextRef evidence.Ref `json:"context_ref" doc:"From context.open, or from a call that derives a revision."`
}

// OfResult names the stored result that a call is about.
type OfResult struct {
	ResultRef evidence.Ref `json:"result_ref" doc:"From an analysis."`
}

// Origin says which network state a result comes from.
type Origin struct {
	ContextRef  evidence.Ref `json:"context_ref"`
	RevisionRef evidence.Ref `json:"revision_ref"`
}

// ResultOrigin adds the stored result to an Origin.
type ResultOrigin struct {
	ResultRef evidence.Ref `json:"result_ref"`
	Origin
}

// Row is one row of a dataset, by field.
type Row map[string]any

// Environment is the result of environment.describe.
type Environment struct {
	Protocol          string             `json:"protocol"`
	ProtocolVersion   string             `json:"protocol_version"`
	Simulator         string             `json:"simulator"`
	PandapowerVersion string             `json:"pandapower_version"`
	Capabilities      []CapabilityInfo   `json:"executable_capabilities"`
	Families          []CapabilityFamily `json:"capability_families"`
}

// CapabilityInfo lists one published capability.
type CapabilityInfo struct {
	ID           string `json:"id"`
	ToolName     string `json:"tool_name"`
	Title        string `json:"title"`
	Risk         string `json:"risk" jsonschema:"enum=catalog,enum=read_only_model,enum=read_only_analysis,enum=model_revision"`
	Availability string `json:"availability"`
}

// CapabilityFamily lists one group of capabilities.
type CapabilityFamily struct {
	ID           string `json:"id"`
	Availability string `json:"availability"`
	Reason       string `json:"reason"`
}

// EvidenceQuery is the arguments of evidence.get.
type EvidenceQuery struct {
	EvidenceRef evidence.Ref `json:"evidence_ref"`
}

// Evidence is the result of evidence.get.
type Evidence struct {
	EvidenceRef evidence.Ref     `json:"evidence_ref"`
	Document    EvidenceDocument `json:"document"`
}

// EvidenceDocument is the stored account of one finding.
type EvidenceDocument struct {
	Schema       string `json:"schema"`
	Type         string `json:"evidence_type"`
	CapabilityID string `json:"capability_id"`
	Origin
	Provenance Provenance     `json:"provenance"`
	SubjectRef *evidence.Ref  `json:"subject_ref" jsonschema:"nullable"`
	Operation  string         `json:"operation,omitzero"`
	ResultRef  evidence.Ref   `json:"result_ref,omitzero"`
	Facts      map[string]any `json:"facts,omitzero"`
	Diagnostic map[string]any `json:"diagnostic,omitzero"`
}

// Provenance names the program that computed a finding.
type Provenance struct {
	Engine        string `json:"engine"`
	EngineVersion string `json:"engine_version"`
}
