// Package report writes what a run found for people to read.
package report

import (
	"fmt"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/run"
)

// Document is a run's findings, in no particular format.
type Document struct {
	Info   run.Info
	Inputs []string
	// Language is the BCP 47 tag of most of the answers.
	Language string
	Turns    []Turn
	// Files gives the path, inside the run, of each record that a claim may name.
	Files   map[evidence.Ref]string
	Store   evidence.Store
	Sources claim.Sources
}

// Turn is a question, its answer and the calls made for it.
type Turn struct {
	run.Turn
	Calls []Call
}

// Call is one admitted call and its record.
type Call struct {
	run.Call
	Record *evidence.Record
}

// Format is one kind of report.
type Format struct {
	// File is the report's path inside the run.
	File   string
	Render func(*Document) ([]byte, error)
}

// Collect gathers the findings of a run's finished turns.
func Collect(r *run.Run) (*Document, error) {
	document := &Document{Info: r.Info, Inputs: r.Inputs, Files: map[evidence.Ref]string{}, Store: r.Store, Sources: r.Gateway.Source}
	answers := map[string]int{}
	for _, turn := range r.Turns() {
		document.Turns = append(document.Turns, Turn{Turn: turn})
		language := turn.Answer.Language
		if answers[language]++; answers[language] > answers[document.Language] {
			document.Language = language
		}
	}
	for _, call := range r.Calls() {
		source, err := r.Gateway.Source(call.Handle)
		if err != nil {
			return nil, err
		}
		document.Files[call.Ref] = call.File()
		if call.Turn >= 1 && call.Turn <= len(document.Turns) {
			turn := &document.Turns[call.Turn-1]
			turn.Calls = append(turn.Calls, Call{call, source.Record})
		}
	}
	return document, nil
}

// Count returns how many turns ended with a status.
func (d *Document) Count(status claim.Status) (count int) {
	for _, turn := range d.Turns {
		if turn.Answer.Status == status {
			count++
		}
	}
	return count
}

// Write stores a report in each format. The first is the one that the run's
// output refers to. A report that fails leaves a diagnostic, and the error says
// only that the diagnostic could not be stored either.
func Write(r *run.Run, formats ...Format) error {
	document, err := Collect(r)
	if err != nil {
		return r.Diagnose("report_failed", err)
	}
	for i, format := range formats {
		data, err := format.Render(document)
		if err == nil {
			err = r.Write(format.File, data)
		}
		if err != nil {
			if err := r.Diagnose("report_failed", fmt.Errorf("%s was not written: %w", format.File, err)); err != nil {
				return err
			}
		} else if i == 0 {
			r.Report = new(evidence.NewRef("artifact", evidence.Sum(data)))
		}
	}
	return nil
}
