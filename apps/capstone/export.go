package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/archive"
	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/run"
	"capstone/kernel/signing"
	"capstone/workbench"
)

// openRun returns the intact run in a folder, or with an id.
func openRun(name string) (*run.Run, *run.Report, error) {
	if _, err := os.Stat(filepath.Join(session.RunsRoot, name, run.InfoFile)); err == nil && filepath.Base(name) == name {
		name = filepath.Join(session.RunsRoot, name)
	}
	return run.Open(name)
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
			r, report, err := openRun(args[0])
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

// signers is the flag that says whose archives are accepted.
type signers []string

func (s *signers) addFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar((*[]string)(s), "key", nil, "the public `KEY`, or its file, that must have signed an archive (default: those of capstone key)")
}

// unpack passes the run in an archive to use, in a folder that is removed afterwards.
func (s signers) unpack(path string, use func(archive.Unpacked) error) error {
	trusted, err := parseKeys(s)
	if len(s) == 0 {
		trusted, err = signing.Trusted(host.StateDir())
	}
	if err != nil {
		return err
	}
	root, err := os.MkdirTemp("", "capstone-archive-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	unpacked, err := archive.Unpack(path, trusted, root)
	if err != nil {
		return err
	}
	return use(unpacked)
}

// workbenchCommand is the workbench's own command, which here opens an archive too.
func workbenchCommand() *cobra.Command {
	var keys signers
	cmd := workbench.Command("workbench [ARCHIVE]", session.RunsRoot)
	keys.addFlag(cmd)
	serve := cmd.RunE
	cmd.Args, cmd.RunE = cobra.MaximumNArgs(1), func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return serve(cmd, args)
		}
		return keys.unpack(args[0], func(u archive.Unpacked) error {
			if u.Report.State != run.Intact {
				printReport(cmd.ErrOrStderr(), args[0], u.Report, -1)
				return &cli.Exit{Status: 1}
			}
			cmd.PrintErrf("%s is intact, and signed by %s.\n", args[0], u.Signer)
			return cmp.Or(cmd.Flags().Set("runs-root", filepath.Dir(u.Dir)), serve(cmd, nil))
		})
	}
	return cmd
}
