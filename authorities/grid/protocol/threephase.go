package protocol

// ThreePhaseSettings is the options of powerflow.three_phase.
//
// Its summary has converged, iterations, max_mismatch_mva, total_active_loss_mw,
// min_vm_pu, min_vm_bus, min_vm_phase, the same three for max_vm,
// max_unbalance_percent, max_unbalance_bus, unsupplied_bus_count and lost_load_mw.
// Its tables are pandapower's res_bus_3ph, res_line_3ph, res_trafo_3ph,
// res_ext_grid_3ph, res_load_3ph, res_sgen_3ph, res_asymmetric_load_3ph and
// res_asymmetric_sgen_3ph.
type ThreePhaseSettings struct {
	Algorithm              string      `json:"algorithm,omitzero" jsonschema:"enum=nr,default=nr"`
	TrafoModel             string      `json:"trafo_model,omitzero" jsonschema:"enum=t,default=t"`
	TrafoLoading           string      `json:"trafo_loading,omitzero" jsonschema:"enum=current,enum=power,default=current"`
	CalculateVoltageAngles BoolOrAuto  `json:"calculate_voltage_angles,omitzero" doc:"False leaves out transformers' vector-group shifts."`
	Init                   string      `json:"init,omitzero" jsonschema:"enum=auto,enum=dc,enum=flat,enum=results,default=auto" doc:"Every run starts from the unloaded network."`
	MaxIteration           CountOrAuto `json:"max_iteration,omitzero" doc:"Auto is 300."`
	ToleranceMVA           float64     `json:"tolerance_mva,omitzero" jsonschema:"exclusiveMinimum=0,maximum=1,default=1e-8"`
	SwitchRXRatio          float64     `json:"switch_rx_ratio,omitzero" jsonschema:"exclusiveMinimum=0,default=2"`
	EnforceQLims           bool        `json:"enforce_q_lims,omitzero" doc:"Refused if a generator has reactive limits."`
	CheckConnectivity      bool        `json:"check_connectivity,omitzero" jsonschema:"default=true" doc:"Connectivity is always checked."`
	TypicalValues          bool        `json:"typical_values,omitzero" doc:"Use typical values for missing sequence data, and list them in res_assumed."`
	Numba                  bool        `json:"numba,omitzero" doc:"Accepted and ignored."`
	Recycle                any         `json:"recycle,omitzero" doc:"Accepted and ignored."`
	VDebug                 bool        `json:"v_debug,omitzero" doc:"Accepted and ignored."`
}

// ThreePhaseSeriesOptions is the options of timeseries.three_phase. A profile may
// also set one phase, in a column such as asymmetric_load.3.p_a_mw.
//
// Its result is that of timeseries.ac, where voltages and loadings are those of
// the worst phase. The summary adds max_unbalance_percent, max_unbalance_step and
// max_unbalance_bus, res_step adds max_unbalance_percent and max_unbalance_bus,
// and res_bus_worst adds max_unbalance_percent.
type ThreePhaseSeriesOptions struct {
	SeriesOptions
	ThreePhaseSettings
}
