package sparse

import "math"

// Symmetric holds a real symmetric matrix and, after Factor, L and D⁻¹ of L·D·Lᵀ.
type Symmetric struct {
	*Pattern
	L, D []float64
	// Nudged says that Factor replaced a pivot.
	Nudged bool
}

// NewSymmetric returns a zero matrix on the pattern. D has room for the fixed nodes too.
func NewSymmetric(p *Pattern) *Symmetric {
	return &Symmetric{p, make([]float64, p.Spare()+1), make([]float64, len(p.Pos)), false}
}

// Factor eliminates in the pattern's order. A pivot that has cancelled out is
// replaced by a small one, so callers refine a solution until its residual is small.
func (f *Symmetric) Factor() {
	lower, diagonal, fill := f.L, f.D, f.Fill
	for k := range f.Free {
		lo, hi := f.Start[k], f.Start[k+1]
		l := lower[lo:hi]
		if math.Abs(diagonal[k]) < 1e-10 {
			diagonal[k], f.Nudged = 1e-7, true
		}
		pivot := 1 / diagonal[k]
		diagonal[k] = pivot
		for p, i := range f.Idx[lo:hi] {
			scaled, rest := l[p]*pivot, l[p+1:]
			diagonal[i] -= scaled * l[p]
			for q, slot := range fill[:len(rest)] {
				lower[slot] -= scaled * rest[q]
			}
			l[p], fill = scaled, fill[len(rest):]
		}
	}
}

// Solve overwrites x with the solution.
func (f *Symmetric) Solve(x []float64) {
	idx := f.Idx
	l, col := f.L[:len(idx)], f.Col[:len(idx)]
	for p, i := range idx {
		x[i] -= l[p] * x[col[p]]
	}
	for k, d := range f.D[:f.Free] {
		x[k] *= d
	}
	for p := len(idx) - 1; p >= 0; p-- {
		x[col[p]] -= l[p] * x[idx[p]]
	}
}
