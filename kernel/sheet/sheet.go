// Package sheet reads a table as people save it: CSV with any usual separator,
// or an XLSX workbook, with titles, empty rows and local number formats. What
// is ambiguous is refused, and every error names its file, row and column.
package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strings"
)

// MaxRows limits the rows of one table.
const MaxRows = 2_000_000

// Error is a problem at one place in a file. Row counts from 1, as an editor
// shows it; it is 0, and Column empty, where they do not apply.
type Error struct {
	File, Sheet string
	Row         int
	Column      string
	Message     string
}

func (e *Error) Error() string {
	place := e.File
	if e.Sheet != "" {
		place += fmt.Sprintf(", sheet %q", e.Sheet)
	}
	if e.Row > 0 {
		place += fmt.Sprintf(", row %d", e.Row)
	}
	if e.Column != "" {
		place += ", column " + e.Column
	}
	return place + ": " + e.Message
}

// Column is one that the caller knows. Names match whatever their case,
// spacing and punctuation: "P (MW)" is p_mw.
type Column struct {
	Name     string
	Aliases  []string
	Optional bool
	// Amount marks a column whose rows add up, so that a cell merged over several is ambiguous.
	Amount bool
}

// record is one row, tidied. Its cells are reused for the next.
type record struct {
	number int
	cells  []string
}

// source is one way to read a file as rows. It can be read many times.
type source struct {
	sheet     string
	separator rune // 0 in a workbook
	quoted    bool // the text has quotes, so a cell may hold a separator or a line break
	hidden    bool
	records   iter.Seq2[record, error]
	merges    func() (map[int][]merge, error) // nil in a text
}

// File is a CSV file or a workbook.
type File struct {
	name    string
	sources []source // a workbook's sheets, or a text under each separator, likeliest first
	book    *workbook
}

// Open tells the format from the content; name is only for messages.
func Open(name string, data []byte) (*File, error) {
	f := &File{name: name}
	var err error
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		if f.book, err = openWorkbook(data); err == nil {
			f.sources = f.book.sources
		}
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		err = errors.New("this is an old .xls workbook or one with a password; save it as .xlsx without one, or as CSV")
	default:
		f.sources, err = textSources(data)
	}
	if err != nil {
		return nil, &Error{File: name, Message: err.Error()}
	}
	return f, nil
}

// Sheets lists a workbook's sheets, hidden ones too. A CSV file has none.
func (f *File) Sheets() (names []string) {
	for _, s := range f.sources {
		if s.sheet != "" {
			names = append(names, s.sheet)
		}
	}
	return names
}

// Table finds the table whose header has every column that is not optional.
// It passes over hidden sheets. If several others have one, it refuses to choose; use Sheet.
func (f *File) Table(columns ...Column) (*Table, error) {
	var found *Table
	var nearest *headerError
	for _, s := range f.sources {
		if s.hidden {
			continue
		}
		table, err := findTable(f, s, columns)
		missed, isMiss := errors.AsType[*headerError](err)
		switch {
		case isMiss:
			if nearest == nil || missed.matched > nearest.matched {
				nearest = missed
			}
		case err != nil || f.book == nil:
			return table, err
		case found != nil:
			return nil, &Error{File: f.name, Message: fmt.Sprintf("the sheets %q and %q both hold such a table; keep one", found.sheet, s.sheet)}
		default:
			found = table
		}
	}
	switch {
	case found != nil:
		return found, nil
	case nearest != nil:
		return nil, nearest.error
	}
	return nil, &Error{File: f.name, Message: "it has no visible sheet"}
}

// Sheet is like Table for one sheet of a workbook, hidden or not, named as loosely as a column.
func (f *File) Sheet(name string, columns ...Column) (*Table, error) {
	for _, s := range f.sources {
		if s.sheet != "" && Key(s.sheet) == Key(name) {
			s.hidden = false
			return (&File{f.name, []source{s}, f.book}).Table(columns...)
		}
	}
	return nil, &Error{File: f.name, Message: fmt.Sprintf("it has no sheet %q (sheets: %s)", name, cmp.Or(strings.Join(f.Sheets(), ", "), "none"))}
}
