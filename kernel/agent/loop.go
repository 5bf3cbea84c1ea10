package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"capstone/kernel/claim"
	"capstone/kernel/model"
	"capstone/kernel/policy"
	"capstone/kernel/run"
	"capstone/kernel/toolbox"
)

// Limits bounds one turn. A zero field has the default in brackets.
type Limits struct {
	// Steps counts the model's replies [40].
	Steps int
	// Tokens counts what is read and written in all steps together [1,000,000].
	Tokens int64
	// ContextTokens is the size at which a request is compacted [100,000].
	ContextTokens int64
	// Drafts counts the answers that the model may try [3].
	Drafts int
	// ResultBytes bounds what one call shows of its result [12,000].
	ResultBytes int
	// ToolTimeout shortens the time that a contract allows for a call [not at all].
	ToolTimeout time.Duration
}

// Loop lets a language model answer by calling the published tools. One Loop
// serves one run.
type Loop struct {
	Model model.Model
	// Fallback, if set, takes over for the rest of a turn in which Model has failed.
	Fallback model.Model
	// Retries is how often a request that failed for a passing cause is sent again.
	Retries int
	Limits  Limits
	// Progress, if set, hears what the loop is doing, one line at a time.
	Progress func(string)

	tools   *toolbox.Toolbox
	prefix  model.Request
	origins origins
	callIDs int
}

// turn is the state of one question.
type turn struct {
	*Loop
	run      *run.Run
	language string
	current  model.Model
	history  history
	// recorded counts the messages that the trajectory holds already.
	recorded  int
	firstCall int
	spent     int64
	// rejected is the latest answer that was sent back.
	rejected claim.Draft
	drafts   int
}

// Answer drafts the answer to a question. It is a run.Answerer.
func (l *Loop) Answer(ctx context.Context, r *run.Run, question string) (claim.Draft, error) {
	if err := l.prepare(ctx, r); err != nil {
		return claim.Draft{}, err
	}
	t := &turn{Loop: l, run: r, language: languageOf(question), current: l.Model, firstCall: len(r.Calls()),
		history: history{memory: recall(r), question: question}}
	for range l.Limits.Steps {
		reply, err := t.complete(ctx)
		if err != nil {
			return claim.Draft{}, err
		}
		draft, err := t.act(ctx, reply)
		switch {
		case err != nil:
			return claim.Draft{}, err
		case draft != nil:
			return *draft, nil
		case t.drafts >= l.Limits.Drafts:
			return t.factsOnly(noCheckedAnswer)
		case t.spent >= l.Limits.Tokens:
			return t.factsOnly(outOfTokens)
		}
	}
	return t.factsOnly(outOfSteps)
}

func (l *Loop) prepare(ctx context.Context, r *run.Run) error {
	if l.tools != nil {
		return nil
	}
	catalog, err := toolbox.NewCatalog(ctx, r.App, policy.Model, cmp.Or(r.Gateway.Remote, policy.Model))
	if err != nil {
		return err
	}
	given := l.Limits
	l.Limits = Limits{cmp.Or(given.Steps, 40), cmp.Or(given.Tokens, 1_000_000), cmp.Or(given.ContextTokens, 100_000),
		cmp.Or(given.Drafts, 3), cmp.Or(given.ResultBytes, 12_000), given.ToolTimeout}
	l.tools = &toolbox.Toolbox{Catalog: catalog, Run: r, ResultBytes: l.Limits.ResultBytes, Timeout: l.Limits.ToolTimeout}
	l.prefix = prefix(catalog, r)
	r.Scope.AddTerms(catalog.Terms...)
	r.Scope.SetStates(catalog.States)
	return r.Record(EventPrompt, l.prefix)
}

func (l *Loop) say(format string, args ...any) {
	if l.Progress != nil {
		l.Progress(fmt.Sprintf(format, args...))
	}
}

// act runs a reply's calls or checks its answer. It returns a draft once one has passed.
func (t *turn) act(ctx context.Context, reply model.Reply) (*claim.Draft, error) {
	message := reply.Message
	if len(message.Calls) > 0 {
		return t.useTools(ctx, message, reply.CutOff)
	}
	draft, feedback, err := t.check(claim.Answered, message.Text, reply.CutOff)
	if draft == nil {
		if strings.TrimSpace(message.Text) == "" {
			message = model.Message{Role: model.Assistant, Text: "(no reply)"} // providers refuse an empty one
		}
		t.history.add(exchange{said: message, heard: model.Message{Role: model.User, Text: feedback}})
	}
	return draft, err
}

// check returns the draft if it passes the claim rule, or else what the model must fix.
func (t *turn) check(status claim.Status, text string, cutOff bool) (_ *claim.Draft, feedback string, _ error) {
	draft := claim.FromModel(status, t.language, text, t.run.Gateway.Source)
	rejection := &claim.Rejection{}
	if _, err := t.run.Bind(draft); err != nil && !errors.As(err, &rejection) {
		return nil, "", err
	}
	if cutOff {
		rejection.Problems = append(rejection.Problems, "the answer was cut off at the output limit; write a shorter one")
	}
	for _, slot := range claim.Slots(draft.Text) {
		if len(rejection.Problems) >= shownProblems {
			break
		}
		if err := t.origins.vouch(t.run, slot); err != nil {
			rejection.Problems = append(rejection.Problems, err.Error())
		}
	}
	if len(rejection.Problems) == 0 {
		return &draft, "", nil
	}
	t.rejected = draft
	t.drafts++
	t.say("the answer was sent back to the model")
	return nil, t.feedback(rejection), t.run.Record(EventRejected, Rejected{text, rejection.Problems})
}
