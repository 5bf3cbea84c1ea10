// Package export writes a study's outcome for people, programs and spreadsheets.
package export

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/table"
)

// Report is an outcome and how long it took.
type Report struct {
	Operation string
	study.Outcome
	Load, Solve time.Duration
	picked      bool
}

// Pick keeps only the named tables, with or without their res_. No names keep all.
func (r *Report) Pick(names []string) error {
	if len(names) == 0 {
		return nil
	}
	var kept []*table.Table
	for _, name := range names {
		t := table.Find(r.Tables, "res_"+strings.TrimPrefix(strings.ToLower(name), "res_"))
		if t == nil {
			var known []string
			for _, t := range r.Tables {
				known = append(known, t.Name)
			}
			return fmt.Errorf("%s has no table %q; it has %s", r.Operation, name, strings.Join(known, ", "))
		}
		if !slices.Contains(kept, t) {
			kept = append(kept, t)
		}
	}
	r.Tables, r.picked = kept, true
	return nil
}

// Write writes the report as table, json, csv or xlsx.
func (r *Report) Write(w io.Writer, format string) error {
	return map[string]func(io.Writer) error{"table": r.writeText, "json": r.writeJSON, "csv": r.writeCSV, "xlsx": r.writeXLSX}[format](w)
}

// shown returns the tables that were picked, or else those that have rows.
func (r *Report) shown() []*table.Table {
	return slices.DeleteFunc(slices.Clone(r.Tables), func(t *table.Table) bool { return !r.picked && t.Len() == 0 })
}

// overview returns the status, the summary and the assumptions as rows of a name and a value.
func (r *Report) overview() [][]any {
	rows := [][]any{{"operation", r.Operation}, {"status", string(r.Status)}}
	for _, name := range slices.Sorted(maps.Keys(r.Summary)) {
		rows = append(rows, []any{name, r.Summary[name]})
	}
	for _, assumption := range r.Assumptions {
		rows = append(rows, []any{"assumption", assumption})
	}
	return rows
}

func header(t *table.Table) []string {
	names := []string{"index"}
	for _, c := range t.Columns {
		names = append(names, c.Name)
	}
	return names
}

func cells(t *table.Table, row int) []any {
	values := append(make([]any, 0, 1+len(t.Columns)), t.Index[row])
	for _, c := range t.Columns {
		values = append(values, c.Value(row))
	}
	return values
}
