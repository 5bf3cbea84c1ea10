package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"capstone/kernel/claim"
)

// MaxQuestionBytes limits one question.
const MaxQuestionBytes = 64 << 10

// Answerer drafts the answer to a question, making its calls through the run's gateway.
type Answerer func(ctx context.Context, r *Run, question string) (claim.Draft, error)

// Ask runs one turn and seals it. If the turn fails, the error says why and
// so does the returned turn's answer. The run forgets a turn that was
// cancelled, so that it can be asked again.
func (r *Run) Ask(ctx context.Context, question string, answer Answerer) (Turn, error) {
	r.turn = len(r.turns) + 1
	defer func() { r.turn = 0 }()
	turn, before := Turn{Number: r.turn, Question: question}, maps.Clone(r.Contexts)
	err := r.draft(ctx, &turn, answer)
	if err != nil {
		if errors.Is(err, context.Canceled) {
			err = cmp.Or(context.Cause(ctx), err) // which names the signal
		}
		r.Contexts = before
		turn.fail(err)
		if ctx.Err() != nil {
			return turn, err
		}
	}
	turn.Contexts = maps.Clone(r.Contexts)
	if stored := r.finish(turn); stored != nil {
		err = errors.Join(err, stored)
		turn.fail(err)
	}
	r.turns, r.failed = append(r.turns, turn), r.failed || err != nil
	return turn, err
}

// Bind checks a draft against the run's evidence. The error is a *claim.Rejection.
func (r *Run) Bind(draft claim.Draft) (claim.Answer, error) {
	return claim.Bind(draft, r.Gateway.Source, &r.Scope)
}

// Turns returns the turns so far.
func (r *Run) Turns() []Turn { return r.turns }

func (r *Run) draft(ctx context.Context, turn *Turn, answer Answerer) error {
	tooLong := len(turn.Question) > MaxQuestionBytes
	if tooLong {
		turn.Question = strings.ToValidUTF8(turn.Question[:200], "") + "…"
	}
	if err := r.Record(EventTurnStarted, map[string]string{"question": turn.Question}); err != nil {
		return err
	} else if tooLong {
		return fmt.Errorf("the question is longer than %d KiB", MaxQuestionBytes>>10)
	}
	r.Scope.AddQuestion(turn.Question)
	draft, err := answer(ctx, r, turn.Question)
	if err != nil {
		return err
	}
	if draft.Status != claim.Answered && draft.Status != claim.Declined {
		return fmt.Errorf("the answer has the unknown status %q", draft.Status)
	}
	if turn.Answer, err = r.Bind(draft); err != nil {
		return fmt.Errorf("the answer did not pass the claim check: %w", err)
	}
	turn.Draft = &draft
	return nil
}

func (t *Turn) fail(cause error) {
	t.Draft, t.Answer = nil, claim.Answer{Draft: claim.Draft{Status: claim.Failed, Text: "No answer: " + cause.Error()}}
}

func (r *Run) finish(turn Turn) error {
	if err := r.WriteJSON(TurnFile(turn.Number), turn); err != nil {
		return err
	}
	if err := r.Record(EventTurnFinished, map[string]any{"status": turn.Answer.Status, "claims": len(turn.Answer.Claims)}); err != nil {
		return err
	}
	return r.seal(turn.Number, false)
}
