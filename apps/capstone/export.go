package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/archive"
	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/run"
	"capstone/kernel/signing"
)

// runFolder returns the folder of a run that is named by that folder, or by its id.
func runFolder(name string) string {
	holdsRun := func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, filepath.Dir(run.InfoFile)))
		return err == nil
	}
	if byID := filepath.Join(session.RunsRoot, name); filepath.Base(name) == name && !holdsRun(name) && holdsRun(byID) {
		return byID
	}
	return name
}

func exportCommand() *cobra.Command {
	var path string
	var withRedacted bool
	cmd := &cobra.Command{
		Use:     "export RUN",
		Short:   "Write a run, with its input files, as one signed archive",
		Example: "  capstone export runs/losses\n  capstone verify losses.zip --key sender.pub\n  capstone workbench losses.zip --key sender.pub",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := runFolder(args[0])
			if err := archive.CheckSize(dir); err != nil {
				return err
			}
			r, report, err := run.Open(dir)
			if err != nil {
				return err
			} else if !withRedacted && slices.ContainsFunc(r.Calls(), func(call run.Call) bool { return len(call.Redacted) > 0 }) {
				return errors.New("the run's evidence holds fields that policy redacts, and would not verify without them; use `capstone share`, or pass --include-redacted")
			}
			signer, err := signing.Own(host.StateDir())
			if err != nil {
				return err
			}
			path = cmp.Or(path, filepath.Base(r.Info.ID)+".zip")
			if isInside(path, r.Store.Dir) {
				return cli.Usagef("%s would be added to the run and damage it; choose another --out", path)
			}
			file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
			if err != nil {
				return fmt.Errorf("%w; choose another --out", err)
			}
			if err := errors.Join(archive.Export(file, r, report.Seal, signer), file.Sync(), file.Close()); err != nil {
				return errors.Join(err, os.Remove(path))
			}
			if inputs := r.InputFiles(); len(inputs) > 0 {
				cmd.PrintErrln("It holds these files of yours:", cli.Plain(strings.Join(inputs, ", ")))
			}
			cmd.PrintErrln("Signed by", signer.Key(), "- give the reader that key by some other way.")
			_, err = fmt.Fprintln(cmd.OutOrStdout(), path)
			return err
		},
	}
	cmd.Flags().StringVarP(&path, "out", "o", "", "the new archive's `FILE` (default: the run's id and .zip)")
	cmd.Flags().BoolVar(&withRedacted, "include-redacted", false, "export even if that reveals fields which policy hides")
	return cmd
}

func isInside(path, dir string) bool {
	path, _ = filepath.Abs(path) // either fails only if the other does
	dir, _ = filepath.Abs(dir)
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
