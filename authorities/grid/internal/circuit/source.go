package circuit

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/kernel/table"
)

// Source is something in service that holds a node's voltage. Powers are
// injections in MW and Mvar.
type Source struct {
	// Table is ext_grid, gen, dcline (one source for each end) or xward (whose Node is its inner bus).
	Table       string
	Row, BusRow int
	Node        int32
	Slack       bool
	ToEnd       bool // of a dcline
	// Limited sources have stopped holding the voltage, and give Q.
	Limited    bool
	P, Q       float64
	MinQ, MaxQ float64
	Weight     float64 // its part in a distributed slack
}

// NoLimit stands for a reactive limit that is not given, as in pandapower, so
// that sources on one bus share reactive power in the same way.
const NoLimit = 1e9

func (c *Circuit) addSources() {
	grids, gens := c.Net.Table("ext_grid"), c.Net.Table("gen")
	c.Sources = make([]Source, 0, grids.Len()+gens.Len())
	vm, va, weight := grids.Floats("vm_pu"), column(grids, "va_degree", 0), column(grids, "slack_weight", 1)
	c.EachConnected(grids, func(row, busRow int) {
		node, angle := c.NodeOf[busRow], c.vectorShift(va.at(row))
		if c.Kind[node] == perunit.Slack && math.Abs(c.Va[node]-angle) > 1e-8 {
			c.problems.Add(grids, row, "va_degree", "another external grid holds the same bus at %.6g", c.Va[node]/radiansPerDegree)
		}
		c.Va[node] = angle
		// With no range, it leaves reactive power to a generator on its bus.
		c.addSource(grids, "vm_pu", vm[row], Source{Row: row, BusRow: busRow, Node: node, Slack: true, Weight: weight.at(row)})
	})
	p, scaling, slack, limits := c.activePower(gens), column(gens, "scaling", 1), column(gens, "slack", 0), c.reactiveLimits(gens)
	vm, weight = gens.Floats("vm_pu"), column(gens, "slack_weight", 0)
	c.EachConnected(gens, func(row, busRow int) {
		s := Source{Row: row, BusRow: busRow, Node: c.NodeOf[busRow], Slack: slack.at(row) != 0, P: p(row) * scaling.at(row), Weight: weight.at(row)}
		s.MinQ, s.MaxQ = limits(row)
		c.addSource(gens, "vm_pu", vm[row], s)
	})
	wards := c.Net.Table("xward")
	vm, weight = wards.Floats("vm_pu"), column(wards, "slack_weight", 0)
	c.EachConnected(wards, func(row, busRow int) {
		inner := c.BranchesOf("xward")[row].To
		c.addSource(wards, "vm_pu", vm[row], Source{Row: row, BusRow: busRow, Node: inner, MinQ: -NoLimit, MaxQ: NoLimit, Weight: weight.at(row)})
	})
	c.addDCLines()
}

func (c *Circuit) addSource(t *table.Table, field string, vm float64, s Source) {
	if c.Kind[s.Node] == perunit.PQ {
		c.Vm[s.Node], c.Kind[s.Node] = vm, perunit.PV
	} else if math.Abs(c.Vm[s.Node]-vm) > 1e-5 {
		c.problems.Add(t, s.Row, field, "another source holds the same bus at %v", c.Vm[s.Node])
	}
	if s.Slack {
		c.Kind[s.Node] = perunit.Slack
	}
	s.Table = t.Name
	c.Power[s.Node] += complex(s.P/c.BaseMVA, 0)
	c.Sources = append(c.Sources, s)
}

// addDCLines makes each link two sources, next to each other with the from end first.
func (c *Circuit) addDCLines() {
	t := c.Net.Table("dcline")
	p, percent, fixed := t.Floats("p_mw"), column(t, "loss_percent", 0), column(t, "loss_mw", 0)
	from, to := t.Floats("from_bus"), t.Floats("to_bus")
	for row, on := range network.InService(t) {
		ends := [2]int{c.BusRow(from[row]), c.BusRow(to[row])}
		if on == 0 || c.busOn[ends[0]] == 0 || c.busOn[ends[1]] == 0 {
			continue
		}
		sent := math.Abs(p[row])
		power := [2]float64{-sent, sent*(1-percent.at(row)/100) - fixed.at(row)}
		if p[row] <= 0 {
			power[0], power[1] = power[1], power[0]
		}
		for i, end := range []string{"from", "to"} {
			field := "vm_" + end + "_pu"
			c.addSource(t, field, t.Floats(field)[row], Source{
				Row: row, BusRow: ends[i], Node: c.NodeOf[ends[i]], ToEnd: i == 1, P: power[i],
				MinQ: column(t, "min_q_"+end+"_mvar", -NoLimit).at(row), MaxQ: column(t, "max_q_"+end+"_mvar", NoLimit).at(row),
			})
		}
	}
}

// blockDCLines takes out each link that has an unsupplied end, since power can
// neither come from there nor go there.
func (c *Circuit) blockDCLines() {
	for i := len(c.Sources) - 1; i > 0; i-- {
		if !c.Sources[i].ToEnd {
			continue
		}
		ends := [2]Source(c.Sources[i-1:])
		if c.Kind[ends[0].Node] != perunit.Dead && c.Kind[ends[1].Node] != perunit.Dead {
			continue
		}
		c.Sources = slices.Delete(c.Sources, i-1, i+1)
		i--
		for _, end := range ends {
			c.Power[end.Node] -= complex(end.P/c.BaseMVA, 0)
			if c.Kind[end.Node] == perunit.PV && !slices.ContainsFunc(c.Sources, func(s Source) bool { return s.Node == end.Node }) {
				c.Kind[end.Node] = perunit.PQ
			}
		}
		c.Note("dcline %d carries nothing, because an end is unsupplied", c.Net.Table("dcline").Index[ends[0].Row])
	}
}
