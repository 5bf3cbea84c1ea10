// Package powerflow runs balanced AC and DC power flows and fills their result tables.
package powerflow

import (
	"cmp"
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
)

// Options says how to solve a circuit. The zero value is the default.
type Options struct {
	Tolerance float64 // on the per-unit mismatch; zero means 1e-8
	// MaxIteration bounds each run of Newton's method; zero means 10. A lower
	// bound than that is taken as a demand to stop, and so implies Plain.
	MaxIteration int
	// Start holds a first guess for each node. Where it has none (zero or NaN)
	// the guess is DC angles, or zero angles if Flat.
	Start []complex128
	Flat  bool
	// Plain leaves out damping and continuation, which otherwise follow a
	// failure and check a suspiciously low solution.
	Plain bool
	// Damp shortens Newton's steps from the first attempt on.
	Damp bool
	// QLimits turns a source that passes a reactive limit into a fixed injection.
	// With Release it goes back to holding the voltage if it can.
	QLimits, Release bool
	DistributedSlack bool

	// gradual limits only the sources that are furthest out, round by round, and releases early.
	gradual bool
}

// Method names a way of solving the power-flow equations.
type Method string

// The methods, in the order in which they are tried.
const (
	Newton        Method = "newton"
	StoredStart   Method = "stored_start"
	Damped        Method = "damped_newton"
	Continuation  Method = "continuation"
	GradualLimits Method = "gradual_q_limits"
)

// Solution is the end of an AC power flow. Its Circuit is the one given, or a
// copy in which limits, devices and a distributed slack have settled.
type Solution struct {
	Point
	Converged  bool
	Iterations int
	Tried      []Method
	// LowVoltage marks a solution that could not be shown to be the normal one.
	LowVoltage bool
	// Loosened is the tolerance that was used, if rounding error put the one asked for out of reach.
	Loosened float64
	// Reached is the share of all injections that continuation could still solve, if it ran and
	// the solution has not Converged. The shunts shrink too only if they cannot be solved without load.
	Reached float64
	// Mismatch is by node and per unit, if the solution has not Converged.
	Mismatch []float64
}

// run is the state of one Solve. Its slices are indexed by position.
type run struct {
	Solution
	options      Options
	solver       *newton.Solver
	scheduled, v []complex128
	knobs        []knob
}

// Solve finds the voltages of a circuit, which it leaves unchanged.
func Solve(c *circuit.Circuit, options Options) *Solution {
	options.Tolerance, options.MaxIteration = cmp.Or(options.Tolerance, 1e-8), cmp.Or(options.MaxIteration, 10)
	options.Plain = options.Plain || options.MaxIteration < 10
	first := solve(c, options)
	if first.Converged || options.Plain || !slices.ContainsFunc(first.Circuit.Sources, func(s circuit.Source) bool { return s.Limited }) {
		return first
	}
	// Limiting many sources at once can overshoot into a problem with no solution.
	options.gradual = true
	second := solve(c, options)
	second.Iterations, second.Tried = first.Iterations+second.Iterations, append(first.Tried, GradualLimits)
	return second
}

func solve(c *circuit.Circuit, options Options) *Solution {
	if options.QLimits || options.DistributedSlack || c.Regulated() || len(c.Remotes) > 0 {
		c = c.Clone()
	}
	r := &run{options: options}
	r.Circuit = c
	if options.DistributedSlack {
		r.distributeSlack()
	}
	matrix := newton.NewMatrix(&c.System)
	r.solver, r.scheduled = newton.NewSolver(matrix, c.Kind), newton.ByPosition(matrix.Pattern, c.Power)
	r.addDeviceKnobs()
	for i := range r.knobs {
		r.knobs[i].turn(r.knobs[i].start)
	}
	r.v = r.firstGuess(&c.System, options.Flat, options.Start)
	r.Converged = r.balance() && r.regulate()
	if options.QLimits {
		r.enforceLimits()
	}
	if r.Converged {
		r.noteMissedTargets()
	} else {
		r.solver.Mismatch(r.scheduled, r.v)
		r.Mismatch = make([]float64, len(c.Kind))
		for at, x := range r.solver.X {
			r.Mismatch[matrix.Node[at]] = math.Hypot(x.P, x.Q)
		}
	}
	r.V = r.byNode()
	return &r.Solution
}

// firstGuess returns voltages by position. DC angles are the default, because
// a flat start diverges on large grids and across phase shifts.
func (r *run) firstGuess(system *perunit.System, flat bool, given []complex128) []complex128 {
	c, usable := r.Circuit, func(node int) bool { return node < len(given) && perunit.SquaredAbs(given[node]) > 0 }
	complete := true
	for node, kind := range c.Kind {
		if complete = kind >= perunit.Slack || usable(node); !complete {
			break
		}
	}
	va, level := c.Va, 1.0
	if !flat && !complete {
		va = r.solver.DC(system).Guess()
		if len(c.Sources) > 0 {
			level = 0
			for i := range c.Sources {
				level += c.Vm[c.Sources[i].Node]
			}
			level /= float64(len(c.Sources))
		}
	}
	v := make([]complex128, len(c.Kind))
	for node, kind := range c.Kind {
		switch at := r.solver.Pos[node]; {
		case kind == perunit.Dead:
		case kind == perunit.PQ && usable(node):
			v[at] = given[node]
		case kind == perunit.PV && usable(node):
			v[at] = perunit.Scale(given[node], c.Vm[node]/perunit.Abs(given[node]))
		case kind == perunit.PQ:
			v[at] = perunit.Polar(level, va[node])
		default:
			v[at] = perunit.Polar(c.Vm[node], va[node])
		}
	}
	return v
}

// count adds an attempt to the record.
func (r *run) count(method Method, outcome newton.Outcome) newton.Outcome {
	r.Iterations += outcome.Iterations
	if !slices.Contains(r.Tried, method) {
		r.Tried = append(r.Tried, method)
	}
	return outcome
}

// balance solves the power-flow equations as they stand, from the present voltages.
func (r *run) balance() bool {
	tol, limit := r.options.Tolerance, r.options.MaxIteration
	method, iterate := Newton, r.solver.Solve
	if r.options.Damp {
		method, iterate = Damped, r.solver.SolveDamped
	}
	outcome := r.count(method, iterate(r.scheduled, r.v, tol, limit))
	if !outcome.Converged && outcome.Mismatch < r.roundingFloor() {
		tol, outcome.Converged = min(4*outcome.Mismatch, r.roundingFloor()), true
		r.options.Tolerance, r.Loosened = tol, tol
	}
	if (!outcome.Converged || outcome.Crossed || r.collapsed()) && !r.options.Plain && !slices.Contains(r.Tried, StoredStart) {
		// Some published cases have their normal solution only near the voltages that they come with.
		if stored := storedVoltages(r.Circuit); stored != nil {
			v := r.firstGuess(&r.Circuit.System, false, stored)
			if again := r.count(StoredStart, r.solver.Solve(r.scheduled, v, tol, limit)); again.Converged && !again.Crossed {
				r.v, outcome = v, again
			}
		}
	}
	if !outcome.Converged && !r.options.Plain {
		r.v = r.firstGuess(&r.Circuit.System, false, nil)
		outcome = r.count(Damped, r.solver.SolveDamped(r.scheduled, r.v, tol, max(limit, 30)))
	}
	r.LowVoltage = outcome.Converged && (outcome.Crossed || r.collapsed())
	if r.options.Plain || outcome.Converged && !r.LowVoltage && (outcome.Iterations == 0 || !r.risesWithLoad(r.v)) {
		return outcome.Converged
	}
	if v := r.raise(tol); v != nil {
		r.v, r.LowVoltage = v, false
		return true
	}
	return outcome.Converged
}

// raise returns the normal solution, followed from an empty network, or nil.
func (r *run) raise(tol float64) []complex128 {
	empty, shunts := r.Circuit.System, newton.ByPosition(r.solver.Pattern, r.Circuit.Shunt)
	nothing := make([]complex128, len(shunts))
	empty.Power, empty.Shunt = nothing, nothing
	follow := func(scheduled, shunts, v []complex128) (reached float64) {
		outcome, reached := r.solver.Continue(scheduled, shunts, v, tol)
		r.count(Continuation, outcome)
		return reached
	}
	v := r.firstGuess(&empty, false, nil)
	r.Reached = follow(r.scheduled, shunts, v)
	if (r.Reached < 1 || r.risesWithLoad(v)) && !slices.Equal(shunts, nothing) {
		// A part of the shunts may not support what all of them do, so they go first this time.
		if staged := r.firstGuess(&empty, false, nil); follow(nil, shunts, staged) == 1 {
			if reached := follow(r.scheduled, nothing, staged); reached == 1 || r.Reached < 1 {
				v, r.Reached = staged, reached
			}
		}
	}
	if r.Reached < 1 {
		return nil
	}
	return v
}

// risesWithLoad reports whether a low voltage would rise with the loading, as it does below the nose
// of its curve. The voltages are those that the solver has just found.
func (r *run) risesWithLoad(voltages []complex128) bool {
	lowest, squared := -1, 0.85*0.85
	for at, v := range voltages[:r.solver.Free] {
		if s := perunit.SquaredAbs(v); s < squared {
			lowest, squared = at, s
		}
	}
	return lowest >= 0 && r.solver.Growth(r.scheduled)[lowest].Q > 0
}

// roundingFloor returns how much mismatch rounding can leave beside the largest
// admittance, up to a size that would no longer be a solution.
func (r *run) roundingFloor() float64 {
	largest := 0.0
	for _, y := range r.solver.Diag[:r.solver.Free] {
		largest = max(largest, perunit.Abs(y))
	}
	return min(1e-13*largest, 1e-5)
}

// collapsed reports whether a voltage is so low that it may lie past the nose of its curve.
func (r *run) collapsed() bool {
	const floor = 0.5
	return slices.ContainsFunc(r.v[:r.solver.Free], func(v complex128) bool { return perunit.SquaredAbs(v) < floor*floor })
}

// inject adds per-unit power to a node's schedule.
func (r *run) inject(node int32, power complex128) {
	r.Circuit.Power[node] += power
	r.scheduled[r.solver.Pos[node]] += power
}

func (r *run) byNode() []complex128 { return newton.ByNode(r.solver.Pattern, r.v) }
