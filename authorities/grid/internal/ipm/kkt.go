package ipm

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/sparse"
)

// These keep the pivots of free variables and of dependent rows from being
// zero. They shorten a step a little, and do not move the solution.
const primalDamping, dualDamping = 1e-9, 1e-11

// kkt solves the Newton system
//
//	[ H + D   Jᵀ ] [dx]   [rx]
//	[ J      −δ  ] [dy] = [ry]
//
// where D is diagonal. Vectors hold the variables, then the rows.
type kkt struct {
	*Problem
	core, n int // the number of variables that nodes own, and of all variables
	ldl     *sparse.QuadLDL
	free    []float64 // 1 for a variable that is not fixed, else 0
	even    bool      // no node uses its second variable or row, as in a DC problem

	entries           []Entry // the nonlinear entries of J, then the linear ones
	jacobian, hessian []float64
	diagonal          []float64 // D

	// Entries of J for variables that are not fixed, by how they are eliminated.
	direct, private []int32
	sides           []int32 // grouped by row
	sideStart       []int32

	directCells, hessianCells, pairCells []sparse.Cell
	variableCells, rowCells              []sparse.Cell
	idle                                 []int32 // nodes' rows with nothing in them

	inverse   []float64 // 1/D
	softness  []float64 // minus each row's diagonal, once private variables are gone
	reduced   [][4]float64
	residual  []float64
	increment []float64
}

func variableLane(i int32) int32 { return i>>1<<2 | i&1 }
func rowLane(i int32) int32      { return variableLane(i) | 2 }

func newKKT(p *Problem) *kkt {
	n, m := len(p.Variables), len(p.Constants)
	k := &kkt{Problem: p, core: 2 * p.nodes, n: n, entries: slices.Concat(p.Jacobian, p.terms),
		jacobian: slices.Concat(make([]float64, len(p.Jacobian)), p.coefficients), hessian: make([]float64, len(p.Hessian)),
		free: make([]float64, n), diagonal: make([]float64, n), inverse: make([]float64, n), softness: make([]float64, m),
		reduced: make([][4]float64, p.nodes), residual: make([]float64, n+m), increment: make([]float64, n+m)}
	for i, v := range p.Variables {
		if v.Lo < v.Hi {
			k.free[i] = 1
		}
	}
	k.classify()
	var edges []sparse.Edge
	k.eachCell(func(_ *[]sparse.Cell, i, j int32) {
		if e := (sparse.Edge{From: min(i, j) >> 2, To: max(i, j) >> 2}); e.From != e.To && (edges == nil || edges[len(edges)-1] != e) {
			edges = append(edges, e)
		}
	})
	k.ldl = sparse.NewQuadLDL(p.nodes, edges)
	k.directCells, k.hessianCells = make([]sparse.Cell, 0, len(k.direct)), make([]sparse.Cell, 0, len(p.Hessian))
	k.eachCell(func(cells *[]sparse.Cell, i, j int32) { *cells = append(*cells, k.ldl.Cell(i, j)) })
	for at, e := range p.Hessian {
		if k.free[e.Row]*k.free[e.Col] == 0 {
			k.hessianCells[at] = k.ldl.Junk()
		}
	}
	return k
}

func (k *kkt) classify() {
	core := int32(k.core)
	k.sideStart = make([]int32, len(k.Constants)-k.core+1)
	used := make([]bool, len(k.Constants))
	k.direct, k.private, k.sides = make([]int32, 0, len(k.entries)), make([]int32, 0, k.n-k.core), make([]int32, 0, 4*len(k.sideStart))
	for at, e := range k.entries {
		if k.free[e.Col] == 0 {
			continue
		}
		used[e.Row] = true
		switch {
		case e.Col >= core:
			k.private = append(k.private, int32(at))
		case e.Row < core:
			k.direct = append(k.direct, int32(at))
		default:
			k.sides = append(k.sides, int32(at))
			k.sideStart[e.Row-core+1]++
		}
	}
	slices.SortStableFunc(k.sides, func(a, b int32) int { return int(k.entries[a].Row - k.entries[b].Row) })
	for row := range k.sideStart[1:] {
		k.sideStart[row+1] += k.sideStart[row]
	}
	k.even = true
	for row := range core {
		if !used[row] {
			k.idle = append(k.idle, row)
		}
		k.even = k.even && (row&1 == 0 || !used[row] && k.free[row] == 0)
	}
}

// eachCell visits the entries of the reduced matrix in the order that factor fills them.
func (k *kkt) eachCell(visit func(list *[]sparse.Cell, i, j int32)) {
	for i := range int32(k.core) {
		visit(&k.variableCells, variableLane(i), variableLane(i))
		visit(&k.rowCells, rowLane(i), rowLane(i))
	}
	for _, at := range k.direct {
		visit(&k.directCells, rowLane(k.entries[at].Row), variableLane(k.entries[at].Col))
	}
	for _, e := range k.Hessian {
		visit(&k.hessianCells, variableLane(e.Row), variableLane(e.Col))
	}
	for row, lo := range k.sideStart[:len(k.sideStart)-1] {
		side := k.sides[lo:k.sideStart[row+1]]
		for p, a := range side {
			for _, b := range side[p:] {
				visit(&k.pairCells, variableLane(k.entries[a].Col), variableLane(k.entries[b].Col))
			}
		}
	}
}

// factor reports whether the system has the inertia of a minimum.
func (k *kkt) factor() bool {
	ldl := k.ldl
	ldl.Clear()
	for row := range k.softness {
		k.softness[row] = dualDamping
	}
	negative := 0
	for _, at := range k.private {
		e, a := k.entries[at], k.jacobian[at]
		negative += int(math.Float64bits(k.diagonal[e.Col]) >> 63) // a concave cost
		k.inverse[e.Col] = 1 / k.diagonal[e.Col]
		k.softness[e.Row] += a * a * k.inverse[e.Col]
	}
	for _, row := range k.idle {
		k.softness[row] = 1
	}
	for i := range k.core {
		ldl.Add(k.variableCells[i], k.diagonal[i]*k.free[i]+(1-k.free[i]))
		ldl.Add(k.rowCells[i], -k.softness[i])
	}
	for p, at := range k.direct {
		ldl.Add(k.directCells[p], k.jacobian[at])
	}
	for at, cell := range k.hessianCells {
		ldl.Add(cell, k.hessian[at])
	}
	cells := k.pairCells
	for row, softness := range k.softness[k.core:] {
		negative -= int(math.Float64bits(softness) >> 63)
		side, stiffness := k.sides[k.sideStart[row]:k.sideStart[row+1]], 1/softness
		for p, a := range side {
			scaled := stiffness * k.jacobian[a]
			for q, b := range side[p:] {
				ldl.Add(cells[q], scaled*k.jacobian[b])
				if q > 0 && cells[q] == cells[0] { // a variable named twice meets itself from both sides
					ldl.Add(cells[q], scaled*k.jacobian[b])
				}
			}
			cells = cells[len(side)-p:]
		}
	}
	if k.even {
		count, ok := ldl.FactorEven()
		return ok && negative+count == k.nodes
	}
	count, ok := ldl.Factor()
	return ok && negative+count == k.core
}

// solve sets d to the solution for the right-hand side r, refining it up to this many times.
func (k *kkt) solve(d, r []float64, refinements int) {
	k.substitute(d, r)
	size, previous := largest(r), math.Inf(1)
	for range refinements {
		k.findResidual(d, r)
		left := largest(k.residual)
		if left <= 1e-9*size || !(left < 0.5*previous) {
			return
		}
		previous = left
		k.substitute(k.increment, k.residual)
		for i, x := range k.increment {
			d[i] += x
		}
	}
}

// substitute eliminates down to the nodes, solves there, and recovers the rest.
func (k *kkt) substitute(d, r []float64) {
	dx, dy, rx, core := d[:k.n], d[k.n:], r[:k.n], k.core
	copy(dy, r[k.n:])
	copy(dx[:core], rx)
	clear(dx[core:])
	for _, at := range k.private {
		e := k.entries[at]
		dy[e.Row] -= k.jacobian[at] * k.inverse[e.Col] * rx[e.Col]
	}
	for row, softness := range k.softness[core:] {
		scaled := dy[core+row] / softness
		for _, at := range k.sides[k.sideStart[row]:k.sideStart[row+1]] {
			dx[k.entries[at].Col] += k.jacobian[at] * scaled
		}
	}
	for node := range k.reduced {
		i := 2 * node
		k.reduced[node] = [4]float64{dx[i] * k.free[i], dx[i+1] * k.free[i+1], dy[i], dy[i+1]}
	}
	if k.even {
		k.ldl.SolveEven(k.reduced)
	} else {
		k.ldl.Solve(k.reduced)
	}
	for node := range k.reduced {
		i, x := 2*node, &k.reduced[node]
		dx[i], dx[i+1], dy[i], dy[i+1] = x[0], x[1], x[2], x[3]
	}
	for row, softness := range k.softness[core:] {
		sum := -dy[core+row]
		for _, at := range k.sides[k.sideStart[row]:k.sideStart[row+1]] {
			sum += k.jacobian[at] * dx[k.entries[at].Col]
		}
		dy[core+row] = sum / softness
	}
	for _, at := range k.private {
		e := k.entries[at]
		dx[e.Col] = (rx[e.Col] - k.jacobian[at]*dy[e.Row]) * k.inverse[e.Col]
	}
}

func (k *kkt) findResidual(d, r []float64) {
	dx, dy, ex, ey := d[:k.n], d[k.n:], k.residual[:k.n], k.residual[k.n:]
	for i, x := range dx {
		ex[i] = r[i] - k.diagonal[i]*x
	}
	for i, y := range dy {
		ey[i] = r[k.n+i] + dualDamping*y
	}
	for at, e := range k.entries {
		a := k.jacobian[at]
		ex[e.Col] -= a * dy[e.Row]
		ey[e.Row] -= a * dx[e.Col]
	}
	for at, e := range k.Hessian {
		ex[e.Row] -= k.hessian[at] * dx[e.Col]
		if e.Row != e.Col {
			ex[e.Col] -= k.hessian[at] * dx[e.Row]
		}
	}
	for i, free := range k.free {
		ex[i] *= free
	}
	for _, row := range k.idle {
		ey[row] = 0
	}
}

// largest returns the largest magnitude, or NaN if there is one.
func largest(x []float64) float64 {
	var worst uint64
	for _, v := range x {
		worst = max(worst, math.Float64bits(v)<<1)
	}
	return math.Float64frombits(worst >> 1)
}
