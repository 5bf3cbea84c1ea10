package e2e

import (
	"net/http"
	"os"
	"testing"

	"capstone/validation/harness"
)

func TestACallThatFindsNoSolutionFails(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	writeFeeder(shell, "net", "5000")
	shell.Run("capstone", "call", "--run-id", "c", "--file", "net", "context.open", `{"model_id":"file:net"}`,
		"analysis.run", `{"context_ref":"{{r1:/context_ref}}","operation":"contingency.ac","options":{}}`).
		Exits(1).Says("contingency.ac found no solution", `"status": "non_converged"`)
	wantIn(t, shell.Read("runs/c/core/events.jsonl"), `"status":"failed"`)
	shell.Run("capstone", "verify", "--recompute", "runs/c").Exits(0)
}

func TestAnAnswerThatCannotBePrintedFails(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	cmd := harness.New(t).Command("capstone", "ask", lossesQuestion)
	if cmd.Stdout = full; cmd.Run() == nil {
		t.Error("it exited with status 0")
	}
}

const overloadCase9 = `"patches":[{"operation":"scale","kind":"load","selector":{"where":{}},"fields":["p_mw","q_mvar"],"factor":`

func TestAModelCannotPassOverAPartialStudy(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	script := shell.Write("script.yaml", `schema: capstone-script/1
steps:
  - calls: [{tool: context.open, arguments: {model_id: case9}}]
  - calls: [{tool: model.revision.derive, arguments: {"context_ref": "{{r1:/context_ref}}", `+overloadCase9+`1.5}]}}]
  - calls: [{tool: analysis.run, arguments: {context_ref: "{{r2:/context_ref}}", operation: contingency.ac, options: {}}}]
  - calls: [{tool: result.dataset.query, arguments: {result_ref: "{{r3:/result_ref}}", dataset: result.res_bus_worst, select: [min_vm_pu], limit: 1}}]
  - answer: The first bus falls to {{r4:/rows/0/min_vm_pu}}.
`)
	shell.Run("capstone", "ask", "--run-id", "q", "--provider", "script", "--model", script, "With the load of case9 at 1.5 times, how low does the first bus fall under N-1?").
		Exits(0).Says("The first bus falls to", ": partial", "Note: outages with no solution, which the extremes leave out: 1")
	shell.Run("capstone", "verify", "q").Exits(0)
}

func TestAServedStudyWithNoSolutionIsNoSuccess(t *testing.T) {
	t.Parallel()
	s := startServing(harness.New(t))
	opened := s.call("context.open", `{"model_id":"case9"}`)
	in := `{"run_id":` + opened.Get("run_id").Raw + `,"context_ref":"{{r`
	s.call("model.revision.derive", "%s", in+`1:/context_ref}}",`+overloadCase9+`20}]}`)
	reply := s.expect(http.StatusConflict, "POST /v1/tools/analysis.run", in+`2:/context_ref}}","operation":"contingency.ac","options":{}}`)
	wantIn(t, reply, `"code":"result_failed"`)
	wantIn(t, reply, `"status":"non_converged"`)
}
