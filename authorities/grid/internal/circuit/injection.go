package circuit

import (
	"math"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/table"
)

// Demands lists the tables of constant-power equipment, and the sign of its
// power as consumption.
var Demands = []struct {
	Table string
	Sign  float64
}{{"load", 1}, {"sgen", -1}}

// EachDemand visits the rows of such a table that are in service at a bus in
// service, with their scaled power in MVA.
func (c *Circuit) EachDemand(t *table.Table, visit func(row, busRow int, s complex128)) {
	bus, p, q, scaling := t.Floats("bus"), t.Floats("p_mw"), t.FloatsOr("q_mvar", 0), t.FloatsOr("scaling", 1)
	for row, on := range network.InService(t) {
		if at := c.BusRow(bus[row]); on != 0 && c.busOn[at] != 0 {
			visit(row, at, complex(p[row]*scaling[row], q[row]*scaling[row]))
		}
	}
}

func (c *Circuit) addLoads() {
	c.refuseSet(c.Net.Table("load"), "const_z_p_percent", "const_i_p_percent", "const_z_q_percent", "const_i_q_percent")
	for _, demand := range Demands {
		perMVA := demand.Sign / c.BaseMVA
		c.EachDemand(c.Net.Table(demand.Table), func(_, busRow int, s complex128) {
			c.Power[c.NodeOf[busRow]] -= perunit.Scale(s, perMVA)
		})
	}
}

// EachShunt visits the shunts in service with their consumption at 1 p.u., in MVA.
func (c *Circuit) EachShunt(visit func(row, busRow int, s complex128)) {
	t := c.Net.Table("shunt")
	bus, p, q, step, rated := t.Floats("bus"), t.FloatsOr("p_mw", 0), t.Floats("q_mvar"), t.FloatsOr("step", 1), t.Floats("vn_kv")
	for row, on := range network.InService(t) {
		if at := c.BusRow(bus[row]); on != 0 && c.busOn[at] != 0 {
			ratio := c.BaseKV[c.NodeOf[at]] / rated[row]
			if math.IsNaN(ratio) {
				ratio = 1
			}
			visit(row, at, perunit.Scale(complex(p[row], q[row]), step[row]*ratio*ratio))
		}
	}
}

func (c *Circuit) addShunts() {
	c.refuseSet(c.Net.Table("shunt"), "step_dependency_table")
	c.EachShunt(func(_, busRow int, s complex128) {
		c.Shunt[c.NodeOf[busRow]] += complex(real(s)/c.BaseMVA, -imag(s)/c.BaseMVA)
	})
}

// Source is a generator or an external grid in service. Powers are in MW and Mvar.
type Source struct {
	Table       string
	Row, BusRow int
	Node        int32
	Slack       bool
	P           float64
	MinQ, MaxQ  float64
}

// noLimit stands for a reactive limit that is not given, as in pandapower, so
// that sources on one bus share reactive power in the same way.
const noLimit = 1e9

func (c *Circuit) addSources() {
	c.Sources = make([]Source, 0, c.Net.Table("ext_grid").Len()+c.Net.Table("gen").Len())
	for _, name := range []string{"ext_grid", "gen"} {
		t, external := c.Net.Table(name), name == "ext_grid"
		bus, vm, va := t.Floats("bus"), t.Floats("vm_pu"), t.FloatsOr("va_degree", 0)
		p, scaling, slack := t.FloatsOr("p_mw", 0), t.FloatsOr("scaling", 1), t.FloatsOr("slack", 0)
		minQ, maxQ := t.FloatsOr("min_q_mvar", -noLimit), t.FloatsOr("max_q_mvar", noLimit)
		for row, on := range network.InService(t) {
			at := c.BusRow(bus[row])
			if on == 0 || c.busOn[at] == 0 {
				continue
			}
			s := Source{name, row, at, c.NodeOf[at], external || slack[row] != 0, p[row] * scaling[row], minQ[row], maxQ[row]}
			if c.Kind[s.Node] != perunit.PQ && math.Abs(c.Vm[s.Node]-vm[row]) > 1e-8 {
				c.problems.Add(t, row, "vm_pu", "another source holds the same bus at %v", c.Vm[s.Node])
			}
			if external {
				s.P, s.MinQ, s.MaxQ = 0, -noLimit, noLimit
				if !c.options.IgnoreShift {
					c.Va[s.Node] = va[row] * radiansPerDegree
				}
			}
			c.Vm[s.Node], c.Kind[s.Node] = vm[row], max(c.Kind[s.Node], perunit.PV)
			if s.Slack {
				c.Kind[s.Node] = perunit.Slack
			}
			c.Power[s.Node] += complex(s.P/c.BaseMVA, 0)
			c.Sources = append(c.Sources, s)
		}
	}
}
