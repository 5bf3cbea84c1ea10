package shortcircuit

import (
	"math"
	"math/cmplx"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sequence"
)

// fault is one short circuit, in per unit.
type fault struct {
	node int32
	// z1 and z0 include the fault's own impedance. z0 is NaN where there is no path to earth.
	z1, z0 complex128
	// sequences is what the voltage source drives into the fault, and driven the largest phase of that.
	sequences sequence.Triple
	driven    float64
	// converted is what converter-fed sources add.
	converted complex128
	kappa     float64
}

// current returns I″k.
func (f *fault) current() float64 { return f.driven + perunit.Abs(f.converted) }

// faultImpedance returns the impedance of the fault itself at a node.
func (s *Study) faultImpedance(node int32) complex128 {
	return perunit.Scale(complex(s.RFaultOhm, s.XFaultOhm), 1/s.BaseOhm(node))
}

// source returns the voltage that drives a fault.
func (s *Study) source(node int32) complex128 {
	if s.prefault != nil {
		return s.prefault[node]
	}
	c := s.voltageFactor(node)
	if len(s.stations) > 0 && s.stations[node] != nil {
		c *= s.stations[node].voltage
	}
	return complex(c, 0)
}

// solve returns the fault at a supplied node. Negative-sequence impedances equal the positive ones.
func (s *Study) solve(node int32) fault {
	e, own := s.source(node), s.faultImpedance(node)
	f := fault{node: node, z1: s.positive.own(node) + own, z0: cmplx.NaN()}
	var y0 complex128
	if s.zero != nil && s.earthing[node] != sequence.Floating {
		f.z0 = s.zero.own(node) + own
		y0 = perunit.Reciprocal(f.z0)
	}
	balanced := e * perunit.Reciprocal(f.z1)
	switch ratio := f.z1 * y0; s.Fault {
	case threePhase:
		f.sequences[1] = balanced
	case singlePhase:
		each := e * y0 * perunit.Reciprocal(1+2*ratio)
		f.sequences = sequence.Triple{each, each, each}
	default: // between two phases, with y0 zero unless they touch earth
		negative := -balanced * perunit.Reciprocal(2+ratio)
		f.sequences = sequence.Triple{negative * ratio, -negative * (1 + ratio), negative}
	}
	f.driven = math.Sqrt(largestSquare(sequence.Phases(f.sequences[0], f.sequences[1], f.sequences[2])))
	if s.converted != nil {
		at := s.pattern.Pos[node]
		v := s.converted[at]
		if c := s.positive.changeAt(node); c != nil {
			_, v = c.voltages(s.converted[c.high], v)
		}
		s.addConverted(&f, v)
	}
	if s.needsPeak() {
		f.kappa = s.kappa(&f)
	}
	return f
}

func largestSquare(a, b, c complex128) float64 {
	return max(perunit.SquaredAbs(a), perunit.SquaredAbs(b), perunit.SquaredAbs(c))
}

// addConverted gives a fault the current that follows from the voltage that converters cause at its node.
func (s *Study) addConverted(f *fault, v complex128) {
	// With no earthed neutral, an earth fault leaves the voltages between phases as they were, so converters do not respond.
	if s.Fault != singlePhase || s.earthing[f.node] == sequence.Earthed {
		f.converted = v * perunit.Reciprocal(f.z1)
	}
}

// convert fills v, by position, with the voltages that the converters' currents cause. With
// a pre-fault state, those currents follow the voltage that is left at each converter.
func (s *Study) convert(v []complex128, remaining func(node int32) complex128) {
	clear(v)
	for _, c := range s.converters {
		at, multiple, direction := s.pattern.Pos[c.node], c.k, complex128(1)
		if remaining != nil {
			before := perunit.Abs(s.prefault[c.node])
			multiple = math.Abs(min(c.k*(before-perunit.Abs(remaining(c.node))), c.limit))
			direction = perunit.Scale(s.prefault[c.node], 1/before)
		}
		switch z := s.positive.z.D[at]; {
		case s.Fault != threePhase:
			direction = 1
		case math.IsNaN(c.angle):
			direction *= perunit.Scale(cmplx.Conj(z), 1/perunit.Abs(z))
		default:
			direction = cmplx.Rect(1, c.angle)
		}
		v[at] += perunit.Scale(direction, multiple*c.rated)
	}
	s.positive.lu.Solve(v)
}
