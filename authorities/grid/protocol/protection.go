package protocol

// ProtectionSettings is the options of protection.static.
//
// Its summary has scenario, device_count, tripped_device_count and, if a device
// trips, first_trip_switch and first_trip_time_s. The scenario sc adds fault,
// case, selective, unselective_pair_count and unprotected_bus_count.
//
// res_protection has switch_id, protection_type, trip_melt, activation_parameter,
// activation_parameter_value (kA) and trip_melt_time_s. res_selectivity has
// fault_bus, main_switch, backup_switch, main_time_s, backup_time_s, margin_s and
// selective. res_protection_curve has switch_id, i_ka and time_s.
type ProtectionSettings struct {
	Scenario string `json:"scenario,omitzero" jsonschema:"enum=pp,enum=sc,default=pp" doc:"pp is the power flow and sc a short circuit."`
	FaultSettings
	GradingMarginS float64 `json:"grading_margin_s,omitzero" jsonschema:"minimum=0,default=0.3" doc:"How much longer than a relay its backup must wait."`
	Relays         []Relay `json:"relays,omitzero" doc:"Relays besides the network's own devices."`
}

// Relay is an overcurrent relay with up to three stages. The fastest stage that picks up trips it.
type Relay struct {
	SwitchIndex int     `json:"switch_index"`
	IggKA       float64 `json:"i_gg_ka,omitzero" jsonschema:"exclusiveMinimum=0" doc:"Pick-up of the high-set stage, I>>."`
	TggS        float64 `json:"t_gg_s,omitzero" jsonschema:"minimum=0"`
	IgKA        float64 `json:"i_g_ka,omitzero" jsonschema:"exclusiveMinimum=0" doc:"Pick-up of the definite-time stage, I>."`
	TgS         float64 `json:"t_g_s,omitzero" jsonschema:"minimum=0"`
	IsKA        float64 `json:"i_s_ka,omitzero" jsonschema:"exclusiveMinimum=0" doc:"Pick-up of the inverse-time stage."`
	TMS         float64 `json:"tms,omitzero" jsonschema:"exclusiveMinimum=0" doc:"Time multiplier of the inverse-time stage."`
	TGradeS     float64 `json:"t_grade_s,omitzero" jsonschema:"minimum=0" doc:"Delay added to the inverse-time stage."`
	CurveType   string  `json:"curve_type,omitzero" jsonschema:"enum=standard_inverse,enum=very_inverse,enum=extremely_inverse,enum=long_inverse,default=standard_inverse"`
}
