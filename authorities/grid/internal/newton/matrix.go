// Package newton solves the power-flow equations of a per-unit system.
package newton

import (
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// Edge holds the off-diagonal admittances between the positions I < J.
type Edge struct {
	I, J, Slot int32
	YIJ, YJI   complex128
}

// Matrix is a system's admittance matrix, renumbered in elimination order.
type Matrix struct {
	*sparse.Pattern
	Diag  []complex128
	Edges []Edge // sorted by slot, with parallel branches merged
	// EdgeOf gives each branch's edge, or -1 if it is inactive or a loop.
	EdgeOf []int32
	// ZIP is the system's, with positions for nodes.
	ZIP []perunit.ZIP
}

// NewMatrix orders the system and builds its admittance matrix.
func NewMatrix(s *perunit.System) *Matrix {
	m := &Matrix{Pattern: s.Analyze(), Diag: make([]complex128, len(s.Kind)), EdgeOf: make([]int32, len(s.Branches))}
	for node, y := range s.Shunt {
		m.Diag[m.Pos[node]] = y
	}
	for _, load := range s.ZIP {
		load.Node = m.Pos[load.Node]
		m.ZIP = append(m.ZIP, load)
	}
	edgeAt := m.listEdges(s.Branches)
	for i := range s.Branches {
		b := &s.Branches[i]
		if !b.Active {
			continue
		}
		if slot := m.EdgeOf[i]; slot == m.Spare() {
			f, t := m.Pos[b.From], m.Pos[b.To]
			m.EdgeOf[i] = int32(len(m.Edges))
			m.Edges = append(m.Edges, Edge{I: min(f, t), J: max(f, t), Slot: slot})
		} else if slot >= 0 {
			m.EdgeOf[i] = edgeAt[slot]
		}
		m.Stamp(i, b, b.TwoPort())
	}
	return m
}

// Stamp adds admittances at the place of b, the system's active branch i.
func (m *Matrix) Stamp(i int, b *perunit.Branch, y perunit.TwoPort) {
	f, t := m.Pos[b.From], m.Pos[b.To]
	m.Diag[f] += y.FF
	m.Diag[t] += y.TT
	if f == t {
		m.Diag[f] += y.FT + y.TF
		return
	}
	if f > t {
		y.FT, y.TF = y.TF, y.FT
	}
	e := &m.Edges[m.EdgeOf[i]]
	e.YIJ, e.YJI = e.YIJ+y.FT, e.YJI+y.TF
}

// listEdges makes an edge for each slot that a branch uses, leaves each
// branch's slot in EdgeOf, and returns each slot's edge.
func (m *Matrix) listEdges(branches []perunit.Branch) []int32 {
	edgeAt := make([]int32, m.Spare()+1)
	for i := range branches {
		b := &branches[i]
		m.EdgeOf[i] = -1
		if f, t := m.Pos[b.From], m.Pos[b.To]; b.Active && f != t {
			m.EdgeOf[i] = m.Slot(min(f, t), max(f, t))
			edgeAt[m.EdgeOf[i]] = 1
		}
	}
	edges, count := make([]Edge, len(branches)+1), int32(0)
	for slot, used := range edgeAt[:m.Spare()] {
		e := &edges[count] // writing always, and counting only what is used, needs no branch
		e.I, e.J, e.Slot, edgeAt[slot] = m.Col[slot], m.Idx[slot], int32(slot), count
		count += used
	}
	m.Edges = edges[:count]
	return edgeAt
}

// ByPosition returns values that are indexed by node in elimination order.
func ByPosition[T any](p *sparse.Pattern, byNode []T) []T { return gather(byNode, p.Node) }

// ByNode undoes ByPosition.
func ByNode[T any](p *sparse.Pattern, byPosition []T) []T { return gather(byPosition, p.Pos) }

func gather[T any](values []T, from []int32) []T {
	out := make([]T, len(from))
	for i, at := range from {
		out[i] = values[at]
	}
	return out
}
