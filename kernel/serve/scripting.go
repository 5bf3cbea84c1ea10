package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/capability"
	"capstone/kernel/serve/script"
	"capstone/kernel/serve/token"
)

// The events that enclose a script's calls.
const (
	eventScriptStarted  = "script.started"
	eventScriptFinished = "script.finished"
)

const scriptFailed = "script_failed"

// maxScripts bounds the memory of all scripts together.
const maxScripts = 8

// scriptSlots gives a caller another slot only while it holds fewer than are
// free, so that one takes at most half, and a second half of the rest.
type scriptSlots struct {
	mu   sync.Mutex
	held map[string]int
	free int
}

func (s *scriptSlots) change(caller Caller, by int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if by > 0 && s.held[caller.holder()] >= s.free {
		return false
	}
	s.held[caller.holder()] += by
	s.free -= by
	return true
}

type (
	program struct {
		Script string `json:"script" jsonschema:"maxLength=65536"`
	}
	scriptCall struct {
		Tool   string `json:"tool"`
		Handle string `json:"handle,omitempty"`
		Error  string `json:"error,omitempty"`
	}
	scriptOutput struct {
		Printed string       `json:"printed" doc:"Not evidence: cite the calls' handles."`
		Calls   []scriptCall `json:"calls"`
	}
)

func scriptTool(worker []string) *Tool {
	slots := &scriptSlots{held: map[string]int{}, free: maxScripts}
	tool := NewTool("run_script", fmt.Sprintf("Run a Starlark (Python-like) script that makes up to %d calls in one round trip. "+
		`call(name, **arguments) returns {"handle", "result"} or {"error"}; json and math are loaded; print what you need. `+
		"There is no import, f-string, **, sum, round or %%.2f.", script.MaxCalls),
		token.Script, SharedRun, func(ctx context.Context, r *Request, in program) (scriptOutput, error) {
			if !slots.change(r.Caller, +1) {
				return scriptOutput{}, Refuse(Busy, "too many scripts are running; try again shortly")
			}
			defer slots.change(r.Caller, -1)
			return runScript(ctx, r, worker, in)
		})
	tool.relays = true
	return tool
}

func runScript(ctx context.Context, r *Request, worker []string, in program) (out scriptOutput, err error) {
	if err := errors.Join(r.Caller.Require(token.Read), r.Run.Record(eventScriptStarted, in)); err != nil {
		return out, err
	}
	out.Printed, err = script.Run(ctx, worker, in.Script, func(ctx context.Context, name string, arguments jsontext.Value) (jsontext.Value, error) {
		result, err := r.callFromScript(ctx, name, arguments)
		if err != nil {
			return nil, err
		}
		var body struct {
			Handle string `json:"handle"`
		}
		_ = json.Unmarshal(result.Body, &body) // a refusal has none
		out.Calls = append(out.Calls, scriptCall{fmt.Sprintf("%.64s", name), body.Handle, result.Code})
		r.Progress(capability.Progress{Done: int64(len(out.Calls)), Note: "calls made"})
		return result.Body, nil
	})
	if failure, ok := errors.AsType[*script.Failure](err); ok {
		err = capability.Faultf(capability.Execute, scriptFailed, "%v", failure).With("printed", out.Printed).With("calls", out.Calls)
	}
	ended := map[string]any{"calls": len(out.Calls), "failed": err != nil}
	return out, cmp.Or(r.Run.Record(eventScriptFinished, ended), err)
}

// callFromScript reaches the published capabilities and no other tool.
func (r *Request) callFromScript(ctx context.Context, name string, arguments jsontext.Value) (Result, error) {
	if r.Menu.unfiltered.Entry(name) == nil {
		return Refused(r.Menu.Catalog.Unknown(name)), nil
	}
	if err := cmp.Or(r.session.checkRoom(), r.Service.CheckDisk(r.Caller)); err != nil {
		return Result{}, err
	}
	r.session.bytes.Add(int64(len(arguments)))
	return r.callCapability(ctx, name, arguments, capability.MaxMessageBytes)
}
