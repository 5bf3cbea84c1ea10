package powerflow

import (
	"math/cmplx"
	"slices"
	"strconv"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
)

// AC is the operation powerflow.ac.
var AC = study.Define(study.Spec{ID: "powerflow.ac", Title: "AC power flow", Pandapower: "runpp", FailsAsError: true}, RunAC)

// Translate returns how these settings model a network and solve it.
func Translate(settings protocol.ACSettings) (circuit.Options, Options) {
	model := circuit.Options{
		PiTransformers: settings.TrafoModel == "pi", IgnoreShift: !settings.CalculateVoltageAngles,
		Trafo3wLosses: settings.Trafo3wLosses, SwitchRX: settings.SwitchRXRatio, LineTemperature: settings.ConsiderLineTemperature,
		ConstantPower: settings.VoltageDependLoads != nil && !*settings.VoltageDependLoads, ClipP: settings.EnforcePLims, ClipQ: settings.EnforceQLims,
	}
	return model, Options{
		Tolerance: settings.ToleranceMVA, MaxIteration: settings.MaxIteration, QLimits: settings.EnforceQLims,
		DistributedSlack: settings.DistributedSlack, Flat: settings.Init == "flat", Damp: settings.Algorithm == "iwamoto_nr",
	}
}

// BuildStored is Build for a study that has no power-flow options of its own. It follows those that the
// network came with, and says so in the circuit's notes. Without angles, it leaves out vector groups in any case.
func BuildStored(net *network.Network, angles bool) (*circuit.Circuit, Options, error) {
	settings, given := protocol.ACSettings{CalculateVoltageAngles: angles}, map[string]any{}
	if !angles {
		given["calculate_voltage_angles"] = false
	}
	stored := study.ApplyStored(net, given, &settings)
	model, options := Translate(settings)
	c, err := Build(net, model)
	c.Notes = append(c.Notes, stored...)
	return c, options, err
}

// Widen returns these settings with the further options of powerflow.ac at their defaults.
func Widen(settings protocol.ACSettings) protocol.ACOptions {
	return protocol.ACOptions{
		ACSettings: settings, Algorithm: settings.Algorithm, Init: settings.Init, MaxIteration: protocol.CountOrAuto(settings.MaxIteration),
		CalculateVoltageAngles: protocol.BoolOrAuto(strconv.FormatBool(settings.CalculateVoltageAngles)), VoltageDependLoads: true,
	}
}

// TranslateAll is Translate for all the options of powerflow.ac.
func TranslateAll(net *network.Network, in protocol.ACOptions) (circuit.Options, Options) {
	settings := in.ACSettings
	settings.Algorithm, settings.Init, settings.MaxIteration = in.Algorithm, in.Init, int(in.MaxIteration)
	settings.CalculateVoltageAngles = in.CalculateVoltageAngles != "false" && (in.CalculateVoltageAngles != "auto" || hasHighVoltageLines(net))
	settings.StoredSettings = protocol.StoredSettings{EquipmentModels: in.EquipmentModels, VoltageDependLoads: &in.VoltageDependLoads,
		EnforcePLims: in.EnforcePLims, DistributedSlack: in.DistributedSlack, ConsiderLineTemperature: in.ConsiderLineTemperature && !in.TDPF}
	model, options := Translate(settings)
	options.Release = in.ReleaseQLims
	return model, options
}

// hasHighVoltageLines is pandapower's test for whether angles matter: one line
// ends and another starts at some bus above 70 kV.
func hasHighVoltageLines(net *network.Network) bool {
	buses, lines := net.Table("bus"), net.Table("line")
	kv, starts := buses.Floats("vn_kv"), map[float64]bool{}
	for _, bus := range lines.Floats("from_bus") {
		starts[bus] = true
	}
	return slices.ContainsFunc(lines.Floats("to_bus"), func(bus float64) bool {
		row, _ := buses.Row(int(bus))
		return starts[bus] && kv[row] > 70
	})
}

// RunAC is powerflow.ac.
func RunAC(job *study.Job, in protocol.ACOptions) (*study.Outcome, error) {
	if in.ReleaseQLims && !in.EnforceQLims {
		return nil, study.BadOptions("release_q_lims needs enforce_q_lims")
	}
	model, options := TranslateAll(job.Net, in)
	c, err := Build(job.Net, model)
	if err != nil {
		return nil, err
	}
	var notes []string
	if in.Init == "results" {
		if options.Start = storedVoltages(c); options.Start == nil {
			notes = append(notes, "the network stores no voltages, so the start was from DC angles")
		}
	}
	if !slices.Contains([]string{"", "nr", "iwamoto_nr"}, in.Algorithm) {
		notes = append(notes, "Newton's method was used in place of "+in.Algorithm+"; it solves the same equations")
	}
	if !in.RunControl && slices.Contains(network.InService(job.Net.Table("controller")), 1) {
		notes = append(notes, "the network's controllers are not run (see run_control)")
	}
	loops, err := outerLoops(c, in)
	if err != nil {
		return nil, err
	}
	solution, err := settle(job, c, options, loops)
	if err != nil {
		return nil, err
	}
	outcome := solution.Outcome(options, in.TrafoLoading)
	outcome.Assumptions = append(outcome.Assumptions, notes...)
	if outcome.Status.Solved() {
		for _, loop := range loops {
			loop.report(solution, outcome)
		}
	}
	return outcome, nil
}

// storedVoltages returns, by node, the voltages that came with the network.
func storedVoltages(c *circuit.Circuit) []complex128 {
	stored := c.Net.Table(network.StartTable)
	if stored.Len() == 0 {
		return nil
	}
	v, vm, va := make([]complex128, len(c.Kind)), stored.Floats("vm_pu"), stored.Floats("va_degree")
	for row, index := range c.Net.Table("bus").Index {
		if at, ok := stored.Row(index); ok {
			v[c.NodeOf[row]] = cmplx.Rect(vm[at], va[at]/degreesPerRadian)
		}
	}
	return v
}

// Build is circuit.Build for a network that must have a slack.
func Build(net *network.Network, options circuit.Options) (*circuit.Circuit, error) {
	c, err := circuit.Build(net, options)
	if err == nil && !slices.Contains(c.Kind, perunit.Slack) {
		err = study.Missing("the network has no external grid or slack generator in service")
	}
	return c, err
}
