package newton

import (
	"math"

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
	b := sparse.NewSymmetric(pattern)
	for i := range s.Branches {
		if branch := &s.Branches[i]; branch.Active && branch.From != branch.To {
			f, t, y := b.Pos[branch.From], b.Pos[branch.To], conductance(branch)
			b.D[f] += y
			b.D[t] += y
			b.L[b.Slot(min(f, t), max(f, t))] -= y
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

// Angles returns each node's angle and the largest mismatch left, per unit.
// It refines the solution until that is below tol, or stops improving.
func (d *DC) Angles(tol float64) (va []float64, mismatch float64) {
	s, b := d.system, d.B
	va = append(va, s.Va...)
	residual := make([]float64, len(va))
	for pass := 0; ; pass++ {
		for node, at := range b.Pos {
			residual[at] = real(s.Power[node]) - real(s.Shunt[node])
		}
		for i := range s.Branches {
			if branch := &s.Branches[i]; branch.Active {
				flow := conductance(branch) * (va[branch.From] - va[branch.To] - branch.Shift)
				residual[b.Pos[branch.From]] -= flow
				residual[b.Pos[branch.To]] += flow
			}
		}
		mismatch = 0
		for _, r := range residual[:b.Free] {
			mismatch = max(mismatch, math.Abs(r)) // the built-in max keeps a NaN
		}
		if pass > 0 && mismatch < tol || pass == 5 {
			return va, mismatch
		}
		b.Solve(residual)
		for at, step := range residual[:b.Free] {
			va[b.Node[at]] += step
		}
	}
}
