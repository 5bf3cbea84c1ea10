package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/cli"
	"capstone/kernel/conversation"
	"capstone/kernel/run"
)

const chatHelp = `Ask one question on each line. /claims shows the evidence for the last answer.
/quit or Ctrl-D ends the conversation and writes its report. Ctrl-C leaves it to be resumed.`

func chatCommand(app *string) *cobra.Command {
	var options session.Options
	var output string
	cmd := &cobra.Command{
		Use:   "chat",
		Short: "Hold a conversation, in which each turn knows the ones before it",
		Long:  chatHelp,
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.App = *app
			talk := chat{answers: cmd.OutOrStdout(), prompts: cmd.ErrOrStderr()}
			if output == "composite" {
				talk.answers = talk.prompts
			}
			r, err := session.Converse(cmd.Context(), options, nil, func(r *run.Run, answer run.Answerer) error {
				return talk.hold(cmd.Context(), cmd.InOrStdin(), r, answer)
			})
			if r != nil && r.Report != nil {
				fmt.Fprintln(talk.answers, "Report:", session.ReportPath(r.Info.ID))
			}
			if r != nil && output == "composite" {
				if err := cli.PrintJSON(cmd.OutOrStdout(), r.Output()); err != nil {
					return err
				}
			}
			return err
		},
	}
	addRunFlags(cmd, &options)
	session.AddAnswerFlags(cmd, &options)
	session.AddResumeFlag(cmd, &options)
	cli.Choice(cmd, &output, "output", "what to print", "text", "composite")
	return cmd
}

type chat struct{ answers, prompts io.Writer }

// hold answers each line of in until it ends.
func (c chat) hold(ctx context.Context, in io.Reader, r *run.Run, answer run.Answerer) error {
	fmt.Fprintln(c.prompts, chatHelp)
	dir, lines := filepath.Join(session.RunsRoot, r.Info.ID), bufio.NewScanner(in)
	lines.Buffer(nil, conversation.MaxFileBytes)
	for {
		fmt.Fprint(c.prompts, "\n> ")
		if !scan(ctx, lines) {
			fmt.Fprintln(c.prompts)
			if ctx.Err() == nil && lines.Err() != nil {
				return lines.Err()
			}
			return conversation.Failures(r)
		}
		var err error
		switch line, turns := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff")), r.Turns(); {
		case line == "":
		case line == "/quit" || line == "/exit" || line == "quit" || line == "exit":
			return conversation.Failures(r)
		case line == "/claims" && len(turns) > 0:
			err = printAnswer(c.answers, turns[len(turns)-1].Answer, dir, true)
		case strings.HasPrefix(line, "/") && !strings.Contains(line, " "):
			fmt.Fprintln(c.prompts, chatHelp)
		default:
			turn, failed := r.Ask(ctx, line, answer)
			if failed != nil && ctx.Err() != nil {
				return failed
			}
			err = printAnswer(c.answers, turn.Answer, dir, false)
		}
		if err != nil {
			return err
		}
	}
}

// scan waits for a line or for ctx, since a read from a terminal cannot be cancelled.
func scan(ctx context.Context, lines *bufio.Scanner) bool {
	read := make(chan bool, 1)
	go func() { read <- lines.Scan() }()
	select {
	case ok := <-read:
		return ok
	case <-ctx.Done():
		return false
	}
}
