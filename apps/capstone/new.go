package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"capstone/apps/internal/scaffold"
)

func newCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "new", Short: "Start something of your own"}
	cmd.AddCommand(&cobra.Command{
		Use:     "pack NAME",
		Short:   "Write a working pack, with its authority, profile and tests, into the folder NAME",
		Example: "  capstone new pack library",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name, err := scaffold.Pack(args[0])
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), `Wrote the %s pack. Next:
  cd %s
  go build -o bin/ ./...
  capstone ask --offline --app profile.yaml "How heavy is the anvil?"
  capstone conformance profile.yaml
`, name, args[0])
			return err
		},
	})
	return cmd
}
