// Package topology answers questions about which buses are connected, and how, without solving anything.
package topology

import (
	"cmp"
	"container/heap"
	"math"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// edge is one direction of a connection between two buses.
type edge struct {
	to       int // a bus row
	kind     string
	index    int
	lengthKM float64
}

// link is one piece of equipment that joins buses.
type link struct {
	kind string
	bus  int // the row of one of its buses
	ends int // how many of its ends are connected
}

// graph has a vertex for each row of the bus table. A bus out of service has no edges.
type graph struct {
	buses *table.Table
	on    []float64
	edges [][]edge
	links []link
}

func newGraph(net *network.Network, flags protocol.GraphFlags) *graph {
	buses := net.Table("bus")
	g := &graph{buses: buses, on: network.InService(buses), edges: make([][]edge, buses.Len())}
	set := func(flag *bool) bool { return flag == nil || *flag }
	type end struct {
		kind         string
		element, bus float64
	}
	open, switches := map[end]bool{}, net.Table("switch")
	bus, element, closed := switches.Floats("bus"), switches.Floats("element"), switches.FloatsOr("closed", 1)
	for row, et := range switches.Texts("et") {
		if conducts := closed[row] != 0 || !set(flags.RespectSwitches); et == "b" && conducts {
			g.join("switch", switches.Index[row], 0, []float64{bus[row], element[row]})
		} else if !conducts {
			open[end{network.SwitchTargets[et], element[row], bus[row]}] = true
		}
	}
	add := func(kind string, flag *bool, columns ...string) {
		t := net.Table(kind)
		lengths, ends := t.FloatsOr("length_km", 0), make([][]float64, len(columns))
		for i, column := range columns {
			ends[i] = t.Floats(column)
		}
		for row, on := range network.InService(t) {
			connected := make([]float64, 0, 3)
			for _, at := range ends {
				if !open[end{kind, float64(t.Index[row]), at[row]}] {
					connected = append(connected, at[row])
				}
			}
			if on != 0 && set(flag) {
				g.join(kind, t.Index[row], lengths[row], connected)
			}
		}
	}
	add("line", flags.IncludeLines, "from_bus", "to_bus")
	add("trafo", flags.IncludeTrafos, "hv_bus", "lv_bus")
	add("trafo3w", flags.IncludeTrafo3ws, "hv_bus", "mv_bus", "lv_bus")
	add("impedance", flags.IncludeImpedances, "from_bus", "to_bus")
	add("tcsc", nil, "from_bus", "to_bus")
	add("dcline", flags.IncludeDCLines, "from_bus", "to_bus")
	return g
}

// join connects each of the buses that is in service to each other one.
func (g *graph) join(kind string, index int, lengthKM float64, buses []float64) {
	rows := make([]int, 0, 3)
	for _, bus := range buses {
		if row, ok := g.buses.Row(int(bus)); ok && g.on[row] != 0 {
			for _, other := range rows {
				g.edges[row] = append(g.edges[row], edge{other, kind, index, lengthKM})
				g.edges[other] = append(g.edges[other], edge{row, kind, index, lengthKM})
			}
			rows = append(rows, row)
		}
	}
	if len(rows) > 1 {
		g.links = append(g.links, link{kind, rows[0], len(rows)})
	}
}

// route is the best way found from the source to one bus.
type route struct {
	bus, hops int
	km        float64
	previous  int   // a bus row
	last      *edge // nil at the source
}

func (r route) reached() bool { return !math.IsInf(r.km, 1) }

func byHops(a, b route) int   { return cmp.Or(a.hops-b.hops, cmp.Compare(a.km, b.km)) }
func byLength(a, b route) int { return cmp.Or(cmp.Compare(a.km, b.km), a.hops-b.hops) }

// routes finds the best route to every bus, by Dijkstra's method.
func (g *graph) routes(source int, compare func(a, b route) int) []route {
	best := slices.Repeat([]route{{hops: math.MaxInt32, km: math.Inf(1)}}, len(g.edges))
	best[source] = route{bus: source}
	for queue := (&routeQueue{[]route{best[source]}, compare}); queue.Len() > 0; {
		at := heap.Pop(queue).(route)
		if at != best[at.bus] {
			continue
		}
		for i := range g.edges[at.bus] {
			e := &g.edges[at.bus][i]
			if next := (route{e.to, at.hops + 1, at.km + e.lengthKM, at.bus, e}); compare(next, best[e.to]) < 0 {
				best[e.to] = next
				heap.Push(queue, next)
			}
		}
	}
	return best
}

type routeQueue struct {
	routes  []route
	compare func(a, b route) int
}

func (q *routeQueue) Len() int      { return len(q.routes) }
func (q *routeQueue) Swap(i, j int) { q.routes[i], q.routes[j] = q.routes[j], q.routes[i] }
func (q *routeQueue) Push(x any)    { q.routes = append(q.routes, x.(route)) }

func (q *routeQueue) Less(i, j int) bool {
	return cmp.Or(q.compare(q.routes[i], q.routes[j]), q.routes[i].bus-q.routes[j].bus) < 0
}

func (q *routeQueue) Pop() any {
	last := q.routes[len(q.routes)-1]
	q.routes = q.routes[:len(q.routes)-1]
	return last
}

// sortByIndex orders bus rows by the index that users know them by.
func (g *graph) sortByIndex(rows []int) []int {
	slices.SortFunc(rows, func(a, b int) int { return g.buses.Index[a] - g.buses.Index[b] })
	return rows
}
