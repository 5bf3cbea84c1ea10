// Package batch solves many variants of one circuit and reads their results.
//
// Each variant takes the fastest path that is exact for it: vector lanes on the
// base case's factors, or else the ordinary power flow.
package batch

import (
	"cmp"
	"math/cmplx"
	"slices"
	"sync"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/sparse"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
)

// Model is a circuit with its base case solved, ready for its variants.
type Model struct {
	*circuit.Circuit
	*Meter
	// Base holds the base case in lane 0. Nothing else of it is known unless that is Solved.
	Base *Sheet
	// Linear is nil in an AC model.
	Linear *Linear

	options  powerflow.Options
	solution *powerflow.Solution
	// stages is empty if the circuit is more than the lanes can take.
	stages     []stage
	regulators []regulator
	// regulatorAt gives one more than the number of each node's regulator, or 0.
	regulatorAt []int
	links       bool // there are DC lines
	islands     func() *Islands
}

// Linear is the factored DC power flow of a model.
type Linear struct {
	B *sparse.Symmetric
	// Flows is what enters each branch at its from end in the base case, per unit.
	Flows []float64
	// exact is false if a pivot cancelled out, so that the factors only approximate B.
	exact  bool
	gauges []lanes.LinearGauge
}

// Build returns the circuit that a study with these options solves.
func Build(net *network.Network, settings protocol.ACSettings) (*circuit.Circuit, error) {
	model, _ := powerflow.Translate(settings)
	return powerflow.Build(net, model)
}

// OpenAC models a network and solves its base case.
func OpenAC(net *network.Network, settings protocol.ACSettings) (*Model, error) {
	c, err := Build(net, settings)
	if err != nil {
		return nil, err
	}
	return NewAC(c, settings), nil
}

// NewAC solves a circuit's base case.
func NewAC(c *circuit.Circuit, settings protocol.ACSettings) *Model {
	matrix := newton.NewMatrix(&c.System)
	m := newModel(c, matrix.Pattern, settings.TrafoLoading, true)
	_, m.options = powerflow.Translate(settings)
	m.options.Tolerance = cmp.Or(m.options.Tolerance, 1e-8)
	m.solution = powerflow.Solve(c, m.options)
	if m.Base.Solved[0] = m.solution.Converged && !m.solution.LowVoltage; m.Base.Solved[0] {
		m.Base.setVoltages(0, m.solution.V, c.Kind)
		// A bound on the iterations below the default is a demand that only Newton's method can meet.
		if m.Fixed() && cmp.Or(settings.MaxIteration, 10) >= 10 {
			m.addStages(matrix)
		}
	}
	m.Base.measure(m.Base.voltages())
	return m
}

// Fixed reports whether, reactive limits aside, nothing in an AC model answers to
// its solution: no voltage-dependent load, no controller and no distributed slack.
func (m *Model) Fixed() bool {
	return len(m.ZIP)+len(m.Remotes) == 0 && !m.Regulated() && !m.options.DistributedSlack
}

// NewPhased returns a model that only measures, for a study that solves in three phases by itself.
func NewPhased(c *circuit.Circuit, pattern *sparse.Pattern) *Model {
	return &Model{Circuit: c, Meter: newMeter(c, pattern, false, true)}
}

// OpenDC models a network and solves its base case.
func OpenDC(net *network.Network, settings protocol.DCSettings, equipment protocol.EquipmentModels) (*Model, error) {
	c, err := powerflow.BuildDC(net, settings, equipment)
	if err != nil {
		return nil, err
	}
	dc := newton.NewDC(&c.System, c.Analyze())
	m := newModel(c, dc.B.Pattern, settings.TrafoLoading, false)
	va, mismatch := dc.Angles(powerflow.DCTolerance)
	m.Linear = &Linear{B: dc.B, Flows: c.LinearFlows(va), exact: !dc.B.Nudged, gauges: make([]lanes.LinearGauge, len(m.gauges))}
	for i := range m.gauges {
		b, weight := &c.Branches[i], m.linearWeight(c.DCVoltage, i)
		g := lanes.LinearGauge{Base: weight * m.Linear.Flows[i], From: dc.B.Pos[b.From], To: dc.B.Pos[b.To]}
		if b.Active {
			g.Slope = weight * b.Susceptance()
		}
		m.Linear.gauges[i] = g
	}
	m.Base.Solved[0] = mismatch < powerflow.DCTolerance
	m.Base.setFlows(0, c, m.Linear.Flows)
	m.Base.finish()
	return m, nil
}

func newModel(c *circuit.Circuit, pattern *sparse.Pattern, trafoLoading string, ac bool) *Model {
	m := &Model{Circuit: c, Meter: newMeter(c, pattern, trafoLoading == "power", ac), links: c.Net.Table("dcline").Len() > 0,
		islands: sync.OnceValue(func() *Islands { return NewIslands(c) })}
	m.Base = m.newSheet()
	m.Base.add(0, &Scenario{}, Cut{})
	return m
}

// Islands returns what finds the nodes that outages cut off.
func (m *Model) Islands() *Islands { return m.islands() }

// Solution returns the AC base case.
func (m *Model) Solution() *powerflow.Solution { return m.solution }

// Unsolved returns the outcome of a study whose base case has no solution, or nil if it has one.
func (m *Model) Unsolved() *study.Outcome {
	if m.Base.Solved[0] {
		return nil
	}
	return &study.Outcome{Status: study.NonConverged, Summary: map[string]any{"converged": false},
		Assumptions: []string{"the base case has no normal power-flow solution; powerflow.ac and diagnostic.run say why"}}
}

// Assumptions returns what every result of the model rests on.
func (m *Model) Assumptions() []string {
	if m.Linear != nil {
		return slices.Concat(m.Notes, powerflow.DCAssumptions(m.Circuit))
	}
	return append(slices.Clone(m.Notes), powerflow.LimitsAssumption(m.options.QLimits))
}

// byPosition orders voltages for the lanes, with NaN where there is no supply.
func byPosition(p *sparse.Pattern, v []complex128, kind []perunit.Kind) []complex128 {
	ordered := newton.ByPosition(p, v)
	for node, k := range kind {
		if k == perunit.Dead {
			ordered[p.Pos[node]] = cmplx.NaN()
		}
	}
	return ordered
}
