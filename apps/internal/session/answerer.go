package session

import (
	"context"

	"github.com/spf13/cobra"

	"capstone/kernel/agent"
	"capstone/kernel/run"
)

// AddAnswerFlags adds the flags that choose who answers.
func AddAnswerFlags(cmd *cobra.Command, options *Options) {
	cmd.Flags().BoolVar(&options.Offline, "offline", false, "answer with the pack's planner, and send nothing to a model provider")
}

// withAnswerer is With for work that asks questions.
func withAnswerer(ctx context.Context, options Options, work func(*run.Run, run.Answerer) error) (*run.Run, error) {
	return With(ctx, options, func(r *run.Run) error { return work(r, agent.Offline) })
}
