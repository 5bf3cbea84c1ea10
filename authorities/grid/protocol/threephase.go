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
	TrafoLoading  string `json:"trafo_loading,omitzero" jsonschema:"enum=current,enum=power,default=current"`
	TypicalValues bool   `json:"typical_values,omitzero" doc:"Use typical values for missing sequence data, and list them in res_assumed."`
}
