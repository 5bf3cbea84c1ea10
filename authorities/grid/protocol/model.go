package protocol

import "capstone/kernel/evidence"

// ModelFamily is the arguments of model.list.
type ModelFamily struct {
	Family string `json:"family,omitzero" jsonschema:"enum=pandapower.networks"`
}

// Models is the result of model.list.
type Models struct {
	Models []Model `json:"models"`
}

// Model is a network that can be opened.
type Model struct {
	Model             string `json:"model"`
	Source            string `json:"source"`
	PandapowerVersion string `json:"pandapower_version"`
}

// OpenContext is the arguments of context.open.
type OpenContext struct {
	ModelID string `json:"model_id" jsonschema:"minLength=1,maxLength=300,example=case9" doc:"A registered id such as ieee39, or file:NAME for the user's own file."`
}

// Counts is the size of a network.
type Counts struct {
	Buses        int `json:"buses" label:"number of buses"`
	Lines        int `json:"lines" label:"number of lines"`
	Transformers int `json:"transformers" label:"number of two-winding transformers"`
}

// Context is the result of context.open and context.get.
type Context struct {
	Origin
	Model
	Engine         string  `json:"engine"`
	SemanticSHA256 string  `json:"semantic_sha256"`
	Counts         Counts  `json:"counts"`
	Notes          []Note  `json:"notes"`
	BaseMVA        float64 `json:"base_mva" label:"base power" unit:"MVA"`
	FrequencyHz    float64 `json:"frequency_hz" label:"frequency" unit:"Hz"`
}

// ElementQuery is the arguments of model.element.get.
type ElementQuery struct {
	InContext
	Kind       string `json:"kind" doc:"The element's table, such as bus, line or load."`
	Namespace  string `json:"namespace" jsonschema:"enum=pandapower_index,enum=name,enum=alias,enum=asset_ref"`
	Identifier string `json:"identifier" jsonschema:"minLength=1"`
}

// Element is the result of model.element.get.
type Element struct {
	Origin
	AssetRef evidence.Ref `json:"asset_ref"`
	Element  Row          `json:"element"`
}

// BranchQuery is the arguments of topology.branch.endpoints.get.
type BranchQuery struct {
	InContext
	BranchRef  evidence.Ref `json:"branch_ref,omitzero" doc:"Give either this, or kind, namespace and identifier."`
	Kind       string       `json:"kind,omitzero" jsonschema:"enum=line,enum=trafo,enum=trafo3w"`
	Namespace  string       `json:"namespace,omitzero" jsonschema:"enum=pandapower_index,enum=name,enum=alias,enum=asset_ref"`
	Identifier string       `json:"identifier,omitzero" jsonschema:"minLength=1"`
}

// Asset identifies one element.
type Asset struct {
	AssetRef evidence.Ref `json:"asset_ref"`
	Kind     string       `json:"kind"`
	Index    int          `json:"index"`
	Name     string       `json:"name"`
	Alias    string       `json:"alias"`
}

// Endpoints is the result of topology.branch.endpoints.get.
type Endpoints struct {
	Origin
	Branch      Asset        `json:"branch"`
	FromBus     Asset        `json:"from_bus"`
	ToBus       Asset        `json:"to_bus"`
	EvidenceRef evidence.Ref `json:"evidence_ref"`
}
