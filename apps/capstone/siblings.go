package main

import (
	"os"

	"github.com/spf13/cobra"

	"capstone/kernel/host"
)

// siblingCommands are carried out by other programs, so that no other command
// pays for starting the servers' SDKs or NATS.
func siblingCommands() []*cobra.Command {
	return append(handedTo("capstone-jobs", map[string]string{
		"jobs":    "Submit, follow and cancel work that is spread over many machines",
		"worker":  "Work on the items of jobs",
		"workers": "List the workers that are alive",
	}), handedTo("capstone-serve", map[string]string{
		"serve":      "Serve the application over MCP, HTTP and A2A",
		"token":      "Create, list and revoke the tokens of served callers",
		"tools":      "Print tool definitions for a model provider or an MCP client",
		"mcp-config": "Print the settings that connect an MCP client",
	})...)
}

func handedTo(sibling string, shorts map[string]string) (commands []*cobra.Command) {
	for name, short := range shorts {
		command := &cobra.Command{Use: name, Short: short, DisableFlagParsing: true,
			RunE: func(*cobra.Command, []string) error { return handOver(sibling, os.Args[1:]) }}
		command.SetHelpFunc(func(cmd *cobra.Command, _ []string) { cmd.PrintErrln(handOver(sibling, []string{name, "--help"})) })
		commands = append(commands, command)
	}
	return commands
}

// handOver returns only if the sibling could not take this process's place.
func handOver(sibling string, args []string) error {
	program, err := host.Find(sibling, "")
	if err != nil {
		return err
	}
	return become(program, args)
}
