// Package session holds what the applications' commands share: opening an
// application and taking a question through a run.
package session

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/rs/zerolog"

	"capstone/configs"
	"capstone/kernel/agent"
	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/profile"
	"capstone/kernel/run"
)

// RunsRoot is the folder, under the current one, that runs go to.
const RunsRoot = "runs"

// Open returns the application for a built-in profile or a profile file, with
// its packs starting. The caller closes it.
func Open(ctx context.Context, nameOrFile string) (*host.Application, error) {
	p, err := profile.Load(configs.Profiles, nameOrFile)
	if err != nil {
		return nil, &cli.Exit{Status: 2, Cause: err}
	}
	app := host.New(p, childLog())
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
}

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
	if options.RunID == "" {
		options.RunID = run.NewID()
	}
	r, err := run.Create(RunsRoot, options.RunID, app)
	if errors.Is(err, run.ErrBadID) {
		return nil, &cli.Exit{Status: 2, Cause: err}
	} else if err != nil {
		return nil, err
	}
	for _, input := range options.Inputs {
		err = errors.Join(err, r.Attach(input))
	}
	if err == nil {
		err = work(r)
	}
	if err != nil {
		r.Fail()
	}
	return r, errors.Join(err, r.Close())
}

// Ask answers one question in a run of its own. Unless the command line was
// wrong, the output says what happened even when there is an error.
func Ask(ctx context.Context, options Options, question string) (*run.Run, run.Output, error) {
	r, err := With(ctx, options, func(r *run.Run) error {
		_, err := r.Ask(ctx, question, agent.Offline)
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
