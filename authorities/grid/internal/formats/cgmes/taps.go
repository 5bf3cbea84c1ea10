package cgmes

import (
	"math"

	"capstone/authorities/grid/internal/formats/assemble"
)

const degreesPerRadian = 180 / math.Pi

// step is what the tap changers of one end do at their present positions.
type step struct {
	ratio, degrees float64
	r, x, g, b     float64 // factors
	reactance      float64 // in the place of the transformer's own, if not zero
}

func (s step) correct(z complex128) complex128 {
	if s.reactance != 0 {
		z = complex(real(z), s.reactance)
	}
	return complex(real(z)*s.r, imag(z)*s.x)
}

func (r *reader) taps(end *object) (s step, tap *assemble.Tap) {
	s = step{ratio: 1, r: 1, x: 1, g: 1, b: 1}
	for _, c := range end.all("RatioTapChanger", "PhaseTapChangerTabular", "PhaseTapChangerLinear", "PhaseTapChangerSymmetrical", "PhaseTapChangerAsymmetrical") {
		position, neutral := r.saved(c, "step", "normalStep", "SvTapStep", "position"), c.number("neutralStep", 0)
		if c.class != "RatioTapChanger" {
			s.shift(c, position, neutral)
			continue
		}
		tap = &assemble.Tap{Position: position, Neutral: neutral, Min: c.number("lowStep", position), Max: c.number("highStep", position),
			StepPercent: c.number("stepVoltageIncrement", 0)}
		if !s.fromTable(c.link("RatioTapChangerTable"), position) {
			s.ratio *= 1 + (position-neutral)*tap.StepPercent/100
		}
	}
	if !(s.ratio > 0) {
		end.fail("", "its tap changers give the ratio %v", s.ratio)
	}
	return s, tap
}

func (s *step) fromTable(table *object, position float64) bool {
	for _, point := range table.all("RatioTapChangerTablePoint", "PhaseTapChangerTablePoint") {
		if point.number("step", 0) == position {
			factor := func(field string) float64 { return 1 + point.number(field, 0)/100 }
			s.ratio, s.degrees = s.ratio*point.number("ratio", 1), s.degrees+point.number("angle", 0)
			s.r, s.x, s.g, s.b = s.r*factor("r"), s.x*factor("x"), s.g*factor("g"), s.b*factor("b")
			return true
		}
	}
	return false
}

// shift applies a phase tap changer.
//
// Reference: ENTSO-E, Phase Shift Transformers Modelling, 2014.
func (s *step) shift(c *object, position, neutral float64) {
	if c.class == "PhaseTapChangerTabular" {
		if !s.fromTable(c.link("PhaseTapChangerTable"), position) {
			c.fail("step", "its table has no step %v", position)
		}
		return
	}
	sin, cos := math.Sincos(c.number("windingConnectionAngle", 90) / degreesPerRadian)
	at := func(position float64) (ratio, angle float64) {
		boost := (position - neutral) * c.number("voltageStepIncrement", 0) / 100
		switch even := c.number("stepPhaseShiftIncrement", 0); {
		case c.class == "PhaseTapChangerAsymmetrical":
			return math.Hypot(1+boost*cos, boost*sin), math.Atan2(boost*sin, 1+boost*cos)
		case even != 0:
			return 1, (position - neutral) * even / degreesPerRadian
		}
		return 1, 2 * math.Atan(boost/2)
	}
	ratio, angle := at(position)
	s.ratio, s.degrees = s.ratio*ratio, s.degrees+angle*degreesPerRadian
	// The reactance grows from xMin at no shift to xMax at the largest.
	_, lowest := at(c.number("lowStep", position))
	_, highest := at(c.number("highStep", position))
	largest, least, most := max(lowest, highest), c.number("xMin", 0), c.number("xMax", 0)
	if least <= 0 {
		least = c.link("TransformerEnd").number("x", 0)
	}
	if least <= 0 || most < least || largest == 0 {
		return
	}
	share := math.Sin(angle/2) / math.Sin(largest/2)
	if c.class == "PhaseTapChangerAsymmetrical" {
		share = math.Tan(angle) / math.Tan(largest) * (sin - math.Tan(largest)*cos) / (sin - math.Tan(angle)*cos)
	}
	s.reactance = least + (most-least)*share*share
}
