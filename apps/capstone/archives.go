package main

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/archive"
	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/run"
	"capstone/kernel/signing"
	"capstone/workbench"
)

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
		} else if info, err := os.Stat(args[0]); err == nil && info.IsDir() {
			return cli.Usagef("%s is a folder, not an archive; name the folder that holds the runs with --runs-root", args[0])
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
