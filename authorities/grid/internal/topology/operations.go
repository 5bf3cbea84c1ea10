package topology

import (
	"cmp"
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// The topology operations.
var (
	Path = study.Define(study.Spec{ID: protocol.PathOperation, Title: "Shortest path between two buses",
		Pandapower: "topology.create_nxgraph"}, path)
	Neighbors = study.Define(study.Spec{ID: protocol.NeighborsOperation, Title: "Buses near a bus",
		Pandapower: "topology.create_nxgraph"}, neighbors)
	Distances = study.Define(study.Spec{ID: protocol.DistancesOperation, Title: "Line length from a bus to every other",
		Pandapower: "topology.calc_distance_to_bus"}, distances)
	Unsupplied = study.Define(study.Spec{ID: protocol.UnsuppliedOperation, Title: "Buses with no path to a slack",
		Pandapower: "topology.unsupplied_buses"}, unsupplied)
)

func (g *graph) findBus(index int) (int, error) {
	row, ok := g.buses.Row(index)
	if !ok {
		return 0, study.Missing("there is no bus %d", index).With("bus", index)
	}
	if g.on[row] == 0 {
		return 0, study.Missing("bus %d is out of service", index).With("bus", index)
	}
	return row, nil
}

// busTable starts a table that has a row for each of some buses.
func busTable(name string, buses *table.Table, rows []int) *table.Table {
	t := table.New(name, table.Sequence(len(rows)))
	index, names := t.Add("bus_index", table.Integer), t.Add("bus_name", table.String)
	for i, row := range rows {
		index.Floats[i], names.Texts[i] = float64(buses.Index[row]), network.ElementName(buses, row)
	}
	return t
}

// routeTable lists buses with the length of their routes, under the given name for the count of hops.
func (g *graph) routeTable(name, hopsName string, routes []route, rows []int) *table.Table {
	t := busTable(name, g.buses, rows)
	hops, km := t.Add(hopsName, table.Integer), t.AddNumbers("distance_km")
	for i, row := range rows {
		hops.Floats[i], km[i] = float64(routes[row].hops), routes[row].km
	}
	return t
}

func succeeded(t *table.Table, summary map[string]any, assumptions ...string) *study.Outcome {
	return &study.Outcome{Status: study.Succeeded, Summary: summary, Assumptions: assumptions, Tables: []*table.Table{t}}
}

const onlyLinesHaveLength = "only lines have a length"

func path(job *study.Job, o protocol.PathOptions) (*study.Outcome, error) {
	g := newGraph(job.Net, o.GraphFlags)
	source, err := g.findBus(o.SourceBus)
	if err != nil {
		return nil, err
	}
	target, err := g.findBus(o.TargetBus)
	if err != nil {
		return nil, err
	}
	routes := g.routes(source, map[string]func(a, b route) int{"hops": byHops, "length_km": byLength}[o.Weight])
	if !routes[target].reached() {
		return nil, study.Missing("no path leads from bus %d to bus %d", o.SourceBus, o.TargetBus).With("connected", false)
	}
	rows := []int{target}
	for at := routes[target]; at.last != nil; at = routes[at.previous] {
		rows = append(rows, at.previous)
	}
	slices.Reverse(rows)
	t := g.routeTable("res_topology_path", "order", routes, rows)
	kind, index := t.Add("element_kind", table.String), t.Add("element_index", table.Integer)
	index.Floats[0] = math.NaN()
	for i, row := range rows[1:] {
		kind.Texts[i+1], index.Floats[i+1] = routes[row].last.kind, float64(routes[row].last.index)
	}
	return succeeded(t, map[string]any{"hop_count": routes[target].hops, "length_km": routes[target].km},
		onlyLinesHaveLength, "a closed switch between two buses is a hop"), nil
}

// around returns the routes from a bus, and the buses that they reach, in order of index.
func (g *graph) around(bus int, compare func(a, b route) int) ([]route, []int, error) {
	source, err := g.findBus(bus)
	if err != nil {
		return nil, nil, err
	}
	routes := g.routes(source, compare)
	return routes, g.sortByIndex(slices.DeleteFunc(table.Sequence(len(routes)), func(row int) bool { return !routes[row].reached() })), nil
}

func neighbors(job *study.Job, o protocol.NeighborOptions) (*study.Outcome, error) {
	g := newGraph(job.Net, o.GraphFlags)
	routes, rows, err := g.around(o.SourceBus, byHops)
	if err != nil {
		return nil, err
	}
	rows = slices.DeleteFunc(rows, func(row int) bool { return routes[row].hops > o.MaxDepth })
	slices.SortStableFunc(rows, func(a, b int) int { return routes[a].hops - routes[b].hops })
	return succeeded(g.routeTable("res_topology_neighbor", "depth", routes, rows),
		map[string]any{"bus_count": len(rows), "neighbor_count": len(rows) - 1}), nil
}

func distances(job *study.Job, o protocol.DistanceOptions) (*study.Outcome, error) {
	g := newGraph(job.Net, o.GraphFlags)
	routes, rows, err := g.around(o.SourceBus, byLength)
	if err != nil {
		return nil, err
	}
	farthest := slices.MaxFunc(rows, func(a, b int) int { return cmp.Compare(routes[a].km, routes[b].km) })
	return succeeded(g.routeTable("res_topology_distance", "hop_count", routes, rows),
		map[string]any{"bus_count": len(rows), "max_distance_km": routes[farthest].km, "farthest_bus": g.buses.Index[farthest]},
		onlyLinesHaveLength), nil
}

func unsupplied(job *study.Job, flags protocol.GraphFlags) (*study.Outcome, error) {
	buses := job.Net.Table("bus")
	var rows []int
	lost := make([]bool, buses.Len())
	for _, c := range Components(job.Net, flags) {
		for _, row := range c.Buses {
			if lost[row] = !c.Supplied; lost[row] {
				rows = append(rows, row)
			}
		}
	}
	slices.SortFunc(rows, func(a, b int) int { return buses.Index[a] - buses.Index[b] })
	load, generation := lostPower(job.Net, lost)
	return succeeded(busTable("res_unsupplied_bus", buses, rows),
		map[string]any{"unsupplied_bus_count": len(rows), "lost_load_mw": load, "lost_generation_mw": generation},
		"powers include the scaling column"), nil
}

// lostPower totals the load and the generation at some bus rows, in MW, as a power flow counts them.
func lostPower(net *network.Network, lost []bool) (load, generation float64) {
	c, _ := circuit.Build(net, circuit.Options{}) // equipment that no solver models does not matter here
	for _, demand := range circuit.Demands {
		c.EachDemand(net.Table(demand.Table), func(_, bus int, s complex128) {
			if taken, made := demand.Split(real(s)); lost[bus] {
				load, generation = load+taken, generation+made
			}
		})
	}
	c.EachDemand(net.Table("gen"), func(_, bus int, s complex128) {
		if lost[bus] {
			generation += real(s)
		}
	})
	return load, generation
}
