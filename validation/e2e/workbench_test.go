package e2e

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"capstone/kernel/agent"
	"capstone/kernel/report"
	"capstone/kernel/run"
	"capstone/validation/harness"
	"capstone/workbench"
)

// serveWorkbench starts a server that ends with the test, and returns its address.
func serveWorkbench(t *testing.T, server *exec.Cmd) string {
	stdout, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	return regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line)
}

func TestWorkbenchKeepsToItsHostAndFolder(t *testing.T) {
	t.Parallel()
	shell, elsewhere := harness.New(t), harness.New(t)
	for _, id := range []string{"ours", "linked-events", "linked-domains"} {
		shell.Ask(id, lossesQuestion)
	}
	elsewhere.Ask("theirs", "What are the losses of case118?")
	elsewhere.Ask("twin", lossesQuestion)
	for link, target := range map[string]string{
		"linked-run": "theirs", "linked-events/core/events.jsonl": "theirs/core/events.jsonl", "linked-domains/domains": "twin/domains",
	} {
		_ = os.RemoveAll(shell.Path("runs", link))
		if err := os.Symlink(elsewhere.Path("runs", target), shell.Path("runs", link)); err != nil {
			t.Fatal(err)
		}
	}
	before := shell.Files(".")

	address := serveWorkbench(t, shell.Command("grid-agent", "trajectory", "serve", "--port", "0"))
	for _, c := range []struct {
		method, host, path string
		status             int
		has, lacks         string
	}{
		{"GET", "", "/api/runs", 200, "ours", "case118"},
		{"GET", "localhost", "/api/runs/ours/turns", 200, "43.6411", "flaw"},
		{"GET", "rebound.test", "/api/runs", 403, "host name", "ours"},
		{"GET", "rebound.test:80", "/", 403, "host name", "<html"},
		{"DELETE", "", "/api/runs/ours", 405, "", "ours"},
		{"GET", "", "/api/runs/linked-run/turns", 404, "not found", "case118"},
		{"GET", "", "/api/runs/linked-events/events", 200, "flaw", "case118"},
		{"GET", "", "/api/runs/linked-events/verify", 200, "damaged", "differs from the one"},
		{"GET", "", "/api/runs/linked-domains/calls/r1", 200, "problem", "model_id"},
		{"GET", "", "/api/runs/%2e%2e/turns", 404, "not found", "question"},
		{"GET", "", "/api/runs/ours%2f..%2fours/turns", 404, "not found", "question"},
	} {
		request, _ := http.NewRequestWithContext(t.Context(), c.method, address+c.path, nil)
		request.Host = c.host
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode != c.status || !strings.Contains(string(body), c.has) || strings.Contains(string(body), c.lacks) {
			t.Errorf("%+v: got %d %.300s", c, response.StatusCode, body)
		}
		if policy := response.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", c.path, policy)
		}
	}
	if !slices.Equal(before, shell.Files(".")) {
		t.Error("the workbench changed the runs")
	}
}

func TestReportLinksAModelsAnswerThatQuotesTheQuestion(t *testing.T) {
	t.Parallel()
	s := newScriptedRun(t, gridApplication(t), agent.Limits{}).calls(opens("case39"), toolCall("grid_topology_branch_endpoints",
		`{"context_ref":"{{r1:/context_ref}}","kind":"line","namespace":"pandapower_index","identifier":"11"}`))
	turn, _ := s.ask("Which buses does line 11 join?", "Line 11 joins buses {{r2:/from_bus/name}} and {{r2:/to_bus/name}}.")
	if err := report.Write(s.run, workbench.Report); err != nil || len(s.run.Diagnostics()) > 0 || len(turn.Answer.Quoted) == 0 {
		t.Errorf("the answer quotes %v, and its report failed: %v %v", turn.Answer.Quoted, err, s.run.Diagnostics())
	}
}

func TestWorkbenchCountsTurnsPastACancelledOneAndAnOverlongOne(t *testing.T) {
	t.Parallel()
	r := newScriptedRun(t, gridApplication(t), agent.Limits{}).run
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, _ = r.Ask(cancelled, "What are the losses of case118?", agent.Offline)
	for _, question := range []string{lossesQuestion, strings.Repeat("long ", run.MaxQuestionBytes)} {
		_, _ = r.Ask(t.Context(), question, agent.Offline)
	}
	address := serveWorkbench(t, harness.New(t).Command("capstone", "workbench", "--port", "0", "--runs-root", filepath.Dir(r.Store.Dir)))
	response, err := http.Get(address + "/api/runs/run/turns")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	if gjson.GetBytes(body, "items.#.status").Raw != `["answered","failed"]` || strings.Contains(string(body), "flaw") {
		t.Errorf("got %.600s", body)
	}
}
