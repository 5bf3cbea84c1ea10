package sequence

import (
	"fmt"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
	"capstone/kernel/capability"
	"capstone/kernel/table"
)

// Network is the admittances of one sequence, on the nodes and branches of a circuit.
type Network struct {
	Ports []perunit.TwoPort // by branch; zero for those that are not active
	Shunt []complex128      // by node
	// Held nodes have a given voltage: it takes the place of their current in a solve. It may be nil.
	Held []bool
}

// NewNetwork returns the network of these branches, with no shunts.
func NewNetwork(branches []perunit.Branch, nodes int) *Network {
	n := &Network{Ports: make([]perunit.TwoPort, len(branches)), Shunt: make([]complex128, nodes)}
	for i := range branches {
		if b := &branches[i]; b.Active {
			n.Ports[i] = b.TwoPort()
		}
	}
	return n
}

// Analyze orders the live nodes of a circuit, for all three sequences.
func Analyze(c *circuit.Circuit) *sparse.Pattern {
	system := perunit.System{Kind: make([]perunit.Kind, len(c.Kind)), Branches: c.Branches}
	for node, kind := range c.Kind {
		if kind == perunit.Dead {
			system.Kind[node] = kind
		}
	}
	return system.Analyze()
}

// Factor returns the factors of the admittance matrix.
func (n *Network) Factor(c *circuit.Circuit, p *sparse.Pattern) (*sparse.Complex, error) {
	f := sparse.NewComplex(p)
	for node, y := range n.Shunt {
		f.D[p.Pos[node]] = y
	}
	for i, y := range n.Ports {
		b := &c.Branches[i]
		if !b.Active {
			continue
		}
		if n.Held != nil && n.Held[b.From] {
			y.FT = 0
		}
		if n.Held != nil && n.Held[b.To] {
			y.TF = 0
		}
		f.Add(p.Pos[b.From], p.Pos[b.To], y.FF, y.FT, y.TF, y.TT)
	}
	for node, held := range n.Held {
		if held {
			f.D[p.Pos[node]] = 1
		}
	}
	if at := f.Factor(); at >= 0 {
		return nil, capability.Faultf(capability.Execute, "analysis_failed",
			"the impedances at %s are zero or cancel out, so the network has no solution", describe(c, p.Node[at]))
	}
	return f, nil
}

// describe names the bus or the equipment that a node belongs to.
func describe(c *circuit.Circuit, node int32) string {
	for i, b := range c.Branches {
		if int(node) >= len(c.NodeOf) && (b.From == node || b.To == node) {
			name, row := c.Element(i)
			return fmt.Sprintf("%s %d", name, c.Net.Table(name).Index[row])
		}
	}
	return fmt.Sprintf("bus %d", c.Net.Table("bus").Index[node])
}

// Currents returns what each node sends into the network at these voltages,
// which are by position. It is independent of the factors, and so checks them.
func (n *Network) Currents(c *circuit.Circuit, p *sparse.Pattern, v []complex128) (byNode []complex128) {
	byNode = make([]complex128, len(n.Shunt))
	for node, y := range n.Shunt {
		byNode[node] = y * v[p.Pos[node]]
	}
	for i := range n.Ports {
		b := &c.Branches[i]
		from, to := n.EndCurrents(i, v[p.Pos[b.From]], v[p.Pos[b.To]])
		byNode[b.From] += from
		byNode[b.To] += to
	}
	return byNode
}

// EndCurrents returns the current entering a branch at each end.
func (n *Network) EndCurrents(branch int, vf, vt complex128) (from, to complex128) {
	y := &n.Ports[branch]
	return y.FF*vf + y.FT*vt, y.TF*vf + y.TT*vt
}

// Live returns the rows of a table that are in service at a supplied bus.
func Live(c *circuit.Circuit, t *table.Table) (rows []int) {
	c.EachConnected(t, func(row, busRow int) {
		if c.Kind[c.NodeOf[busRow]] != perunit.Dead {
			rows = append(rows, row)
		}
	})
	return rows
}

// Active returns the rows of a table of branches that can carry current.
func Active(c *circuit.Circuit, t *table.Table) (rows []int) {
	branches := c.BranchesOf(t.Name)
	rows = make([]int, 0, t.Len())
	for i := range branches {
		if row := i * t.Len() / len(branches); branches[i].Active && (len(rows) == 0 || rows[len(rows)-1] != row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// Feeder is an external grid as an impedance behind its bus.
type Feeder struct {
	Row  int
	Node int32
	Z    complex128
}

// Feeders returns the external grids in service for the case "max" or "min". Their
// short-circuit power is taken to hold at the voltage factor of their node.
func Feeders(c *circuit.Circuit, d *Data, scCase string, factor func(node int32) float64) (feeders []Feeder) {
	t := c.Net.Table("ext_grid")
	rows, bus := Live(c, t), t.Floats("bus")
	mva, rx := d.Need(t, "s_sc_"+scCase+"_mva", rows), d.Need(t, "rx_"+scCase, rows)
	for _, row := range rows {
		node := c.Node(bus[row])
		feeders = append(feeders, Feeder{row, node, Impedance(factor(node)*c.BaseMVA/mva[row], rx[row])})
	}
	return feeders
}

// Generator is a synchronous machine as its subtransient impedance, with no correction.
type Generator struct {
	Feeder
	MVA, KV, XdPU float64
}

// Generators returns the generators in service.
func Generators(c *circuit.Circuit, d *Data) (generators []Generator) {
	t := c.Net.Table("gen")
	rows, bus := Live(c, t), t.Floats("bus")
	mva, kv, x := d.Need(t, "sn_mva", rows), d.Need(t, "vn_kv", rows), d.Need(t, "xdss_pu", rows)
	r := d.Need(t, "rdss_ohm", rows)
	for _, row := range rows {
		node := c.Node(bus[row])
		z := perunit.Scale(complex(r[row], x[row]*kv[row]*kv[row]/mva[row]), 1/c.BaseOhm(node))
		generators = append(generators, Generator{Feeder{row, node, z}, mva[row], kv[row], x[row]})
	}
	return generators
}
