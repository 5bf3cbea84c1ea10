package protocol

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/invopop/jsonschema"
)

// EquipmentModels chooses how some kinds of equipment are modelled.
type EquipmentModels struct {
	SwitchRXRatio float64 `json:"switch_rx_ratio,omitzero" jsonschema:"exclusiveMinimum=0,default=2" doc:"R/X of a switch that has z_ohm."`
	Trafo3wLosses string  `json:"trafo3w_losses,omitzero" jsonschema:"enum=hv,enum=mv,enum=lv,enum=star,default=hv" doc:"Where three-winding transformers have their iron losses."`
}

// DCOptions is the options of powerflow.dc.
type DCOptions struct {
	DCSettings
	EquipmentModels
	CheckConnectivity bool           `json:"check_connectivity,omitzero" jsonschema:"default=true" doc:"Unsupplied buses are always found, whatever this says."`
	Recycle           jsontext.Value `json:"recycle,omitzero" doc:"Has no effect."`
}

// ACOptions is the options of powerflow.ac. Its first four fields take the
// place of those in ACSettings, and allow more.
//
// With RunControl or AutoTaps the result has the table res_tap: element_kind,
// element_index, bus_index, tap_start, tap_pos, vm_pu and state (on_target,
// at_limit, hunting, off_target or unsupplied).
type ACOptions struct {
	ACSettings
	Algorithm              string      `json:"algorithm,omitzero" jsonschema:"enum=nr,enum=iwamoto_nr,enum=bfsw,enum=gs,enum=fdbx,enum=fdxb,default=nr" doc:"Newton's method solves them all; iwamoto_nr damps its steps."`
	CalculateVoltageAngles BoolOrAuto  `json:"calculate_voltage_angles,omitzero" doc:"False leaves out transformers' vector-group shifts; auto does so below 70 kV."`
	Init                   string      `json:"init,omitzero" jsonschema:"enum=auto,enum=dc,enum=flat,enum=results,default=auto"`
	MaxIteration           CountOrAuto `json:"max_iteration,omitzero" doc:"For each attempt; auto is 10. Below 10 there is only one attempt."`
	EquipmentModels

	VoltageDependLoads      bool     `json:"voltage_depend_loads,omitzero" jsonschema:"default=true"`
	ReleaseQLims            bool     `json:"release_q_lims,omitzero" doc:"Let a generator leave its reactive limit again if its voltage allows."`
	EnforcePLims            bool     `json:"enforce_p_lims,omitzero" doc:"Clip the p_mw of gens and sgens to their limits."`
	DistributedSlack        bool     `json:"distributed_slack,omitzero" doc:"Share each island's imbalance by slack_weight."`
	RunControl              bool     `json:"run_control,omitzero" doc:"Run the network's own tap controllers."`
	AutoTaps                bool     `json:"auto_taps,omitzero" doc:"Let every other tap changer hold its low-voltage bus at tap_vm_pu."`
	TapVmPU                 float64  `json:"tap_vm_pu,omitzero" jsonschema:"minimum=0.5,maximum=1.5,default=1"`
	ConsiderLineTemperature bool     `json:"consider_line_temperature,omitzero" doc:"Correct resistances to each line's temperature_degree_celsius."`
	TDPF                    bool     `json:"tdpf,omitzero" doc:"Find the temperature of lines marked tdpf from their current and the weather."`
	TDPFDelayS              *float64 `json:"tdpf_delay_s,omitzero" jsonschema:"minimum=0" doc:"Seconds since the lines had their given temperature; the steady state if absent."`
}

// BoolOrAuto is "true", "false" or "auto", read from a boolean or the string "auto".
type BoolOrAuto string

// UnmarshalJSON implements json.Unmarshaler.
func (b *BoolOrAuto) UnmarshalJSON(data []byte) error {
	*b = BoolOrAuto(strings.Trim(string(data), `"`))
	return nil
}

// MarshalJSON implements json.Marshaler.
func (b BoolOrAuto) MarshalJSON() ([]byte, error) {
	if b == "auto" {
		return json.Marshal(string(b))
	}
	return json.Marshal(b != "false")
}

// JSONSchema describes the type in contracts.
func (BoolOrAuto) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Enum: []any{true, false, "auto"}, Default: true}
}

// CountOrAuto is an iteration limit, or zero for the string "auto".
type CountOrAuto int

// UnmarshalJSON implements json.Unmarshaler.
func (c *CountOrAuto) UnmarshalJSON(data []byte) error {
	if jsontext.Value(data).Kind() == '"' {
		*c = 0
		return nil
	}
	return json.Unmarshal(data, (*int)(c))
}

// JSONSchema describes the type in contracts.
func (CountOrAuto) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "integer", Minimum: "1", Maximum: "10000"}, {Enum: []any{"auto"}}}, Default: "auto"}
}
