package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"

	"capstone/kernel/cli"
	"capstone/kernel/conversation"
	"capstone/kernel/report"
	"capstone/kernel/run"
	"capstone/workbench"
)

// ReportFormats lists the reports that end a conversation.
func ReportFormats() []report.Format { return []report.Format{report.Markdown, workbench.Report} }

// ReportPath returns where a conversation's report is, from the current folder.
func ReportPath(runID string) string { return path.Join(RunsRoot, runID, report.Markdown.File) }

// Converse runs a conversation: it starts or resumes a run, lets talk ask its
// turns, and writes the report. If ctx is cancelled the run is left resumable.
// instructions is nil for a conversation that is typed as it goes.
func Converse(ctx context.Context, options Options, instructions []string, talk func(*run.Run, run.Answerer) error) (*run.Run, error) {
	r, err := withAnswerer(ctx, options, func(r *run.Run, answer run.Answerer) error {
		if options.Resume == "" {
			if err := conversation.Begin(r, instructions); err != nil {
				return err
			}
		}
		err := talk(r, answer)
		switch {
		case IsUsage(err):
			return err
		case ctx.Err() != nil:
			return fmt.Errorf("%w after %d finished turns; continue with --resume %s", ErrSuspended, len(r.Turns()), r.Info.ID)
		}
		return errors.Join(err, report.Write(r, ReportFormats()...))
	})
	if r != nil {
		for _, diagnostic := range r.Diagnostics() {
			fmt.Fprintln(os.Stderr, "warning:", cli.Plain(diagnostic.Message))
		}
	}
	return r, err
}

// Follow takes a file of instructions through one conversation, and notes each
// turn on progress. Like Ask, it has an output unless the command line was wrong.
func Follow(ctx context.Context, options Options, file string, progress io.Writer) (run.Output, error) {
	instructions, err := ReadInstructions(file)
	if err != nil {
		return run.Output{}, cli.Usagef("cannot read %s: %w", file, err)
	}
	r, err := Converse(ctx, options, instructions, func(r *run.Run, answer run.Answerer) (err error) {
		if options.Resume != "" {
			if instructions, err = conversation.Recall(r, instructions); err != nil {
				return cli.Usagef("cannot resume %s: %w", r.Info.ID, err)
			}
		}
		return conversation.Follow(ctx, r, instructions, answer, func(turn run.Turn) {
			fmt.Fprintf(progress, "[%d/%d] %s: %.100s\n", turn.Number, len(instructions), turn.Answer.Status, cli.Plain(turn.Question))
		})
	})
	if r == nil {
		return run.FailedOutput(cmp.Or(options.RunID, options.Resume), cmp.Or(instructions...), err), err
	}
	return r.Output(), err
}

// ReadInstructions reads a file, or stdin for "-". With no name there are none.
func ReadInstructions(name string) ([]string, error) {
	switch name {
	case "":
		return nil, nil
	case "-":
		return conversation.ReadInstructions(os.Stdin)
	}
	file, err := os.Open(name)
	if missing, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, missing.Err
	}
	defer file.Close()
	return conversation.ReadInstructions(file)
}
