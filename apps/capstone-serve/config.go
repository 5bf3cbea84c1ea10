package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/profile"
)

// clients says where each keeps its servers.
var clients = map[string]string{
	"claude-desktop": "claude_desktop_config.json",
	"claude-code":    ".mcp.json in your project",
	"cursor":         ".cursor/mcp.json",
	"windsurf":       "~/.codeium/windsurf/mcp_config.json",
	"gemini":         "~/.gemini/settings.json",
	"vscode":         ".vscode/mcp.json",
	"codex":          "~/.codex/config.toml",
}

func configCommand(app *string) *cobra.Command {
	names := slices.Sorted(maps.Keys(clients))
	return &cobra.Command{
		Use:       "mcp-config [" + strings.Join(names, "|") + "]",
		Short:     "Print the settings that connect an MCP client",
		Long:      "Print the settings that let an MCP client start this server, with its runs in the current folder.",
		ValidArgs: names,
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := session.LoadProfile(*app)
			if err != nil {
				return err
			}
			return printConfig(cmd, append(args, "claude-desktop")[0], p)
		},
	}
}

// printConfig writes absolute paths, because a client starts its servers from any folder.
func printConfig(cmd *cobra.Command, client string, p *profile.Profile) error {
	program, err := host.Find("capstone", "")
	if err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	name, args := "capstone-"+p.Name, []string{"serve", "--stdio", "--app", p.Source, "--dir", dir}
	server := map[string]any{"command": program, "args": args}
	cmd.PrintErrf("For %s, add this to %s:\n", client, clients[client])
	switch client {
	case "codex":
		command, _ := json.Marshal(program) // TOML reads JSON's strings and lists
		list, _ := json.Marshal(args)
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "[mcp_servers.%s]\ncommand = %s\nargs = %s\n", name, command, list)
		return err
	case "vscode":
		server["type"] = "stdio"
		return cli.PrintIndented(cmd.OutOrStdout(), map[string]any{"servers": map[string]any{name: server}})
	}
	return cli.PrintIndented(cmd.OutOrStdout(), map[string]any{"mcpServers": map[string]any{name: server}})
}
