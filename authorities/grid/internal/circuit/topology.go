package circuit

import (
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// addBuses fuses buses across closed switches: as branches, their huge
// admittances would drown the mismatch in rounding error.
func (c *Circuit) addBuses() {
	c.BaseKV, c.busOn = slices.Clip(c.buses.Floats("vn_kv")), network.InService(c.buses)
	fused, switches := sparse.NewSets(c.buses.Len()), c.Net.Table("switch")
	bus, element, closed, z := switches.Floats("bus"), switches.Floats("element"), column(switches, "closed", 1), column(switches, "z_ohm", 0)
	for row, et := range switches.Texts("et") {
		if et != "b" || closed.at(row) == 0 {
			continue
		}
		switch a, b := c.BusRow(bus[row]), c.BusRow(element[row]); {
		case c.busOn[a] == 0 || c.busOn[b] == 0:
		case z.at(row) > 0:
			c.SwitchRows = append(c.SwitchRows, row)
		default:
			fused.Join(int32(a), int32(b))
		}
	}
	c.NodeOf, c.Kind = fused, make([]perunit.Kind, c.buses.Len())
	for row := range fused {
		if fused[row] = fused.Find(int32(row)); c.busOn[row] == 0 {
			c.Kind[row] = perunit.Dead
		}
	}
}

// addNode returns a new node at the voltage level of another.
func (c *Circuit) addNode(like int32) int32 {
	c.BaseKV, c.Kind = append(c.BaseKV, c.BaseKV[like]), append(c.Kind, perunit.PQ)
	return int32(len(c.Kind) - 1)
}

// openSwitchedEnds gives each open end a node of its own, so that the branch
// stays energised from its other end.
func (c *Circuit) openSwitchedEnds() {
	switches := c.Net.Table("switch")
	bus, element, closed := switches.Floats("bus"), switches.Floats("element"), column(switches, "closed", 1)
	for row, et := range switches.Texts("et") {
		if et == "b" || closed.at(row) != 0 {
			continue
		}
		t := c.Net.Table(network.SwitchTargets[et])
		at, _ := t.Row(int(element[row]))
		side, branches := network.EndAt(t, at, bus[row]), c.BranchesAt(t.Name, at)
		end := &c.Branches[branches[0]].From
		if side > 0 {
			end = &c.Branches[branches[min(side, len(branches)-1)]].To
		}
		*end = c.addNode(*end)
	}
}

// Islands returns, for each node, the lowest node that active branches join it to.
func (c *Circuit) Islands() []int32 {
	islands := sparse.NewSets(len(c.Kind))
	for i := range c.Branches {
		if b := &c.Branches[i]; b.Active && c.Kind[b.From] != perunit.Dead && c.Kind[b.To] != perunit.Dead {
			islands.Join(b.From, b.To)
		}
	}
	for node, parent := range islands {
		islands[node] = islands[parent] // a parent is lower, and so already final
	}
	return islands
}

// MarkUnsupplied makes every node with no path to a slack Dead, and its branches inactive.
func (c *Circuit) MarkUnsupplied() {
	islands, supplied := c.Islands(), make([]bool, len(c.Kind))
	for node, kind := range c.Kind {
		if kind == perunit.Slack {
			supplied[islands[node]] = true
		}
	}
	for node, island := range islands {
		if !supplied[island] {
			c.Kind[node] = perunit.Dead
		}
	}
	if slices.Contains(c.Kind, perunit.Dead) {
		for i := range c.Branches {
			b := &c.Branches[i]
			b.Active = b.Active && c.Kind[b.From] != perunit.Dead && c.Kind[b.To] != perunit.Dead
		}
		c.blockDCLines()
	}
}

// Unsupplied returns the rows of the buses that are in service and have no path to a slack.
func (c *Circuit) Unsupplied() (rows []int) {
	for row, node := range c.NodeOf {
		if c.busOn[row] != 0 && c.Kind[node] == perunit.Dead {
			rows = append(rows, row)
		}
	}
	return rows
}
