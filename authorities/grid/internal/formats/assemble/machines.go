package assemble

import (
	"cmp"
	"math"
	"slices"

	"capstone/authorities/grid/internal/network"
)

// Machine is anything that injects power, in MW and Mvar. A limit that is not known is NaN.
type Machine struct {
	Name, ID, Type         string
	Bus                    int
	P, Q                   float64
	MinP, MaxP, MinQ, MaxQ float64
	MVA                    float64
	// Vm is the voltage that it holds at the bus Regulated, or zero if it gives Q.
	Vm        float64
	Regulated int
	// Share is its bus's part in the reactive power of all that hold the same voltage.
	Share float64
	// Reference ranks the candidates for an island's slack: the highest above zero wins.
	Reference float64
	// Slack makes it one, whatever else its island has.
	Slack bool
	// Dispatchable machines are those that an optimal power flow may move.
	Dispatchable bool
	InService    bool
}

// Injection returns a machine that gives a fixed power and has no limits.
func Injection(name, kind string, bus int, s complex128, inService bool) Machine {
	none := math.NaN()
	return Machine{Name: name, Type: kind, Bus: bus, Regulated: bus, P: real(s), Q: imag(s), MinP: none, MaxP: none, MinQ: none, MaxQ: none, InService: inService}
}

// AtLimit reports whether its reactive power is at a limit.
func (m *Machine) AtLimit() bool {
	const tolerance = 0.01 // Mvar, to which files round
	return math.Abs(m.Q-m.MaxQ) < tolerance || math.Abs(m.Q-m.MinQ) < tolerance
}

// Machine adds a machine. Its table is chosen at the end, when the islands are known.
func (b *Builder) Machine(m Machine) { b.machines = append(b.machines, m) }

func (b *Builder) running(m *Machine) bool { return m.InService && b.buses[m.Bus].InService }

// Nominate makes candidates for slack of the machines that regulate in the islands
// of these buses, the largest first. It returns the buses whose islands have none.
func (b *Builder) Nominate(buses []int) (left []int) {
	found := map[*set]bool{}
	for _, bus := range buses {
		found[b.buses[bus].island.root()] = false
	}
	for i := range b.machines {
		m := &b.machines[i]
		island := b.buses[m.Bus].island.root()
		if _, wanted := found[island]; wanted && b.running(m) && m.Vm > 0 {
			found[island], m.Reference = true, (Bit(!m.AtLimit())+(math.Abs(m.P)+1)/(math.Abs(m.P)+2))/2
		}
	}
	return slices.DeleteFunc(slices.Clone(buses), func(bus int) bool { return found[b.buses[bus].island.root()] })
}

// chooseSlacks gives each island without a slack its best candidate.
func (b *Builder) chooseSlacks() {
	best := map[*set]*Machine{}
	for i := range b.machines {
		m := &b.machines[i]
		island := b.buses[m.Bus].island.root()
		if other := best[island]; b.running(m) && (m.Slack || m.Reference > 0 && (other == nil || !other.Slack && m.Reference > other.Reference)) {
			best[island] = m
		}
	}
	for i := range b.machines {
		if m := &b.machines[i]; !m.Slack && best[b.buses[m.Bus].island.root()] == m {
			if m.Slack = true; m.Reference < 1 {
				b.Warn("the file names no slack machine, so the largest of the island is taken", m.Name)
			}
		}
	}
}

// agreeOnVoltages makes the machines at one node hold one voltage, as the first
// of them does, and gives all that hold one node the same set point.
func (b *Builder) agreeOnVoltages() {
	var holding []*Machine
	for i := range b.machines {
		m := &b.machines[i]
		if m.Slack && m.Vm == 0 {
			m.Vm, m.Regulated = cmp.Or(b.buses[m.Bus].Vm, 1), m.Bus
			b.Warn("the slack holds its stored voltage, although it does not regulate in the file", m.Name)
		}
		if b.buses[m.Regulated].node.root() == b.buses[m.Bus].node.root() {
			m.Regulated = m.Bus
		}
		if m.Vm > 0 && b.running(m) {
			holding = append(holding, m)
		}
	}
	// A set point for a machine's own bus wins over one from afar.
	slices.SortStableFunc(holding, func(a, b *Machine) int { return cmp.Compare(Bit(a.Regulated != a.Bus), Bit(b.Regulated != b.Bus)) })
	at, target := map[*set]*Machine{}, map[*set]float64{}
	for _, m := range holding {
		own, vm, regulated := b.buses[m.Bus].node.root(), m.Vm, b.buses[m.Regulated].node.root()
		if first := at[own]; first == nil {
			at[own] = m
		} else if m.Regulated = first.Regulated; first.Regulated == first.Bus {
			m.Regulated = m.Bus
		}
		held := b.buses[m.Regulated].node.root()
		target[held] = cmp.Or(target[held], vm)
		if m.Vm = target[held]; math.Abs(m.Vm-vm) > 1e-5 || held != regulated {
			b.Warn("machines disagree on a voltage, and follow the first of them", m.Name)
		}
	}
}

func (b *Builder) addMachines() {
	b.chooseSlacks()
	b.agreeOnVoltages()
	terminal := map[*set]float64{} // where the search for a remote set point starts
	for i := range b.machines {
		m, kind := &b.machines[i], "sgen"
		bus := b.buses[m.Bus]
		if m.Slack {
			kind = "ext_grid"
		} else if m.Vm > 0 {
			kind = "gen"
		}
		r := b.Add(kind).Text("name", m.Name).Text(IDField, m.ID).Integer("bus", m.Bus).Number("min_p_mw", m.MinP).Number("max_p_mw", m.MaxP).
			Number("min_q_mvar", m.MinQ).Number("max_q_mvar", m.MaxQ).Flag("controllable", m.Dispatchable).Flag("in_service", m.InService)
		if m.Slack {
			r.Number("va_degree", bus.Degrees)
		} else {
			r.Number("p_mw", m.P).Number("sn_mva", Positive(m.MVA)).Number("scaling", 1).Text("type", m.Type)
		}
		switch node := bus.node.root(); {
		case m.Vm == 0:
			r.Number("q_mvar", m.Q)
		case m.Regulated == m.Bus:
			r.Number("vm_pu", m.Vm)
		default:
			terminal[node] = cmp.Or(terminal[node], bus.Vm, m.Vm)
			r.Number("vm_pu", terminal[node]).Integer(network.RegulatedBus, m.Regulated).Number(network.RegulatedVm, m.Vm)
		}
		if m.Vm > 0 && m.Share > 0 {
			r.Number(network.ReactiveShare, m.Share)
		}
		b.noteLimit(m)
	}
}

// noteLimit warns of a machine that was saved at a reactive limit and off its
// set point: a power flow without limits cannot give the saved state again.
func (b *Builder) noteLimit(m *Machine) {
	stored := b.buses[m.Regulated].Vm
	if b.running(m) && !m.Slack && m.Vm > 0 && stored > 0 && m.AtLimit() && math.Abs(stored-m.Vm) > 1e-4 {
		b.Warn("the file was saved with machines at a reactive limit, so results match its state only with reactive limits enforced", m.Name)
	}
}
