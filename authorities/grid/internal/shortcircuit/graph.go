package shortcircuit

import (
	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
)

// End is one end of a branch: twice the branch's number, plus one for its to end.
type End int32

// NoEnd stands for the end of a switch that has no branch.
const NoEnd End = -1

// Branch returns the position of the end's branch.
func (e End) Branch() int { return int(e >> 1) }

// Other returns the opposite end.
func (e End) Other() End { return e ^ 1 }

// sign is 1 at a from end and -1 at a to end.
func (e End) sign() float64 { return float64(1 - 2*(e&1)) }

// graph lists the ends of active branches that meet at each node.
type graph struct {
	c     *circuit.Circuit
	start []int32
	ends  []End
}

func newGraph(c *circuit.Circuit) *graph {
	g := &graph{c: c, start: make([]int32, len(c.Kind)+2), ends: make([]End, 2*len(c.Branches))}
	for end := range End(len(g.ends)) {
		if c.Branches[end.Branch()].Active {
			g.start[g.node(end)+2]++
		}
	}
	for i := 2; i < len(g.start); i++ {
		g.start[i] += g.start[i-1]
	}
	for end := range End(len(g.ends)) {
		if c.Branches[end.Branch()].Active {
			next := &g.start[g.node(end)+1]
			g.ends[*next] = end
			*next++
		}
	}
	return g
}

func (g *graph) at(node int32) []End { return g.ends[g.start[node]:g.start[node+1]] }

func (g *graph) node(end End) int32 { return nodeOf(g.c, end) }

func nodeOf(c *circuit.Circuit, end End) int32 {
	if end&1 == 0 {
		return c.Branches[end.Branch()].From
	}
	return c.Branches[end.Branch()].To
}

// SwitchEnds returns the branch end whose current passes through each switch. One that
// joins two buses with no impedance has none, since those buses are a single node.
func (s *Study) SwitchEnds() []End {
	t := s.Net.Table("switch")
	ends, bus, element := make([]End, t.Len()), t.Floats("bus"), t.Floats("element")
	for row, et := range t.Texts("et") {
		if ends[row] = NoEnd; et != "b" {
			target := s.Net.Table(network.SwitchTargets[et])
			at, _ := target.Row(int(element[row]))
			side, branches := network.EndAt(target, at, bus[row]), s.BranchesAt(target.Name, at)
			ends[row] = End(2*branches[min(side, len(branches)-1)] + min(side, 1))
		}
	}
	for i, row := range s.SwitchRows {
		ends[row] = End(2 * (s.First["switch"] + i))
	}
	return ends
}
