// Command capstone puts questions to a system of record, for people.
package main

import (
	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/cli"
)

func main() {
	var app string
	root := &cobra.Command{
		Use:   "capstone",
		Short: "Ask a system of record, and get answers whose every number is bound to evidence",
	}
	root.PersistentFlags().StringVar(&app, "app", "grid", "the application: a built-in `NAME` or a profile file")
	root.AddCommand(
		askCommand(&app),
		chatCommand(&app),
		listCommand(&app),
		callCommand(&app),
		verifyCommand(&app),
		exportCommand(),
		shareCommand(),
		keyCommand(),
		approveCommand(),
		skillsCommand(&app),
		addCommand(),
		statusCommand(&app),
		updateCommand(&app),
		newCommand(),
		conformanceCommand(),
		validateCommand(&app),
		packsCommand(&app),
		workbenchCommand(),
		session.DoctorCommand(&app),
	)
	root.AddCommand(siblingCommands()...)
	cli.Main(root)
}
