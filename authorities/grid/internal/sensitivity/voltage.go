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
var Voltage = study.Define(study.Spec{ID: protocol.VoltageSensitivity, Title: "Voltage sensitivities"}, RunVoltage)

// RunVoltage reads ∂V/∂P and ∂V/∂Q off the inverse of the Jacobian at the AC solution.
func RunVoltage(job *study.Job, options protocol.VoltageSensitivityOptions) (*study.Outcome, error) {
	m, err := batch.OpenAC(job.Net, options.ACSettings, protocol.EquipmentModels{})
	if err != nil {
		return nil, err
	}
	watched, err := m.SuppliedBuses("buses", options.Buses)
	if err != nil {
		return nil, err
	}
	// Each injection bus has a run of rows: one for itself, or one for each watched bus.
	injected, run := watched, func(i int) []int { return watched[i : i+1] }
	if len(options.InjectionBuses) > 0 {
		if injected, err = m.SuppliedBuses("injection_buses", options.InjectionBuses); err != nil {
			return nil, err
		}
		run = func(int) []int { return watched }
	}
	if len(injected)*len(run(0)) > maxFactors {
		return nil, tooMany()
	}
	if unsolved := m.Unsolved(); unsolved != nil {
		return unsolved, nil
	}
	t, index := table.New("res_voltage_sensitivity", table.Sequence(len(injected)*len(run(0)))), m.Net.Table("bus").Index
	bus, cause := batch.AddIntegers(t, "bus"), batch.AddIntegers(t, "injection_bus")
	columns := [2][]float64{t.AddNumbers("dvm_dp_pu_per_mw"), t.AddNumbers("dvm_dq_pu_per_mvar")}

	c := m.Solution().Circuit // with its limits and devices settled
	solver := newton.NewSolver(newton.NewMatrix(&c.System), c.Kind)
	v := newton.ByPosition(solver.Pattern, m.Solution().V)
	solver.Mismatch(newton.ByPosition(solver.Pattern, c.Power), v)
	solver.Factor(v)
	err = batch.Spread(job, len(injected), 64, "buses", func() func(int, int) error {
		x := make([]sparse.Pair, len(v)) // a slack's entry is not solved for
		return func(from, to int) error {
			for i := from; i < to; i++ {
				at := solver.Pos[c.NodeOf[injected[i]]]
				for quantity, unit := range [2]sparse.Pair{{P: 1}, {Q: solver.HasQ[at]}} {
					clear(x)
					x[at] = unit
					solver.LU.Solve(x[:solver.Free])
					for k, busRow := range run(i) {
						row, seen := i*len(run(i))+k, solver.Pos[c.NodeOf[busRow]]
						bus[row], cause[row], columns[quantity][row] = float64(index[busRow]), float64(index[injected[i]]), x[seen].Q*perunit.Abs(v[seen])/c.BaseMVA+0
					}
				}
			}
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	o := &study.Outcome{Status: study.Succeeded, Tables: []*table.Table{t}, Summary: map[string]any{"factor_count": t.Len()},
		Assumptions: slices.Concat(m.Assumptions(), []string{"the slack takes the injected power, and generators hold their voltages"})}
	if c.Regulated() {
		o.Assumptions = append(o.Assumptions, "FACTS devices stay at their settled firing angle")
	}
	largest := batch.NoPeak()
	for row, x := range columns[1] {
		largest.Raise(math.Abs(x), row)
	}
	batch.CopyRow(o.Summary, t, max(largest.At, 0))
	return o, nil
}
