package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"capstone/authorities/grid/internal/cases"
	"capstone/authorities/grid/internal/export"
	"capstone/authorities/grid/internal/notes"
	"capstone/authorities/grid/internal/operations"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/cli"
)

type runOptions struct {
	options, tables []string
	threads         int
	format          string
}

func runCommand() *cobra.Command {
	var o runOptions
	cmd := &cobra.Command{
		Use:   "run OPERATION NETWORK",
		Short: "Run one study on a registered network or a file",
		Long: `Run one study on a registered network or a file. "gridctl list" names both.

Exit status: 0 solved; 1 no solution, or the study could not run; 2 wrong usage.`,
		Example: `  gridctl run powerflow.ac case39
  gridctl run powerflow.dc feeder.json --table res_line --format csv
  gridctl run powerflow.ac case118 --option trafo_model=pi --format xlsx > flow.xlsx`,
		Args: cobra.ExactArgs(2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return operations.IDs(), cobra.ShellCompDirectiveNoFileComp
			}
			return cases.IDs(), cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0], args[1]) },
	}
	cmd.Flags().StringArrayVar(&o.options, "option", nil, "an option of the operation, as `KEY=VALUE`")
	cmd.Flags().StringSliceVar(&o.tables, "table", nil, "print only the table with this `NAME`")
	cmd.Flags().IntVar(&o.threads, "threads", runtime.GOMAXPROCS(0), "how many cores to use")
	cli.Choice(cmd, &o.format, "format", "how to print", "table", "json", "csv", "xlsx")
	return cmd
}

func (o *runOptions) run(cmd *cobra.Command, id, source string) error {
	run, err := o.prepare(id)
	if err != nil {
		return &cli.Exit{Status: 2, Cause: err}
	}
	runtime.GOMAXPROCS(o.threads)
	started := time.Now()
	net, err := openNetwork(source)
	// A network comes with an error if it was read and its data is bad.
	if operation, _ := operations.Find(id); err != nil && (net == nil || !operation.TakesBadData) {
		return err
	}
	loaded := time.Now()
	var bar cli.Bar
	outcome, err := run(&study.Job{Context: cmd.Context(), Net: net, Threads: o.threads, Progress: bar.Show,
		Files: localFiles{}, Create: createFile, Loaded: func() { loaded = time.Now() }})
	bar.Clear()
	if err != nil {
		return err
	}
	report := export.Report{Operation: id, Outcome: *outcome, Load: loaded.Sub(started), Solve: time.Since(loaded)}
	var warnings []string
	for _, note := range notes.OfOutcome(net, id, outcome) {
		warnings = append(warnings, note.Message)
	}
	report.Assumptions = append(report.Assumptions, warnings...)
	if outcome.Status.Solved() {
		if err := report.Pick(o.tables); err != nil {
			return &cli.Exit{Status: 2, Cause: err}
		}
	}
	if err := report.Write(cmd.OutOrStdout(), o.format); err != nil {
		return err
	}
	switch {
	case !outcome.Status.Solved():
		return fmt.Errorf("%s found no solution: %s", id, outcome.Status)
	case o.format != "csv" && o.format != "xlsx": // the others print what follows
	case outcome.Status == study.Partial:
		printLines(cmd.ErrOrStderr(), "The study is partial", append([]string{"--format table shows its summary"}, report.Assumptions...))
	default:
		printLines(cmd.ErrOrStderr(), "What could change an answer", warnings)
	}
	return nil
}

func (o *runOptions) prepare(id string) (func(*study.Job) (*study.Outcome, error), error) {
	operation, err := operations.Find(id)
	if err != nil {
		return nil, err
	}
	if o.threads < 1 {
		return nil, fmt.Errorf("--threads %d is below 1", o.threads)
	}
	encoded, err := parseOptions(operation, o.options)
	if err != nil {
		return nil, err
	}
	return operation.Prepare(encoded)
}
