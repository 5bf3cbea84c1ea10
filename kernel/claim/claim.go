// Package claim turns a draft answer with slots into checked claims.
//
// A slot, written {{HANDLE:POINTER}}, names an admitted record and a JSON
// Pointer into its result. The kernel reads the value, so whoever wrote the
// draft cannot choose it.
package claim

import (
	"slices"
	"strings"

	"capstone/kernel/evidence"
)

// Status is how a turn ended.
type Status string

// A turn is Declined when the value asked for cannot be given, for a reason
// that the answer states, and Failed when the fault is ours.
const (
	Answered Status = "answered"
	Declined Status = "declined"
	Failed   Status = "failed"
)

// Table is a small table that goes with an answer.
type Table struct {
	Header []string   `json:"header"`
	Rows   [][]string `json:"rows"`
}

// Draft is an answer as written. Its text, cells and reading may hold slots.
type Draft struct {
	Status Status `json:"status"`
	// Language is a BCP 47 tag, which decides the words for yes and no.
	Language string  `json:"language,omitempty"`
	Text     string  `json:"text"`
	Tables   []Table `json:"tables,omitempty"`
	// Reading says how the question was understood.
	Reading string `json:"reading,omitempty"`
	// ByModel marks prose that a language model wrote, which is checked more closely.
	ByModel bool `json:"by_model,omitzero"`
}

// Claim is one value in an answer and the place in the evidence that holds it.
type Claim struct {
	Value any          `json:"value"`
	Unit  string       `json:"unit"`
	Label string       `json:"label"`
	Ref   evidence.Ref `json:"ref"`
	// Path is a JSON Pointer into the record that Ref names.
	Path string `json:"path"`
}

// Answer is a draft with its slots filled.
type Answer struct {
	Draft
	Claims []Claim `json:"claims"`
	// Quoted lists the numbers that came from a question or a guide, not from evidence.
	Quoted []string `json:"quoted,omitempty"`
}

// Note marks the numbers that a model only quoted. It is empty for other answers,
// whose wording is a pack's own.
func (a Answer) Note() string {
	if !a.ByModel || len(a.Quoted) == 0 {
		return ""
	}
	words := wordsFor(a.Language)
	return words.quoted + strings.Join(a.Quoted, words.separator)
}

// String returns the whole answer as Markdown, with its note.
func (a Answer) String() string {
	if note := a.Note(); note != "" {
		return a.Draft.String() + "\n\n" + note
	}
	return a.Draft.String()
}

// Slot returns the slot for a pointer into the record with this handle. A "*"
// in the pointer lists every item of an array.
func Slot(handle, pointer string) string { return "{{" + handle + ":" + pointer + "}}" }

// String returns the whole answer as Markdown.
func (d Draft) String() string {
	parts := []string{d.Text}
	for _, table := range d.Tables {
		parts = append(parts, table.Markdown())
	}
	if d.Reading != "" {
		parts = append(parts, d.Reading)
	}
	return strings.Join(parts, "\n\n")
}

var cellEscapes = strings.NewReplacer("|", `\|`, "\n", " ")

// Markdown returns the table in the syntax of GitHub.
func (t Table) Markdown() string {
	var lines []string
	for _, row := range slices.Concat([][]string{t.Header, slices.Repeat([]string{"---"}, len(t.Header))}, t.Rows) {
		line := "|"
		for _, cell := range row {
			line += " " + cellEscapes.Replace(cell) + " |"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// Rewrite returns the draft with each piece of text passed through fn, in reading order.
func (d Draft) Rewrite(fn func(string) string) Draft {
	row := func(cells []string) (out []string) {
		for _, cell := range cells {
			out = append(out, fn(cell))
		}
		return out
	}
	out := Draft{Status: d.Status, Language: d.Language, ByModel: d.ByModel, Text: fn(d.Text)}
	for _, table := range d.Tables {
		copied := Table{Header: row(table.Header)}
		for _, cells := range table.Rows {
			copied.Rows = append(copied.Rows, row(cells))
		}
		out.Tables = append(out.Tables, copied)
	}
	out.Reading = fn(d.Reading)
	return out
}
