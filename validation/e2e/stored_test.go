package e2e

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-json-experiment/json"

	"capstone/validation/harness"
)

// saveWith writes a registered network as a pandapower file, with further members.
func saveWith(shell *harness.Shell, model, name, members string) {
	shell.Run("gridctl", "convert", model, "plain.json").Exits(0)
	var file struct {
		Object map[string]any `json:"_object"`
	}
	err := json.Unmarshal([]byte(shell.Read("plain.json")), &file)
	var more map[string]any
	if err == nil {
		err = json.Unmarshal([]byte("{"+members+"}"), &more)
	}
	if err != nil {
		shell.T.Fatal(err)
	}
	for member, value := range more {
		file.Object[member] = value
	}
	encoded, _ := json.Marshal(file)
	shell.Write(name, string(encoded))
}

func TestAFilesOwnOptionsAndTypesHoldThroughConversion(t *testing.T) {
	t.Parallel()
	const free, limited = 133.169694, 132.787636 // pandapower 3.4.0, without and with enforce_q_lims
	shell := harness.New(t)
	saveWith(shell, "case118", "ws/inputs/own.json", `"user_pf_options":{"enforce_q_lims":true,"numba":false},
		"std_types":{"line":{"mine":{"r_ohm_per_km":0.1,"x_ohm_per_km":0.3,"c_nf_per_km":10,"max_i_ka":0.5}}}`)
	shell.Run("gridctl", "convert", "ws/inputs/own.json", "ws/inputs/book.xlsx").Exits(0)
	shell.Run("gridctl", "convert", "ws/inputs/book.xlsx", "ws/inputs/again.json").Exits(0)
	grid := servingGrid(shell)
	for _, name := range []string{"own.json", "again.json"} {
		for want, options := range map[float64][]string{limited: nil, free: {"--option", "enforce_q_lims=false"}} {
			var report struct {
				Summary map[string]any `json:"summary"`
			}
			shell.Run("gridctl", append([]string{"run", "powerflow.ac", "ws/inputs/" + name, "--format", "json"}, options...)...).Exits(0).JSON(&report)
			if got := report.Summary["total_active_loss_mw"].(float64); math.Abs(got-want) > 1e-5 {
				t.Errorf("%s with %v loses %v MW, not %v", name, options, got, want)
			}
		}
		context := grid.open("file:" + name)
		grid.call("analysis.powerflow.ac.run", `"context_ref":%q`, context).has(`"solver":{"enforce_q_lims":true},"total_active_loss":{"value":%v}`, limited)
		grid.call("model.std_type.list", `"context_ref":%q,"kind":"line","name":"mine"`, context).has(`"types":[{"name":"mine"}]`)
		typed := grid.derive(context, `{"operation":"set","kind":"line","selector":{"indices":[3]},"values":{"std_type":"mine"}}`)
		grid.call("model.dataset.query", `"context_ref":%q,"dataset":"network.line","select":["x_ohm_per_km"],"where":{"index":3}`, typed.at("context_ref")).
			has(`"rows":[{"x_ohm_per_km":0.3}]`)
	}
}

func TestDroppedTransformersLeaveTheirControllers(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	object := map[string]any{"_class": "DiscreteTapControl",
		"_object": `{"element":"trafo","side":"lv","element_index":[114,142],"vm_lower_pu":[1.01,0.97],"vm_upper_pu":[1.03,0.99]}`}
	frame, _ := json.Marshal(map[string]any{"columns": []string{"object", "in_service"}, "index": []int{0}, "data": [][]any{{object, true}}})
	saveWith(shell, "mv_oberrhein", "ws/inputs/taps.json", fmt.Sprintf(`"controller":{"_class":"DataFrame","_object":%q}`, frame))
	grid := servingGrid(shell)
	const drop = `{"operation":"drop","kind":"trafo","selector":{"indices":[%d]}}`
	one := grid.derive(grid.open("file:taps.json"), fmt.Sprintf(drop, 114)).at("context_ref")
	result := grid.call("analysis.run", `"context_ref":%q,"operation":"powerflow.ac","options":{"run_control":true}`, one)
	taps := grid.call("result.dataset.query", `"result_ref":%q,"dataset":"result.res_tap","select":["element_index","vm_pu"]`, result.at("result_ref")).
		has(`"rows":[{"element_index":142}]`)
	if vm := taps.at("rows.0.vm_pu").(float64); vm < 0.97 || vm > 0.99 {
		t.Errorf("the remaining transformer holds %v p.u., outside its own band", vm)
	}
	none := grid.derive(one, fmt.Sprintf(drop, 142)).at("context_ref")
	grid.call("model.dataset.describe", `"context_ref":%q,"dataset":"network.controller"`, none).has(`"row_count":0`)
}

func TestARegisteredNetworkKeepsItsOwnTypes(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	added := grid.derive(grid.open("mv_oberrhein"), `{"operation":"create","id":"t","creator":"transformer",
		"arguments":{"hv_bus":58,"lv_bus":39,"std_type":"25 MVA 110/20 kV"}}`).at("context_ref")
	// As in pandapower 3.4.0, whose catalogue has 12 percent for this name.
	grid.call("model.dataset.query", `"context_ref":%q,"dataset":"network.trafo","select":["vk_percent"],"where":{"index":143}`, added).
		has(`"rows":[{"vk_percent":11.2}]`)
	grid.refused("analysis_options_invalid", `no option "algorithmm"; the nearest`, "analysis.run",
		`"context_ref":%q,"operation":"powerflow.ac","options":{"algorithmm":"nr"}`, added)
}
