package e2e

import (
	"compress/gzip"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/validation/harness"
)

// The conversations come from peers/reference_protocol.py, and name their source.
func TestProtocolMatchesPandapower(t *testing.T) {
	var stored struct {
		Cases map[string][]struct {
			Capability string         `json:"capability"`
			Arguments  jsontext.Value `json:"arguments"`
			Expect     any            `json:"expect"`
		} `json:"cases"`
	}
	file, err := os.Open("testdata/protocol.json.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err == nil {
		err = json.UnmarshalRead(text, &stored)
	}
	if err != nil || len(stored.Cases) == 0 {
		t.Fatal("no conversations:", err)
	}
	earlier := regexp.MustCompile(`\$\d+\.\w+`)
	for name, steps := range stored.Cases {
		t.Run(name, func(t *testing.T) {
			shell := harness.New(t)
			warm, cold := servingGrid(shell), oneShotGrid(shell)
			var replies []gridReply
			for i, step := range steps {
				members := earlier.ReplaceAllStringFunc(string(step.Arguments[1:len(step.Arguments)-1]), func(match string) string {
					number, field, _ := strings.Cut(match[1:], ".")
					n, _ := strconv.Atoi(number)
					return fmt.Sprint(replies[n].at(field))
				})
				reply := warm.call(step.Capability, "%s", members)
				reply.contains(fmt.Sprintf("step %d in a new process", i), cold.call(step.Capability, "%s", members).body, reply.body)
				reply.contains(fmt.Sprintf("step %d (%v)", i, reply.at("dataset")), reply.body, step.Expect)
				replies = append(replies, reply)
			}
		})
	}
}

func TestNetworksOpenByTheNamesPeopleUse(t *testing.T) {
	grid := servingGrid(harness.New(t))
	for name, id := range map[string]string{
		"case39": "ieee39", "IEEE 39-bus system": "ieee39", "New England": "ieee39", "ieee14": "case14", "IEEE-30": "case_ieee30",
		"case30": "case30", "CIGRE MV": "create_cigre_network_mv", "PEGASE 89": "case89pegase", "pandapower.networks.case9()": "case9",
	} {
		grid.call("context.open", `"model_id":%q`, name).has(`"model":%q`, id)
	}
	for _, name := range []string{"case40", "ieee", "./case14", "case14.m", "network"} {
		grid.refused("model_not_found", "nearest", "context.open", `"model_id":%q`, name)
	}
	models := grid.call("model.list", "").at("models").([]any)
	if len(models) != 60 {
		t.Errorf("%d networks are listed", len(models))
	}
	for _, model := range models {
		id := model.(map[string]any)["model"].(string)
		grid.call("context.open", `"model_id":%q`, strings.ToUpper(id)).has(`"model":%q`, id)
	}
}

func TestHollowDataIsNoted(t *testing.T) {
	grid := servingGrid(harness.New(t))
	grid.call("context.open", `"model_id":"case118"`).
		has(`"notes":[{"code":"placeholder_ratings","table":"line","value":9900},{"code":"placeholder_ratings","table":"trafo"}]`)
	oberrhein := grid.open("mv_oberrhein")
	grid.study(oberrhein, "powerflow.ac").has(`"notes":[{"code":"generation_scaled_to_zero","table":"sgen"}]`)
	grid.derive(oberrhein, `{"operation":"apply_case","case":"generation"}`).has(`"notes":[]`)
	grid.study(grid.open("ieee39"), "powerflow.ac").has(`"notes":[]`)
	grid.Run("gridctl", "run", "powerflow.ac", "case57", "--format", "json").Exits(0).Says("far outside their limits")
}

func TestNoFalseAllClear(t *testing.T) {
	grid := servingGrid(harness.New(t))
	check := func(context any, operation, more string) gridReply {
		return grid.call("analysis.result.violations.evaluate", `"result_ref":%q%s`, grid.study(context, operation).at("result_ref"), more)
	}
	const unknown = `"status":"partial","summary":{"violation_count":0,"within_limits":null,"unavailable_quantities":[%s]}`
	const both, wide = `"branch.loading_percent","bus.vm_pu"`, `,"limits":{"min_vm_pu":0.8,"max_vm_pu":1.2,"max_loading_percent":200}`
	case9, cigre := grid.open("case9"), grid.open("cigre mv")
	check(case9, "powerflow.ac", "").has(`"status":"succeeded","summary":{"within_limits":true,"constraint_source":"model"}`)
	check(case9, "powerflow.dc", "").has(unknown, `"bus.vm_pu"`)
	check(case9, "topology.unsupplied", "").has(unknown, both)
	grid.call("model.constraints.describe", `"context_ref":%q`, cigre).has(`"constraints":[]`)
	unlimited := check(cigre, "powerflow.ac", "").has(unknown, both)
	grid.call("analysis.result.risk.rank", `"result_ref":%q`, unlimited.at("result_ref")).has(`"status":"partial","rankings":[]`)
	check(cigre, "powerflow.ac", wide).has(`"status":"succeeded","summary":{"within_limits":true,"constraint_source":"user"}`)
	check(cigre, "powerflow.ac", `,"limits":{"max_line_loading_percent":200},"element_kinds":["line","trafo"]`).
		has(`"summary":{"within_limits":null,"unchecked_count":2}`)

	cut := grid.derive(cigre, `{"operation":"in_service","kind":"line","selector":{"indices":[1]},"value":false}`)
	check(cut.at("context_ref"), "powerflow.ac", wide+`,"element_kinds":["trafo"]`).has(unknown, "")

	heavy := grid.derive(case9, `{"operation":"scale","kind":"load","selector":{"where":{}},"fields":["p_mw"],"factor":10}`)
	fault := grid.refused("powerflow_non_converged", "", "analysis.powerflow.ac.run", `"context_ref":%q`, heavy.at("context_ref"))
	grid.call("artifact.get", `"artifact_ref":%q`, fault.at("artifact_refs.0"))
	diverged := grid.call("evidence.get", `"evidence_ref":%q`, fault.at("evidence_refs.0")).at("document.result_ref")
	grid.call("analysis.result.violations.evaluate", `"result_ref":%q`, diverged).has(unknown, both)
	grid.refused("derived_result_failed", "not a list of violations", "analysis.result.risk.rank", `"result_ref":%q`, diverged)
}

func TestEveryReferenceIsReadable(t *testing.T) {
	grid := servingGrid(harness.New(t))
	base := grid.open("case118")
	page := grid.call("model.dataset.query", `"context_ref":%q,"dataset":"network.buses","select":["index","asset_ref"],"limit":200`, base).
		has(`"row_count":118,"returned_row_count":50,"next_offset":50`)
	grid.call("artifact.get", `"artifact_ref":%q,"offset":117`, page.at("artifact_ref")).has(`"page":{"rows":[{"index":117}],"next_offset":null}`)
	grid.call("analysis.result.violations.evaluate", `"result_ref":%q`, grid.study(base, "powerflow.ac").at("result_ref"))

	path := grid.call("analysis.run", `"context_ref":%q,"operation":"topology.path","options":{"source_bus":0,"target_bus":1}`, base)
	grid.call("result.dataset.query", `"result_ref":%q,"dataset":"result.res_topology_path","select":["order","bus_ref"]`, path.at("result_ref")).
		has(`"rows":[{"order":0,"bus_ref":%q},{"order":1,"bus_ref":%q}]`, page.at("rows.0.asset_ref"), page.at("rows.1.asset_ref"))

	first := grid.derive(base, `{"operation":"define_case","case":"night","scaling":{"load":0.5}}`)
	second := grid.derive(first.at("context_ref"), `{"operation":"apply_case","case":"Night"},{"operation":"drop","kind":"line","selector":{"indices":[3]}}`)
	grid.call("model.lineage.get", `"lineage_ref":%q`, second.at("lineage_ref")).has(
		`"steps":[{"origin":"registered","context_ref":%q},{"origin":"derived"},{"changes":[{},{"operation":"drop","kind":"line","indices":[3]}]}]`, base)
	grid.call("model.element.get", `"context_ref":%q,"kind":"load","namespace":"pandapower_index","identifier":"0"`, second.at("context_ref")).
		has(`"element":{"scaling":0.5}`)
	grid.refused("unknown_element", "", "model.element.get", `"context_ref":%q,"kind":"bus","namespace":"asset_ref","identifier":%q`,
		second.at("context_ref"), page.at("rows.0.asset_ref"))
	limits := grid.call("model.constraints.describe", `"context_ref":%q`, base)
	grid.call("evidence.get", `"evidence_ref":%q`, limits.at("evidence_refs.0")).has(`"document":{"evidence_type":"network_fact"}`)
}

func TestCataloguesDescribeWhatCanBeCreated(t *testing.T) {
	grid := servingGrid(harness.New(t))
	for _, listed := range grid.call("model.creator.list", "").at("creators").([]any) {
		creator := listed.(map[string]any)
		described := grid.call("model.creator.describe", `"creator":%q`, creator["id"])
		described.contains(fmt.Sprint(creator["id"]), described.at("parameters.0"), map[string]any{"name": creator["required_arguments"].([]any)[0], "required": true})
	}
	grid.call("model.std_type.list", `"kind":"line","name":"nayy 4x50"`).has(`"types":[{"parameters":{"r_ohm_per_km":0.642}}]`)
	base := grid.open("case9")
	grid.call("model.case.list", `"context_ref":%q`, base).has(`"cases":[{"case":"high_load"},{"case":"high_generation"},{"case":"rated"}]`)
	grid.call("model.dataset.describe", `"context_ref":%q,"dataset":"network.protection"`, base).has(`"row_count":0`)
	grid.call("topology.components.get", `"context_ref":%q`, base).has(`"radial":false,"loop_count":1,"components":[{"branch_count":9,"supplied":true}]`)
}

func TestDatasetsHandleNullsAndMistakes(t *testing.T) {
	grid := servingGrid(harness.New(t))
	base := grid.open("case9")
	cut := grid.derive(base, `{"operation":"drop","kind":"bus","selector":{"indices":[2]}},
		{"operation":"create","id":"alone","creator":"bus","arguments":{"vn_kv":345,"name":"1"}}`).has(`"created":{"alone":9}`).at("context_ref")
	before, after := grid.study(base, "powerflow.ac").at("result_ref"), grid.study(cut, "powerflow.ac").at("result_ref")
	const buses = `"result_ref":%q,"dataset":"result.res_bus",`
	for _, direction := range []string{"ascending", "descending"} {
		grid.call("result.dataset.query", buses+`"select":["index","vm_pu"],"sort":{"field":"vm_pu","direction":%q},"offset":8`, after, direction).
			has(`"rows":[{"index":9,"vm_pu":null}],"next_offset":null`)
	}
	grid.call("result.dataset.query", buses+`"select":["index"],"filters":[{"field":"vm_pu","operator":"lt","value":2}]`, after).has(`"row_count":8`)
	grid.call("result.aggregate", buses+`"metrics":[{"field":"vm_pu","operation":"count","alias":"n"},{"field":"vm_pu","operation":"avg","alias":"mean"}],
		"filters":[{"field":"index","operator":"in","value":[0,9]}]`, after).has(`"rows":[{"n":2,"mean":1}]`)
	const compare = `"base_result_ref":%q,"candidate_result_ref":%q,"dataset":"result.res_bus","fields":["vm_pu"],`
	grid.call("result.compare", compare+`"limit":3`, before, after).
		has(`"matched_row_count":8,"base_only_row_count":1,"candidate_only_row_count":1,"rows":[{},{},{"key":{"index":3}}]`)
	grid.refused("result_query_invalid", "same name", "result.compare", compare+`"key_fields":["name"]`, before, after)
	grid.refused("invalid_arguments", "vm_pu", "result.dataset.query", buses+`"select":["index"],"filters":[{"field":"vm_pu","operator":"gt","value":"1"}]`, after)
	grid.refused("result_field_unavailable", "vm", "result.dataset.query", buses+`"select":["vm"]`, after)
	grid.refused("where_field_unavailable", "vm", "model.dataset.query", `"context_ref":%q,"dataset":"network.bus","select":["index"],"where":{"vm":1}`, cut)
	grid.refused("unknown_element", "[0 9]", "model.element.get", `"context_ref":%q,"kind":"bus","namespace":"name","identifier":"1"`, cut)
}

func TestThreeWindingLimitsCount(t *testing.T) {
	grid := servingGrid(harness.New(t))
	tight := grid.derive(grid.open("example_multivoltage"),
		`{"operation":"set","kind":"trafo3w","selector":{"where":{}},"values":{"max_loading_percent":1}}`).at("context_ref")
	constraint := grid.call("model.constraints.describe", `"context_ref":%q`, tight).
		has(`"constraints":[{"subject_kind":"trafo3w","lower":null,"upper":1,"applies_to_count":1}]`).at("constraints.0.constraint_ref")
	grid.call("analysis.result.violations.evaluate", `"result_ref":%q`, grid.study(tight, "powerflow.ac").at("result_ref")).
		has(`"status":"partial","violations":[{"kind":"branch_loading_high","element_kind":"trafo3w","constraint_ref":%q}]`, constraint)
}
