package circuit

import (
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
)

// sets is a union-find forest whose roots are each set's lowest member.
type sets []int32

func newSets(n int) sets {
	s := make(sets, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

func (s sets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) join(a, b int32) {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
}

// addBuses fuses buses across closed switches: as branches, their huge
// admittances would drown the mismatch in rounding error.
func (c *Circuit) addBuses() {
	c.BaseKV, c.busOn = slices.Clone(c.buses.Floats("vn_kv")), network.InService(c.buses)
	fused, switches := newSets(c.buses.Len()), c.Net.Table("switch")
	c.refuseSet(switches, "z_ohm")
	bus, element, closed := switches.Floats("bus"), switches.Floats("element"), switches.FloatsOr("closed", 1)
	for row, et := range switches.Texts("et") {
		if et == "b" && closed[row] != 0 {
			if a, b := c.BusRow(bus[row]), c.BusRow(element[row]); c.busOn[a] != 0 && c.busOn[b] != 0 {
				fused.join(int32(a), int32(b))
			}
		}
	}
	c.NodeOf, c.Kind = fused, make([]perunit.Kind, c.buses.Len())
	for row := range fused {
		if fused[row] = fused.find(int32(row)); c.busOn[row] == 0 {
			c.Kind[row] = perunit.Dead
		}
	}
}

// detach gives a branch's end a node of its own, so that the branch stays
// energised from its other end.
func (c *Circuit) detach(end *int32) {
	c.BaseKV, c.Kind = append(c.BaseKV, c.BaseKV[*end]), append(c.Kind, perunit.PQ)
	*end = int32(len(c.Kind) - 1)
}

func (c *Circuit) openSwitchedEnds() {
	switches := c.Net.Table("switch")
	bus, element, closed := switches.Floats("bus"), switches.Floats("element"), switches.FloatsOr("closed", 1)
	for row, et := range switches.Texts("et") {
		columns, ok := map[string][2]string{"l": {"from_bus", "to_bus"}, "t": {"hv_bus", "lv_bus"}}[et]
		if !ok || closed[row] != 0 {
			continue
		}
		t := c.Net.Table(network.SwitchTargets[et])
		at, _ := t.Row(int(element[row]))
		switch branch := &c.BranchesOf(t.Name)[at]; bus[row] {
		case t.Floats(columns[1])[at]:
			c.detach(&branch.To)
		case t.Floats(columns[0])[at]:
			c.detach(&branch.From)
		default:
			c.problems.Add(switches, row, "bus", "bus %v is not an end of %s %v", bus[row], t.Name, element[row])
		}
	}
}

// markUnsupplied makes every node with no path to a slack Dead, and its branches inactive.
func (c *Circuit) markUnsupplied() {
	islands := newSets(len(c.Kind))
	for i := range c.Branches {
		b := &c.Branches[i]
		if b.Active = b.Active && c.Kind[b.From] != perunit.Dead && c.Kind[b.To] != perunit.Dead; b.Active {
			islands.join(b.From, b.To)
		}
	}
	supplied := make([]bool, len(c.Kind))
	for node, kind := range c.Kind {
		if kind == perunit.Slack {
			supplied[islands.find(int32(node))] = true
		}
	}
	for node := range c.Kind {
		if !supplied[islands.find(int32(node))] {
			c.Kind[node] = perunit.Dead
		}
	}
	for i := range c.Branches {
		b := &c.Branches[i]
		b.Active = b.Active && c.Kind[b.From] != perunit.Dead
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
