package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/approval"
	"capstone/kernel/cli"
	"capstone/kernel/host"
)

func approveCommand() *cobra.Command {
	var reject, asJSON bool
	cmd := &cobra.Command{
		Use:   "approve [REQUEST]",
		Short: "List the calls that wait for approval, or grant one",
		Long: `List the calls that wait for approval, or grant one.

A grant lets the same caller make that call once, with exactly those arguments
and files, within a day. It runs nothing itself: the caller repeats its request.`,
		Example: "  capstone approve\n  capstone approve kdmqbtvrhcnjsfgp",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			queue, out := approval.Queue{Dir: host.StateDir()}, cmd.OutOrStdout()
			if len(args) == 0 && reject {
				return cli.Usagef("name the request to reject")
			} else if len(args) == 0 {
				return listRequests(out, queue, asJSON)
			}
			settle, outcome := func(id string) (approval.Entry, error) { return queue.Grant(id, session.Operator()) }, "Granted once, for the caller to repeat"
			if reject {
				settle, outcome = queue.Reject, "Rejected"
			}
			entry, err := settle(strings.ToLower(args[0]))
			if err != nil {
				return err
			} else if asJSON {
				return cli.PrintJSON(out, entry)
			}
			_, err = fmt.Fprintf(out, "%s: %s\n", outcome, session.DescribeRequest(entry.Request))
			return err
		},
	}
	cmd.Flags().BoolVar(&reject, "reject", false, "drop the request, or take back its grant")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func listRequests(w io.Writer, queue approval.Queue, asJSON bool) error {
	entries, err := queue.List()
	if err != nil {
		return err
	} else if asJSON {
		return cli.PrintJSON(w, entries)
	}
	rows := [][]string{}
	for _, entry := range entries {
		state := "pending"
		if entry.GrantedBy != "" {
			state = "granted"
		}
		rows = append(rows, []string{entry.ID, state, session.DescribeRequest(entry.Request)})
	}
	if len(rows) == 0 {
		rows = append(rows, []string{"Nothing is waiting for approval."})
	}
	return cli.PrintTable(w, "", rows)
}
