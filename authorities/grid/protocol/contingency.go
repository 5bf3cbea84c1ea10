package protocol

import "capstone/kernel/evidence"

// The operations of analysis.run that take elements out of service.
const (
	ContingencyAC = "contingency.ac"
	ContingencyDC = "contingency.dc"
	Restoration   = "contingency.restoration"
)

// NMinusOneID is the capability that stores a whole power flow for each of a few outages.
const NMinusOneID = "analysis.contingency.n_minus_one.run"

// The statuses of an outage. One that both splits the network and diverges is OutageDiverged.
const (
	OutageSucceeded = "succeeded"
	OutageIslanded  = "islanded"
	OutageDiverged  = "non_converged"
)

// Equipment names elements by their table indices.
type Equipment struct {
	Lines    []int `json:"lines,omitzero"`
	Trafos   []int `json:"trafos,omitzero"`
	Trafo3ws []int `json:"trafo3ws,omitzero"`
	Gens     []int `json:"gens,omitzero"`
	Sgens    []int `json:"sgens,omitzero"`
	Loads    []int `json:"loads,omitzero"`
}

// OutageGroup is elements that fail together.
type OutageGroup struct {
	Name string `json:"name,omitzero"`
	Equipment
}

// OutageSelection says what is taken out. Each listed element is one outage,
// and so is each group. With nothing given, it is every branch in service.
type OutageSelection struct {
	Outages string `json:"outages,omitzero" jsonschema:"enum=branches,enum=lines,enum=transformers,enum=generators,enum=all,enum=groups" doc:"Takes out each element in service of this sort. All is branches and generators; groups is the network's group table. The default is branches, unless elements or groups are listed."`
	Equipment
	Groups      []OutageGroup `json:"groups,omitzero" doc:"Elements that fail together."`
	OutagesFile string        `json:"outages_file,omitzero" doc:"The name of a PSS/E contingency list (.con). Each of its contingencies is a group."`
}

// Contingency is the options that contingency.ac and contingency.dc share.
//
// Summary: outage_count, succeeded_count, islanded_count, non_converged_count,
// violating_count (outages with a new violation), new_violation_count,
// base_violation_count, unchecked_count, worst_outage (rank 1), secure (no outage
// diverges, cuts off a bus or leaves a violation; null if none does but something
// was not checked), and these extremes, each null if no outage gives it:
//
//	max_loading_percent, max_line_loading_percent, max_trafo_loading_percent,
//	min_vm_pu, max_vm_pu, max_loss_mw, max_lost_load_mw
//
// An extreme's name without its unit, such as max_line_loading or min_vm, starts
// the keys that place it: _outage (in words), _outage_kind, _outage_index and,
// for loadings and voltages, _element_kind and _element_index. Order 2 adds
// _second_outage_kind, _second_outage_index, pair_count, coverage_percent and
// max_skipped_estimate_percent. islanding_lines and islanding_trafos list indices.
//
// Tables:
//
//	res_outage: element_kind, element_index, (order 2: second_kind, second_index,) name, status, rank (1 is worst),
//	  max_loading_percent, max_line_loading_percent, max_line_index, max_trafo_loading_percent, max_trafo_kind,
//	  max_trafo_index, min_vm_pu, min_vm_bus, max_vm_pu, max_vm_bus, loss_mw, unsupplied_bus_count, lost_load_mw,
//	  lost_generation_mw, violation_count, new_violation_count, risk_score
//	res_line_worst, res_trafo_worst, res_trafo3w_worst: base_loading_percent, max_loading_percent, max_outage
//	  (a res_outage index), max_outage_kind, max_outage_index, violation_count
//	res_bus_worst: base_vm_pu, min_vm_pu, max_vm_pu, each extreme's outage as above, violation_count
//	res_violation: outage (null in the base case), outage_kind, outage_index, kind, severity, element_kind,
//	  element_index, value, limit, base_value, deviation, relative_deviation, unit, existing
type Contingency struct {
	OutageSelection
	Limits
	EquipmentModels
	Order         int    `json:"order,omitzero" jsonschema:"minimum=1,maximum=2,default=1" doc:"2 takes the outages in pairs (N-2)."`
	MaxPairs      int    `json:"max_pairs,omitzero" jsonschema:"minimum=1,maximum=1000000,default=20000" doc:"With more pairs than this, a DC estimate chooses which to solve."`
	SkipIslanding bool   `json:"skip_islanding,omitzero" doc:"Leaves outages that cut off buses out of the extremes, the violations and the verdict."`
	Ratings       string `json:"ratings,omitzero" jsonschema:"enum=emergency,enum=normal,default=emergency" doc:"Emergency uses the columns max_loading_percent_nminus1, min_vm_nminus1_pu and max_vm_nminus1_pu after an outage, where the model has them."`
	// EmergencyLoadingPercent leaves the base case to the normal limits.
	EmergencyLoadingPercent *float64 `json:"emergency_loading_percent,omitzero" jsonschema:"exclusiveMinimum=0" doc:"The loading limit of every branch after an outage."`
}

// ContingencyACOptions is the options of contingency.ac.
type ContingencyACOptions struct {
	Contingency
	ACSettings
}

// Settings returns those of each power flow, with the study's equipment models.
func (o ContingencyACOptions) Settings() ACSettings {
	o.StoredSettings.EquipmentModels = o.EquipmentModels
	return o.ACSettings
}

// ContingencyDCOptions is the options of contingency.dc, whose voltages and losses are null.
type ContingencyDCOptions struct {
	Contingency
	DCSettings
}

// RestorationOptions is the options of contingency.restoration.
//
// Summary: outage_count, interrupting_count (outages that cut off buses),
// restorable_count, restorable_within_limits_count (null if an element has no
// limit), unrestorable_count, unchecked_count, all_restorable, max_unrestored_load_mw. With one outage also lost_load_mw,
// tie_count, and of the best tie best_tie (in words), best_tie_kind,
// best_tie_index, restored_load_mw, violation_count, max_loading_percent, min_vm_pu.
//
// Tables:
//
//	res_restoration, one row for each outage and tie: outage_kind, outage_index, tie_kind (switch, line or trafo),
//	  tie_index, rank (1 is the outage's best), status, lost_load_mw, restored_load_mw, unrestored_load_mw,
//	  violation_count, new_violation_count, max_loading_percent, min_vm_pu, max_vm_pu, loss_mw
//	res_interruption, one row for each outage that cuts off buses: element_kind, element_index, name,
//	  unsupplied_bus_count, lost_load_mw, tie_count, and the best tie's tie_kind, tie_index, restored_load_mw,
//	  unrestored_load_mw, new_violation_count
type RestorationOptions struct {
	OutageSelection
	Limits
	ACSettings
}

// RunNMinusOne is the arguments of analysis.contingency.n_minus_one.run.
type RunNMinusOne struct {
	RunPowerFlow
	EquipmentModels
	BranchRefs     []evidence.Ref `json:"branch_refs" jsonschema:"minItems=1,maxItems=32,uniqueItems=true" doc:"Each is taken out alone."`
	AnalysisMethod string         `json:"analysis_method,omitzero" jsonschema:"enum=ac,enum=dc,default=ac"`
	ViolationTypes []string       `json:"violation_types,omitzero" jsonschema:"enum=line_overload,enum=bus_voltage_low,enum=bus_voltage_high,enum=non_convergence" doc:"The default is all."`
	Limits         Limits         `json:"limits,omitzero" doc:"The user's own limits, which replace the model's."`
}

// ConstraintEvaluation says which limits could be checked.
type ConstraintEvaluation struct {
	Status      string   `json:"status" jsonschema:"enum=evaluated,enum=partially_evaluated,enum=not_defined"`
	Source      string   `json:"source"`
	Evaluated   []string `json:"evaluated_quantities"`
	Unevaluated []string `json:"unevaluated_quantities"`
}

// ScenarioViolation is a limit that an outage leaves broken, or its failure to converge.
type ScenarioViolation struct {
	Kind             string       `json:"kind"`
	Severity         string       `json:"severity"`
	AssetRef         evidence.Ref `json:"asset_ref"`
	Unit             string       `json:"unit"`
	ElementKind      string       `json:"element_kind,omitzero"`
	Index            *int         `json:"pandapower_index,omitzero" label:"index"`
	Value            *float64     `json:"value,omitzero"`
	Limit            *float64     `json:"limit,omitzero"`
	ConstraintRef    evidence.Ref `json:"constraint_ref,omitzero"`
	ConstraintSource string       `json:"constraint_source,omitzero"`
	Existing         bool         `json:"existing" label:"the base case has this violation too"`
}

// ScenarioValues is what a converged outage gives.
type ScenarioValues struct {
	MaxLoadingPercent      float64 `json:"max_loading_percent" label:"highest line loading" unit:"percent"`
	MaxTrafoLoadingPercent float64 `json:"max_trafo_loading_percent" label:"highest transformer loading" unit:"percent"`
	MinVmPU                float64 `json:"min_vm_pu" label:"lowest bus voltage" unit:"p.u."`
	MaxVmPU                float64 `json:"max_vm_pu" label:"highest bus voltage" unit:"p.u."`
}

// Scenario is one outage of analysis.contingency.n_minus_one.run. Its values are null if it diverged.
type Scenario struct {
	ScenarioResultRef evidence.Ref `json:"scenario_result_ref"`
	BranchRef         evidence.Ref `json:"branch_ref"`
	ElementKind       string       `json:"element_kind"`
	Index             int          `json:"pandapower_index" label:"index"`
	Status            string       `json:"status" jsonschema:"enum=succeeded,enum=islanded,enum=non_converged"`
	Converged         bool         `json:"converged" label:"the power flow converged"`
	ScenarioValues
	UnsuppliedBusCount   int                  `json:"unsupplied_bus_count" label:"number of buses cut off"`
	LostLoadMW           float64              `json:"lost_load_mw" label:"load cut off" unit:"MW"`
	ViolationCount       int                  `json:"violation_count" label:"number of violations"`
	Violations           []ScenarioViolation  `json:"violations"`
	ConstraintEvaluation ConstraintEvaluation `json:"constraint_evaluation"`
	EvidenceRef          evidence.Ref         `json:"evidence_ref"`
}

// NMinusOne is the result of analysis.contingency.n_minus_one.run. Its own
// result has the summary and the tables of contingency.ac or contingency.dc.
type NMinusOne struct {
	ResultOrigin
	Status               string               `json:"status" jsonschema:"enum=succeeded,enum=partial,enum=failed"`
	Summary              map[string]any       `json:"summary"`
	Solver               map[string]any       `json:"solver"`
	ConstraintEvaluation ConstraintEvaluation `json:"constraint_evaluation"`
	Scenarios            []Scenario           `json:"scenarios"`
	EvidenceRefs         []evidence.Ref       `json:"evidence_refs"`
}

// Lists returns where each table's indices are kept.
func (e *Equipment) Lists() map[string]*[]int {
	return map[string]*[]int{"line": &e.Lines, "trafo": &e.Trafos, "trafo3w": &e.Trafo3ws, "gen": &e.Gens, "sgen": &e.Sgens, "load": &e.Loads}
}

// Members returns the indices of the tables that have any.
func (e *Equipment) Members() map[string][]int {
	members := map[string][]int{}
	for name, list := range e.Lists() {
		if len(*list) > 0 {
			members[name] = *list
		}
	}
	return members
}
