// Package script runs Starlark that can make calls and do nothing else. The
// interpreter cannot bound its own memory, so each script gets a process.
package script

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The bounds on one script.
const (
	MaxCalls = 500

	maxSteps         = 20_000_000
	maxTime          = 2 * time.Minute
	maxMemoryBytes   = 256 << 20
	maxPrintedBytes  = 16_000
	maxArgumentBytes = 1 << 20
)

// Failure is a script's own fault: an error in it, or a bound that it met.
type Failure struct{ Reason string }

func (f *Failure) Error() string { return f.Reason }

// message is what a worker writes. It is a line to print, a call, or else the end.
type message struct {
	Printed   string         `json:"printed,omitempty"`
	Call      string         `json:"call,omitempty"`
	Arguments jsontext.Value `json:"arguments,omitzero"`
	Failure   string         `json:"failure,omitempty"`
}

// Caller makes one of a script's calls and returns what the script sees of it.
type Caller func(ctx context.Context, name string, arguments jsontext.Value) (jsontext.Value, error)

// Run runs a script in a new process of worker, and returns what it printed, even if it failed.
func Run(ctx context.Context, worker []string, source string, call Caller) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, maxTime, &Failure{fmt.Sprintf("the script ran for more than %v", maxTime)})
	defer cancel()
	var said strings.Builder
	cmd := exec.CommandContext(ctx, worker[0], worker[1:]...)
	cmd.Env, cmd.Stderr = []string{"GOMAXPROCS=2", "GOTRACEBACK=none"}, &said
	in, err1 := cmd.StdinPipe()
	out, err2 := cmd.StdoutPipe()
	if err := errors.Join(err1, err2, cmd.Start()); err != nil {
		return "", err
	}
	printed, err := converse(ctx, jsontext.NewEncoder(in), jsontext.NewDecoder(out), source, call)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	cancel()
	_ = cmd.Wait() // it has ended, or has just been killed
	if errors.Is(err, errGone) && (strings.Contains(said.String(), "memory") || strings.Contains(said.String(), "stack")) {
		err = &Failure{fmt.Sprintf("the script needed more than %d MiB of memory", maxMemoryBytes>>20)}
	}
	return printed, err
}

var errGone = errors.New("the script's process stopped")

func converse(ctx context.Context, to *jsontext.Encoder, from *jsontext.Decoder, source string, call Caller) (printed string, _ error) {
	if json.MarshalEncode(to, source) != nil {
		return "", errGone
	}
	for calls := 0; ; {
		var next message
		switch err := json.UnmarshalDecode(from, &next); {
		case err != nil:
			return printed, errGone
		case next.Printed != "":
			printed += next.Printed
		case next.Failure != "":
			return printed, &Failure{next.Failure}
		case next.Arguments == nil:
			return printed, nil
		case calls == MaxCalls:
			return printed, &Failure{fmt.Sprintf("the script made more than %d calls", MaxCalls)}
		default:
			calls++
			result, err := call(ctx, next.Call, next.Arguments)
			if err != nil {
				return printed, err
			} else if to.WriteValue(result) != nil {
				return printed, errGone
			}
		}
	}
}
