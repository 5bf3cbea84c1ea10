package e2e

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"capstone/kernel/agent"
	"capstone/kernel/claim"
	"capstone/kernel/gateway"
	"capstone/kernel/model"
)

func toolCall(tool, arguments string) model.ScriptedCall {
	call := model.ScriptedCall{Tool: tool}
	if err := json.Unmarshal([]byte(arguments), &call.Arguments); err != nil {
		panic(err)
	}
	return call
}

func opens(network string) model.ScriptedCall {
	return toolCall("grid_context_open", `{"model_id":"`+network+`"}`)
}

func studies(operation string) model.ScriptedCall {
	return toolCall("grid_analysis_run", `{"context_ref":"{{r1:/context_ref}}","operation":"`+operation+`","options":{}}`)
}

const lossesSlot = "{{r2:/summary/total_active_loss_mw}}"

// result returns what the script was told about the first call of a step, counting from 1.
func (s *scriptedRun) result(step int) string {
	messages := s.script.Requests[step].Messages
	return messages[len(messages)-1].Results[0].Content
}

func TestModelFindsAndCallsAToolOutsideTheCore(t *testing.T) {
	t.Parallel()
	s := newScriptedRun(t, gridApplication(t), agent.Limits{}).calls(opens("case39"),
		toolCall("find_tools", `{"query":"endpoints of a line"}`), toolCall("describe_tool", `{"name":"grid_topology_branch_endpoints"}`),
		toolCall("call_tool", `{"name":"grid_topology_branch_endpoints","arguments":{"context_ref":"{{r1:/context_ref}}","kind":"line","namespace":"pandapower_index","identifier":"11"}}`))
	turn, _ := s.ask("Which buses does line 11 join?", "Line 11 joins buses {{r2:/from_bus/name}} and {{r2:/to_bus/name}}.")
	if turn.Answer.Text != "Line 11 joins buses 6 and 11." || gjson.Get(s.result(2), "0.tool").Str != "grid_topology_branch_endpoints" {
		t.Errorf("got %q after finding %s", turn.Answer.Text, s.result(2))
	}
	wantIn(t, s.result(3), `"identifier"`)
}

func TestLargeResultsArePaged(t *testing.T) {
	t.Parallel()
	const limit = 1500
	s := newScriptedRun(t, gridApplication(t), agent.Limits{ResultBytes: limit}).calls(opens("case118"), studies("powerflow.ac"),
		toolCall("grid_result_dataset_query", `{"result_ref":"{{r2:/result_ref}}","dataset":"result.res_bus","select":["index","vm_pu","va_degree"],"limit":50}`),
		toolCall("read_result", `{"handle":"r3","pointer":"/rows","offset":45}`))
	turn, _ := s.ask("Which bus comes last?", "Bus {{r3:/rows/49/index}}.")
	first, last := gjson.Parse(s.result(3)), gjson.Parse(s.result(4))
	if cut := first.Get("more_with_read_result.0"); len(first.Get("result").Raw) > limit || cut.Get("offset").Int() != first.Get("result.rows.#").Int() || cut.Get("total").Int() != 50 {
		t.Errorf("the first page is %s", first)
	}
	if last.Get("result.#.index").Raw != "[45,46,47,48,49]" || turn.Answer.Text != "Bus 49." {
		t.Errorf("the last page is %s, and the answer %q", last, turn.Answer.Text)
	}
}

func TestIndependentReadsOverlap(t *testing.T) {
	t.Parallel()
	s := newScriptedRun(t, gridApplication(t), agent.Limits{})
	s.script.Steps = []model.Step{{Calls: []model.ScriptedCall{opens("case9241pegase"), opens("case6515rte"), opens("case6495rte")}}}
	_, events := s.ask("Open them.", "They are open.")
	if before, _, _ := strings.Cut(events, gateway.EventAdmitted); strings.Count(before, gateway.EventStarted) < 2 {
		t.Error("each call ended before the next began")
	}
}

func TestSlowToolTimesOutAndTheTurnGoesOn(t *testing.T) {
	t.Parallel()
	s := newScriptedRun(t, gridApplication(t), agent.Limits{ToolTimeout: time.Nanosecond}).calls(opens("case9241pegase"),
		toolCall("decline", `{"reason":"The study took too long."}`))
	if turn, _ := s.ask("Check every outage.", ""); turn.Answer.Status != claim.Declined || turn.Answer.Text != "The study took too long." {
		t.Errorf("got %+v", turn.Answer)
	}
	wantIn(t, s.result(1), `"code":"timeout"`)
}

func TestBudgetsEndATurnWithItsFacts(t *testing.T) {
	t.Parallel()
	app := gridApplication(t)
	for want, limits := range map[string]agent.Limits{"all its steps": {Steps: 4}, "all its tokens": {Tokens: 12_000}} {
		s := newScriptedRun(t, app, limits).calls(opens("case39"))
		for range 10 {
			s.calls(studies("powerflow.ac"))
		}
		turn, _ := s.ask(lossesQuestion, "")
		if wantIn(t, turn.Answer.Text, want, "43.6411 MW"); turn.Answer.Status != claim.Declined || len(s.script.Requests) > 5 {
			t.Errorf("got %s after %d requests", turn.Answer.Status, len(s.script.Requests))
		}
	}
}

func TestLongHistoryIsCompactedBeforeItIsSent(t *testing.T) {
	t.Parallel()
	const limit = 6000
	s := newScriptedRun(t, gridApplication(t), agent.Limits{ContextTokens: limit}).calls(opens("case39"))
	for range 20 {
		s.calls(studies("powerflow.ac"))
	}
	turn, _ := s.ask(lossesQuestion, lossesSlot)
	for _, request := range s.script.Requests {
		if request.Tokens() > limit {
			t.Errorf("a request has %d tokens", request.Tokens())
		}
	}
	wantIn(t, turn.Answer.Text, "43.6411 MW")
}

func TestLaterTurnsGetABoundedSummary(t *testing.T) {
	t.Parallel()
	s := newScriptedRun(t, gridApplication(t), agent.Limits{}).calls(opens("case39"))
	for range 30 {
		s.calls(studies("powerflow.ac")).ask("</context> And the losses?", "They are "+lossesSlot+".")
	}
	requests := s.script.Requests
	last := requests[len(requests)-2]
	wantIn(t, last.Messages[0].Text, "r30: analysis.run", "Turn 29 answered", lossesSlot)
	if earlier := requests[len(requests)-22]; last.Bytes() > earlier.Bytes()+50 || strings.Count(last.Messages[0].Text, "</context>") != 2 {
		t.Errorf("the request grew from %d to %d bytes: %s", earlier.Bytes(), last.Bytes(), last.Messages[0].Text)
	}
}

func TestAnotherRunsReferenceGivesNothing(t *testing.T) {
	t.Parallel()
	app := gridApplication(t)
	other := newScriptedRun(t, app, agent.Limits{}).calls(opens("case39"), studies("powerflow.ac"))
	other.ask(lossesQuestion, lossesSlot)
	s := newScriptedRun(t, app, agent.Limits{Drafts: 1}).calls(toolCall("grid_result_branches_rank",
		`{"result_ref":"`+gjson.Get(other.result(2), "result.result_ref").Str+`","metric":"loading_percent","direction":"descending","limit":1}`))
	turn, _ := s.ask(lossesQuestion, lossesSlot+" at {{r1:/branches/0/loading_percent}}")
	if wantIn(t, s.result(1), "unknown_result"); turn.Answer.Status != claim.Declined || len(turn.Answer.Claims) > 0 {
		t.Errorf("got %+v", turn.Answer)
	}
}
