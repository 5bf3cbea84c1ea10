package e2e

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"capstone/validation/harness"
)

const growLoads = `{"operation":"scale","kind":"load","selector":{"where":{}},"fields":["p_mw","q_mvar"],"factor":%v}`

func TestFailedEditsLeaveTheWorkspaceAlone(t *testing.T) {
	grid := servingGrid(harness.New(t))
	base := grid.open("example_multivoltage")
	solved := grid.study(base, "powerflow.ac").at("result_ref")
	before := grid.files()
	const load, line = `"kind":"load","selector":{"indices":[0]}`, `"kind":"line","selector":{"indices":[0]}`
	for _, bad := range [][3]string{
		{"patch_operation_unavailable", "loads", `"operation":"drop","kind":"loads","selector":{"where":{}}`},
		{"patch_selector_invalid", "no load 999", `"operation":"drop","kind":"load","selector":{"indices":[0,999]}`},
		{"patch_selector_invalid", "matches no load", `"operation":"drop","kind":"load","selector":{"where":{"name":"nobody"}}`},
		{"patch_selector_invalid", "colour", `"operation":"drop","kind":"load","selector":{"where":{"colour":1}}`},
		{"patch_selector_invalid", "either", `"operation":"drop","kind":"load","selector":{}`},
		{"patch_selector_invalid", "either", `"operation":"drop","kind":"load","selector":{"indices":[0],"where":{}}`},
		{"patch_field_unavailable", "bus", `"operation":"scale",` + load + `,"fields":["bus"],"factor":2`},
		{"patch_field_unavailable", "name", `"operation":"scale",` + load + `,"fields":["name"],"factor":2`},
		{"patch_field_unavailable", "p_kw", `"operation":"set",` + load + `,"values":{"p_kw":1}`},
		{"patch_field_unavailable", "in_service", `"operation":"in_service","kind":"switch","selector":{"where":{}},"value":false`},
		{"invalid_arguments", "factor", `"operation":"scale",` + load + `,"fields":["p_mw"]`},
		{"invalid_arguments", "overflow", `"operation":"scale",` + load + `,"fields":["p_mw"],"factor":1e308`},
		{"invalid_arguments", "p_mw takes a value of type number", `"operation":"set",` + load + `,"values":{"p_mw":"1"}`},
		{"invalid_arguments", "p_mw cannot be null", `"operation":"set",` + load + `,"values":{"p_mw":null}`},
		{"invalid_arguments", "no bus 999", `"operation":"set",` + load + `,"values":{"bus":999}`},
		{"invalid_arguments", "line 0 length_km", `"operation":"set",` + line + `,"values":{"length_km":-1}`},
		{"invalid_arguments", "not an end of line 0", `"operation":"set",` + line + `,"values":{"to_bus":35}`},
		{"invalid_arguments", "high_load", `"operation":"apply_case","case":"winter"`},
		{"unknown_creator", "load", `"operation":"create","id":"a","creator":"lode","arguments":{}`},
		{"creator_arguments_invalid", "no argument p_kw; p_mw is required", `"operation":"create","id":"a","creator":"load","arguments":{"bus":0,"p_kw":1}`},
		{"creator_arguments_invalid", "in use", `"operation":"create","id":"a","creator":"bus","arguments":{"vn_kv":1,"index":0}`},
		{"creator_arguments_invalid", "nr_buses", `"operation":"create","id":"a","creator":"buses","arguments":{"vn_kv":1,"nr_buses":1e9}`},
		{"creator_arguments_invalid", "NAYY 4x50 SE", `"operation":"create","id":"a","creator":"line","arguments":{"from_bus":0,"to_bus":1,"length_km":1,"std_type":"NAYY 4x50"}`},
		{"unknown_local_element_ref", "later", `"operation":"create","id":"a","creator":"load","arguments":{"bus":{"element_ref":"later"},"p_mw":1}`},
	} {
		grid.refused(bad[0], bad[1], "model.revision.derive", `"context_ref":%q,"patches":[%s,{%s}]`, base, fmt.Sprintf(growLoads, 2), bad[2])
	}
	const bus = `{"id":"a","creator":"bus","arguments":{"vn_kv":20}}`
	grid.refused("creator_arguments_invalid", "earlier element", "model.create", `"name":"m","elements":[%s,%s]`, bus, bus)
	grid.refused("creator_arguments_invalid", `"b" is a load`, "model.create", `"name":"m","elements":[%s,
		{"id":"b","creator":"load","arguments":{"bus":0,"p_mw":1}},{"id":"c","creator":"sgen","arguments":{"bus":{"element_ref":"b"},"p_mw":1}}]`, bus)
	grid.refused("creator_arguments_invalid", "bad data", "model.create", `"name":"m","elements":[%s,
		{"id":"b","creator":"load","arguments":{"bus":7,"p_mw":1}},{"id":"c","creator":"bus","arguments":{"vn_kv":-1}}]`, bus).
		has(`"details":{"problems":[{"table":"load","index":0,"field":"bus"},{"table":"bus","index":1,"field":"vn_kv"}]}`)
	grid.refused("invalid_arguments", "name", "model.create", `"name":"../m","elements":[%s]`, bus)
	if after := grid.files(); !maps.Equal(before, after) {
		t.Errorf("the workspace had %v and has %v", before, after)
	}
	grid.study(base, "powerflow.ac").has(`"result_ref":%q`, solved) // nor has the network in memory changed
}

func TestRevisionStoresOnlyItsChange(t *testing.T) {
	grid := servingGrid(harness.New(t))
	grid.derive(grid.open("case9241pegase"), fmt.Sprintf(growLoads, 1.01))
	var total int64
	for _, size := range grid.files() {
		total += size
	}
	if total > 4096 {
		t.Errorf("the workspace holds %d bytes", total)
	}
}

func TestConcurrentProcessesShareAWorkspace(t *testing.T) {
	shared, alone := oneShotGrid(harness.New(t)), servingGrid(harness.New(t))
	solve := func(grid gridClient, n int) any {
		_, opened := grid.send("context.open", `"model_id":"case118"`)
		_, derived := grid.send("model.revision.derive", `"context_ref":%q,"patches":[`+growLoads+`]`, opened.at("context_ref"), 1+float64(n%3)/10)
		_, solved := grid.send("analysis.powerflow.ac.run", `"context_ref":%q`, derived.at("context_ref"))
		return solved.at("result_ref")
	}
	var group sync.WaitGroup
	results := make([]any, 12)
	for n := range results {
		group.Go(func() { results[n] = solve(shared, n) })
	}
	group.Wait()
	for n, result := range results {
		if want := solve(alone, n); result == nil || result != want {
			t.Errorf("run %d gave %v, and %v alone", n, result, want)
		}
	}
	if got, want := len(shared.files()), len(alone.files()); got != want {
		t.Errorf("the shared workspace has %d files, want %d", got, want)
	}
	stranger := servingGrid(harness.New(t))
	stranger.open("case118")
	stranger.refused("unknown_result", "not in this workspace", "result.dataset.list", `"result_ref":%q`, results[0])
}

func TestDamageToAnyFileIsDetected(t *testing.T) {
	shell := harness.New(t)
	warm, cold := servingGrid(shell), oneShotGrid(shell)
	created := warm.call("model.create", `"name":"m","elements":[{"id":"b","creator":"buses","arguments":{"nr_buses":2,"vn_kv":20}},
		{"id":"g","creator":"ext_grid","arguments":{"bus":0}},{"id":"d","creator":"loads","arguments":{"buses":{"element_ref":"b"},"p_mw":1}},
		{"id":"l","creator":"line","arguments":{"from_bus":0,"to_bus":1,"length_km":1,"std_type":"NAYY 4x150 SE"}}]`)
	context := warm.derive(created.at("context_ref"), fmt.Sprintf(growLoads, 2)).at("context_ref")
	inputs := warm.files()
	solved := warm.study(context, "powerflow.ac")
	damaged := 0
	for path := range warm.files() {
		_, isInput := inputs[path]
		code := "result_integrity_failed"
		switch hex := func(ref any) string { return ref.(string)[len(ref.(string))-64:] }; {
		case strings.Contains(path, "lineages"), strings.Contains(path, hex(created.at("context_ref"))), !strings.Contains(path, "evidence"):
			continue // the result does not rest on these
		case isInput:
			code = "unknown_context"
		case filepath.Base(filepath.Dir(path)) == "facts":
			code = "artifact_unreadable"
		}
		damaged++
		warm.flipBit(path)
		for _, grid := range []gridClient{warm, cold} {
			grid.refused(code, "does not match its hash", "evidence.get", `"evidence_ref":%q`, solved.at("evidence_refs.0"))
		}
		warm.flipBit(path)
	}
	if damaged < 7 {
		t.Errorf("only %d files were tried", damaged)
	}
	cold.call("evidence.get", `"evidence_ref":%q`, solved.at("evidence_refs.0"))
}

func TestALongLineOfRevisionsIsReplayedWhole(t *testing.T) {
	shell := harness.New(t)
	grid := servingGrid(shell)
	context := grid.open("case9")
	for range 40 {
		context = grid.derive(context, `{"operation":"scale","kind":"load","selector":{"indices":[0]},"fields":["p_mw"],"factor":2}`).at("context_ref")
	}
	// A new process has no network cached. The load starts at 90 MW.
	servingGrid(shell).call("model.element.get", `"context_ref":%q,"kind":"load","namespace":"pandapower_index","identifier":"0"`, context).
		has(`"element":{"p_mw":%d}`, int64(90)<<40)
}
