package diagnosis

import (
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/kernel/table"
)

// checkSupply reports the buses with no path to a slack, after what could join them to one.
func (e *examination) checkSupply(c *circuit.Circuit) (hasSlack bool) {
	if hasSlack = slices.Contains(c.Kind, perunit.Slack); !hasSlack {
		grids := e.Net.Table("ext_grid")
		for row, on := range network.InService(grids) {
			if on == 0 {
				e.report(noSlack, fatal+1, grids, row, "in_service", "it is out of service, and the network has no other slack")
			} else {
				e.report(noSlack, fatal+1, e.Net.Table("bus"), c.BusRow(grids.Floats("bus")[row]), "in_service", "it is out of service, and with it the network's slack")
			}
		}
		e.reportWhole(noSlack, fatal, "there is no external grid or slack generator in service")
		return false
	}
	buses, cut := e.Net.Table("bus"), c.Unsupplied()
	on, isCut := network.InService(buses), make([]bool, buses.Len())
	for _, row := range cut {
		isCut[row] = true
		e.report(disconnected, odd+1, buses, row, "", "it has no path to a slack")
	}
	// A gap with supply on one side and none on the other may be the cause.
	// Ties that are meant to be open lie at the ends of feeders, so the nearest to a slack comes first.
	depth := depths(c)
	inspect := func(t *table.Table, row int, field, state string, ends ...float64) {
		var supplied, unsupplied bool
		hops := 0
		for _, bus := range ends {
			at := c.BusRow(bus)
			supplied, unsupplied = supplied || on[at] != 0 && !isCut[at], unsupplied || isCut[at]
			hops = max(hops, depth[c.NodeOf[at]])
		}
		if supplied && unsupplied {
			e.report(disconnected, wrong+1/float64(1+hops), t, row, field, "it is %s, and the buses behind it have no supply", state)
		}
	}
	endsOf := func(t *table.Table, row int) (ends []float64) {
		for _, field := range network.BusFields(t.Name) {
			ends = append(ends, t.Floats(field)[row])
		}
		return ends
	}
	for _, name := range []string{"line", "trafo", "trafo3w", "impedance"} {
		t := e.Net.Table(name)
		for row, used := range network.InService(t) {
			if cut == nil {
				break
			}
			ends := endsOf(t, row)
			if used == 0 {
				inspect(t, row, "in_service", "out of service", ends...)
			} else if off := slices.IndexFunc(ends, func(bus float64) bool { return on[c.BusRow(bus)] == 0 }); off >= 0 &&
				slices.ContainsFunc(ends, func(bus float64) bool { return isCut[c.BusRow(bus)] }) {
				e.report(disconnected, wrong+1, buses, c.BusRow(ends[off]), "in_service", "it is out of service, and the buses behind it have no supply")
			}
		}
	}
	switches := e.Net.Table("switch")
	bus, element, closed := switches.Floats("bus"), switches.Floats("element"), switches.FloatsOr("closed", 1)
	for row, kind := range switches.Texts("et") {
		if t := e.Net.Table(network.SwitchTargets[kind]); closed[row] == 0 && kind == "b" {
			inspect(switches, row, "closed", "open", bus[row], element[row])
		} else if at, _ := t.Row(int(element[row])); closed[row] == 0 {
			inspect(switches, row, "closed", "open", endsOf(t, at)...)
		}
	}
	grids := e.Net.Table("ext_grid")
	for row, used := range network.InService(grids) {
		if used == 0 && isCut[c.BusRow(grids.Floats("bus")[row])] {
			e.report(disconnected, wrong+2, grids, row, "in_service", "it is out of service, and its buses have no other supply")
		}
	}
	return true
}

// depths returns how many branches lie between each live node and a slack, plus one.
func depths(c *circuit.Circuit) []int {
	depth, graph := make([]int, len(c.Kind)), perunit.NewAdjacency(&c.System)
	var queue []int32
	for node, kind := range c.Kind {
		if kind == perunit.Slack {
			depth[node], queue = 1, append(queue, int32(node))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, end := range graph.EndsAt(queue[0]) {
			if next := c.NodeAt(end.Other()); depth[next] == 0 {
				depth[next], queue = depth[queue[0]]+1, append(queue, next)
			}
		}
	}
	return depth
}
