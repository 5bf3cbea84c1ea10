package estimation

import (
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/wls"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// model is a circuit with its measurements in per unit.
type model struct {
	*circuit.Circuit
	table        *table.Table // the measurements as they were given
	measurements []wls.Measurement
	origins      []origin
	notes        []string
}

// origin says which row a measurement is, and what 1 p.u. is there. Powers of
// buses that switches fuse are summed, so there may be more rows. A constraint's row is -1.
type origin struct {
	row   int
	scale float64
	more  []int
}

func (m *model) note(format string, args ...any) {
	m.notes = append(m.notes, fmt.Sprintf(format, args...))
}

func newModel(job *study.Job, settings protocol.MeasurementSettings, options circuit.Options) (*model, error) {
	m := &model{table: job.Net.Table("measurement")}
	var err error
	if settings.MeasurementsFile != "" && settings.SimulateSeed != nil {
		return nil, study.BadOptions("give measurements_file or simulate_seed, not both")
	} else if settings.MeasurementsFile != "" {
		if m.table, err = readFile(job.Files, settings.MeasurementsFile); err != nil {
			return nil, study.BadOptions("measurements_file: %v", err)
		}
		if job.Loaded != nil {
			job.Loaded()
		}
	}
	net, err := m.separateBuses(job.Net, settings.FuseBuses)
	if err != nil {
		return nil, err
	}
	if m.Circuit, err = powerflow.Build(net, options); err != nil {
		return nil, err
	}
	if settings.SimulateSeed != nil {
		flow := powerflow.Solve(m.Circuit, powerflow.Options{})
		if !flow.Converged {
			return nil, study.Missing("measurements cannot be simulated, because the power flow diverges; run diagnostic.run")
		}
		m.Circuit = flow.Circuit // with each TCSC where it has settled
		m.freeCompensators()
		m.table = simulate(flow.Point, *settings.SimulateSeed)
		m.note("the measurements are simulated from a power flow, with noise from seed %d", *settings.SimulateSeed)
	} else {
		m.freeCompensators()
		if slices.ContainsFunc(m.Devices, func(d circuit.Device) bool { return d.Table == "tcsc" && d.Controlled }) {
			m.note("each TCSC stays at its given firing angle")
		}
	}
	if m.table.Len() == 0 {
		return nil, study.Missing("there are no measurements; add them to the model, or give measurements_file or simulate_seed")
	}
	if err := m.addReadings(); err != nil {
		return nil, err
	}
	return m, m.addConstraints(settings.ZeroInjection)
}

// isCompensator reports whether a device is an SVC that holds a voltage, whose given firing angle says nothing of its power.
func isCompensator(d circuit.Device) bool { return d.Table == "svc" && d.Controlled }

// freeCompensators takes such SVCs out of the shunts, so that their power is part of their bus's, as a generator's is.
func (m *model) freeCompensators() {
	for i, d := range m.Devices {
		if isCompensator(d) {
			m.Set(&m.Devices[i], 0)
		}
	}
}

// busRows reads an option that lists bus indices.
func busRows(net *network.Network, option string, list []any) (rows []int, _ error) {
	for _, item := range list {
		index, isNumber := item.(float64)
		row, ok := net.Table("bus").Row(int(index))
		if !isNumber || !ok || index != math.Trunc(index) {
			return nil, study.BadOptions("%s: there is no bus %v", option, item)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// separateBuses gives an impedance, as pandapower does, to each switch between buses that are not to be fused.
func (m *model) separateBuses(net *network.Network, fused any) (*network.Network, error) {
	const option, ohms = "fuse_buses_with_bb_switch", 0.1
	list, isList := fused.([]any)
	if !isList && fused != nil && fused != "all" {
		return nil, study.BadOptions("%s: %v is not all or a list of buses", option, fused)
	} else if !isList {
		return net, nil
	}
	if _, err := busRows(net, option, list); err != nil {
		return nil, err
	}
	switches := net.Table("switch")
	z, bus, element := slices.Clone(switches.FloatsOr("z_ohm", 0)), switches.Floats("bus"), switches.Floats("element")
	for row, et := range switches.Texts("et") {
		if et == "b" && z[row] == 0 && !slices.Contains(list, any(bus[row])) && !slices.Contains(list, any(element[row])) {
			z[row] = ohms
		}
	}
	m.note("switches between buses that are not fused are given %v ohm", ohms)
	return net.With("switch", &table.Column{Name: "z_ohm", Floats: z}), nil
}

func (m *model) add(measurement wls.Measurement, from origin) {
	m.measurements, m.origins = append(m.measurements, measurement), append(m.origins, from)
}

// addConstraints states that no power enters at the nodes that are not buses, nor at the buses that the option names.
func (m *model) addConstraints(option any) error {
	zero := make([]bool, len(m.Kind))
	for node := len(m.NodeOf); node < len(zero); node++ {
		zero[node] = true
	}
	list, isList := option.([]any)
	rows, err := busRows(m.Net, "zero_injection", list)
	switch {
	case err != nil:
		return err
	case option == "no_inj_bus" || option == "zero_pwr_bus":
		m.markPassive(zero, option == "no_inj_bus")
	case !isList && option != nil && option != "aux_bus":
		return study.BadOptions("zero_injection: %v is not aux_bus, no_inj_bus, zero_pwr_bus or a list of buses", option)
	}
	for _, row := range rows {
		zero[m.NodeOf[row]] = true
	}
	regulating := make([]bool, len(m.Kind))
	for _, b := range slices.Concat(m.BranchesOf("xward"), m.BranchesOf("ssc")) {
		regulating[b.To] = true
	}
	for node, isZero := range zero {
		if !isZero || m.Kind[node] == perunit.Dead {
			continue
		}
		m.add(wls.Measurement{Quantity: wls.P, Node: int32(node), End: wls.AtNode}, origin{row: -1})
		if !regulating[node] {
			m.add(wls.Measurement{Quantity: wls.Q, Node: int32(node), End: wls.AtNode}, origin{row: -1})
		} else if m.Kind[node] == perunit.PV {
			m.add(wls.Measurement{Quantity: wls.Magnitude, Node: int32(node), End: wls.AtNode, Value: m.Vm[node], Sigma: 1e-5}, origin{row: -1})
		}
	}
	return nil
}

// markPassive marks the buses that have no power, and no meter for it. If bare, they have no such equipment either.
func (m *model) markPassive(zero []bool, bare bool) {
	for row, node := range m.NodeOf {
		zero[row] = int(node) == row && m.Kind[node] == perunit.PQ && m.Power[node] == 0
	}
	for _, z := range m.measurements {
		if z.End == wls.AtNode && z.Quantity <= wls.Q {
			zero[z.Node] = false
		}
	}
	for _, d := range m.Devices {
		zero[d.Node] = zero[d.Node] && !isCompensator(d)
	}
	for _, demand := range circuit.Demands {
		m.EachConnected(m.Net.Table(demand.Table), func(_, busRow int) { zero[m.NodeOf[busRow]] = zero[m.NodeOf[busRow]] && !bare })
	}
}
