package margin

import (
	"context"
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// point is a solution on the PV curve, with voltages by node.
type point struct {
	scaling float64
	v       []complex128
}

// curve runs up to the nose, and may go on below it.
type curve struct {
	points []point
	nose   int // -1 if none was found
}

// maxSteps ends a search for a nose that is not there.
const maxSteps = 400

// tracer follows f(x) = S + (λ−1)·d through its nose by pseudo-arclength
// continuation, where x is (θ, ln V) by position.
//
// Reference: Ajjarapu and Christy, IEEE Trans. Power Systems 7(1), 1992.
type tracer struct {
	*newton.Solver
	power, growth, scheduled []complex128
	tolerance                float64
}

// state is a solution and the tangent there, scaled to a step that is safe to take.
type state struct {
	scaling float64
	v       []complex128
	dx      []sparse.Pair
	ds      float64
}

func trace(ctx context.Context, c *circuit.Circuit, growth []complex128, start point, tolerance float64) curve {
	const shortest, pointsBelow = 1e-5, 12
	solver := newton.NewSolver(newton.NewMatrix(&c.System), c.Kind)
	t := &tracer{solver, newton.ByPosition(solver.Pattern, c.Power), newton.ByPosition(solver.Pattern, growth), make([]complex128, len(growth)), tolerance}
	at := state{scaling: start.scaling, v: newton.ByPosition(solver.Pattern, start.v), dx: make([]sparse.Pair, solver.Free), ds: 1}
	t.mismatch(&at)
	t.aim(&at)
	out, nearNose := curve{[]point{start}, -1}, false
	for step, tries := 1.0, 0; tries < maxSteps && ctx.Err() == nil; tries++ {
		next, ok := t.advance(&at, step)
		passes := ok && out.nose < 0 && next.ds < 0
		if nearNose = nearNose || passes; !ok && step < shortest {
			break
		} else if !ok || passes && step >= shortest {
			step /= 2
			continue
		}
		if at = next; passes {
			out.nose, nearNose, step = len(out.points), false, 1
		}
		if step >= 0.25 { // shorter steps only feel for the nose
			out.points = append(out.points, point{at.scaling, newton.ByNode(solver.Pattern, at.v)})
		}
		if out.nose >= 0 && (len(out.points) > out.nose+pointsBelow || at.scaling < start.scaling) {
			break
		} else if !nearNose {
			step = min(2*step, 1)
		}
	}
	return out
}

func (t *tracer) mismatch(s *state) float64 {
	for i := range t.scheduled {
		t.scheduled[i] = t.power[i] + perunit.Scale(t.growth[i], s.scaling-1)
	}
	return t.Mismatch(t.scheduled, s.v)
}

// slope factors the Jacobian after a mismatch, and returns dx/ds.
func (t *tracer) slope(v []complex128) []sparse.Pair {
	t.Factor(v)
	dx := make([]sparse.Pair, t.Free)
	for i := range dx {
		dx[i] = sparse.Pair{P: real(t.growth[i]), Q: imag(t.growth[i]) * t.HasQ[i]}
	}
	t.LU.Solve(dx)
	return dx
}

// aim replaces a state's tangent by that at its solution, pointing the same way.
func (t *tracer) aim(s *state) {
	const mostScaling, mostAngle, mostVoltage = 0.1, 0.15, 0.02
	dx := t.slope(s.v)
	size := 1 / (mostScaling * max(s.scaling, 1))
	for _, x := range dx {
		size = max(size, math.Abs(x.P)/mostAngle, math.Abs(x.Q)/mostVoltage)
	}
	k := math.Copysign(1/size, dot(dx, s.dx)+s.ds)
	for i, x := range dx {
		dx[i] = sparse.Pair{P: k * x.P, Q: k * x.Q}
	}
	s.dx, s.ds = dx, k
}

// advance steps along the tangent, and then returns to the curve at right angles to it.
func (t *tracer) advance(from *state, step float64) (s state, ok bool) {
	const iterations = 8
	s = state{from.scaling + step*from.ds, slices.Clone(from.v), from.dx, from.ds}
	for i, x := range s.dx {
		s.v[i] *= newton.Turn(sparse.Pair{P: step * x.P, Q: step * x.Q})
	}
	for range iterations {
		if t.mismatch(&s) < t.tolerance {
			t.aim(&s)
			return s, true
		}
		slope := t.slope(s.v)
		t.LU.Solve(t.X)
		ds := -dot(s.dx, t.X) / (dot(s.dx, slope) + s.ds)
		for i, x := range t.X {
			s.v[i] *= newton.Turn(sparse.Pair{P: x.P + ds*slope[i].P, Q: x.Q + ds*slope[i].Q})
		}
		s.scaling += ds
	}
	return s, false
}

func dot(a, b []sparse.Pair) (sum float64) {
	for i, x := range a {
		sum += x.P*b[i].P + x.Q*b[i].Q
	}
	return sum
}

// climb follows the upper half of the curve by whole power flows, halving its
// step at each failure. It serves where limits and controls change the equations.
func climb(ctx context.Context, start point, solve func(scaling float64, guess []complex128) []complex128) curve {
	const precision = 1e-6
	out, at, step := curve{[]point{start}, -1}, start, 0.1
	for tries := 0; tries < maxSteps && ctx.Err() == nil; tries++ {
		scaling := at.scaling + step*max(at.scaling, 1)
		if v := solve(scaling, at.v); v != nil {
			at = point{scaling, v}
			out.points = append(out.points, at)
		} else if step /= 2; step < precision {
			out.nose = len(out.points) - 1
			break
		}
	}
	return out
}
