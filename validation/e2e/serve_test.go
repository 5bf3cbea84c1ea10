package e2e

import (
	"encoding/base64"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"capstone/validation/harness"
)

const guardedProfile = `schema: capstone-profile/1
name: depot
description: A guarded store
scripts: true
bindings:
  - name: inventory
    pack: capstone-pack-inventory
    authority: [inventoryctl, serve]
    public: [catalog.open, stock.summary]
    policy:
      - {capability: stock.summary, action: deny}
      - {capability: "*", action: redact, fields: [location, locations]}
`

const (
	openWarehouse = `{"catalog_id":"warehouse-a"}`
	fuseDelivery  = `{"catalog_id":"warehouse-a","asset_id":"asset-fuse-10a","change":20}`
)

func TestServePolicyIsTheSameOnEverySurface(t *testing.T) {
	inScript := func(s *served) surface {
		return func(tool, arguments string) gjson.Result {
			id := gjson.Get(arguments, "run_id").Str
			source := fmt.Sprintf("a = json.decode(%q)\na.pop('run_id', '')\nprint(json.encode(call(%q, a)))", arguments, tool)
			reply := s.call("run_script", `{"run_id":%q,"script":%s}`, id, jsonText(source))
			return gjson.Parse(`{"run_id":` + reply.Get("run_id").Raw + "," + reply.Get("printed").Str[1:])
		}
	}
	for name, connect := range map[string]func(*served) surface{
		"HTTP":              func(s *served) surface { return s.httpSurface },
		"A2A":               func(s *served) surface { return s.a2aSurface },
		"MCP":               func(s *served) surface { return mcpSurface(s.T, s.mcpSession("2026-07-28")) },
		"MCP with sessions": func(s *served) surface { return mcpSurface(s.T, s.mcpSession("2025-06-18")) },
		"MCP on stdio": func(s *served) surface {
			return mcpSurface(s.T, connectMCP(s.T, &mcp.CommandTransport{Command: s.Command("capstone", "serve", "--stdio", "--all-tools", "--app", "depot.yaml")}, ""))
		},
		"script": inScript,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shell := harness.New(t)
			s := startServing(shell, "--app", shell.Write("depot.yaml", guardedProfile))
			call := connect(s)
			opened := call("catalog.open", openWarehouse)
			id := opened.Get("run_id").Str
			in := func(fields string) string {
				return fmt.Sprintf(`{"run_id":%q,"context_ref":%s%s}`, id, opened.Get("result.context_ref").Raw, fields)
			}
			wantAt(t, call("stock.summary", in("")), "error.code", "denied", "result", "")

			hat := call("asset.get", in(`,"asset_id":"asset-hard-hat"`))
			wantAt(t, hat, "result.asset.location", "[redacted]", "result.asset.quantity_on_hand", "28")
			wantAt(t, call("asset.list", in(`,"location":"cabinet-c"`)), "error.code", "denied")

			waiting := call("stock.adjust", fuseDelivery)
			wantAt(t, waiting, "error.code", "approval_required")
			wantAt(t, call("approve", `{}`), "error.code", "unsupported_capability")
			wantAt(t, call("stock.adjust", fuseDelivery), "error.code", "approval_required")
			shell.Run("capstone", "approve", waiting.Get("error.details.request").Str).Exits(0)
			wantAt(t, call("stock.adjust", fuseDelivery), "result.asset.quantity_on_hand", "55")
			wantAt(t, call("stock.adjust", fuseDelivery), "error.code", "approval_required")

			if name == "script" {
				call = s.httpSurface
			}
			call("finish_run", fmt.Sprintf(`{"run_id":%q}`, id))
			shell.Run("capstone", "verify", "runs/"+id).Exits(0)
			stored := call("read_result", fmt.Sprintf(`{"run_id":%q,"handle":%s}`, id, hat.Get("handle").Raw))
			wantAt(t, stored, "result.asset.location", "[redacted]")
		})
	}
}

func TestServeChecksAnOutsideAgentsAnswer(t *testing.T) {
	t.Parallel()
	s := startServing(harness.New(t))
	id := s.call("context.open", `{"model_id":"case39"}`).Get("run_id").Str
	s.call("analysis.powerflow.ac.run", `{"run_id":%q,"context_ref":"{{r1:/context_ref}}"}`, id)
	const question = "Are the losses of case39 above 40 MW?"
	check := func(answer string) gjson.Result {
		return s.httpSurface("check_answer", fmt.Sprintf(`{"run_id":%q,"question":%q,"answer":%q}`, id, question, answer))
	}
	compare := fmt.Sprintf(`{"run_id":%q,"operation":"gt","operands":[{"ref":"r2:/summary/total_active_loss_mw"},{"quoted":40,"unit":"MW"}]}`, id)
	s.expect(http.StatusConflict, "POST /v1/tools/calculate", compare)
	s.call("note_question", `{"run_id":%q,"question":%q}`, id, question)
	s.call("calculate", "%s", compare)

	rejected := check("{{r3:/value}}. They are 43.6 MW.")
	if wantAt(t, rejected, "error.code", "answer_rejected"); !strings.Contains(rejected.Raw, "{{r2:/summary/total_active_loss_mw}}") {
		t.Errorf("no slot is suggested: %s", rejected)
	}
	passed := check("{{r3:/value}}. They are {{r2:/summary/total_active_loss_mw}}.")
	if !strings.HasPrefix(passed.Get("answer").Str, "Yes. They are 43.6411 MW.") {
		t.Errorf("the checked answer is %s", passed)
	}
	seal := gjson.Get(s.expect(http.StatusOK, "POST /v1/runs/"+id+"/finish", ""), "seal").Str
	s.Run("capstone", "verify", "--recompute", "--expect", seal, "runs/"+id).Exits(0).Says("turns 1")
	wantAt(t, check("Yes."), "error.code", "run_finished")
}

func TestServeStreamsAQuestion(t *testing.T) {
	t.Parallel()
	s := startServing(harness.New(t))
	stream := s.expect(http.StatusOK, "POST /v1/ask", `{"question":"What are the losses of case39?"}`, "Accept", "text/event-stream")
	steps, last, _ := strings.Cut(stream, "event: result\ndata: ")
	if !strings.Contains(steps, "event: call.started") || math.Abs(gjson.Get(last, "claims.0.value").Num-servedLossesMW) > 1e-5 {
		t.Errorf("the stream is %s", stream)
	}
	s.Run("capstone", "verify", "runs/"+gjson.Get(last, "run_id").Str).Exits(0)
	s.expect(http.StatusBadRequest, "POST /v1/ask", `{"query":"?"}`, "Accept", "text/event-stream")
	if metrics := s.expect(http.StatusOK, "GET /metrics", ""); !strings.Contains(metrics, `capstone_calls_total{outcome="ok",surface="http",tool="ask"} 1`) {
		t.Errorf("the metrics lack the question:\n%s", metrics)
	}
}

func TestServeTakesUploadsAndNoServerFile(t *testing.T) {
	t.Parallel()
	const stock = "asset_id,name,category,location,quantity_on_hand,reorder_level,unit\nbolt,Bolt,mechanical,bin,7,2,each\n"
	shell := harness.New(t)
	onServer := shell.Write("stock.csv", stock)
	s := startServing(shell, "--app", "inventory")
	id := s.call("start_run", "").Get("run_id").Str
	s.expect(http.StatusOK, "PUT /v1/runs/"+id+"/files/mine.csv", stock)
	wantAt(t, s.call("catalog.open", `{"run_id":%q,"catalog_id":"file:mine.csv"}`, id), "result.asset_count", "1")
	for _, name := range []string{onServer, "file:" + onServer, "file:stock.csv", "file:../../../../../stock.csv"} {
		s.expect(http.StatusConflict, "POST /v1/tools/catalog.open", fmt.Sprintf(`{"run_id":%q,"catalog_id":%q}`, id, name))
	}
	for _, name := range []string{"MINE.csv", "../out.csv", `a\b.csv`, ".partial-x", ""} {
		wantAt(t, s.httpSurface("upload_file", fmt.Sprintf(`{"run_id":%q,"name":%q,"text":"x"}`, id, name)), "error.code", "file_refused")
	}
	file := fmt.Sprintf(`{"filename":"theirs.csv","raw":%q}`, base64.StdEncoding.EncodeToString([]byte(stock)))
	task := s.a2a("SendMessage", a2aMessage(`{"text":"How many assets are there?"},`+file))
	wantAt(t, task, "result.task.artifacts.1.parts.1.data.claims.0.value", "1")
	s.stop()
	shell.Run("capstone", "verify", "--recompute", "runs/"+id).Exits(0)
}

func TestServeNamesOnlyPublicCapabilities(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	s := startServing(shell, "--app", shell.Write("depot.yaml", guardedProfile))
	s.as("alice")
	manifest := gjson.Parse(s.expect(http.StatusOK, "GET /.well-known/ai-capabilities.json", ""))
	wantAt(t, manifest, "capabilities.#.id", `["catalog.open"]`, "authentication", "bearer")
	card := gjson.Parse(s.expect(http.StatusOK, "GET /.well-known/agent-card.json", ""))
	wantAt(t, card, "skills.#.id", `["ask","call_tool","inventory_catalog_open"]`)
	s.expect(http.StatusOK, "GET /healthz", "")
	s.expect(http.StatusUnauthorized, "GET /openapi.json", "")
}

func TestServeListsFewToolsByDefault(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	for format, path := range map[string]string{"mcp": "#.name", "openai": "#.function.name", "anthropic": "#.name"} {
		few := gjson.Get(shell.Run("capstone", "tools", "--format", format).Exits(0).Stdout, "@ugly")
		all := gjson.Get(shell.Run("capstone", "tools", "--format", format, "--all-tools").Exits(0).Stdout, "@ugly")
		if 10*len(few.Raw) > len(all.Raw) {
			t.Errorf("%s: the default listing has %d bytes, and the full one %d", format, len(few.Raw), len(all.Raw))
		}
		if !strings.Contains(few.Get(path).Raw, "call_tool") || strings.Contains(few.Get(path).Raw, "run_script") || !strings.Contains(all.Get(path).Raw, "grid_context_open") {
			t.Errorf("%s lists %s and %s", format, few.Get(path), all.Get(path))
		}
	}
}

func TestServeStartsFromItsPrintedConfig(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	config := gjson.Get(shell.Run("capstone", "--app", "inventory", "mcp-config", "cursor").Exits(0).Stdout, "mcpServers.capstone-inventory")
	var args []string
	for _, arg := range config.Get("args").Array() {
		args = append(args, arg.Str)
	}
	elsewhere := harness.New(t)
	// Requests piped in are answered, and a broken line harms no other.
	elsewhere.Stdin = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"ask","arguments":{"question":"How many assets are there?"}}}
`
	lines := strings.Split(strings.TrimSpace(elsewhere.Run(config.Get("command").Str, args...).Exits(0).Says("-32700").Stdout), "\n")
	if len(lines) != 3 || slices.ContainsFunc(lines, func(line string) bool { return !gjson.Valid(line) }) {
		t.Fatalf("stdout is %q", lines)
	}
	answer := gjson.Get(lines[2], "result.structuredContent")
	wantAt(t, answer, "claims.0.value", "12")
	shell.Run("capstone", "verify", "runs/"+answer.Get("run_id").Str).Exits(0)
}

func TestServeScripts(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	s := startServing(shell, "--app", shell.Write("app.yaml",
		"{schema: capstone-profile/1, name: grid, scripts: true, bindings: [{name: grid, pack: capstone-pack-grid, authority: [gridctl, serve]}]}"))
	const sweep = `base = call("context.open", model_id="case39")["result"]["context_ref"]
for step in range(50):
    patch = {"operation": "scale", "kind": "load", "selector": {"where": {}}, "fields": ["p_mw"], "factor": 1 - step / 1000}
    case = call("model.revision.derive", context_ref=base, patches=[patch])["result"]
    flow = call("analysis.powerflow.ac.run", context_ref=case["context_ref"])
    print(flow["handle"], flow["result"]["summary"]["total_active_loss_mw"])
print("invented", 12.345)`
	swept := s.call("run_script", `{"script":%s}`, jsonText(sweep))
	id := swept.Get("run_id").Str
	if wantAt(t, swept, "calls.#", "101"); !strings.HasPrefix(swept.Get("printed").Str, "r3 43.64112") {
		t.Errorf("the sweep printed %s", swept.Get("printed"))
	}
	const draft = `{"run_id":%q,"question":"What are the losses?","answer":"They are %s."}`
	wantAt(t, s.httpSurface("check_answer", fmt.Sprintf(draft, id, "12.345 MW")), "error.code", "answer_rejected")
	wantAt(t, s.call("check_answer", draft, id, "{{r101:/summary/total_active_loss_mw}}"), "claims.0.unit", "MW")
	if !strings.Contains(shell.Read("runs", id, "core", "events.jsonl"), `print(\"invented\", 12.345)`) {
		t.Error("the script is not in the trajectory")
	}

	for source, reason := range map[string]string{
		"while True:\n  pass":                                     "too many steps",
		"x = 'x' * 900000000\nprint(len(x))":                      "MiB of memory",
		"x = []\nwhile True:\n  x.append('x' * 1000000)":          "MiB of memory",
		"for i in range(501):\n  call('nothing')":                 "more than 500 calls",
		"load('app.yaml', 'x')":                                   "load not implemented",
		"open('app.yaml')":                                        "script:1:1: undefined: open",
		"fail(call('upload_file', name='a', text='b')['error'])":  "there is no tool",
		"fail(call('read_result', handle='r1')['error']['code'])": "unsupported_capability",
	} {
		failed := s.httpSurface("run_script", `{"script":`+jsonText(source)+`}`)
		if failed.Get("error.code").Str != "script_failed" || !strings.Contains(failed.Get("error.message").Str, reason) {
			t.Errorf("%q gave %.500s, want %q", source, failed.Raw, reason)
		}
	}
	s.stop()
	shell.Run("capstone", "verify", "runs/"+id).Exits(0)
}

func TestServeFindsStudiesAndUnlistedTools(t *testing.T) {
	s := startServing(harness.New(t))
	for query, tool := range map[string]string{
		"three phase fault current": "grid_analysis_operation_list", "optimal dispatch": "grid_analysis_operation_list",
		"outage n-1": "grid_analysis_operation_list", "submit a job": "submit_job",
	} {
		if found := s.call("find_tools", `{"query":%q}`, query).Get("matches.#.tool").Raw; !strings.Contains(found, `"`+tool+`"`) {
			t.Errorf("%q finds %s, and not %s", query, found, tool)
		}
	}
}
