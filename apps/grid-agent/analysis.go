package main

import (
	"strings"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/cli"
	"capstone/kernel/run"
)

func analysisCommand(app string) *cobra.Command {
	cmd := &cobra.Command{Use: "analysis", Short: "Follow a file of instructions in one conversation, and write a report"}
	converse(cmd, addRunFlags(cmd, app, "answer", "composite"), "instructions")
	return cmd
}

func reportCommand(app string) *cobra.Command {
	cmd := &cobra.Command{Use: "report", Short: "Answer a file of questions in one conversation, and write a report"}
	converse(cmd, addRunFlags(cmd, app, "answer", "composite"), "questions")
	return cmd
}

func genericCommand(app string) *cobra.Command {
	cmd := &cobra.Command{Use: "analysis-generic", Short: "Follow a file of instructions with any application, and print the composite output"}
	flags := addRunFlags(cmd, app, "composite")
	cmd.Flags().StringVar(&flags.options.App, "application", app, "a built-in `NAME` or a profile file")
	converse(cmd, flags, "instructions")
	return cmd
}

// converse makes cmd take the lines of a file through one conversation.
func converse(cmd *cobra.Command, flags *runFlags, fileFlag string) {
	file := cmd.Flags().String(fileFlag, "", "a text `FILE` with one turn on each line, or - for stdin")
	session.AddResumeFlag(cmd, &flags.options)
	cmd.Use += " --" + fileFlag + " FILE"
	cmd.Long = cmd.Short + ". Each turn knows the ones before it." + exitStatuses
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *file == "" && flags.options.Resume == "" {
			return cli.Usagef("give --%s FILE, or --resume ID", fileFlag)
		}
		out, err := session.Follow(cmd.Context(), flags.options, *file, cmd.ErrOrStderr())
		return flags.print(cmd, out, func() string { return pointAtReport(out, err) }, err)
	}
}

// pointAtReport returns the report's path, after the cause of any failure.
// Without a report it returns the answers themselves.
func pointAtReport(out run.Output, failure error) string {
	var parts []string
	if failure != nil {
		parts = append(parts, failure.Error())
	}
	for _, domain := range out.Domains {
		if domain.ReportRef != nil {
			return strings.Join(append(parts, session.ReportPath(out.Core.RunID)), "\n\n")
		}
	}
	for _, turn := range out.Core.Turns {
		parts = append(parts, turn.Question+"\n"+turn.Answer)
	}
	return strings.Join(parts, "\n\n")
}
