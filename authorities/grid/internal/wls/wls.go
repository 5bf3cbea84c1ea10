// Package wls estimates the voltages of a per-unit system from measurements, by
// weighted least squares.
//
// Reference: Abur and Expósito, Power System State Estimation, 2004.
package wls

import (
	"math"
	"math/cmplx"

	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// Quantity is what a measurement reads.
type Quantity uint8

// Powers are those that enter a branch, or that a node sends into its branches and shunt.
const (
	P Quantity = iota
	Q
	Current
	Magnitude
	Angle
)

// AtNode is the End of a measurement that is not on a branch.
const AtNode = -1

// Measurement is one reading, in per unit or radians, of something that is live.
type Measurement struct {
	Quantity Quantity
	Node     int32
	End      int32 // 2·branch, plus 1 for its to end
	// A node's power with a Sigma of zero is a constraint.
	Value, Sigma float64
}

func (m *Measurement) isInjection() bool { return m.End == AtNode && m.Quantity <= Q }

// Estimator solves, in the unknowns (Δθ, ΔV/V) and a multiplier for each injection,
//
//	[ HᵀWH   Jᵀ ] [Δx]   [HᵀW·r]
//	[ J     −σ² ] [ λ ] = [  r  ]
//
// J is the injections' Jacobian and H that of the other measurements. Keeping J
// out of the product keeps the network's sparsity and accuracy, and allows σ = 0.
// Only where measurements are too thin for each node's pivot to exist does J join H.
type Estimator struct {
	*perunit.System
	Measurements []Measurement
	// V is the estimate, by node. It is the start, before Solve.
	V []complex128
	// Residuals holds each value less its estimate.
	Residuals []float64

	ends    []end
	rows    []row
	entries []entry
	cells   []sparse.Cell
	lanes   [][4]sparse.Cell // the diagonal of each node
	border  [][2]int32       // by node: the measurements that own its multipliers, or -1
	ldl     *sparse.QuadLDL
	step    [][4]float64
	penalty float64 // the weight of a constraint in the product
	perunit.Adjacency
}

// end is one end of a branch, which takes the power s = self + mutual.
type end struct {
	ySelf, yMutual complex128
	self, mutual   complex128
	node, far      int32
}

// row is a measurement's part of entries. Its first entry is that of its own node.
type row struct {
	first, last         int32
	bordered, inProduct bool
}

// entry is the derivatives by one node's angle and log magnitude.
type entry struct {
	node         int32
	angle, level float64
}

// New returns an estimator for measurements that leave no node Unobservable.
func New(s *perunit.System, measurements []Measurement, start []complex128) *Estimator {
	n, survey := len(s.Kind), newSurvey(s, measurements)
	e := &Estimator{System: s, Measurements: measurements, V: start, Residuals: make([]float64, len(measurements)), Adjacency: survey.Adjacency,
		ends: make([]end, 2*len(s.Branches)), border: make([][2]int32, n), step: make([][4]float64, n), lanes: make([][4]sparse.Cell, n)}
	edges := make([]sparse.Edge, 0, len(s.Branches))
	for i := range s.Branches {
		if b := &s.Branches[i]; b.Active {
			y := b.TwoPort()
			e.ends[2*i] = end{ySelf: cmplx.Conj(y.FF), yMutual: cmplx.Conj(y.FT), node: b.From, far: b.To}
			e.ends[2*i+1] = end{ySelf: cmplx.Conj(y.TT), yMutual: cmplx.Conj(y.TF), node: b.To, far: b.From}
			edges = append(edges, sparse.Edge{From: b.From, To: b.To})
		}
	}
	e.listRows(survey.thinRegion())
	for _, r := range e.rows {
		for p := r.first + 1; r.inProduct && p < r.last; p++ {
			for _, other := range e.entries[p+1 : r.last] {
				edges = append(edges, sparse.Edge{From: e.entries[p].node, To: other.node})
			}
		}
	}
	e.ldl = sparse.NewQuadLDL(n, edges)
	e.listCells()
	return e
}

func (e *Estimator) listRows(thin []bool) {
	for node := range e.border {
		e.border[node] = [2]int32{-1, -1}
	}
	e.rows, e.entries = make([]row, len(e.Measurements)), make([]entry, 0, 2*len(e.Measurements)+len(e.ends))
	for i := range e.Measurements {
		m, r := &e.Measurements[i], &e.rows[i]
		r.first, r.inProduct = int32(len(e.entries)), true
		e.entries = append(e.entries, entry{node: m.Node})
		if m.End != AtNode {
			e.entries = append(e.entries, entry{node: e.ends[m.End].far})
		} else if m.isInjection() {
			for _, at := range e.EndsAt(m.Node) {
				e.entries = append(e.entries, entry{node: e.ends[at].far})
			}
			// A constraint takes the multiplier from a measurement of the same power.
			if owner := &e.border[m.Node][m.Quantity]; m.Sigma == 0 || !thin[m.Node] && *owner < 0 {
				if *owner >= 0 {
					e.rows[*owner].bordered, e.rows[*owner].inProduct = false, true
				}
				*owner, r.bordered, r.inProduct = int32(i), true, thin[m.Node]
			}
		}
		if r.last = int32(len(e.entries)); m.Quantity <= Q && m.Sigma > 0 {
			e.penalty += m.Sigma / float64(len(e.Measurements))
		}
	}
	e.penalty = 1 / max(e.penalty*e.penalty, 1e-12)
}

// listCells lists, in the order that assemble needs them, the first cell of each 2×2 block.
func (e *Estimator) listCells() {
	for node := range e.lanes {
		for lane := range int32(4) {
			e.lanes[node][lane] = e.ldl.Cell(4*int32(node)+lane, 4*int32(node)+lane)
		}
	}
	e.cells = make([]sparse.Cell, 0, 2*len(e.entries))
	for i, r := range e.rows {
		entries, m := e.entries[r.first:r.last], &e.Measurements[i]
		for p, a := range entries {
			if r.bordered {
				lane := 4*m.Node + 2 + int32(m.Quantity)
				e.cells = append(e.cells, e.ldl.Cell(lane, 4*a.node), e.ldl.Cell(lane, 4*a.node+1))
			}
			for _, b := range entries[p+1:] {
				if !r.inProduct {
					break
				}
				e.cells = append(e.cells, e.ldl.Cell(4*a.node, 4*b.node))
			}
		}
	}
}

// Outcome says how an iteration ended.
type Outcome struct {
	Iterations int
	Step       float64 // the largest entry of the last one; NaN if there was none to be had
}

// Solve improves V until a step is below the tolerance. If huber is above zero,
// a residual of more standard deviations than that counts linearly.
func (e *Estimator) Solve(tolerance float64, maxIterations int, huber float64, warm bool) Outcome {
	const longest = 0.35 // radians or p.u.
	outcome, damping := Outcome{Step: math.Inf(1)}, 1.0
	for e.linearise(); outcome.Iterations < maxIterations && outcome.Step > tolerance; e.linearise() {
		// At a flat start a current has no direction, and a residual says nothing of its measurement.
		blind := outcome.Iterations == 0 && !warm
		skipped := e.assemble(func(m *Measurement, residual float64) float64 {
			if blind && m.Quantity == Current {
				return 0
			} else if size := math.Abs(residual) / m.Sigma; huber > 0 && !blind && size > huber {
				return huber / size
			}
			return 1
		})
		if _, ok := e.ldl.Factor(); !ok {
			return Outcome{outcome.Iterations, math.NaN()}
		}
		e.ldl.Solve(e.step)
		size := 0.0
		for _, x := range e.step {
			size = max(size, math.Abs(x[0]), math.Abs(x[1]))
		}
		if outcome.Iterations >= 4 && size > 0.9*outcome.Step && huber == 0 {
			damping = max(damping/2, 0.1) // a current near zero makes full steps go back and forth
		}
		length := min(damping, longest/size)
		for node, x := range e.step {
			e.V[node] *= newton.Turn(sparse.Pair{P: length * x[0], Q: length * x[1]})
		}
		if outcome.Iterations, outcome.Step = outcome.Iterations+1, size; blind && skipped {
			outcome.Step = max(size, 2*tolerance)
		}
	}
	return outcome
}

// linearise sets the residuals and their derivatives at V.
func (e *Estimator) linearise() {
	for i := range e.ends {
		t := &e.ends[i]
		t.self, t.mutual = perunit.Scale(t.ySelf, perunit.SquaredAbs(e.V[t.node])), t.yMutual*e.V[t.node]*cmplx.Conj(e.V[t.far])
	}
	for i := range e.Measurements {
		m := &e.Measurements[i]
		entries, v := e.entries[e.rows[i].first:e.rows[i].last], e.V[m.Node]
		own, value := &entries[0], 0.0
		switch {
		case m.Quantity == Magnitude:
			value = perunit.Abs(v)
			own.level = value
		case m.Quantity == Angle:
			value, own.angle = m.Value-math.Remainder(m.Value-cmplx.Phase(v), 2*math.Pi), 1
		case m.End == AtNode:
			part := complex(float64(1-m.Quantity), float64(m.Quantity))
			value = perunit.Dot(part, cmplx.Conj(e.Shunt[m.Node])) * perunit.SquaredAbs(v)
			own.angle, own.level = 0, 2*value
			for p, at := range e.EndsAt(m.Node) {
				value += e.ends[at].project(part, own, &entries[1+p])
			}
		default:
			t, part := &e.ends[m.End], complex(float64(1-m.Quantity), float64(m.Quantity))
			if s := t.self + t.mutual; m.Quantity == Current {
				part = perunit.Scale(s, 1/(perunit.Abs(s)*perunit.Abs(v)+1e-100))
			}
			own.angle, own.level = 0, 0
			if value = t.project(part, own, &entries[1]); m.Quantity == Current {
				own.level -= value
			}
		}
		e.Residuals[i] = m.Value - value
		for p := range entries {
			if e.Kind[entries[p].node] == perunit.Slack {
				entries[p].angle = 0
			}
		}
	}
}

// project returns the end's power along part. It adds its derivatives to own, and sets those in far.
func (t *end) project(part complex128, own, far *entry) float64 {
	self, along, across := perunit.Dot(part, t.self), perunit.Dot(part, t.mutual), perunit.Dot(part, complex(-imag(t.mutual), real(t.mutual)))
	own.angle, own.level = own.angle+across, own.level+2*self+along
	far.angle, far.level = -across, along
	return self + along
}

// assemble fills the matrix, and step with its right-hand side. trust scales a
// measurement's weight; the result says whether it scaled any.
func (e *Estimator) assemble(trust func(m *Measurement, residual float64) float64) (scaled bool) {
	ldl, cells := e.ldl, e.cells
	ldl.Clear()
	clear(e.step)
	for node, kind := range e.Kind {
		for lane, unused := range [4]bool{kind >= perunit.Slack, kind == perunit.Dead, e.border[node][0] < 0, e.border[node][1] < 0} {
			if unused {
				ldl.Add(e.lanes[node][lane], 1)
			}
		}
	}
	for i, r := range e.rows {
		m, residual, entries, weight := &e.Measurements[i], e.Residuals[i], e.entries[r.first:r.last], e.penalty
		if m.Sigma > 0 {
			share := trust(m, residual)
			weight, scaled = share/(m.Sigma*m.Sigma), scaled || share != 1
		}
		if r.bordered {
			if e.step[m.Node][2+m.Quantity] = residual; m.Sigma > 0 {
				ldl.Add(e.lanes[m.Node][2+m.Quantity], -1/weight)
			}
		}
		for p, a := range entries {
			if r.bordered {
				ldl.Add(cells[0], a.angle)
				ldl.Add(cells[1], a.level)
				cells = cells[2:]
			}
			if !r.inProduct {
				continue
			}
			wa := sparse.Pair{P: weight * a.angle, Q: weight * a.level}
			e.step[a.node][0] += wa.P * residual
			e.step[a.node][1] += wa.Q * residual
			ldl.AddOuter(e.lanes[a.node][0], wa, sparse.Pair{P: a.angle, Q: a.level})
			for q, b := range entries[p+1:] {
				// A node that parallel branches reach twice meets itself from both sides.
				if ldl.Pos[a.node] <= ldl.Pos[b.node] {
					ldl.AddOuter(cells[q], wa, sparse.Pair{P: b.angle, Q: b.level})
				}
				if ldl.Pos[a.node] >= ldl.Pos[b.node] {
					ldl.AddOuter(cells[q], sparse.Pair{P: b.angle, Q: b.level}, wa)
				}
			}
			cells = cells[len(entries)-p-1:]
		}
	}
	return scaled
}
