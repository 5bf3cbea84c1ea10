package threephase

import (
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/sequence"
)

// solver finds the voltages for a load case in each lane. It repeats
//
//	I = conj(S/V) in each phase,  V = Y⁻¹·I in each sequence
//
// with the same factors throughout.
//
// Reference: Chen, Chen, Hwang, Kotas and Chebli, IEEE Trans. Power Delivery 6(3), 1991.
type solver struct {
	*model
	x     []lanes.Phasors // laid out as the program says, and then any spare entries
	power []lanes.Phasors // injected in each phase of each outlet
	// generation is by source and lane, in MW.
	generation []lanes.Reals
	limit      float64
	positive   *regulation
}

// regulation solves the positive sequence by Newton's method, for generators that hold their voltage.
type regulation struct {
	newton    *newton.Solver
	start     []complex128 // by node
	scheduled []complex128
	v         []complex128
}

func (m *model) newSolver(spare int) *solver {
	s := &solver{model: m, x: lanes.Make[lanes.Phasors](int(m.zero) + 1 + spare), power: lanes.Make[lanes.Phasors](3 * len(m.outlets)),
		generation: make([]lanes.Reals, len(m.sources)), limit: m.tolerance()}
	for at, v := range m.constants {
		s.x[at].Fill(v)
	}
	if m.regulated {
		n := len(m.Kind)
		s.positive = &regulation{newton.NewSolver(newton.NewMatrix(&m.System), m.Kind),
			powerflow.Solve(m.Circuit, powerflow.Options{}).V, make([]complex128, n), make([]complex128, n)}
	}
	return s
}

// clear takes all load and generation off every lane.
func (s *solver) clear() {
	clear(s.power)
	clear(s.generation)
}

// connect adds an element's power, in MVA and in its own sign, to a lane.
func (s *solver) connect(d *demand, lane int, mva *sequence.Triple) {
	scale, phases := -3*d.sign/s.BaseMVA, s.power[3*d.outlet:][:3]
	for k := range phases {
		phases[k].Re[lane] += scale * real(mva[k])
		phases[k].Im[lane] += scale * imag(mva[k])
	}
}

func (s *solver) outletCurrents() []lanes.Phasors { return s.x[s.currents:][:len(s.power)] }

// restart goes back to the voltages of the unloaded network.
func (s *solver) restart() {
	clear(s.outletCurrents())
	lanes.Combine(s.steps, s.x)
	if s.positive != nil {
		for node, v := range s.positive.start {
			s.x[s.triple(int32(node))+1].Fill(v)
		}
	}
}

// solve iterates from the present voltages until the first lanes have all converged or failed.
func (s *solver) solve(used int) (converged [lanes.Width]bool, iterations int) {
	var failed [lanes.Width]bool
	for busy := true; busy && iterations < s.maxIteration(); iterations++ {
		lanes.Combine(s.terminals, s.x)
		change := lanes.Inject(s.across, s.x, s.power, s.outletCurrents())
		lanes.Combine(s.steps, s.x)
		busy = false
		for lane := range used {
			if s.positive != nil && !failed[lane] {
				failed[lane] = !s.regulate(lane)
			}
			failed[lane] = failed[lane] || change[lane]-change[lane] != 0
			// Equal currents prove nothing if Newton's method has yet to move the voltages.
			converged[lane] = !failed[lane] && change[lane] <= s.limit*s.limit && (iterations > 0 || s.positive == nil)
			busy = busy || !converged[lane] && !failed[lane]
		}
	}
	return converged, iterations
}

// regulate solves one lane's positive sequence for the power that the outlets now give it.
func (s *solver) regulate(lane int) bool {
	r, pos := s.positive, s.positive.newton.Pos
	clear(r.scheduled)
	for node := range s.Kind {
		r.v[pos[node]] = s.x[s.triple(int32(node))+1].At(lane)
	}
	for j, o := range s.outlets {
		r.scheduled[pos[o.node]] += r.v[pos[o.node]] * cmplx.Conj(o.gain(1)*s.outletCurrents()[3*j+1].At(lane))
	}
	for i, source := range s.sources {
		r.scheduled[pos[source.Node]] += complex(s.generation[i][lane]/s.BaseMVA, 0)
	}
	outcome := r.newton.Solve(r.scheduled, r.v, max(s.limit, 1e-9), 20)
	for node := range s.Kind {
		s.x[s.triple(int32(node))+1].Set(lane, r.v[pos[node]])
	}
	return outcome.Converged
}

// voltages returns one lane's solution, by sequence and position.
func (s *solver) voltages(lane int) (v [3][]complex128) {
	for k := range v {
		v[k] = make([]complex128, len(s.Kind))
		for at := range s.pattern.Free {
			v[k][at] = s.x[3*at+k].At(lane)
		}
	}
	return v
}

// balance returns, by sequence and node, the current that is not accounted for at a lane's
// voltages. It uses no factors, and so checks them. At a source it is what the source gives.
func (s *solver) balance(lane int, v [3][]complex128) (missing [3][]complex128) {
	for k, net := range s.nets {
		missing[k] = net.Currents(s.Circuit, s.pattern, v[k])
	}
	drawn := slices.Clone(s.outletCurrents())
	lanes.Combine(s.terminals, s.x)
	lanes.Inject(s.across, s.x, s.power, drawn)
	for j, o := range s.outlets {
		for k := range missing {
			missing[k][o.node] -= o.gain(k) * drawn[3*j+k].At(lane)
		}
	}
	return missing
}

// mismatch returns each node's largest unexplained power in any sequence, in MVA.
func (s *solver) mismatch(lane int, v, missing [3][]complex128) []float64 {
	worst, generated := make([]float64, len(s.Kind)), make([]float64, len(s.Kind))
	for i, source := range s.sources {
		generated[source.Node] += s.generation[i][lane] / s.BaseMVA
	}
	for node, kind := range s.Kind {
		if kind == perunit.Dead {
			continue
		}
		at := s.pattern.Pos[node]
		gap := [3]complex128{missing[0][node], missing[1][node], missing[2][node]}
		if kind != perunit.PQ { // whose reactive power is free
			gap[1] = complex(real(v[1][at]*cmplx.Conj(gap[1]))-generated[node], 0)
		}
		for k, net := range s.nets {
			if !net.Held[node] {
				worst[node] = max(worst[node], perunit.Abs(gap[k])*s.BaseMVA)
			}
		}
	}
	return worst
}

// acceptable reports whether a mismatch in MVA is that of a solution. It leaves room for rounding in very short lines.
func (s *solver) acceptable(mva float64) bool { return mva < max(100*s.limit*s.BaseMVA, 1e-5) }
