package script

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	starjson "go.starlark.net/lib/json"
	"go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

type worker struct {
	to      *jsontext.Encoder
	replies chan string
	printed int
}

// Work is the whole job of a worker's process: it reads a script and runs it.
func Work(in io.Reader, out io.Writer) error {
	boundMemory()
	from := jsontext.NewDecoder(in)
	var source string
	if err := json.UnmarshalDecode(from, &source); err != nil {
		return err
	}
	w := &worker{to: jsontext.NewEncoder(out, jsontext.AllowInvalidUTF8(true)), replies: make(chan string)}
	go func() {
		for {
			reply, err := from.ReadValue()
			if err != nil {
				os.Exit(1) // the server has gone
			}
			w.replies <- string(reply)
		}
	}()
	thread := &starlark.Thread{Print: w.print} // with no Load, a script reaches no file
	thread.SetMaxExecutionSteps(maxSteps)
	dialect := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
	_, err := starlark.ExecFileOptions(dialect, thread, "script", source,
		starlark.StringDict{"call": starlark.NewBuiltin("call", w.call), "json": starjson.Module, "math": math.Module})
	var end message
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		end.Failure = fmt.Sprintf("%.1500s", failure.Backtrace())
	} else if err != nil {
		end.Failure = fmt.Sprintf("%.1500s", err)
	}
	return json.MarshalEncode(w.to, end)
}

func (w *worker) print(_ *starlark.Thread, line string) {
	if w.printed > maxPrintedBytes {
		return
	}
	if w.printed += len(line) + 1; w.printed > maxPrintedBytes {
		line = fmt.Sprintf("(the rest is left out: a script may print %d bytes)", maxPrintedBytes)
	}
	_ = json.MarshalEncode(w.to, message{Printed: line + "\n"}) // a lost server ends this process
}

// call is call(name, **arguments), or call(name, arguments) with a dict.
func (w *worker) call(thread *starlark.Thread, fn *starlark.Builtin, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var name string
	given, arguments := new(starlark.Dict), new(starlark.Dict)
	if err := starlark.UnpackPositionalArgs(fn.Name(), args, nil, 1, &name, &given); err != nil {
		return nil, err
	}
	for _, pair := range append(given.Items(), keywords...) {
		if err := arguments.SetKey(pair[0], pair[1]); err != nil {
			return nil, err
		}
	}
	encoded, err := starlark.Call(thread, starjson.Module.Members["encode"], starlark.Tuple{arguments}, nil)
	if err != nil {
		return nil, err
	}
	text, _ := starlark.AsString(encoded)
	if len(text)+len(name) > maxArgumentBytes {
		return nil, fmt.Errorf("the arguments are larger than %d MiB", maxArgumentBytes>>20)
	}
	if err := json.MarshalEncode(w.to, message{Call: name, Arguments: jsontext.Value(text)}); err != nil {
		return nil, err
	}
	return starlark.Call(thread, starjson.Module.Members["decode"], starlark.Tuple{starlark.String(<-w.replies)}, nil)
}

// boundMemory ends the process soon after its heap passes the bound. Where the
// system can, it also refuses a single allocation far beyond it.
func boundMemory() {
	debug.SetMemoryLimit(maxMemoryBytes / 2)
	debug.SetMaxStack(maxMemoryBytes / 4)
	limitData(2 * maxMemoryBytes)
	go func() {
		heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		for range time.Tick(2 * time.Millisecond) {
			if metrics.Read(heap); heap[0].Value.Uint64() > maxMemoryBytes {
				fmt.Fprintln(os.Stderr, "out of memory")
				os.Exit(1)
			}
		}
	}()
}
