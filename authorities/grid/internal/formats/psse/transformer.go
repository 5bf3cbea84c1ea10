package psse

import (
	"cmp"
	"math"
	"slices"

	"capstone/authorities/grid/internal/formats/assemble"
)

func (r *reader) keepTransformer(c *record) {
	lines := []*record{c, r.more("impedance"), r.more("winding"), r.more("winding")}
	if c.busOr("K", 0) != 0 {
		lines = append(lines, r.more("winding"))
	}
	c.bus("I") // so that a slipped line is reported where it first shows
	r.units = append(r.units, lines)
}

func (r *reader) addTransformer(lines []*record) {
	c, impedances, status := lines[0], lines[1], lines[0].code("STAT", 1, 0, 4)
	count, circuit := len(lines)-2, cmp.Or(c.text("CKT"), "1")
	buses := make([]int, count)
	for w := range buses {
		buses[w] = c.bus([...]string{"I", "J", "K"}[w])
	}
	name := cmp.Or(c.text("NAME"), branchName(circuit, buses...))
	place := "transformer " + branchName(circuit, buses...)
	windings, factors := make([]assemble.Winding, count), [3]complex128{1, 1, 1}
	for w, bus := range buses {
		windings[w], factors[w] = r.winding(lines[2+w], bus, c.code("CW", 1, 1, 3), place)
		windings[w].Open = count == 3 && status == [...]int{4, 2, 3}[w]
	}
	windings[0].Y = r.magnetising(c, impedances, lines[2], buses[0])
	z := make([]complex128, 2*count-3)
	for i := range z {
		z[i] = r.impedance(impedances, i, c.code("CZ", 1, 1, 3))
	}
	if count == 2 || c.number("ZCOD", 0) != 0 {
		for i := range z {
			z[i] *= factors[i]
		}
	} else if factors != [3]complex128{1, 1, 1} { // the tables apply to the legs of the star
		var legs [3]complex128
		for w := range legs {
			legs[w] = (z[w] + z[(w+2)%3] - z[(w+1)%3]) / 2 * factors[w]
		}
		z = []complex128{legs[0] + legs[1], legs[1] + legs[2], legs[2] + legs[0]}
	}
	if r.err == nil {
		r.Transformer(name, windings, z, status != 0).Text(assemble.IDField, circuit)
	}
}

// impedance returns that of a pair of windings, per unit of the system's base.
func (r *reader) impedance(c *record, pair, units int) complex128 {
	fields := r.layouts["impedance"][3*pair:]
	resistance, reactance := c.number(fields[0], 0), c.needed(fields[1])
	if units == 1 {
		return complex(resistance, reactance)
	}
	mva := c.positive(fields[2], r.Net.SnMVA)
	if units == 3 { // the load loss in watts, and the magnitude
		if resistance /= 1e6 * mva; math.Abs(reactance) < resistance {
			c.fail(fields[1], "the impedance %v is below the resistance that the load loss gives (%.4g)", reactance, resistance)
		}
		reactance = math.Sqrt(reactance*reactance - resistance*resistance)
	}
	return complex(resistance*r.Net.SnMVA/mva, reactance*r.Net.SnMVA/mva)
}

// magnetising returns the admittance at the first winding's bus.
func (r *reader) magnetising(c, impedances, first *record, bus int) complex128 {
	y := c.pair("MAG1", "MAG2")
	if c.code("CM", 1, 1, 2) == 1 || y == 0 {
		return y
	}
	// The no-load loss in watts and the exciting current, at the winding's nominal voltage.
	g, magnitude := real(y)/1e6/r.Net.SnMVA, imag(y)*impedances.positive("SBASE1-2", r.Net.SnMVA)/r.Net.SnMVA
	level := math.Pow(r.KV(bus)/cmp.Or(first.number("NOMV", 0), r.KV(bus)), 2)
	return complex(g*level, -math.Sqrt(max(magnitude*magnitude-g*g, 0))*level)
}

// winding also returns the factor that its correction table gives the impedance.
func (r *reader) winding(c *record, bus, units int, place string) (assemble.Winding, complex128) {
	base := r.KV(bus)
	nominal, known := cmp.Or(c.number("NOMV", 0), base), r.Find(bus).KV != 0
	if !known && units != 1 && (units == 2 || nominal != base) {
		c.fail("WINDV", "it is in kV or relative to NOMV, but bus %d has no base voltage", bus)
	} else if !known {
		nominal = base
	}
	kv := [...]float64{base, 1, nominal}[units-1] // of one unit of WINDV
	setting := c.positive("WINDV", [...]float64{1, base, 1}[units-1])
	w := assemble.Winding{Bus: bus, Ratio: setting * kv / base, Degrees: c.number("ANG", 0), MVA: max(c.number("RATEA", 0), 0)}
	relative, control := setting*kv/nominal, c.code("COD", 0, -5, 5)
	if control > 0 {
		r.Warn("transformer taps and phase shifts stay as they were saved, and do not regulate", place)
	}
	high, low, steps := c.number("RMA", 1.1), c.number("RMI", 0.9), c.number("NTP", 33)-1
	shifts := slices.Contains([]int{3, 5}, max(control, -control))
	if step := (high - low) * kv / nominal / steps; !shifts && c.text("NTP") != "" && steps > 0 && step > 0 && low <= setting && setting <= high {
		position := func(setting float64) float64 { // files round a ratio to five decimals
			x := (setting*kv/nominal - 1) / step
			return map[bool]float64{true: math.Round(x), false: x}[math.Abs(x-math.Round(x)) < 0.002]
		}
		w.Tap = &assemble.Tap{Position: position(setting), Min: position(low), Max: position(high), StepPercent: 100 * step}
	} else if relative != 1 {
		w.Tap = &assemble.Tap{Position: math.Copysign(1, relative-1), StepPercent: 100 * math.Abs(relative-1)}
	}
	return w, r.correct(c, relative, w.Degrees)
}

// correction is one point of an impedance correction table.
type correction struct {
	at     float64
	factor complex128
}

func (r *reader) keepCorrection(c *record) {
	number, values, width := c.code("I", 0, 1, math.MaxInt32), c.fields[1:], 2
	if r.revision >= 34 {
		width = 3
	}
	for ended := false; !ended && r.err == nil; {
		for point := range slices.Chunk(values, width) {
			point = append(slices.Clone(point), "", "")
			next := correction{c.parse("T", point[0], 0), complex(c.parse("F", point[1], 0), c.parse("F", point[2], 0))}
			if ended = ended || next.factor == 0; !ended {
				r.corrections[number] = append(r.corrections[number], next)
			}
		}
		// From revision 34 a full line of six points is followed by another.
		rest, line := r.rest, r.line
		if ended = ended || r.revision < 34 || len(values) < 6*width; !ended {
			c = r.more(c.kind)
			if values = c.fields; len(values)%width != 0 {
				r.rest, r.line, ended = rest, line, true
			}
		}
	}
}

func (r *reader) correct(c *record, ratio, degrees float64) complex128 {
	number := c.code("TAB", 0, 0, math.MaxInt32)
	points := r.corrections[number]
	if number == 0 {
		return 1
	} else if len(points) == 0 {
		c.fail("TAB", "there is no correction table %d", number)
		return 1
	}
	r.Mention("an impedance is corrected for the saved tap, and does not follow later changes of it", c.place())
	x := ratio
	if points[0].at < 0.5 || points[len(points)-1].at > 1.5 { // a table of angles
		x = degrees
	}
	after := slices.IndexFunc(points, func(p correction) bool { return p.at >= x })
	if after < 0 {
		return points[len(points)-1].factor
	} else if after == 0 {
		return points[0].factor
	}
	a, b := points[after-1], points[after]
	return a.factor + (b.factor-a.factor)*complex((x-a.at)/(b.at-a.at), 0)
}
