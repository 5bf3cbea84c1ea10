// Command grid-agent answers questions about power grids, for programs: it
// writes one JSON object to stdout.
package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/cli"
	"capstone/workbench"
)

func main() {
	debug.SetGCPercent(400) // most runs then end before the first collection
	app := "grid"
	root := &cobra.Command{
		Use:   "grid-agent",
		Short: "Answer questions about power grids, with every number bound to evidence",
	}
	root.AddCommand(runCommand(app), analysisCommand(app), reportCommand(app), genericCommand(app), session.DoctorCommand(&app))
	trajectory := &cobra.Command{Use: "trajectory", Short: "Investigate runs"}
	trajectory.AddCommand(workbench.Command("serve", session.RunsRoot))
	root.AddCommand(trajectory)
	root.AddCommand(authCommands()...)
	cli.Main(root)
}
