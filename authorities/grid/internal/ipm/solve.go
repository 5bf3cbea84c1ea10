package ipm

import (
	"context"
	"math"
	"slices"
)

// Options suit a problem whose variables, rows and marginal costs are of the order of 1.
type Options struct {
	MaxIterations int
	// Cautious lowers the barrier only once its problem is solved. It takes
	// about twice the iterations, and finds its way from worse starts.
	Cautious bool
}

// Solution is where the method ended.
type Solution struct {
	// Optimal is false if the method stalled, which is what an infeasible problem makes it do.
	Optimal    bool
	Iterations int
	X          []float64
	// Y holds what the cost gains from a unit added to each row's constant.
	Y []float64
	// Z holds what the cost gains from raising each variable's active bound by
	// a unit: above zero at Lo, below zero at Hi.
	Z []float64
}

// bound is the inequality sign·(x − at) ≥ 0, with its slack s and multiplier z.
type bound struct {
	variable  int32
	sign, at  float64
	s, z      float64
	dz, shift float64 // the step in z, and the second-order part of its target
}

type solver struct {
	*kkt
	Options
	x, y, rows []float64
	bounds     []bound
	gradient   []float64 // of cost + y·rows
	step, rhs  []float64
	mu         float64
	convexity  float64 // what the last indefinite Hessian needed on its diagonal
	search     lineSearch
}

// progress measures how far a point is from the first-order conditions.
type progress struct{ primal, dual, gap, cost float64 }

// excess returns the largest error, in multiples of its tolerance.
func (e progress) excess() float64 {
	return max(e.primal/1e-9, e.dual/1e-7, e.gap/(1e-9*(math.Abs(e.cost)+1e-2)))
}

// acceptable is the excess that passes once rounding stops further progress.
const acceptable = 300

// Solve follows Mehrotra's predictor and corrector while they make progress,
// and otherwise solves one barrier problem after another. A filter line search
// and inertia correction guard both. The only error is the context's.
//
// References: Wächter and Biegler, Math. Program. 106(1), 2006; Nocedal,
// Wächter and Waltz, SIAM J. Optim. 19(4), 2009.
func Solve(ctx context.Context, p *Problem, options Options) (*Solution, error) {
	s := newSolver(p, options)
	var best *Solution
	var history []float64 // the errors after the last adaptive steps
	bestExcess, adaptive, sinceBest, short := math.Inf(1), !options.Cautious, 0, 0
	for iteration := 0; ; iteration++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		e := s.measure()
		if sinceBest++; e.excess() < 0.9*bestExcess {
			bestExcess, sinceBest = e.excess(), 0
			if bestExcess < acceptable {
				best = s.solution(true)
			}
		}
		stuck := short >= 12 || sinceBest >= 80 || !(largest(s.y) < 1e10)
		if bestExcess <= 1 || best != nil && sinceBest >= 2 || stuck || iteration >= options.MaxIterations || !s.factorConvex() {
			if best == nil {
				best = s.solution(false)
			}
			best.Iterations = iteration
			return best, nil
		}
		mean := e.gap / float64(max(len(s.bounds), 1))
		floor := 1e-10 * (math.Abs(e.cost) + 1e-2) / float64(max(len(s.bounds), 1))
		total := e.primal + e.dual + mean
		improved := len(history) < 4 || total < 0.9999*slices.Max(history[len(history)-4:])
		if !options.Cautious && improved {
			adaptive, history = true, append(history, total)
			// A barrier far below the dual error pins the point to bounds that it has yet to leave.
			s.predict(mean, max(floor, min(mean, 1e-3*e.dual)))
		} else {
			if adaptive {
				adaptive = false
				s.setBarrier(0.8 * mean)
			}
			for s.mu > floor && s.barrierError(e) <= 10*s.mu {
				s.setBarrier(max(floor, min(0.2*s.mu, math.Pow(s.mu, 1.5))))
			}
		}
		length := s.advance()
		if short++; length > 1e-2 {
			short = 0
		}
	}
}

func newSolver(p *Problem, options Options) *solver {
	n, m := len(p.Variables), len(p.Constants)
	s := &solver{kkt: newKKT(p), Options: options, x: make([]float64, n), y: make([]float64, m), rows: make([]float64, m),
		gradient: make([]float64, n), step: make([]float64, n+m), rhs: make([]float64, n+m), mu: 0.3, bounds: make([]bound, 0, 2*n)}
	for i, v := range p.Variables {
		if s.x[i] = v.start(); s.free[i] == 0 {
			continue
		}
		for _, b := range [...]bound{{variable: int32(i), sign: 1, at: v.Lo}, {variable: int32(i), sign: -1, at: v.Hi}} {
			if b.s = b.sign * (s.x[i] - b.at); !math.IsInf(b.s, 0) {
				b.z = s.mu / b.s
				if math.IsInf(v.Hi-v.Lo, 0) {
					b.z = max(b.z, b.sign*v.Linear) // a penalty is held back by its only bound
				}
				s.bounds = append(s.bounds, b)
			}
		}
	}
	p.Evaluate(s.x, s.rows)
	s.search.start(s)
	return s
}

// measure updates the derivatives and returns the errors at the current point.
func (s *solver) measure() progress {
	if s.Functions != nil {
		s.Functions.Derive(s.x, s.y, s.jacobian[:len(s.Jacobian)], s.hessian)
	}
	for i := range s.Variables {
		s.gradient[i] = s.Variables[i].Linear + 2*s.Variables[i].Quadratic*s.x[i]
	}
	// Each equation is judged against the size of its own terms, which a very
	// short line makes large enough for rounding to show.
	residual, size := s.rhs[:s.n], s.step
	clear(size)
	for at, e := range s.entries {
		term := s.jacobian[at] * s.y[e.Row]
		s.gradient[e.Col] += term
		size[e.Col] += math.Abs(term)
		size[s.n+int(e.Row)] += math.Abs(s.jacobian[at])
	}
	copy(residual, s.gradient)
	e := progress{cost: s.Cost(s.x)}
	for i := range s.bounds {
		b := &s.bounds[i]
		residual[b.variable] -= b.sign * b.z
		e.gap += b.s * b.z
	}
	for i, r := range residual {
		e.dual = max(e.dual, s.free[i]*math.Abs(r)/(1+1e-2*size[i]))
	}
	for i, r := range s.rows {
		e.primal = max(e.primal, math.Abs(r)/(1+1e-5*size[s.n+i]))
	}
	return e
}

func (s *solver) barrierError(e progress) float64 {
	worst := max(e.primal, e.dual)
	for i := range s.bounds {
		worst = max(worst, math.Abs(s.bounds[i].s*s.bounds[i].z-s.mu))
	}
	return worst
}

func (s *solver) setBarrier(mu float64) {
	s.mu, s.search.filter = mu, s.search.filter[:0]
}

// factorConvex factors the Newton system, adding to the Hessian's diagonal
// until the step leads to a minimum.
func (s *solver) factorConvex() bool {
	for added := 0.0; added < 1e12; {
		for i := range s.Variables {
			s.diagonal[i] = 2*s.Variables[i].Quadratic + primalDamping + added
		}
		for i := range s.bounds {
			b := &s.bounds[i]
			s.diagonal[b.variable] += b.z / b.s
		}
		if s.factor() {
			if added > 0 {
				s.convexity = added
			}
			return true
		}
		switch {
		case added > 0:
			added *= 8
		case s.convexity > 0:
			added = max(s.convexity/3, 1e-9)
		default:
			added = 1e-4
		}
	}
	return false
}

// direction sets the step that aims at rows = 0 and s·z = μ − shift, and returns
// how far the variables and the multipliers can follow it before a bound.
func (s *solver) direction(mu float64, rows []float64, refinements int) (primal, dual float64) {
	for i, g := range s.gradient {
		s.rhs[i] = -g * s.free[i]
	}
	for i := range s.bounds {
		b := &s.bounds[i]
		s.rhs[b.variable] += b.sign * (mu - b.shift) / b.s
	}
	for i, r := range rows {
		s.rhs[s.n+i] = -r
	}
	s.solve(s.step, s.rhs, refinements)
	primal, dual = 1e-9, 1e-9 // reciprocals, for now
	for i := range s.bounds {
		b := &s.bounds[i]
		ds, inverse := b.sign*s.step[b.variable], 1/b.s
		b.dz = (mu-b.shift-b.z*ds)*inverse - b.z
		if shrink := -ds * inverse; shrink > primal {
			primal = shrink
		}
		if -b.dz > dual*b.z {
			dual = -b.dz / b.z
		}
	}
	return 1 / primal, 1 / dual
}

// predict chooses the barrier from how far a step to the very optimum would
// get, and keeps that step's second-order term for the corrector.
func (s *solver) predict(mean, floor float64) {
	primal, dual := s.direction(0, s.rows, 0)
	primal, dual = min(primal, 1), min(dual, 1)
	gap := 0.0
	weight := min(primal, dual) // the term means little if the step is cut short
	for i := range s.bounds {
		b := &s.bounds[i]
		ds := b.sign * s.step[b.variable]
		gap += (b.s + primal*ds) * (b.z + dual*b.dz)
		b.shift = weight * ds * b.dz
	}
	ratio := gap / float64(max(len(s.bounds), 1)) / (mean + 1e-300)
	s.setBarrier(max(floor, mean*min(max(ratio*ratio, 0.01), 1)))
}

func (s *solver) solution(optimal bool) *Solution {
	z := make([]float64, s.n)
	for i, g := range s.gradient {
		z[i] = g * (1 - s.free[i])
	}
	for _, b := range s.bounds {
		z[b.variable] += b.sign * b.z
	}
	return &Solution{Optimal: optimal, X: slices.Clone(s.x), Y: slices.Clone(s.y), Z: z}
}
