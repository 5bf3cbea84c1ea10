package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"capstone/authorities/remote/internal/lock"
	"capstone/authorities/remote/internal/service"
	"capstone/authorities/remote/internal/source"
	"capstone/kernel/capability"
	"capstone/kernel/cli"
)

// readLock takes a source that was never pinned as one with nothing in its lock.
func readLock(binding *service.Binding) (*lock.Lock, error) {
	pinned, err := lock.Read(binding.Settings)
	if errors.Is(err, lock.ErrMissing) {
		return new(lock.Lock), nil
	}
	return pinned, err
}

func statusCommand() *cobra.Command {
	return onSource("status", "Print the standing of each capability as JSON", func(cmd *cobra.Command, binding *service.Binding) error {
		pinned, err := readLock(binding)
		if err != nil {
			return err
		}
		standings, err := stand(cmd.Context(), binding, pinned)
		if err != nil {
			return err
		}
		return cli.PrintJSON(cmd.OutOrStdout(), standings)
	})
}

func stand(ctx context.Context, binding *service.Binding, pinned *lock.Lock) (standings []capability.Standing, err error) {
	update := "run capstone update " + binding.Settings.Name
	offered, obstacle := binding.Offer(ctx)
	if obstacle != nil && len(pinned.Operations) == 0 {
		return nil, obstacle
	} else if obstacle != nil {
		offered = new(source.Catalog)
	} else if len(pinned.Compare(offered)) > 0 {
		obstacle = errors.New("the source has changed; " + update)
	} else {
		obstacle = binding.Reach(ctx)
	}
	published := map[string]bool{}
	for _, operation := range pinned.Operations {
		standing := capability.Standing{ID: operation.ID, Effect: operation.Effect, State: capability.Reachable}
		if obstacle != nil {
			standing.State, standing.Next = capability.Published, obstacle.Error()
		}
		standings, published[operation.ID] = append(standings, standing), true
	}
	for _, operation := range offered.Operations {
		if !published[operation.ID] {
			standings = append(standings, capability.Standing{ID: operation.ID, Effect: operation.Effect, State: capability.Discovered, Next: update})
		}
	}
	for _, skipped := range offered.Skipped {
		standings = append(standings, capability.Standing{ID: skipped.ID, State: capability.Discovered, Next: "skipped: " + skipped.Reason})
	}
	return standings, nil
}

func updateCommand() *cobra.Command {
	var checkOnly bool
	cmd := onSource("update", "Show how a source differs from its lock file, and pin it anew", func(cmd *cobra.Command, binding *service.Binding) error {
		pinned, err := readLock(binding)
		if err != nil {
			return err
		}
		offered, err := discover(cmd.Context(), binding)
		if err != nil {
			return err
		}
		out, name, differences := cmd.OutOrStdout(), binding.Settings.Name, pinned.Compare(offered)
		for _, d := range differences {
			fmt.Fprintln(out, cli.Plain(strings.Join(append([]string{name + ": " + d.Kind + " " + d.Name}, d.Details...), "\n    ")))
		}
		if len(differences) == 0 {
			fmt.Fprintf(out, "%s is as it was pinned.\n", name)
		} else if err := printSkipped(out, offered); checkOnly || err != nil {
			return cmp.Or[error](err, &cli.Exit{Status: 1})
		}
		if checkOnly {
			return nil
		} else if err := lock.Write(binding.Settings, offered); err != nil || len(differences) == 0 {
			return err
		}
		_, err = fmt.Fprintf(out, "Pinned in %s.\n", filepath.Base(lock.Path(binding.Settings)))
		return err
	})
	cmd.Flags().BoolVar(&checkOnly, "check", false, "pin nothing, and exit with 1 if there is a difference")
	return cmd
}

// discover returns a catalog that is fit to pin.
func discover(ctx context.Context, binding *service.Binding) (*source.Catalog, error) {
	debug.SetGCPercent(400) // nearly all that a large document allocates is needed until the program ends
	catalog, err := binding.Offer(ctx)
	if err != nil {
		return nil, err
	} else if err := binding.Settings.CheckNames(catalog); err != nil || len(catalog.Operations) > 0 {
		return catalog, err
	}
	err = errors.New("there is nothing to publish")
	for _, skipped := range catalog.Skipped[:min(len(catalog.Skipped), 5)] {
		err = errors.Join(err, fmt.Errorf("%s was skipped: %s", skipped.ID, cli.Plain(skipped.Reason)))
	}
	return nil, err
}

func printSkipped(w io.Writer, catalog *source.Catalog) error {
	var rows [][]string
	for _, skipped := range catalog.Skipped {
		rows = append(rows, []string{skipped.ID, skipped.Reason})
	}
	if len(rows) > 0 {
		fmt.Fprintf(w, "Skipped %d:\n", len(rows))
	}
	return cli.PrintTable(w, "  ", rows)
}
