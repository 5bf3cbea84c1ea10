package ipm

import (
	"math"
	"slices"
)

// merit is the two things that a step must improve one of.
type merit struct{ violation, barrier float64 }

// lineSearch is a filter line search and its workspace.
type lineSearch struct {
	filter            []merit // points that a step may not be worse than in both ways
	x, rows, combined []float64
	ceiling, small    float64 // a violation that is never accepted, and one that is negligible
}

func (l *lineSearch) start(s *solver) {
	l.x, l.rows, l.combined = slices.Clone(s.x), slices.Clone(s.rows), slices.Clone(s.rows)
	scale := max(1, s.meritAt(s.x, s.rows).violation)
	l.ceiling, l.small = 10*max(scale, 0.05*float64(len(s.rows))), 1e-4*scale
}

func (s *solver) meritAt(x, rows []float64) merit {
	m := merit{barrier: s.Cost(x)}
	for _, r := range rows {
		m.violation += math.Abs(r)
	}
	// One logarithm serves as many slacks as their product has range for.
	product := 1.0
	for i := range s.bounds {
		b := &s.bounds[i]
		if product *= b.sign * (x[b.variable] - b.at); !(product > 1e-200 && product < 1e200) {
			m.barrier, product = m.barrier-s.mu*math.Log(product), 1
		}
	}
	m.barrier -= s.mu * math.Log(product)
	return m
}

// visit evaluates the rows at the point this far along the step.
func (s *solver) visit(length float64) {
	for i, x := range s.x {
		s.search.x[i] = x + length*s.step[i]
	}
	s.Evaluate(s.search.x, s.search.rows)
}

func (s *solver) try(length float64) merit {
	s.visit(length)
	return s.meritAt(s.search.x, s.search.rows)
}

// slope returns the barrier objective's derivative along the step.
func (s *solver) slope() (slope float64) {
	for i := range s.Variables {
		slope += (s.Variables[i].Linear + 2*s.Variables[i].Quadratic*s.x[i]) * s.step[i]
	}
	for i := range s.bounds {
		b := &s.bounds[i]
		slope -= s.mu * b.sign * s.step[b.variable] / b.s
	}
	return slope
}

// accepts reports whether trial is progress from here, and if so updates the filter.
func (l *lineSearch) accepts(here, trial merit, length, slope float64) bool {
	rounding := 1e-13 * math.Abs(here.barrier)
	dominated := func(f merit) bool { return trial.violation >= f.violation && trial.barrier >= f.barrier+rounding }
	if !(trial.violation < l.ceiling) || math.IsNaN(trial.barrier) || slices.ContainsFunc(l.filter, dominated) {
		return false
	}
	if here.violation <= l.small && slope < 0 && length*math.Pow(-slope, 2.3) > math.Pow(here.violation, 1.1) {
		return trial.barrier <= here.barrier+1e-8*length*slope+rounding // Armijo's condition
	}
	entry := merit{(1 - 1e-5) * here.violation, here.barrier - 1e-8*here.violation}
	if dominated(entry) {
		return false
	}
	l.filter = append(l.filter, entry)
	return true
}

// advance takes one step and returns its length.
func (s *solver) advance() float64 {
	const refinements = 4
	l, keep := &s.search, min(max(0.99, 1-s.mu), 0.9999) // of the way to a bound
	aim := func(rows []float64) (primal, dual float64) {
		primal, dual = s.direction(s.mu, rows, refinements)
		return min(1, keep*primal), min(1, keep*dual)
	}
	length, dual := aim(s.rows)
	for i := range s.bounds {
		s.bounds[i].shift = 0
	}
	if s.Functions == nil { // with linear rows the step is exact
		s.visit(length)
		return s.move(length, dual)
	}
	here, slope := s.meritAt(s.x, s.rows), s.slope()
	// With a tiny violation, rounding would decide.
	if trial := s.try(length); trial.violation < 1e-8 || l.accepts(here, trial, length, slope) {
		return s.move(length, dual)
	}
	// A second-order correction bends the step along the rows' curvature.
	for i, r := range s.rows {
		l.combined[i] = length*r + l.rows[i]
	}
	if bent, dual := aim(l.combined); l.accepts(here, s.try(bent), length, slope) {
		return s.move(bent, dual)
	}
	length, dual = aim(s.rows)
	slope = s.slope()
	for halvings := 0; !l.accepts(here, s.try(length), length, slope); halvings++ {
		if halvings == 10 {
			l.filter = l.filter[:0] // it blocks every direction
			break
		}
		length /= 2
	}
	return s.move(length, dual)
}

// move goes to the point that was last visited.
func (s *solver) move(length, dual float64) float64 {
	s.x, s.search.x, s.rows, s.search.rows = s.search.x, s.x, s.search.rows, s.rows
	ay := length
	if s.Functions == nil {
		ay = dual
	}
	for i := range s.y {
		s.y[i] += ay * s.step[s.n+i]
	}
	for i := range s.bounds {
		b := &s.bounds[i]
		b.s = max(b.sign*(s.x[b.variable]-b.at), 1e-16)
		b.z += dual * b.dz
	}
	return length
}
