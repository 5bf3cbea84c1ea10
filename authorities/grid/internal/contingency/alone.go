package contingency

import (
	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Flow is a whole power flow, and what it leaves without supply beyond what the intact network does.
type Flow struct {
	*study.Outcome
	Status string
	Cut    batch.Cut
}

// Flows solves outages one at a time, for all the result tables of each.
type Flows struct {
	model    *batch.Model
	settings protocol.ACSettings
}

// NewFlows models a network for AC power flows, or for DC ones.
func NewFlows(job *study.Job, dc bool, settings protocol.ACSettings, equipment protocol.EquipmentModels) (f Flows, err error) {
	settings.EquipmentModels = equipment
	if f.settings = settings; dc {
		f.model, err = batch.OpenDC(job.Net, settings.DCSettings, equipment)
	} else {
		f.model, err = batch.OpenAC(job.Net, settings)
	}
	return f, err
}

// Study runs the analysis of these outages that contingency.ac or contingency.dc would.
func (f Flows) Study(job *study.Job, options protocol.Contingency) (*study.Outcome, error) {
	return run(job, f.model, options, f.settings.DCSettings)
}

// Base solves the intact network.
func (f Flows) Base() *study.Outcome { return f.solve(f.model.Circuit) }

// Without solves the network without one row of a table of branches.
func (f Flows) Without(t *table.Table, row int) Flow {
	s, _ := newTranslator(f.model.Circuit, nil).scenario([]element{{t, row}})
	outcome := f.solve(s.Apply(f.model.Circuit))
	r := result{solved: outcome.Status == study.Succeeded, cut: f.model.CutBy(&s)}
	return Flow{outcome, r.status(), r.cut}
}

func (f Flows) solve(c *circuit.Circuit) *study.Outcome {
	_, options := powerflow.Translate(f.settings)
	if f.model.Linear == nil {
		return powerflow.Solve(c, options).Outcome(options, f.settings.TrafoLoading)
	}
	return powerflow.SolveDC(c).Results(f.settings.TrafoLoading).Outcome(0)
}
