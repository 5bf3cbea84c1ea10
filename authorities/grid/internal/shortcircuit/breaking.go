package shortcircuit

import (
	"math"

	"capstone/authorities/grid/internal/perunit"
)

// decay holds the standard's curves for one minimum time delay:
// μ = a + b·exp(−c·I″k/Ir), and for motors q = d + e·ln(MW per pair of poles).
type decay struct{ seconds, a, b, c, d, e float64 }

var decays = [...]decay{
	{0.02, 0.84, 0.26, 0.26, 1.03, 0.12},
	{0.05, 0.71, 0.51, 0.30, 0.79, 0.12},
	{0.10, 0.62, 0.72, 0.32, 0.57, 0.12},
	{0.25, 0.56, 0.94, 0.38, 0.26, 0.10},
}

func (d decay) remaining(m *machine, multiple float64) float64 {
	if multiple <= 2 { // the fault is far from the machine
		return 1
	}
	mu, q := min(d.a+d.b*math.Exp(-d.c*multiple), 1), 1.0
	if m.kind == motor && m.mwPerPair > 0 {
		q = min(max(d.d+d.e*math.Log(m.mwPerPair), 0), 1)
	}
	return mu * q
}

// remaining returns the share of a machine's current that is left when the contacts part.
func (s *Study) remaining(m *machine, current float64) float64 {
	for i, late := range decays[1:] {
		if early := decays[i]; s.TminS < late.seconds {
			share := (s.TminS - early.seconds) / (late.seconds - early.seconds)
			return (1-share)*early.remaining(m, current/m.rated) + share*late.remaining(m, current/m.rated)
		}
	}
	return decays[len(decays)-1].remaining(m, current/m.rated)
}

// decaying reports whether Ib can differ from I″k. The standard takes them as equal for unbalanced faults.
func (s *Study) decaying() bool {
	some := false
	for _, m := range s.machines {
		if some = some || m.rated > 0; m.kind == motor && !(m.mwPerPair > 0) {
			s.assume("motors with no pole_pairs take q = 1, which overstates Ib")
		}
	}
	return some && s.Fault == threePhase
}

// breakingCurrent returns Ib: I″k less what each machine's current has decayed
// by, weighted by the share of the driving voltage that falls across it.
func (p *Spread) breakingCurrent() float64 {
	s, f := p.study, &p.fault
	var lost complex128
	feeding := 0
	var last float64
	for i := range s.machines {
		m := &s.machines[i]
		z := m.z
		if m.node == f.node {
			z = perunit.Scale(z, m.atTerminal)
		}
		dip := p.column[s.pattern.Pos[m.node]] * f.sequences[1]
		if dip == 0 {
			continue
		}
		if feeding, last = feeding+1, 1; m.rated > 0 {
			current := dip * perunit.Reciprocal(z)
			last = s.remaining(m, perunit.Abs(current))
			lost += perunit.Scale(complex(0, imag(z))*current*current, 1-last)
		}
	}
	if feeding == 1 { // a single-fed fault has a formula of its own
		return last*f.driven + perunit.Abs(f.converted)
	}
	return f.current() - math.Abs(real(lost*perunit.Reciprocal(s.source(f.node)*f.sequences[1])))*f.driven
}
