package wls

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// survey is where the measurements are. Currents do not count: their sign is unknown.
type survey struct {
	*perunit.System
	perunit.Adjacency
	atNode, onBranch []uint8 // a bit for each Quantity
}

func newSurvey(s *perunit.System, measurements []Measurement) *survey {
	v := &survey{s, perunit.NewAdjacency(s), make([]uint8, len(s.Kind)), make([]uint8, len(s.Branches))}
	for _, m := range measurements {
		if m.End == AtNode {
			v.atNode[m.Node] |= 1 << m.Quantity
		} else {
			v.onBranch[m.End/2] |= 1 << m.Quantity
		}
	}
	for node, kind := range s.Kind {
		if kind == perunit.Slack {
			v.atNode[node] |= 1 << Angle
		}
	}
	return v
}

// halves pairs each power with the part of the voltage that it fixes.
var halves = [2]struct{ power, voltage Quantity }{{P, Angle}, {Q, Magnitude}}

// unchained returns the nodes that no chain leads to from a measured voltage,
// each step having its flow or the injection at its end measured. By the maximum
// principle such chains fix the state, and also any part of it once the rest is
// fixed. Most real sets of measurements leave few such nodes, or none.
func (v *survey) unchained() (nodes []int32) {
	queue := make([]int32, 0, len(v.Kind))
	for _, half := range halves {
		reached, queue := make([]bool, len(v.Kind)), queue[:0]
		for node, has := range v.atNode {
			if reached[node] = has&(1<<half.voltage) != 0 || v.Kind[node] == perunit.Dead; reached[node] {
				queue = append(queue, int32(node))
			}
		}
		for at := 0; at < len(queue); at++ {
			for _, end := range v.EndsAt(queue[at]) {
				if next := v.NodeAt(end.Other()); !reached[next] && (v.onBranch[end.Branch()]|v.atNode[next])&(1<<half.power) != 0 {
					reached[next], queue = true, append(queue, next)
				}
			}
		}
		for node, ok := range reached {
			if !ok {
				nodes = append(nodes, int32(node))
			}
		}
	}
	return nodes
}

// thinRegion marks the unchained nodes, and enough around them for the injections there to fix them.
func (v *survey) thinRegion() []bool {
	region, thin := make([]bool, len(v.Kind)), v.unchained()
	for _, node := range thin {
		region[node] = true
	}
	for front, hops := thin, 2; len(front) > 0; hops *= 2 {
		for range hops {
			var next []int32
			for _, node := range front {
				for _, end := range v.EndsAt(node) {
					if far := v.NodeAt(end.Other()); !region[far] {
						region[far], next = true, append(next, far)
					}
				}
			}
			front = next
		}
		if unknown := v.unknown(region); !slices.ContainsFunc(thin, func(node int32) bool { return unknown[node] }) {
			break
		}
	}
	return region
}

// Unobservable returns the live nodes whose voltage the measurements do not fix.
func Unobservable(s *perunit.System, measurements []Measurement) (nodes []int32) {
	v := newSurvey(s, measurements)
	if v.unchained() == nil {
		return nil
	}
	for node, unknown := range v.unknown(slices.Repeat([]bool{true}, len(s.Kind))) {
		if unknown && s.Kind[node] != perunit.Dead {
			nodes = append(nodes, int32(node))
		}
	}
	return nodes
}

// unknown marks the nodes that voltages, flows and the injections in a region leave free.
//
// Active powers fix angles and reactive powers fix magnitudes; what they say of
// each other is too weak to rule out a second solution. The null space of those
// linear equations is found with random admittances, in whole numbers modulo a
// large prime, so a zero pivot is exactly zero and no threshold decides.
func (v *survey) unknown(region []bool) []bool {
	random, unknown := rand.New(rand.NewPCG(1, 2)), make([]bool, len(v.Kind))
	for _, half := range halves {
		// A measured flow makes one unknown of its branch's two ends.
		islands := sparse.NewSets(len(v.Kind))
		for i, has := range v.onBranch {
			if has&(1<<half.power) != 0 {
				islands.Join(v.Branches[i].From, v.Branches[i].To)
			}
		}
		free := nullVector(len(v.Kind), v.equations(half.power, half.voltage, region, islands, random), random)
		for node := range unknown {
			unknown[node] = unknown[node] || free[islands.Find(int32(node))] != 0
		}
	}
	return unknown
}

// term is a multiple of an island's unknown.
type term struct {
	unknown int32
	factor  residue
}

// equations returns what the nodes' measurements say of the islands.
func (v *survey) equations(power, voltage Quantity, region []bool, islands sparse.Sets, random *rand.Rand) (equations [][]term) {
	admittance := make([]residue, len(v.Branches))
	for i := range admittance {
		admittance[i] = randomResidue(random)
	}
	for node, has := range v.atNode {
		here := islands.Find(int32(node))
		if has&(1<<voltage) != 0 {
			equations = append(equations, []term{{here, 1}})
		}
		if has&(1<<power) == 0 || !region[node] {
			continue
		}
		terms := []term{{here, 0}}
		for _, end := range v.EndsAt(int32(node)) {
			if y, there := admittance[end.Branch()], islands.Find(v.NodeAt(end.Other())); there != here {
				terms[0].factor = terms[0].factor.plus(y)
				terms = append(terms, term{there, y.negated()})
			}
		}
		equations = append(equations, terms)
	}
	return equations
}

// nullVector returns a random solution of the equations, by factoring HᵀWH for random weights W.
func nullVector(unknowns int, equations [][]term, random *rand.Rand) []residue {
	var edges []sparse.Edge
	for _, terms := range equations {
		for p, a := range terms {
			for _, b := range terms[p+1:] {
				edges = append(edges, sparse.Edge{From: a.unknown, To: b.unknown})
			}
		}
	}
	pattern := sparse.Analyze(make([]bool, unknowns), edges)
	diagonal, lower := make([]residue, unknowns), make([]residue, len(pattern.Idx))
	for _, terms := range equations {
		weight := randomResidue(random)
		for _, a := range terms {
			for _, b := range terms {
				product := weight.times(a.factor).times(b.factor)
				if i, j := pattern.Pos[a.unknown], pattern.Pos[b.unknown]; i == j {
					diagonal[i] = diagonal[i].plus(product)
				} else if i < j {
					slot := pattern.Slot(i, j)
					lower[slot] = lower[slot].plus(product)
				}
			}
		}
	}
	fill := pattern.Fill
	for k, pivot := range diagonal {
		lo, hi := pattern.Start[k], pattern.Start[k+1]
		if lo == hi {
			continue
		}
		column, inverse := lower[lo:hi], pivot.inverse().negated() // a zero pivot has a zero column
		for p, i := range pattern.Idx[lo:hi] {
			scaled, rest := column[p].times(inverse), column[p+1:]
			diagonal[i] = diagonal[i].plus(scaled.times(column[p]))
			for q, slot := range fill[:len(rest)] {
				lower[slot] = lower[slot].plus(scaled.times(rest[q]))
			}
			column[p], fill = scaled, fill[len(rest):]
		}
	}
	x := make([]residue, unknowns)
	for k := unknowns - 1; k >= 0; k-- {
		at := &x[pattern.Node[k]]
		if diagonal[k] == 0 {
			*at = randomResidue(random)
		}
		for p := pattern.Start[k]; p < pattern.Start[k+1]; p++ {
			*at = at.plus(lower[p].times(x[pattern.Node[pattern.Idx[p]]]))
		}
	}
	return x
}

// residue is a whole number modulo prime.
type residue uint64

const prime = 1<<61 - 1

func randomResidue(random *rand.Rand) residue { return residue(1 + random.Uint64N(prime-1)) }

func (a residue) plus(b residue) residue { return min(a+b, a+b-prime) } // the difference wraps if it is negative

func (a residue) negated() residue { return (prime - a).plus(0) }

func (a residue) times(b residue) residue {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return residue(hi<<3 | lo>>61).plus(residue(lo & prime))
}

// inverse is a to the power prime − 2, by Fermat's little theorem.
func (a residue) inverse() residue {
	result := residue(1)
	for power := uint64(prime - 2); power > 0; power, a = power>>1, a.times(a) {
		if power&1 == 1 {
			result = result.times(a)
		}
	}
	return result
}
