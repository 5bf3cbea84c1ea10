package batch

import (
	"math"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/sparse"
	"capstone/kernel/table"
)

// The sections of a meter, in the order of a limits.Set.
const (
	Lines = iota
	Trafos
	Trafo3ws
	Buses
	sectionCount
)

// Section is the rows of a meter that belong to one table, in that table's order.
type Section struct {
	Table      *table.Table
	First, End int
}

// Meter lists what is measured in each scenario, one to a row: the loading of
// every line and transformer and, in AC, the voltage of every bus. The row of a
// line or a two-winding transformer is its branch's number.
type Meter struct {
	Sections [sectionCount]Section

	circuit *circuit.Circuit
	pattern *sparse.Pattern
	ratings []circuit.Rating
	gauges  []lanes.Gauge // by branch, with each winding of a trafo3w
	buses   []int32       // positions
}

func newMeter(c *circuit.Circuit, pattern *sparse.Pattern, byPower, ac bool) *Meter {
	m := &Meter{circuit: c, pattern: pattern, ratings: c.Ratings(byPower)}
	for section, name := range network.RatedBranches {
		m.Sections[section] = Section{c.Net.Table(name), c.First[name], c.First[name] + c.Net.Table(name).Len()}
	}
	m.gauges = make([]lanes.Gauge, c.First["trafo3w"]+len(c.BranchesOf("trafo3w")))
	for i := range m.gauges {
		r := &m.ratings[i]
		if math.IsInf(r.From+r.To, 0) { // a rating of zero is no rating
			r.From, r.To = math.NaN(), math.NaN()
		}
		b := &c.Branches[i]
		m.gauges[i] = lanes.Gauge{WeightFrom: r.From * r.From, WeightTo: r.To * r.To, From: pattern.Pos[b.From], To: pattern.Pos[b.To]}
		if b.Active && ac {
			m.gauges[i].TwoPort = b.TwoPort()
		}
	}
	for row := range m.Sections[Trafo3ws].Table.Len() {
		// Iron losses at the star point are the transformer's too.
		hv := c.First["trafo3w"] + 3*row
		m.gauges[hv].TT += c.Shunt[c.Branches[hv].To]
	}
	if ac {
		m.buses = make([]int32, len(c.NodeOf))
		for row, node := range c.NodeOf {
			m.buses[row] = pattern.Pos[node]
		}
	}
	m.Sections[Buses] = Section{c.Net.Table("bus"), len(m.gauges), len(m.gauges) + len(m.buses)}
	return m
}

// Rows returns the number of rows.
func (m *Meter) Rows() int { return m.Sections[Buses].End }

// SectionOf returns the section that a row is in.
func (m *Meter) SectionOf(row int) (section int) {
	for row >= m.Sections[section].End {
		section++
	}
	return section
}

// Measured returns the table and the index of what a row measures. Row -1 has no kind.
func (m *Meter) Measured(row int) (kind string, index int) {
	if row < 0 {
		return "", 0
	}
	s := &m.Sections[m.SectionOf(row)]
	return s.Table.Name, s.Table.Index[row-s.First]
}

// BranchRow returns the row that measures a branch of a line or a transformer.
func (m *Meter) BranchRow(branch int) int {
	if first := m.Sections[Trafo3ws].First; branch > first {
		return first + (branch-first)/3
	}
	return branch
}

// Weights returns the DC loading in percent that 1 p.u. of flow gives each branch of a line or a transformer.
func (m *Meter) Weights() []float64 {
	weights := make([]float64, len(m.gauges))
	for i := range weights {
		weights[i] = m.linearWeight(m.circuit.DCVoltage, i)
	}
	return weights
}

func (m *Meter) linearWeight(vm func(node int32) float64, branch int) float64 {
	b := &m.circuit.Branches[branch]
	if math.IsNaN(vm(b.From) + vm(b.To)) {
		return math.NaN()
	}
	return m.ratings[branch].Loading(1, 1, vm(b.From), vm(b.To))
}
