package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/serve/token"
)

func tokens() token.Store { return token.Store{Dir: host.StateDir()} }

func tokenCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "token", Short: "Create, list and revoke the tokens of served callers"}
	cmd.AddCommand(createTokenCommand(),
		&cobra.Command{Use: "list", Short: "List the tokens", Args: cobra.NoArgs, RunE: listTokens},
		&cobra.Command{Use: "revoke NAME", Short: "End a token, from the next request on", Args: cobra.ExactArgs(1),
			RunE: func(_ *cobra.Command, args []string) error { return tokens().Revoke(args[0]) }})
	return cmd
}

func createTokenCommand() *cobra.Command {
	var names []string
	var lifetime time.Duration
	cmd := &cobra.Command{
		Use:   "create NAME",
		Short: "Print a new token for a caller; from then on, every request needs one",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if lifetime < 0 {
				return cli.Usagef("--expires must be a time to come")
			}
			var scopes []token.Scope
			for _, name := range names {
				scopes = append(scopes, token.Scope(strings.ToLower(strings.TrimSpace(name))))
			}
			secret, err := tokens().Create(args[0], scopes, lifetime)
			if err != nil {
				return err
			}
			cmd.PrintErrln("Keep this token: only its hash is stored.")
			_, err = fmt.Fprintln(cmd.OutOrStdout(), secret)
			return err
		},
	}
	cmd.Flags().StringSliceVar(&names, "scope", []string{"read", "ask", "upload"}, fmt.Sprintf("what it allows, of %v", token.Scopes()))
	cmd.Flags().DurationVar(&lifetime, "expires", 0, "how long it lasts, such as 720h (default: until revoked)")
	return cmd
}

func listTokens(cmd *cobra.Command, _ []string) error {
	all, err := tokens().List()
	if err != nil {
		return err
	}
	rows := [][]string{{"name", "scopes", "created", "expires"}}
	for _, t := range all {
		expires := t.Expires.Format(time.RFC3339)
		if t.Expired() {
			expires = "expired"
		} else if t.Expires.IsZero() {
			expires = "never"
		}
		rows = append(rows, []string{t.Name, strings.Trim(fmt.Sprint(t.Scopes), "[]"), t.Created.Format(time.RFC3339), expires})
	}
	return cli.PrintTable(cmd.OutOrStdout(), "", rows)
}
