package e2e

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"capstone/validation/harness"
)

func TestServeRefusesStrangers(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	for _, flags := range [][]string{{"--listen", "0.0.0.0:0"}, {"--listen", ":0"}, {"--listen", "127.0.0.1:0", "--public-url", "https://capstone.example"}} {
		shell.Run("capstone", append([]string{"serve"}, flags...)...).Exits(2).Says("callers need tokens")
	}
	withToken := harness.New(t)
	withToken.Run("capstone", "token", "create", "alice").Exits(0)
	withToken.Run("capstone", "serve", "--listen", ":0").Exits(2).Says("would cross the network unencrypted")
	s := startServing(shell, "--app", "inventory")
	for _, route := range []string{"GET /healthz", "POST /v1/runs", "GET /mcp", "POST /mcp", "DELETE /mcp", "OPTIONS /mcp", "POST /a2a"} {
		s.expect(http.StatusForbidden, route, "", "Origin", "https://elsewhere.example")
		s.expect(http.StatusForbidden, route, "", "Origin", "null")
		s.expect(http.StatusForbidden, route, "", "Host", "elsewhere.example")
	}
	s.expect(http.StatusOK, "POST /v1/runs", "", "Origin", s.url)
	s.expect(http.StatusMethodNotAllowed, "DELETE /v1/runs", "")
}

func TestServeTokensAreScopedHashedAndRevocable(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	s := startServing(shell, "--app", shell.Write("app.yaml", `{schema: capstone-profile/1, name: open, bindings: [{name: inventory,
  pack: capstone-pack-inventory, authority: [inventoryctl, serve], policy: [{capability: "*", action: allow}]}]}`))
	reader, writer := s.as("reader", "--scope", "read,ask"), s.as("writer", "--scope", "read,write")
	for _, route := range []string{"POST /v1/runs", "POST /mcp", "POST /a2a", "GET /a2a/tasks", "GET /metrics"} {
		s.expect(http.StatusUnauthorized, route, "")
		s.expect(http.StatusUnauthorized, route, "", "Authorization", "Bearer "+reader.token+"x")
	}
	s.as("brief", "--expires", "1ns").expect(http.StatusUnauthorized, "POST /v1/runs", "")
	stored, _ := filepath.Glob(shell.Path(".capstone", "tokens", "*"))
	for _, file := range stored {
		if data, _ := os.ReadFile(file); strings.Contains(file+string(data), reader.token) {
			t.Errorf("%s holds the token", file)
		}
	}

	reader.expect(http.StatusForbidden, "GET /metrics", "")
	reader.expect(http.StatusForbidden, "POST /v1/tools/call_tool", `{"name":"upload_file","arguments":{"name":"a","text":"b"}}`)
	writer.expect(http.StatusForbidden, "POST /v1/ask", `{"question":"How many assets are there?"}`)
	wantAt(t, reader.httpSurface("stock.adjust", fuseDelivery), "error.code", "denied")
	wantAt(t, reader.call("ask", `{"question":"Add 20 to asset-fuse-10a, reference DN-7"}`), "status", "declined")
	wantAt(t, writer.call("stock.adjust", fuseDelivery), "result.asset.quantity_on_hand", "55") // from 35, so only this one counted

	for _, name := range []string{"reader", "writer", "brief"} {
		shell.Run("capstone", "token", "revoke", name).Exits(0)
	}
	reader.expect(http.StatusUnauthorized, "POST /v1/runs", "")
	s.expect(http.StatusUnauthorized, "POST /v1/runs", "")
}

func TestServeKeepsCallersApart(t *testing.T) {
	t.Parallel()
	s := startServing(harness.New(t))
	alice, bob := s.as("alice"), s.as("bob")
	opened := alice.call("context.open", `{"model_id":"case9"}`)
	id := opened.Get("run_id").Str
	wantAt(t, gjson.Parse(s.Read("runs", id, "core", "run.json")), "caller", "http:alice")
	for range 2 { // open, then finished
		wantAt(t, gjson.Parse(alice.expect(http.StatusOK, "GET /v1/runs", "")), "runs.#.run_id", `["`+id+`"]`)
		alice.expect(http.StatusOK, "GET /v1/runs/"+id+"/results/r1", "")
		wantAt(t, gjson.Parse(bob.expect(http.StatusOK, "GET /v1/runs", "")), "runs.#", "0")
		for _, route := range []string{"GET /v1/runs/%s", "GET /v1/runs/%s/results/r1", "POST /v1/runs/%s/finish", "PUT /v1/runs/%s/files/a"} {
			bob.expect(http.StatusNotFound, fmt.Sprintf(route, id), "x")
		}
		alice.httpSurface("finish_run", fmt.Sprintf(`{"run_id":%q}`, id))
	}
	bob.expect(http.StatusConflict, "POST /v1/tools/analysis.powerflow.ac.run", `{"context_ref":`+opened.Get("result.context_ref").Raw+`}`)

	task := alice.a2a("SendMessage", a2aMessage(`{"text":"What are the losses of case9?"}`)).Get("result.task")
	get := `{"id":` + task.Get("id").Raw + `}`
	wantAt(t, alice.a2a("GetTask", get), "result.status.state", "TASK_STATE_COMPLETED")
	wantAt(t, bob.a2a("GetTask", get), "error.code", "-32001")
	wantAt(t, bob.a2aSurface("read_result", `{"handle":"r1"}`), "error.code", "run_required") // in a context of the same name

	session := alice.mcpSession("2025-06-18")
	uri := "capstone://runs/" + mcpSurface(t, session)("context.open", `{"model_id":"case9"}`).Get("run_id").Str + "/results/r1"
	bob.expect(http.StatusNotFound, "DELETE /mcp", "", "Mcp-Session-Id", session.ID())
	for caller, allowed := range map[*served]bool{alice: true, bob: false} {
		if _, err := caller.mcpSession("").ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri}); (err == nil) != allowed {
			t.Errorf("reading the evidence: %v, and allowed is %v", err, allowed)
		}
	}
}

func (s *served) hasEvent(id, text string) func() bool {
	return func() bool { return strings.Contains(s.Read("runs", id, "core", "events.jsonl"), text) }
}

// slowStudy opens a run, and returns arguments for analysis.run that take minutes there.
func slowStudy(call surface) (id, arguments string) {
	id = call("context.open", `{"model_id":"case9241pegase"}`).Get("run_id").Str
	return id, fmt.Sprintf(`{"run_id":%q,"context_ref":"{{r1:/context_ref}}","operation":"contingency.ac","options":{}}`, id)
}

func TestServeLimits(t *testing.T) {
	t.Parallel()
	s := startServing(harness.New(t), "--app", "inventory", "--max-body", "1", "--max-open-runs", "2", "--max-rate", "50")
	first := s.call("start_run", "").Get("run_id").Str
	s.expect(http.StatusOK, "PUT /v1/runs/"+first+"/files/most", strings.Repeat("x", 1<<20))
	for _, route := range []string{"PUT /v1/runs/" + first + "/files/more", "POST /mcp", "POST /a2a"} {
		s.expect(http.StatusRequestEntityTooLarge, route, strings.Repeat("x", 1<<20+1), "Expect", "100-continue")
	}
	s.expect(http.StatusBadRequest, "POST /v1/tools/catalog.open", `{"catalog_id":`+strings.Repeat("[", 100_000))
	s.call("start_run", "")
	s.call("start_run", "")
	harness.Eventually(t, "the oldest run makes room", s.hasEvent(first, "run.finished"))
	harness.Eventually(t, "the rate is limited", func() (limited bool) {
		for range 100 {
			status, _, _ := s.try("GET /v1/runs/none", "")
			limited = limited || status == http.StatusTooManyRequests
		}
		return limited
	})
}

func TestServeLimitsTheDiskOfEachCaller(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	s := startServing(shell, "--app", "inventory", "--max-disk", "1")
	alice, bob := s.as("alice"), s.as("bob")
	refused := func() bool { return alice.httpSurface("start_run", "{}").Get("error.code").Str == "disk_full" }
	id := alice.call("start_run", "").Get("run_id").Str
	for _, name := range []string{"under", "over"} {
		alice.expect(http.StatusOK, "PUT /v1/runs/"+id+"/files/"+name, strings.Repeat("x", 950<<10))
	}
	wantAt(t, alice.a2aSurface("start_run", "{}"), "error.code", "disk_full")
	wantAt(t, alice.httpSurface("submit_job", `{"questions":["Which assets are low?"]}`), "error.code", "disk_full")
	bob.call("catalog.open", openWarehouse)
	alice.call("finish_run", `{"run_id":%q}`, id)

	s.stop()
	alice.url = startServing(shell, "--app", "inventory", "--max-disk", "1").url
	harness.Eventually(t, "the earlier run counts", refused)
	if err := os.RemoveAll(shell.Path("runs", id)); err != nil {
		t.Fatal(err)
	}
	harness.Eventually(t, "deleting it makes room", func() bool { return !refused() })
}

func TestServeFinishesIdleRuns(t *testing.T) {
	t.Parallel()
	s := startServing(harness.New(t), "--app", "inventory", "--idle", "50ms")
	id := s.call("catalog.open", openWarehouse).Get("run_id").Str
	harness.Eventually(t, "the run is intact", func() bool {
		return gjson.Get(s.expect(http.StatusOK, "GET /v1/runs/"+id, ""), "state").Str == "intact"
	})
}

func TestServeCancels(t *testing.T) {
	s := startServing(harness.New(t), "--max-concurrent", "1", "--grace", "100ms")
	finish := func(call surface, id string) {
		t.Helper()
		harness.Eventually(t, "the call has ended", s.hasEvent(id, "call.failed"))
		harness.Eventually(t, "the run is finished", func() bool { return call("finish_run", fmt.Sprintf(`{"run_id":%q}`, id)).Get("seal").Exists() })
	}
	var runs []string
	for _, version := range []string{"2025-06-18", "2026-07-28"} {
		session := s.mcpSession(version)
		call := mcpSurface(t, session)
		id, arguments := slowStudy(call)
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			_, _ = session.CallTool(ctx, &mcp.CallToolParams{Name: "analysis.run", Arguments: gjson.Parse(arguments).Value()})
		}()
		harness.Eventually(t, "the study runs", s.hasEvent(id, "contingency.ac"))
		wantAt(t, call("find_tools", `{"query":"x"}`), "error.code", "busy")
		cancel()
		finish(call, id)
		runs = append(runs, id)
	}

	id, arguments := slowStudy(s.a2aSurface)
	message := a2aMessage(`{"data":{"tool":"analysis.run","arguments":` + arguments + `}}`)
	task := s.a2a("SendMessage", `{"configuration":{"returnImmediately":true},`+message[1:]).Get("result.task.id").Raw
	harness.Eventually(t, "the study runs", s.hasEvent(id, "contingency.ac"))
	wantAt(t, s.a2a("CancelTask", `{"id":`+task+`}`), "result.status.state", "TASK_STATE_CANCELED")
	harness.Eventually(t, "the call has ended", s.hasEvent(id, "call.failed"))
	runs = append(runs, id)

	id, arguments = slowStudy(s.httpSurface) // which outlasts the grace of a shutdown
	status := make(chan int)
	go func() { code, _, _ := s.try("POST /v1/tools/analysis.run", arguments); status <- code }()
	harness.Eventually(t, "the study runs", s.hasEvent(id, "contingency.ac"))
	s.stop()
	if code := <-status; code != http.StatusServiceUnavailable {
		t.Errorf("the call that was cut short gave %d", code)
	}
	for _, id := range append(runs, id) {
		s.Run("capstone", "verify", "runs/"+id).Exits(0)
	}
}

func TestServeLetsCallsEndAtShutdown(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	s := startServing(shell, "--grace", "5m", "--app", shell.Write("depot.yaml", guardedProfile))
	id := s.call("start_run", "").Get("run_id").Str
	reply := make(chan string)
	go func() {
		_, body, _ := s.try("POST /v1/tools/run_script", fmt.Sprintf(`{"run_id":%q,"script":"for i in range(300): call('catalog.open', catalog_id='warehouse-a')"}`, id))
		reply <- body
	}()
	harness.Eventually(t, "the script runs", s.hasEvent(id, "script.started"))
	s.stop()
	wantAt(t, gjson.Parse(<-reply), "calls.299.handle", "r300")
	shell.Run("capstone", "verify", "runs/"+id).Exits(0)
}

func TestServeContinuesARunAfterACrash(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	s := startServing(shell)
	id := s.call("context.open", `{"model_id":"case39"}`).Get("run_id").Str
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait()
	shell.Run("capstone", "verify", "runs/"+id).Exits(1).Says("interrupted")
	s = startServing(shell)
	wantAt(t, s.call("analysis.powerflow.ac.run", `{"run_id":%q,"context_ref":"{{r1:/context_ref}}"}`, id), "handle", "r2")
	s.stop()
	shell.Run("capstone", "verify", "runs/"+id).Exits(0)
}
