package e2e

import (
	"strings"
	"testing"

	"capstone/validation/harness"
)

// The numbers in this file are pandapower 3.4.0's.

func (g gridClient) branch(context any, kind string, index int) any {
	g.T.Helper()
	return g.call("model.element.get", `"context_ref":%q,"kind":%q,"namespace":"pandapower_index","identifier":"%d"`, context, kind, index).at("asset_ref")
}

func TestNMinusOneTellsEachKindOfOutcome(t *testing.T) {
	t.Parallel()
	const id = "analysis.contingency.n_minus_one.run"
	grid := servingGrid(harness.New(t))
	net := grid.open("case39")
	study := grid.call(id, `"context_ref":%q,"branch_refs":[%q,%q]`, net, grid.branch(net, "trafo", 1), grid.branch(net, "line", 11)).
		has(`"status":"partial","scenarios":[{"status":"islanded","unsupplied_bus_count":38,"lost_load_mw":6245.03},
			{"status":"succeeded","max_loading_percent":105.97543088,"violations":[{"pandapower_index":7,"existing":false},{},{},{"kind":"bus_voltage_high","existing":true}]}]`)
	grid.call("result.branches.rank", `"result_ref":%q,"metric":"loading_percent","direction":"descending","limit":1`, study.at("scenarios.1.scenario_result_ref")).
		has(`"branches":[{"pandapower_index":7}]`)
	grid.call("result.dataset.query", `"result_ref":%q,"dataset":"result.res_outage","select":["element_kind","status"],"where":{"rank":1}`, study.at("result_ref")).
		has(`"rows":[{"element_kind":"trafo","status":"islanded"}]`)
	grid.call("evidence.get", `"evidence_ref":%q`, study.at("evidence_refs.1")).
		has(`"document":{"evidence_type":"contingency_scenario","facts":{"violation_count":4}}`)

	failed := grid.call(id, `"context_ref":%q,"branch_refs":[%q],"max_iteration":1`, net, grid.branch(net, "line", 11)).
		has(`"status":"failed","scenarios":[{"converged":false,"min_vm_pu":null,"violations":[{"kind":"non_convergence"}],"constraint_evaluation":{"evaluated_quantities":[]}}]`)
	grid.call("evidence.get", `"evidence_ref":%q`, failed.at("evidence_refs.0")).has(`"document":{"evidence_type":"powerflow_non_convergence"}`)
	grid.call("result.dataset.list", `"result_ref":%q`, failed.at("scenarios.0.scenario_result_ref"))
	grid.refused("unknown_branch", "", id, `"context_ref":%q,"branch_refs":[%q]`, net, grid.branch(net, "bus", 1))
}

func TestAContingencyStudyFeedsRiskRankingAndComparison(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	net := grid.open("case39")
	before := grid.study(net, "contingency.ac").has(`"summary":{"max_line_loading_outage_index":26,"secure":false,"islanding_lines":[21,29]}`).at("result_ref")
	violations := grid.call("analysis.result.violations.evaluate", `"result_ref":%q`, before).has(`"status":"partial"`).at("result_ref")
	grid.call("analysis.result.risk.rank", `"result_ref":%q,"limit":1`, violations).has(`"rankings":[{"element_kind":"line","pandapower_index":28,"value":157.53611}]`)

	doubled := grid.derive(net, `{"operation":"scale","kind":"line","selector":{"where":{}},"fields":["max_i_ka"],"factor":2}`).at("context_ref")
	grid.call("result.compare", `"base_result_ref":%q,"candidate_result_ref":%q,"dataset":"result.res_outage","key_fields":["element_kind","element_index"],`+
		`"fields":["max_line_loading_percent"],"where":{"element_kind":"line","element_index":11}`, before, grid.study(doubled, "contingency.ac").at("result_ref")).
		has(`"rows":[{"values":{"max_line_loading_percent":{"delta":-52.98771544}}}]`)
}

func TestEveryBatchStudyCanBeStoredAndRead(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	net := grid.open("case33bw")
	for operation, options := range map[string]string{
		"contingency.dc": `"order":2,"max_pairs":20`, "contingency.restoration": `"lines":[6]`, "timeseries.ac": `"load_scaling":[1,0.5],"record":["bus.vm_pu"]`,
		"sensitivity.ptdf": ``, "sensitivity.lodf": ``, "sensitivity.voltage": ``,
		"margin.transfer": `"from_buses":[17],"to_buses":[32]`, "margin.hosting": ``, "margin.loadability": ``,
	} {
		result := grid.call("analysis.run", `"context_ref":%q,"operation":%q,"options":{%s}`, net, operation, options)
		grid.call("result.dataset.query", `"result_ref":%q,"dataset":%q,"select":["index"]`, result.at("result_ref"), result.at("datasets.0.dataset"))
	}
	grid.refused("analysis_options_invalid", "only gridctl run writes files", "analysis.run",
		`"context_ref":%q,"operation":"timeseries.ac","options":{"load_scaling":[1],"record":["bus.vm_pu"],"output":"out.csv"}`, net)
}

func TestATimeSeriesStreamsToANewFile(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Write("day.csv", "time;load\n2026-06-01 08:00;1\n2026-06-01 08:15;0,5\n")
	args := []string{"run", "timeseries.ac", "case33bw", "--option", "profile=day.csv", "--option", "record=bus.17.vm_pu,line.0.p_from_mw", "--option", "output=out.csv"}
	shell.Run("gridctl", args...).Exits(0)
	written := shell.Read("out.csv")
	if !strings.HasPrefix(written, "step,time,bus.17.vm_pu,line.0.p_from_mw\n0,2026-06-01 08:00:00,0.91309") || strings.Count(written, "\n") != 3 {
		t.Errorf("out.csv holds %q", written)
	}
	if shell.Run("gridctl", args...).Exits(1).Says("exists"); shell.Read("out.csv") != written {
		t.Error("a second run changed the first one's file")
	}
}

func TestFactorsMayLackTheirLeadingZero(t *testing.T) {
	harness.New(t).Run("gridctl", "run", "timeseries.ac", "case9", "--option", "load_scaling=.5, 1", "--option", "min_vm_pu=.95").Exits(0)
}
