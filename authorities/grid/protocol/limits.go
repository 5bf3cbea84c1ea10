package protocol

import "capstone/kernel/evidence"

// The capabilities about limits.
const (
	ConstraintsID = "model.constraints.describe"
	ViolationsID  = "analysis.result.violations.evaluate"
	RiskID        = "analysis.result.risk.rank"
)

// The quantities that have limits.
const (
	BusVoltage    = "bus.vm_pu"
	BranchLoading = "branch.loading_percent"
)

// The kinds of a Violation.
const (
	VoltageLow  = "bus_voltage_low"
	VoltageHigh = "bus_voltage_high"
	LoadingHigh = "branch_loading_high"
)

// Limits is the user's own limits. Each one given replaces the model's for every element.
type Limits struct {
	MinVmPU                *float64 `json:"min_vm_pu,omitzero" jsonschema:"minimum=0"`
	MaxVmPU                *float64 `json:"max_vm_pu,omitzero" jsonschema:"exclusiveMinimum=0"`
	MaxLoadingPercent      *float64 `json:"max_loading_percent,omitzero" jsonschema:"exclusiveMinimum=0" doc:"For lines and transformers."`
	MaxLineLoadingPercent  *float64 `json:"max_line_loading_percent,omitzero" jsonschema:"exclusiveMinimum=0"`
	MaxTrafoLoadingPercent *float64 `json:"max_trafo_loading_percent,omitzero" jsonschema:"exclusiveMinimum=0"`
}

// HasVoltage reports whether a voltage limit is given.
func (l Limits) HasVoltage() bool { return l.MinVmPU != nil || l.MaxVmPU != nil }

// DescribeConstraints is the arguments of model.constraints.describe.
type DescribeConstraints struct {
	InContext
	Limits Limits `json:"limits,omitzero" doc:"The user's own limits, which replace the model's."`
}

// ConstraintSource says where a limit comes from.
type ConstraintSource struct {
	Kind   string   `json:"kind" jsonschema:"enum=model,enum=user,enum=model_and_user"`
	Table  string   `json:"table"`
	Fields []string `json:"fields"`
}

// Constraint is the limits that some elements of one table share.
type Constraint struct {
	ConstraintRef  evidence.Ref     `json:"constraint_ref"`
	Quantity       string           `json:"quantity"`
	SubjectKind    string           `json:"subject_kind"`
	Lower          *float64         `json:"lower" jsonschema:"nullable"`
	Upper          *float64         `json:"upper" jsonschema:"nullable"`
	Unit           string           `json:"unit"`
	AppliesToCount int              `json:"applies_to_count" label:"number of elements"`
	Source         ConstraintSource `json:"source"`
}

// Constraints is the result of model.constraints.describe.
type Constraints struct {
	Origin
	Constraints  []Constraint   `json:"constraints"`
	Notes        []Note         `json:"notes"`
	EvidenceRefs []evidence.Ref `json:"evidence_refs"`
}

// EvaluateViolations is the arguments of analysis.result.violations.evaluate.
type EvaluateViolations struct {
	OfResult
	Limits       Limits   `json:"limits,omitzero" doc:"The user's own limits, which replace the model's."`
	ElementKinds []string `json:"element_kinds,omitzero" jsonschema:"minItems=1,enum=bus,enum=line,enum=trafo,enum=trafo3w" doc:"Checks only these tables."`
}

// Violation is one value beyond its limit, and a row of result.res_violation.
type Violation struct {
	Kind              string       `json:"kind"`
	Severity          string       `json:"severity"`
	AssetRef          evidence.Ref `json:"asset_ref"`
	ElementKind       string       `json:"element_kind"`
	Index             int          `json:"pandapower_index" label:"index"`
	Name              string       `json:"name"`
	Value             float64      `json:"value"`
	Limit             float64      `json:"limit"`
	Deviation         float64      `json:"deviation"`
	RelativeDeviation float64      `json:"relative_deviation" label:"deviation relative to the limit"`
	Unit              string       `json:"unit"`
	ConstraintRef     evidence.Ref `json:"constraint_ref"`
}

// ViolationSummary counts violations and says what could be checked.
type ViolationSummary struct {
	ViolationCount        int      `json:"violation_count" label:"number of violations"`
	OverloadCount         int      `json:"overload_count" label:"number of overloaded branches"`
	UndervoltageCount     int      `json:"undervoltage_count" label:"number of buses below their voltage limit"`
	OvervoltageCount      int      `json:"overvoltage_count" label:"number of buses above their voltage limit"`
	UncheckedCount        int      `json:"unchecked_count" label:"number of elements in service with no limit or no value"`
	UnsuppliedBusCount    int      `json:"unsupplied_bus_count" label:"number of unsupplied buses"`
	WithinLimits          *bool    `json:"within_limits" jsonschema:"nullable" label:"everything is within its limits" doc:"Null if nothing is violated but something could not be checked."`
	EvaluatedQuantities   []string `json:"evaluated_quantities"`
	UnavailableQuantities []string `json:"unavailable_quantities"`
	ConstraintSource      string   `json:"constraint_source" jsonschema:"enum=model,enum=user,enum=model_and_user"`
}

// DerivedResult starts the result of a capability that works on another result.
type DerivedResult struct {
	ResultOrigin
	SourceResultRef evidence.Ref   `json:"source_result_ref"`
	Status          string         `json:"status" jsonschema:"enum=succeeded,enum=partial" doc:"Partial if something could not be checked."`
	EvidenceRefs    []evidence.Ref `json:"evidence_refs"`
}

// Violations is the result of analysis.result.violations.evaluate.
type Violations struct {
	DerivedResult
	Summary    ViolationSummary `json:"summary"`
	Violations []Violation      `json:"violations" doc:"The first 50: lines, transformers, then buses, each by index. result.res_violation has all."`
	Notes      []Note           `json:"notes"`
}

// SeverityWeights scales a violation's relative deviation into its risk score.
type SeverityWeights struct {
	Info     *float64 `json:"info,omitzero" jsonschema:"minimum=0,default=1"`
	Warning  *float64 `json:"warning,omitzero" jsonschema:"minimum=0,default=2"`
	Critical *float64 `json:"critical,omitzero" jsonschema:"minimum=0,default=3"`
}

// RankRisk is the arguments of analysis.result.risk.rank.
type RankRisk struct {
	OfResult
	SeverityWeights SeverityWeights `json:"severity_weights,omitzero"`
	Limit           int             `json:"limit,omitzero" jsonschema:"minimum=1,maximum=100,default=20"`
}

// RankedViolation is a row of result.res_risk.
type RankedViolation struct {
	Violation
	RiskScore float64 `json:"risk_score" label:"risk score"`
	Rank      int     `json:"rank"`
}

// RiskSummary says how violations were ranked.
type RiskSummary struct {
	RankedCount     int             `json:"ranked_count" label:"number of violations ranked"`
	ViolationCount  int             `json:"violation_count" label:"number of violations"`
	SeverityWeights SeverityWeights `json:"severity_weights"`
}

// Risks is the result of analysis.result.risk.rank.
type Risks struct {
	DerivedResult
	Summary  RiskSummary       `json:"summary"`
	Rankings []RankedViolation `json:"rankings"`
}
