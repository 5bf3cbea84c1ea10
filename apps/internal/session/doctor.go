package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/version"
)

// Check is one finding of the doctor.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

func newCheck(name, detail string, err error) Check {
	if err != nil {
		detail = err.Error()
	}
	return Check{name, err == nil, detail}
}

// DoctorCommand returns the command that checks the application named by *app.
func DoctorCommand(app *string) *cobra.Command {
	var asJSON bool
	var options Options
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check that the packs and authorities start and that runs can be stored, and say who would answer",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			checks, err := examine(cmd.Context(), *app)
			if err != nil {
				return err
			}
			checks = append(checks, checkProvider(options))
			healthy, rows := true, [][]string{}
			for _, check := range checks {
				healthy = healthy && check.OK
				rows = append(rows, []string{map[bool]string{true: "ok", false: "FAILED"}[check.OK], check.Name, check.Detail})
			}
			if asJSON {
				err = cli.PrintJSON(cmd.OutOrStdout(), map[string]any{"ok": healthy, "version": version.Number, "checks": checks})
			} else {
				err = cli.PrintTable(cmd.OutOrStdout(), "", rows)
			}
			if err == nil && !healthy {
				err = &cli.Exit{Status: 1}
			}
			return err
		},
	}
	AddAnswerFlags(cmd, &options)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func examine(ctx context.Context, name string) (checks []Check, err error) {
	app, err := Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer app.Close()
	for _, binding := range app.Bindings {
		pack, err := host.Find(binding.Pack, app.Profile.Dir)
		checks = append(checks, newCheck(binding.Name+" pack", pack, err))
		authority, err := host.Find(binding.Authority[0], app.Profile.Dir)
		checks = append(checks, newCheck(binding.Name+" authority", authority, err))
		detail := ""
		description, err := binding.Describe(ctx)
		if err == nil {
			detail = fmt.Sprintf("version %s, %d capabilities, %d guides", description.Version, len(description.Contracts), len(description.Guides))
		}
		checks = append(checks, newCheck(binding.Name+" start", detail, err))
	}
	root, _ := filepath.Abs(RunsRoot)
	return append(checks, newCheck("runs folder", root, writable(root))), nil
}

// writable tries the folder, or its parent if it has yet to be made.
func writable(dir string) error {
	if _, err := os.Stat(dir); errors.Is(err, os.ErrNotExist) {
		dir = filepath.Dir(dir)
	}
	probe, err := os.MkdirTemp(dir, ".probe-")
	if err != nil {
		return err
	}
	return os.Remove(probe)
}
