package shortcircuit

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sequence"
	"capstone/kernel/table"
)

type machineKind uint8

const (
	feeder machineKind = iota
	synchronous
	motor
	induction // an asynchronous generator
	doublyFed
)

// machine is a source of fault current that is an impedance to earth.
type machine struct {
	kind machineKind
	node int32
	// z has its correction factor. peakZ is z with the fictitious resistance that gives a generator's decay.
	z, peakZ complex128
	// atTerminal multiplies both for a fault between a power station's generator and its transformer.
	atTerminal float64
	rated      float64 // current, per unit
	mwPerPair  float64 // a motor's power per pair of poles, or NaN
	kappa      float64 // of a doubly fed generator
}

// converter is a source of fault current behind a full-size converter.
type converter struct {
	node     int32
	rated    float64 // current, per unit
	k, limit float64 // in multiples of the rated current
	angle    float64 // radians, or NaN to follow the network's impedance
}

// station is a generator's bus in a power station unit, where a fault sees other corrections.
type station struct {
	branch     int
	correction float64 // K_S, as the transformer's branch has it
	voltage    float64 // the generator's rated voltage over its bus's
}

func (s *Study) addFeeders() {
	s.zeroPlan.Case, s.zeroPlan.Shunt = s.Case, make([]complex128, len(s.Kind))
	s.zeroPlan.Feeders = sequence.Feeders(s.Circuit, s.data, s.Case, s.voltageFactor)
	for _, f := range s.zeroPlan.Feeders {
		s.machines = append(s.machines, machine{kind: feeder, node: f.Node, z: f.Z, peakZ: f.Z, atTerminal: 1})
	}
}

func (s *Study) addGenerators() {
	t, trafos := s.Net.Table("gen"), s.Net.Table("trafo")
	s.zeroPlan.Correction = make([]float64, trafos.Len())
	generators := sequence.Generators(s.Circuit, s.data)
	cosPhi := s.data.Need(t, "cos_phi", sequence.Live(s.Circuit, t))
	regulation, unit := t.FloatsOr("pg_percent", 0), t.Floats("power_station_trafo")
	units := readUnits(trafos)
	for _, g := range generators {
		sinPhi, held := math.Sqrt(1-cosPhi[g.Row]*cosPhi[g.Row]), 1+regulation[g.Row]/100
		cMax, voltage := s.maxFactor(g.Node), g.KV/s.BaseKV[g.Node]
		base := cMax / (1 + g.XdPU*sinPhi)
		k, atTerminal := base/(voltage*held), 1.0
		if row, ok := trafos.Row(int(unit[g.Row])); math.IsNaN(unit[g.Row]) {
			s.assume("generator impedances are corrected by K_G")
		} else if !ok {
			s.data.Bad.Add(t, g.Row, "power_station_trafo", "there is no trafo %v", unit[g.Row])
		} else {
			b := &s.BranchesOf("trafo")[row]
			ratio := s.BaseKV[b.From] / g.KV * units.lvKV[row] / units.hvKV[row]
			if units.onLoad[row] != 0 {
				xT := imag(circuit.Leakage(units.vk[row], units.vkr[row]))
				k = ratio * ratio * cMax / (1 + math.Abs(g.XdPU-xT)*sinPhi)
			} else {
				base /= held
				k = ratio * (1 - units.offLoadTap(row)) * base
			}
			atTerminal, s.zeroPlan.Correction[row] = base/k, k
			s.stations[g.Node] = &station{s.First["trafo"] + row, k, voltage}
			s.assume("power station units are corrected by K_S or K_SO")
		}
		z := perunit.Scale(g.Z, k)
		s.machines = append(s.machines, machine{kind: synchronous, node: g.Node, z: z, peakZ: complex(fictitiousRX(g)*imag(z), imag(z)),
			atTerminal: atTerminal, rated: g.MVA / s.BaseMVA / voltage})
		// Generators are not earthed. This is the leakage that pandapower gives them.
		s.zeroPlan.Shunt[g.Node] = complex(5e-4/s.BaseMVA, -5e-4/s.BaseMVA)
	}
}

// units holds the columns of trafo that a power station's correction needs.
type units struct{ hvKV, lvKV, vk, vkr, onLoad, tap, step, top, neutral []float64 }

func readUnits(t *table.Table) units {
	return units{t.Floats("vn_hv_kv"), t.Floats("vn_lv_kv"), t.Floats("vk_percent"), t.Floats("vkr_percent"), t.FloatsOr("oltc", 0),
		t.Floats("pt_percent"), t.Floats("tap_step_percent"), t.Floats("tap_max"), t.Floats("tap_neutral")}
}

// offLoadTap returns p_T: as given, or else for the tap that gives the largest current.
func (u units) offLoadTap(row int) float64 {
	for _, percent := range []float64{u.tap[row], -u.step[row] * (u.top[row] - u.neutral[row])} {
		if !math.IsNaN(percent) {
			return percent / 100
		}
	}
	return 0
}

// fictitiousRX returns R_Gf/X″d.
func fictitiousRX(g sequence.Generator) float64 {
	switch {
	case g.KV <= 1:
		return 0.15
	case g.MVA < 100:
		return 0.07
	}
	return 0.05
}

func (s *Study) addMotors() {
	t := s.Net.Table("motor")
	rows := sequence.Live(s.Circuit, t)
	if len(rows) > 0 && s.Case == "min" {
		s.assume("motors are left out")
		return
	}
	bus, mw, pairs := t.Floats("bus"), t.Floats("pn_mech_mw"), t.Floats("pole_pairs")
	rows = slices.DeleteFunc(rows, func(row int) bool { return mw[row] == 0 })
	need := func(field string) []float64 { return s.data.Need(t, field, rows) }
	kv, locked, rx, cosPhi, efficiency := need("vn_kv"), need("lrc_pu"), need("rx"), need("cos_phi_n"), need("efficiency_n_percent")
	for _, row := range rows {
		node := s.Node(bus[row])
		voltage := kv[row] / s.BaseKV[node]
		rated := mw[row] / (efficiency[row] / 100 * cosPhi[row]) / s.BaseMVA / voltage
		z := sequence.Impedance(voltage/(locked[row]*rated), rx[row])
		s.machines = append(s.machines, machine{kind: motor, node: node, z: z, peakZ: z, atTerminal: 1, rated: rated, mwPerPair: mw[row] / pairs[row]})
	}
}

func (s *Study) addStaticGenerators() {
	t := s.Net.Table("sgen")
	bus, kind, feeds := t.Floats("bus"), t.Texts("generator_type"), t.FloatsOr("current_source", 1)
	var inductions, doubles, converters []int
	for _, row := range sequence.Live(s.Circuit, t) {
		switch {
		case kind[row] == "async":
			inductions = append(inductions, row)
		case kind[row] == "async_doubly_fed":
			doubles = append(doubles, row)
		case feeds[row] == 0:
			s.assume("static generators that are not current sources are left out")
		case s.Case == "min" && s.prefault == nil:
			s.assume("converter-fed sources are left out")
		default:
			converters = append(converters, row)
		}
	}
	mva, locked, rx := s.data.Need(t, "sn_mva", inductions), s.data.Need(t, "lrc_pu", inductions), s.data.Need(t, "rx", inductions)
	for _, row := range inductions {
		if rated := mva[row] / s.BaseMVA; rated > 0 {
			z := sequence.Impedance(1/(locked[row]*rated), rx[row])
			s.machines = append(s.machines, machine{kind: induction, node: s.Node(bus[row]), z: z, peakZ: z, atTerminal: 1, rated: rated})
		}
	}
	kappa, ka, rx := s.data.Need(t, "kappa", doubles), s.data.Need(t, "max_ik_ka", doubles), s.data.Need(t, "rx", doubles)
	for _, row := range doubles {
		node := s.Node(bus[row])
		if kappa[row] <= 1 || kappa[row] > 2 {
			s.data.Bad.Add(t, row, "kappa", "%v is not above 1 and at most 2", kappa[row])
		}
		z := sequence.Impedance(math.Sqrt2*kappa[row]*s.BaseKA(node)/ka[row], rx[row])
		s.machines = append(s.machines, machine{kind: doublyFed, node: node, z: z, peakZ: z, atTerminal: 1, kappa: kappa[row]})
	}
	s.addConverters(t, converters)
}

func (s *Study) addConverters(t *table.Table, rows []int) {
	bus, degrees := t.Floats("bus"), t.Floats("current_angle_degree")
	mva, k := s.data.Need(t, "sn_mva", rows), s.data.Need(t, "k", rows)
	limit := k
	if s.prefault != nil {
		limit = s.data.Need(t, "kappa", rows)
	}
	for _, row := range rows {
		s.converters = append(s.converters, converter{s.Node(bus[row]), mva[row] / s.BaseMVA, k[row], limit[row], degrees[row] * math.Pi / 180})
	}
	if len(rows) > 0 && s.Fault != threePhase {
		s.assume("converter-fed sources add their three-phase contribution")
	}
}
