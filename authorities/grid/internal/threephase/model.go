// Package threephase solves the unbalanced power flow in symmetrical components.
package threephase

import (
	"cmp"
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/sequence"
	"capstone/authorities/grid/internal/sparse"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// model is a network's three sequences, which only its loads couple. A phase's
// power is in per unit of a third of the circuit's base.
type model struct {
	*circuit.Circuit
	settings protocol.ThreePhaseSettings
	data     *sequence.Data
	pattern  *sparse.Pattern
	nets     [3]*sequence.Network
	sources  []source
	demands  []demand
	outlets  []outlet
	lostMW   float64 // of loads at unsupplied buses
	// regulated is set if the positive sequence takes Newton's method, as it must where generators hold voltages.
	regulated bool
	program
}

// source is a grid or a generator, with its admittance in the zero and the negative sequence.
type source struct {
	circuit.Source
	y sequence.Triple
}

// outlet is all that a node has in wye, or all that it has in delta.
type outlet struct {
	node  int32
	delta bool
}

// demand is an element whose power is given, at a supplied bus.
type demand struct {
	table       *table.Table
	row, busRow int
	outlet      int
	sign        float64         // 1 if it consumes
	mva         sequence.Triple // in its own sign
}

// sourceFactor is the voltage factor at which a grid's short-circuit power is taken to hold, as in pandapower.
const sourceFactor = 1.1

func newModel(net *network.Network, settings protocol.ThreePhaseSettings) (*model, error) {
	c, err := powerflow.Build(net, circuit.Options{
		IgnoreShift: settings.CalculateVoltageAngles == "false", SwitchRX: settings.SwitchRXRatio, ConstantPower: true,
	})
	if err != nil {
		return nil, err
	}
	m := &model{Circuit: c, settings: settings, data: sequence.NewData(net, settings.TypicalValues), regulated: slices.Contains(c.Kind, perunit.PV)}
	for _, name := range []string{"dcline", "svc", "ssc", "tcsc"} {
		t := net.Table(name)
		for row, on := range network.InService(t) {
			if on != 0 {
				m.data.Bad.Add(t, row, "", "a three-phase power flow does not model this kind of equipment")
			}
		}
	}
	if err := m.data.Err(); err != nil {
		return nil, err
	}
	limited := func(s circuit.Source) bool { return !s.Slack && min(-s.MinQ, s.MaxQ) < circuit.NoLimit }
	if settings.EnforceQLims && slices.ContainsFunc(c.Sources, limited) {
		return nil, study.BadOptions("enforce_q_lims: a three-phase power flow cannot hold generators within reactive limits")
	}
	m.addNetworks()
	m.addDemands()
	if err := m.data.Err(); err != nil {
		return nil, err
	}
	m.pattern = sequence.Analyze(c)
	return m, m.compile()
}

func (m *model) addNetworks() {
	mirrored := slices.Clone(m.Branches)
	for i := range mirrored {
		mirrored[i].Shift *= -1
	}
	positive, negative := sequence.NewNetwork(m.Branches, len(m.Kind)), sequence.NewNetwork(mirrored, len(m.Kind))
	copy(positive.Shunt, m.Shunt)
	copy(negative.Shunt, m.Shunt)
	positive.Held, negative.Held = make([]bool, len(m.Kind)), make([]bool, len(m.Kind))
	for node, kind := range m.Kind {
		positive.Held[node] = kind == perunit.Slack
	}
	feeders := sequence.Feeders(m.Circuit, m.data, "max", func(int32) float64 { return sourceFactor })
	generators := sequence.Generators(m.Circuit, m.data)
	zero := sequence.NewZero(m.Circuit, m.data, sequence.ZeroOptions{Case: "max", Feeders: feeders, Shunt: m.Shunt})
	zero.HoldBelow(sequence.Earthed)
	m.nets = [3]*sequence.Network{&zero.Network, positive, negative}

	// The circuit lists the same sources in the same order: grids, then generators.
	for _, s := range m.Sources {
		if m.Kind[s.Node] == perunit.Dead {
			continue
		}
		added := source{Source: s}
		switch at := len(m.sources); s.Table {
		case "ext_grid":
			added.y = sequence.Triple{zero.Feeders[at], 0, perunit.Reciprocal(feeders[at].Z)}
		case "gen":
			added.y[2] = perunit.Reciprocal(generators[at-len(feeders)].Z)
		default: // an extended ward's inner voltage is balanced
			negative.Held[s.Node] = true
		}
		negative.Shunt[s.Node] += added.y[2]
		m.sources = append(m.sources, added)
	}
}

var phaseNames = [3]string{"a", "b", "c"}

func (m *model) addDemands() {
	outlets := map[outlet]int{}
	for _, kind := range circuit.Demands {
		t := m.Net.Table(kind.Table)
		connection, byPhase := t.Texts("type"), phasePowers(t)
		m.EachDemand(t, func(row, busRow int, total complex128) {
			at := outlet{m.NodeOf[busRow], connection[row] == "delta"}
			if m.Kind[at.node] == perunit.Dead {
				load, _ := kind.Split(real(total))
				m.lostMW += load
				return
			}
			if _, ok := outlets[at]; !ok {
				outlets[at], m.outlets = len(m.outlets), append(m.outlets, at)
			}
			d := demand{t, row, busRow, outlets[at], kind.Sign, byPhase(row, total)}
			if m.demands = append(m.demands, d); m.lacksNeutral(&d) && (d.mva[0] != d.mva[1] || d.mva[0] != d.mva[2]) {
				m.data.Bad.Add(t, row, "type", "it is unbalanced and in wye, but no earthed neutral serves its bus; connect it in delta, or check the vector_group that feeds it")
			}
		})
	}
}

// lacksNeutral reports whether an element is in wye where a neutral current could not flow.
func (m *model) lacksNeutral(d *demand) bool {
	at := m.outlets[d.outlet]
	return !at.delta && m.nets[0].Held[at.node]
}

// phasePowers returns a function that divides a row's power among its phases.
func phasePowers(t *table.Table) func(row int, total complex128) sequence.Triple {
	if t.Name != "asymmetric_load" && t.Name != "asymmetric_sgen" {
		return func(_ int, total complex128) sequence.Triple {
			third := perunit.Scale(total, 1.0/3)
			return sequence.Triple{third, third, third}
		}
	}
	var p, q [3][]float64
	for k, phase := range phaseNames {
		p[k], q[k] = t.FloatsOr("p_"+phase+"_mw", 0), t.FloatsOr("q_"+phase+"_mvar", 0)
	}
	scaling := t.FloatsOr("scaling", 1)
	return func(row int, _ complex128) (mva sequence.Triple) {
		for k := range mva {
			mva[k] = perunit.Scale(complex(p[k][row], q[k][row]), scaling[row])
		}
		return mva
	}
}

// tolerance returns the change in the currents, per unit, that counts as none. Rounding sets a floor that grows with the load.
func (m *model) tolerance() float64 {
	total := 0.0
	for _, d := range m.demands {
		total += perunit.Abs(d.mva[0]) + perunit.Abs(d.mva[1]) + perunit.Abs(d.mva[2])
	}
	return math.Max(m.settings.ToleranceMVA, 1e-11*total) / m.BaseMVA
}

func (m *model) maxIteration() int { return cmp.Or(int(m.settings.MaxIteration), 300) }

// Describe adds what every three-phase study states.
func (m *model) Describe(outcome *study.Outcome) {
	assume := func(text string) { outcome.Assumptions = append(outcome.Assumptions, text) }
	assume("loads draw constant power; voltages are from phase to earth, with the neutral earthed throughout")
	assume("external grids hold the positive sequence, and have their maximum-case impedance in the others")
	if slices.Contains(m.Kind, perunit.PV) {
		assume("generators hold the positive sequence with no reactive limits, have X″d in the negative sequence and are not earthed")
	}
	if slices.ContainsFunc(m.outlets, func(o outlet) bool { return m.nets[0].Held[o.node] }) {
		assume("where no neutral is earthed, the zero-sequence voltage is taken as zero")
	}
	outcome.Assumptions = append(outcome.Assumptions, m.Notes...)
	outcome.Summary["lost_load_mw"] = m.lostMW
	m.data.Report(outcome)
}
