package shortcircuit

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/perunit"
)

// slowShare is the equivalent frequency of method C over the rated one: 20 Hz for 50, and 24 for 60.
const slowShare = 0.4

func (s *Study) needsPeak() bool { return s.Ip || s.Ith }

func (s *Study) preparePeak() (err error) {
	switch {
	case !s.needsPeak():
	case s.Topology == "radial":
		s.assume("κ follows from R/X at the fault, as in a radial network")
	case s.KappaMethod == "C":
		s.assume("κ is found by method C, the equivalent frequency")
		s.peak, err = s.positiveAt(slowShare)
	case s.Topology == "meshed":
		s.assume("κ is found by method B, with the factor 1.15")
		s.meshed = slices.Repeat([]bool{true}, len(s.Kind))
	default:
		s.findMeshed()
	}
	if s.needsPeak() && s.toEarth() {
		s.assume("an earth fault takes the κ of a three-phase fault")
	}
	if err == nil && s.needsPeak() {
		s.ownKappa = map[int32]float64{}
		for _, m := range s.machines {
			if m.kind == doublyFed {
				s.ownKappa[m.node] = m.kappa
			}
		}
	}
	return err
}

// kappaOf returns the peak factor of a circuit with this R/X. It is at most 2 even if X is negative.
func kappaOf(rx float64) float64 { return 1.02 + 0.98*math.Exp(-3*math.Abs(rx)) }

func (s *Study) kappa(f *fault) float64 {
	if own, ok := s.ownKappa[f.node]; ok {
		return own
	}
	if s.peak != nil {
		z, own := s.peak.own(f.node), s.faultImpedance(f.node)
		return kappaOf(slowShare * (real(z) + real(own)) / (imag(z) + slowShare*imag(own)))
	}
	kappa := kappaOf(real(f.z1) / imag(f.z1))
	if s.meshed == nil {
		return kappa
	}
	if s.meshed[f.node] {
		kappa *= 1.15
	}
	if s.BaseKV[f.node] < 1 {
		return min(kappa, 1.8)
	}
	return min(kappa, 2)
}

// peakCurrent returns ip. Converters add no direct current.
func (f *fault) peakCurrent() float64 {
	return math.Sqrt2 * (f.kappa*f.driven + perunit.Abs(f.converted))
}

// heatFactor returns √(m + n), with n = 1: the alternating current is taken not to decay.
func (s *Study) heatFactor(f *fault) float64 {
	kappa := f.kappa
	if kappa > 1.99 && s.meshed != nil { // method B's margin would say that the direct current never decays
		kappa = kappaOf(real(f.z1) / imag(f.z1))
	}
	x := 2 * s.Net.FHz * s.TkS * math.Log(kappa-1)
	if x == 0 {
		return math.Sqrt(3) // the limit for a direct current that never decays
	}
	return math.Sqrt(math.Expm1(2*x)/x + 1)
}

// paths walks every simple path that starts at a grid or a generator.
type paths struct {
	*perunit.System
	perunit.Adjacency
	onPath    []bool
	count     []int
	inductive []bool // some path to the node has R/X below 0.3
	budget    int
}

// excess is positive if an impedance's R/X is above 0.3.
func excess(z complex128) float64 { return real(z) - 0.3*imag(z) }

func (p *paths) walk(node int32, sum float64) {
	p.count[node]++
	p.inductive[node] = p.inductive[node] || sum < 0
	p.onPath[node] = true
	for _, end := range p.EndsAt(node) {
		if far := p.NodeAt(end.Other()); !p.onPath[far] && p.budget > 0 {
			p.budget--
			p.walk(far, sum+excess(p.Branches[end.Branch()].Z))
		}
	}
	p.onPath[node] = false
}

// findMeshed decides where method B takes its factor 1.15: as in pandapower, where a
// node is fed by several paths and none has R/X below 0.3. A grid with too many paths
// to list falls back on the standard's own test, that of every branch.
func (s *Study) findMeshed() {
	n := len(s.Kind)
	p := paths{&s.System, perunit.NewAdjacency(&s.System), make([]bool, n), make([]int, n), make([]bool, n), 2_000_000 + 10*n}
	started := make([]bool, n)
	for _, m := range s.machines {
		if m.kind <= synchronous && !started[m.node] {
			started[m.node] = true
			p.walk(m.node, excess(m.peakZ))
		}
	}
	if p.budget == 0 {
		resistive := slices.ContainsFunc(s.Branches, func(b perunit.Branch) bool { return b.Active && excess(b.Z) >= 0 })
		s.meshed = slices.Repeat([]bool{resistive}, n)
		s.assume("κ is found by method B, with the factor 1.15 everywhere unless every branch has R/X below 0.3")
		return
	}
	s.meshed = make([]bool, n)
	for node := range s.meshed {
		s.meshed[node] = p.count[node] > 1 && !p.inductive[node]
	}
	s.assume("κ is found by method B, with the factor 1.15 where a bus has several paths to a source and none with R/X below 0.3")
}
