package remote

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"capstone/kernel/run"
	"capstone/validation/harness"
)

func claimed(result harness.Result) (values []any) {
	var out run.Output
	result.Exits(0).JSON(&out)
	for _, c := range out.Core.Turns[0].Claims {
		if _, isText := c.Value.(string); !isText { // names and notes are worded by each answer
			values = append(values, c.Value)
		}
	}
	return values
}

func TestASkillSavedOnCase39ReplaysOnCase118(t *testing.T) {
	u := newUser(t)
	for name, question := range map[string]string{
		"losses":  "What are the losses of case39?",
		"loaded":  "Which are the five most loaded lines of case39?",
		"outage":  "What is the loading of line 11 in case39 with line 3 out of service?",
		"high":    "Which buses of case39 are above 1.02 pu?",
		"verdict": "Are the losses of case39 above 100 MW?",
	} {
		saved := claimed(u.capstone("ask", "--offline", "--run-id", name, "--output", "composite", question))
		u.capstone("skills", "save", "runs/"+name, "--param", "network=model_id").Exits(0)
		u.keepsOutOfSkill(name, "sha256", "43.6")
		got := claimed(u.capstone("skills", "run", name, "network=case118", "--run-id", name+"-again", "--output", "composite"))
		want := claimed(u.capstone("ask", "--offline", "--output", "composite", strings.Replace(question, "case39", "case118", 1)))
		// The planner orders its claims in its own way, and may add the count in a note.
		if len(got) == 0 || len(want) > len(got)+1 || reflect.DeepEqual(got, saved) || slices.ContainsFunc(got, func(value any) bool { return !slices.Contains(want, value) }) {
			t.Errorf("%s: the replay claims %v, the question %v, and the saved run %v", name, got, want, saved)
		}
		// pandapower 3.4.0, runpp(case118()): the sum of pl_mw over res_line and res_trafo.
		if name == "losses" && math.Abs(got[0].(float64)-133.169694) > 1e-4 {
			t.Errorf("the losses are %v", got)
		}
	}
	u.capstone("verify", "--recompute", "runs/verdict-again").Exits(0)
	u.capstone("skills", "run", "loaded", "network=case118").Exits(0).Says("placeholder", "More items exist")
	u.capstone("skills", "run", "losses", "network=case0").Exits(0).Says("No answer", "case0")
	u.capstone("skills", "run", "losses", "net=case9").Exits(2).Says("it has: network")
	u.capstone("skills", "run", "loaded", "limit=many").Exits(2).Says("type number")
	u.capstone("skills", "save", "losses").Exits(1).Says("exists")
	u.append("runs/losses/core/turns/0001.json", " ")
	u.capstone("skills", "save", "losses", "--replace").Exits(1).Says("damaged")
}

func TestSkillsAndPatternsOnABoundSource(t *testing.T) {
	u := newShop(t)
	u.app("call", "--run-id", "first", "orders.list", "customer.spend", `{"customer":"{{r1:/data/0/customer}}"}`).Exits(0)
	u.capstone("skills", "save", "first", "--description", "What the first customer spent").Exits(0).Says("2 steps")
	u.keepsOutOfSkill("first", "Ada", "12347")
	u.sqlite("update orders set customer = 'Bob' where id = 1")
	u.append("capstone.yaml", `questions:
  - ask: ["How much has {customer} spent?", "{customer}花了多少钱？"]
    capability: local:customer.spend
    answer: "{customer} has spent {{/data/0/spent}}."
  - {ask: [First customer], skill: first}
  - {ask: [All orders], capability: orders.list}
  - {ask: ["Typo {name}"], capability: customer.spend}
  - {ask: [Made up], capability: orders.list, answer: There are 77.}
`)
	u.app("ask", "--offline", "how much has  Ada spent").Exits(0).Says("Ada has spent 2.5 EUR.")
	u.app("ask", "--offline", "Bob花了多少钱").Exits(0).Says("12352.25 EUR")
	u.app("ask", "--offline", "How much has {{r1:/count}} spent?").Exits(0).Says("No answer: the source has no value for total spent", "{ {r1:/count}}")
	u.app("ask", "--offline", "First customer?").Exits(0).Says("12352.25")
	u.app("ask", "--offline", "All orders").Exits(0).Says("number of items", "2026-01-03")
	u.app("ask", "--offline", "Who is Ada?").Exits(0).Says("I can answer", "How much has {customer} spent?")
	u.app("ask", "--offline", "Typo Ada").Exits(1).Says("capstone.yaml:", "questions[3]", `takes no "name"`)
	u.app("ask", "--offline", "Made up").Exits(1).Says("77 is not bound")

	requests := u.requests(uses("read_guide", map[string]any{"name": "skill/first"}))
	if first, guide := requests[0].System, lastResult(requests[1]); !strings.Contains(first, "skill/first") || strings.Contains(first, "first customer spent") ||
		!strings.Contains(guide, "local_customer_spend") || !strings.Contains(guide, "{{r1:/data/0/customer}}") {
		t.Errorf("the model was told %s and then %s", first, guide)
	}
	u.Write("skills/first.skill.yaml", strings.Replace(u.Read("skills/first.skill.yaml"), "r1:", "r5:", 1))
	u.app("skills", "list").Exits(1).Says("first.skill.yaml:", "r5 is not an earlier step")
}

func (u user) keepsOutOfSkill(name string, results ...string) {
	for _, result := range results {
		if text := u.Read("skills", name+".skill.yaml"); strings.Contains(text, result) {
			u.T.Errorf("the skill holds %s:\n%s", result, text)
		}
	}
}

func TestAReplayStatesWhatItsFirstRunHadNoCauseTo(t *testing.T) {
	u := newUser(t)
	replay := func(name, question string, values ...string) harness.Result {
		u.capstone("ask", "--offline", "--run-id", name, question).Exits(0)
		u.capstone("skills", "save", name).Exits(0)
		return u.capstone(append([]string{"skills", "run", name}, values...)...).Exits(0)
	}
	// Line 21 is the only way to four buses, whose load is that of bus 20 in MATPOWER's case39.
	replay("cut", "What are the losses of case39 with line 5 out of service?", "indices=21").Says("without supply: 4, with 680 MW")
	// Two circuits join these buses of case118.
	replay("between", "Loading of the line between bus 4 and bus 5 in case9?", "model_id=case118", "from_bus=[41,48]", "to_bus=[41,48]").Says(" 61", " 62")
	replay("worst", "Which outage is the worst in case39?", "model_id=case30").Says("element_kind")
}
