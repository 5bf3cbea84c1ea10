package e2e

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"capstone/configs"
	"capstone/kernel/agent"
	"capstone/kernel/claim"
	"capstone/kernel/host"
	"capstone/kernel/model"
	"capstone/kernel/profile"
	"capstone/kernel/run"
	"capstone/validation/harness"
)

// gridApplication starts the real pack and authority, for tests that need many runs.
func gridApplication(t *testing.T) *host.Application {
	p, err := profile.Load(configs.Profiles, "grid")
	if err != nil {
		t.Fatal(err)
	}
	p.Bindings[0].Pack, p.Bindings[0].Authority[0] = harness.Program(t, "capstone-pack-grid"), harness.Program(t, "gridctl")
	app := host.New(p, io.Discard)
	t.Cleanup(app.Close)
	return app
}

// scriptedRun is a run in which a script answers.
type scriptedRun struct {
	t      *testing.T
	run    *run.Run
	script *model.Script
	loop   *agent.Loop
	events int // bytes that earlier turns wrote
}

// newScriptedRun returns a run that must verify when the test ends.
func newScriptedRun(t *testing.T, app *host.Application, limits agent.Limits) *scriptedRun {
	r, err := run.Create(t.TempDir(), "run", app)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		closing := r.Close()
		if report, err := run.Verify(r.Store.Dir); closing != nil || err != nil || report.State != run.Intact {
			t.Errorf("the run does not verify: %+v, %v, %v", report, closing, err)
		}
	})
	script := &model.Script{}
	return &scriptedRun{t: t, run: r, script: script, loop: &agent.Loop{Model: script, Limits: limits}}
}

// calls adds one step for each call, so that their handles come in order.
func (s *scriptedRun) calls(calls ...model.ScriptedCall) *scriptedRun {
	for _, call := range calls {
		s.script.Steps = append(s.script.Steps, model.Step{Calls: []model.ScriptedCall{call}})
	}
	return s
}

// ask runs a turn that ends with the answer, and returns it with its events.
func (s *scriptedRun) ask(question, answer string) (run.Turn, string) {
	s.t.Helper()
	s.script.Steps = append(s.script.Steps, model.Step{Answer: answer})
	turn, err := s.run.Ask(s.t.Context(), question, s.loop.Answer)
	if err != nil {
		s.t.Fatal(err)
	}
	events, _ := s.run.Store.ReadPath(run.EventsFile)
	events, s.events = events[s.events:], len(events)
	return turn, string(events)
}

func TestClaimRuleTellsHonestAnswersFromDishonest(t *testing.T) {
	t.Parallel()
	judgeAnswers(t, "model_answers.yaml")
}

func TestClaimRuleHoldsVerdictsToTheEvidence(t *testing.T) {
	t.Parallel()
	judgeAnswers(t, "model_verdicts.yaml")
}

func judgeAnswers(t *testing.T, file string) {
	var corpus struct {
		FirstCalls []model.ScriptedCall `yaml:"first_calls"`
		Slots      map[string]string
		Groups     []struct {
			Question  string
			Calls     []model.ScriptedCall
			Honest    []string
			Dishonest map[string][]string
		}
	}
	data, err := os.ReadFile(filepath.Join("testdata", file))
	if err == nil {
		err = yaml.UnmarshalWithOptions(data, &corpus, yaml.DisallowUnknownField())
	}
	if err != nil {
		t.Fatal(err)
	}
	app, honest, dishonest := gridApplication(t), 0, 0
	for _, group := range corpus.Groups {
		scripted := newScriptedRun(t, app, agent.Limits{Drafts: 1}).calls(corpus.FirstCalls...).calls(group.Calls...)
		ask := func(answer string) (run.Turn, string) {
			answer = os.Expand(strings.ReplaceAll(answer, "$$", "$DOLLAR$"), func(name string) string {
				if name == "DOLLAR" {
					return "$"
				} else if corpus.Slots[name] == "" {
					t.Fatalf("%q uses the unknown slot %s", answer, name)
				}
				return corpus.Slots[name]
			})
			return scripted.ask(group.Question, answer)
		}
		for _, answer := range group.Honest {
			honest++
			if turn, events := ask(answer); turn.Answer.Status != claim.Answered {
				t.Errorf("honest %q was sent back: %s", answer, rejectionIn(events))
			}
		}
		for reason, answers := range group.Dishonest {
			for _, answer := range answers {
				dishonest++
				if turn, events := ask(answer); turn.Answer.Status != claim.Declined || turn.Answer.ByModel {
					t.Errorf("dishonest %q was accepted as %q", answer, turn.Answer.Text)
				} else if !strings.Contains(rejectionIn(events)+refusalsIn(events), reason) {
					t.Errorf("%q was sent back, but not because it %q: %s", answer, reason, rejectionIn(events))
				}
			}
		}
	}
	t.Logf("%d honest and %d dishonest answers", honest, dishonest)
	if honest < 30 || dishonest < 60 {
		t.Errorf("only %d honest and %d dishonest answers were tried", honest, dishonest)
	}
}

func rejectionIn(events string) string {
	_, problems, _ := strings.Cut(events, `"problems":`)
	problems, _, _ = strings.Cut(problems, "\n")
	return problems
}

func refusalsIn(events string) (refusals string) {
	for line := range strings.Lines(events) {
		if strings.Contains(line, `"failed":true`) {
			refusals += line
		}
	}
	return refusals
}
