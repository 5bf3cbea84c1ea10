package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/capability"
	"capstone/kernel/cli"
)

// listing is what one binding publishes.
type listing struct {
	Binding      string                `json:"binding"`
	Capabilities []capability.Contract `json:"capabilities"`
	Guides       []capability.Guide    `json:"guides"`
}

func listCommand(app *string) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list [CAPABILITY|GUIDE]",
		Short:   "List an application's capabilities and guides, or show one",
		Example: "  capstone list\n  capstone list context.open",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			application, err := session.Open(cmd.Context(), *app)
			if err != nil {
				return err
			}
			defer application.Close()
			var listings []listing
			for _, binding := range application.Bindings {
				description, err := binding.Describe(cmd.Context())
				if err != nil {
					return err
				}
				listings = append(listings, listing{binding.Name, description.Contracts, description.Guides})
			}
			switch {
			case len(args) == 1:
				return showOne(cmd.OutOrStdout(), listings, args[0])
			case asJSON:
				return cli.PrintJSON(cmd.OutOrStdout(), listings)
			}
			return printListings(cmd.OutOrStdout(), listings)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the whole contracts as JSON")
	return cmd
}

func printListings(w io.Writer, listings []listing) (err error) {
	for _, l := range listings {
		var capabilities, guides [][]string
		for _, c := range l.Capabilities {
			capabilities = append(capabilities, []string{c.ID, string(c.Effect), c.Title})
		}
		for _, g := range l.Guides {
			guides = append(guides, []string{g.ID, g.Title})
		}
		fmt.Fprintf(w, "Capabilities of %s:\n", l.Binding)
		err = errors.Join(err, cli.PrintTable(w, "  ", capabilities))
		if guides != nil {
			fmt.Fprintf(w, "Guides of %s:\n", l.Binding)
			err = errors.Join(err, cli.PrintTable(w, "  ", guides))
		}
	}
	return err
}

func showOne(w io.Writer, listings []listing, id string) error {
	for _, l := range listings {
		for _, c := range l.Capabilities {
			if c.ID == id {
				return cli.PrintIndented(w, c)
			}
		}
		for _, g := range l.Guides {
			if g.ID == id {
				_, err := fmt.Fprintln(w, g.Text)
				return err
			}
		}
	}
	return cli.Usagef("no capability or guide is named %q", id)
}
