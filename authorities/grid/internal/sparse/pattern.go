// Package sparse factors the structurally symmetric matrices of a network.
// The structure is analysed once; factoring then only walks flat lists.
package sparse

import "slices"

// Pattern is the structure of an LU factorization. Nodes are renumbered to
// positions in elimination order, with the fixed ones last. Slot p holds the
// entry (Col[p], Idx[p]) of U and its mirror in L.
type Pattern struct {
	Free  int     // how many nodes are eliminated
	Pos   []int32 // node -> position
	Node  []int32 // position -> node
	Start []int32 // column k owns the slots Start[k]:Start[k+1]
	Idx   []int32 // ascending within a column; the first is the column's parent
	Col   []int32
	Fill  []int32 // the slot that each pair p < q of each column updates, in order
}

// Edge joins two nodes.
type Edge struct{ From, To int32 }

// Analyze orders the nodes that are not fixed, by minimum degree. A node's
// neighbours at the moment it is eliminated are its column, so the ordering
// gives the symbolic factorization too.
//
// Reference: Tinney and Walker, Proc. IEEE 55(11), 1967, scheme 2.
func Analyze(fixed []bool, edges []Edge) *Pattern {
	graph := newGraph(fixed, edges)
	p := &Pattern{Pos: make([]int32, len(fixed)), Node: graph.eliminate(fixed)}
	p.Free = len(p.Node)
	for node, isFixed := range fixed {
		if isFixed {
			p.Node = append(p.Node, int32(node))
		}
	}
	slots, pairs := 0, 0
	for position, node := range p.Node {
		p.Pos[node] = int32(position)
		d := int(graph.spans[node].len)
		slots, pairs = slots+d, pairs+d*(d-1)/2
	}
	p.Start, p.Idx, p.Col = make([]int32, p.Free+1), make([]int32, 0, slots), make([]int32, 0, slots)
	for k, node := range p.Node[:p.Free] {
		for _, neighbour := range graph.of(node) {
			p.Idx, p.Col = append(p.Idx, p.Pos[neighbour]), append(p.Col, int32(k))
		}
		slices.Sort(p.Idx[p.Start[k]:])
		p.Start[k+1] = int32(len(p.Idx))
	}
	p.listFill(pairs)
	return p
}

func (p *Pattern) listFill(pairs int) {
	fill, idx := make([]int32, 0, pairs), p.Idx
	for k := range p.Free {
		column := idx[p.Start[k]:p.Start[k+1]]
		for at, i := range column {
			slot := p.Start[i]
			for _, j := range column[at+1:] {
				for idx[slot] != j {
					slot++
				}
				fill = append(fill, slot)
			}
		}
	}
	p.Fill = fill
}

// Spare returns the slot past the last. Entries in the row or column of a
// fixed node are written there, which saves a test in the inner loops.
func (p *Pattern) Spare() int32 { return int32(len(p.Idx)) }

// Slot returns the slot that joins the positions i < j.
func (p *Pattern) Slot(i, j int32) int32 {
	if int(j) >= p.Free {
		return p.Spare()
	}
	slot := p.Start[i]
	for p.Idx[slot] != j {
		slot++
	}
	return slot
}
