package agent

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"

	"capstone/kernel/claim"
	"capstone/kernel/model"
	"capstone/kernel/toolbox"
)

const (
	declineTool = "decline"
	// maxCallsInReply stops a model that repeats a call until its output runs out.
	maxCallsInReply = 64
	parallelCalls   = 8
)

// useTools answers every call of a message, in order. Neighbouring calls that
// are independent run together. It returns a draft if the model has declined.
func (t *turn) useTools(ctx context.Context, message model.Message, cutOff bool) (*claim.Draft, error) {
	outcomes := make([]toolbox.Outcome, len(message.Calls))
	var running errgroup.Group
	running.SetLimit(parallelCalls)
	for i, call := range message.Calls {
		arguments, valid := call.Object()
		perform := func() (err error) {
			outcomes[i], err = t.tools.Call(ctx, call.Name, arguments)
			return err
		}
		name, _ := toolbox.Unwrap(call.Name, arguments)
		switch {
		case cutOff && i == len(message.Calls)-1:
			outcomes[i] = toolbox.Refusal(errors.New("the call was cut off at the output limit, and was not run"))
		case !valid:
			outcomes[i] = toolbox.Refusal(fmt.Errorf("the arguments are not one JSON object, so the call was not run: %.200s", call.Arguments))
		case i >= maxCallsInReply:
			outcomes[i] = toolbox.Refusal(fmt.Errorf("only %d calls of one reply are run", maxCallsInReply))
		case t.tools.Independent(call.Name, arguments):
			t.announce(name)
			running.Go(perform)
		case name == declineTool:
			if err := running.Wait(); err != nil {
				return nil, err
			}
			_, inner := toolbox.Unwrap(call.Name, arguments)
			draft, feedback, err := t.check(claim.Declined, reasonIn(inner), false)
			if draft != nil || err != nil {
				return draft, err
			}
			outcomes[i] = toolbox.Refusal(errors.New(feedback))
		default:
			if err := running.Wait(); err != nil {
				return nil, err
			}
			t.announce(name)
			if err := perform(); err != nil {
				return nil, err
			}
		}
	}
	if err := running.Wait(); err != nil {
		return nil, err
	}
	t.history.add(t.exchangeOf(message, outcomes))
	return nil, nil
}

// announce names a published tool. Any other name is the model's own text.
func (t *turn) announce(name string) {
	if entry := t.tools.Catalog.Entry(name); entry != nil {
		t.say("calling %s", entry.Name)
	}
}

func reasonIn(arguments []byte) string {
	var in struct {
		Reason string `json:"reason"`
	}
	_ = json.Unmarshal(arguments, &in) // the claim check refuses an empty reason
	return in.Reason
}

func (t *turn) exchangeOf(message model.Message, outcomes []toolbox.Outcome) exchange {
	e := exchange{said: message, heard: model.Message{Role: model.Tools}}
	for i, outcome := range outcomes {
		e.heard.Results = append(e.heard.Results, model.Result{CallID: message.Calls[i].ID, Content: outcome.Content, Failed: outcome.Failed})
		e.notes = append(e.notes, note(t.run, outcome.Handle))
	}
	return e
}
