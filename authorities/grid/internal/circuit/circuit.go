// Package circuit turns a network's equipment into a per-unit system, and
// remembers which node or branch each piece of equipment became.
package circuit

import (
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/kernel/table"
)

const radiansPerDegree = math.Pi / 180

// Options chooses among the ways to model equipment. The zero value is the default.
type Options struct {
	PiTransformers  bool    // the π model in place of the T model
	IgnoreShift     bool    // leave out the transformers' vector-group shift and the slacks' angles
	IgnoreTaps      bool    // every transformer at its rated ratio
	Trafo3wLosses   string  // where the iron losses are: hv (the default), mv, lv or star
	SwitchRX        float64 // R/X of a switch with an impedance; zero means 2
	ConstantPower   bool    // ignore the voltage dependence of loads
	LineTemperature bool    // correct each line's resistance to its temperature
	ClipP           bool    // keep the active power of gens and sgens within their limits
	ClipQ           bool    // keep the reactive power of sgens within their limits, and use capability curves
	Fault           bool    // only the branches, with every external grid and generator supplying its island
}

// Circuit is a network as a per-unit system. Bus row r is node r, unless
// closed switches fuse it with an earlier one. Further nodes stand for open
// branch ends, star points, and the inner buses of extended wards and SSCs.
type Circuit struct {
	perunit.System
	Net     *network.Network
	Options Options
	BaseMVA float64
	BaseKV  []float64 // by node
	NodeOf  []int32   // by bus row
	// First gives the position in Branches of the first branch of each of branchTables.
	First map[string]int
	// SwitchRows holds the row of each switch that is a branch: those that are
	// closed between buses and have an impedance.
	SwitchRows []int
	// Referral takes an impedance from per unit of a transformer's rating to per unit of
	// its branch. It has an entry for each branch of trafo and trafo3w.
	Referral []float64
	Sources  []Source
	Devices  []Device
	Remotes  []Remote
	// Notes are assumptions that the network's data made necessary.
	Notes []string

	buses    *table.Table
	busOn    []float64
	problems network.Problems
}

// Build models a validated network. Its error is network.Problems.
func Build(net *network.Network, options Options) (*Circuit, error) {
	c := &Circuit{Net: net, Options: options, BaseMVA: net.SnMVA, First: map[string]int{}, buses: net.Table("bus")}
	c.refuseUnmodelled()
	c.addBuses()
	c.addBranches()
	c.openSwitchedEnds()
	n := len(c.Kind)
	c.Shunt, c.Power, c.Vm, c.Va = make([]complex128, n), make([]complex128, n), make([]float64, n), make([]float64, n)
	if options.Fault {
		for _, name := range []string{"ext_grid", "gen"} {
			c.EachConnected(net.Table(name), func(_, busRow int) { c.Kind[c.NodeOf[busRow]] = perunit.Slack })
		}
		c.addSeriesReactors()
	} else {
		c.addDemands()
		c.addShunts()
		c.addStarLosses()
		c.addSources()
		c.addRemotes()
		c.addEndShunts()
		c.addDevices()
	}
	c.MarkUnsupplied()
	return c, c.problems.Err()
}

// Clone returns a copy whose system, sources and devices can be changed.
func (c *Circuit) Clone() *Circuit {
	d := *c
	d.System = perunit.System{
		Kind: slices.Clone(c.Kind), Branches: slices.Clone(c.Branches), Shunt: slices.Clone(c.Shunt),
		Power: slices.Clone(c.Power), ZIP: slices.Clone(c.ZIP), Vm: slices.Clone(c.Vm), Va: slices.Clone(c.Va),
	}
	d.Sources, d.Devices, d.Notes = slices.Clone(c.Sources), slices.Clone(c.Devices), slices.Clip(c.Notes)
	return &d
}

// BusRow returns the row of a bus, given as a cell of another table.
func (c *Circuit) BusRow(bus float64) int {
	row, _ := c.buses.Row(int(bus)) // validation has found it
	return row
}

// Node returns the node of a bus, given as a cell of another table.
func (c *Circuit) Node(bus float64) int32 { return c.NodeOf[c.BusRow(bus)] }

// EachConnected visits the rows of a table that are in service at a bus in service.
func (c *Circuit) EachConnected(t *table.Table, visit func(row, busRow int)) {
	bus := t.Floats("bus")
	for row, on := range network.InService(t) {
		if at := c.BusRow(bus[row]); on != 0 && c.busOn[at] != 0 {
			visit(row, at)
		}
	}
}

// BaseOhm returns the impedance that is 1 p.u. at a node.
func (c *Circuit) BaseOhm(node int32) float64 { return c.BaseKV[node] * c.BaseKV[node] / c.BaseMVA }

// Note adds an assumption.
func (c *Circuit) Note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// unmodelled lists the equipment that a power flow may not silently leave out.
var unmodelled = []string{"vsc", "vsc_stacked", "vsc_bipolar", "b2b_vsc", "bi_vsc", "line_dc", "load_dc", "source_dc"}

func (c *Circuit) refuseUnmodelled() {
	for _, name := range unmodelled {
		t := c.Net.Table(name)
		for row, on := range network.InService(t) {
			if on != 0 {
				c.problems.Add(t, row, "", "this kind of equipment is not modelled")
			}
		}
	}
}

// optional is a column that most networks lack, read without making a copy.
type optional struct {
	values   []float64
	fallback float64
}

func column(t *table.Table, name string, fallback float64) optional {
	if c := t.Column(name); c != nil {
		return optional{c.Floats, fallback}
	}
	return optional{nil, fallback}
}

func (o optional) at(row int) float64 {
	if row < len(o.values) && !math.IsNaN(o.values[row]) {
		return o.values[row]
	}
	return o.fallback
}
