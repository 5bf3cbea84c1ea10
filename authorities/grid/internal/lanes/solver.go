package lanes

import (
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// Solver is one thread's workspace for the bases of one matrix.
type Solver struct {
	base  *Base
	v     []Phasors
	x     []pairs
	room  scratch
	mixer mixer
	jobs  [Width]job

	// full is Newton's method on a copy of the matrix, for what the lanes give up on.
	full        *newton.Solver
	power, lone []complex128
}

// job is the scenario in one lane.
type job struct {
	scenario int // -1 if the lane is idle
	progress
	equations    equations
	compensation compensation
}

// progress follows the mismatch of an iteration with fixed factors.
type progress struct {
	steps       int
	last, older float32
}

// stalled notes a step's mismatch and says whether to give up. The first steps may rise.
func (p *progress) stalled(mismatch float32) bool {
	p.steps++
	stalled := !(mismatch < 1e6) || p.steps >= 40 || p.steps >= 5 && mismatch > 0.7*p.older
	p.last, p.older = mismatch, p.last
	return stalled
}

// NewSolver returns a workspace.
func NewSolver(m *newton.Matrix) *Solver {
	return &Solver{v: Make[Phasors](len(m.Pos)), x: Make[pairs](m.Free), mixer: mixer{memory: Make[pairs](m.Free)},
		room: scratch{Make[quad](m.Free), make([]bool, m.Free)}}
}

// Solution is a scenario's voltages. It is valid only during the call that it is given to.
type Solution struct {
	solver *Solver
	lane   int
	moved  bool
}

// Solve calls visit once for each change, as it finishes, with nil if it found
// no solution. A lane takes the next change as soon as it is free.
func (s *Solver) Solve(base *Base, changes []Change, visit func(i int, solution *Solution)) {
	s.start(base)
	clear(s.x)
	next, solution := 0, &Solution{solver: s}
	finish := func(lane int, converged bool) {
		scenario := s.jobs[lane].scenario
		*solution = Solution{s, lane, false}
		if converged || s.newton(lane, &changes[scenario]) {
			visit(scenario, solution)
		} else {
			visit(scenario, nil)
		}
		s.reset(lane, !solution.moved, !converged)
	}
	refill := func(lane int) {
		for j := &s.jobs[lane]; next < len(changes); finish(lane, false) {
			j.scenario, j.progress, next = next, progress{}, next+1
			if j.equations.set(base, &changes[j.scenario]); j.compensation.build(base, j.equations, &s.room) {
				s.patch(lane, &changes[j.scenario])
				return
			}
		}
		s.jobs[lane].scenario = -1
	}
	for lane := range Width {
		refill(lane)
	}
	for busy := s.busy(nil); len(busy) > 0; busy = s.busy(busy) {
		forward(base.Pattern, base.rounded.l, s.x)
		for _, lane := range busy {
			s.jobs[lane].compensation.apply(s.x, lane)
			s.mixer.weigh(lane, s.x, s.jobs[lane].compensation.path)
		}
		correct(base.Pattern, &base.rounded, s.x, &s.mixer, s.v)
		mismatch(base.y, s.v, nil, base.Power, base.hasQ, s.x)
		for _, lane := range busy {
			s.patch(lane, &changes[s.jobs[lane].scenario])
		}
		worst := largest(s.x)
		for _, lane := range busy {
			if converged := float64(worst[lane]) < base.tolerance; converged || s.jobs[lane].stalled(worst[lane]) {
				finish(lane, converged)
				refill(lane)
			}
		}
	}
}

func (s *Solver) start(base *Base) {
	s.base = base
	for i, z := range base.V {
		s.v[i].Fill(z)
	}
}

// busy lists the lanes that hold a scenario, the earliest scenario first.
func (s *Solver) busy(lanes []int) []int {
	lanes = lanes[:0]
	for lane := range Width {
		if s.jobs[lane].scenario >= 0 {
			lanes = append(lanes, lane)
		}
	}
	slices.SortFunc(lanes, func(a, b int) int { return s.jobs[a].scenario - s.jobs[b].scenario })
	return lanes
}

// patch turns a lane's mismatch of the base's equations into that of its own.
func (s *Solver) patch(lane int, change *Change) {
	for i := range s.jobs[lane].equations {
		e := &s.jobs[lane].equations[i]
		s.x[e.at].set(lane, e.mismatch(s.base.y, s.v, lane))
	}
	for _, node := range change.Dead {
		x := &s.x[s.base.Pos[node]]
		x.p[lane], x.q[lane] = 0, 0
	}
}

// reset puts the base back in a lane. What a converged scenario leaves in x
// is below the tolerance, and the next one's first step may keep it.
func (s *Solver) reset(lane int, voltages, mismatches bool) {
	lane &= Width - 1
	s.mixer.forget(lane)
	if v := s.v[:len(s.base.V)]; voltages {
		for i, z := range s.base.V {
			v[i].Set(lane, z)
		}
	}
	if mismatches {
		for i := range s.x {
			s.x[i].set(lane, sparse.Pair{})
			s.mixer.memory[i].set(lane, sparse.Pair{})
		}
		return
	}
	for _, e := range s.jobs[lane].equations {
		s.x[e.at].p[lane], s.x[e.at].q[lane] = 0, 0
	}
}

// prepareNewton sets the fallback to the base.
func (s *Solver) prepareNewton() {
	b := s.base
	if s.full == nil {
		s.full = newton.NewSolver(&newton.Matrix{Pattern: b.Pattern}, b.system.Kind)
	}
	s.full.Diag, s.full.Edges = append(s.full.Diag[:0], b.Diag...), append(s.full.Edges[:0], b.Edges...)
	s.power, s.lone = append(s.power[:0], b.Power...), append(s.lone[:0], b.V...)
	copy(s.full.HasQ, b.hasQ)
}

// runNewton solves what has been prepared, and leaves any solution in the lane.
func (s *Solver) runNewton(lane int) bool {
	const iterations = 12
	if outcome := s.full.SolveDamped(s.power, s.lone, s.base.tolerance, iterations); !outcome.Converged || outcome.Crossed {
		return false
	}
	for i, z := range s.lone {
		s.v[i].Set(lane, z)
	}
	return true
}

// newton solves a lane's scenario with its own factors, from the base and not from the stalled iterate.
func (s *Solver) newton(lane int, change *Change) bool {
	b := s.base
	s.prepareNewton()
	for _, e := range s.jobs[lane].equations {
		s.power[e.at], s.full.HasQ[e.at] = e.power, e.hasQ
		if e.flipped && e.hasQ == 0 {
			s.lone[e.at] = perunit.Scale(b.V[e.at], e.vm/cmplx.Abs(b.V[e.at]))
		}
		for _, t := range e.terms {
			*s.admittance(change, e.at, t.col) += t.y
		}
	}
	return s.runNewton(lane)
}

// admittance returns the fallback's entry (i, j) of Y, which a lost branch has a part in.
func (s *Solver) admittance(change *Change, i, j int32) *complex128 {
	for _, branch := range change.Branches {
		if at := s.base.EdgeOf[branch]; at >= 0 {
			if e := &s.full.Edges[at]; e.I == i && e.J == j {
				return &e.YIJ
			} else if e.I == j && e.J == i {
				return &e.YJI
			}
		}
	}
	return &s.full.Diag[i]
}

// Injection returns the power that a node other than a slack sends into the network.
func (s *Solution) Injection(node int32) complex128 {
	e := equation{at: s.solver.base.Pos[node]}
	for _, changed := range s.solver.jobs[s.lane].equations {
		if changed.at == e.at {
			e.terms = changed.terms
		}
	}
	return e.injection(s.solver.base.y, s.solver.v, s.lane)
}

// MoveTo copies the voltages to one lane of out, and ends the solution's use.
func (s *Solution) MoveTo(out []Phasors, lane int) {
	base := s.solver.base.V
	v, from, to := s.solver.v[:len(base)], s.lane&(Width-1), lane&(Width-1)
	out, s.moved = out[:len(base)], true
	for i, z := range base {
		out[i].Set(to, v[i].At(from))
		v[i].Set(from, z)
	}
}
