package wls

import (
	"math/bits"
	"math/rand/v2"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// survey is where the measurements are. Currents do not count: their sign is unknown.
type survey struct {
	*perunit.System
	measurements []Measurement
	atNode       []uint8 // a bit for each Quantity
	// islands joins the nodes across each branch whose P and Q are both
	// measured, so that one voltage of an island gives all the others.
	islands sparse.Sets
}

const bothPowers = 1<<P | 1<<Q

func newSurvey(s *perunit.System, measurements []Measurement) *survey {
	v := &survey{s, measurements, make([]uint8, len(s.Kind)), sparse.NewSets(len(s.Kind))}
	onBranch := make([]uint8, len(s.Branches))
	for _, m := range measurements {
		if m.End == AtNode {
			v.atNode[m.Node] |= 1 << m.Quantity
		} else if onBranch[m.End/2] |= 1 << m.Quantity; onBranch[m.End/2]&bothPowers == bothPowers {
			v.islands.Join(s.Branches[m.End/2].From, s.Branches[m.End/2].To)
		}
	}
	for node, kind := range s.Kind {
		if kind == perunit.Slack {
			v.atNode[node] |= 1 << Angle
		}
	}
	return v
}

// anchored reports whether each set of live nodes has an angle and a magnitude.
func (v *survey) anchored(sets sparse.Sets) bool {
	const both = 1<<Magnitude | 1<<Angle
	known := make([]uint8, len(sets))
	for node, has := range v.atNode {
		known[sets.Find(int32(node))] |= has
	}
	for node, kind := range v.Kind {
		if kind != perunit.Dead && known[sets.Find(int32(node))]&both != both {
			return false
		}
	}
	return true
}

// plainlyObservable recognises the two cases that need no algebra: flows reach
// everywhere, or every node has what a power flow would be given.
func (v *survey) plainlyObservable() bool {
	if v.anchored(v.islands) {
		return true
	}
	for node, kind := range v.Kind {
		if has := v.atNode[node]; kind != perunit.Dead && has&bothPowers != bothPowers && (kind != perunit.Slack || has&(1<<Magnitude) == 0) {
			return false
		}
	}
	joined := sparse.NewSets(len(v.Kind))
	for i := range v.Branches {
		if b := &v.Branches[i]; b.Active {
			joined.Join(b.From, b.To)
		}
	}
	return v.anchored(joined)
}

// Unobservable returns the live nodes whose voltage the measurements do not fix.
//
// Active powers fix angles and reactive powers fix magnitudes; what they say of
// each other is too weak to rule out a second solution. The null space of those
// linear equations is found with random admittances, in whole numbers modulo a
// large prime, so a zero pivot is exactly zero and no threshold decides.
func Unobservable(s *perunit.System, measurements []Measurement) (nodes []int32) {
	v := newSurvey(s, measurements)
	if v.plainlyObservable() {
		return nil
	}
	random := rand.New(rand.NewPCG(1, 2))
	free := nullVector(2*len(s.Kind), v.equations(random), random)
	for node, kind := range s.Kind {
		if island := v.islands.Find(int32(node)); kind != perunit.Dead && free[2*island]|free[2*island+1] != 0 {
			nodes = append(nodes, int32(node))
		}
	}
	return nodes
}

// term is a multiple of an unknown: 2·island is its angle, and the next its magnitude.
type term struct {
	unknown int32
	factor  residue
}

func (v *survey) equations(random *rand.Rand) (equations [][]term) {
	admittance := make([]residue, len(v.Branches))
	for i := range admittance {
		admittance[i] = randomResidue(random)
	}
	flow := func(terms []term, end int32, quantity Quantity) []term {
		b, y := &v.Branches[end/2], admittance[end/2]
		here, there := v.islands.Find(b.From), v.islands.Find(b.To)
		if here == there {
			return terms
		} else if end%2 == 1 {
			y = y.negated()
		}
		return append(terms, term{2*here + int32(quantity), y}, term{2*there + int32(quantity), y.negated()})
	}
	neighbours := newAdjacency(v.System)
	for _, m := range v.measurements {
		var terms []term
		if m.isInjection() {
			for _, end := range neighbours.endsAt(m.Node) {
				terms = flow(terms, end, m.Quantity)
			}
		} else if m.Quantity <= Q {
			terms = flow(terms, m.End, m.Quantity)
		}
		equations = append(equations, terms)
	}
	for node, has := range v.atNode {
		for lane, quantity := range [...]Quantity{Angle, Magnitude} {
			if has&(1<<quantity) != 0 {
				equations = append(equations, []term{{2*v.islands.Find(int32(node)) + int32(lane), 1}})
			}
		}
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
