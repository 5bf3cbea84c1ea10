package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/configs"
	"capstone/kernel/cli"
	"capstone/kernel/gate"
	"capstone/kernel/run"
)

// gateOutput is how both gates report.
type gateOutput struct {
	asJSON bool
	dir    string
}

func (o *gateOutput) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "print one JSON object instead of the summary")
	cmd.Flags().StringVar(&o.dir, "report", "", "also write summary.txt, report.json and junit.xml to `DIR`")
}

// run passes a runner to work and reports what it found.
func (o *gateOutput) run(cmd *cobra.Command, work func(*gate.Runner) error) error {
	runner, err := gate.NewRunner(configs.Profiles)
	if err != nil {
		return err
	}
	defer runner.Close()
	if err := errors.Join(work(runner), cmd.Context().Err()); err != nil {
		return err
	}
	report := &runner.Report
	writeJSON := func(w io.Writer) error { return cli.PrintJSON(w, report) }
	if o.asJSON {
		err = writeJSON(cmd.OutOrStdout())
	} else {
		err = report.WriteSummary(cmd.OutOrStdout())
	}
	for name, write := range map[string]func(io.Writer) error{"summary.txt": report.WriteSummary, "report.json": writeJSON, "junit.xml": report.WriteJUnit} {
		if file := new(bytes.Buffer); o.dir != "" {
			err = errors.Join(err, write(file), os.MkdirAll(o.dir, 0o755), os.WriteFile(filepath.Join(o.dir, name), file.Bytes(), 0o644))
		}
	}
	if err == nil && !report.OK {
		err = &cli.Exit{Status: 1}
	}
	return err
}

func conformanceCommand() *cobra.Command {
	var output gateOutput
	cmd := &cobra.Command{
		Use:   "conformance PROFILE",
		Short: "Check that a profile's packs and authorities keep the protocol",
		Long: `Check each binding of a profile through its real processes: contracts, closed
schemas, errors, evidence lineage, context reuse, replay, cancellation, clean
exit and credential isolation. It calls the reads with their examples, and no write.

Exit status: 0 passed; 1 failed; 2 wrong usage or a wrong profile.`,
		Example: "  capstone conformance profile.yaml\n  capstone conformance --json inventory",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := session.LoadProfile(args[0])
			if err != nil {
				return err
			}
			return output.run(cmd, func(runner *gate.Runner) error {
				runner.Conform(cmd.Context(), p)
				return nil
			})
		},
	}
	output.addFlags(cmd)
	return cmd
}

func validateCommand(app *string) *cobra.Command {
	var output gateOutput
	var options session.Options
	var only string
	var coverage, approveWrites bool
	cmd := &cobra.Command{
		Use:   "validate SUITE...",
		Short: "Run suites of questions and calls against their expected values",
		Long: `Run suites of questions and calls against their expected values, and verify each
run. A SUITE is a YAML file, or a folder of them. Planners and scripted models
answer; nothing is sent to a model provider unless --provider names one.

Exit status: 0 passed; 1 failed; 2 wrong usage or a wrong suite.`,
		Example: "  capstone validate suite.yaml\n  capstone validate --coverage --report out suites/",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var suites []*gate.Suite
			for _, path := range args {
				found, err := gate.LoadSuites(path)
				if err != nil {
					return &cli.Exit{Status: 2, Cause: err}
				}
				suites = append(suites, found...)
			}
			if cmd.Flags().Changed("app") {
				options.App = *app
			}
			return output.run(cmd, func(runner *gate.Runner) error {
				runner.ApproveWrites = approveWrites
				if !options.Offline && (options.Model.Provider != "" || options.Online) {
					runner.Provider = func() (run.Answerer, func(), error) { return session.NewAnswerer(options) }
					_, stop, err := runner.Provider() // a missing key is said once, and not for each case
					if err != nil {
						return err
					}
					stop()
				}
				for _, suite := range suites {
					if err := runner.Validate(cmd.Context(), suite, options.App, only); err != nil && cmd.Context().Err() == nil {
						return &cli.Exit{Status: 2, Cause: err}
					}
				}
				if len(runner.Report.Checks) == 0 {
					return cli.Usagef("no case has %q in its name", only)
				} else if coverage {
					runner.CheckCoverage()
				}
				return nil
			})
		},
	}
	output.addFlags(cmd)
	session.AddAnswerFlags(cmd, &options)
	cmd.Flags().StringVar(&only, "only", "", "run only the cases with `TEXT` in their names")
	cmd.Flags().BoolVar(&coverage, "coverage", false, "also fail for each published capability that no passing case checks")
	cmd.Flags().BoolVar(&approveWrites, "approve-writes", false, "run the cases that approve writes, which change the system of record")
	return cmd
}
