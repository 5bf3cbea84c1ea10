package lanes

import (
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/sparse"
)

// maxRank is where compensating costs more than factoring anew.
const maxRank = 64

// compensation lets the factors of J solve with J + E·Vᵀ, where E picks the
// changed rows and Vᵀ is what they gain. Between the two triangular solves it applies
//
//	y −= W·(I + Z·W)⁻¹·Z·y,  W = L⁻¹·E,  Z = Vᵀ·U⁻¹.
//
// W and Z are zero off a few paths of the elimination tree.
//
// Reference: Alsaç, Stott and Tinney, IEEE Trans. PAS-102(5), 1983.
type compensation struct {
	rank    int // a multiple of four
	e, v    []entry
	path    []int32
	w, z    []quad // for each four ranks, the whole path
	inverse square
}

// entry is part of one column of E or V.
type entry struct {
	rank  int
	at    int32
	value sparse.Pair
}

// scratch is one solver's room to build compensations in. It is zero between uses.
type scratch struct {
	dense  []quad
	onPath []bool
}

// build reports false if the change is too large.
func (c *compensation) build(b *Base, changed equations, room *scratch) bool {
	c.rank, c.e, c.v = 0, c.e[:0], c.v[:0]
	for i := range changed {
		c.addRows(b, &changed[i])
	}
	if c.rank = (c.rank + 3) &^ 3; c.rank > maxRank {
		return false
	}
	c.path = c.path[:0]
	for _, e := range c.v { // each changed row has an entry of its own in V
		c.path = climb(b.Pattern, c.path, e.at, room.onPath)
	}
	settle(c.path, room.onPath)
	c.w, c.z = c.solve(b, c.w[:0], c.e, b.lower, room.dense), c.solve(b, c.z[:0], c.v, b.upper, room.dense)
	n := len(c.path)
	for i := range c.z {
		z, d := &c.z[i], b.pivots[c.path[i%n]]
		for r := range 4 {
			z.p[r], z.q[r] = d.A*z.p[r]+d.C*z.q[r], d.B*z.p[r]+d.D*z.q[r]
		}
	}
	c.inverse.identity(c.rank)
	for row := range c.rank {
		for group := range c.rank / 4 {
			var s0, s1, s2, s3 float64
			z, w := c.z[row/4*n:][:n], c.w[group*n:][:n]
			for i := range z {
				p, q, wi := z[i].p[row&3], z[i].q[row&3], &w[i]
				s0, s1 = s0+p*wi.p[0]+q*wi.q[0], s1+p*wi.p[1]+q*wi.q[1]
				s2, s3 = s2+p*wi.p[2]+q*wi.q[2], s3+p*wi.p[3]+q*wi.q[3]
			}
			for r, sum := range [4]float64{s0, s1, s2, s3} {
				c.inverse.row(row)[4*group+r] += sum
			}
		}
	}
	c.inverse.invert()
	return true
}

// addRows lists what an equation's two rows of the Jacobian gain.
func (c *compensation) addRows(b *Base, e *equation) {
	// derive adds the derivatives of Im(k·Vᵢ·conj(y·Vⱼ)).
	derive := func(k complex128, j int32, y complex128) {
		t := k * b.V[e.at] * cmplx.Conj(y*b.V[j])
		c.v = append(c.v, entry{c.rank, e.at, sparse.Pair{P: real(t), Q: imag(t)}})
		if int(j) < b.Free {
			c.v = append(c.v, entry{c.rank, j, sparse.Pair{P: -real(t), Q: imag(t)}})
		}
	}
	row := func(unit sparse.Pair, k complex128) {
		for _, t := range e.terms {
			derive(k, t.col, t.y)
		}
		c.e = append(c.e, entry{c.rank, e.at, unit})
		c.rank++
	}
	if len(e.terms) > 0 {
		row(sparse.Pair{P: 1}, 1i)
	}
	if e.flipped {
		gain := 2*e.hasQ - 1 // the balance of Q takes the place of ΔV = 0, or gives it back
		col, value := b.y.of(e.at)
		for p, j := range col {
			derive(complex(gain, 0), j, value[p])
		}
		c.v = append(c.v, entry{c.rank, e.at, sparse.Pair{Q: -gain}})
	}
	if e.flipped || len(e.terms) > 0 && e.hasQ != 0 {
		row(sparse.Pair{Q: 1}, complex(e.hasQ, 0))
	}
}

// solve appends the solutions for the columns in entries, along the path.
func (c *compensation) solve(b *Base, out []quad, entries []entry, lower [][4]float64, dense []quad) []quad {
	for group := range c.rank / 4 {
		for ; len(entries) > 0 && entries[0].rank/4 == group; entries = entries[1:] {
			e := &entries[0]
			dense[e.at].p[e.rank&3] += e.value.P
			dense[e.at].q[e.rank&3] += e.value.Q
		}
		sweep(b.Pattern, c.path, lower, dense)
		for _, k := range c.path {
			out, dense[k] = append(out, dense[k]), quad{}
		}
	}
	return out
}

// apply corrects one lane of y.
func (c *compensation) apply(y []pairs, lane int) {
	lane &= Width - 1
	var product [maxRank]float64
	n := len(c.path)
	for group := range c.rank / 4 {
		var s0, s1, s2, s3 float64
		z := c.z[group*n:][:n]
		for i, k := range c.path {
			x, zi := y[k].at(lane), &z[i]
			s0, s1 = s0+(x.P*zi.p[0]+x.Q*zi.q[0]), s1+(x.P*zi.p[1]+x.Q*zi.q[1])
			s2, s3 = s2+(x.P*zi.p[2]+x.Q*zi.q[2]), s3+(x.P*zi.p[3]+x.Q*zi.q[3])
		}
		copy(product[4*group:], []float64{s0, s1, s2, s3})
	}
	for group := range c.rank / 4 {
		var a [4]float64
		for r := range a {
			a[r] = c.inverse.dot(4*group+r, product[:])
		}
		w := c.w[group*n:][:n]
		for i, k := range c.path {
			x, wi := y[k].at(lane), &w[i]
			x.P -= a[0]*wi.p[0] + a[1]*wi.p[1] + a[2]*wi.p[2] + a[3]*wi.p[3]
			x.Q -= a[0]*wi.q[0] + a[1]*wi.q[1] + a[2]*wi.q[2] + a[3]*wi.q[3]
			y[k].set(lane, x)
		}
	}
}

// climb appends the positions from k to its root that are not yet on the path.
func climb(p *sparse.Pattern, path []int32, k int32, onPath []bool) []int32 {
	for int(k) < p.Free && !onPath[k] {
		path, onPath[k] = append(path, k), true
		if p.Start[k] < p.Start[k+1] {
			k = p.Idx[p.Start[k]]
		}
	}
	return path
}

// settle sorts a path and clears its marks.
func settle(path []int32, onPath []bool) {
	slices.Sort(path)
	for _, k := range path {
		onPath[k] = false
	}
}

// square is a small dense matrix. One is inverted for each scenario, so it reuses its memory.
type square struct {
	n     int
	cells []float64 // each row is followed by that of the inverse
}

func (m *square) identity(n int) {
	m.n, m.cells = n, slices.Grow(m.cells[:0], 2*n*n)[:2*n*n]
	clear(m.cells)
	for i := range n {
		m.row(i)[i], m.row(i)[n+i] = 1, 1
	}
}

func (m *square) row(i int) []float64 { return m.cells[2*m.n*i:][:2*m.n] }

// invert runs Gauss-Jordan elimination with row exchanges, and returns the smallest pivot in size.
func (m *square) invert() (smallest float64) {
	smallest = math.Inf(1)
	for i := range m.n {
		best := i
		for r := i + 1; r < m.n; r++ {
			if math.Abs(m.row(r)[i]) > math.Abs(m.row(best)[i]) {
				best = r
			}
		}
		top, other := m.row(i)[i:], m.row(best)[i:]
		pivot := other[0]
		smallest = min(smallest, math.Abs(pivot))
		for j := range top {
			other[j], top[j] = top[j], other[j]/pivot
		}
		for r := range m.n {
			if row := m.row(r)[i:]; r != i && row[0] != 0 {
				factor := row[0]
				for j, x := range top {
					row[j] -= factor * x
				}
			}
		}
	}
	return smallest
}

// dot returns one entry of the inverse times x.
func (m *square) dot(row int, x []float64) (sum float64) {
	for j, a := range m.row(row)[m.n:] {
		sum += a * x[j]
	}
	return sum
}
