package newton

import (
	"math"
	"math/cmplx"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// Solver is the workspace of Newton's method in the unknowns (Δθ, ΔV/V). All
// its slices, and those passed to it, are indexed by position.
type Solver struct {
	*Matrix
	LU *sparse.BlockLU
	// HasQ is 1 at a PQ node and 0 elsewhere. A PV node keeps its block, with
	// ΔV = 0 as the second row, so a node can change kind on the same pattern.
	HasQ []float64
	// X holds the mismatch after Mismatch, and the correction after a solve.
	X []sparse.Pair
	// Loads is the voltage-dependent part of the schedule. It starts as the matrix's ZIP.
	Loads []perunit.ZIP

	power    []complex128 // V·conj(Y·V), from the last mismatch
	wanted   []complex128 // the schedule at the voltages of the last mismatch
	adjusted []complex128 // room for that, if there are Loads
}

// NewSolver returns a workspace for the matrix. kind is indexed by node.
func NewSolver(m *Matrix, kind []perunit.Kind) *Solver {
	n := len(kind)
	s := &Solver{Matrix: m, Loads: m.ZIP, LU: sparse.NewBlockLU(m.Pattern), HasQ: make([]float64, n), X: make([]sparse.Pair, m.Free), power: make([]complex128, n)}
	for node, k := range kind {
		if k == perunit.PQ {
			s.HasQ[m.Pos[node]] = 1
		}
	}
	return s
}

// Outcome says how an iteration ended.
type Outcome struct {
	Converged  bool
	Iterations int
	Mismatch   float64 // the largest, per unit; may be NaN
	// Crossed says that the Jacobian's determinant changed sign on the way, as
	// it does between a normal solution and a low-voltage one.
	Crossed bool
}

// Solve improves v by repeating
//
//	J·[Δθ; ΔV/V] = [ΔP; ΔQ]
//
// until the largest mismatch from the scheduled power is below tol.
//
// Reference: Tinney and Hart, IEEE Trans. PAS-86(11), 1967.
func (s *Solver) Solve(scheduled, v []complex128, tol float64, maxIterations int) Outcome {
	var startSign bool
	for iteration := 0; ; iteration++ {
		worst := s.Mismatch(scheduled, v)
		if worst < tol || iteration >= maxIterations || !(worst < 1e12) {
			return Outcome{worst < tol, iteration, worst, iteration > 1 && s.LU.Negative() != startSign}
		}
		s.Step(v)
		if iteration == 0 {
			startSign = s.LU.Negative()
		}
	}
}

// Step takes one Newton step from the voltages of the last Mismatch.
func (s *Solver) Step(v []complex128) {
	s.Factor(v)
	s.Correct(v)
}

// Correct moves v against the last Mismatch, using the last factors.
func (s *Solver) Correct(v []complex128) {
	s.LU.Solve(s.X)
	for i, x := range s.X {
		v[i] *= Turn(x)
	}
}

// Surplus returns what a position injected beyond its schedule at the last
// Mismatch: the reactive power of a PV node, or all the power of a slack.
func (s *Solver) Surplus(at int32) complex128 { return s.power[at] - s.wanted[at] }

// Mismatch sets X to scheduled − V·conj(Y·V) and returns its largest entry, or NaN.
func (s *Solver) Mismatch(scheduled, v []complex128) float64 {
	if len(s.Loads) > 0 {
		s.adjusted = append(s.adjusted[:0], scheduled...)
		scheduled = s.adjusted
		for _, load := range s.Loads {
			scheduled[load.Node] += load.Change(perunit.Abs(v[load.Node]))
		}
	}
	s.wanted = scheduled
	current := s.power[:len(v)]
	for i, y := range s.Diag[:len(v)] {
		current[i] = y * v[i]
	}
	for k := range s.Edges {
		e := &s.Edges[k]
		current[e.I] += e.YIJ * v[e.J]
		current[e.J] += e.YJI * v[e.I]
	}
	for i := s.Free; i < len(v); i++ {
		s.power[i] = v[i] * cmplx.Conj(current[i])
	}
	var worst uint64 // comparing bit patterns needs no branch, and lets NaN win
	for i := range s.X {
		s.power[i] = v[i] * cmplx.Conj(current[i])
		d := scheduled[i] - s.power[i]
		x := sparse.Pair{P: real(d), Q: imag(d) * s.HasQ[i]}
		s.X[i] = x
		worst = max(worst, math.Float64bits(x.P)<<1, math.Float64bits(x.Q)<<1)
	}
	return math.Float64frombits(worst >> 1)
}

// Factor factors the Jacobian at the voltages of the last Mismatch.
func (s *Solver) Factor(v []complex128) {
	if s.fillJacobian(v, 0); !s.LU.Factor() {
		// A series capacitor can cancel a pivot exactly. A slightly wrong
		// Jacobian still converges to the right answer.
		s.fillJacobian(v, 1e-7)
		s.LU.Factor()
	}
}

func (s *Solver) fillJacobian(v []complex128, nudge float64) {
	l, u, hasQ := s.LU.L, s.LU.U, s.HasQ
	clear(l)
	clear(u)
	for k := range s.Edges {
		e := &s.Edges[k]
		vv := v[e.I] * cmplx.Conj(v[e.J])
		u[e.Slot] = offBlock(cmplx.Conj(e.YIJ)*vv, hasQ[e.I])
		l[e.Slot] = offBlock(cmplx.Conj(e.YJI*vv), hasQ[e.J])
	}
	for i := range s.LU.D {
		d := diagBlock(perunit.Scale(cmplx.Conj(s.Diag[i]), perunit.SquaredAbs(v[i])), s.power[i], hasQ[i])
		d.A += nudge
		d.D += 1 - hasQ[i] + nudge
		s.LU.D[i] = d
	}
	for _, load := range s.Loads {
		if i := int(load.Node); i < s.Free {
			vm := perunit.Abs(v[i])
			slope := perunit.Scale(load.I, vm) + perunit.Scale(load.Z, 2*vm*vm)
			s.LU.D[i].B -= real(slope)
			s.LU.D[i].D -= imag(slope) * hasQ[i]
		}
	}
}

// offBlock is ∂(Pᵢ,Qᵢ)/∂(θⱼ,ln Vⱼ) for t = Vᵢ·conj(Yᵢⱼ·Vⱼ).
func offBlock(t complex128, hasQ float64) sparse.Block {
	return sparse.Block{A: imag(t), B: real(t), C: -real(t) * hasQ, D: imag(t) * hasQ}
}

// diagBlock is ∂(Pᵢ,Qᵢ)/∂(θᵢ,ln Vᵢ) for t = Vᵢ·conj(Yᵢᵢ·Vᵢ) and the injection s.
func diagBlock(t, s complex128, hasQ float64) sparse.Block {
	return sparse.Block{A: imag(t) - imag(s), B: real(t) + real(s), C: (real(s) - real(t)) * hasQ, D: (imag(t) + imag(s)) * hasQ}
}

// Turn returns (1+ΔV/V)·exp(jΔθ). Small angles use the (2,2) Padé form of the
// exponential, whose modulus is one, so that PV magnitudes do not drift.
func Turn(x sparse.Pair) complex128 {
	if math.Abs(x.P) > 0.25 {
		return perunit.Polar(1+x.Q, x.P)
	}
	a, b := 1-x.P*x.P*(1.0/12), 0.5*x.P
	r := (1 + x.Q) / (a*a + b*b)
	return complex(r*(a*a-b*b), r*2*a*b)
}
