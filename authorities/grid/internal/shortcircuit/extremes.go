package shortcircuit

import (
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/perunit"
)

// terminal is what one End sees of a fault, or the extremes of that over several faults. Each value
// has its own extreme. All are per unit, and magnitudes are squared. They are zero while no current has come.
type terminal struct {
	size, peak, heat float64
	current          complex128
	p, q             float64
}

// extremes is the branch results of some faults: their largest values, or in the minimum case their smallest.
type extremes struct {
	ends     []terminal   // by End
	voltages []complex128 // by position; nil if they are not known
	sign     float64      // -1 in the minimum case
	faults   int
	present  []complex128 // room for one fault's voltages
}

// knowsVoltages reports whether voltages and powers during the fault are defined. The equivalent voltage
// source gives them only for a balanced fault, and only if rated ratios match the buses' voltages.
func (s *Study) knowsVoltages() bool {
	offNominal := func(b perunit.Branch) bool { return b.Active && math.Abs(b.Ratio-1) > 1e-12 }
	return s.Fault == threePhase && (s.prefault != nil || !slices.ContainsFunc(s.Branches, offNominal))
}

func (s *Study) newExtremes(voltages bool) *extremes {
	e := &extremes{ends: make([]terminal, 2*len(s.Branches)), sign: 1}
	if s.Case == "min" {
		e.sign = -1
	}
	if voltages {
		e.voltages, e.present = make([]complex128, len(s.Kind)), make([]complex128, len(s.Kind))
	}
	return e
}

// record adds a fault.
func (e *extremes) record(p *Spread) {
	s, noise, heat := p.study, p.noise(), 0.0
	if s.Ith {
		heat = math.Pow(s.heatFactor(&p.fault), 2)
	}
	if e.voltages != nil {
		p.voltages(e.present)
		e.keepVoltages(e.present)
	}
	// Most studies are of this kind, in which each current is a multiple of the fault's.
	proportional := s.Fault == threePhase && len(s.converters) == 0 && s.prefault == nil
	peakGain := 2 * p.fault.kappa * p.fault.kappa
	for i := range s.Branches {
		y, from, to := p.port(i)
		var currents [2]complex128
		if proportional {
			vf, vt := p.column[from]*-p.driven, p.column[to]*-p.driven
			currents = [2]complex128{y.FF*vf + y.FT*vt, y.TF*vf + y.TT*vt}
		} else {
			currents = [2]complex128{p.current(End(2*i), 1), p.current(End(2*i+1), 1)}
		}
		for side, at := range [2]int32{from, to} {
			end, current := End(2*i+side), currents[side]
			if size := perunit.SquaredAbs(current); size <= noise {
				current = 0
			} else if proportional || !s.Ip {
				e.keepCurrent(&e.ends[end], current, size, size*peakGain, size*heat)
			} else {
				e.keepCurrent(&e.ends[end], current, size, 2*perunit.SquaredAbs(p.current(end, p.fault.kappa)), size*heat)
			}
			if e.voltages != nil {
				e.keepPower(&e.ends[end], e.present[at]*cmplx.Conj(current))
			}
		}
	}
	e.faults++
}

// join adds the faults of a later part of the study.
func (e *extremes) join(later *extremes) {
	e.keepVoltages(later.voltages)
	for end, t := range later.ends {
		if e.keepPower(&e.ends[end], complex(t.p, t.q)); t.size > 0 {
			e.keepCurrent(&e.ends[end], t.current, t.size, t.peak, t.heat)
		}
	}
}

// beyond reports whether x is more extreme than y.
func (e *extremes) beyond(x, y float64) bool { return (x-y)*e.sign > 0 }

func (e *extremes) keepCurrent(t *terminal, current complex128, size, peak, heat float64) {
	first := t.size == 0
	if first || e.beyond(size, t.size) {
		t.size, t.current = size, current
	}
	if first || e.beyond(peak, t.peak) {
		t.peak = peak
	}
	if first || e.beyond(heat, t.heat) {
		t.heat = heat
	}
}

func (e *extremes) keepPower(t *terminal, power complex128) {
	if e.faults == 0 || e.beyond(real(power), t.p) {
		t.p = real(power)
	}
	if e.faults == 0 || e.beyond(imag(power), t.q) {
		t.q = imag(power)
	}
}

func (e *extremes) keepVoltages(voltages []complex128) {
	for at, v := range voltages {
		if e.faults == 0 || e.beyond(perunit.SquaredAbs(v), perunit.SquaredAbs(e.voltages[at])) {
			e.voltages[at] = v
		}
	}
}
