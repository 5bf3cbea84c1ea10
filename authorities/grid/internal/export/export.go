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
	"capstone/kernel/table"
	"capstone/kernel/table/save"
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

// writeCSV leaves the overview out, unless it is all there is to say.
func (r *Report) writeCSV(w io.Writer) error {
	if r.Status.Solved() {
		return save.CSV(w, r.shown()...)
	}
	return r.withOverview(save.CSV, w)
}

func (r *Report) writeXLSX(w io.Writer) error { return r.withOverview(save.XLSX, w) }

func (r *Report) withOverview(write func(io.Writer, ...save.Sheet) error, w io.Writer) error {
	return write(w, append([]save.Sheet{r.overview()}, r.shown()...)...)
}

// shown returns the tables that were picked, or else those that have rows.
func (r *Report) shown() (sheets []save.Sheet) {
	for _, t := range r.Tables {
		if r.picked || t.Len() > 0 {
			sheets = append(sheets, save.Table(t))
		}
	}
	return sheets
}

// overview returns the status, the summary and the assumptions as rows of a name and a value.
func (r *Report) overview() save.Sheet {
	rows := [][]any{{"operation", r.Operation}, {"status", string(r.Status)}}
	for _, name := range slices.Sorted(maps.Keys(r.Summary)) {
		rows = append(rows, []any{name, r.Summary[name]})
	}
	for _, assumption := range r.Assumptions {
		rows = append(rows, []any{"assumption", assumption})
	}
	return save.Rows("summary", rows)
}
