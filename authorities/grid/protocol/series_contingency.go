package protocol

// SeriesContingency is the operation that runs contingency.ac at each step of a profile.
const SeriesContingency = "timeseries.contingency"

// SeriesContingencyOptions is the options of timeseries.contingency, whose order must be 1.
//
// Summary: step_count, outage_count, power_flow_count, duration_h,
// non_converged_step_count (steps whose base case has no solution),
// non_converged_count and islanded_count (outages, over all steps),
// insecure_step_count, insecure_h, unchecked_count, secure, and the extremes
// max_loading_percent, min_vm_pu, max_vm_pu and max_lost_load_mw. An extreme's
// name without its unit starts the keys that place it: _step, _time (if the
// profile has times), and those that contingency.ac gives.
//
// Tables:
//
//	res_step, from 0: time, status, load_mw, and that step's summary: secure, the counts, and the extremes with their places
//	res_outage: element_kind, element_index, name, max_loading_percent, max_loading_step, min_vm_pu, min_vm_step,
//	  max_vm_pu, max_vm_step, violation_h, non_converged_h
//	res_line_worst, res_trafo_worst, res_trafo3w_worst: max_loading_percent, max_step, max_outage (a res_outage index), violation_h
//	res_bus_worst: min_vm_pu, min_step, min_outage, max_vm_pu, max_step, max_outage, violation_h
type SeriesContingencyOptions struct {
	Steps
	ContingencyACOptions
}
