package protocol

import (
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/evidence"
)

// Warning starts an assumption which says that a result may not be what it seems.
const Warning = "warning: "

// OperationInfo names one operation of analysis.run.
type OperationInfo struct {
	ID                  string `json:"id"`
	Title               string `json:"title"`
	PandapowerOperation string `json:"pandapower_operation"`
}

// Operations is the result of analysis.operation.list.
type Operations struct {
	Operations []OperationInfo `json:"operations"`
}

// OperationQuery is the arguments of analysis.operation.describe.
type OperationQuery struct {
	Operation string `json:"operation"`
}

// OperationDescription is the result of analysis.operation.describe.
type OperationDescription struct {
	Operation           string         `json:"operation"`
	Title               string         `json:"title"`
	PandapowerOperation string         `json:"pandapower_operation"`
	OptionsSchema       jsontext.Value `json:"options_schema"`
}

// RunAnalysis is the arguments of analysis.run.
type RunAnalysis struct {
	InContext
	Operation string         `json:"operation" doc:"An id from analysis.operation.list."`
	Options   map[string]any `json:"options" doc:"May be empty; analysis.operation.describe gives the schema."`
}

// Analysis is the result of analysis.run.
type Analysis struct {
	ResultOrigin
	Operation    string         `json:"operation"`
	Status       string         `json:"status"`
	Summary      map[string]any `json:"summary"`
	Assumptions  []string       `json:"assumptions"`
	Notes        []Note         `json:"notes" doc:"Why the model's data may make these values hollow."`
	Datasets     []DatasetSize  `json:"datasets"`
	EvidenceRefs []evidence.Ref `json:"evidence_refs"`
}

// DatasetSize names one table of a result.
type DatasetSize struct {
	Dataset  string `json:"dataset"`
	RowCount int    `json:"row_count"`
}

// RankBranches is the arguments of result.branches.rank.
type RankBranches struct {
	OfResult
	Metric      string `json:"metric" jsonschema:"enum=loading_percent,enum=p_from_mw,enum=p_to_mw,enum=pl_mw" doc:"Powers keep their sign."`
	Direction   string `json:"direction" jsonschema:"enum=ascending,enum=descending"`
	Limit       int    `json:"limit" jsonschema:"minimum=1,maximum=100"`
	ElementKind string `json:"element_kind,omitzero" jsonschema:"enum=line,enum=trafo,enum=trafo3w"`
}

// BranchRanking is the result of result.branches.rank.
type BranchRanking struct {
	ResultOrigin
	Metric     string         `json:"metric"`
	MetricUnit string         `json:"metric_unit"`
	Direction  string         `json:"direction"`
	Branches   []RankedBranch `json:"branches"`
}

// RankedBranch is one branch of a ranking. A transformer's from end is its high-voltage side.
type RankedBranch struct {
	BranchRef      evidence.Ref `json:"branch_ref"`
	ElementKind    string       `json:"element_kind"`
	Index          int          `json:"pandapower_index" label:"index"`
	Name           string       `json:"name"`
	MetricValue    float64      `json:"metric_value"`
	Unit           string       `json:"unit"`
	LoadingPercent float64      `json:"loading_percent" label:"loading" unit:"percent"`
	PFromMW        float64      `json:"p_from_mw" label:"active power entering at the from end" unit:"MW"`
	PToMW          float64      `json:"p_to_mw" label:"active power entering at the to end" unit:"MW"`
	PlMW           float64      `json:"pl_mw" label:"active loss" unit:"MW"`
}
