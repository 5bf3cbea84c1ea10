package e2e

import (
	"strings"
	"testing"

	"capstone/validation/harness"
)

func TestAnEquivalentIsARevision(t *testing.T) {
	g := oneShotGrid(harness.New(t))
	whole := g.open("case9")
	buses := g.call("model.dataset.query", `"context_ref": %q, "dataset": "network.buses", "select": ["asset_ref"]`, whole)
	const cut = `"context_ref": %q, "equivalent_type": "rei", "boundary_bus_refs": [%q, %q], "internal_bus_refs": [%q]`
	bus := func(index string) any { return buses.at("rows." + index + ".asset_ref") }
	reduced := g.call("model.equivalent.derive", cut, whole, bus("4"), bus("8"), bus("0")).
		has(`"source": "derived-equivalent", "parent_context_ref": %q, "removed_bus_count": 5, "max_vm_error_pu": 0`, whole).at("context_ref")
	// pandapower 3.4.0 gives this for the whole network.
	g.call("result.dataset.query", `"result_ref": %q, "dataset": "result.res_ext_grid", "select": ["p_mw"]`, g.study(reduced, "powerflow.ac").at("result_ref")).
		has(`"rows": [{"p_mw": 71.9547016}]`)
	g.refused("equivalent_derivation_failed", "cuts nothing off", "model.equivalent.derive", cut, whole, bus("1"), bus("2"), bus("0"))
	g.refused("unknown_bus", "", "model.equivalent.derive", cut, reduced, bus("4"), bus("8"), bus("0"))
}

func TestStudiesWithoutASolutionSayWhy(t *testing.T) {
	g := oneShotGrid(harness.New(t))
	sound := g.open("case9")
	heavy := g.derive(sound, `{"operation": "set", "kind": "load", "selector": {"indices": [1]}, "values": {"p_mw": 100000}}`).at("context_ref")
	infeasible := g.study(heavy, "opf.dc").has(`"status": "infeasible", "summary": {"converged": false, "objective": null}`)
	g.call("result.dataset.query", `"result_ref": %q, "dataset": "result.res_conflict", "select": ["limit_name"], "limit": 1`, infeasible.at("result_ref")).
		has(`"rows": [{"limit_name": "max_p_mw"}]`)
	g.call("result.dataset.query", `"result_ref": %q, "dataset": "result.res_finding", "select": ["element_kind", "element_index"], "limit": 1`,
		g.study(heavy, "diagnostic.run").at("result_ref")).has(`"rows": [{"element_kind": "load", "element_index": 1}]`)
	diverged := g.refused("powerflow_non_converged", "", "analysis.powerflow.ac.run", `"context_ref": %q`, heavy)
	if cause, _ := diverged.at("details.likely_cause").(string); !strings.HasPrefix(cause, "load 1:") {
		t.Errorf("the likely cause is %q", cause)
	}
	g.refused("analysis_prerequisite_missing", "no measurements", "analysis.run", `"context_ref": %q, "operation": "state_estimation.estimate", "options": {}`, sound)
}

func TestDiagnosisOpensAFileThatOtherStudiesRefuse(t *testing.T) {
	shell := harness.New(t)
	shell.Write("two.m", `mpc.baseMVA = 100;
mpc.bus = [10 3 0 0 0 0 1 1 0 110 1 1.1 0.9; 20 1 5 1 0 0 1 1 0 110 1 0.9 1.1];
mpc.gen = [10 0 0 9 -9 1 100 1 9 0];
mpc.branch = [10 20 0.01 0.1 0 0 0 0 0 0 1];`)
	shell.Run("gridctl", "run", "opf.ac", "two.m").Exits(1).Says("bus 20 min_vm_pu")
	shell.Run("gridctl", "run", "diagnostic.run", "two.m").Exits(0).Says("bus 20: min_vm_pu")
}

func TestAMeasurementFileIsRefusedByRow(t *testing.T) {
	shell := harness.New(t)
	shell.Write("meters.csv", "Meters\n\nMeasurement type;Element type;Element;Side;Value;Std dev\nV;Bus;0;;1,0;0,004\nP;Line;70;From;12,5;1\n")
	shell.Run("gridctl", "run", "state_estimation.estimate", "case9", "--option", "measurements_file=meters.csv").
		Exits(1).Says("meters.csv row 5 element: there is no line 70")
}
