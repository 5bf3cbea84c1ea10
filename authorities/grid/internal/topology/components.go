package topology

import (
	"slices"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Component is a set of buses that are connected to each other.
type Component struct {
	// Buses holds rows of the bus table, in order of index.
	Buses []int
	// Branches counts lines and transformers, and Loops the independent loops.
	Branches, Loops int
	Supplied        bool
}

// Components returns the components of the buses in service, in order of their lowest index.
func Components(net *network.Network, flags protocol.GraphFlags) (components []Component) {
	g := newGraph(net, flags)
	of := slices.Repeat([]int{-1}, g.buses.Len())
	for _, first := range g.sortByIndex(table.Sequence(len(of))) {
		if of[first] >= 0 || g.on[first] == 0 {
			continue
		}
		of[first] = len(components)
		members := []int{first}
		for i := 0; i < len(members); i++ {
			for _, e := range g.edges[members[i]] {
				if of[e.to] < 0 {
					of[e.to], members = len(components), append(members, e.to)
				}
			}
		}
		components = append(components, Component{Buses: g.sortByIndex(members), Loops: 1 - len(members)})
	}
	for _, l := range g.links {
		c := &components[of[l.bus]]
		if c.Loops += l.ends - 1; l.kind == "line" || strings.HasPrefix(l.kind, "trafo") {
			c.Branches++
		}
	}
	for kind, slackByDefault := range map[string]float64{"ext_grid": 1, "gen": 0} {
		t := net.Table(kind)
		on, slack := network.InService(t), t.FloatsOr("slack", slackByDefault)
		for row, bus := range t.Floats("bus") {
			if at, ok := g.buses.Row(int(bus)); ok && of[at] >= 0 && on[row] != 0 && slack[row] != 0 {
				components[of[at]].Supplied = true
			}
		}
	}
	return components
}
