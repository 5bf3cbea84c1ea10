package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"capstone/apps/internal/provider"
	"capstone/kernel/cli"
)

func authCommands() []*cobra.Command {
	return []*cobra.Command{
		authCommand("auth-login", "Sign in to a provider that takes no key", func(cmd *cobra.Command, login provider.Login) error {
			return login.SignIn(cmd.Context(), func(address string) {
				fmt.Fprintf(cmd.ErrOrStderr(), "Open this address in a browser:\n\n%s\n\nIf the browser is on another machine, paste here the address that it ends on.\n", address)
			}, cmd.InOrStdin())
		}),
		authCommand("auth-status", "Say whether you are signed in", func(*cobra.Command, provider.Login) error { return nil }),
		authCommand("auth-logout", "Forget the sign-in", func(_ *cobra.Command, login provider.Login) error { return login.SignOut() }),
	}
}

// authCommand runs act, and then prints the state of the login.
func authCommand(name, short string, act func(*cobra.Command, provider.Login) error) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs}
	id := cmd.Flags().String("provider", "openai-codex", "the provider's `ID`")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		chosen, err := provider.Find(*id)
		if err != nil {
			return cli.Usagef("%w", err)
		} else if chosen.OAuth == nil {
			return cli.Usagef("%s has no sign-in", chosen.ID)
		}
		if err := act(cmd, chosen.Login()); err != nil {
			return err
		}
		expiry, err := chosen.Login().Expiry()
		return cli.PrintJSON(cmd.OutOrStdout(), struct {
			Provider string    `json:"provider"`
			SignedIn bool      `json:"signed_in"`
			Renewal  time.Time `json:"renews_by,omitzero"`
		}{chosen.ID, err == nil, expiry})
	}
	return cmd
}
