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
