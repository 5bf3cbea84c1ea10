// Package sparse factors the structurally symmetric matrices of a network.
// The structure is analysed once; factoring then only walks flat lists.
package sparse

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
	for position, node := range p.Node {
		p.Pos[node] = int32(position)
	}
	p.listSlots(graph)
	return p
}

// listSlots turns the neighbours that each node had when it went into sorted
// columns and their updates. It visits the entries by row, from the last, which
// needs neither a sort nor a search: by then the row's own column is complete.
func (p *Pattern) listSlots(g *graph) {
	type cursor struct{ slot, fill int32 } // each column is written from its end
	cursors, rowEnd := make([]cursor, p.Free), make([]int32, p.Free+1)
	p.Start = make([]int32, p.Free+1)
	var total cursor
	for k, node := range p.Node[:p.Free] {
		d := g.spans[node].len
		total = cursor{total.slot + d, total.fill + d*(d-1)/2}
		cursors[k], p.Start[k+1] = total, total.slot
	}
	idx, col, fill, byRow := make([]int32, total.slot), make([]int32, total.slot), make([]int32, total.fill), make([]int32, total.slot)
	for k, node := range p.Node[:p.Free] {
		first := int(p.Start[k])
		for at, neighbour := range g.of(node) {
			i := p.Pos[neighbour]
			idx[first+at], col[first+at] = i, int32(k)
			rowEnd[i+1]++
		}
	}
	for i := range p.Free {
		rowEnd[i+1] += rowEnd[i]
	}
	for slot, i := range idx {
		byRow[rowEnd[i]] = col[slot]
		rowEnd[i]++
	}
	slotOf := make([]int32, p.Free)
	for i := int32(p.Free - 1); i > 0; i-- {
		row := byRow[rowEnd[i-1]:rowEnd[i]]
		if len(row) == 0 {
			continue
		}
		for slot := p.Start[i]; slot < p.Start[i+1]; slot++ {
			slotOf[idx[slot]] = slot
		}
		for _, k := range row {
			c := &cursors[k]
			later := idx[c.slot:p.Start[k+1]]
			c.slot, c.fill = c.slot-1, c.fill-int32(len(later))
			idx[c.slot] = i
			targets := fill[c.fill:][:len(later)]
			for q, j := range later {
				targets[q] = slotOf[j]
			}
		}
	}
	p.Idx, p.Col, p.Fill = idx, col, fill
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
