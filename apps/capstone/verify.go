package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/configs"
	"capstone/kernel/archive"
	"capstone/kernel/cli"
	"capstone/kernel/evidence"
	"capstone/kernel/profile"
	"capstone/kernel/run"
)

func verifyCommand(app *string) *cobra.Command {
	var expect string
	var keys signers
	var recompute, asJSON bool
	cmd := &cobra.Command{
		Use:   "verify RUN_DIR|ARCHIVE",
		Short: "Check a run's hashes, event chain and claims",
		Long: `Check every hash, the event chain and each claim against its evidence, and list all problems.

Hashes reveal damage. To reveal forgery too, keep the run's seal somewhere else
and pass it as --expect. An archive must be signed by a key that you trust.

Exit status: 0 intact; 1 interrupted, damaged or not a run; 2 wrong usage.`,
		Example: "  capstone verify runs/losses\n  capstone verify --recompute runs/losses",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			want, err := evidence.ParseDigest(expect)
			if expect != "" && err != nil {
				return cli.Usagef("--expect: %w", err)
			}
			conclude := func(dir string, report *run.Report) (err error) {
				if expect != "" && want != report.Seal {
					report.Add(run.SealsDir, "the last seal is %v, not the expected %v", report.Seal, want)
				}
				calls := -1
				if recompute && report.State != run.Damaged {
					if calls, err = recomputeRun(cmd, *app, dir, report); err != nil {
						return err
					}
				}
				if asJSON {
					err = cli.PrintJSON(cmd.OutOrStdout(), report)
				} else {
					printReport(cmd.OutOrStdout(), args[0], report, calls)
				}
				if err == nil && report.State != run.Intact {
					err = &cli.Exit{Status: 1}
				}
				return err
			}
			if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
				return keys.unpack(args[0], func(u archive.Unpacked) error {
					if u.Report.State == run.Intact {
						cmd.PrintErrln("Signed by", u.Signer)
					}
					return conclude(u.Dir, u.Report)
				})
			} else if len(keys) > 0 {
				return cli.Usagef("--key is for an archive, and %s is not one", args[0])
			}
			dir := runFolder(args[0])
			report, err := run.Verify(dir)
			if err != nil {
				return err
			}
			return conclude(dir, report)
		},
	}
	keys.addFlag(cmd)
	cmd.Flags().StringVar(&expect, "expect", "", "the seal `DIGEST` that the run must end with")
	cmd.Flags().BoolVar(&recompute, "recompute", false, "also repeat the recorded calls and compare their results")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

// recomputeRun starts a profile file only if the user names it: a run from
// someone else must not choose which programs are started.
func recomputeRun(cmd *cobra.Command, app, dir string, report *run.Report) (int, error) {
	if !cmd.Flags().Changed("app") {
		app = report.Info.Profile
		if !slices.Contains(profile.Builtin(configs.Profiles), app) {
			return 0, cli.Usagef("the run used the profile file %s; name it with --app to recompute", app)
		}
	}
	application, err := session.Open(cmd.Context(), app)
	if err != nil {
		return 0, err
	}
	defer application.Close()
	return run.Recompute(cmd.Context(), dir, application, report)
}

func printReport(w io.Writer, dir string, report *run.Report, recomputed int) {
	fmt.Fprintf(w, "%s is %s.\n", dir, report.State)
	for _, problem := range report.Problems {
		fmt.Fprintln(w, cli.Plain(fmt.Sprintf("  %s: %s", problem.File, problem.Message)))
	}
	if report.State == run.Interrupted {
		fmt.Fprintln(w, "It was never closed; what was sealed before that holds.")
	}
	fmt.Fprintf(w, "Checked: files %d, events %d, turns %d, claims %d.\n", report.Files, report.Events, report.Turns, report.Claims)
	if recomputed >= 0 {
		fmt.Fprintf(w, "Recomputed: calls %d, compared to within %g.\n", recomputed, run.Tolerance)
	}
	if report.Writes > 0 {
		fmt.Fprintf(w, "Not repeated: writes %d.\n", report.Writes)
	}
	if len(report.Changes) > 0 {
		const shown = 20
		fmt.Fprintf(w, "Its sources now answer differently, in %d places. The run holds what they said then.\n", len(report.Changes))
		for _, change := range report.Changes[:min(len(report.Changes), shown)] {
			fmt.Fprintln(w, " ", cli.Plain(change.Message))
		}
	}
	if report.State != run.Damaged && report.Files > 0 {
		fmt.Fprintln(w, "Seal:", report.Seal)
	}
}
