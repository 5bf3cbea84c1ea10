package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/signing"
)

func keyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "key",
		Short: "Print the public key that signs this folder's archives, links and job results",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			signer, err := signing.Own(host.StateDir())
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), signer.Key())
			}
			return err
		},
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "trust KEY|FILE...",
		Short: "Accept archives and job results that these public keys have signed",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			keys, err := parseKeys(args)
			if err != nil {
				return err
			}
			for _, key := range keys {
				path, err := signing.Trust(host.StateDir(), key)
				if err != nil {
					return err
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%s is trusted; remove its line from %s to end that.\n", key, path)
			}
			return nil
		},
	})
	return cmd
}

func parseKeys(keysOrFiles []string) (keys []signing.Key, _ error) {
	for _, text := range keysOrFiles {
		found, err := signing.Parse(text)
		if err != nil {
			return nil, cli.Usagef("%w", err)
		} else if len(found) == 0 {
			return nil, cli.Usagef("%s holds no key", text)
		}
		keys = append(keys, found...)
	}
	return keys, nil
}
