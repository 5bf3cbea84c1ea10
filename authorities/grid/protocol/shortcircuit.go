package protocol

import (
	"github.com/go-json-experiment/json"
	"github.com/invopop/jsonschema"
)

// The ids of the fault and unbalanced studies.
const (
	ShortCircuitID     = "short_circuit.iec60909"
	ProtectionID       = "protection.static"
	ThreePhaseID       = "powerflow.three_phase"
	ThreePhaseSeriesID = "timeseries.three_phase"
)

// BusSelection is one bus index or a list of them. Empty means every bus.
type BusSelection []int

// JSONSchema allows both forms.
func (BusSelection) JSONSchema() *jsonschema.Schema {
	one := uint64(1)
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{
		{Type: "integer"}, {Type: "array", Items: &jsonschema.Schema{Type: "integer"}, MinItems: &one},
	}}
}

// UnmarshalJSON reads both forms.
func (s *BusSelection) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]int)(s))
	}
	*s = make([]int, 1)
	return json.Unmarshal(data, &(*s)[0])
}

// FaultSettings says what kind of fault is studied, and where.
type FaultSettings struct {
	Bus           BusSelection `json:"bus,omitzero" doc:"The faulted buses, one at a time. Default: every bus."`
	Fault         string       `json:"fault,omitzero" jsonschema:"enum=3ph,enum=2ph,enum=1ph,enum=2ph_earth,default=3ph"`
	Case          string       `json:"case,omitzero" jsonschema:"enum=max,enum=min,default=max"`
	LvTolPercent  int          `json:"lv_tol_percent,omitzero" jsonschema:"enum=10,enum=6,default=10" doc:"Voltage tolerance below 1 kV."`
	RFaultOhm     float64      `json:"r_fault_ohm,omitzero" jsonschema:"minimum=0,default=0" doc:"In each faulted phase."`
	XFaultOhm     float64      `json:"x_fault_ohm,omitzero" jsonschema:"minimum=0,default=0" doc:"In each faulted phase."`
	TypicalValues bool         `json:"typical_values,omitzero" doc:"Use typical values for missing data, and list them in res_assumed."`
}

// ShortCircuitSettings is the options of short_circuit.iec60909.
//
// Its summary has fault, case, bus_count, unsupplied_bus_count, voltage_factor
// (if all faulted buses share one), max_ikss_ka, max_ikss_bus, min_ikss_ka,
// min_ikss_bus, and overstressed_breaker_count if any switch has a rating.
//
// res_bus_sc has ikss_ka, skss_mw, rk_ohm, xk_ohm and voltage_factor; on request
// ip_ka, ith_ka and ib_ka; for earth faults rk0_ohm, xk0_ohm and ike_ka, the
// current to earth. Branch results are res_line_sc (ikss_ka, ikss_from_ka,
// ikss_to_ka), res_trafo_sc (ikss_hv_ka, ikss_lv_ka), res_trafo3w_sc and
// res_switch_sc. res_breaker has ikss_ka, rated_breaking_ka, duty_percent and
// adequate for each rated switch.
type ShortCircuitSettings struct {
	FaultSettings
	Topology           string  `json:"topology,omitzero" jsonschema:"enum=auto,enum=meshed,enum=radial,default=auto"`
	KappaMethod        string  `json:"kappa_method,omitzero" jsonschema:"enum=C,enum=B,default=C"`
	Ip                 bool    `json:"ip,omitzero" doc:"Give the peak current."`
	Ith                bool    `json:"ith,omitzero" doc:"Give the thermal equivalent current."`
	Ib                 bool    `json:"ib,omitzero" doc:"Give the symmetrical breaking current."`
	TkS                float64 `json:"tk_s,omitzero" jsonschema:"exclusiveMinimum=0,default=1" doc:"Duration of the fault, for ith."`
	TminS              float64 `json:"tmin_s,omitzero" jsonschema:"minimum=0.02,default=0.1" doc:"Shortest time to contact separation, for ib."`
	BranchResults      bool    `json:"branch_results,omitzero" doc:"Give each branch's largest current over the faults, or its smallest in the minimum case."`
	ReturnAllCurrents  bool    `json:"return_all_currents,omitzero" doc:"Give one row for each branch and fault."`
	UsePreFaultVoltage bool    `json:"use_pre_fault_voltage,omitzero" doc:"Superpose the fault on a solved power flow."`
	CheckConnectivity  bool    `json:"check_connectivity,omitzero" jsonschema:"default=true" doc:"Connectivity is always checked."`
	InverseY           bool    `json:"inverse_y,omitzero" doc:"Accepted and ignored."`
}
