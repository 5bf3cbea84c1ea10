// Command inventoryctl is the inventory authority: a catalog of assets and their stock.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"capstone/authorities/inventory/internal/service"
	"capstone/kernel/capability"
	"capstone/kernel/cli"
)

func main() {
	var workspace, state string
	root := &cobra.Command{Use: "inventoryctl", Short: "Look up and adjust a catalog of assets, as an authority"}
	root.PersistentFlags().StringVar(&workspace, "workspace", "", "the `DIR` that holds the evidence")
	root.PersistentFlags().StringVar(&state, "state", os.Getenv(capability.StateVariable), "the `DIR` that holds stock adjustments; without one, none can be made")
	root.AddCommand(&cobra.Command{
		Use:   "request --workspace DIR",
		Short: "Answer one inventory-capability/1.0 request, on one line of stdin",
		Example: `  echo '{"protocol":"inventory-capability","protocol_version":"1.0","request_id":"1","capability":"catalog.open","arguments":{"catalog_id":"warehouse-a"}}' |
    inventoryctl request --workspace ws`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if workspace == "" {
				return cli.Usagef("--workspace is required")
			}
			return answerOne(cmd.Context(), service.New(state), workspace, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}, &cobra.Command{
		Use:   "serve",
		Short: "Answer one request per line of stdin, concurrently, until it closes",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return service.New(state).Serve(cmd.Context(), workspace, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	})
	cli.Main(root)
}
