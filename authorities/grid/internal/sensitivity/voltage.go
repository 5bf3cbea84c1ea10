package sensitivity

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Voltage is the operation sensitivity.voltage.
var Voltage = study.Define(study.Spec{ID: protocol.VoltageSensitivity, Title: "Voltage sensitivities"}, runVoltage)

// runVoltage reads ∂V/∂P and ∂V/∂Q off the inverse of the Jacobian at the AC solution.
func runVoltage(job *study.Job, options protocol.VoltageSensitivityOptions) (*study.Outcome, error) {
	m, err := batch.OpenAC(job.Net, options.ACSettings)
	if err != nil {
		return nil, err
	}
	watched, err := m.SuppliedBuses("buses", options.Buses)
	if err != nil {
		return nil, err
	}
	// Each injection bus has a row for itself, or else one for each watched bus.
	injected, rows := watched, len(watched)
	if len(options.InjectionBuses) > 0 {
		if injected, err = m.SuppliedBuses("injection_buses", options.InjectionBuses); err != nil {
			return nil, err
		}
		rows *= len(injected)
	}
	if rows > maxFactors {
		return nil, tooMany()
	}
	if unsolved := m.Unsolved(); unsolved != nil {
		return unsolved, nil
	}
	t, index := table.New("res_voltage_sensitivity", table.Sequence(rows)), m.Net.Table("bus").Index
	bus, cause := batch.AddIntegers(t, "bus"), batch.AddIntegers(t, "injection_bus")
	columns := [2][]float64{t.AddNumbers("dvm_dp_pu_per_mw"), t.AddNumbers("dvm_dq_pu_per_mvar")}

	c := m.Solution().Circuit // with its limits and devices settled
	solver := newton.NewSolver(newton.NewMatrix(&c.System), c.Kind)
	v, hasTCSC := newton.ByPosition(solver.Pattern, m.Solution().V), false
	for _, d := range c.Devices {
		switch {
		case !d.Controlled:
		case d.Table == "tcsc":
			hasTCSC = true
		case d.Setting > d.Min && d.Setting < d.Max: // it holds its bus as a generator does
			solver.HasQ[solver.Pos[d.Node]] = 0
		}
	}
	solver.Mismatch(newton.ByPosition(solver.Pattern, c.Power), v)
	solver.Factor(v)
	// put fills a row from the changes in ΔV/V at a bus for a unit of P and of Q.
	put := func(row, busRow, injectedRow int, byP, byQ float64) {
		scale := perunit.Abs(v[solver.Pos[c.NodeOf[busRow]]]) / c.BaseMVA
		bus[row], cause[row] = float64(index[busRow]), float64(index[injectedRow])
		columns[0][row], columns[1][row] = byP*scale+0, byQ*solver.HasQ[solver.Pos[c.NodeOf[injectedRow]]]*scale+0
	}
	if len(options.InjectionBuses) == 0 {
		own := append(solver.LU.InverseDiagonal(), make([]sparse.Block, len(v)-solver.Free)...) // a slack does not move
		for row, busRow := range watched {
			z := own[solver.Pos[c.NodeOf[busRow]]]
			put(row, busRow, busRow, z.C, z.D)
		}
	} else if err := batch.Spread(job, len(injected), 64, "buses", func() func(int, int) error {
		byP, byQ := make([]sparse.Pair, len(v)), make([]sparse.Pair, len(v))
		return func(from, to int) error {
			for i := from; i < to; i++ {
				inject(solver, byP, c.NodeOf[injected[i]], sparse.Pair{P: 1})
				inject(solver, byQ, c.NodeOf[injected[i]], sparse.Pair{Q: 1})
				for k, busRow := range watched {
					seen := solver.Pos[c.NodeOf[busRow]]
					put(i*len(watched)+k, busRow, injected[i], byP[seen].Q, byQ[seen].Q)
				}
			}
			return nil
		}
	}); err != nil {
		return nil, err
	}
	o := &study.Outcome{Status: study.Succeeded, Tables: []*table.Table{t}, Summary: map[string]any{"factor_count": t.Len()},
		Assumptions: slices.Concat(m.Assumptions(), []string{"the slack takes the injected power, and generators and compensators hold their voltages"})}
	if hasTCSC {
		o.Assumptions = append(o.Assumptions, "each TCSC stays at its settled firing angle")
	}
	if len(c.Remotes) > 0 {
		o.Assumptions = append(o.Assumptions, "sources with a regulated_bus hold the settled voltage of their own bus")
	}
	largest := batch.NoPeak()
	for row, x := range columns[1] {
		largest.Raise(math.Abs(x), row)
	}
	batch.CopyRow(o.Summary, t, max(largest.At, 0))
	return o, nil
}

// inject fills x with the changes that an injection at a node causes.
func inject(solver *newton.Solver, x []sparse.Pair, node int32, unit sparse.Pair) {
	clear(x)
	if at := solver.Pos[node]; int(at) < solver.Free {
		x[at] = unit
		solver.LU.Solve(x[:solver.Free])
	}
}
