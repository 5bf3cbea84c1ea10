package shortcircuit

import (
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/sequence"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/capability"
)

// buildSolved makes the network of the superposition method: that of a power
// flow, with what it consumes as admittances at the solved voltages.
func (s *Study) buildSolved(job *study.Job) error {
	c, options, err := powerflow.BuildStored(job.Net, true)
	if err != nil {
		return err
	}
	solution := powerflow.Solve(c, options)
	if !solution.Converged || solution.LowVoltage {
		return capability.Faultf(capability.Execute, "analysis_failed",
			"the power flow before the fault has no solution; run powerflow.ac for the cause, or leave out use_pre_fault_voltage")
	}
	s.Circuit, s.prefault = solution.Circuit, solution.V
	s.takeOutClockShifts()
	for node, lag := range s.lag {
		s.prefault[node] *= cmplx.Conj(lag)
	}
	flows := sequence.NewNetwork(s.Branches, 0)
	for i, b := range s.Branches {
		from, to := flows.EndCurrents(i, s.prefault[b.From], s.prefault[b.To])
		s.loadCurrents = append(s.loadCurrents, from, to)
	}
	s.passive = slices.Clone(s.Shunt)
	for _, demand := range circuit.Demands {
		if demand.Table == "motor" && s.Case == "max" {
			continue // they become sources
		}
		s.EachDemand(s.Net.Table(demand.Table), func(_, busRow int, power complex128) {
			if node := s.NodeOf[busRow]; s.Kind[node] != perunit.Dead {
				s.passive[node] += perunit.Scale(cmplx.Conj(power), demand.Sign/s.BaseMVA/perunit.SquaredAbs(s.prefault[node]))
			}
		})
	}
	return nil
}
