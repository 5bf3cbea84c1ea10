package lanes

import (
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// rows is the admittance matrix by rows.
type rows struct {
	start, col []int32
	value      []complex128
}

func newRows(m *newton.Matrix) *rows {
	n := len(m.Diag)
	y := &rows{make([]int32, n+2), make([]int32, n+2*len(m.Edges)), make([]complex128, n+2*len(m.Edges))}
	for _, e := range m.Edges {
		y.start[e.I+2]++
		y.start[e.J+2]++
	}
	for i := range n {
		y.start[i+2] += y.start[i+1] + 1
	}
	add := func(i, j int32, value complex128) {
		y.col[y.start[i+1]], y.value[y.start[i+1]] = j, value
		y.start[i+1]++
	}
	for i, value := range m.Diag {
		add(int32(i), int32(i), value)
	}
	for _, e := range m.Edges {
		add(e.I, e.J, e.YIJ)
		add(e.J, e.I, e.YJI)
	}
	return y
}

func (y *rows) of(i int32) (col []int32, value []complex128) {
	return y.col[y.start[i]:y.start[i+1]], y.value[y.start[i]:y.start[i+1]]
}

// current returns (Y·V)ᵢ in one lane.
func (y *rows) current(i int32, v []Phasors, lane int) (sum complex128) {
	col, value := y.of(i)
	for p, j := range col {
		sum += value[p] * v[j].At(lane&(Width-1))
	}
	return sum
}

// factors is a factored Jacobian, rounded. d holds the inverted pivots.
type factors struct{ l, u, d []block }

func (f *factors) round(lu *sparse.BlockLU) {
	convert := func(to []block, from []sparse.Block) []block {
		to = slices.Grow(to[:0], len(from))[:len(from)]
		for i, b := range from {
			to[i] = block{float32(b.A), float32(b.B), float32(b.C), float32(b.D)}
		}
		return to
	}
	f.l, f.u, f.d = convert(f.l, lu.L), convert(f.u, lu.U), convert(f.d, lu.D)
}

// Base is a solved power flow that scenarios start from. Solvers share it and do not change it.
type Base struct {
	*newton.Matrix
	// V is the solution, and Power the scheduled injections, by position.
	V, Power []complex128

	system    *perunit.System
	tolerance float64
	hasQ      []float64
	y         *rows
	rounded   factors
	// lower is L, and upper the transpose of U with its rows scaled by the pivots.
	lower, upper [][4]float64
	pivots       []sparse.Block
}

// NewBase factors the system's Jacobian at the voltages v, which solve it to
// the tolerance. It first takes them closer, because every scenario inherits their error.
func NewBase(system *perunit.System, m *newton.Matrix, v []complex128, tolerance float64) *Base {
	solver := newton.NewSolver(m, system.Kind)
	b := &Base{Matrix: m, V: slices.Clone(v), Power: newton.ByPosition(m.Pattern, system.Power),
		system: system, tolerance: tolerance, hasQ: solver.HasQ, y: newRows(m), pivots: solver.LU.D}
	solver.Mismatch(b.Power, b.V)
	solver.Factor(b.V)
	solver.LU.Solve(solver.X)
	for i, x := range solver.X {
		b.V[i] *= newton.Turn(x)
	}
	b.rounded.round(solver.LU)
	b.lower, b.upper = make([][4]float64, len(m.Idx)), make([][4]float64, len(m.Idx))
	for slot, k := range m.Col {
		l, u := solver.LU.L[slot], b.pivots[k].Mul(solver.LU.U[slot])
		b.lower[slot], b.upper[slot] = [4]float64{l.A, l.B, l.C, l.D}, [4]float64{u.A, u.C, u.B, u.D}
	}
	return b
}

// Injection returns the power that a node sends into the network.
func (b *Base) Injection(node int32) (s complex128) {
	col, value := b.y.of(b.Pos[node])
	for p, j := range col {
		s += value[p] * b.V[j]
	}
	return b.V[b.Pos[node]] * cmplx.Conj(s)
}
