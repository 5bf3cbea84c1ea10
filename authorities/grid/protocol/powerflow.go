package protocol

// DCSettings is the options that all studies built on a DC power flow have.
type DCSettings struct {
	TrafoModel   string `json:"trafo_model,omitzero" jsonschema:"enum=t,enum=pi,default=t"`
	TrafoLoading string `json:"trafo_loading,omitzero" jsonschema:"enum=current,enum=power,default=current"`
}

// ACSettings is the options that all studies built on an AC power flow have.
type ACSettings struct {
	DCSettings
	Algorithm              string  `json:"algorithm,omitzero" jsonschema:"enum=nr,enum=iwamoto_nr,enum=bfsw,default=nr" doc:"Newton's method solves them all; iwamoto_nr damps its steps."`
	CheckConnectivity      bool    `json:"check_connectivity,omitzero" jsonschema:"default=true" doc:"Unsupplied buses are always found, whatever this says."`
	CalculateVoltageAngles bool    `json:"calculate_voltage_angles,omitzero" jsonschema:"default=true"`
	Init                   string  `json:"init,omitzero" jsonschema:"enum=dc,enum=auto,enum=flat,enum=results,default=dc"`
	MaxIteration           int     `json:"max_iteration,omitzero" jsonschema:"minimum=1,maximum=100,default=10"`
	ToleranceMVA           float64 `json:"tolerance_mva,omitzero" jsonschema:"exclusiveMinimum=0,maximum=1,default=1e-8" doc:"Compared with the per-unit mismatch, as in pandapower."`
	EnforceQLims           bool    `json:"enforce_q_lims,omitzero" jsonschema:"default=false" doc:"Hold generators within their reactive limits."`

	StoredSettings `jsonschema:"-"`
}

// StoredSettings is the options of powerflow.ac that no request to another study
// can give, but that such a study follows if the network came with them.
type StoredSettings struct {
	EquipmentModels
	VoltageDependLoads      *bool `json:"voltage_depend_loads,omitzero"`
	EnforcePLims            bool  `json:"enforce_p_lims,omitzero"`
	DistributedSlack        bool  `json:"distributed_slack,omitzero"`
	ConsiderLineTemperature bool  `json:"consider_line_temperature,omitzero"`
}

// FollowsStoredOptions marks the options of a study that is built on an AC power
// flow. Those that are not given are then the ones that the network came with, if any.
func (ACSettings) FollowsStoredOptions() {}

// RunPowerFlow is the arguments of analysis.powerflow.ac.run.
type RunPowerFlow struct {
	InContext
	SolverProfile string `json:"solver_profile,omitzero" jsonschema:"enum=ac-default-v1,default=ac-default-v1"`
	ACSettings
}

// Quantity is a value with its unit.
type Quantity struct {
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
}

// PowerFlow is the result of analysis.powerflow.ac.run.
type PowerFlow struct {
	Analysis
	Converged          bool           `json:"converged"`
	Solver             map[string]any `json:"solver"`
	TotalActiveLoss    Quantity       `json:"total_active_loss" doc:"Of lines and transformers."`
	UnsuppliedBusCount int            `json:"unsupplied_bus_count" label:"number of unsupplied buses"`
	LostLoadMW         float64        `json:"lost_load_mw" label:"load at unsupplied buses" unit:"MW"`
}
