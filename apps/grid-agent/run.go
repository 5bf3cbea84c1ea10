package main

import (
	"errors"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/cli"
	"capstone/kernel/run"
)

const exitStatuses = "\n\nExit status: 0 answered or declined; 1 failed, with an object that says why; 2 wrong usage."

// envelope is the default output.
type envelope struct {
	QuestionID string `json:"question_id"`
	Answer     string `json:"answer_output"`
}

// runFlags is what every command that answers has in common.
type runFlags struct {
	options         session.Options
	network, output string
}

// addRunFlags adds the flags; the first of outputs is the default.
func addRunFlags(cmd *cobra.Command, app string, outputs ...string) *runFlags {
	f := &runFlags{options: session.Options{App: app}}
	session.AddAnswerFlags(cmd, &f.options)
	cmd.Flags().StringVar(&f.options.RunID, "question-id", "", "name of the run's folder (default: a new one)")
	cmd.Flags().StringVar(&f.network, "network", "", "a network `FILE` for questions that name no other")
	cmd.Flags().StringArrayVar(&f.options.Inputs, "file", nil, "a further `FILE`, such as a profile, measurements or a list of outages")
	cli.Choice(cmd, &f.output, "output", "what to print", outputs...)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		for name, value := range map[string]string{"question-id": f.options.RunID, "network": f.network} {
			if cmd.Flags().Changed(name) && value == "" {
				return cli.Usagef("--%s is empty", name)
			}
		}
		if f.network != "" {
			f.options.Inputs = append(f.options.Inputs, f.network) // last, so that it is the default
		}
		return nil
	}
	return f
}

// print writes the command's one object, unless err is a wrong command line.
func (f *runFlags) print(cmd *cobra.Command, out run.Output, answer func() string, err error) error {
	switch {
	case session.IsUsage(err):
		return err
	case f.output == "composite":
		return errors.Join(err, cli.PrintJSON(cmd.OutOrStdout(), out))
	}
	return errors.Join(err, cli.PrintJSON(cmd.OutOrStdout(), envelope{out.Core.RunID, answer()}))
}

func runCommand(app string) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run QUESTION",
		Short: "Answer one question",
		Long:  "Answer one question, and keep its evidence under ./runs/ID." + exitStatuses,
		Example: `  grid-agent run "Run an AC power flow on the IEEE 39-bus network and report active power losses."
  grid-agent run --network feeder.json --output composite "Which bus has the lowest voltage?"`,
		Args: session.OneQuestion,
	}
	flags := addRunFlags(cmd, app, "answer", "composite")
	flags.options.RootCopies = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		_, out, err := session.Ask(cmd.Context(), flags.options, args[0])
		return flags.print(cmd, out, func() string { return out.Core.Turns[0].Answer }, err)
	}
	return cmd
}
