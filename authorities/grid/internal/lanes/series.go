package lanes

import "slices"

// Series follows a network through changing injections, eight schedules at a
// time. Each eight start from the last, so similar schedules should be neighbours.
type Series struct {
	// Power is the schedule of the free positions, which the caller fills.
	Power []Phasors

	solver  *Solver
	own     factors
	factors *factors
	stale   bool
	sample  []int32 // the last positions
}

// NewSeries returns a workspace.
func NewSeries(base *Base) *Series {
	s := &Series{Power: Make[Phasors](base.Free), solver: NewSolver(base.Matrix)}
	const sampled = 32
	for k := max(base.Free-sampled, 0); k < base.Free; k++ {
		s.sample = append(s.sample, int32(k))
	}
	s.solver.base = base
	s.solver.prepareNewton()
	return s
}

// Restart goes back to the base, so that what follows does not depend on what came before.
func (s *Series) Restart() {
	s.solver.start(s.solver.base)
	s.factors, s.stale = &s.solver.base.rounded, true
}

// Solve returns the voltages for Power, which are valid until the next call, and the lanes that have a solution.
func (s *Series) Solve() (v []Phasors, solved [Width]bool) {
	// With more steps than this, new factors cost less than the steps that they save.
	const slow = 5
	w, b := s.solver, s.solver.base
	var worst [Width]float32
	var p progress
	s.forget()
	for {
		mismatch(b.y, w.v, s.Power, b.Power, b.hasQ, w.x)
		worst = largest(w.x)
		if r := slices.Max(worst[:]); float64(r) < b.tolerance || p.stalled(r) {
			break
		}
		if p.steps == 2 && s.stale || p.steps%(slow+2) == 0 {
			s.refactor(Width / 2) // the first step has brought the voltages close
		}
		forward(b.Pattern, s.factors.l, w.x)
		for lane := range Width {
			w.mixer.weigh(lane, w.x, s.sample)
		}
		correct(b.Pattern, s.factors, w.x, &w.mixer, w.v)
	}
	s.stale = p.steps > slow
	for lane := range solved {
		if solved[lane] = float64(worst[lane]) < b.tolerance; !solved[lane] {
			s.stale = true
			clear(w.mixer.memory) // it may hold NaN
			s.load(lane)
			copy(w.lone, b.V)
			if solved[lane] = w.runNewton(lane); !solved[lane] {
				w.reset(lane, true, true)
				s.factors = &b.rounded
			}
		}
	}
	return w.v, solved
}

// load gives the fallback one lane's schedule and voltages.
func (s *Series) load(lane int) {
	for i := range s.Power {
		s.solver.power[i], s.solver.lone[i] = s.Power[i].At(lane), s.solver.v[i].At(lane)
	}
}

func (s *Series) refactor(lane int) {
	w := s.solver
	s.load(lane)
	w.full.Mismatch(w.power, w.lone)
	w.full.Factor(w.lone)
	s.own.round(w.full.LU)
	s.factors = &s.own
	s.forget()
}

func (s *Series) forget() {
	for lane := range Width {
		s.solver.mixer.forget(lane)
	}
}
