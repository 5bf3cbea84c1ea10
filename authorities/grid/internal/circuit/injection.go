package circuit

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/kernel/table"
)

// Demand is a table of equipment whose power is given, and the sign of that power as consumption.
type Demand struct {
	Table string
	Sign  float64
}

// Split returns an element's active power as load or as generation. Storage is whichever it acts as.
func (d Demand) Split(p float64) (load, generation float64) {
	if d.Sign > 0 && (d.Table != "storage" || p > 0) {
		return p, 0
	}
	return 0, -d.Sign * p
}

// Demands lists every such table.
var Demands = []Demand{{"load", 1}, {"sgen", -1}, {"storage", 1}, {"motor", 1}, {"ward", 1}, {"xward", 1}, {"asymmetric_load", 1}, {"asymmetric_sgen", -1}}

// EachDemand visits the rows of such a table that are in service at a bus in
// service, with their scaled power at 1 p.u., in MVA.
func (c *Circuit) EachDemand(t *table.Table, visit func(row, busRow int, s complex128)) {
	if t.Len() == 0 {
		return
	}
	power, scaling := c.ratedPower(t), column(t, "scaling", 1)
	c.EachConnected(t, func(row, busRow int) { visit(row, busRow, perunit.Scale(power(row), scaling.at(row))) })
}

// pair reads two columns as one complex number, with zero for null.
func pair(t *table.Table, p, q string) func(row int) complex128 {
	re, im := column(t, p, 0), column(t, q, 0)
	return func(row int) complex128 { return complex(re.at(row), im.at(row)) }
}

func (c *Circuit) ratedPower(t *table.Table) func(row int) complex128 {
	switch t.Name {
	case "ward", "xward":
		return pair(t, "ps_mw", "qs_mvar")
	case "asymmetric_load", "asymmetric_sgen":
		first, second, third := pair(t, "p_a_mw", "q_a_mvar"), pair(t, "p_b_mw", "q_b_mvar"), pair(t, "p_c_mw", "q_c_mvar")
		return func(row int) complex128 { return first(row) + second(row) + third(row) }
	case "motor":
		shaft, cos := t.Floats("pn_mech_mw"), t.Floats("cos_phi")
		loading, efficiency := column(t, "loading_percent", 100), column(t, "efficiency_percent", 100)
		return func(row int) complex128 {
			p := shaft[row] * loading.at(row) / efficiency.at(row)
			return complex(p, p*math.Sqrt(1/(cos[row]*cos[row])-1))
		}
	case "sgen":
		p, q := c.activePower(t), column(t, "q_mvar", 0)
		if !c.Options.ClipQ {
			return func(row int) complex128 { return complex(p(row), q.at(row)) }
		}
		limits := c.reactiveLimits(t)
		return func(row int) complex128 {
			low, high := limits(row)
			return complex(p(row), min(max(q.at(row), low), high))
		}
	}
	return pair(t, "p_mw", "q_mvar")
}

// activePower reads the unscaled p_mw of gens or sgens.
func (c *Circuit) activePower(t *table.Table) func(row int) float64 {
	p := column(t, "p_mw", 0)
	if !c.Options.ClipP {
		return p.at
	}
	low, high := column(t, "min_p_mw", math.Inf(-1)), column(t, "max_p_mw", math.Inf(1))
	return func(row int) float64 { return min(max(p.at(row), low.at(row)), high.at(row)) }
}

// Clips reports whether limits may cut the given power of a gen or an sgen, or its reactive range follows that power.
func (c *Circuit) Clips() bool {
	limited := func(field string) bool {
		return slices.ContainsFunc(c.Net.Table("sgen").Floats(field), func(mvar float64) bool { return !math.IsNaN(mvar) })
	}
	return c.Options.ClipP || c.Options.ClipQ && (limited("min_q_mvar") || limited("max_q_mvar") || c.Net.Table(network.CapabilityTable).Len() > 0)
}

// LoadShares returns a function that gives the constant-current and
// constant-impedance parts of a load's power s. Its Node is not set.
func (c *Circuit) LoadShares() func(row int, s complex128) perunit.ZIP {
	if c.Options.ConstantPower {
		return func(int, complex128) perunit.ZIP { return perunit.ZIP{} }
	}
	t := c.Net.Table("load")
	ip, iq := column(t, "const_i_p_percent", 0), column(t, "const_i_q_percent", 0)
	zp, zq := column(t, "const_z_p_percent", 0), column(t, "const_z_q_percent", 0)
	return func(row int, s complex128) perunit.ZIP {
		p, q := real(s)*0.01, imag(s)*0.01
		return perunit.ZIP{I: complex(p*ip.at(row), q*iq.at(row)), Z: complex(p*zp.at(row), q*zq.at(row))}
	}
}

// ShareAppender returns a function that appends those parts of what a load injects at a node, if it has any.
func (c *Circuit) ShareAppender() func(to []perunit.ZIP, row int, node int32, s complex128) []perunit.ZIP {
	shares := c.LoadShares()
	return func(to []perunit.ZIP, row int, node int32, s complex128) []perunit.ZIP {
		if zip := shares(row, s); zip.I != 0 || zip.Z != 0 {
			zip.Node = node
			return append(to, zip)
		}
		return to
	}
}

func (c *Circuit) addDemands() {
	appendShares := c.ShareAppender()
	for _, demand := range Demands {
		injected, isLoad := -demand.Sign/c.BaseMVA, demand.Table == "load"
		c.EachDemand(c.Net.Table(demand.Table), func(row, busRow int, s complex128) {
			node, s := c.NodeOf[busRow], perunit.Scale(s, injected)
			c.Power[node] += s
			if isLoad {
				c.ZIP = appendShares(c.ZIP, row, node, s)
			}
		})
	}
}

// Admittances lists the tables of equipment that is, or includes, a fixed admittance to earth.
var Admittances = []string{"shunt", "ward", "xward"}

// EachAdmittance visits the rows of such a table that are in service at a bus
// in service, with that admittance's consumption at 1 p.u., in MVA.
func (c *Circuit) EachAdmittance(t *table.Table, visit func(row, busRow int, s complex128)) {
	if t.Name != "shunt" {
		power := pair(t, "pz_mw", "qz_mvar")
		c.EachConnected(t, func(row, busRow int) { visit(row, busRow, power(row)) })
		return
	}
	p, q, step, rated := column(t, "p_mw", 0), column(t, "q_mvar", 0), column(t, "step", 1), column(t, "vn_kv", 0)
	stepOf, tabled := c.Net.CharacteristicRows(t), pair(c.Net.Table(network.ShuntTable), "p_mw", "q_mvar")
	c.EachConnected(t, func(row, busRow int) {
		s := perunit.Scale(complex(p.at(row), q.at(row)), step.at(row))
		if at, ok := stepOf[row]; ok {
			s = tabled(at)
		}
		if kv, base := rated.at(row), c.BaseKV[c.NodeOf[busRow]]; kv != 0 && kv != base {
			s = perunit.Scale(s, base*base/(kv*kv))
		}
		visit(row, busRow, s)
	})
}

func (c *Circuit) addShunts() {
	perMVA := 1 / c.BaseMVA
	for _, name := range Admittances {
		c.EachAdmittance(c.Net.Table(name), func(_, busRow int, s complex128) {
			c.Shunt[c.NodeOf[busRow]] += complex(real(s)*perMVA, -imag(s)*perMVA)
		})
	}
}
