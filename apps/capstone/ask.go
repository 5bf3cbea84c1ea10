package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/claim"
	"capstone/kernel/cli"
)

func askCommand(app *string) *cobra.Command {
	var options session.Options
	var output answerOutput
	cmd := &cobra.Command{
		Use:   "ask QUESTION",
		Short: "Answer one question",
		Example: `  capstone ask "Which are the five most loaded lines of case39?"
  capstone ask --file feeder.json --claims "What are the losses?"`,
		Args: session.OneQuestion,
		RunE: func(cmd *cobra.Command, args []string) error {
			options.App = *app
			return output.ask(cmd, options, args[0])
		},
	}
	addRunFlags(cmd, &options)
	session.AddAnswerFlags(cmd, &options)
	output.addFlags(cmd)
	return cmd
}

// answerOutput is how a command prints its one answer.
type answerOutput struct {
	format string
	claims bool
}

func (o *answerOutput) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.claims, "claims", false, "list each value with its label and its place in the evidence")
	cli.Choice(cmd, &o.format, "output", "what to print", "text", "composite")
}

func (o *answerOutput) ask(cmd *cobra.Command, options session.Options, question string) error {
	r, out, err := session.Ask(cmd.Context(), options, question)
	if o.format == "composite" && !session.IsUsage(err) {
		return errors.Join(err, cli.PrintJSON(cmd.OutOrStdout(), out))
	}
	if err != nil {
		return err
	}
	return printAnswer(cmd.OutOrStdout(), r.Turns()[0].Answer, filepath.Join(session.RunsRoot, r.Info.ID), o.claims)
}

func addRunFlags(cmd *cobra.Command, options *session.Options) {
	cmd.Flags().StringVar(&options.RunID, "run-id", "", "name of the run's folder (default: a new one)")
	cmd.Flags().StringArrayVar(&options.Inputs, "file", nil, "a `FILE` of your own for the authority to open")
}

func printAnswer(w io.Writer, answer claim.Answer, dir string, showClaims bool) (err error) {
	fmt.Fprintln(w, cli.Plain(answer.Text))
	tables := answer.Tables
	if showClaims && len(answer.Claims) > 0 {
		claims := claim.Table{Header: []string{"value", "unit", "label", "evidence"}}
		for _, c := range answer.Claims {
			value := claim.Claim{Value: c.Value}.Show(answer.Language)
			claims.Rows = append(claims.Rows, []string{value, c.Unit, c.Label, c.Ref.Short() + " " + c.Path})
		}
		tables = append(tables, claims)
	}
	for _, table := range tables {
		fmt.Fprintln(w)
		err = errors.Join(err, cli.PrintTable(w, "  ", append([][]string{table.Header}, table.Rows...)))
	}
	if answer.Reading != "" || len(answer.Claims) > 0 {
		fmt.Fprintln(w)
	}
	if answer.Reading != "" {
		fmt.Fprintln(w, cli.Plain(answer.Reading))
	}
	if note := answer.Note(); note != "" {
		fmt.Fprintln(w, cli.Plain(note))
	}
	if len(answer.Claims) > 0 {
		fmt.Fprintf(w, "Evidence: %s (check it with: capstone verify %[1]s)\n", dir)
	}
	return err
}
