package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/capability"
	"capstone/kernel/cli"
	"capstone/kernel/jobs"
	"capstone/kernel/policy"
	"capstone/kernel/run"
	"capstone/kernel/schema"
)

type submission struct {
	session.Options
	jobs.Order
	waiting
	questions, calls string
	wait             bool
}

func submitCommand(s *settings) *cobra.Command {
	var o submission
	cmd := &cobra.Command{
		Use:   "submit [CAPABILITY [JSON]]...",
		Short: "Queue a batch of questions, or one call to be split, and print the job's id",
		Long: `Queue a batch of questions, or one call to be split, and print the job's id.

Calls are chained as in capstone call. All but the last are made here and now.`,
		Example: `  capstone jobs submit --questions questions.txt --wait
  capstone jobs submit context.open '{"model_id":"case9241pegase"}' \
      analysis.run '{"context_ref":"{{r1:/context_ref}}","operation":"contingency.ac","options":{}}'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := o.read(s, args); err != nil {
				return err
			}
			return s.connect(nil, func(queue *jobs.Queue) error {
				t, err := o.submit(cmd, queue)
				switch {
				case err != nil:
					return err
				case o.wait:
					fmt.Fprintf(cmd.ErrOrStderr(), "The job %s has %d items.\n", t.Spec.ID, t.Spec.Items)
					return o.follow(cmd, s, queue, t)
				case s.json:
					return cli.PrintJSON(cmd.OutOrStdout(), jobs.Status{ID: t.Spec.ID, State: jobs.Queued, Items: t.Spec.Items})
				}
				fmt.Fprintf(cmd.ErrOrStderr(), "Queued %d items. Follow them with: capstone jobs wait %s\n", t.Spec.Items, t.Spec.ID)
				_, err = fmt.Fprintln(cmd.OutOrStdout(), t.Spec.ID)
				return err
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.questions, "questions", "", "a `FILE` with one question a line, or - for stdin; the offline planner answers each on its own")
	flags.StringVar(&o.calls, "calls", "", "a `FILE`, or - for stdin, with the calls as a JSON list of {capability, arguments}")
	flags.StringVar(&o.RunID, "run-id", "", "name of the job and of its run's folder (default: a new one)")
	flags.StringArrayVar(&o.Inputs, "file", nil, "a `FILE` of your own for the authority to open")
	flags.IntVar(&o.Parts, "parts", 0, "split the call into at most this many parts (default: the authority chooses)")
	flags.IntVar(&o.Attempts, "attempts", 5, "how often an item is tried before it is set aside")
	flags.DurationVar(&o.Lease, "lease", 20*time.Second, "how long a silent worker keeps its item")
	flags.IntVar(&o.Replicas, "replicas", 0, "how many servers keep the job (default: 3 in a cluster, or else 1)")
	flags.BoolVar(&o.wait, "wait", false, "follow the job to its end, as jobs wait does")
	flags.StringVar((*string)(&o.Owner), "for", "", "the served `CALLER` that the job belongs to")
	_ = flags.MarkHidden("for") // the flag exists
	o.addFlags(cmd)
	return cmd
}

func (o *submission) read(s *settings, args []string) (err error) {
	if o.App, o.Caller = "grid", o.Owner; o.Owner == "" {
		o.Caller = policy.CLI
	}
	switch {
	case len(s.apps) > 1:
		return cli.Usagef("a job has one --app")
	case min(len(args), 1)+min(len(o.questions), 1)+min(len(o.calls), 1) != 1:
		return cli.Usagef("give one of a capability, --calls FILE and --questions FILE")
	case o.Parts < 0 || o.Replicas < 0 || o.Replicas > 5 || o.Attempts < 1 || o.Lease < time.Second:
		return cli.Usagef("--parts cannot be negative, --replicas is at most 5, --attempts at least 1 and --lease at least 1s")
	case len(s.apps) == 1:
		o.App = s.apps[0]
	}
	if len(args) > 0 {
		o.Calls, err = session.ParseCalls(args)
		return err
	} else if o.calls != "" {
		err = o.readCalls()
	} else {
		o.Questions, err = session.ReadInstructions(o.questions)
	}
	for i, question := range o.Questions {
		if len(question) > run.MaxQuestionBytes {
			err = fmt.Errorf("question %d is longer than %d KiB", i+1, run.MaxQuestionBytes>>10)
		}
	}
	if err != nil {
		return cli.Usagef("cannot read %s: %w", o.calls+o.questions, err)
	}
	return nil
}

func (o *submission) readCalls() (err error) {
	file := os.Stdin
	if o.calls != "-" {
		if file, err = os.Open(o.calls); err != nil {
			return err
		}
		defer file.Close()
	}
	data, err := io.ReadAll(io.LimitReader(file, capability.MaxMessageBytes+1))
	if len(data) > capability.MaxMessageBytes {
		return fmt.Errorf("it is larger than %d MiB", capability.MaxMessageBytes>>20)
	} else if err = cmp.Or(err, schema.CheckSize(data)); err != nil {
		return err
	}
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &o.Calls, json.RejectUnknownMembers(true))
	for i := range o.Calls {
		if o.Calls[i].Arguments == nil {
			o.Calls[i].Arguments = []byte("{}")
		}
	}
	if err == nil && len(o.Calls) == 0 {
		return errors.New("it lists no calls")
	}
	return err
}

func (o *submission) submit(cmd *cobra.Command, queue *jobs.Queue) (t *jobs.Ticket, _ error) {
	r, err := session.With(cmd.Context(), o.Options, func(r *run.Run) (err error) {
		if t, err = queue.Submit(cmd.Context(), r, o.Order); err != nil {
			return err
		}
		return session.ErrSuspended
	})
	if t != nil {
		return t, nil
	} else if r != nil { // a job writes to no system, so this run records nothing worth its id
		err = errors.Join(err, os.RemoveAll(r.Store.Dir))
	}
	return nil, err
}
