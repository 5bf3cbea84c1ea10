package sparse

import "math"

//go:generate go run ./generatequad -out quad_amd64.s -stubs quad_amd64.go -pkg sparse

// Quad is a 4×4 matrix, by rows.
type Quad = [16]float64

// QuadLDL holds a symmetric, indefinite matrix with four unknowns (lanes) a
// node and, after Factor, its factors. Pivots are chosen inside a node's block
// and never between nodes, so the fill is that of the network itself.
//
// Reference: Sun, Ashley, Brewer, Hughes and Tinney, IEEE Trans. PAS-103(10), 1984.
type QuadLDL struct {
	*Pattern
	// blocks has the diagonal block of each position, of which only the upper
	// triangle is read, then the block of each slot, then one to write junk to.
	blocks []Quad
	// A pivot block is kept as T and Λ⁻¹, with T·D·Tᵀ = Λ. Its explicit inverse
	// would square the condition number, which barrier terms take to 1e12.
	lambda  []Quad
	scratch []Quad
	x       [][4]float64
}

// NewQuadLDL returns a zero matrix on the nodes and edges of a graph.
func NewQuadLDL(nodes int, edges []Edge) *QuadLDL {
	p, widest := Analyze(make([]bool, nodes), edges), int32(0)
	for k := range nodes {
		widest = max(widest, p.Start[k+1]-p.Start[k])
	}
	return &QuadLDL{p, make([]Quad, nodes+len(p.Idx)+1), make([]Quad, nodes), make([]Quad, widest), make([][4]float64, nodes)}
}

// Cell is the address of an entry and its mirror.
type Cell int32

// Cell returns the address of the entry (i, j), where an unknown is 4·node + lane.
func (f *QuadLDL) Cell(i, j int32) Cell {
	i, j = f.Pos[i>>2]<<2|i&3, f.Pos[j>>2]<<2|j&3
	i, j = min(i, j), max(i, j)
	block := i >> 2
	if j>>2 != block {
		block = int32(f.Free) + f.Slot(block, j>>2)
	}
	return Cell(block<<4 | i&3<<2 | j&3)
}

// Junk returns an address that is no part of the matrix.
func (f *QuadLDL) Junk() Cell { return Cell(len(f.blocks)-1) << 4 }

// Clear zeroes the matrix.
func (f *QuadLDL) Clear() { clear(f.blocks) }

// Add adds x to an entry.
func (f *QuadLDL) Add(c Cell, x float64) { f.blocks[c>>4][c&15] += x }

// AddOuter adds a·bᵀ to the 2×2 corner of a block, given that block's first
// cell. a belongs to the node that is eliminated first.
func (f *QuadLDL) AddOuter(first Cell, a, b Pair) {
	m := &f.blocks[first>>4]
	m[0], m[1], m[4], m[5] = m[0]+a.P*b.P, m[1]+a.P*b.Q, m[4]+a.Q*b.P, m[5]+a.Q*b.Q
}

// Corner returns the entries that AddOuter adds to.
func (f *QuadLDL) Corner(first Cell) Block {
	m := &f.blocks[first>>4]
	return Block{m[0], m[1], m[4], m[5]}
}

// At returns an entry.
func (f *QuadLDL) At(c Cell) float64 { return f.blocks[c>>4][c&15] }

// Factor eliminates in the pattern's order and returns the number of negative
// eigenvalues. It reports false if a pivot is zero or not finite.
func (f *QuadLDL) Factor() (negative int, ok bool) {
	diagonal, upper, fill := f.blocks[:f.Free], f.blocks[f.Free:], f.Fill
	multiply, update := multiplyQuads, updateQuads
	if UseAVX2 {
		multiply, update = multiplyQuadsAVX2, updateQuadsAVX2
	}
	for k := range diagonal {
		count, ok := diagonalise(&diagonal[k], &f.lambda[k])
		if !ok {
			return negative, false
		}
		negative += count
		lo, hi := f.Start[k], f.Start[k+1]
		l, w := upper[lo:hi], f.scratch[:hi-lo]
		multiply(w, l, &diagonal[k])
		multiply(l, w, &f.lambda[k])
		update(l, w, f.Idx[lo:hi], fill, diagonal, upper)
		fill = fill[len(l)*(len(l)-1)/2:]
	}
	return negative, true
}

// multiplyQuads sets each dst[p] to m·src[p].
func multiplyQuads(dst, src []Quad, m *Quad) {
	mt := transposed(m)
	for p := range dst {
		dst[p] = Quad{}
		addProduct(&dst[p], 1, &mt, &src[p])
	}
}

// updateQuads subtracts l[p]ᵀ·w[q] from the block that each pair p ≤ q meets in.
func updateQuads(l, w []Quad, idx, fill []int32, diagonal, upper []Quad) {
	for p, i := range idx {
		addProduct(&diagonal[i], -1, &l[p], &w[p])
		for q := p + 1; q < len(w); q++ {
			addProduct(&upper[fill[0]], -1, &l[p], &w[q])
			fill = fill[1:]
		}
	}
}

// addProduct adds k·aᵀ·b to m.
func addProduct(m *Quad, k float64, a, b *Quad) {
	for r := range 4 {
		a0, a1, a2, a3, row := k*a[r], k*a[4+r], k*a[8+r], k*a[12+r], (*[4]float64)(m[4*r:])
		row[0] += a0*b[0] + a1*b[4] + a2*b[8] + a3*b[12]
		row[1] += a0*b[1] + a1*b[5] + a2*b[9] + a3*b[13]
		row[2] += a0*b[2] + a1*b[6] + a2*b[10] + a3*b[14]
		row[3] += a0*b[3] + a1*b[7] + a2*b[11] + a3*b[15]
	}
}

func transposed(m *Quad) Quad {
	return Quad{m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14], m[3], m[7], m[11], m[15]}
}

// times returns m·x.
func times(m *Quad, a, b, c, d float64) (_, _, _, _ float64) {
	return m[0]*a + m[1]*b + m[2]*c + m[3]*d, m[4]*a + m[5]*b + m[6]*c + m[7]*d,
		m[8]*a + m[9]*b + m[10]*c + m[11]*d, m[12]*a + m[13]*b + m[14]*c + m[15]*d
}

// diagonalise replaces a symmetric block D by T, and sets inverse to Λ⁻¹, so
// that T·D·Tᵀ = Λ has only 1×1 and 2×2 pivots.
//
// Reference: Bunch and Parlett, SIAM J. Numer. Anal. 8(4), 1971.
func diagonalise(block, inverse *Quad) (negative int, ok bool) {
	const alpha = 0.64 // (1+√17)/8 bounds the growth of entries
	b := block
	a := [4][4]float64{{b[0], b[1], b[2], b[3]}, {b[1], b[5], b[6], b[7]}, {b[2], b[6], b[10], b[11]}, {b[3], b[7], b[11], b[15]}}
	t := [4][4]float64{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}
	subtract := func(r, p int, k float64) {
		ar, ap, tr, tp := &a[r&3], &a[p&3], &t[r&3], &t[p&3]
		ar[0], ar[1], ar[2], ar[3] = ar[0]-k*ap[0], ar[1]-k*ap[1], ar[2]-k*ap[2], ar[3]-k*ap[3]
		tr[0], tr[1], tr[2], tr[3] = tr[0]-k*tp[0], tr[1]-k*tp[1], tr[2]-k*tp[2], tr[3]-k*tp[3]
	}
	*inverse = Quad{}
	for left := 0b1111; left != 0; {
		// The low bits of a magnitude are given up to its place, so that a
		// maximum finds both without a branch.
		var single, double uint64
		for _, at := range lanesLeft[left].diagonal {
			single = max(single, math.Float64bits(a[at&3][at&3])<<1&^15|uint64(at))
		}
		for _, at := range lanesLeft[left].upper {
			double = max(double, math.Float64bits(a[at>>2&3][at&3])<<1&^15|uint64(at))
		}
		if size := math.Float64frombits(max(single, double) >> 1); !(size > 1e-100 && size < 1e100) {
			return negative, false
		}
		if math.Float64frombits(single>>1) >= alpha*math.Float64frombits(double>>1) {
			p := int(single & 3)
			k := 1 / a[p][p]
			inverse[5*p], left = k, left&^(1<<p)
			negative += int(math.Float64bits(k) >> 63)
			for _, r := range lanesLeft[left&15].diagonal {
				subtract(int(r), p, a[r&3][p]*k)
			}
			continue
		}
		p, q := int(double>>2&3), int(double&3)
		k := Block{a[p][p], a[p][q], a[p][q], a[q][q]}.Inverse()
		inverse[5*p], inverse[4*p+q], inverse[4*q+p], inverse[5*q] = k.A, k.B, k.C, k.D
		left &^= 1<<p | 1<<q
		negative++ // the determinant is negative
		for _, r := range lanesLeft[left&15].diagonal {
			m := k.Apply(Pair{a[r&3][p], a[r&3][q]})
			subtract(int(r), p, m.P)
			subtract(int(r), q, m.Q)
		}
	}
	for r := range t {
		*(*[4]float64)(block[4*r:]) = t[r]
	}
	return negative, true
}

// lanesLeft lists, for each set of lanes, its members and its pairs as 4·i + j.
var lanesLeft = [16]struct{ diagonal, upper []uint8 }{
	{}, {[]uint8{0}, nil}, {[]uint8{1}, nil}, {[]uint8{0, 1}, []uint8{1}},
	{[]uint8{2}, nil}, {[]uint8{0, 2}, []uint8{2}}, {[]uint8{1, 2}, []uint8{6}}, {[]uint8{0, 1, 2}, []uint8{1, 2, 6}},
	{[]uint8{3}, nil}, {[]uint8{0, 3}, []uint8{3}}, {[]uint8{1, 3}, []uint8{7}}, {[]uint8{0, 1, 3}, []uint8{1, 3, 7}},
	{[]uint8{2, 3}, []uint8{11}}, {[]uint8{0, 2, 3}, []uint8{2, 3, 11}}, {[]uint8{1, 2, 3}, []uint8{6, 7, 11}},
	{[]uint8{0, 1, 2, 3}, []uint8{1, 2, 3, 6, 7, 11}},
}

// Solve overwrites b, which is indexed by node, with the solution.
func (f *QuadLDL) Solve(b [][4]float64) {
	x, upper := f.x, f.blocks[f.Free:]
	for k, node := range f.Node {
		x[k] = b[node]
	}
	for k := range x {
		f.forward(x, k)
	}
	for k := len(x) - 1; k >= 0; k-- {
		y, t := &x[k], &f.blocks[k]
		y0, y1, y2, y3 := y[0], y[1], y[2], y[3]
		for p := f.Start[k]; p < f.Start[k+1]; p++ {
			l, from := &upper[p], &x[f.Idx[p]]
			a, b, c, d := from[0], from[1], from[2], from[3]
			y0 -= l[0]*a + l[1]*b + l[2]*c + l[3]*d
			y1 -= l[4]*a + l[5]*b + l[6]*c + l[7]*d
			y2 -= l[8]*a + l[9]*b + l[10]*c + l[11]*d
			y3 -= l[12]*a + l[13]*b + l[14]*c + l[15]*d
		}
		for lane := range y {
			y[lane] = t[lane]*y0 + t[4+lane]*y1 + t[8+lane]*y2 + t[12+lane]*y3
		}
		b[f.Node[k]] = *y
	}
}

// forward is step k of the forward substitution, by position. It returns that step's part of bᵀ·A⁻¹·b.
func (f *QuadLDL) forward(x [][4]float64, k int) float64 {
	y, upper := &x[k], f.blocks[f.Free:]
	y0, y1, y2, y3 := times(&f.blocks[k], y[0], y[1], y[2], y[3])
	for p := f.Start[k]; p < f.Start[k+1]; p++ {
		l, to := &upper[p], &x[f.Idx[p]]
		to[0] -= l[0]*y0 + l[4]*y1 + l[8]*y2 + l[12]*y3
		to[1] -= l[1]*y0 + l[5]*y1 + l[9]*y2 + l[13]*y3
		to[2] -= l[2]*y0 + l[6]*y1 + l[10]*y2 + l[14]*y3
		to[3] -= l[3]*y0 + l[7]*y1 + l[11]*y2 + l[15]*y3
	}
	y[0], y[1], y[2], y[3] = times(&f.lambda[k], y0, y1, y2, y3)
	return y[0]*y0 + y[1]*y1 + y[2]*y2 + y[3]*y3
}

// Energy returns bᵀ·A⁻¹·b and zeroes b, which is indexed by position. Its
// nonzeros must be on nodes that are all joined to each other, of which first
// is the earliest, so that only one path of the elimination tree is walked.
func (f *QuadLDL) Energy(b [][4]float64, first int32) (sum float64) {
	for k := first; ; k = f.Idx[f.Start[k]] {
		sum += f.forward(b, int(k))
		b[k] = [4]float64{}
		if f.Start[k] == f.Start[k+1] {
			return sum
		}
	}
}

// Invert replaces the factors by the entries of the inverse that lie on the pattern.
//
// Reference: Takahashi, Fagan and Chen, Proc. PICA, 1973.
func (f *QuadLDL) Invert() {
	diagonal, upper, fill := f.blocks[:f.Free], f.blocks[f.Free:], f.Fill
	for k := f.Free - 1; k >= 0; k-- {
		lo, hi := f.Start[k], f.Start[k+1]
		l, z, t := upper[lo:hi], f.scratch[:hi-lo], diagonal[k]
		pairs := fill[len(fill)-len(l)*(len(l)-1)/2:]
		fill = fill[:len(fill)-len(pairs)]
		clear(z)
		for p := range l {
			l[p] = transposed(&l[p])
		}
		// z[q] = −Σ L[p]·Z[Idx[p], Idx[q]] is the row of the inverse, before Tᵀ is applied.
		inner := f.lambda[k]
		for p, i := range f.Idx[lo:hi] {
			addProduct(&z[p], -1, &l[p], &diagonal[i])
			for q := p + 1; q < len(l); q++ {
				mirror := transposed(&upper[pairs[0]])
				addProduct(&z[q], -1, &l[p], &upper[pairs[0]])
				addProduct(&z[p], -1, &l[q], &mirror)
				pairs = pairs[1:]
			}
			zt := transposed(&z[p])
			addProduct(&inner, -1, &l[p], &zt)
		}
		var half Quad
		addProduct(&half, 1, &inner, &t)
		diagonal[k] = Quad{}
		addProduct(&diagonal[k], 1, &t, &half)
		for p := range l {
			l[p] = Quad{}
			addProduct(&l[p], 1, &t, &z[p])
		}
	}
}
