// Command gridctl is the grid authority: the power-system engine, with no agent.
package main

import (
	"errors"

	"github.com/spf13/cobra"

	"capstone/authorities/grid/internal/heap"
	"capstone/authorities/grid/internal/service"
	"capstone/kernel/authority"
	"capstone/kernel/cli"
)

func main() {
	heap.CollectLate()
	root := &cobra.Command{Use: "gridctl", Short: "Run power-system studies, from the command line or as an authority"}
	root.AddCommand(runCommand(), listCommand(), inspectCommand(), convertCommand(), templateCommand(), requestCommand(), serveCommand())
	cli.Main(root)
}

func requestCommand() *cobra.Command {
	var workspace string
	cmd := &cobra.Command{
		Use:     "request --workspace DIR",
		Short:   "Answer one grid-capability/1.0 request from stdin",
		Example: `  echo '{"request_id":"1","capability":"model.list","arguments":{}}' | gridctl request --workspace ws`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if workspace == "" {
				return cli.Usagef("--workspace is required")
			}
			err := service.New().Request(cmd.Context(), workspace, cmd.InOrStdin(), cmd.OutOrStdout())
			if errors.Is(err, authority.ErrMalformed) {
				return &cli.Exit{Status: 2}
			}
			return err
		},
	}
	cmd.Flags().StringVar(&workspace, "workspace", "", "the `DIR` that holds the evidence")
	return cmd
}

func serveCommand() *cobra.Command {
	var workspace string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Answer one request per line of stdin, concurrently, until it closes",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return service.New().Serve(cmd.Context(), workspace, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&workspace, "workspace", "", "the `DIR` for requests that name no workspace")
	return cmd
}
