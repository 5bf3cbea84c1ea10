package service

import (
	"maps"

	"capstone/authorities/grid/internal/diagnosis"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
)

const powerFlowID = "analysis.powerflow.ac.run"

func (s *service) publishPowerFlow() {
	publish(s, riskAnalysis, authority.Spec{ID: powerFlowID, ToolName: "grid_analysis_powerflow_ac", Title: "Run an AC power flow",
		Description: "Solve a balanced AC power flow and give the total losses. Query or rank its result for voltages, flows and loadings."}, s.runPowerFlow)
}

// solverSettings echoes the settings of an AC power flow.
func solverSettings(in protocol.RunPowerFlow) map[string]any {
	return map[string]any{
		"profile": in.SolverProfile, "operation": powerflow.AC.Pandapower, "algorithm": in.Algorithm, "init": in.Init,
		"calculate_voltage_angles": in.CalculateVoltageAngles, "max_iteration": in.MaxIteration, "tolerance_mva": in.ToleranceMVA,
		"trafo_model": in.TrafoModel, "trafo_loading": in.TrafoLoading, "enforce_q_lims": in.EnforceQLims, "check_connectivity": in.CheckConnectivity,
	}
}

// departures returns the settings that a network may store and that are not at their
// defaults. As in pandapower, only those overrule it, since the profile fills in the others.
func departures(in protocol.ACSettings) map[string]any {
	given := map[string]any{
		"calculate_voltage_angles": !in.CalculateVoltageAngles, "enforce_q_lims": in.EnforceQLims,
		"trafo_model": in.TrafoModel != "t", "trafo_loading": in.TrafoLoading != "current",
	}
	maps.DeleteFunc(given, func(_ string, departs any) bool { return departs == false })
	return given
}

// assuming adds assumptions to a study's outcome.
func assuming(assumptions []string) func(*study.Outcome, error) (*study.Outcome, error) {
	return func(outcome *study.Outcome, err error) (*study.Outcome, error) {
		if err == nil {
			outcome.Assumptions = append(outcome.Assumptions, assumptions...)
		}
		return outcome, err
	}
}

func (s *service) runPowerFlow(call *authority.Call, in protocol.RunPowerFlow) (out protocol.PowerFlow, err error) {
	c, err := s.library.Context(call, in.ContextRef)
	if err != nil {
		return out, err
	}
	given, options := departures(in.ACSettings), powerflow.Widen(in.ACSettings)
	stored := study.ApplyStored(c.Net, given, &options)
	study.ApplyStored(c.Net, given, &in.ACSettings)
	settings := solverSettings(in)
	result, err := s.execute(call, in.ContextRef, powerflow.AC.ID, settings, "powerflow_failed",
		diagnosis.Explained(func(job *study.Job) (*study.Outcome, error) { return assuming(stored)(powerflow.RunAC(job, options)) }))
	if err != nil {
		return out, err
	}
	if !result.Status.Solved() {
		return out, noSolution(call, powerFlowID, "powerflow_non_converged", result)
	}
	out = protocol.PowerFlow{
		Converged: true, Solver: settings,
		TotalActiveLoss:    protocol.Quantity{Value: result.Summary["total_active_loss_mw"].(float64), Unit: "MW"},
		UnsuppliedBusCount: result.Summary["unsupplied_bus_count"].(int),
		LostLoadMW:         result.Summary["lost_load_mw"].(float64),
	}
	call.Label("/total_active_loss/value", fieldLabel("total_active_loss_mw"))
	out.Analysis, err = report(call, powerFlowID, result, map[string]any{"converged": true, "total_active_loss": out.TotalActiveLoss})
	return out, err
}
