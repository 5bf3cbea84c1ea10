// Package opf states a network's optimal power flows as dispatch problems, in
// pandapower's conventions, and reports their solutions by equipment.
package opf

import (
	"slices"
	"strings"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/dispatch"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// The operations.
var (
	AC         = study.Define(study.Spec{ID: protocol.OpACOPF, Title: "AC optimal power flow", Pandapower: "runopp"}, runAC)
	DC         = study.Define(study.Spec{ID: protocol.OpDCOPF, Title: "DC optimal power flow", Pandapower: "rundcopp"}, runDC)
	SecureDC   = study.Define(study.Spec{ID: protocol.OpSecureDCOPF, Title: "DC optimal power flow that survives any one outage"}, runSecure)
	Redispatch = study.Define(study.Spec{ID: protocol.OpRedispatch, Title: "Smallest redispatch that relieves overloads"}, runRedispatch)
)

func runAC(job *study.Job, settings protocol.ACOPFSettings) (*study.Outcome, error) {
	model := circuit.Options{IgnoreShift: !settings.CalculateVoltageAngles, SwitchRX: settings.SwitchRXRatio, LineTemperature: settings.ConsiderLineTemperature}
	f, err := formulate(job.Net, model, settings.OPFSettings, false)
	if err != nil {
		return nil, err
	}
	f.addVoltageLimits()
	if hasVoltageDependentLoads(job.Net) {
		f.note("loads take constant power, so a power flow in which they follow the voltage will differ")
	}
	if err := f.complete(settings.FlowLimit); err != nil {
		return nil, err
	}
	if settings.Init != "flat" {
		if flow := powerflow.Solve(f.c, powerflow.Options{}); flow.Converged {
			f.Start = flow.V
		} else {
			f.note("the power flow to start from diverges, so the start is flat")
		}
	}
	return f.solve(job)
}

func hasVoltageDependentLoads(net *network.Network) bool {
	return slices.ContainsFunc(net.Table("load").Columns, func(c *table.Column) bool {
		return strings.HasPrefix(c.Name, "const_") && slices.ContainsFunc(c.Floats, func(percent float64) bool { return percent > 0 })
	})
}

func runDC(job *study.Job, settings protocol.DCOPFSettings) (*study.Outcome, error) {
	f, err := formulateDC(job, settings)
	if err != nil {
		return nil, err
	}
	return f.solve(job)
}

func formulateDC(job *study.Job, settings protocol.DCOPFSettings) (*formulation, error) {
	f, err := formulate(job.Net, circuit.Options{SwitchRX: settings.SwitchRXRatio}, settings.OPFSettings, true)
	if err != nil {
		return nil, err
	}
	f.note("losses, reactive power and voltage magnitudes are neglected")
	return f, f.complete("power")
}

// flowMargin keeps an optimum's last digits from reading as an overload.
const flowMargin = 1 - 1e-9

// complete adds the model's branch limits and costs, and reports all bad data.
func (f *formulation) complete(measure string) error {
	f.addFlowLimits(f.branchColumn("max_loading_percent"), measure, flowMargin)
	f.addAngleLimits()
	f.addCosts()
	if len(f.Flows) == 0 {
		f.note("no branch has a max_loading_percent, so no flow is limited")
	}
	choices := 0
	for i := range f.Units {
		if p := &f.Units[i].P; p.Hi-p.Lo > 1e-9 {
			choices++
		}
	}
	if choices+len(f.Links) <= 1 {
		f.note("no more than one active power is controllable, so there is no dispatch to choose")
	}
	return f.problems.Err()
}

func (f *formulation) solve(job *study.Job) (*study.Outcome, error) {
	solution, err := dispatch.Solve(job, &f.Problem)
	if err != nil {
		return nil, err
	}
	return f.outcome(solution), nil
}
