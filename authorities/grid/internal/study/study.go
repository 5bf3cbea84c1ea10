// Package study says what an analysis is, so that each is declared once and
// serves the protocol and the command line alike.
package study

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/suggest"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/schema"
	"capstone/kernel/table"
)

// Status is how a study ended.
type Status string

// A Partial study has results, but not for everything that it was asked.
const (
	Succeeded    Status = "succeeded"
	Partial      Status = "partial"
	Failed       Status = "failed"
	NonConverged Status = "non_converged"
	Infeasible   Status = "infeasible"
)

// Solved reports whether a study with this status has values to give.
func (s Status) Solved() bool { return s == Succeeded || s == Partial }

// Outcome is what a study found. It holds no timings or paths, so equal input
// gives an equal outcome.
type Outcome struct {
	Status Status
	// Summary is keyed by names that end in their unit, as columns do.
	Summary     map[string]any
	Assumptions []string
	Tables      []*table.Table
}

// Job is one run of a study. It ends when the caller cancels.
type Job struct {
	context.Context
	Net *network.Network
	// Threads is how many cores the study may use. Results do not depend on it.
	Threads int
	// Progress is never nil, and is safe for concurrent use.
	Progress func(done, total int, note string)
	// Files holds the user's files, by the names that options use.
	Files fs.FS
	// Create makes a new file for the user. It is nil where a study may not write.
	Create func(name string) (io.WriteCloser, error)
	// Loaded, if set, hears when a study has read its files, so that timings can tell reading from solving.
	Loaded func()
	// Division is set, for a Divisible study, while it is shared among machines. See batch.Divisible.
	Division *authority.Division
	// Chunks, if set, limits a batch to one part.
	Chunks *Chunks
}

// Chunks is a range of the chunks of a batch, which notes how it is cut.
type Chunks struct {
	From, To    int
	Items, Size int
}

// Quiet returns the job with its progress unreported, for a part of a study that counts its own.
func (j Job) Quiet() *Job {
	j.Progress = func(int, int, string) {}
	return &j
}

// Spec describes an operation.
type Spec struct {
	ID, Title string
	// Pandapower names the function that does the same there, if one does.
	Pandapower string
	// FailsAsError makes a study with no solution a protocol error, not a result.
	FailsAsError bool
	// Divisible says that the study honours Job.Division.
	Divisible bool
	// TakesBadData studies can run on a network that fails validation.
	TakesBadData bool
}

// Operation is a study that can be run by name.
type Operation struct {
	Spec
	OptionsSchema func() jsontext.Value
	// Prepare checks the options and returns the study to run.
	Prepare func(options jsontext.Value) (func(*Job) (*Outcome, error), error)
}

// Define declares an operation, whose options' schema follows from O. run may
// return network.Problems or a *capability.Fault. A study that finds no
// solution is not an error: it returns that status.
func Define[O any](spec Spec, run func(*Job, O) (*Outcome, error)) Operation {
	operation := Operation{Spec: spec, OptionsSchema: sync.OnceValue(schema.Input[O])}
	checker := schema.NewChecker(operation.OptionsSchema)
	operation.Prepare = func(raw jsontext.Value) (func(*Job) (*Outcome, error), error) {
		var options O
		err := checker.Decode(raw, &options)
		var given map[string]any
		_ = json.Unmarshal(raw, &given) // the checker reports what is not an object
		if breach, ok := errors.AsType[*schema.Breach](err); ok {
			err = cmp.Or(operation.unknownOption(given), BadOptions("%s: %v", spec.ID, breach))
		}
		return func(job *Job) (*Outcome, error) {
			options, stored := options, []string(nil)
			if _, follows := any(options).(interface{ FollowsStoredOptions() }); follows {
				stored = ApplyStored(job.Net, given, &options)
			}
			outcome, err := run(job, options)
			if err == nil {
				outcome.Assumptions = append(outcome.Assumptions, stored...)
				outcome.HideUnscaled(job.Net)
			}
			return outcome, err
		}, err
	}
	return operation
}

// unknownOption returns a fault for the first of these that the operation does not have, or nil.
func (o Operation) unknownOption(given map[string]any) *capability.Fault {
	var known struct {
		Properties map[string]jsontext.Value `json:"properties"`
	}
	_ = json.Unmarshal(o.OptionsSchema(), &known) // it is generated
	names := slices.Sorted(maps.Keys(known.Properties))
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if known.Properties[name] == nil {
			return BadOptions("%s has no option %q%s", o.ID, name, suggest.Clause(suggest.Nearest(name, names))).
				With("fields", []string{name}).With("allowed_fields", names)
		}
	}
	return nil
}

// Around returns the operation with each of its runs wrapped.
func (o Operation) Around(wrap func(func(*Job) (*Outcome, error)) func(*Job) (*Outcome, error)) Operation {
	prepare := o.Prepare
	o.Prepare = func(options jsontext.Value) (func(*Job) (*Outcome, error), error) {
		run, err := prepare(options)
		return wrap(run), err
	}
	return o
}

// BadOptions returns the fault for options that cannot be used.
func BadOptions(format string, args ...any) *capability.Fault {
	return capability.Faultf(capability.Validate, "analysis_options_invalid", format, args...)
}

// Missing returns the fault for a network that lacks what the study needs.
func Missing(format string, args ...any) *capability.Fault {
	return capability.Faultf(capability.Resolve, "analysis_prerequisite_missing", format, args...)
}
