package psse

import (
	"cmp"
	"math"

	"capstone/authorities/grid/internal/formats/assemble"
)

// addDCLine makes a line-commutated link two fixed injections: those of its
// schedule, with the reactive power that it takes at the saved voltages and taps.
//
// Reference: Kimbark, Direct Current Transmission, vol. 1, 1971, chapter 3.
func (r *reader) addDCLine(c *record) {
	ends := [2]*record{r.more("converter"), r.more("converter")}
	mode, ohms, order, scheduled, compound := c.code("MDC", 0, 0, 2), c.needed("RDC"), c.needed("SETVL"), c.needed("VSCHD"), c.number("RCOMP", 0)
	// The inverter holds scheduled = its kV + compound·kA.
	ka := math.Abs(order) / 1000
	if mode == 1 {
		slope := ohms - compound
		if order < 0 { // the power is ordered at the inverter
			slope = -compound
		}
		ka = 2 * math.Abs(order) / (scheduled + math.Sqrt(scheduled*scheduled+4*slope*math.Abs(order)))
	}
	inverterKV := scheduled - compound*ka
	if mode != 0 && !(inverterKV > 0) {
		c.fail("VSCHD", "%v kV cannot carry the order of %v", scheduled, order)
	}
	for i, end := range ends {
		var s complex128
		if mode != 0 && ka > 0 {
			s = r.converterDraw(end, ka, inverterKV+ohms*ka*float64(1-i), float64(1-2*i))
		}
		r.Machine(assemble.Injection(c.text("NAME")+[...]string{" rectifier", " inverter"}[i], "hvdc", end.bus("IP"), -s, mode != 0))
	}
	if mode != 0 {
		r.Warn("the converters of a DC line are static generators that keep their saved active and reactive power", c.text("NAME"))
	}
}

// converterDraw returns the MVA that a converter takes from its bus. sign is 1 for a rectifier and -1 for an inverter.
func (r *reader) converterDraw(c *record, ka, kv, sign float64) complex128 {
	if c.number("NB", 0) == 0 || c.number("EBAS", 0) == 0 {
		// The power factor at the widest angle, and an overlap that ends at 60°, as MATPOWER estimates it.
		factor := (math.Cos(c.needed("ANMX")*math.Pi/180) + 0.5) / 2
		r.Warn("a converter has no bridge data, so its reactive power is estimated from its largest angle", c.place())
		return complex(sign*kv*ka, kv*ka*math.Tan(math.Acos(factor)))
	}
	bridges, resistance, reactance := c.positive("NB", 1), c.number("RC", 0), c.number("XC", 0)
	if c.number("XCAP", 0) != 0 {
		c.fail("XCAP", "capacitor-commutated converters are not modelled")
	}
	valveKV := cmp.Or(r.Find(c.bus("IP")).Vm, 1) * c.needed("EBAS") * c.positive("TR", 1) / c.positive("TAP", 1)
	ideal, inner := bridges*3*math.Sqrt2/math.Pi*valveKV, kv+sign*2*bridges*resistance*ka
	drop := bridges * 3 / math.Pi * reactance * ka
	// If the saved tap puts the angle out of its range, the tap would move until it is within.
	angle := math.Acos(min((inner+drop)/ideal, 1))
	angle = max(min(angle, c.number("ANMX", 90)*math.Pi/180), c.number("ANMN", 0)*math.Pi/180)
	end := math.Acos(math.Cos(angle) * (inner - drop) / (inner + drop))
	tangent := math.Tan(angle)
	if end-angle > 1e-6 {
		tangent = (2*(end-angle) + math.Sin(2*angle) - math.Sin(2*end)) / (math.Cos(2*angle) - math.Cos(2*end))
	}
	if tangent-tangent != 0 {
		c.fail("XC", "the converter cannot commutate %.4g kA", ka)
	}
	return complex(sign*inner*ka, inner*ka*tangent)
}

// addVSCLine makes a voltage-source link two machines, with its losses at the scheduled power.
func (r *reader) addVSCLine(c *record) {
	ends := [2]*record{r.more("VSC converter"), r.more("VSC converter")}
	if ends[0].number("TYPE", 0) == 1 {
		ends[0], ends[1] = ends[1], ends[0]
	}
	ordered, holding := ends[0], ends[1] // one keeps the power, and one the DC voltage
	on := c.inService("MDC") && ordered.number("TYPE", 0) != 0 && holding.number("TYPE", 0) != 0
	var power [2]float64
	if on && holding.number("TYPE", 0) == 2 { // some tools give the power at both ends
		power = [2]float64{ordered.needed("DCSET"), holding.needed("DCSET")}
	} else if on {
		if ordered.number("TYPE", 0) != 2 || holding.number("TYPE", 0) != 1 {
			holding.fail("TYPE", "one converter must hold the DC voltage (1) and the other the power (2)")
		}
		loss := func(c *record, ka float64) float64 {
			return max(c.number("ALOSS", 0)+c.number("BLOSS", 0)*1000*math.Abs(ka), c.number("MINLOSS", 0)) / 1000
		}
		kv, ohms, ka := holding.positive("DCSET", 1), c.needed("RDC"), 0.0 // the current flows towards the ordered end
		power[0] = ordered.needed("DCSET")
		for range 50 {
			ka = (power[0] + loss(ordered, ka)) / (kv - ohms*ka)
		}
		if power[1] = -kv*ka - loss(holding, ka); !(kv > 2*ohms*ka) {
			ordered.fail("DCSET", "the line cannot carry %v MW", power[0])
		}
	}
	if on {
		r.Warn("the converters of a VSC line are generators that keep their scheduled active power", c.text("NAME"))
	}
	for i, end := range ends {
		m := assemble.Injection(c.text("NAME")+" at bus "+end.text("IBUS"), "hvdc", end.bus("IBUS"), complex(power[i], 0), on)
		if setting := end.number("ACSET", 1); end.code("MODE", 1, 1, 2) == 1 {
			m.Vm, m.Regulated, m.Share = end.positive("ACSET", 1), end.busOr("REMOT", m.Bus), end.number("RMPCT", 100)
			m.MinP, m.MaxP, m.MinQ, m.MaxQ = m.P, m.P, end.limit("MINQ"), end.limit("MAXQ")
		} else if setting != 0 {
			m.Q = math.Copysign(m.P*math.Sqrt(max(1/(setting*setting)-1, 0)), m.P*setting)
		}
		r.Machine(m)
	}
}
