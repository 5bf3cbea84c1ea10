package protocol

import "capstone/kernel/evidence"

// ComponentsID is the capability that lists connected components. Its arguments are InContext.
const ComponentsID = "topology.components.get"

// The topology operations of analysis.run.
const (
	// PathOperation gives hop_count and length_km, and res_topology_path with order, bus_index,
	// bus_name, bus_ref, distance_km, and the element_kind and element_index that lead to the bus.
	PathOperation = "topology.path"
	// NeighborsOperation gives bus_count (with the source) and neighbor_count, and
	// res_topology_neighbor with bus_index, bus_name, bus_ref and depth.
	NeighborsOperation = "topology.neighbors"
	// DistancesOperation gives bus_count, max_distance_km and farthest_bus, and
	// res_topology_distance with bus_index, bus_name, bus_ref, distance_km and hop_count.
	DistancesOperation = "topology.distances"
	// UnsuppliedOperation gives unsupplied_bus_count, lost_load_mw and lost_generation_mw, and
	// res_unsupplied_bus with bus_index, bus_name and bus_ref.
	UnsuppliedOperation = "topology.unsupplied"
)

// GraphFlags says which equipment joins buses. Each is true unless it is set to false.
type GraphFlags struct {
	RespectSwitches   *bool `json:"respect_switches,omitzero" jsonschema:"default=true"`
	IncludeLines      *bool `json:"include_lines,omitzero" jsonschema:"default=true"`
	IncludeTrafos     *bool `json:"include_trafos,omitzero" jsonschema:"default=true"`
	IncludeTrafo3ws   *bool `json:"include_trafo3ws,omitzero" jsonschema:"default=true"`
	IncludeImpedances *bool `json:"include_impedances,omitzero" jsonschema:"default=true"`
	IncludeDCLines    *bool `json:"include_dclines,omitzero" jsonschema:"default=true"`
}

// PathOptions is the options of topology.path.
type PathOptions struct {
	SourceBus int    `json:"source_bus"`
	TargetBus int    `json:"target_bus"`
	Weight    string `json:"weight,omitzero" jsonschema:"enum=hops,enum=length_km,default=hops" doc:"What the path has least of."`
	GraphFlags
}

// NeighborOptions is the options of topology.neighbors.
type NeighborOptions struct {
	SourceBus int `json:"source_bus"`
	MaxDepth  int `json:"max_depth,omitzero" jsonschema:"minimum=1,maximum=20,default=1"`
	GraphFlags
}

// DistanceOptions is the options of topology.distances.
type DistanceOptions struct {
	SourceBus int `json:"source_bus"`
	GraphFlags
}

// Component is a set of buses that are connected to each other.
type Component struct {
	ComponentID string         `json:"component_id"`
	BusCount    int            `json:"bus_count" label:"number of buses"`
	BranchCount int            `json:"branch_count" label:"number of branches"`
	Supplied    bool           `json:"supplied" label:"has a slack"`
	BusRefs     []evidence.Ref `json:"bus_refs" doc:"The first 200."`
	BusIndices  []int          `json:"bus_indices" label:"bus index" doc:"The first 200."`
}

// Components is the result of topology.components.get.
type Components struct {
	Origin
	ComponentCount int         `json:"component_count" label:"number of connected components"`
	Connected      bool        `json:"connected" label:"all buses in service are connected"`
	Radial         bool        `json:"radial" label:"the network has no loop"`
	LoopCount      int         `json:"loop_count" label:"number of independent loops"`
	Components     []Component `json:"components"`
}
