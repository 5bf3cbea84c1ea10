package main

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"capstone/kernel/capability"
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
			return printIndented(cmd.OutOrStdout(), definitions)
		},
	}
	cli.Choice(cmd, &format, "format", "whose format; openai is for Chat Completions", "mcp", "openai", "openai-responses", "anthropic")
	addListingFlag(cmd, &config)
	return cmd
}

func definition(format string, tool *serve.Tool) any {
	if format == "mcp" {
		return mcpserver.Definition(tool)
	}
	portable := (&toolbox.Entry{Contract: capability.Contract{Input: tool.Input}}).Tool()
	fields := map[string]any{"name": tool.Name, "description": tool.Description}
	if format == "anthropic" {
		fields["input_schema"] = json.RawMessage(portable.Parameters)
		return fields
	}
	// Unless strict is off, optional arguments arrive filled with zeros.
	fields["parameters"], fields["strict"] = json.RawMessage(portable.Parameters), false
	if format == "openai" {
		fields = map[string]any{"function": fields}
	}
	fields["type"] = "function"
	return fields
}

func printIndented(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}
