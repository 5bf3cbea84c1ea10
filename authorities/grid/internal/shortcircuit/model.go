// Package shortcircuit computes fault currents by IEC 60909-0.
package shortcircuit

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sequence"
	"capstone/authorities/grid/internal/sparse"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
)

// The kinds of fault.
const (
	threePhase = "3ph"

	singlePhase   = "1ph"
	twoPhaseEarth = "2ph_earth"
)

// Study is a network made ready for faults. Its Circuit has the standard's
// corrections, and none of the transformers' clock shifts.
type Study struct {
	*circuit.Circuit
	protocol.ShortCircuitSettings
	// Buses holds the rows of the faulted buses.
	Buses []int

	data    *sequence.Data
	pattern *sparse.Pattern
	// lag is how far the vector groups turn each node's phasors back, as a unit factor. It is nil where that does not matter.
	lag []complex128
	// prefault is each node's voltage before the fault, without lag. It is nil for the equivalent voltage source.
	prefault     []complex128
	loadCurrents []complex128 // what enters each End before the fault
	passive      []complex128 // admittance to earth of all that is not a machine, by node
	machines     []machine
	converters   []converter
	stations     map[int32]*station // by the generator's node
	zeroPlan     sequence.ZeroOptions

	positive, peak, zero *impedances
	earthing             []sequence.Earthing
	meshed               []bool            // by node: method B takes the factor 1.15
	ownKappa             map[int32]float64 // at the nodes of doubly fed generators
	converted            []complex128      // voltage that the converters alone would cause, by position
	assumptions          []string
}

// New prepares the study that the settings describe.
func New(job *study.Job, settings protocol.ShortCircuitSettings) (*Study, error) {
	if err := refuseStandIns(job.Net); err != nil {
		return nil, err
	}
	s := &Study{ShortCircuitSettings: settings, data: sequence.NewData(job.Net, settings.TypicalValues), stations: map[int32]*station{}}
	build := s.buildRated
	if settings.UsePreFaultVoltage {
		build = s.buildSolved
	}
	if err := build(job); err != nil {
		return nil, err
	}
	if err := s.selectBuses(); err != nil {
		return nil, err
	}
	s.addFeeders()
	s.addGenerators()
	s.addMotors()
	s.addStaticGenerators()
	s.correctBranches()
	var zero *sequence.Zero
	if s.toEarth() {
		zero = sequence.NewZero(s.Circuit, s.data, s.zeroPlan)
	}
	if err := s.data.Err(); err != nil {
		return nil, err
	}
	return s, s.factor(zero)
}

// refuseStandIns stops a study of data that is fit only for power flows: made-up
// base voltages, or an equivalent in place of machines that would feed the fault.
func refuseStandIns(net *network.Network) error {
	buses := net.Table("bus")
	if row := slices.Index(buses.Floats(network.PerUnitOnly), 1); row >= 0 {
		return study.Missing("bus %d has no base voltage, on which its fault current and voltage factor depend; give it one in the file", buses.Index[row])
	}
	for _, name := range []string{"ward", "xward", "impedance"} {
		if t := net.Table(name); slices.Contains(t.Texts("name"), network.EquivalentName) {
			return study.Missing("%s %d is a power-flow equivalent, which lacks the fault current of what it replaces; study the whole network, or add that infeed and rename the elements called %q",
				name, t.Index[slices.Index(t.Texts("name"), network.EquivalentName)], network.EquivalentName)
		}
	}
	return nil
}

func (s *Study) toEarth() bool { return s.Fault == singlePhase || s.Fault == twoPhaseEarth }

// buildRated makes the network of the equivalent voltage source: rated ratios, and no loads or shunts.
func (s *Study) buildRated(job *study.Job) (err error) {
	if s.Circuit, err = circuit.Build(job.Net, circuit.Options{Fault: true, IgnoreTaps: true, PiTransformers: true}); err != nil {
		return err
	}
	if !slices.Contains(s.Kind, perunit.Slack) {
		return study.Missing("the network has no external grid or generator in service to feed a fault")
	}
	if s.Fault != threePhase {
		s.takeOutClockShifts()
	}
	for i := range s.Branches[:s.First["impedance"]] {
		b := &s.Branches[i]
		b.YFrom, b.YTo, b.Shift = 0, 0, 0
	}
	if len(s.Devices) > 0 {
		s.assume("a TCSC keeps the reactance of its given firing angle, and is not bypassed")
	}
	s.passive = s.Shunt
	for _, name := range []string{"ward", "xward"} {
		s.EachAdmittance(s.Net.Table(name), func(_, busRow int, power complex128) {
			s.passive[s.NodeOf[busRow]] += complex(real(power)/s.BaseMVA, -imag(power)/s.BaseMVA)
		})
	}
	return nil
}

// takeOutClockShifts moves the whole hours of each transformer's shift from its branch into lag.
func (s *Study) takeOutClockShifts() {
	const hour = math.Pi / 6
	if !slices.ContainsFunc(s.Branches, func(b perunit.Branch) bool { return math.Abs(b.Shift) > hour/2 }) {
		return
	}
	graph, hours, seen := perunit.NewAdjacency(&s.System), make([]float64, len(s.Kind)), make([]bool, len(s.Kind))
	for root := range seen {
		if seen[root] {
			continue
		}
		seen[root] = true
		for queue := []int32{int32(root)}; len(queue) > 0; queue = queue[1:] {
			for _, end := range graph.EndsAt(queue[0]) {
				if far := s.NodeAt(end.Other()); !seen[far] {
					shift := math.Round(s.Branches[end.Branch()].Shift / hour)
					seen[far], hours[far], queue = true, hours[queue[0]]+shift*sign(end), append(queue, far)
				}
			}
		}
	}
	s.lag = make([]complex128, len(hours))
	for node, h := range hours {
		sin, cos := math.Sincos(h * hour)
		s.lag[node] = complex(cos, -sin)
	}
	for i := range s.Branches {
		b := &s.Branches[i]
		b.Shift -= (hours[b.To] - hours[b.From]) * hour
	}
}

func (s *Study) selectBuses() error {
	buses := s.Net.Table("bus")
	chosen := make([]bool, buses.Len())
	s.Buses = make([]int, 0, buses.Len())
	if len(s.Bus) == 0 {
		for row := range chosen {
			s.Buses = append(s.Buses, row)
		}
	}
	for _, index := range s.Bus {
		row, ok := buses.Row(index)
		if !ok {
			return study.BadOptions("bus: the network has no bus with index %d", index)
		}
		if !chosen[row] {
			chosen[row], s.Buses = true, append(s.Buses, row)
		}
	}
	if !slices.ContainsFunc(s.Buses, func(row int) bool { return s.Kind[s.NodeOf[row]] != perunit.Dead }) {
		return study.Missing("no faulted bus is in service with a path to an external grid or a generator")
	}
	return nil
}

func (s *Study) assume(text string) {
	if !slices.Contains(s.assumptions, text) {
		s.assumptions = append(s.assumptions, text)
	}
}
