package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/report"
	"capstone/kernel/run"
	"capstone/kernel/share"
	"capstone/workbench"
)

func shareCommand() *cobra.Command {
	var expires, origin string
	cmd := &cobra.Command{
		Use:     "share RUN",
		Short:   "Print a signed link to a run's report, which capstone serve shows until it expires or is revoked",
		Example: "  capstone share runs/losses --expires 7d --share-origin https://reports.example",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			lifetime, err := parseLifetime(expires)
			if err != nil {
				return cli.Usagef("--expires: %w", err)
			} else if origin = cmp.Or(origin, os.Getenv(share.OriginVariable)); origin == "" {
				return fmt.Errorf("sharing needs a separate origin: set %s, or --share-origin, both here and for capstone serve", share.OriginVariable)
			}
			parsed, err := share.ParseOrigin(origin)
			if err != nil {
				return cli.Usagef("%w", err)
			}
			page, id, err := renderReport(args[0])
			if err != nil {
				return err
			}
			link := share.Link{RunID: id, Origin: parsed.String(), Expires: time.Now().Add(lifetime), Script: workbench.ReportScriptHash()}
			url, err := share.Links{State: host.StateDir()}.Create(&link, page)
			if err != nil {
				return err
			}
			cmd.PrintErrf("Whoever has this link can read the report until %s, or until: capstone share revoke %s\n", link.Expires.Format(time.RFC3339), link.ID)
			_, err = fmt.Fprintln(cmd.OutOrStdout(), url)
			return err
		},
	}
	cmd.Flags().StringVar(&expires, "expires", "7d", "how long the link holds, such as 30m, 12h or 7d")
	cmd.Flags().StringVar(&origin, "share-origin", "", "the `URL` that capstone serve shows links at (default: "+share.OriginVariable+")")
	cmd.AddCommand(
		&cobra.Command{Use: "list", Short: "List the links that have not been revoked", Args: cobra.NoArgs, RunE: listLinks},
		&cobra.Command{Use: "revoke ID|URL|RUN", Short: "End a link, or every link to a run, at once", Args: cobra.ExactArgs(1), RunE: revokeLinks})
	return cmd
}

func parseLifetime(text string) (time.Duration, error) {
	const day, longest = 24 * time.Hour, 366
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	lifetime, _ := time.ParseDuration(text)
	for suffix, days := range map[string]float64{"d": 1, "day": 1, "days": 1, "w": 7} {
		if count, err := strconv.ParseFloat(strings.TrimSuffix(text, suffix), 64); err == nil && strings.HasSuffix(text, suffix) && count > 0 && count <= longest {
			lifetime = time.Duration(count * days * float64(day))
		}
	}
	if lifetime < time.Second || lifetime > longest*day {
		return 0, fmt.Errorf("%q is not a time from 1s to %dd, such as 12h or 7d", text, longest)
	}
	return lifetime, nil
}

// renderReport draws the report afresh from verified evidence, so that a run from someone else cannot supply the page.
func renderReport(name string) (page []byte, id string, _ error) {
	r, _, err := run.Open(runFolder(name))
	if err != nil {
		return nil, "", err
	} else if len(r.Turns()) == 0 {
		return nil, "", errors.New("the run has no answers, and so no report; `capstone export` passes on its calls")
	}
	document, err := report.Collect(r)
	if err == nil {
		page, err = workbench.Report.Render(document)
	}
	return page, r.Info.ID, err
}

func listLinks(cmd *cobra.Command, _ []string) error {
	rows := [][]string{{"link", "run", "origin", "expires"}}
	for _, link := range (share.Links{State: host.StateDir()}).List() {
		expires := link.Expires.Format(time.RFC3339)
		if link.Expires.Before(time.Now()) {
			expires += " (expired)"
		}
		rows = append(rows, []string{link.ID, link.RunID, link.Origin, expires})
	}
	return cli.PrintTable(cmd.OutOrStdout(), "", rows)
}

func revokeLinks(cmd *cobra.Command, args []string) error {
	revoked, err := share.Links{State: host.StateDir()}.Revoke(args[0])
	for _, link := range revoked {
		fmt.Fprintf(cmd.OutOrStdout(), "The link %s to %s is revoked.\n", link.ID, cli.Plain(link.RunID))
	}
	if err == nil && len(revoked) == 0 {
		return errors.New("there is no such link; see capstone share list")
	}
	return err
}
