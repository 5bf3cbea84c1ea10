package e2e

import (
	"strings"
	"testing"

	"capstone/validation/harness"
)

func TestACaseInPerUnitGivesNoCurrents(t *testing.T) {
	grid := servingGrid(harness.New(t))
	grid.Write("ws/inputs/pu.m", `mpc.baseMVA = 100;
mpc.bus = [1 3 0 0 0 0 1 1 0 0 1 1.1 0.9; 2 1 50 10 0 0 1 1 0 0 1 1.1 0.9; 3 1 5 1 0 0 1 1 0 0 1 1.1 0.9];
mpc.gen = [1 0 0 99 -99 1 NaN 1 200 0];
mpc.branch = [1 2 0.01 0.1 0 100 0 0 0 0 1; 1 2 0.01 0.1 0 100 0 0 0 0 1; 2 3 0.01 0.1 0 0 0 0 0.98 0 1];`)
	opened := grid.call("context.open", `"model_id":"file:pu.m"`).has(`"notes":[{"code":"no_base_voltage"},{"code":"missing_ratings","table":"trafo"}]`)
	context := opened.at("context_ref")
	line := grid.call("model.element.get", `"context_ref":%q,"kind":"line","namespace":"pandapower_index","identifier":"1"`, context).has(`"element":{"max_i_ka":null}`)
	for _, result := range []any{
		grid.call("analysis.powerflow.ac.run", `"context_ref":%q`, context).at("result_ref"),
		grid.call("analysis.contingency.n_minus_one.run", `"context_ref":%q,"branch_refs":[%q]`, context, line.at("asset_ref")).at("scenarios.0.scenario_result_ref"),
	} {
		grid.call("result.dataset.query", `"result_ref":%q,"dataset":"result.res_line","select":["i_ka"]`, result).has(`"rows":[{"i_ka":null},{"i_ka":null}]`)
	}
}

func TestQueriesAreNotMisledByRoundingFillersOrPositions(t *testing.T) {
	grid := servingGrid(harness.New(t))
	base := grid.open("case14")
	edited := grid.derive(base, `{"operation":"drop","kind":"line","selector":{"indices":[2]}},
		{"operation":"set","kind":"bus","selector":{"indices":[0]},"values":{"min_vm_pu":0,"max_vm_pu":2}},
		{"operation":"create","id":"a","creator":"bus","arguments":{"vn_kv":20}}`).at("context_ref")
	flow := grid.study(edited, "powerflow.ac").at("result_ref")
	// The set points of the slack and of two generators.
	grid.call("result.dataset.query", `"result_ref":%q,"dataset":"result.res_bus","select":["index","vm_margin_pu"],
		"filters":[{"field":"vm_pu","operator":"in","value":[1.06,1.01,1.07]}]`, flow).has(`"rows":[{"index":0,"vm_margin_pu":null},{"index":2},{"index":5}]`)
	codes := ""
	for _, note := range grid.call("analysis.result.violations.evaluate", `"result_ref":%q`, flow).at("notes").([]any) {
		codes += note.(map[string]any)["code"].(string)
	}
	if !strings.Contains(codes, "unsupplied_buses") {
		t.Errorf("a check of a stored result has only the notes %s", codes)
	}
	before, after := grid.study(base, "contingency.ac").at("result_ref"), grid.study(edited, "contingency.ac").at("result_ref")
	const outages = `"base_result_ref":%q,"candidate_result_ref":%q,"dataset":"result.res_outage","fields":["min_vm_pu"]`
	grid.refused("result_query_invalid", "key_fields such as element_kind and element_index", "result.compare", outages, before, after)
	grid.call("result.compare", outages+`,"key_fields":["element_kind","element_index"]`, before, after).has(`"base_only_row_count":1`)
}

func TestAGridOutOfServiceIsNoSlack(t *testing.T) {
	grid := servingGrid(harness.New(t))
	edited := grid.derive(grid.open("case9"), `{"operation":"create","id":"a","creator":"ext_grid","arguments":{"bus":4,"vm_pu":1.05,"in_service":false}}`)
	flow := grid.study(edited.at("context_ref"), "powerflow.ac").at("result_ref")
	grid.call("result.dataset.query", `"result_ref":%q,"dataset":"result.res_bus","select":["vm_below_slack_pu"],"limit":1`, flow).has(`"rows":[{"vm_below_slack_pu":0}]`)
}
