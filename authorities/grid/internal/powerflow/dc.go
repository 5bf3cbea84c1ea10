package powerflow

import (
	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
)

// DC is the operation powerflow.dc.
var DC = study.Define(study.Spec{ID: "powerflow.dc", Title: "DC power flow", Pandapower: "rundcpp", FailsAsError: true}, RunDC)

// RunDC solves the linear, lossless approximation of the network.
func RunDC(job *study.Job, options protocol.DCSettings) (*study.Outcome, error) {
	const tolerance = 1e-8
	c, err := build(job, circuit.Options{PiTransformers: options.TrafoModel == "pi"})
	if err != nil {
		return nil, err
	}
	var problems network.Problems
	for _, name := range []string{"line", "trafo"} {
		for row, b := range c.BranchesOf(name) {
			if b.Active && imag(b.Z) == 0 {
				problems.Add(c.Net.Table(name), row, "", "a DC power flow needs a reactance")
			}
		}
	}
	if problems != nil {
		return nil, problems
	}
	va, _ := newton.NewDC(&c.System, c.Analyze()).Angles(tolerance)
	s := newState(c, false)
	for node, kind := range c.Kind {
		if kind == perunit.Dead {
			continue
		}
		s.vm[node], s.va[node], s.injection[node] = 1, va[node]*degreesPerRadian, complex(real(c.Shunt[node]), 0)
		if kind != perunit.PQ {
			s.vm[node] = c.Vm[node] // pandapower takes currents at the set point
		}
	}
	s.flow = func(b *perunit.Branch) (complex128, complex128) {
		p := b.Susceptance() * (va[b.From] - va[b.To] - b.Shift)
		return complex(p, 0), complex(-p, 0)
	}
	outcome := s.outcome(options.TrafoLoading, tolerance)
	outcome.Assumptions = append(outcome.Assumptions, "losses, reactive power and voltage magnitudes are neglected")
	return outcome, nil
}
