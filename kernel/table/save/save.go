// Package save writes rows for spreadsheets, as CSV or XLSX. Text stays text in both.
package save

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

// Sheet is a named list of rows, made on demand so that a large table is never copied.
type Sheet struct {
	Name string
	Len  int
	Row  func(at int) []any
}

// Rows returns the sheet that holds these rows.
func Rows(name string, rows [][]any) Sheet {
	return Sheet{name, len(rows), func(at int) []any { return rows[at] }}
}

// Table returns a table's header and rows, each led by its index.
func Table(t *table.Table) Sheet {
	return Sheet{t.Name, 1 + t.Len(), func(at int) []any {
		values := make([]any, 1+len(t.Columns))
		if values[0] = IndexName(t); at > 0 {
			values[0] = t.Index[at-1]
		}
		for i, c := range t.Columns {
			if values[1+i] = c.Name; at > 0 {
				values[1+i] = c.Value(at - 1)
			}
		}
		return values
	}}
}

// IndexName returns the heading of a table's index, which no column of its own may share.
func IndexName(t *table.Table) string {
	if t.Column("index") != nil {
		return "row"
	}
	return "index"
}

// Texts writes each cell, with all its digits if exact. A null is empty.
func Texts(values []any, exact bool) []string {
	out := make([]string, len(values))
	for i, value := range values {
		out[i] = text(value, exact)
	}
	return out
}

func text(value any, exact bool) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case int:
		return strconv.Itoa(value)
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return ""
		}
		return claim.FormatNumber(value, exact)
	}
	encoded, _ := evidence.Marshal(value) // a cell holds only JSON values
	return string(encoded)
}

// CSV writes one sheet bare, or several each under its name.
func CSV(w io.Writer, sheets ...Sheet) error {
	out := csv.NewWriter(w)
	write := func(values ...any) {
		row := Texts(values, true)
		for i, value := range values {
			// A spreadsheet would run such text as a formula.
			if text, ok := value.(string); ok && text != "" && strings.ContainsAny(text[:1], "=+-@\t\r") {
				row[i] = "'" + text
			}
		}
		_ = out.Write(row) // Error reports a failure
	}
	for i, sheet := range sheets {
		if i > 0 {
			write()
		}
		if len(sheets) > 1 {
			write(sheet.Name)
		}
		for at := range sheet.Len {
			write(sheet.Row(at)...)
		}
	}
	out.Flush()
	return out.Error()
}
