package sparse

import "math"

// Complex holds a complex matrix and, after Factor, its factors L·D·U, where L
// and U have unit diagonals and D is kept as its inverse.
type Complex struct {
	*Pattern
	L, U, D []complex128
}

// NewComplex returns a zero matrix on the pattern. D has room for the fixed nodes too.
func NewComplex(p *Pattern) *Complex {
	slots := int(p.Spare()) + 1
	all := make([]complex128, 2*slots+len(p.Pos))
	return &Complex{p, all[:slots:slots], all[slots : 2*slots : 2*slots], all[2*slots:]}
}

// Add adds a 2×2 matrix at the positions i and j, which an edge must join unless they are equal.
func (f *Complex) Add(i, j int32, ii, ij, ji, jj complex128) {
	f.D[i] += ii
	f.D[j] += jj
	if i == j {
		f.D[i] += ij + ji
		return
	}
	if i > j {
		i, j, ij, ji = j, i, ji, ij
	}
	slot := f.Slot(i, j)
	f.U[slot] += ij
	f.L[slot] += ji
}

// Block returns the entries that Add adds to, for i ≠ j.
func (f *Complex) Block(i, j int32) (ii, ij, ji, jj complex128) {
	if i > j {
		jj, ji, ij, ii = f.Block(j, i)
		return ii, ij, ji, jj
	}
	slot := f.Slot(i, j)
	return f.D[i], f.U[slot], f.L[slot], f.D[j]
}

// Factor eliminates in the pattern's order. It returns the position of the
// first pivot that is zero or not finite, or -1 if there is none.
func (f *Complex) Factor() (singular int) {
	lower, upper, diagonal, fill := f.L, f.U, f.D, f.Fill
	for k := range f.Free {
		d := diagonal[k]
		size := real(d)*real(d) + imag(d)*imag(d)
		if !(size > 0) || math.IsInf(size, 0) {
			return k
		}
		pivot := complex(real(d)/size, -imag(d)/size)
		diagonal[k] = pivot
		lo, hi := f.Start[k], f.Start[k+1]
		l, u := lower[lo:hi], upper[lo:hi]
		for p, i := range f.Idx[lo:hi] {
			lp, up := l[p]*pivot, u[p]*pivot
			diagonal[i] -= lp * u[p]
			restL, restU := l[p+1:], u[p+1:]
			for q, slot := range fill[:len(restL)] {
				upper[slot] -= lp * restU[q]
				lower[slot] -= restL[q] * up
			}
			l[p], u[p], fill = lp, up, fill[len(restL):]
		}
	}
	return -1
}

// Solve overwrites x with the solution. It leaves the fixed nodes' entries alone.
func (f *Complex) Solve(x []complex128) {
	idx := f.Idx
	l, u, col := f.L[:len(idx)], f.U[:len(idx)], f.Col[:len(idx)]
	for p, i := range idx {
		if xk := x[col[p]]; xk != 0 { // a fault's right-hand side is nearly all zero
			x[i] -= l[p] * xk
		}
	}
	for k, d := range f.D[:f.Free] {
		x[k] *= d
	}
	for p := len(idx) - 1; p >= 0; p-- {
		x[col[p]] -= u[p] * x[idx[p]]
	}
}

// Inverse returns those entries of the factored matrix's inverse that lie on
// the pattern, the whole diagonal among them. It costs about two factorizations.
//
// Reference: Takahashi, Fagan and Chen, 8th PICA Conference, 1973.
func (f *Complex) Inverse() *Complex {
	z, fill := NewComplex(f.Pattern), f.Fill
	for k := f.Free - 1; k >= 0; k-- {
		lo, hi := f.Start[k], f.Start[k+1]
		l, u, zl, zu, idx := f.L[lo:hi], f.U[lo:hi], z.L[lo:hi], z.U[lo:hi], f.Idx[lo:hi]
		for p := len(idx) - 1; p >= 0; p-- {
			first := len(fill) - (len(idx) - 1 - p)
			row, column := -u[p]*z.D[idx[p]], -z.D[idx[p]]*l[p]
			for n, slot := range fill[first:] {
				q, pq, qp := p+1+n, z.U[slot], z.L[slot]
				zu[q] -= u[p] * pq
				zl[q] -= qp * l[p]
				row -= u[q] * qp
				column -= pq * l[q]
			}
			zu[p], zl[p], fill = row, column, fill[:first]
		}
		diagonal := f.D[k]
		for p := range idx {
			diagonal -= u[p] * zl[p]
		}
		z.D[k] = diagonal
	}
	return z
}
