package main

import (
	"os"

	"github.com/spf13/cobra"

	"capstone/kernel/host"
)

// servingCommands are carried out by capstone-serve, so that no other command
// pays for starting the servers' SDKs.
func servingCommands() (commands []*cobra.Command) {
	for name, short := range map[string]string{
		"serve":      "Serve the application over MCP, HTTP and A2A",
		"token":      "Create, list and revoke the tokens of served callers",
		"tools":      "Print tool definitions for a model provider or an MCP client",
		"mcp-config": "Print the settings that connect an MCP client",
	} {
		command := &cobra.Command{Use: name, Short: short, DisableFlagParsing: true,
			RunE: func(*cobra.Command, []string) error { return handOver(os.Args[1:]) }}
		command.SetHelpFunc(func(cmd *cobra.Command, _ []string) { cmd.PrintErrln(handOver([]string{name, "--help"})) })
		commands = append(commands, command)
	}
	return commands
}

// handOver returns only if capstone-serve could not take this process's place.
func handOver(args []string) error {
	program, err := host.Find("capstone-serve", "")
	if err != nil {
		return err
	}
	return become(program, args)
}
