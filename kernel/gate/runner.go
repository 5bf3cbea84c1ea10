// Package gate checks applications through their real processes: any pack for
// conformance, and suites of questions and calls for their expected values.
package gate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"capstone/kernel/host"
	"capstone/kernel/profile"
	"capstone/kernel/run"
)

// Runner runs checks and collects their outcomes. Each works in a scratch
// folder with a state of its own, which is kept only if something fails.
type Runner struct {
	Report Report
	// Builtin holds the built-in profiles.
	Builtin fs.FS
	// Provider, if set, returns the answerer for each case, in place of planners and scripts.
	Provider func() (answer run.Answerer, stop func(), err error)
	// ApproveWrites lets a case approve the writes that it lists. Otherwise it is skipped.
	ApproveWrites bool

	dir      string
	scratch  int
	unlisted error // why a pack is missing from the coverage matrix
}

// NewRunner returns a runner, which the caller closes.
func NewRunner(builtin fs.FS) (*Runner, error) {
	dir, err := os.MkdirTemp("", "capstone-gate-")
	return &Runner{Report: Report{Schema: Schema, OK: true}, Builtin: builtin, dir: dir}, err
}

// Close removes the scratch folder, unless a failure points into it.
func (r *Runner) Close() error {
	if !r.Report.OK {
		return nil
	}
	return os.RemoveAll(r.dir)
}

// skip is the error of a check that does not apply.
type skip string

func (s skip) Error() string { return string(s) }

// check runs fn and reports whether it passed. Each line of its error is one problem.
func (r *Runner) check(group, name, repair string, fn func(*Check) error) bool {
	c, start := Check{Group: group, Name: name, Status: Passed}, time.Now()
	err := fn(&c)
	c.Seconds = time.Since(start).Round(time.Millisecond).Seconds()
	if reason, skipped := errors.AsType[skip](err); skipped {
		c.Status, c.Note = Skipped, string(reason)
	} else if err != nil {
		c.Status, c.Problems, c.Repair, r.Report.OK = Failed, strings.Split(err.Error(), "\n"), repair, false
	}
	if c.Status != Failed {
		c.Run = ""
	}
	r.Report.Checks = append(r.Report.Checks, c)
	return c.Status == Passed
}

func (r *Runner) newName() string {
	r.scratch++
	return fmt.Sprint(r.scratch)
}

func (r *Runner) open(p *profile.Profile, log io.Writer) *host.Application {
	app := host.New(p, log)
	app.State = filepath.Join(r.dir, "state", r.newName())
	return app
}

// inRun passes a new run to work, and returns its folder once it is sealed and verified.
func (r *Runner) inRun(app *host.Application, work func(*run.Run) error) (dir string, err error) {
	current, err := run.Create(filepath.Join(r.dir, "runs"), r.newName(), app)
	if err != nil {
		return "", err
	}
	dir = current.Store.Dir
	if err := errors.Join(work(current), current.Close()); err != nil {
		return dir, err
	}
	report, err := run.Verify(dir)
	if err != nil {
		return dir, err
	}
	return dir, problemsOf(report)
}

// replay repeats a run's calls and reports the results that differ.
func replay(ctx context.Context, dir string, app *host.Application) error {
	report := new(run.Report)
	if _, err := run.Recompute(ctx, dir, app, report); err != nil {
		return err
	}
	return problemsOf(report)
}

func problemsOf(report *run.Report) (err error) {
	for _, problem := range report.Problems[:min(len(report.Problems), 10)] {
		err = errors.Join(err, fmt.Errorf("%s: %s", problem.File, problem.Message))
	}
	return err
}
