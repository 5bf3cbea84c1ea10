package protocol

// TimeSeries is the operation that solves a power flow for each step of a profile.
const TimeSeries = "timeseries.ac"

// TimeSeriesOptions is the options of timeseries.ac. It needs a profile, scaling steps, or both.
//
// Summary: step_count, non_converged_count, duration_h, energy_loss_mwh,
// load_energy_mwh, violating_step_count, violation_h, overload_h,
// voltage_violation_h, within_limits (null if nothing is violated but something
// was not checked), and the extremes max_loading_percent,
// max_line_loading_percent, max_trafo_loading_percent, min_vm_pu, max_vm_pu,
// max_loss_mw and max_load_mw. An extreme's name without its unit starts the
// keys that place it: _step, _time (if the profile has times) and, for loadings
// and voltages, _element_kind and _element_index.
//
// Tables:
//
//	res_step, from 0: time, status, load_mw, then max_loading_percent to loss_mw as in res_outage, violation_count
//	res_line_worst, res_trafo_worst, res_trafo3w_worst: max_loading_percent, max_step, violation_h
//	res_bus_worst: min_vm_pu, min_step, max_vm_pu, max_step, violation_h
//	res_series: a column for each recorded quantity, unless they go to a file
type TimeSeriesOptions struct {
	SeriesOptions
	ACSettings
}

// SeriesOptions is what the balanced and the three-phase time series both take.
type SeriesOptions struct {
	Steps
	Record []string `json:"record,omitzero" doc:"Quantities to keep for every step: bus.vm_pu, bus.va_degree, line.loading_percent, line.p_from_mw, line.q_from_mvar, trafo.loading_percent, trafo.p_hv_mw, trafo.q_hv_mvar, trafo3w.loading_percent; or one element's, as in bus.3.vm_pu. With three phases: bus.vm_a_pu, bus.unbalance_percent, line.i_a_ka, line.i_n_ka, likewise b and c, and the loadings."`
	Output string   `json:"output,omitzero" doc:"A new CSV file that the recorded quantities stream to. Only gridctl run can write one."`
	Limits
}

// Steps says what changes from step to step.
type Steps struct {
	Profile           string    `json:"profile,omitzero" doc:"A CSV or XLSX file with a row for each step. A column such as load.3.p_mw holds values; load.3, load, or an element's name holds factors."`
	LoadScaling       []float64 `json:"load_scaling,omitzero" jsonschema:"minItems=1" doc:"A factor on every load for each step."`
	GenerationScaling []float64 `json:"generation_scaling,omitzero" jsonschema:"minItems=1" doc:"A factor on every generator and static generator for each step."`
	StepMinutes       float64   `json:"step_minutes,omitzero" jsonschema:"exclusiveMinimum=0" doc:"The default follows from the profile's time column, or else is 60."`
}
