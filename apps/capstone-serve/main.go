// Command capstone-serve carries out the commands of capstone that need the
// servers' SDKs. It is reached through capstone, and takes the same arguments.
package main

import (
	"github.com/spf13/cobra"

	"capstone/kernel/cli"
	"capstone/kernel/serve/script"
)

// scriptWorker is the command that a server gives each script's process.
const scriptWorker = "script-worker"

func main() {
	var app string
	root := &cobra.Command{Use: "capstone", Short: "Serve an application to other agents and programs"}
	root.PersistentFlags().StringVar(&app, "app", "grid", "the application: a built-in `NAME` or a profile file")
	root.AddCommand(serveCommand(&app), tokenCommand(), toolsCommand(&app), configCommand(&app),
		&cobra.Command{Use: scriptWorker, Hidden: true, RunE: func(cmd *cobra.Command, _ []string) error {
			return script.Work(cmd.InOrStdin(), cmd.OutOrStdout())
		}})
	cli.Main(root)
}
