package lanes

import (
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// Change is how a scenario differs from its base.
type Change struct {
	// Branches are taken out. Each must be active, and listed once.
	Branches []int32
	// Dead are the nodes that this cuts off from every slack.
	//
	// A branch to them is removed only from the equation of its live end. The
	// island then follows the network without loading it, which keeps the matrix
	// regular, and its voltages mean nothing.
	Dead []int32
	// Power is added to the schedule.
	Power []Injection
	// Flip lists the nodes that turn from PV to PQ, or back.
	Flip []int32
}

// Injection is power that enters at a node, per unit.
type Injection struct {
	Node int32
	S    complex128
}

// liveEnds visits each end of a lost branch that keeps its supply and its
// equation, with the branch's index and whether it is the from end.
func (c *Change) liveEnds(system *perunit.System, p *sparse.Pattern, visit func(branch int32, from bool)) {
	for _, branch := range c.Branches {
		b := &system.Branches[branch]
		for end, node := range [2]int32{b.From, b.To} {
			if int(p.Pos[node]) < p.Free && !slices.Contains(c.Dead, node) {
				visit(branch, end == 0)
			}
		}
	}
}

// term is an admittance that a change adds to a row of Y.
type term struct {
	col int32
	y   complex128
}

// equation is the power balance of one position, as a change leaves it.
type equation struct {
	at      int32
	power   complex128
	hasQ    float64
	vm      float64 // the set point
	flipped bool
	terms   []term
}

// equations is all that a change alters.
type equations []equation

// of returns the equation of a position, which starts as the base has it.
func (e *equations) of(b *Base, at int32) *equation {
	for i := range *e {
		if (*e)[i].at == at {
			return &(*e)[i]
		}
	}
	*e = slices.Grow(*e, 1)[:len(*e)+1]
	last := &(*e)[len(*e)-1]
	*last = equation{at: at, power: b.Power[at], hasQ: b.hasQ[at], vm: b.system.Vm[b.Node[at]], terms: last.terms[:0]}
	return last
}

func (e *equations) set(b *Base, c *Change) {
	*e = (*e)[:0]
	c.liveEnds(b.system, b.Pattern, func(index int32, from bool) {
		branch := &b.system.Branches[index]
		port, f, t := branch.TwoPort(), b.Pos[branch.From], b.Pos[branch.To]
		at, yf, yt := t, port.TF, port.TT
		if from {
			at, yf, yt = f, port.FF, port.FT
		}
		row := e.of(b, at)
		row.terms = append(row.terms, term{f, -yf}, term{t, -yt})
	})
	for _, injection := range c.Power {
		if at := b.Pos[injection.Node]; int(at) < b.Free {
			e.of(b, at).power += injection.S
		}
	}
	for _, node := range c.Flip {
		row := e.of(b, b.Pos[node])
		row.hasQ, row.flipped = 1-row.hasQ, true
	}
}

// injection returns the power that the position sends into the changed network.
func (e *equation) injection(y *rows, v []Phasors, lane int) complex128 {
	current := y.current(e.at, v, lane)
	for _, t := range e.terms {
		current += t.y * v[t.col].At(lane)
	}
	return v[e.at].At(lane) * cmplx.Conj(current)
}

// mismatch works from the voltages again. Adding the lost flow to the rounded
// mismatch would cancel all its digits.
func (e *equation) mismatch(y *rows, v []Phasors, lane int) sparse.Pair {
	d := e.power - e.injection(y, v, lane)
	if e.flipped && e.hasQ == 0 {
		// The base's factors do not hold this magnitude exactly, so it is an equation too.
		return sparse.Pair{P: real(d), Q: e.vm/math.Sqrt(perunit.SquaredAbs(v[e.at].At(lane))) - 1}
	}
	return sparse.Pair{P: real(d), Q: imag(d) * e.hasQ}
}
