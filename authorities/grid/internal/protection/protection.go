// Package protection finds which fuses and overcurrent relays operate, when, and whether they are selective.
package protection

import (
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/shortcircuit"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Operation is protection.static.
var Operation = study.Define(study.Spec{
	ID: protocol.ProtectionID, Title: "Fuse and relay operating times", Pandapower: "calculate_protection_times", FailsAsError: true,
}, Run)

// sensingOhm gives a switch between buses a branch of its own, and so a current. It is what pandapower gives a fuse.
const sensingOhm = 1e-4

// Run evaluates each device against a power flow or against faults.
func Run(job *study.Job, settings protocol.ProtectionSettings) (*study.Outcome, error) {
	if settings.Scenario == "pp" && len(settings.Bus) > 0 {
		return nil, study.BadOptions("bus places a fault, so it needs scenario=sc")
	}
	devices, err := readDevices(job.Net, settings.Relays)
	if err != nil {
		return nil, err
	}
	sensed, added := *job, 0
	sensed.Net, added = withSensing(job.Net, devices)
	measure := inPowerFlow
	if settings.Scenario == "sc" {
		measure = inFaults
	}
	outcome, currents, err := measure(&sensed, settings, devices)
	if err != nil || !outcome.Status.Solved() {
		return outcome, err
	}
	if added > 0 {
		outcome.Assumptions = append(outcome.Assumptions, fmt.Sprintf("switches between buses are given %v ohm, so that their current is known: %d", sensingOhm, added))
	}
	outcome.Summary["scenario"] = settings.Scenario
	outcome.Tables = slices.Concat([]*table.Table{operations(devices, currents, outcome.Summary)}, outcome.Tables, []*table.Table{curves(devices)})
	return outcome, nil
}

// withSensing returns the network with an impedance in each switch between buses that has a device, and how many lacked one.
func withSensing(net *network.Network, devices []device) (*network.Network, int) {
	switches, added := net.Table("switch"), 0
	ohms, et := slices.Clone(switches.FloatsOr("z_ohm", 0)), switches.Texts("et")
	for _, d := range devices {
		if et[d.switchRow] == "b" && ohms[d.switchRow] == 0 {
			ohms[d.switchRow], added = sensingOhm, added+1
		}
	}
	return net.With("switch", &table.Column{Name: "z_ohm", Floats: ohms}), added
}

func inPowerFlow(job *study.Job, _ protocol.ProtectionSettings, devices []device) (*study.Outcome, []float64, error) {
	c, options, err := powerflow.BuildStored(job.Net, true)
	if err != nil {
		return nil, nil, err
	}
	outcome := powerflow.Solve(c, options).Outcome(options, "current")
	if !outcome.Status.Solved() {
		return outcome, nil, nil
	}
	switches, currents := job.Net.Table("switch"), make([]float64, len(devices))
	through, et := table.Find(outcome.Tables, "res_switch").FloatsOr("i_ka", 0), switches.Texts("et")
	for i, d := range devices {
		if currents[i] = through[d.switchRow]; et[d.switchRow] == "t3" && switches.FloatsOr("closed", 1)[d.switchRow] != 0 {
			units := job.Net.Table("trafo3w")
			row, _ := units.Row(int(switches.Floats("element")[d.switchRow]))
			side := circuit.Sides[network.EndAt(units, row, switches.Floats("bus")[d.switchRow])]
			currents[i] = table.Find(outcome.Tables, "res_trafo3w").FloatsOr("i_"+side+"_ka", 0)[row]
		}
	}
	return &study.Outcome{Status: outcome.Status, Summary: map[string]any{}, Assumptions: outcome.Assumptions}, currents, nil
}

func inFaults(job *study.Job, settings protocol.ProtectionSettings, devices []device) (*study.Outcome, []float64, error) {
	s, err := shortcircuit.New(job, protocol.ShortCircuitSettings{FaultSettings: settings.FaultSettings})
	if err != nil {
		return nil, nil, err
	}
	graders := newGraders(s, devices, settings.GradingMarginS, s.Parts())
	if err := s.EachFault(job, func(part int, p *shortcircuit.Spread) { graders[part].grade(p) }); err != nil {
		return nil, nil, err
	}
	all := graders[0]
	for _, later := range graders[1:] {
		all.join(later)
	}
	outcome := &study.Outcome{Status: study.Succeeded, Summary: map[string]any{}}
	all.report(outcome)
	if len(s.Buses) > 1 {
		outcome.Assumptions = append(outcome.Assumptions, "res_protection takes each device's "+
			map[string]string{"max": "largest", "min": "smallest"}[s.Case]+" current over the faults")
	}
	return outcome, all.extreme, s.Finish(outcome)
}

// finite returns null for a time that never comes.
func finite(seconds float64) float64 {
	if math.IsInf(seconds, 0) {
		return math.NaN()
	}
	return seconds
}

func operations(devices []device, currents []float64, summary map[string]any) *table.Table {
	t := table.New("res_protection", table.Sequence(len(devices)))
	at, kind, trips := t.Add("switch_id", table.Integer).Floats, t.Add("protection_type", table.String).Texts, t.Add("trip_melt", table.Boolean).Floats
	parameter, value, seconds := t.Add("activation_parameter", table.String).Texts, t.AddNumbers("activation_parameter_value"), t.AddNumbers("trip_melt_time_s")
	tripped, first := 0, never
	for row, d := range devices {
		time := d.operating.seconds(currents[row])
		at[row], kind[row], parameter[row], value[row], seconds[row] = float64(d.switchIndex), d.kind, "i_ka", currents[row], finite(time)
		if time < never {
			trips[row], tripped = 1, tripped+1
		}
		if time < first {
			first, summary["first_trip_switch"], summary["first_trip_time_s"] = time, d.switchIndex, time
		}
	}
	summary["device_count"], summary["tripped_device_count"] = len(devices), tripped
	return t
}

// curves returns the points of a time-current plot.
func curves(devices []device) *table.Table {
	var at, owner, kas, seconds []float64
	for i, d := range devices {
		for _, ka := range plotCurrents(d.operating) {
			at, owner = append(at, float64(d.switchIndex)), append(owner, float64(i))
			kas, seconds = append(kas, ka), append(seconds, d.operating.seconds(ka))
		}
	}
	t := table.New("res_protection_curve", table.Sequence(len(at)))
	t.Add("device", table.Integer).Floats, t.Add("switch_id", table.Integer).Floats = owner, at
	t.Add("i_ka", table.Number).Floats, t.Add("time_s", table.Number).Floats = kas, seconds
	return t
}
