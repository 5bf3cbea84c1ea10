// Package flat reduces a network to the buses, π branches and injections that
// MATPOWER and PSS/E know. It works from the circuit that the power flow solves,
// so that what is written solves to the same state.
package flat

import (
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Case is a network in those terms. Powers are in MW and Mvar, and equipment refers to nodes.
type Case struct {
	*circuit.Circuit
	assemble.Report
	// Buses is indexed by node. A bus that a switch fuses with another has that one's node.
	Buses    []Bus
	Loads    []Load
	Shunts   []Load
	Machines []Machine
	Sections []Branch
}

// Bus is a bus with its solved voltage, if the network has a solution.
type Bus struct {
	assemble.Bus
	Node       int32
	Type       int // 1 load, 2 generator, 3 slack, 4 isolated
	Area, Zone float64
}

// Load is what something consumes at 1 p.u., with the parts of that which follow the voltage.
type Load struct {
	Node    int32
	S, I, Z complex128
}

// Machine is a source, or a static generator.
type Machine struct {
	assemble.Machine
	Node, Held int32
	Table      string
	Index      int
}

// Branch is a branch with its rating, which is zero if it has none.
type Branch struct {
	perunit.Branch
	Table       string
	Row         int
	Name, ID    string
	MVA         float64
	Transformer bool
}

// New flattens a validated network. Bus numbers stay if they are from 1 to highest.
func New(net *network.Network, highest int) (*Case, error) {
	c := &Case{}
	built, err := circuit.Build(net, c.storedModel(net))
	if err != nil {
		return nil, err
	}
	c.Circuit = built
	var v, outputs []complex128
	if slices.Contains(built.Kind, perunit.Slack) {
		if solution := powerflow.Solve(built, powerflow.Options{Tolerance: 1e-11}); solution.Converged {
			c.Circuit, v, outputs = solution.Circuit, solution.V, solution.Results("current").Outputs
		}
	}
	if v == nil && c.Regulated() {
		return nil, errors.New("its FACTS devices are written at their solved settings, and the power flow has no solution")
	} else if len(c.Devices) > 0 {
		c.Warn("FACTS devices are written as fixed at their solved settings", "")
	}
	c.addBuses(v, highest)
	c.addMachines(outputs)
	c.addLoads()
	c.noteLost()
	return c, c.addBranches()
}

// storedModel returns the model that the network's own options choose. Those that steer the solver have no place in a file.
func (c *Case) storedModel(net *network.Network) circuit.Options {
	options := powerflow.Widen(protocol.ACSettings{CalculateVoltageAngles: true})
	study.ApplyStored(net, nil, &options)
	for _, name := range []string{"distributed_slack", "enforce_q_lims", "tdpf"} {
		if net.StoredOptions()[name] == true {
			c.Warn("the format cannot hold the network's option "+name+", so the file solves without it", "")
		}
	}
	model, _ := powerflow.TranslateAll(net, options)
	return model
}

// noteLost lists what changes no power flow, but other studies.
func (c *Case) noteLost() {
	c.noteIdle(c.Net.Table("ext_grid"))
	c.noteIdle(c.Net.Table("dcline"))
	if c.Net.Table("controller").Len() > 0 {
		c.Warn("controllers are left out, and taps stay where they are", "")
	}
	for _, kind := range network.RatedBranches {
		t := c.Net.Table(kind)
		for row, percent := range t.FloatsOr("max_loading_percent", 100) {
			if percent != 100 {
				c.Warn("ratings are written in full, without their max_loading_percent", fmt.Sprint(kind, " ", t.Index[row]))
			}
		}
	}
}

func (c *Case) addBuses(v []complex128, highest int) {
	t := c.Net.Table("bus")
	low, high, area, zone := t.FloatsOr("min_vm_pu", 0), t.FloatsOr("max_vm_pu", 2), t.FloatsOr("area", 1), t.FloatsOr("zone", 1)
	perUnit, numbers := t.FloatsOr(network.PerUnitOnly, 0), slices.Clone(t.Index)
	if first, last := slices.Min(append(numbers, 1)), slices.Max(append(numbers, 0)); first < 0 || last+1+len(c.Kind)-t.Len() > highest {
		numbers = table.Sequence(t.Len() + 1)[1:]
		c.Warn("buses are numbered from 1 in their order, because the format cannot hold their indices", "")
	} else if first == 0 {
		for i := range numbers {
			numbers[i]++
		}
		c.Warn("each bus's number is its index plus 1, because the format counts from 1", "")
	}
	next := slices.Max(append(numbers, 0))
	for node := range c.Kind {
		b := Bus{Bus: assemble.Bus{KV: c.BaseKV[node], MaxVm: 2, Vm: 1}, Node: int32(node), Area: 1, Zone: 1}
		if node < t.Len() {
			b.Index, b.Name, b.MinVm, b.MaxVm = numbers[node], network.ElementName(t, node), low[node], high[node]
			b.Node, b.Area, b.Zone, b.KV = c.NodeOf[node], area[node], zone[node], b.KV*(1-perUnit[node])
		} else {
			next++
			b.Index, b.Name = next, "inner"
			c.Mention("star points, open branch ends and inner nodes are further buses", fmt.Sprint("bus ", next))
		}
		if b.Type = int(c.Kind[b.Node]) + 1; c.Kind[b.Node] == perunit.Slack {
			b.Degrees = c.Va[b.Node] * 180 / math.Pi
		} else if v != nil && v[b.Node] != 0 && !cmplx.IsNaN(v[b.Node]) {
			b.Degrees = cmplx.Phase(v[b.Node]) * 180 / math.Pi
		}
		if v != nil && c.Kind[b.Node] != perunit.Dead {
			b.Vm = cmplx.Abs(v[b.Node])
		}
		c.Buses = append(c.Buses, b)
	}
}

func (c *Case) machine(t *table.Table, row int, node int32) Machine {
	cell := func(name string) float64 { return t.Float(name, row) }
	return Machine{Node: node, Held: node, Table: t.Name, Index: t.Index[row], Machine: assemble.Machine{
		P: cell("p_mw"), MinP: cell("min_p_mw"), MaxP: cell("max_p_mw"), MinQ: cell("min_q_mvar"), MaxQ: cell("max_q_mvar"),
		MVA: cell("sn_mva"), Vm: cell("vm_pu"), Share: cell(network.ReactiveShare), Dispatchable: cell("controllable") == 1,
	}}
}

func (c *Case) addMachines(outputs []complex128) {
	remotes, listed := map[int32]circuit.Remote{}, map[int]bool{}
	for _, r := range c.Remotes {
		remotes[r.Node] = r
	}
	gens := c.Net.Table("gen")
	free, hasCosts := gens.FloatsOr("controllable", 1), c.Net.Table("poly_cost").Len()+c.Net.Table("pwl_cost").Len() > 0
	for i, s := range c.Sources {
		m := c.machine(c.Net.Table(s.Table), s.Row, s.Node)
		if m.P, m.Vm, m.InService = s.P, c.Vm[s.Node], true; outputs != nil && c.Kind[s.Node] != perunit.Dead {
			m.P, m.Q = real(outputs[i]), imag(outputs[i])
		}
		if r, ok := remotes[s.Node]; ok && !s.Slack && c.Kind[r.Held] < perunit.Slack {
			m.Held = r.Held
		}
		if s.Table == "dcline" || s.Table == "xward" {
			m.MinP, m.MaxP = s.P, s.P
			c.Warn("the ends of DC lines and the sources of extended wards are written as generators", fmt.Sprint(s.Table, " ", m.Index))
		}
		if s.Table == "gen" && !s.Slack && free[s.Row] == 0 && hasCosts {
			m.MinP, m.MaxP = s.P, s.P
			c.Mention("a generator that is not controllable has its set point as both its limits", fmt.Sprint("gen ", m.Index))
		}
		c.Machines, listed[s.Row] = append(c.Machines, m), listed[s.Row] || s.Table == "gen"
	}
	for _, d := range c.Devices {
		if d.Table == "ssc" && !d.Controlled { // it holds the voltage of its inner bus
			inner := c.Branches[d.Branch].To
			m := c.machine(c.Net.Table(d.Table), d.Row, inner)
			m.P, m.MinP, m.MaxP, m.Vm, m.InService = 0, 0, 0, c.Vm[inner], true
			c.Machines = append(c.Machines, m)
		}
	}
	for row, bus := range gens.Floats("bus") {
		if !listed[row] {
			c.Machines = append(c.Machines, c.machine(gens, row, c.Node(bus)))
		}
	}
}

// addLoads lists what is scheduled at each node, piece by piece and then whatever devices add.
func (c *Case) addLoads() {
	power, shunt, shares := slices.Clone(c.Power), slices.Clone(c.Shunt), c.LoadShares()
	for _, s := range c.Sources {
		power[s.Node] -= complex(s.P/c.BaseMVA, 0)
	}
	for _, demand := range circuit.Demands {
		t := c.Net.Table(demand.Table)
		c.noteIdle(t)
		c.EachDemand(t, func(row, busRow int, s complex128) {
			l := Load{Node: c.NodeOf[busRow], S: perunit.Scale(s, demand.Sign)}
			power[l.Node] += perunit.Scale(l.S, 1/c.BaseMVA)
			if t.Name == "load" {
				zip := shares(row, s)
				l.I, l.Z = zip.I, zip.Z
			} else if m := c.machine(t, row, l.Node); t.Name == "sgen" && m.Dispatchable && c.Kind[l.Node] != perunit.Dead {
				if m.P, m.Q, m.Vm, m.InService = real(s), imag(s), 1, true; c.Kind[l.Node] != perunit.PQ {
					m.Vm = c.Vm[l.Node] // all the machines at a bus must agree
				}
				c.Machines = append(c.Machines, m)
				return
			} else {
				c.Mention("static generators, storage, motors and wards are written as loads", fmt.Sprint(t.Name, " ", t.Index[row]))
			}
			c.Loads = append(c.Loads, l)
		})
	}
	for _, name := range circuit.Admittances {
		c.noteIdle(c.Net.Table(name))
		c.EachAdmittance(c.Net.Table(name), func(_, busRow int, s complex128) {
			c.Shunts = append(c.Shunts, Load{Node: c.NodeOf[busRow], S: s})
			shunt[c.NodeOf[busRow]] -= perunit.Scale(cmplx.Conj(s), 1/c.BaseMVA)
		})
	}
	const rounding = 1e-13
	for node := range power {
		if cmplx.Abs(power[node]) > rounding*max(1, cmplx.Abs(c.Power[node])) {
			c.Loads = append(c.Loads, Load{Node: int32(node), S: perunit.Scale(power[node], -c.BaseMVA)})
		}
		if cmplx.Abs(shunt[node]) > rounding*max(1, cmplx.Abs(c.Shunt[node])) {
			c.Shunts = append(c.Shunts, Load{Node: int32(node), S: perunit.Scale(cmplx.Conj(shunt[node]), c.BaseMVA)})
		}
	}
}

func (c *Case) noteIdle(t *table.Table) {
	for row, on := range network.InService(t) {
		if on == 0 {
			c.Mention("what is out of service is left out, except for generators and branches", fmt.Sprint(t.Name, " ", t.Index[row]))
		}
	}
}

func (c *Case) addBranches() error {
	ratings, ids := c.Ratings(true), map[string][]string{}
	for i, b := range c.Branches {
		kind, row := c.Element(i)
		t := c.Net.Table(kind)
		if b.ZAsym != 0 && b.Active {
			return fmt.Errorf("%s %d has an impedance that differs by direction, which the format cannot hold", kind, t.Index[row])
		} else if b.From == b.To && b.YFrom == 0 && b.YTo == 0 && b.Ratio == 1 && b.Shift == 0 || !b.Active && (cmplx.IsNaN(b.Z) || b.Z == 0 || !(b.Ratio > 0)) {
			c.Mention("a branch that can carry nothing is left out", fmt.Sprint(kind, " ", t.Index[row]))
			continue
		}
		if ids[kind] == nil {
			ids[kind] = t.Texts(assemble.IDField)
		}
		line := Branch{Branch: b, Table: kind, Row: row, Name: network.ElementName(t, row), ID: ids[kind][row], Transformer: kind == "trafo" || kind == "trafo3w"}
		if percent := max(ratings[i].From, ratings[i].To); percent > 0 {
			line.MVA = 100 * c.BaseMVA / percent
		}
		c.Sections = append(c.Sections, line)
	}
	return nil
}

// Or returns x, or a stand-in where it is not given.
func Or(x, fallback float64) float64 {
	if math.IsNaN(x) {
		return fallback
	}
	return x
}

// Ground adds the admittance at a branch's end to the node's shunts, for a format that cannot keep it on the branch.
func (c *Case) Ground(b *Branch, node int32, y complex128) {
	if b.Active && cmplx.Abs(y) > 1e-15 {
		c.Shunts = append(c.Shunts, Load{Node: node, S: perunit.Scale(cmplx.Conj(y), c.BaseMVA)})
		c.Warn("part of a branch's admittance to earth is written as a shunt at its bus, and so is no longer among the branch's losses", b.Name)
	}
}
