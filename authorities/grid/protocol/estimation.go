package protocol

// The state estimation operations.
const (
	OpEstimate      = "state_estimation.estimate"
	OpChi2          = "state_estimation.chi2"
	OpRemoveBadData = "state_estimation.remove_bad_data"
	OpObservability = "state_estimation.observability"
)

// MeasurementSettings says where measurements come from. By default they are
// the model's measurement table. It is the options of state_estimation.observability.
type MeasurementSettings struct {
	MeasurementsFile string `json:"measurements_file,omitzero" doc:"A CSV or XLSX file with the columns measurement_type, element_type, element, side, value and std_dev."`
	SimulateSeed     *int   `json:"simulate_seed,omitzero" jsonschema:"minimum=0" doc:"Simulate measurements from a power flow, with noise from this seed."`
	ZeroInjection    any    `json:"zero_injection,omitzero" jsonschema:"oneof_type=string;array" doc:"Where power is known to balance: aux_bus (default), no_inj_bus, zero_pwr_bus or a list of bus indices."`
	FuseBuses        any    `json:"fuse_buses_with_bb_switch,omitzero" jsonschema:"oneof_type=string;array" doc:"all (default), or the indices of the buses that closed switches fuse."`
}

// EstimatorSettings is the options that every estimate takes.
type EstimatorSettings struct {
	MeasurementSettings
	Init      string  `json:"init,omitzero" jsonschema:"enum=flat,enum=results,enum=slack,default=flat" doc:"results starts from a power flow of the model."`
	Tolerance float64 `json:"tolerance,omitzero" jsonschema:"exclusiveMinimum=0,maximum=1,default=1e-6" doc:"The largest last step, in p.u. and radians."`
}

// EstimateSettings is the options of state_estimation.estimate.
type EstimateSettings struct {
	EstimatorSettings
	Algorithm         string  `json:"algorithm,omitzero" jsonschema:"enum=wls,enum=wls_with_zero_constraint,enum=opt,enum=irwls,enum=lp,enum=af-wls,default=wls" doc:"lp and af-wls are refused; the others are the same method."`
	MaximumIterations int     `json:"maximum_iterations,omitzero" jsonschema:"minimum=1,maximum=10000,default=50"`
	Estimator         string  `json:"estimator,omitzero" doc:"wls (default) or huber. Others are refused."`
	A                 float64 `json:"a,omitzero" jsonschema:"exclusiveMinimum=0" doc:"For huber: the residual, in standard deviations, beyond which a measurement loses weight; 1.5 by default."`
	OptMethod         string  `json:"opt_method,omitzero" doc:"Ignored: it names a SciPy optimiser."`
	DebugMode         bool    `json:"debug_mode,omitzero" doc:"Ignored."`
}

// BadDataSettings is the options that both tests for bad data take.
type BadDataSettings struct {
	EstimatorSettings
	MaximumIterations      int  `json:"maximum_iterations,omitzero" jsonschema:"minimum=1,maximum=10000,default=10"`
	CalculateVoltageAngles bool `json:"calculate_voltage_angles,omitzero" jsonschema:"default=true"`
}

// Chi2Settings is the options of state_estimation.chi2.
type Chi2Settings struct {
	BadDataSettings
	Chi2ProbFalse float64 `json:"chi2_prob_false,omitzero" jsonschema:"exclusiveMinimum=0,exclusiveMaximum=1,default=0.05" doc:"The probability of a false alarm."`
}

// RemoveBadDataSettings is the options of state_estimation.remove_bad_data.
type RemoveBadDataSettings struct {
	BadDataSettings
	RnMaxThreshold float64 `json:"rn_max_threshold,omitzero" jsonschema:"exclusiveMinimum=0,default=3" doc:"The largest normalised residual that is kept."`
}
