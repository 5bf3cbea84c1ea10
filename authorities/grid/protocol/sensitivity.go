package protocol

// The operations that find sensitivities and margins.
const (
	PTDF               = "sensitivity.ptdf"
	LODF               = "sensitivity.lodf"
	VoltageSensitivity = "sensitivity.voltage"
	TransferCapability = "margin.transfer"
	HostingCapacity    = "margin.hosting"
	Loadability        = "margin.loadability"
)

// Monitored says which branches' factors are kept. With no list, it is all of them.
type Monitored struct {
	Lines     []int   `json:"lines,omitzero"`
	Trafos    []int   `json:"trafos,omitzero"`
	Threshold float64 `json:"threshold,omitzero" jsonschema:"minimum=0" doc:"Leaves out factors smaller than this in size."`
}

// PTDFOptions is the options of sensitivity.ptdf: the MW that enter a branch at
// its from end for each MW injected at a bus and taken at the slack, or at ToBus.
//
// Summary: factor_count, and of the factor largest in size (the only one, if one
// branch and one bus are given) ptdf, element_kind, element_index, bus.
// Table res_ptdf: element_kind, element_index, bus, ptdf, abs_ptdf.
type PTDFOptions struct {
	Buses []int `json:"buses,omitzero" doc:"Where power is injected. The default is every bus, or all in the island of to_bus."`
	ToBus *int  `json:"to_bus,omitzero" doc:"Where it is taken. The default is the slack."`
	Monitored
	DCSettings
}

// LODFOptions is the options of sensitivity.lodf: the share of a lost branch's
// flow that moves to another. An outage that splits the network has no factors.
//
// Summary: factor_count, islanding_count, and of the factor largest in size on
// another branch lodf, element_kind, element_index, outage_kind, outage_index.
// Table res_lodf: element_kind, element_index, outage_kind, outage_index, lodf, abs_lodf.
type LODFOptions struct {
	OutageLines  []int `json:"outage_lines,omitzero" doc:"With no outage listed, each branch is taken out."`
	OutageTrafos []int `json:"outage_trafos,omitzero"`
	Monitored
	DCSettings
}

// VoltageSensitivityOptions is the options of sensitivity.voltage: how a bus's
// voltage moves with injected power, at the AC solution.
//
// Summary: factor_count, and of the row most sensitive to reactive power (the
// only one, if one bus is given) bus, injection_bus, dvm_dp_pu_per_mw, dvm_dq_pu_per_mvar.
// Table res_voltage_sensitivity: those four columns.
type VoltageSensitivityOptions struct {
	Buses          []int `json:"buses,omitzero" doc:"Whose voltage is watched. The default is every bus."`
	InjectionBuses []int `json:"injection_buses,omitzero" doc:"The default is each watched bus itself."`
	ACSettings
}

// TransferOptions is the options of margin.transfer: how much more power can go
// from some buses to others before a limit is reached.
//
// Summary: transfer_capability_mw (null if nothing limits it), limited_by
// (loading, voltage or no_solution), limiting_element_kind, limiting_element_index,
// and with NMinusOne limiting_outage_kind, limiting_outage_index.
// Table res_transfer (DC only), nearest limit first: element_kind, element_index,
// base_flow_mw, limit_mw, ptdf, transfer_capability_mw, outage_kind, outage_index.
type TransferOptions struct {
	FromBuses []int  `json:"from_buses" jsonschema:"minItems=1" doc:"They inject equal shares."`
	ToBuses   []int  `json:"to_buses" jsonschema:"minItems=1" doc:"They take equal shares."`
	Method    string `json:"method,omitzero" jsonschema:"enum=dc,enum=ac,default=dc"`
	NMinusOne bool   `json:"n_minus_one,omitzero" doc:"The limits must hold after any branch outage that does not split the network. DC only."`
	Limits
	ACSettings
}

// HostingOptions is the options of margin.hosting: how much generation or load a bus can take.
//
// Summary: bus_count, min_hosting_capacity_mw, min_hosting_bus,
// max_hosting_capacity_mw, max_hosting_bus. With one bus also that row's columns.
// Table res_bus_hosting, by bus index: hosting_capacity_mw, limited_by (loading,
// voltage, voltage_change, no_solution or max_mw), limiting_element_kind, limiting_element_index.
type HostingOptions struct {
	Buses                   []int    `json:"buses,omitzero" doc:"Each is studied alone. The default is every supplied bus but the slacks."`
	Kind                    string   `json:"kind,omitzero" jsonschema:"enum=generation,enum=load,default=generation"`
	PowerFactor             float64  `json:"power_factor,omitzero" jsonschema:"exclusiveMinimum=0,maximum=1,default=1" doc:"Below 1, the new unit absorbs reactive power."`
	MaxVoltageChangePercent *float64 `json:"max_voltage_change_percent,omitzero" jsonschema:"exclusiveMinimum=0" doc:"Of rated voltage, at any bus. The default is no limit."`
	MaxMW                   float64  `json:"max_mw,omitzero" jsonschema:"exclusiveMinimum=0,default=100000" doc:"Where the search stops."`
	Limits
	ACSettings
}

// LoadabilityOptions is the options of margin.loadability: how far load can grow,
// at constant power factor, before the power flow has no solution.
//
// Summary: max_scaling (1 is the present load), margin_percent, margin_mw,
// base_load_mw, max_load_mw, critical_bus, critical_vm_pu (the lowest voltage there).
// Tables: res_pv_curve (scaling, load_mw, vm_pu of the watched bus, min_vm_pu,
// min_vm_bus, stable) and res_bus_nose (base_vm_pu, vm_pu).
type LoadabilityOptions struct {
	Buses      []int  `json:"buses,omitzero" doc:"Whose loads grow. The default is all."`
	SuppliedBy string `json:"supplied_by,omitzero" jsonschema:"enum=slack,enum=generators,default=slack" doc:"Generators grow in proportion to their output."`
	WatchBus   *int   `json:"watch_bus,omitzero" doc:"Whose voltage the curve shows. The default is the critical bus."`
	ACSettings
}
