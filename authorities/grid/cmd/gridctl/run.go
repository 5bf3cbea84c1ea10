package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"capstone/authorities/grid/internal/cases"
	"capstone/authorities/grid/internal/export"
	"capstone/authorities/grid/internal/formats"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/notes"
	"capstone/authorities/grid/internal/operations"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/workspace"
	"capstone/kernel/cli"
	"capstone/kernel/evidence"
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
	for _, note := range notes.OfOutcome(net, id, outcome) {
		report.Assumptions = append(report.Assumptions, note.Message)
	}
	if outcome.Status.Solved() {
		if err := report.Pick(o.tables); err != nil {
			return &cli.Exit{Status: 2, Cause: err}
		}
	}
	if err := report.Write(cmd.OutOrStdout(), o.format); err != nil {
		return err
	}
	if !outcome.Status.Solved() {
		return fmt.Errorf("%s found no solution: %s", id, outcome.Status)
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
	options := map[string]any{}
	for _, option := range o.options {
		key, text, ok := strings.Cut(option, "=")
		if !ok {
			return nil, fmt.Errorf("--option %s is not KEY=VALUE", option)
		}
		if options[key] = optionValue(text); takesList(operation, key) && !strings.HasPrefix(strings.TrimSpace(text), "[") {
			options[key] = listValue(text)
		}
	}
	encoded, err := evidence.Marshal(options)
	if err != nil {
		return nil, err
	}
	return operation.Prepare(encoded)
}

// optionValue reads JSON, Python's True and False, or else plain text.
func optionValue(text string) any {
	if lower := strings.ToLower(text); lower == "true" || lower == "false" {
		text = lower
	}
	if value := jsontext.Value(text); value.IsValid() {
		return value
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil && strings.HasPrefix(strings.TrimLeft(text, "+-"), ".") {
		return x // .95 is a number to everyone but JSON
	}
	return text
}

func takesList(operation study.Operation, option string) bool {
	type choice struct {
		Type any `json:"type"`
	}
	var schema struct {
		Properties map[string]struct {
			Type  any      `json:"type"`
			AnyOf []choice `json:"anyOf"`
		} `json:"properties"`
	}
	if json.Unmarshal(operation.OptionsSchema(), &schema) != nil {
		return false
	}
	property := schema.Properties[option]
	return property.Type == "array" || slices.ContainsFunc(property.AnyOf, func(c choice) bool { return c.Type == "array" })
}

// listValue reads a list that is written without its brackets, as in lines=3,4.
func listValue(text string) any {
	if value := jsontext.Value("[" + text + "]"); value.IsValid() {
		return value
	}
	var items []any
	for item := range strings.SplitSeq(text, ",") {
		items = append(items, optionValue(strings.TrimSpace(item)))
	}
	return items
}

// createFile never replaces a file.
func createFile(name string) (io.WriteCloser, error) {
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
}

// openNetwork reads a registered network or a user's file. One with bad data comes with its problems.
func openNetwork(source string) (*network.Network, error) {
	registered, unknown := workspace.FindCase(source)
	// A file wins over an alias, though not over an id.
	if info, err := os.Stat(source); unknown == nil && (err != nil || info.IsDir() || registered.ID == source) {
		return registered.Network()
	}
	if _, err := os.Stat(source); err != nil && strings.ContainsAny(source, `./\`) {
		return nil, err
	} else if err != nil {
		return nil, unknown
	}
	source, err := filepath.Abs(source)
	if err != nil {
		return nil, err
	}
	net, err := formats.Open(os.DirFS(filepath.Dir(source)), filepath.Base(source))
	if err != nil {
		return nil, err
	}
	return net, net.Validate()
}

// localFiles lets an option name any file that the user can read.
type localFiles struct{}

func (localFiles) Open(name string) (fs.File, error) { return os.Open(name) }
