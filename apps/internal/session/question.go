package session

import (
	"strings"

	"github.com/spf13/cobra"

	"capstone/kernel/cli"
)

// OneQuestion accepts a command line with exactly one question.
func OneQuestion(_ *cobra.Command, args []string) error {
	if len(args) != 1 || strings.TrimSpace(args[0]) == "" {
		return cli.Usagef("give one question, in quotes")
	}
	return nil
}

// AddResumeFlag adds the flag that continues an interrupted conversation.
func AddResumeFlag(cmd *cobra.Command, options *Options) {
	cmd.Flags().StringVar(&options.Resume, "resume", "", "continue the interrupted run with this `ID` after its last finished turn")
}
