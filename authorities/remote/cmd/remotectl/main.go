// Command remotectl is the authority for databases, APIs, MCP servers and
// commands. capstone add, status and update run it too, so that no other
// program links the clients for these.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"capstone/authorities/remote/internal/lock"
	"capstone/authorities/remote/internal/service"
	"capstone/authorities/remote/internal/source"
	"capstone/kernel/cli"
)

func main() {
	root := &cobra.Command{Use: "remotectl", Short: "Serve an existing database, API, MCP server or command as an authority"}
	if len(os.Args) > 1 && os.Args[1] == "add" {
		root.Use = "capstone" // which is what people type
	}
	root.AddCommand(addCommand(), serveCommand(), statusCommand(), updateCommand())
	cli.Main(root)
}

// onSource returns a command that works on the source in the file that it is given.
func onSource(verb, short string, work func(*cobra.Command, *service.Binding) error) *cobra.Command {
	return &cobra.Command{Use: verb + " SOURCE_FILE", Short: short, Args: cobra.ExactArgs(1), RunE: func(cmd *cobra.Command, args []string) error {
		settings, err := source.Load(args[0])
		if err != nil {
			return err
		}
		binding, err := service.Open(settings)
		if err != nil {
			return err
		}
		defer binding.Close()
		return work(cmd, binding)
	}}
}

func serveCommand() *cobra.Command {
	return onSource("serve", "Answer requests on stdin, as a profile's authority", func(cmd *cobra.Command, binding *service.Binding) error {
		pinned, err := lock.Read(binding.Settings)
		if err != nil {
			return err
		}
		return binding.Service(pinned).Serve(cmd.Context(), "", os.Stdin, os.Stdout)
	})
}
