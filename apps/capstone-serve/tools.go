package main

import (
	"encoding/json"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"capstone/kernel/cli"
	"capstone/kernel/policy"
	"capstone/kernel/serve"
	"capstone/kernel/serve/mcpserver"
	"capstone/kernel/toolbox"
)

func toolsCommand(app *string) *cobra.Command {
	var format string
	var config serve.Config
	cmd := &cobra.Command{
		Use:   "tools",
		Short: "Print tool definitions for a model provider or an MCP client",
		Long: `Print tool definitions, as a JSON array. When a model calls one, post its
arguments to /v1/tools/NAME of capstone serve.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			service, err := newService(cmd.Context(), *app, config)
			if err != nil {
				return err
			}
			defer service.App.Close()
			surface := policy.HTTP
			if format == "mcp" {
				surface = policy.MCP
			}
			menu, err := service.Menu(cmd.Context(), serve.Local(surface))
			if err != nil {
				return err
			}
			var definitions []any
			for _, tool := range menu.Listed {
				definitions = append(definitions, definition(format, tool))
			}
			return cli.PrintIndented(cmd.OutOrStdout(), definitions)
		},
	}
	cli.Choice(cmd, &format, "format", "whose format; openai is for Chat Completions", "mcp", "openai", "openai-responses", "anthropic")
	addListingFlag(cmd, &config)
	return cmd
}

func definition(format string, tool *serve.Tool) any {
	if format == "mcp" {
		encoded, _ := json.Marshal(mcpserver.Definition(tool)) // by the SDK's rules for empty fields; it holds only text and JSON
		return jsontext.Value(encoded)
	}
	fields := map[string]any{"name": tool.Name, "description": tool.Description}
	if format == "anthropic" {
		fields["input_schema"] = toolbox.Portable(tool.Input)
		return fields
	}
	// Unless strict is off, optional arguments arrive filled with zeros.
	fields["parameters"], fields["strict"] = toolbox.Portable(tool.Input), false
	if format == "openai" {
		fields = map[string]any{"function": fields}
	}
	fields["type"] = "function"
	return fields
}
