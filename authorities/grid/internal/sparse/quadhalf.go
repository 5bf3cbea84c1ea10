package sparse

import "math"

// evenLanes returns the entries of lanes 0 and 2.
func evenLanes(m *Quad) Block { return Block{m[0], m[2], m[8], m[10]} }

func setEvenLanes(m *Quad, x Block) { m[0], m[2], m[8], m[10] = x.A, x.B, x.C, x.D }

func (x Block) transposed() Block { return Block{x.A, x.C, x.B, x.D} }

// FactorEven is Factor for the matrix of lanes 0 and 2 alone, at a third of the
// cost. Each pivot is inverted whole, which suits a quasi-definite matrix: its
// determinant is a sum of terms of one sign.
func (f *QuadLDL) FactorEven() (negative int, ok bool) {
	diagonal, upper, fill := f.blocks[:f.Free], f.blocks[f.Free:], f.Fill
	for k := range diagonal {
		d := evenLanes(&diagonal[k])
		d.C = d.B
		switch determinant := d.A*d.D - d.B*d.B; {
		case !(math.Abs(determinant) > 1e-200 && math.Abs(determinant) < 1e200):
			return negative, false
		case determinant < 0:
			negative++
		case d.A < 0:
			negative += 2
		}
		pivot, lo, hi := d.Inverse(), f.Start[k], f.Start[k+1]
		setEvenLanes(&diagonal[k], pivot)
		for p := lo; p < hi; p++ {
			u := evenLanes(&upper[p])
			l, own := u.transposed().Mul(pivot), &diagonal[f.Idx[p]]
			setEvenLanes(own, evenLanes(own).Sub(l.Mul(u)))
			for q, slot := range fill[:hi-p-1] {
				setEvenLanes(&upper[slot], evenLanes(&upper[slot]).Sub(l.Mul(evenLanes(&upper[int(p)+1+q]))))
			}
			setEvenLanes(&upper[p], l)
			fill = fill[hi-p-1:]
		}
	}
	return negative, true
}

// SolveEven is Solve after FactorEven. It sets lanes 1 and 3 to zero.
func (f *QuadLDL) SolveEven(b [][4]float64) {
	x, lower := f.x, f.blocks[f.Free:]
	for k, node := range f.Node {
		x[k] = b[node]
	}
	for p, i := range f.Idx {
		from, to := &x[f.Col[p]], &x[i]
		step := evenLanes(&lower[p]).Apply(Pair{from[0], from[2]})
		to[0], to[2] = to[0]-step.P, to[2]-step.Q
	}
	for k := len(x) - 1; k >= 0; k-- {
		y := evenLanes(&f.blocks[k]).Apply(Pair{x[k][0], x[k][2]})
		for p := f.Start[k]; p < f.Start[k+1]; p++ {
			from := &x[f.Idx[p]]
			y = y.Sub(evenLanes(&lower[p]).transposed().Apply(Pair{from[0], from[2]}))
		}
		x[k][0], x[k][2], b[f.Node[k]] = y.P, y.Q, [4]float64{y.P, 0, y.Q}
	}
}
