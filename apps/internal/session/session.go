// Package session holds what the applications' commands share: opening an
// application and taking a question through a run.
package session

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/rs/zerolog"

	"capstone/apps/internal/provider"
	"capstone/configs"
	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/policy"
	"capstone/kernel/profile"
	"capstone/kernel/run"
)

// RunsRoot is the folder, under the current one, that runs go to.
const RunsRoot = "runs"

// LoadProfile reads a built-in profile or a profile file. A wrong one is a usage error.
func LoadProfile(nameOrFile string) (*profile.Profile, error) {
	p, err := profile.Load(configs.Profiles, nameOrFile)
	if err != nil {
		return nil, cli.Usagef("%w", err)
	}
	return p, nil
}

// Open returns the application for a built-in profile or a profile file, with
// its packs starting. The caller closes it.
func Open(ctx context.Context, nameOrFile string) (*host.Application, error) {
	p, err := LoadProfile(nameOrFile)
	if err != nil {
		return nil, err
	}
	app := host.New(p, childLog())
	app.Approver = terminalApprover()
	app.Warm(ctx)
	return app, nil
}

// childLog returns where the packs' and authorities' stderr goes. It is shown
// only on request, because a failure is already reported in one line.
func childLog() io.Writer {
	if os.Getenv("CAPSTONE_LOG") == "" {
		return io.Discard
	}
	return zerolog.New(zerolog.ConsoleWriter{Out: os.Stderr, NoColor: true}).With().Timestamp().Logger()
}

// Options says how to start a run.
type Options struct {
	App    string
	RunID  string // empty for a new one
	Inputs []string
	// Owner is the served caller that a new run is for, if any.
	Owner policy.Caller
	// Resume names an interrupted conversation to continue instead.
	Resume string
	// RootCopies keeps copies of the events, results and evidence at the run's root.
	RootCopies bool
	// Offline answers with the packs' planners, whatever else is configured.
	Offline bool
	// Online makes it an error that no provider is named.
	Online bool
	// Model overrides the provider settings of the environment.
	Model provider.Flags
	// Answerer, if set, answers in place of any planner or model.
	Answerer run.Answerer
}

// ErrSuspended, returned by the work on a run, leaves the run resumable.
var ErrSuspended = errors.New("interrupted")

// With starts a run, passes it to work and closes it. The run is nil if it
// could not start.
func With(ctx context.Context, options Options, work func(*run.Run) error) (*run.Run, error) {
	for _, input := range options.Inputs {
		if _, err := os.Stat(input); err != nil {
			return nil, cli.Usagef("cannot read %s: %w", input, errors.Unwrap(err))
		}
	}
	app, err := Open(ctx, options.App)
	if err != nil {
		return nil, err
	}
	defer app.Close()
	r, err := start(options, app)
	if errors.Is(err, run.ErrBadID) {
		return nil, &cli.Exit{Status: 2, Cause: err}
	} else if err != nil {
		return nil, err
	}
	var bar cli.Bar
	defer bar.Clear()
	r.RootCopies, r.Progress = options.RootCopies, func(p capability.Progress) { bar.Show(int(p.Done), int(p.Total), p.Note) }
	for _, input := range options.Inputs {
		err = errors.Join(err, r.Attach(ctx, input))
	}
	if err == nil {
		err = work(r)
	}
	if err != nil && errors.Is(ctx.Err(), err) {
		err = context.Cause(ctx) // which names the signal
	}
	go app.Close() // the packs end while the run is sealed
	if errors.Is(err, ErrSuspended) || err != nil && ctx.Err() != nil || options.Resume != "" && IsUsage(err) {
		return r, errors.Join(err, r.Suspend())
	}
	if err != nil {
		r.Fail()
	}
	return r, errors.Join(err, r.Close())
}

func start(options Options, app *host.Application) (*run.Run, error) {
	switch {
	case options.Resume == "":
		return run.CreateFor(options.Owner, RunsRoot, cmp.Or(options.RunID, run.NewID()), app)
	case options.RunID != "" || len(options.Inputs) > 0:
		return nil, cli.Usagef("a resumed run keeps its own name and files")
	}
	return run.Resume(RunsRoot, filepath.Base(options.Resume), app) // its folder names it too
}

// Ask answers one question in a run of its own. Unless the command line was
// wrong, the output says what happened even when there is an error.
func Ask(ctx context.Context, options Options, question string) (*run.Run, run.Output, error) {
	options.RunID = cmp.Or(options.RunID, run.NewID())
	r, err := withAnswerer(ctx, options, func(r *run.Run, answer run.Answerer) error {
		_, err := r.Ask(ctx, question, func(ctx context.Context, r *run.Run, question string) (claim.Draft, error) {
			defer func() { go r.App.Close() }() // checking and sealing the only turn need no pack
			return answer(ctx, r, question)
		})
		return err
	})
	if r == nil {
		return nil, run.FailedOutput(options.RunID, question, err), err
	}
	if len(r.Turns()) == 0 {
		return r, run.FailedOutput(r.Info.ID, question, err), err
	}
	return r, r.Output(), err
}

// IsUsage reports whether err is a wrong command line, after which stdout stays empty.
func IsUsage(err error) bool {
	exit, ok := errors.AsType[*cli.Exit](err)
	return ok && exit.Status == 2
}
