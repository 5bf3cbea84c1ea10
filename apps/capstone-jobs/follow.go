package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"capstone/apps/internal/session"
	"capstone/kernel/capability"
	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/jobs"
)

// withJob passes a job that is still open, and its server, to work. One that has ended goes to ended.
func (s *settings) withJob(id string, ended func(*jobs.Status) error, work func(*jobs.Queue, *jobs.Ticket) error) error {
	t, err := jobs.Load(host.StateDir(), id)
	if err != nil {
		return err
	} else if t.Final != nil {
		return ended(t.Final)
	}
	return s.connect(t, func(queue *jobs.Queue) error { return work(queue, t) })
}

func statusCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:     "status [JOB]",
		Aliases: []string{"list"},
		Short:   "Show how far a job has come, or list the jobs submitted from here",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return s.list(cmd.OutOrStdout())
			}
			show := func(status *jobs.Status) error { return s.print(cmd.OutOrStdout(), status) }
			return s.withJob(args[0], show, func(queue *jobs.Queue, t *jobs.Ticket) error {
				status, err := queue.Status(cmd.Context(), t)
				if err != nil {
					return err
				}
				return show(status)
			})
		},
	}
}

func (s *settings) list(w io.Writer) error {
	rows, objects := [][]string{{"job_id", "state", "items", "application", "submitted"}}, []map[string]any{}
	for _, t := range jobs.List(host.StateDir()) {
		state := jobs.State("open")
		if t.Final != nil {
			state = t.Final.State
		}
		row, object := []string{}, map[string]any{}
		for i, value := range []any{t.Spec.ID, state, t.Spec.Items, t.Notice.Application, t.Spec.Submitted.Format(time.RFC3339)} {
			row, object[rows[0][i]] = append(row, fmt.Sprint(value)), value
		}
		rows, objects = append(rows, row), append(objects, object)
	}
	if s.json {
		return cli.PrintJSON(w, objects)
	}
	return cli.PrintTable(w, "", rows)
}

func cancelCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "cancel JOB",
		Short: "Stop a job's workers, and close its run without a result",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ended := func(status *jobs.Status) error {
				if status.State != jobs.Cancelled {
					return capability.Faultf(capability.Validate, "job_ended", "the job %s has already ended: %s", status.ID, status.State)
				}
				return s.print(cmd.OutOrStdout(), status)
			}
			return s.withJob(args[0], ended, func(queue *jobs.Queue, t *jobs.Ticket) error {
				app, err := session.Open(cmd.Context(), t.Profile)
				if err != nil {
					return err
				}
				defer app.Close()
				status, err := queue.Cancel(cmd.Context(), t, app)
				if err != nil {
					return err
				}
				return ended(status)
			})
		},
	}
}

// waiting is the flags of following a job.
type waiting struct {
	work, retry, tethered bool
	timeout               time.Duration
}

func (w *waiting) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&w.work, "work", false, "work on the job while waiting (default: true with the embedded server)")
	cmd.Flags().DurationVar(&w.timeout, "timeout", 0, "stop waiting after this long; the job goes on")
}

func waitCommand(s *settings) *cobra.Command {
	var w waiting
	cmd := &cobra.Command{
		Use:   "wait JOB",
		Short: "Follow a job, and merge its results into its run",
		Long: `Follow a job, and merge its results into its run. Interrupting leaves the job as it is.

Exit status: 0 completed; 1 incomplete, failed, cancelled or left; 2 wrong usage.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return s.withJob(args[0], func(status *jobs.Status) error { return s.conclude(cmd.OutOrStdout(), status) },
				func(queue *jobs.Queue, t *jobs.Ticket) error { return w.follow(cmd, s, queue, t) })
		},
	}
	w.addFlags(cmd)
	cmd.Flags().BoolVar(&w.retry, "retry", false, "try the items that were set aside again")
	cmd.Flags().BoolVar(&w.tethered, "until-stdin-closes", false, "stop waiting then, as a server's child must")
	_ = cmd.Flags().MarkHidden("until-stdin-closes") // the flag exists
	return cmd
}

func (w *waiting) follow(cmd *cobra.Command, s *settings, queue *jobs.Queue, t *jobs.Ticket) error {
	app, err := session.Open(cmd.Context(), t.Profile)
	if err != nil {
		return err
	}
	defer app.Close()
	following, leave := context.WithCancel(cmd.Context())
	defer leave()
	if w.timeout > 0 {
		defer time.AfterFunc(w.timeout, leave).Stop()
	}
	if w.tethered {
		go func() {
			_, _ = io.Copy(io.Discard, cmd.InOrStdin())
			leave()
		}()
	}
	group, ctx := errgroup.WithContext(following)
	if w.work || t.Server == "" && !cmd.Flags().Changed("work") {
		worker, err := newWorker(queue, io.Discard, app)
		if err != nil {
			return err
		}
		worker.Only = t.Notice.Token()
		group.Go(func() error { return worker.Run(ctx) })
	}
	display := progress{out: cmd.ErrOrStderr(), terminal: isatty.IsTerminal(os.Stderr.Fd())}
	status, err := queue.Wait(ctx, t, jobs.Waiter{App: app, Reports: session.ReportFormats(), Retry: w.retry, Progress: display.show})
	display.clear()
	left := following.Err() != nil
	leave()
	switch trouble := group.Wait(); {
	case status != nil && (err == nil || t.Final != nil):
		return errors.Join(s.conclude(cmd.OutOrStdout(), status), err)
	case left:
		return fmt.Errorf("the job is still open; attach again with: capstone jobs wait %s", t.Spec.ID)
	case trouble != nil && !errors.Is(trouble, context.Canceled):
		return trouble
	}
	return err
}
