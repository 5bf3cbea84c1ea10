// Package circuit turns a network's equipment into a per-unit system, and
// remembers which node or branch each piece of equipment became.
package circuit

import (
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/table"
)

// Options chooses among the ways to model equipment. The zero value is the default.
type Options struct {
	PiTransformers bool // the π model in place of the T model
	IgnoreShift    bool // leave out the transformers' vector-group shift and the slacks' angles
}

// Circuit is a network as a per-unit system. Bus row r is node r, unless
// closed switches fuse it with an earlier one. Further nodes stand for open
// branch ends.
type Circuit struct {
	perunit.System
	Net     *network.Network
	BaseMVA float64
	BaseKV  []float64 // by node
	NodeOf  []int32   // by bus row
	// First gives the position in Branches of each branch table's row 0.
	First   map[string]int
	Sources []Source

	options  Options
	buses    *table.Table
	busOn    []float64
	problems network.Problems
}

// Build models a validated network. Its error is network.Problems.
func Build(net *network.Network, options Options) (*Circuit, error) {
	c := &Circuit{Net: net, BaseMVA: net.SnMVA, First: map[string]int{}, options: options, buses: net.Table("bus")}
	c.refuseUnmodelled()
	c.addBuses()
	c.Branches = make([]perunit.Branch, 0, net.Table("line").Len()+net.Table("trafo").Len())
	c.addLines()
	c.addTransformers()
	c.openSwitchedEnds()
	n := len(c.Kind)
	c.Shunt, c.Power, c.Vm, c.Va = make([]complex128, n), make([]complex128, n), make([]float64, n), make([]float64, n)
	c.addLoads()
	c.addShunts()
	c.addSources()
	c.markUnsupplied()
	return c, c.problems.Err()
}

// BusRow returns the row of a bus, given as a cell of another table.
func (c *Circuit) BusRow(bus float64) int {
	row, _ := c.buses.Row(int(bus)) // validation has found it
	return row
}

// Node returns the node of a bus, given as a cell of another table.
func (c *Circuit) Node(bus float64) int32 { return c.NodeOf[c.BusRow(bus)] }

// BranchesOf returns the branches of a table, by row.
func (c *Circuit) BranchesOf(name string) []perunit.Branch {
	return c.Branches[c.First[name]:][:c.Net.Table(name).Len()]
}

// unmodelled lists the equipment that a power flow may not silently leave out.
var unmodelled = []string{
	"trafo3w", "impedance", "ward", "xward", "storage", "motor", "dcline", "svc", "tcsc", "ssc",
	"asymmetric_load", "asymmetric_sgen", "vsc", "vsc_stacked", "vsc_bipolar", "b2b_vsc", "line_dc", "load_dc", "source_dc",
}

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

// refuseSet reports rows in service that use a feature that is not modelled.
func (c *Circuit) refuseSet(t *table.Table, fields ...string) {
	on := network.InService(t)
	for _, field := range fields {
		if t.Column(field) == nil {
			continue
		}
		for row, x := range t.FloatsOr(field, 0) {
			if x != 0 && on[row] != 0 {
				c.problems.Add(t, row, field, "this setting is not modelled")
			}
		}
	}
}
