package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"capstone/validation/harness"
)

func TestRequestsHoldNothingThatAProviderRefuses(t *testing.T) {
	t.Parallel()
	router := wireFormats[1]
	router.provider = "openrouter"
	const limits = `[max_tokens,max_completion_tokens,max_output_tokens]`
	for name, c := range map[string]struct {
		format         wireFormat
		model, limit   string
		asksForThought bool
	}{
		"Responses":                   {wireFormats[0], "gpt-5.5", "max_output_tokens", true},
		"Responses with no reasoning": {wireFormats[0], "gpt-4.1", "max_output_tokens", false},
		"Chat":                        {router, "o3", "max_completion_tokens", false},
		"DeepSeek":                    {wireFormats[1], "deepseek-v4-pro", "max_tokens", false},
		"Messages":                    {wireFormats[2], "MiniMax-M2.7", "max_tokens", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newProviderServer(t, c.format, opensCase39, solvesFlow, givesLosses)
			s.with("MAX_OUTPUT_TOKENS=5000").answers(3, "--model", c.model)
			last := s.received()[2]
			if forced := last.Get(`[temperature,top_p,tool_choice,reasoning_effort]`).Raw; forced != "[]" {
				t.Errorf("the request sets %s", forced)
			}
			if last.Get(c.limit).Int() != 5000 || len(last.Get(limits).Array()) != 1 || last.Get("include").Exists() != c.asksForThought {
				t.Errorf("the request has %s", last.Get(`{max_tokens,max_completion_tokens,max_output_tokens,include}`))
			}
			if replayed := strings.Count(last.Raw, c.format.reasoning); replayed != 2 {
				t.Errorf("the reasoning of %d of 2 earlier replies came back", replayed)
			}
			checkTools(t, last.Get("tools"))
		})
	}
}

func TestEveryToolHasANameAndASchemaThatProvidersTake(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	app := shell.Write("app.yaml", "schema: capstone-profile/1\nname: long\nbindings:\n"+
		"  - {name: "+strings.Repeat("northern", 4)+", pack: capstone-pack-grid, authority: [gridctl, serve]}\n"+
		"  - {name: store, pack: capstone-pack-inventory, authority: [inventoryctl, serve]}\n")
	tools := gjson.Parse(shell.Run("capstone", "tools", "--app", app, "--format", "openai", "--all-tools").Exits(0).Stdout)
	checkTools(t, tools)
	// A name that had to be shortened still leads back to its capability.
	shortened := tools.Get(`#(function.name%"*_analysis_result_viol*").function.name`).Str
	wantAt(t, startServing(shell, "--app", app).httpSurface(shortened, "{}"), "error.code", "invalid_arguments")
	if len(shortened) != 64 {
		t.Errorf("%q was not shortened", shortened)
	}
}

func checkTools(t *testing.T, tools gjson.Result) {
	t.Helper()
	var names []string
	for _, tool := range tools.Array() {
		name, schema := tool.Get("[name,function.name]|0").Str, tool.Get("[parameters,input_schema,function.parameters]|0")
		if !regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`).MatchString(name) || slices.Contains(names, name) {
			t.Errorf("a tool is named %q", name)
		}
		// llama.cpp makes a grammar of the schema, which large bounds on repetition break.
		bound := regexp.MustCompile(`"(maxItems|maxLength|pattern)":\s*[\d"]`).FindString(schema.Raw)
		if schema.Get("type").Str != "object" || schema.Get("[oneOf,anyOf,allOf]").Raw != "[]" || bound != "" {
			t.Errorf("%s has the schema %.300s with %q", name, schema.Raw, bound)
		}
		names = append(names, name)
	}
	if len(names) < 10 {
		t.Errorf("there are only the tools %q", names)
	}
}

func TestLargeResultsOverMCPArePagedAndHoldNoNaN(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Env = append(shell.Env, "CAPSTONE_LOG=1")
	call := mcpSurface(t, connectMCP(t, &mcp.CommandTransport{Command: shell.Command("capstone", "serve", "--stdio")}, "2025-06-18"))
	opened := call("context.open", `{"model_id":"case1354pegase"}`)
	flow := call("analysis.run", `{"context_ref":`+opened.Get("result.context_ref").Raw+`,"operation":"powerflow.dc","options":{}}`)
	page := call("result.dataset.query", `{"result_ref":`+flow.Get("result.result_ref").Raw+`,"dataset":"result.res_line","limit":100,`+
		`"select":["asset_ref","index","p_from_mw","p_to_mw","i_ka","i_from_ka","i_to_ka","loading_percent","vm_from_pu","va_from_degree","va_to_degree"]}`)
	// No tokenizer makes more than one token of a byte.
	if len(page.Raw) > 25_000 || page.Get("more_with_read_result.0.total").Int() != 100 || page.Get("result.row_count").Int() != 1751 {
		t.Errorf("the page has %d bytes: %.300s … %s", len(page.Raw), page.Raw, page.Get("more_with_read_result"))
	}
	buses := call("result.dataset.query", `{"result_ref":`+flow.Get("result.result_ref").Raw+`,"dataset":"result.res_bus","select":["vm_pu"],"limit":1}`)
	if vm := buses.Get("result.rows.0.vm_pu"); vm.Raw != "null" || !strings.Contains(flow.Get("result.assumptions").Raw, "voltage magnitudes are neglected") {
		t.Errorf("a DC flow gives the voltage %s, and the assumptions %s", vm.Raw, flow.Get("result.assumptions"))
	}
}
