package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"capstone/authorities/grid/internal/cases"
	"capstone/authorities/grid/internal/operations"
	"capstone/kernel/cli"
)

func listCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "list [OPERATION]",
		Short:     "List the operations and registered networks, or one operation's options",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: operations.IDs(),
		RunE: func(cmd *cobra.Command, args []string) error {
			w := cmd.OutOrStdout()
			if len(args) == 1 {
				return listOptions(w, args[0])
			}
			var rows [][]string
			for _, operation := range operations.All {
				rows = append(rows, []string{operation.ID, operation.Title})
			}
			fmt.Fprintln(w, "Operations:")
			err := cli.PrintTable(w, "  ", rows)
			fmt.Fprintf(w, "Networks:\n  %s\n", strings.Join(cases.IDs(), "\n  "))
			return err
		},
	}
}

func listOptions(w io.Writer, id string) error {
	operation, err := operations.Find(id)
	if err != nil {
		return &cli.Exit{Status: 2, Cause: err}
	}
	var schema struct {
		Properties map[string]struct {
			Type, Description string
			Enum              []any
			Default           jsontext.Value
		}
	}
	if err := json.Unmarshal(operation.OptionsSchema(), &schema, json.MatchCaseInsensitiveNames(true)); err != nil {
		return err
	}
	rows := [][]string{{"option", "takes", "default", ""}}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		option := schema.Properties[name]
		if option.Enum != nil {
			option.Type = strings.ReplaceAll(strings.Trim(fmt.Sprint(option.Enum), "[]"), " ", "|")
		}
		rows = append(rows, []string{name, option.Type, strings.Trim(string(option.Default), `"`), option.Description})
	}
	return cli.PrintTable(w, "", rows)
}
