package sparse

import "math"

// Block is the 2×2 matrix [A B; C D]. It is a struct because the compiler
// keeps four fields in registers, and an array in memory.
type Block struct{ A, B, C, D float64 }

// Pair is the two entries of a vector that belong to one node.
type Pair struct{ P, Q float64 }

// Mul returns x·y.
func (x Block) Mul(y Block) Block {
	return Block{x.A*y.A + x.B*y.C, x.A*y.B + x.B*y.D, x.C*y.A + x.D*y.C, x.C*y.B + x.D*y.D}
}

// Sub returns x − y.
func (x Block) Sub(y Block) Block { return Block{x.A - y.A, x.B - y.B, x.C - y.C, x.D - y.D} }

// Apply returns x·v.
func (x Block) Apply(v Pair) Pair { return Pair{x.A*v.P + x.B*v.Q, x.C*v.P + x.D*v.Q} }

// Inverse returns x⁻¹.
func (x Block) Inverse() Block {
	r := 1 / (x.A*x.D - x.B*x.C)
	return Block{x.D * r, -x.B * r, -x.C * r, x.A * r}
}

// Sub returns x − y.
func (x Pair) Sub(y Pair) Pair { return Pair{x.P - y.P, x.Q - y.Q} }

// BlockLU holds a matrix of 2×2 blocks and, after Factor, its factors: L has a
// unit diagonal, U is unscaled, and D holds the inverted pivots.
type BlockLU struct {
	*Pattern
	L, U, D []Block
}

// NewBlockLU returns a zero matrix on the pattern.
func NewBlockLU(p *Pattern) *BlockLU {
	return &BlockLU{p, make([]Block, p.Spare()+1), make([]Block, p.Spare()+1), make([]Block, p.Free)}
}

// Factor eliminates in the pattern's order, exchanging no rows between nodes.
// It reports false if a pivot was singular or nearly so.
func (f *BlockLU) Factor() bool {
	if UseAVX2 {
		factorAVX2(f.Start, f.Idx, f.Fill, f.L, f.U, f.D)
	} else {
		f.factor()
	}
	for _, d := range f.D {
		if !(math.Abs(d.A)+math.Abs(d.B)+math.Abs(d.C)+math.Abs(d.D) < 1e11) {
			return false
		}
	}
	return true
}

// Negative reports whether the factored matrix has a negative determinant.
func (f *BlockLU) Negative() bool {
	var bits uint64
	for _, d := range f.D {
		bits ^= math.Float64bits(d.A*d.D - d.B*d.C)
	}
	return bits>>63 != 0
}

// factor is the portable form of factorAVX2.
func (f *BlockLU) factor() {
	lower, upper, diagonal, fill := f.L, f.U, f.D, f.Fill
	for k := range diagonal {
		pivot := diagonal[k].Inverse()
		diagonal[k] = pivot
		lo, hi := f.Start[k], f.Start[k+1]
		l, u := lower[lo:hi], upper[lo:hi]
		for p := range l {
			l[p] = l[p].Mul(pivot)
		}
		for p, i := range f.Idx[lo:hi] {
			lp, up, lq, uq := l[p], u[p], l[p+1:], u[p+1:]
			diagonal[i] = diagonal[i].Sub(lp.Mul(up))
			for q, slot := range fill[:len(lq)] {
				upper[slot] = upper[slot].Sub(lp.Mul(uq[q]))
				lower[slot] = lower[slot].Sub(lq[q].Mul(up))
			}
			fill = fill[len(lq):]
		}
	}
}

// Solve overwrites x with U⁻¹·L⁻¹·x.
func (f *BlockLU) Solve(x []Pair) {
	idx := f.Idx
	l, u, col := f.L[:len(idx)], f.U[:len(idx)], f.Col[:len(idx)]
	for p, i := range idx {
		x[i] = x[i].Sub(l[p].Apply(x[col[p]]))
	}
	for k, p := f.Free-1, len(idx)-1; k >= 0; k-- {
		sum := x[k]
		for lo := int(f.Start[k]); p >= lo; p-- {
			sum = sum.Sub(u[p].Apply(x[idx[p]]))
		}
		x[k] = f.D[k].Apply(sum)
	}
}

// InverseDiagonal returns the diagonal blocks of the factored matrix's inverse,
// by the recurrences of Complex.Inverse.
func (f *BlockLU) InverseDiagonal() []Block {
	z, fill := NewBlockLU(f.Pattern), f.Fill
	for k := f.Free - 1; k >= 0; k-- {
		lo, hi := f.Start[k], f.Start[k+1]
		l, u, zl, zu, idx := f.L[lo:hi], f.U[lo:hi], z.L[lo:hi], z.U[lo:hi], f.Idx[lo:hi]
		for p := len(idx) - 1; p >= 0; p-- {
			first := len(fill) - (len(idx) - 1 - p)
			row, column := Block{}.Sub(u[p].Mul(z.D[idx[p]])), Block{}.Sub(z.D[idx[p]].Mul(l[p]))
			for n, slot := range fill[first:] {
				q, pq, qp := p+1+n, z.U[slot], z.L[slot]
				zu[q], zl[q] = zu[q].Sub(u[p].Mul(pq)), zl[q].Sub(qp.Mul(l[p]))
				row, column = row.Sub(u[q].Mul(qp)), column.Sub(pq.Mul(l[q]))
			}
			zu[p], zl[p], fill = row, column, fill[:first]
		}
		z.D[k] = f.D[k]
		for p := range idx {
			zu[p] = f.D[k].Mul(zu[p]) // since U is unscaled
			z.D[k] = z.D[k].Sub(zu[p].Mul(l[p]))
		}
	}
	return z.D
}
