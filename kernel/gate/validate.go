package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"capstone/kernel/approval"
	"capstone/kernel/host"
	"capstone/kernel/profile"
	"capstone/kernel/run"
)

// Validate runs the cases whose names contain only. app, if set, replaces the
// suite's application. The error says that the suite could not be run at all.
func (r *Runner) Validate(ctx context.Context, suite *Suite, app, only string) error {
	if app == "" {
		if app = suite.App; app == "" {
			return fmt.Errorf("%s names no app; add one, or pass --app", suite.path)
		} else if !slices.Contains(profile.Builtin(r.Builtin), app) {
			app = suite.locate(app)
		}
	}
	p, err := profile.Load(r.Builtin, app)
	if err != nil {
		return err
	}
	group := strings.TrimSuffix(filepath.Base(suite.path), filepath.Ext(suite.path))
	for _, c := range suite.Cases {
		if strings.Contains(c.Name, only) && ctx.Err() == nil {
			r.check(group, c.Name, "", func(check *Check) error { return r.runCase(ctx, suite, p, c, check) })
		}
	}
	return ctx.Err()
}

func (s *Suite) locate(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(filepath.Dir(s.path), file)
}

func (r *Runner) runCase(ctx context.Context, suite *Suite, p *profile.Profile, c Case, check *Check) (err error) {
	switch {
	case len(c.Approve) > 0 && !r.ApproveWrites:
		return skip("it writes; pass --approve-writes")
	case r.Provider != nil && (c.NoProvider || !slices.ContainsFunc(c.Steps, func(s Step) bool { return s.Ask != "" })):
		return skip("it is not for a provider")
	}
	app := r.open(p, io.Discard)
	defer app.Close()
	if len(c.Approve) > 0 {
		app.Approver = func(_ context.Context, request approval.Request) (string, error) {
			if slices.Contains(c.Approve, request.Capability) {
				return "suite:" + check.Group, nil
			}
			return "", nil
		}
	}
	app.Warm(ctx)
	trial := newTrial(c)
	if r.Provider != nil {
		answer, stop, err := r.Provider()
		if err != nil {
			return err
		}
		defer stop()
		trial.provider = answer
	}
	check.Run, err = r.inRun(app, func(current *run.Run) error {
		for _, file := range c.Files {
			if err := current.Attach(ctx, suite.locate(file)); err != nil {
				return err
			}
		}
		return trial.play(ctx, current, c.Steps)
	})
	if err == nil && c.Replay {
		err = replay(ctx, check.Run, app)
	}
	if err != nil {
		trial.checked = nil
	}
	r.cover(ctx, app, trial.checked, check.Group+": "+c.Name)
	return err
}

// cover enters all that the application publishes in the matrix, and the case under what it checked.
func (r *Runner) cover(ctx context.Context, app *host.Application, checked map[usage]bool, name string) {
	if r.Report.Coverage == nil {
		r.Report.Coverage = map[string]map[string][]string{}
	}
	for _, binding := range app.Bindings {
		description, err := binding.Describe(ctx)
		if err != nil {
			r.unlisted = cmp.Or(r.unlisted, err)
			continue
		}
		if r.Report.Coverage[description.Name] == nil {
			r.Report.Coverage[description.Name] = map[string][]string{}
		}
		for _, contract := range description.Contracts {
			cases := r.Report.Coverage[description.Name][contract.ID]
			if checked[usage{binding.Name, contract.ID}] {
				cases = append(cases, name)
			}
			r.Report.Coverage[description.Name][contract.ID] = cases
		}
	}
}

// CheckCoverage fails for each capability, of the packs that the suites used,
// that no passing case has checked.
func (r *Runner) CheckCoverage() {
	if r.unlisted != nil {
		r.check("coverage", "every pack starts", "", func(*Check) error { return r.unlisted })
	}
	for _, pack := range slices.Sorted(maps.Keys(r.Report.Coverage)) {
		matrix := r.Report.Coverage[pack]
		r.check("coverage", pack, "add a case that calls each with expect, or asks a question that uses it, with claims", func(c *Check) (err error) {
			c.Note = fmt.Sprintf("%d capabilities", len(matrix))
			for _, id := range slices.Sorted(maps.Keys(matrix)) {
				if len(matrix[id]) == 0 {
					err = errors.Join(err, fmt.Errorf("no passing case checks %s", id))
				}
			}
			return err
		})
	}
}
