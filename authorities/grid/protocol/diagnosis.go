package protocol

// OpDiagnose is the operation that looks for errors in a network's data.
const OpDiagnose = "diagnostic.run"

// DiagnosticSettings is the options of diagnostic.run.
type DiagnosticSettings struct {
	OverloadScalingFactor float64 `json:"overload_scaling_factor,omitzero" jsonschema:"minimum=0,maximum=1,default=0.001" doc:"The lowest share of load and generation at which a diverging power flow is tried."`
	LinesMinLengthKM      float64 `json:"lines_min_length_km,omitzero" jsonschema:"minimum=0,default=0" doc:"Lines this short or shorter are reported."`
	LinesMinZOhm          float64 `json:"lines_min_z_ohm,omitzero" jsonschema:"minimum=0,default=0" doc:"Lines with this impedance or less are reported."`
	NomVoltageTolerance   float64 `json:"nom_voltage_tolerance,omitzero" jsonschema:"minimum=0,default=0.3" doc:"How far a winding's rated voltage may be from its bus's, as a fraction."`
	ReportStyle           any     `json:"report_style,omitzero" jsonschema:"oneof_type=string;null" doc:"Ignored."`
	WarningsOnly          bool    `json:"warnings_only,omitzero" doc:"Ignored."`
	ReturnResultDict      bool    `json:"return_result_dict,omitzero" doc:"Ignored."`
}
