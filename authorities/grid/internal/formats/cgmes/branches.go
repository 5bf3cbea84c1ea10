package cgmes

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/formats/assemble"
)

func (r *reader) addSwitch(e equipment) {
	from, to := r.bus(e.terminals[0]), r.bus(e.terminals[1])
	closed := !e.flag("open", e.flag("normalOpen", false)) && e.inService && connected(e.terminals[0]) && connected(e.terminals[1])
	switch {
	case from == to: // inside a topological node
	case r.KV(from) != r.KV(to):
		r.addLineOf(e, 0, 0, closed)
	default:
		kind := map[string]string{"Breaker": "CB", "Disconnector": "DS", "LoadBreakSwitch": "LBS"}[e.class]
		r.Switch(e.name(), from, to, closed).Text(assemble.IDField, e.id).Text("type", kind).Number("in_ka", assemble.Positive(e.number("ratedCurrent", 0)/1000))
	}
}

func (r *reader) addLine(e equipment) {
	ohms := complex(e.needed("r", "EQ"), e.needed("x", "EQ"))
	if back := complex(e.number("r21", real(ohms)), e.number("x21", imag(ohms))); back != ohms {
		e.fail("x21", "a branch whose impedance differs by direction is not supported")
	}
	r.addLineOf(e, ohms, complex(e.number("gch", 0), e.number("bch", 0)), e.inService)
}

// addLineOf keeps the ohms and siemens of a line even if its ends differ in
// nominal voltage, as across a border, by admittances at the ends.
func (r *reader) addLineOf(e equipment, ohms, siemens complex128, inService bool) {
	from, to := r.bus(e.terminals[0]), r.bus(e.terminals[1])
	v1, v2 := complex(r.KV(from), 0), complex(r.KV(to), 0)
	l := assemble.Line{
		Name: e.name(), From: from, To: to, Z: ohms * baseMVA / (v1 * v2), Y: siemens * v1 * v1 / baseMVA, KM: max(e.number("length", 0), 0),
		KA: lowest(r.limitKA(e.terminals[0]), r.limitKA(e.terminals[1])), InService: inService,
		OpenFrom: !connected(e.terminals[0]), OpenTo: !connected(e.terminals[1]),
	}
	if level := real(v1 / v2); max(level, 1/level) > 1.2 {
		r.Warn("a line joins different voltage levels, where a transformer would be expected", l.Name)
	}
	if v1 != v2 {
		l.Z = cmp.Or(l.Z, 1e-6i)
		l.YFrom, l.YTo = (v1/v2-1)/l.Z, (v2/v1-1)/l.Z+siemens*(v2*v2-v1*v1)/(2*baseMVA)
	}
	r.Line(l).Text(assemble.IDField, e.id)
}

// lowest returns the smaller of two limits, of which zero is none.
func lowest(a, b float64) float64 { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// limitKA returns the permanent limit at a terminal, or zero.
func (r *reader) limitKA(terminal *object) (ka float64) {
	for _, set := range slices.Concat(terminal.all("OperationalLimitSet"), terminal.link("ConductingEquipment").all("OperationalLimitSet")) {
		if at := set.link("Terminal"); at != nil && at != terminal {
			continue
		}
		for _, limit := range set.all("CurrentLimit", "ApparentPowerLimit") {
			kind, value := limit.link("OperationalLimitType"), max(limit.number("value", limit.number("normalValue", 0)), 0)
			switch {
			case !strings.EqualFold(cmp.Or(kind.text("limitType"), kind.text("kind"), kind.text("name")), "patl"):
			case limit.class == "CurrentLimit":
				ka = lowest(ka, value/1000)
			default:
				ka = lowest(ka, r.KA(r.bus(terminal), value))
			}
		}
	}
	return ka
}

// addTransformer puts each end's ratio at its terminal, with its admittance and its impedance inside that.
func (r *reader) addTransformer(e equipment) {
	ends := sortedBy(e.all("PowerTransformerEnd"), "endNumber")
	if len(ends) != 2 && len(ends) != 3 {
		e.fail("", "it has %d ends, and needs 2 or 3", len(ends))
		return
	}
	windings, legs, steps := make([]assemble.Winding, len(ends)), make([]complex128, len(ends)), make([]step, len(ends))
	for i, end := range ends {
		terminal, kv := end.link("Terminal"), end.needed("ratedU", "EQ")
		if !slices.Contains(e.terminals, terminal) || kv <= 0 {
			end.fail("", "it needs a terminal of its transformer, and a ratedU above zero")
			return
		}
		bus, ohm := r.bus(terminal), kv*kv/baseMVA
		s, tap := r.taps(end)
		legs[i], steps[i] = complex(end.number("r", 0)/ohm, end.number("x", 0)/ohm), s
		steps[i].reactance /= ohm
		w := assemble.Winding{Bus: bus, Ratio: s.ratio * kv / r.KV(bus), Degrees: s.degrees, Open: !connected(terminal), Tap: tap}
		w.MVA = cmp.Or(math.Sqrt(3)*kv*r.limitKA(terminal), max(end.number("ratedS", 0), 0))
		scale := ohm / (w.Ratio * w.Ratio)
		w.Y = complex(end.number("g", 0)*s.g*scale, end.number("b", 0)*s.b*scale)
		if windings[i] = w; end.number("phaseAngleClock", 0) != 0 {
			r.Mention("the phase shift of a vector group is left out, as in the state variables of CGMES", e.name())
		}
	}
	z := []complex128{steps[1].correct(steps[0].correct(legs[0] + legs[1]))}
	if len(ends) == 2 {
		windings[0].MVA = lowest(windings[0].MVA, windings[1].MVA)
	} else {
		for i := range legs {
			legs[i] = steps[i].correct(legs[i])
		}
		z = []complex128{legs[0] + legs[1], legs[1] + legs[2], legs[2] + legs[0]}
	}
	r.Transformer(e.name(), windings, z, e.inService).Text(assemble.IDField, e.id)
}
