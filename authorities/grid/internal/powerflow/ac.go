// Package powerflow runs balanced AC and DC power flows and fills their result tables.
package powerflow

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/table"
	"capstone/authorities/grid/protocol"
)

// AC is the operation powerflow.ac.
var AC = study.Define(study.Spec{ID: "powerflow.ac", Title: "AC power flow", Pandapower: "runpp", FailsAsError: true}, RunAC)

// RunAC solves the network by Newton's method.
func RunAC(job *study.Job, options protocol.ACSettings) (*study.Outcome, error) {
	c, err := build(job, circuit.Options{PiTransformers: options.TrafoModel == "pi", IgnoreShift: !options.CalculateVoltageAngles})
	if err != nil {
		return nil, err
	}
	matrix := newton.NewMatrix(&c.System)
	solver := newton.NewSolver(matrix, c.Kind)
	v, scheduled := start(c, matrix, options.Init), newton.ByPosition(matrix.Pattern, c.Power)
	iteration := solver.Solve(scheduled, v, options.ToleranceMVA, options.MaxIteration)
	outcome := &study.Outcome{Status: study.NonConverged, Summary: map[string]any{"converged": false}}
	if iteration.Converged {
		outcome = acState(c, newton.ByNode(matrix.Pattern, v)).outcome(options.TrafoLoading, options.ToleranceMVA)
	} else {
		solver.Mismatch(scheduled, v)
		outcome.Summary["worst_mismatch_buses"] = worstBuses(c, solver)
	}
	outcome.Summary["iterations"] = iteration.Iterations
	outcome.Assumptions = append(outcome.Assumptions, "reactive limits are not enforced", "transformers use the "+options.TrafoModel+" model")
	return outcome, nil
}

func build(job *study.Job, options circuit.Options) (*circuit.Circuit, error) {
	c, err := circuit.Build(job.Net, options)
	if err == nil && !slices.Contains(c.Kind, perunit.Slack) {
		err = study.Missing("the network has no external grid or slack generator in service")
	}
	return c, err
}

// start returns the first guess, by position. DC angles are the default,
// because a flat start diverges on large grids and across phase shifts.
func start(c *circuit.Circuit, matrix *newton.Matrix, init string) []complex128 {
	va, level := c.Va, 1.0
	if init != "flat" {
		va, _ = newton.NewDC(&c.System, matrix.Pattern).Angles(1e-3)
		level = 0
		for _, source := range c.Sources {
			level += c.Vm[source.Node] / float64(len(c.Sources))
		}
	}
	v := make([]complex128, len(c.Kind))
	for node, kind := range c.Kind {
		if kind == perunit.PQ {
			v[matrix.Pos[node]] = cmplx.Rect(level, va[node])
		} else if kind != perunit.Dead {
			v[matrix.Pos[node]] = cmplx.Rect(c.Vm[node], va[node])
		}
	}
	return v
}

// worstBuses returns the indices of the buses with the largest mismatch.
func worstBuses(c *circuit.Circuit, solver *newton.Solver) (indices []int) {
	size := func(row int) float64 {
		if at := int(solver.Pos[c.NodeOf[row]]); at < solver.Free {
			return math.Hypot(solver.X[at].P, solver.X[at].Q)
		}
		return 0
	}
	rows := table.Sequence(len(c.NodeOf))
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(size(b), size(a)) })
	for _, row := range rows[:min(len(rows), 5)] {
		indices = append(indices, c.Net.Table("bus").Index[row])
	}
	return indices
}

func acState(c *circuit.Circuit, v []complex128) *state {
	s := newState(c, true)
	for node, z := range v {
		if c.Kind[node] != perunit.Dead {
			square := perunit.SquaredAbs(z)
			s.vm[node], s.va[node] = math.Sqrt(square), cmplx.Phase(z)*degreesPerRadian
			s.injection[node] = perunit.Scale(cmplx.Conj(c.Shunt[node]), square)
		}
	}
	s.flow = func(b *perunit.Branch) (complex128, complex128) {
		port := b.TwoPort()
		return port.Flow(v[b.From], v[b.To])
	}
	return s
}
