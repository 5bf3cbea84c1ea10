package main

import (
	"errors"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/cli"
)

// envelope is the default output.
type envelope struct {
	QuestionID string `json:"question_id"`
	Answer     string `json:"answer_output"`
}

func runCommand(app string) *cobra.Command {
	options := session.Options{App: app}
	var network, output string
	cmd := &cobra.Command{
		Use:   "run QUESTION",
		Short: "Answer one question",
		Long: `Answer one question, and keep its evidence under ./runs/ID.

Exit status: 0 answered or declined; 1 failed, with an object that says why; 2 wrong usage.`,
		Example: `  grid-agent run "Run an AC power flow on the IEEE 39-bus network and report active power losses."
  grid-agent run --network feeder.json --output composite "Which bus has the lowest voltage?"`,
		Args: session.OneQuestion,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("question-id") && options.RunID == "" {
				return cli.Usagef("--question-id is empty")
			}
			if network != "" {
				options.Inputs = []string{network}
			}
			_, out, err := session.Ask(cmd.Context(), options, args[0])
			if session.IsUsage(err) {
				return err
			}
			if output == "composite" {
				return errors.Join(err, cli.PrintJSON(cmd.OutOrStdout(), out))
			}
			return errors.Join(err, cli.PrintJSON(cmd.OutOrStdout(), envelope{out.Core.RunID, out.Core.Turns[0].Answer}))
		},
	}
	cmd.Flags().Bool("offline", false, "answer with the pack's planner, and send nothing to a model provider")
	cmd.Flags().StringVar(&options.RunID, "question-id", "", "name of the run's folder (default: a new one)")
	cmd.Flags().StringVar(&network, "network", "", "a network `FILE` for questions that name no other")
	cli.Choice(cmd, &output, "output", "what to print", "answer", "composite")
	return cmd
}
