package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/configs"
	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/jobs"
	"capstone/kernel/profile"
	"capstone/kernel/signing"
)

func newWorker(queue *jobs.Queue, log io.Writer, apps ...*host.Application) (*jobs.Worker, error) {
	signer, err := signing.Own(host.StateDir())
	machine, _ := os.Hostname() // the name is only for people
	return &jobs.Worker{Queue: queue, Signer: signer, Apps: apps, Name: fmt.Sprintf("%s-%d", machine, os.Getpid()),
		Log: func(format string, args ...any) { fmt.Fprintln(log, cli.Plain(fmt.Sprintf(format, args...))) }}, err
}

func workerCommand(s *settings) *cobra.Command {
	var name string
	var threads int
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Work on the items of jobs, until interrupted",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if threads < 0 {
				return cli.Usagef("--threads cannot be negative")
			} else if threads > 0 {
				_ = os.Setenv("GOMAXPROCS", strconv.Itoa(threads)) // which authorities inherit
			}
			apps, err := s.openApps(cmd)
			for _, app := range apps {
				defer app.Close()
			}
			if err != nil {
				return err
			}
			return s.connect(nil, func(queue *jobs.Queue) error {
				worker, err := newWorker(queue, cmd.ErrOrStderr(), apps...)
				if err != nil {
					return err
				}
				worker.Name = cmp.Or(name, worker.Name)
				return worker.Run(cmd.Context())
			})
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "what to call this worker (default: the host's name and the process id)")
	cmd.Flags().IntVar(&threads, "threads", 0, "how many cores an item may use (default: all)")
	return cmd
}

// openApps opens the named applications, or else each built-in one whose programs are installed.
func (s *settings) openApps(cmd *cobra.Command) (apps []*host.Application, _ error) {
	names := s.apps
	if len(names) == 0 {
		names = profile.Builtin(configs.Profiles)
	}
	var broken error
	for _, name := range names {
		app, err := session.Open(cmd.Context(), name)
		if err != nil {
			return apps, err
		}
		if _, err := jobs.Engine(cmd.Context(), app); err != nil {
			app.Close()
			broken = errors.Join(broken, err)
			continue
		}
		apps = append(apps, app)
	}
	if len(apps) > 0 && len(s.apps) == 0 {
		return apps, nil
	}
	return apps, broken
}

func workersCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "workers",
		Short: "List the workers that are alive",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			trusted, err := signing.Trusted(host.StateDir())
			if err != nil {
				return err
			}
			return s.connect(nil, func(queue *jobs.Queue) error {
				workers, err := queue.Workers(cmd.Context())
				switch {
				case err != nil:
					return err
				case s.json:
					return cli.PrintJSON(cmd.OutOrStdout(), workers)
				case len(workers) == 0:
					_, err := fmt.Fprintln(cmd.OutOrStdout(), "No worker is alive. Start one with: capstone worker")
					return err
				}
				rows := [][]string{{"worker", "applications", "up", "done", "job", "trusted", "key"}}
				for _, w := range workers {
					rows = append(rows, []string{w.Name, strings.Join(slices.Sorted(maps.Keys(w.Engines)), ","), time.Since(w.Started).Round(time.Second).String(),
						strconv.Itoa(w.Done), cmp.Or(w.Job, "idle"), strconv.FormatBool(slices.Contains(trusted, w.Key)), w.Key.String()})
				}
				return cli.PrintTable(cmd.OutOrStdout(), "", rows)
			})
		},
	}
}
