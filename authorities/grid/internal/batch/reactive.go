package batch

import (
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
)

// The ordinary power flow enforces reactive limits in rounds: it solves, fixes
// every source that is past a limit, and solves again. Where that ends depends
// on the way there, so a scenario takes the same rounds. Each round has a stage,
// the base case at that round, from which the scenario differs in few nodes.

// hold says what a PV node's sources do.
type hold int8

const (
	holdsVoltage hold = iota
	atMinimum
	atMaximum
	tripped
)

// regulator is the sources of a PV node, with their joint limits per unit.
type regulator struct {
	node       int32
	minQ, maxQ float64
}

// fixed returns the reactive power that the sources give whatever the voltage.
func (r *regulator) fixed(h hold) float64 {
	return [...]float64{atMinimum: r.minQ, atMaximum: r.maxQ, tripped: 0}[h]
}

type stage struct {
	*lanes.Base
	holds []hold // by regulator
}

// addStages prepares the lanes. Without reactive limits the base case is the only stage.
func (m *Model) addStages(matrix *newton.Matrix) {
	newStage := func(c *circuit.Circuit, v []complex128, holds []hold) stage {
		return stage{lanes.NewBase(&c.System, matrix, byPosition(matrix.Pattern, v, c.Kind), max(m.options.Tolerance, m.solution.Loosened)), holds}
	}
	if !m.options.QLimits {
		m.stages = []stage{newStage(m.Circuit, m.solution.V, nil)}
		return
	}
	m.listRegulators()
	c, holds, options := m.Circuit, make([]hold, len(m.regulators)), m.options
	for options.QLimits = false; ; {
		solution := powerflow.Solve(c, options)
		if !solution.Converged {
			m.stages = nil
			return
		}
		last := newStage(c, solution.V, holds)
		m.stages, holds = append(m.stages, last), slices.Clone(holds)
		if !m.limit(m.regulators, holds, nil, last.Injection) {
			return
		}
		c, options.Start = m.Clone(), solution.V
		for i, r := range m.regulators {
			if holds[i] != holdsVoltage {
				c.Kind[r.node] = perunit.PQ
				c.Power[r.node] += complex(0, r.fixed(holds[i]))
			}
		}
	}
}

func (m *Model) listRegulators() {
	m.regulatorAt = make([]int, len(m.Kind))
	for _, source := range m.Sources {
		if m.Kind[source.Node] != perunit.PV {
			continue
		}
		if m.regulatorAt[source.Node] == 0 {
			m.regulators = append(m.regulators, regulator{node: source.Node})
			m.regulatorAt[source.Node] = len(m.regulators)
		}
		m.regulators[m.regulatorAt[source.Node]-1].add(&source, m.BaseMVA)
	}
}

func (r *regulator) add(source *circuit.Source, baseMVA float64) {
	r.minQ, r.maxQ = r.minQ+source.MinQ/baseMVA, r.maxQ+source.MaxQ/baseMVA
}

// limit fixes each regulator that is past a limit, and reports whether there was one.
func (m *Model) limit(regulators []regulator, holds []hold, added []lanes.Injection, injection func(node int32) complex128) (changed bool) {
	// A source that rests on its limit must not trip on what the iteration leaves, which adds up over its neighbours.
	noise := 10 * m.options.Tolerance
	for i := range regulators {
		if r := &regulators[i]; holds[i] == holdsVoltage {
			q := imag(injection(r.node) - m.Power[r.node])
			for _, extra := range added {
				if extra.Node == r.node {
					q -= imag(extra.S)
				}
			}
			if q > r.maxQ+noise {
				holds[i], changed = atMaximum, true
			} else if q < r.minQ-noise {
				holds[i], changed = atMinimum, true
			}
		}
	}
	return changed
}

// rounds is a scenario's way through the stages.
type rounds struct {
	regulators []regulator
	holds      []hold
	dead       []int // regulators
}

func (m *Model) startRounds(s *Scenario, change *lanes.Change) rounds {
	r := rounds{regulators: m.regulators, holds: make([]hold, len(m.regulators))}
	if len(s.Sources) > 0 {
		r.regulators = slices.Clone(m.regulators)
	}
	for _, lost := range s.Sources {
		if node := m.Sources[lost].Node; m.regulatorAt[node] > 0 {
			i := m.regulatorAt[node] - 1
			r.regulators[i], r.holds[i] = regulator{node: node}, tripped
			s.remaining(m.Circuit, node, func(source *circuit.Source) {
				r.regulators[i].add(source, m.BaseMVA)
				r.holds[i] = holdsVoltage
			})
		}
	}
	for _, node := range change.Dead {
		if i := m.regulatorAt[node] - 1; i >= 0 {
			r.holds[i], r.dead = tripped, append(r.dead, i)
		}
	}
	return r
}

// from returns a scenario's change from a stage, given its change from the circuit.
func (r *rounds) from(m *Model, s *stage, change lanes.Change) lanes.Change {
	change.Power, change.Flip = slices.Clip(change.Power), nil
	for i, own := range r.holds {
		theirs := s.holds[i]
		if own == holdsVoltage && theirs == holdsVoltage {
			continue
		}
		flipped, gain := own == holdsVoltage || theirs == holdsVoltage, r.regulators[i].fixed(own)-m.regulators[i].fixed(theirs)
		if !flipped && gain == 0 || slices.Contains(r.dead, i) {
			continue
		}
		change.Power = append(change.Power, lanes.Injection{Node: r.regulators[i].node, S: complex(0, gain)})
		if flipped {
			change.Flip = append(change.Flip, r.regulators[i].node)
		}
	}
	return change
}
