package serve

import (
	"context"
	"fmt"
	"strings"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/gateway"
	"capstone/kernel/run"
	"capstone/kernel/serve/token"
)

type (
	// Question is the arguments of ask.
	Question struct {
		Question string `json:"question" jsonschema:"minLength=1"`
	}
	draft struct {
		Question
		Answer   string `json:"answer" jsonschema:"minLength=1"`
		Declined bool   `json:"declined,omitzero" doc:"The answer gives a reason instead of the value."`
	}
	// Answer is a checked answer, sealed in its run.
	Answer struct {
		Status claim.Status  `json:"status" jsonschema:"enum=answered,enum=declined"`
		Answer string        `json:"answer"`
		Claims []claim.Claim `json:"claims"`
	}
)

func answeringTools() []*Tool {
	ask := NewTool(Ask, "Answer a question in plain language, every number bound to evidence. Questions in a run build on each other.",
		token.Ask, WholeRun, ask)
	ask.relays = true
	ask.Output, _ = withProperty(ask.Output, "seal", `{"type":"string"}`)
	check := NewTool("check_answer", "Check and record your own answer to the user's question. Write each value as a slot, such as {{r2:/summary/total}}.",
		token.Read, WholeRun, checkAnswer)
	check.continues = true
	note := NewTool("note_question", "Record the user's question, so that calculate may use its numbers.", token.Read, SharedRun,
		func(_ context.Context, r *Request, in Question) (struct{}, error) { return struct{}{}, in.note(r.Run) })
	note.Unlisted = true
	return []*Tool{ask, check, note}
}

func (q Question) check() error {
	if len(q.Question) > run.MaxQuestionBytes {
		return Refuse(TooLarge, "the question is longer than %d KiB", run.MaxQuestionBytes>>10)
	}
	return nil
}

// note lets answers quote the question, and so puts it on the record.
func (q Question) note(r *run.Run) error {
	if err := q.check(); err != nil {
		return err
	}
	r.Scope.AddQuestion(q.Question)
	return r.Record(run.EventQuestionNoted, q)
}

func ask(ctx context.Context, r *Request, in Question) (_ Answer, err error) {
	open := r.session
	if err := in.check(); err != nil {
		return Answer{}, err
	}
	if open.answer == nil {
		if open.answer, open.stopAnswerer, err = r.Service.NewAnswerer(); err != nil {
			return Answer{}, err
		}
	}
	r.Run.Progress, r.Run.Observer = r.Progress, r.observe
	defer func() { r.Run.Progress, r.Run.Observer = nil, nil }()
	return takeTurn(ctx, r.Run, in.Question, open.answer)
}

// observe passes on the calls that a question leads to. Other events can hold what policy hides.
func (r *Request) observe(kind string, data any) {
	switch data := data.(type) {
	case gateway.Started:
		r.Notify(Event{Type: kind, Message: fmt.Sprintf("call %d is %s", data.Number, data.Capability)})
	case gateway.Admitted:
		r.Notify(Event{Type: kind, Message: fmt.Sprintf("call %d gave %s", data.Number, data.Handle)})
	case gateway.Stopped:
		r.Notify(Event{Type: kind, Message: strings.TrimSpace(fmt.Sprintf("call %d gave no result %s", data.Number, data.Code))})
	}
}

func takeTurn(ctx context.Context, r *run.Run, question string, answer run.Answerer) (Answer, error) {
	turn, err := r.Ask(ctx, question, answer)
	if err != nil {
		return Answer{}, err
	}
	return Answer{turn.Answer.Status, turn.Answer.String(), turn.Answer.Claims}, nil
}

func checkAnswer(ctx context.Context, r *Request, in draft) (Answer, error) {
	if err := in.note(r.Run); err != nil {
		return Answer{}, err
	}
	status := claim.Answered
	if in.Declined {
		status = claim.Declined
	}
	passed, feedback, err := r.session.reviewer.Check(r.Run, status, in.Question.Question, in.Answer)
	if err != nil {
		return Answer{}, err
	} else if passed == nil {
		return Answer{}, capability.Faultf(capability.Execute, answerRejected, "%s", feedback)
	}
	return takeTurn(ctx, r.Run, in.Question.Question, func(context.Context, *run.Run, string) (claim.Draft, error) { return *passed, nil })
}
