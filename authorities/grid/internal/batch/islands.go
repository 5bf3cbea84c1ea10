package batch

import (
	"math/rand/v2"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
)

// Cut is what an outage leaves without supply, beyond what the base case does.
type Cut struct {
	Nodes                []int32 // do not change it
	Buses                int
	LoadMW, GenerationMW float64
}

// Islands finds cuts from the topology alone, never from a solver's trouble.
//
// With all slacks taken as one node, each branch gets a label such that the
// labels at any node cancel under exclusive or. Lost branches then split the
// network only if some of their labels cancel, and a bridge has the label zero.
// The labels have 64 random bits, so a chance cancellation can be ignored.
//
// Reference: Pritchard and Thurimella, ACM Trans. Algorithms 7(4), 2011.
type Islands struct {
	c *circuit.Circuit
	perunit.Adjacency
	label      []uint64
	order      []int32    // the supplied nodes, depth first
	below      [][2]int32 // by branch: the span of order that a bridge feeds
	buses      []int      // by node
	load, made []float64  // by node, in MW
}

// NewIslands labels the branches of a circuit.
func NewIslands(c *circuit.Circuit) *Islands {
	s := &Islands{c: c, Adjacency: perunit.NewAdjacency(&c.System), label: make([]uint64, len(c.Branches)), below: make([][2]int32, len(c.Branches))}
	s.search()
	s.weighNodes()
	return s
}

func (s *Islands) search() {
	seen, known, random := make([]bool, len(s.c.Kind)), make([]bool, len(s.c.Branches)), rand.NewPCG(1, 2)
	var visit func(node, via int32) uint64
	visit = func(node, via int32) (sum uint64) {
		seen[node], s.order = true, append(s.order, node)
		for _, end := range s.EndsAt(node) {
			branch := int32(end.Branch())
			if branch == via {
				continue
			}
			if next, first := s.c.NodeAt(end.Other()), len(s.order); !seen[next] && s.c.Kind[next] != perunit.Slack {
				s.label[branch] = visit(next, branch)
				s.below[branch] = [2]int32{int32(first), int32(len(s.order))}
			} else if !known[branch] {
				s.label[branch] = random.Uint64()
			}
			known[branch], sum = true, sum^s.label[branch]
		}
		return sum
	}
	for node, kind := range s.c.Kind {
		if kind == perunit.Slack {
			visit(int32(node), -1)
		}
	}
}

func (s *Islands) weighNodes() {
	c, n := s.c, len(s.c.Kind)
	s.buses, s.load, s.made = make([]int, n), make([]float64, n), make([]float64, n)
	for row, on := range network.InService(c.Net.Table("bus")) {
		s.buses[c.NodeOf[row]] += int(on)
	}
	for _, demand := range circuit.Demands {
		c.EachDemand(c.Net.Table(demand.Table), func(_, busRow int, power complex128) {
			load, made := demand.Split(real(power))
			s.load[c.NodeOf[busRow]] += load
			s.made[c.NodeOf[busRow]] += made
		})
	}
	for _, source := range c.Sources {
		if source.Table != "dcline" {
			s.made[source.Node] += source.P
		}
	}
}

// LoadMW returns all the load that is supplied.
func (s *Islands) LoadMW() float64 { return s.weigh(s.order).LoadMW }

// IsBridge reports whether an active branch alone splits the network.
func (s *Islands) IsBridge(branch int32) bool { return s.label[branch] == 0 }

// AreCut reports whether two active branches that are not bridges together split the network.
func (s *Islands) AreCut(a, b int32) bool { return s.label[a] == s.label[b] && s.label[a] != 0 }

// Cut returns what the loss of these active branches cuts off.
func (s *Islands) Cut(branches []int32) Cut {
	switch {
	case !s.cancel(branches):
		return Cut{}
	case len(branches) == 1:
		span := s.below[branches[0]]
		return s.weigh(s.order[span[0]:span[1]])
	}
	supplied, lost := make([]bool, len(s.c.Kind)), make([]bool, len(s.c.Branches))
	for _, branch := range branches {
		lost[branch] = true
	}
	front := slices.DeleteFunc(slices.Clone(s.order), func(node int32) bool { return s.c.Kind[node] != perunit.Slack })
	for _, node := range front {
		supplied[node] = true
	}
	for i := 0; i < len(front); i++ {
		for _, end := range s.EndsAt(front[i]) {
			if next := s.c.NodeAt(end.Other()); !supplied[next] && !lost[end.Branch()] {
				supplied[next], front = true, append(front, next)
			}
		}
	}
	return s.where(func(node int32) bool { return !supplied[node] })
}

// where returns the cut of the supplied nodes that are now dead.
func (s *Islands) where(dead func(node int32) bool) Cut {
	var nodes []int32
	for _, node := range s.order {
		if dead(node) {
			nodes = append(nodes, node)
		}
	}
	return s.weigh(nodes)
}

// cancel reports whether some of the branches' labels cancel, by Gaussian elimination.
func (s *Islands) cancel(branches []int32) bool {
	basis := make([]uint64, 0, 8)
	for _, branch := range branches {
		label := s.label[branch]
		for _, b := range basis {
			label = min(label, label^b)
		}
		if label == 0 {
			return true
		}
		basis = append(basis, label)
	}
	return false
}

func (s *Islands) weigh(nodes []int32) Cut {
	cut := Cut{Nodes: nodes}
	for _, node := range nodes {
		cut.Buses, cut.LoadMW, cut.GenerationMW = cut.Buses+s.buses[node], cut.LoadMW+s.load[node], cut.GenerationMW+s.made[node]
	}
	return cut
}
