package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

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
	options, err := optionsOf(operation)
	if err != nil {
		return err
	}
	rows := [][]string{{"option", "takes", "default", ""}}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		option := options[name]
		takes, _ := option.Type.(string)
		if option.Enum != nil {
			takes = strings.ReplaceAll(strings.Trim(fmt.Sprint(option.Enum), "[]"), " ", "|")
		}
		rows = append(rows, []string{name, takes, strings.Trim(string(option.Default), `"`), option.Description})
	}
	return cli.PrintTable(w, "", rows)
}
