package newton

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// DC is the factored matrix B of the DC power flow B·θ = P.
type DC struct {
	B      *sparse.Symmetric
	system *perunit.System
}

// NewDC factors B on the system's pattern.
func NewDC(s *perunit.System, pattern *sparse.Pattern) *DC {
	return factorDC(s, pattern, func(_ int, f, t int32) int32 { return pattern.Slot(min(f, t), max(f, t)) })
}

// DC is NewDC for the system of this matrix, which has found each branch's slot already.
func (m *Matrix) DC(s *perunit.System) *DC {
	return factorDC(s, m.Pattern, func(branch int, _, _ int32) int32 { return m.Edges[m.EdgeOf[branch]].Slot })
}

func factorDC(s *perunit.System, pattern *sparse.Pattern, slot func(branch int, f, t int32) int32) *DC {
	b := sparse.NewSymmetric(pattern)
	for i := range s.Branches {
		if branch := &s.Branches[i]; branch.Active && branch.From != branch.To {
			f, t, y := b.Pos[branch.From], b.Pos[branch.To], conductance(branch)
			b.D[f] += y
			b.D[t] += y
			b.L[slot(i, f, t)] -= y
		}
	}
	b.Factor()
	return &DC{b, s}
}

// conductance lets a branch without reactance take part in a starting guess.
func conductance(b *perunit.Branch) float64 {
	if imag(b.Z) == 0 {
		return 1 / (real(b.Z) * b.Ratio)
	}
	return b.Susceptance()
}

// Guess returns each node's angle from one solve, unchecked.
func (d *DC) Guess() []float64 {
	va := slices.Clone(d.system.Va)
	d.correct(va, d.residual(va, make([]float64, len(va))))
	return va
}

// Angles returns each node's angle and the largest mismatch left, per unit.
// It refines the solution until that is below tol, or stops improving.
func (d *DC) Angles(tol float64) (va []float64, mismatch float64) {
	va = d.Guess()
	residual := make([]float64, len(va))
	for pass := 1; ; pass++ {
		mismatch = 0
		for _, r := range d.residual(va, residual)[:d.B.Free] {
			mismatch = max(mismatch, math.Abs(r)) // the built-in max keeps a NaN
		}
		if mismatch < tol || pass == 5 {
			return va, mismatch
		}
		d.correct(va, residual)
	}
}

// residual fills out, by position, with the power that the angles leave unbalanced.
func (d *DC) residual(va, out []float64) []float64 {
	s, pos := d.system, d.B.Pos
	for node, at := range pos {
		out[at] = real(s.Power[node]) - real(s.Shunt[node])
	}
	for i := range s.Branches {
		b := &s.Branches[i]
		if across := va[b.From] - va[b.To] - b.Shift; b.Active && across != 0 {
			flow := conductance(b) * across
			out[pos[b.From]] -= flow
			out[pos[b.To]] += flow
		}
	}
	return out
}

func (d *DC) correct(va, residual []float64) {
	d.B.Solve(residual)
	for at, step := range residual[:d.B.Free] {
		va[d.B.Node[at]] += step
	}
}

// UnloadedAngles returns the angles that the slacks and the phase shifts alone give.
func UnloadedAngles(s *perunit.System) []float64 {
	unloaded := *s
	unloaded.Power, unloaded.Shunt = make([]complex128, len(s.Kind)), make([]complex128, len(s.Kind))
	angles, _ := NewDC(&unloaded, s.Analyze()).Angles(1e-3)
	return angles
}
