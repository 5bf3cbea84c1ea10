package psse

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/formats/assemble"
)

// The bus types.
const loadBus, generatorBus, swingBus, isolatedBus = 1, 2, 3, 4

const (
	maxBusNumber = 999997
	// noLimit is what PSS/E writes for a machine's limit that is not given.
	noLimit = 9999
	// zeroImpedance is the reactance up to which PSS/E takes a branch for a joint.
	zeroImpedance = 1e-4
)

func (r *reader) addBus(c *record) {
	index, kind, kv := c.code("I", 0, 1, math.MaxInt32), c.code("IDE", loadBus, loadBus, isolatedBus), c.number("BASKV", 0)
	if r.Find(index) != nil {
		c.fail("I", "bus %d is already defined", index)
	} else if kv < 0 {
		c.fail("BASKV", "%v is below zero", kv)
	}
	vm := c.number("VM", 1)
	if vm > 2 {
		vm = 0
		r.Mention("a stored voltage that cannot be in per unit is not used", c.place())
	}
	r.Bus(assemble.Bus{
		Index: index, Name: cmp.Or(c.text("NAME"), strconv.Itoa(index)), KV: kv, MinVm: c.number("NVLO", 0.9), MaxVm: c.number("NVHI", 1.1),
		Vm: vm, Degrees: c.number("VA", 0), InService: kind != isolatedBus,
	}).Number("zone", c.number("ZONE", 1)).Number("area", c.number("AREA", 1))
	if r.busKind[index], r.firstBus = kind, index; kind == swingBus {
		r.swings[index] = c
	}
}

// identify returns an element's bus, its identifier there, and a name of the two.
func (c *record) identify(what string) (bus int, id, name string) {
	bus, id = c.bus("I"), cmp.Or(c.text("ID"), "1")
	return bus, id, what + " " + id + " at bus " + strconv.Itoa(bus)
}

func (r *reader) addLoad(c *record) {
	bus, id, name := c.identify("load")
	on, admittance := c.inService("STATUS"), c.pair("YP", "YQ")
	r.Load(name, id, bus, [3]complex128{c.pair("PL", "QL"), c.pair("IP", "IQ"), complex(real(admittance), -imag(admittance))}, on)
	if s := c.pair("DGENP", "DGENQ"); s != 0 {
		r.Machine(assemble.Injection("generation of "+name, "distributed", bus, s, on && c.number("DGENM", 0) != 0))
	}
}

func (r *reader) addFixedShunt(c *record) {
	bus, _, name := c.identify("shunt")
	r.Shunt(name, bus, complex(c.number("GL", 0), -c.number("BL", 0)), 1, 1, c.inService("STATUS"))
}

func (r *reader) addSwitchedShunt(c *record) {
	bus, _, name := c.identify("switched shunt")
	on := c.inService("STAT")
	r.Shunt(name, bus, complex(0, -c.number("BINIT", 0)), 1, 1, on)
	if on && c.number("MODSW", 1) != 0 {
		r.Warn("switched shunts stay as they were saved, and do not regulate", name)
	}
}

// limit reads a machine's limit, which is NaN if the file gives none.
func (c *record) limit(field string) float64 {
	if x := c.number(field, noLimit); math.Abs(x) != noLimit && math.Abs(x) < assemble.Huge {
		return x
	}
	return math.NaN()
}

func (r *reader) addGenerator(c *record) {
	bus, id, name := c.identify("machine")
	m := assemble.Machine{
		Name: name, ID: id, Bus: bus, P: c.number("PG", 0), Q: c.number("QG", 0), MinP: c.limit("PB"), MaxP: c.limit("PT"),
		MinQ: c.limit("QB"), MaxQ: c.limit("QT"), MVA: c.number("MBASE", r.Net.SnMVA), Vm: c.number("VS", 1),
		Regulated: c.busOr("IREG", bus), Share: c.number("RMPCT", 100), Dispatchable: true, InService: c.inService("STAT"),
	}
	if mode, factor := c.code("WMOD", 0, 0, 4), c.number("WPF", 1); (mode == 2 || mode == 3) && factor != 0 {
		q := math.Copysign(m.P*math.Sqrt(max(1/(factor*factor)-1, 0)), m.P*factor)
		if m.MinQ, m.MaxQ = -math.Abs(q), math.Abs(q); mode == 3 {
			m.MinQ, m.MaxQ = q, q
		}
	}
	// PSS/E lets a machine hold only a load bus or a generator bus, and a swing machine only its own.
	if kind := r.busKind[m.Regulated]; kind > generatorBus || r.busKind[bus] == swingBus {
		m.Regulated = bus
	}
	switch kind := r.busKind[bus]; {
	case kind == swingBus && m.InService && r.swings[bus] != nil:
		m.Slack = true
		delete(r.swings, bus)
	case kind == loadBus:
		if m.Vm = 0; m.InService {
			r.Warn("a machine at a load bus (type 1) gives its scheduled power and holds no voltage", name)
		}
	case m.MinQ == m.MaxQ:
		m.Vm, m.Q = 0, m.MaxQ
	case m.Vm <= 0 && m.InService:
		c.fail("VS", "%v is not above zero", m.Vm)
	}
	if m.InService && c.pair("RT", "XT") != 0 {
		r.Mention("a step-up transformer inside a machine's record is left out, as in PSS/E's power flow", name)
	}
	m.Vm = max(m.Vm, 0)
	r.Machine(m)
}

// addIdleSwings finds a slack for each swing bus that has no machine in service:
// a machine of its island, or else an external grid of its own.
func (r *reader) addIdleSwings() {
	for _, bus := range r.Nominate(slices.Sorted(maps.Keys(r.swings))) {
		m := assemble.Injection("swing bus "+strconv.Itoa(bus), "", bus, 0, true)
		m.Slack, m.Vm = true, cmp.Or(max(r.Find(bus).Vm, 0), 1)
		r.Machine(m)
		r.Warn("a swing bus with no machine in service is held at its stored voltage", r.swings[bus].place())
	}
}

// branchName is what PSS/E's users call a branch that has no name.
func branchName(circuit string, buses ...int) string {
	var name strings.Builder
	for _, bus := range buses {
		name.WriteString(strconv.Itoa(bus))
		name.WriteByte('-')
	}
	return strings.TrimSuffix(name.String(), "-") + " circuit " + circuit
}

func (r *reader) addBranch(c *record) {
	from, to, circuit := c.bus("I"), c.bus("J"), cmp.Or(c.text("CKT"), "1")
	l := assemble.Line{
		Name: cmp.Or(c.text("NAME"), branchName(circuit, from, to)), From: from, To: to, Z: complex(c.number("R", 0), c.needed("X")),
		Y: complex(0, c.number("B", 0)), YFrom: c.pair("GI", "BI"), YTo: c.pair("GJ", "BJ"), KA: r.KA(from, c.number("RATEA", 0)),
		InService: c.code("ST", 1, 0, 2) != 0,
	}
	if length := c.number("LEN", 0); length > 0 {
		r.Mention("line lengths have no unit in this format, so each line counts as 1 km; the column file_length has them", "")
	}
	isSwitch := c.kind == "switching device" || circuit[0] == '@' || circuit[0] == '*'
	if isSwitch && real(l.Z) == 0 && math.Abs(imag(l.Z)) <= zeroImpedance && l.Y == 0 && l.YFrom == 0 && l.YTo == 0 && r.KV(from) == r.KV(to) {
		r.Switch(l.Name, from, to, l.InService).Text(assemble.IDField, circuit).Number("in_ka", assemble.Positive(l.KA))
		return
	}
	row := r.Line(l).Text(assemble.IDField, circuit)
	if length := c.number("LEN", 0); length > 0 {
		row.Number("file_length", length)
	}
}

func (r *reader) addFACTS(c *record) {
	bus, on := c.bus("I"), c.number("MODE", 1) != 0
	if series := c.busOr("J", 0) != 0; series && on {
		refuse(c)
	} else if series {
		r.Mention("a series FACTS device that is out of service is left out", c.place())
		return
	}
	m := assemble.Injection(c.text("NAME"), "statcom", bus, 0, on)
	m.Vm, m.Regulated, m.Share = c.positive("VSET", 1), c.busOr("REMOT", bus), c.number("RMPCT", 100)
	m.MinP, m.MaxP, m.MinQ, m.MaxQ = 0, 0, -c.limit("SHMX"), c.limit("SHMX")
	r.Machine(m)
	r.Mention("a STATCOM is a generator with no active power, whose limits are those at 1 p.u.", m.Name)
}
