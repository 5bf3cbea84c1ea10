package protocol

import "capstone/kernel/evidence"

// OpEquivalent is the operation that reduces a network and returns the new
// elements as tables. model.equivalent.derive stores the same as a revision.
const OpEquivalent = "equivalent.reduce"

// ReductionSettings says how a network is reduced.
type ReductionSettings struct {
	EquivalentType               string `json:"equivalent_type" jsonschema:"enum=ward,enum=xward,enum=rei"`
	ReturnInternal               bool   `json:"return_internal,omitzero" jsonschema:"default=true" doc:"When false, only the boundary and the equivalent are kept."`
	WardType                     string `json:"ward_type,omitzero" jsonschema:"enum=ward_injection,enum=ward_admittance,default=ward_injection" doc:"Whether external power stays constant or becomes an admittance."`
	AdaptVaDegree                bool   `json:"adapt_va_degree,omitzero" doc:"Has no effect: angles are always those of the whole network."`
	CalculateVoltageAngles       bool   `json:"calculate_voltage_angles,omitzero" jsonschema:"default=true"`
	AllowNetChangeForConvergence bool   `json:"allow_net_change_for_convergence,omitzero" doc:"Has no effect: the network's data is never changed to make it converge."`
}

// EquivalentSettings is the options of equivalent.reduce.
type EquivalentSettings struct {
	ReductionSettings
	BoundaryBuses []int `json:"boundary_buses" jsonschema:"minItems=1,maxItems=1000"`
	InternalBuses []int `json:"internal_buses" jsonschema:"minItems=1,maxItems=10000" doc:"One bus of each part to keep is enough."`
}

// DeriveEquivalent is the arguments of model.equivalent.derive.
type DeriveEquivalent struct {
	InContext
	ReductionSettings
	BoundaryBusRefs []evidence.Ref `json:"boundary_bus_refs" jsonschema:"minItems=1,maxItems=1000"`
	InternalBusRefs []evidence.Ref `json:"internal_bus_refs" jsonschema:"minItems=1,maxItems=10000" doc:"One bus of each part to keep is enough."`
}

// DeriveEquivalentID is the capability that stores a reduced network.
const DeriveEquivalentID = "model.equivalent.derive"

// ReductionQuality compares the power flows of a reduced network and of the whole, at the buses that are kept.
type ReductionQuality struct {
	RemovedBusCount  int     `json:"removed_bus_count" label:"number of buses removed"`
	MaxVmErrorPU     float64 `json:"max_vm_error_pu" label:"largest voltage error of the equivalent" unit:"p.u."`
	MaxVaErrorDegree float64 `json:"max_va_error_degree" label:"largest angle error of the equivalent" unit:"degree"`
}

// Equivalent is the result of model.equivalent.derive.
type Equivalent struct {
	Origin
	LineageRef       evidence.Ref   `json:"lineage_ref"`
	ParentContextRef evidence.Ref   `json:"parent_context_ref"`
	Model            string         `json:"model"`
	Source           string         `json:"source"`
	EquivalentType   string         `json:"equivalent_type"`
	BoundaryBusRefs  []evidence.Ref `json:"boundary_bus_refs" doc:"As given, so they belong to the parent."`
	InternalBusRefs  []evidence.Ref `json:"internal_bus_refs"`
	Counts           Counts         `json:"counts"`
	ReductionQuality
	Assumptions []string `json:"assumptions"`
}
