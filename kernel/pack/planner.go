package pack

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/internal/packrpc"
)

// Planner answers questions without a model.
//
// Plan reads like a function that makes calls, but a pack never calls the
// kernel. When Turn.Call needs a result that it does not have yet, it returns
// an error; Plan passes that error up, the kernel makes the call, and Plan runs
// again from the start. So Plan must make the same calls each time it runs.
//
// Decline a question that is not for this pack before making any call: that is
// how an application with several packs finds the one to ask.
type Planner interface {
	Plan(*Turn) (claim.Draft, error)
}

// PlannerFunc makes a function a Planner.
type PlannerFunc func(*Turn) (claim.Draft, error)

// Plan implements Planner.
func (f PlannerFunc) Plan(turn *Turn) (claim.Draft, error) { return f(turn) }

// Turn is one question put to a Planner.
type Turn struct {
	Question string
	// Inputs names the user's own files in the workspace.
	Inputs []string

	outcomes []packrpc.Outcome
	step     packrpc.Step
}

var redacted = []byte(`"` + evidence.Redacted + `"`)

var errPending = errors.New("the kernel has yet to make this call")

// Result is the outcome of a call: its result, or its fault if it was refused.
type Result struct {
	// Handle is empty if the gateway refused the call, which leaves no record.
	Handle string
}

// Slot returns the slot for a JSON Pointer into the outcome.
func (r Result) Slot(pointer string) string { return claim.Slot(r.Handle, pointer) }

// Operand names a value of the outcome for the kernel's arithmetic.
func (r Result) Operand(pointer string) string { return r.Handle + ":" + pointer }

// Call asks for a capability and decodes its result into out, unless out is
// nil. A refusal is a *capability.Fault, which the Result then points into.
// Return any other error from Plan. A field that policy redacts is decoded as
// its zero value, and its slot shows as "[redacted]".
func (t *Turn) Call(id string, arguments, out any) (Result, error) {
	if len(t.outcomes) == 0 {
		encoded, err := evidence.Marshal(arguments)
		if err != nil {
			return Result{}, err
		}
		t.step.Calls = append(t.step.Calls, capability.Call{Capability: id, Arguments: encoded})
		return Result{}, errPending
	}
	outcome := t.outcomes[0]
	t.outcomes = t.outcomes[1:]
	if len(outcome.Fault) > 0 {
		fault := new(capability.Fault)
		if err := json.Unmarshal(outcome.Fault, fault); err != nil {
			return Result{}, err
		}
		return Result{outcome.Handle}, fault
	}
	if out != nil {
		if err := json.Unmarshal(bytes.ReplaceAll(outcome.Result, redacted, []byte("null")), out); err != nil {
			return Result{}, fmt.Errorf("reading the result of %s: %w", id, err)
		}
	}
	return Result{outcome.Handle}, nil
}

// Recall decodes what Remember kept in an earlier turn. In the first turn it
// leaves context as it is.
func (t *Turn) Recall(context any) error {
	if len(t.step.Context) == 0 {
		return nil
	}
	return json.Unmarshal(t.step.Context, context)
}

// Remember replaces what later turns recall. The kernel stores it with the answer.
func (t *Turn) Remember(context any) (err error) {
	t.step.Context, err = evidence.Marshal(context)
	return err
}

// Quote says that the answer draws on a guide, and so may repeat its numbers.
func (t *Turn) Quote(guideID string) { t.step.Guides = append(t.step.Guides, guideID) }

func plan(planner Planner, request packrpc.PlanRequest) (step packrpc.Step, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the planner broke: %v", cause)
		}
	}()
	turn := &Turn{Question: request.Question, Inputs: request.Inputs, outcomes: request.Outcomes, step: packrpc.Step{Context: request.Context}}
	turn.step.Draft, err = planner.Plan(turn)
	if len(turn.step.Calls) > 0 {
		return packrpc.Step{Calls: turn.step.Calls}, nil
	}
	return turn.step, err
}
