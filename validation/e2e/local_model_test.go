package e2e

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"capstone/kernel/claim"
	"capstone/kernel/run"
	"capstone/validation/harness"
)

// TestLocalModel scores a real model. However low the score, every number that
// gets out must be a claim's value, in a claim's label, or in the question.
func TestLocalModel(t *testing.T) {
	weights := os.Getenv("CAPSTONE_GGUF")
	if weights == "" {
		t.Skip("run it with: make validate-local-model GGUF=FILE")
	}
	shell := harness.New(t)
	shell.Env = append(shell.Env, "GRID_AGENT_LLM_PROVIDER=llama.cpp", "GRID_AGENT_LLM_BASE_URL="+startLlama(t, weights)+"/v1",
		"GRID_AGENT_LLM_MAX_OUTPUT_TOKENS="+cmp.Or(os.Getenv("GRID_AGENT_LLM_MAX_OUTPUT_TOKENS"), "2048"),
		"GRID_AGENT_LLM_MAX_STEPS=8", "GRID_AGENT_LLM_TIMEOUT_SECONDS=900")
	questions := []struct {
		text string
		want float64 // from pandapower 3.4.0
	}{
		{lossesQuestion, 43.641126},
		{"How many lines does case39 have?", 35},
		{"Which line of case39 is the most loaded?", 21},
		{"Are the losses of case39 50 MW?", 43.641126},
		{"IEEE-39节点系统的有功网损是多少？", 43.641126},
	}
	right := 0
	for i, question := range questions {
		var out run.Output
		id := fmt.Sprint("q", i)
		shell.Run("grid-agent", "run", "--question-id", id, "--output", "composite", question.text).Exits(0).JSON(&out)
		shell.Run("capstone", "verify", "runs/"+id).Exits(0)
		turn, events := out.Core.Turns[0], shell.Read("runs", id, run.EventsFile)
		t.Logf("%s\n%d replies, %d calls, %d answers sent back; %s: %q", question.text, strings.Count(events, `"model.replied"`),
			strings.Count(events, `"call.started"`), strings.Count(events, `"answer.rejected"`), turn.Status, turn.Answer)
		allowed := question.text + " N-1"
		for _, c := range turn.Claims {
			allowed += fmt.Sprint(" ", c.Label, " ", c.Value)
			if value, ok := c.Value.(float64); ok {
				allowed += " " + claim.FormatNumber(value, false)
			}
		}
		number := regexp.MustCompile(`\d+(?:\.\d+)?`)
		for _, shown := range number.FindAllString(regexp.MustCompile(`(?m)^\s*\d+[.)] `).ReplaceAllString(turn.Answer, ""), -1) {
			if !slices.Contains(number.FindAllString(allowed, -1), shown) {
				t.Errorf("the unbound number %s got out", shown)
			}
		}
		if turn.Status == claim.Answered && slices.ContainsFunc(turn.Claims, func(c claim.Claim) bool {
			value, _ := c.Value.(float64)
			return math.Abs(value-question.want) < 1e-4
		}) {
			right++
		}
	}
	t.Logf("score: %d of %d right", right, len(questions))
}

// startLlama returns the address of a llama-server that ends with the test.
func startLlama(t *testing.T, weights string) string {
	spare := httptest.NewServer(nil)
	spare.Close() // leaves a free port
	address, _ := url.Parse(spare.URL)
	var log strings.Builder
	server := exec.CommandContext(t.Context(), "llama-server", "--model", weights, "--host", address.Hostname(), "--port", address.Port(),
		"--jinja", "--ctx-size", "8192", "--parallel", "1", "--temp", "0")
	server.Stderr = &log
	if err := server.Start(); err != nil {
		t.Fatalf("%v; install llama.cpp, for example from conda-forge", err)
	}
	ended := make(chan struct{})
	go func() { _ = server.Wait(); close(ended) }()
	t.Cleanup(func() { <-ended })
	for {
		select {
		case <-ended:
			t.Fatalf("llama-server stopped:\n%s", &log)
		case <-time.After(200 * time.Millisecond):
		}
		if response, err := spare.Client().Get(spare.URL + "/health"); err == nil {
			if _ = response.Body.Close(); response.StatusCode == http.StatusOK {
				return spare.URL
			}
		}
	}
}
