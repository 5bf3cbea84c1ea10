package cgmes

import (
	"cmp"
	"math"
	"slices"

	"capstone/authorities/grid/internal/formats/assemble"
)

func (e equipment) running() bool { return e.inService && connected(e.terminals[0]) }

// consumption returns what equipment takes in the hypothesis, or else in the solved state.
// That cannot replace a whole hypothesis, which alone says what is connected and what regulates.
func (e equipment) consumption() complex128 {
	p, q, from := "p", "q", e.object
	if e.class == "EnergySource" {
		p, q = "activePower", "reactivePower"
	}
	if flow := e.terminals[0].first("SvPowerFlow"); !e.has(p) && flow != nil && e.terminals[0].has("connected") {
		p, q, from = "p", "q", flow
	} else if !e.running() {
		return complex(e.number(p, 0), e.number(q, 0))
	}
	return complex(from.needed(p, "SSH"), from.needed(q, "SSH"))
}

func (r *reader) addLoad(e equipment) {
	s, response := e.consumption(), e.link("LoadResponse")
	// shares gives the parts of constant power, current and impedance.
	shares := func(power string) (parts [3]float64) {
		if exponent := response.number(power+"VoltageExponent", 0); response.flag("exponentModel", false) {
			// These three match the power law in value, slope and curvature at 1 p.u.
			if exponent != 0 && exponent != 1 && exponent != 2 {
				r.Warn("an exponential load is fitted by a polynomial around 1 p.u.", e.name())
			}
			return [3]float64{(exponent - 1) * (exponent - 2) / 2, exponent * (2 - exponent), exponent * (exponent - 1) / 2}
		}
		z, i := response.number(power+"ConstantImpedance", 0), response.number(power+"ConstantCurrent", 0)
		if total := z + i + response.number(power+"ConstantPower", 0); total != 0 {
			z, i = z/total, i/total
		}
		return [3]float64{1 - z - i, i, z}
	}
	var parts [3]complex128
	p, q := shares("p"), shares("q")
	for i := range parts {
		parts[i] = complex(real(s)*p[i], imag(s)*q[i])
	}
	r.Load(e.name(), e.id, r.bus(e.terminals[0]), parts, e.running())
}

func (r *reader) addShunt(e equipment) {
	bus, steps, most := r.bus(e.terminals[0]), 1.0, 1.0
	siemens := complex(e.number("g", 0), e.number("b", 0))
	if e.class != "EquivalentShunt" {
		sections := r.saved(e.object, "sections", "normalSections", "SvShuntCompensatorSections", "sections")
		if e.class == "LinearShuntCompensator" {
			siemens, steps, most = complex(e.number("gPerSection", 0), e.needed("bPerSection", "EQ")), sections, e.number("maximumSections", 1)
		}
		for _, point := range e.all("NonlinearShuntCompensatorPoint") {
			if point.number("sectionNumber", 0) <= sections {
				siemens += complex(point.number("g", 0), point.number("b", 0))
			}
		}
	}
	squared := r.KV(bus) * r.KV(bus)
	r.Shunt(e.name(), bus, complex(real(siemens)*squared, -imag(siemens)*squared), steps, most, e.running()).Text(assemble.IDField, e.id)
}

func (r *reader) injection(e equipment, kind string, consumed complex128) assemble.Machine {
	m := assemble.Injection(e.name(), kind, r.bus(e.terminals[0]), 0-consumed, e.running())
	m.ID = e.id
	m.MinP, m.MaxP, m.MinQ, m.MaxQ = e.number("minP", m.MinP), e.number("maxP", m.MaxP), e.number("minQ", m.MinQ), e.number("maxQ", m.MaxQ)
	return m
}

// regulate applies a machine's regulating control, if that is on.
func (r *reader) regulate(e equipment, m *assemble.Machine) {
	control := e.link("RegulatingControl")
	if control == nil || !e.flag("controlEnabled", false) || !control.flag("enabled", true) {
		return
	}
	terminal, target := cmp.Or(control.link("Terminal"), e.terminals[0]), control.number("targetValue", 0)
	if _, found := r.buses[r.node(terminal)]; control.text("mode") != "voltage" || !found || target <= 0 {
		r.Warn("a machine whose control is not of a known voltage keeps its scheduled reactive power", e.name())
		return
	}
	m.Regulated, m.Share = r.bus(terminal), e.number("qPercent", 0)
	m.Vm = target / r.KV(m.Regulated)
	if multiplier := control.text("targetValueUnitMultiplier"); multiplier == "none" && m.Vm > 100 {
		m.Vm /= 1000
	}
}

// withSavedQ gives a regulating machine the reactive power of the solved state.
func (r *reader) withSavedQ(e equipment, m assemble.Machine) assemble.Machine {
	if m.Vm > 0 {
		m.Q = -e.terminals[0].first("SvPowerFlow").number("q", -m.Q)
	}
	return m
}

func (r *reader) addMachine(e equipment) {
	m, unit := r.injection(e, "", e.consumption()), e.link("GeneratingUnit")
	m.P = r.dispatched(e, m.P)
	m.MinP, m.MaxP, m.MVA = unit.number("minOperatingP", m.MinP), unit.number("maxOperatingP", m.MaxP), e.number("ratedS", 0)
	if points := sortedBy(e.link("InitialReactiveCapabilityCurve").all("CurveData"), "xvalue"); len(points) > 0 {
		m.MinQ, m.MaxQ = interpolate(points, "y1value", m.P), interpolate(points, "y2value", m.P)
		r.Mention("reactive limits are those of the capability curve at the scheduled power", e.name())
	}
	m.Dispatchable = unit != nil || e.class == "ExternalNetworkInjection"
	r.regulate(e, &m)
	m = r.withSavedQ(e, m)
	// The slack is the machine that the hypothesis ranks first, or the one at the saved
	// state's angle reference, or else the largest, with those that still regulate ahead.
	size := max(math.Abs(m.P), cmp.Or(m.MVA, unit.number("maxOperatingP", 0)))
	if m.Dispatchable || m.Vm > 0 {
		m.Reference = (assemble.Bit(m.Vm > 0 && !m.AtLimit()) + assemble.Bit(m.Vm > 0 && unit == nil) + (size+1)/(size+2)) / 4
	}
	if priority := e.number("referencePriority", 0); priority > 0 {
		m.Reference = 2 + 1/priority
	} else if node := topological(e.terminals[0]); node != nil && r.references[node] && m.Reference > 0 && !m.AtLimit() {
		m.Reference++
	}
	r.Machine(m)
}

func interpolate(points []*object, field string, x float64) float64 {
	after := slices.IndexFunc(points, func(p *object) bool { return p.number("xvalue", 0) >= x })
	if after <= 0 {
		return points[(after+len(points))%len(points)].number(field, math.NaN())
	}
	a, b := points[after-1], points[after]
	share := (x - a.number("xvalue", 0)) / (b.number("xvalue", 0) - a.number("xvalue", 0))
	return a.number(field, math.NaN())*(1-share) + b.number(field, math.NaN())*share
}

// addEquivalent leaves out the injection that stands for a neighbour whose own model is there too.
func (r *reader) addEquivalent(e equipment) {
	node, sides := r.node(e.terminals[0]), 0
	if node.class == "" || node.boundary || node.flag("boundaryPoint", false) || node.first("BoundaryPoint") != nil {
		terminals := node.all("Terminal")
		for _, inner := range node.all("ConnectivityNode") {
			terminals = append(terminals, slices.DeleteFunc(inner.all("Terminal"), func(t *object) bool { return t.has("TopologicalNode") })...)
		}
		for _, terminal := range terminals {
			if terminal.link("ConductingEquipment").class != e.class {
				sides++
			}
		}
	}
	if sides > 1 {
		r.Mention("the equivalent injections at a boundary node with both its sides are left out", e.name())
		return
	}
	m := r.injection(e, "equivalent", e.consumption())
	if target := e.number("regulationTarget", 0); e.flag("regulationCapability", false) && e.flag("regulationStatus", false) && target > 0 {
		m.Vm, m.Reference = target/r.KV(m.Bus), 0.25
	} else {
		m.MinP, m.MaxP, m.MinQ, m.MaxQ = math.NaN(), math.NaN(), math.NaN(), math.NaN()
	}
	r.Machine(r.withSavedQ(e, m))
}

func (r *reader) addCompensator(e equipment) {
	m := r.injection(e, "svc", complex(0, e.number("q", 0)))
	limit := func(field string) float64 { return r.KV(m.Bus) * r.KV(m.Bus) / cmp.Or(e.number(field, 0), math.NaN()) }
	m.MinP, m.MaxP, m.MinQ, m.MaxQ = 0, 0, -math.Abs(limit("inductiveRating")), math.Abs(limit("capacitiveRating"))
	if r.regulate(e, &m); m.Vm > 0 && e.number("slope", 0) != 0 {
		r.Warn("a static var compensator holds its voltage exactly, without its slope", e.name())
	}
	r.Machine(r.withSavedQ(e, m))
}

// addConverter makes an HVDC converter a machine with its saved power.
func (r *reader) addConverter(e equipment) {
	s := e.consumption()
	if flow := e.terminals[0].first("SvPowerFlow"); real(s) == 0 && flow != nil {
		s = complex(flow.number("p", 0), flow.number("q", 0))
	} else if real(s) == 0 && e.running() && e.number("targetPpcc", 0) != 0 {
		e.fail("p", "it is zero although targetPpcc is not; DC grids are not solved, so save the model after a power flow")
	}
	m := r.injection(e, "hvdc", s)
	m.MinP, m.MaxP = m.P, m.P
	if target := e.number("targetUpcc", 0); e.text("qPccControl") == "voltagePcc" && target > 0 {
		if bus, found := r.buses[r.node(e.link("PccTerminal"))]; found && r.KV(bus) != r.KV(m.Bus) {
			m.Regulated = bus
		}
		m.Vm = target / r.KV(m.Regulated)
	} else if e.text("qPccControl") == "reactivePcc" && !e.has("q") {
		m.Q = -e.number("targetQpcc", 0)
	}
	r.Machine(m)
	if m.InService {
		r.Warn("HVDC converters are generators that keep their saved power", e.name())
	}
}
