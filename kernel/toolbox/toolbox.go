package toolbox

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/calc"
	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/policy"
	"capstone/kernel/run"
)

// Toolbox runs tools for one run. It is safe for concurrent use.
type Toolbox struct {
	Catalog *Catalog
	Run     *run.Run
	// By is who chooses the calls, if not a model.
	By policy.Caller
	// ResultBytes bounds what one call shows of its result.
	ResultBytes int
	// Timeout, if set, shortens the time that contracts allow.
	Timeout time.Duration
	// Progress, if set, hears from long calls in place of the run's listener.
	Progress func(capability.Progress)
}

// Outcome is what the caller of a tool reads, as JSON.
type Outcome struct {
	Content string
	// Handle is set if the call left evidence.
	Handle string
	Failed bool
}

func outcome(content any, handle string, failed bool) (Outcome, error) {
	data, err := evidence.Marshal(content)
	return Outcome{string(data), handle, failed}, err
}

// Refusal tells the caller of a tool what to fix.
func Refusal(cause error) Outcome {
	fault, ok := errors.AsType[*capability.Fault](cause)
	if !ok {
		fault = &capability.Fault{Code: capability.InvalidArguments, Message: cause.Error()}
	}
	type problem struct {
		Code     string         `json:"code"`
		Message  string         `json:"message"`
		Recovery []string       `json:"allowed_recovery_actions,omitempty"`
		Details  map[string]any `json:"details,omitempty"`
	}
	message := fmt.Sprintf("%.2000s", fault.Message)                                                                   // it may repeat a huge argument
	refused, _ := outcome(map[string]problem{"error": {fault.Code, message, fault.Recovery, fault.Details}}, "", true) // a fault is JSON
	return refused
}

// Unwrap returns the tool and the arguments that a use of call_tool stands for,
// and any other call as it is.
func Unwrap(name string, arguments jsontext.Value) (string, jsontext.Value) {
	inner := struct {
		Name      string         `json:"name"`
		Arguments jsontext.Value `json:"arguments"`
	}{Arguments: jsontext.Value("{}")}
	if name != callTool || json.Unmarshal(arguments, &inner, json.RejectUnknownMembers(true)) != nil || inner.Arguments.Kind() != '{' {
		return name, arguments
	}
	return inner.Name, inner.Arguments
}

// Independent reports whether a call can run beside others: it changes nothing,
// and uses no result that has yet to come.
func (t *Toolbox) Independent(name string, arguments jsontext.Value) bool {
	name, arguments = Unwrap(name, arguments)
	entry := t.Catalog.Entry(name)
	if entry == nil || entry.Effect != capability.Read || entry.NeedsApproval || entry.ID == calc.ID {
		return false
	}
	_, err := t.sources().Expand(arguments)
	return err == nil
}

func (t *Toolbox) sources() claim.Sources { return t.Run.Gateway.Source }

// Call runs a tool. What its caller can fix comes back as a failed Outcome; an
// error means that the machinery broke or ctx ended.
func (t *Toolbox) Call(ctx context.Context, name string, arguments jsontext.Value) (Outcome, error) {
	name, arguments = Unwrap(name, arguments)
	if helper := helperNamed(name); helper != nil {
		return t.help(helper, arguments)
	}
	entry := t.Catalog.Entry(name)
	if entry == nil {
		return Refusal(t.Catalog.Unknown(name)), nil
	}
	var err error
	if entry.ID == calc.ID {
		arguments, err = t.vetCalculation(arguments)
	} else {
		arguments, err = t.sources().Expand(arguments)
	}
	if err != nil {
		return Refusal(err), nil
	}
	return t.perform(ctx, entry, arguments)
}

func (t *Toolbox) perform(ctx context.Context, entry *Entry, arguments jsontext.Value) (Outcome, error) {
	// Ending just before the binding's own limit tells a slow call from a broken one.
	limit := time.Duration(entry.TimeoutSeconds)*time.Second - 100*time.Millisecond
	if t.Timeout > 0 {
		limit = min(limit, t.Timeout)
	}
	limited, cancel := context.WithCancel(ctx)
	defer cancel()
	if entry.Effect == capability.Read && !entry.NeedsApproval { // an abandoned write might still happen, and a person needs time
		defer time.AfterFunc(limit, cancel).Stop()
	}
	call := capability.Call{Capability: entry.ID, Arguments: arguments}
	request := gateway.Request{Binding: entry.Binding, Call: call, By: t.By, Progress: t.Progress}
	if t.Progress == nil {
		request.Progress = t.Run.Progress
	}
	reply, err := t.Run.Gateway.Call(limited, request)
	switch {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case limited.Err() != nil && reply.Source == nil:
		return Refusal(capability.Faultf(capability.Execute, "timeout", "%s gave no result within %v; ask for less", entry.Name, limit.Round(time.Second))), nil
	case err != nil:
		return Outcome{}, err
	case reply.Fault != nil && reply.Fault.Phase == capability.Persist:
		return Outcome{}, reply.Fault
	case reply.Source == nil:
		return Refusal(reply.Fault), nil
	}
	view, err := Page(reply.Handle, reply.Record, "", 0, t.ResultBytes)
	if err != nil {
		return Outcome{}, err
	}
	return outcome(view, reply.Handle, reply.Failure() != nil)
}
