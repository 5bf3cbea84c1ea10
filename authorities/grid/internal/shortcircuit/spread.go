package shortcircuit

import (
	"math"
	"math/cmplx"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sequence"
	"capstone/authorities/grid/internal/study"
)

// Spread is how one fault's current spreads over the network. It is reused from fault to fault.
type Spread struct {
	// At is the fault's position in the study's Buses.
	At int

	study *Study
	fault fault
	// By position: the voltages that a unit current at the fault causes in two sequences, and those of the converters.
	column, zeroColumn, converted []complex128
	changed                       *change
	// driven and added are the currents drawn from those columns, for the voltage source and for the converters.
	driven, added complex128
	// shares divides an unbalanced fault's current among the sequences.
	shares sequence.Triple
	graph  *perunit.Adjacency
}

// Parts returns into how many runs of consecutive faults EachFault divides the study.
func (s *Study) Parts() int { return (len(s.Buses) + s.partSize() - 1) / s.partSize() }

// partSize keeps the parts few, since each has extremes of its own for every branch.
func (s *Study) partSize() int { return max(32, len(s.Buses)/16) }

// EachFault visits the fault at each supplied bus. A part's faults come in order and on
// one thread, so joining the parts' findings in order is deterministic.
func (s *Study) EachFault(job *study.Job, visit func(part int, p *Spread)) error {
	return batch.Spread(job, len(s.Buses), s.partSize(), "faults", func() func(from, to int) error {
		n := len(s.Kind)
		p := &Spread{study: s, column: make([]complex128, n), zeroColumn: make([]complex128, n), converted: make([]complex128, n)}
		return func(from, to int) error {
			for p.At = from; p.At < to && job.Err() == nil; p.At++ {
				if node := s.NodeOf[s.Buses[p.At]]; s.Kind[node] != perunit.Dead {
					p.move(node)
					visit(from/s.partSize(), p)
				}
			}
			return job.Err()
		}
	})
}

func (p *Spread) move(node int32) {
	s, f := p.study, &p.fault
	*f, p.changed = s.solve(node), s.positive.changeAt(node)
	s.positive.column(p.column, node)
	if s.zero != nil {
		s.zero.column(p.zeroColumn, node)
	}
	if s.converted != nil {
		copy(p.converted, s.converted)
		s.positive.adjust(p.converted, node)
	} else if len(s.converters) > 0 {
		s.convert(p.converted, func(at int32) complex128 { return s.prefault[at] - p.column[s.pattern.Pos[at]]*f.sequences[1] })
		s.positive.adjust(p.converted, node)
		s.addConverted(f, p.converted[s.pattern.Pos[node]])
	}
	if f.converted == 0 {
		clear(p.converted)
	}
	if p.driven, p.added = f.sequences[1], f.converted; s.Fault == threePhase {
		return
	}
	p.driven, p.added, p.shares = complex(f.driven, 0), complex(perunit.Abs(f.converted), 0), sequence.Triple{}
	for i, current := range f.sequences {
		if f.driven > 0 {
			p.shares[i] = perunit.Scale(current, 1/f.driven)
		}
	}
}

// port returns a branch's positive-sequence admittances and the positions of its ends.
func (p *Spread) port(branch int) (y *perunit.TwoPort, from, to int32) {
	s := p.study
	b, y := &s.Branches[branch], &s.positive.Ports[branch]
	if p.changed != nil && p.changed.branch == branch {
		y = &p.changed.port
	}
	return y, s.pattern.Pos[b.From], s.pattern.Pos[b.To]
}

// flow is what enters a branch at one end: for each unit drawn at the fault,
// from the converters with no fault current drawn, and before the fault.
type flow struct{ unit, converted, before complex128 }

func (p *Spread) flow(end End) (f flow) {
	y, near, far := p.port(end.Branch())
	own, mutual, s := y.FF, y.FT, p.study
	if end&1 == 1 {
		own, mutual, near, far = y.TT, y.TF, far, near
	}
	f.unit = -(own*p.column[near] + mutual*p.column[far])
	if len(s.converters) > 0 {
		f.converted = own*p.converted[near] + mutual*p.converted[far]
	}
	if s.prefault != nil {
		f.before = s.loadCurrents[end]
	}
	return f
}

// current returns the phasor of the largest phase current that enters a branch, per unit and without lag.
// gain multiplies the part that the voltage source drives.
func (p *Spread) current(end End, gain float64) complex128 {
	s, f, drawn := p.study, p.flow(end), perunit.Scale(p.driven, gain)+p.added
	change := f.unit*drawn + f.converted
	if s.Fault == threePhase {
		return change + f.before
	}
	var zero complex128
	if s.zero != nil {
		_, from, to := p.port(end.Branch())
		ends := [2]complex128{}
		ends[0], ends[1] = s.zero.EndCurrents(end.Branch(), p.zeroColumn[from], p.zeroColumn[to])
		zero = -ends[end&1] * drawn * p.shares[0]
	}
	// A vector group turns the positive sequence one way and the negative the other.
	turn := complex128(1)
	if s.lag != nil {
		turn = s.lag[s.NodeAt(end)] * cmplx.Conj(s.lag[p.fault.node])
	}
	a, b, c := sequence.Phases(zero*turn*turn*turn, (change*p.shares[1]+f.before)*turn, change*p.shares[2]*cmplx.Conj(turn))
	if perunit.SquaredAbs(b) > perunit.SquaredAbs(a) {
		a = b
	}
	if perunit.SquaredAbs(c) > perunit.SquaredAbs(a) {
		a = c
	}
	return a
}

// noise returns the square of the current below which a branch's is rounding error.
func (p *Spread) noise() float64 { return 1e-18 * perunit.SquaredAbs(p.driven) }

// KA returns the largest phase current at an end of a branch.
func (p *Spread) KA(end End) float64 {
	square := perunit.SquaredAbs(p.current(end, 1))
	if square <= p.noise() {
		return 0
	}
	return math.Sqrt(square) * p.study.BaseKA(p.study.NodeAt(end))
}

// Node returns the faulted node.
func (p *Spread) Node() int32 { return p.fault.node }

// EachFeed visits the branches that bring fault current to a node, with the node that they bring it from.
func (p *Spread) EachFeed(node int32, visit func(branch int, from int32)) {
	if p.graph == nil {
		p.graph = new(perunit.NewAdjacency(&p.study.System))
	}
	for _, end := range p.graph.EndsAt(node) {
		if real(p.flow(end).unit) < -1e-9 {
			visit(end.Branch(), p.study.NodeAt(end.Other()))
		}
	}
}

// voltages fills v, by position, with the voltages during a three-phase fault, without lag.
func (p *Spread) voltages(v []complex128) {
	s, drawn := p.study, p.driven+p.added
	before := s.source(p.fault.node)
	for at, node := range s.pattern.Node {
		if s.prefault != nil {
			before = s.prefault[node]
		}
		v[at] = before + p.converted[at] - p.column[at]*drawn
	}
}
