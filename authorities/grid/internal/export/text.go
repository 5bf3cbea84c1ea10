package export

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"capstone/kernel/claim"
	"capstone/kernel/cli"
	"capstone/kernel/evidence"
)

// previewRows is how much of each table is printed when none was picked.
const previewRows = 20

// asText writes a cell, with all its digits if exact. A null is empty.
func asText(value any, exact bool) string {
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
	encoded, _ := evidence.Marshal(value) // a summary holds only JSON values
	return string(encoded)
}

func texts(values []any, exact bool) []string {
	out := make([]string, len(values))
	for i, value := range values {
		out[i] = asText(value, exact)
	}
	return out
}

func (r *Report) writeText(w io.Writer) error {
	var rows [][]string
	for _, row := range r.overview() {
		rows = append(rows, texts(row, false))
	}
	err := cli.PrintTable(w, "", rows)
	for _, t := range r.shown() {
		count := t.Len()
		if !r.picked {
			count = min(count, previewRows)
		}
		rows = [][]string{header(t)}
		for row := range count {
			rows = append(rows, texts(cells(t, row), false))
		}
		fmt.Fprintf(w, "\n%s\n", t.Name)
		err = errors.Join(err, cli.PrintTable(w, "  ", rows))
		if count < t.Len() {
			fmt.Fprintf(w, "  … %d more rows; see them with --table %s\n", t.Len()-count, t.Name)
		}
	}
	return err
}

// writeCSV writes one table bare, or several each under its name.
func (r *Report) writeCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	write := func(values ...any) {
		row := texts(values, true)
		for i, value := range values {
			// A spreadsheet would run such text as a formula.
			if text, ok := value.(string); ok && text != "" && strings.ContainsAny(text[:1], "=+-@\t\r") {
				row[i] = "'" + text
			}
		}
		_ = out.Write(row) // Error reports a failure
	}
	if !r.Status.Solved() {
		for _, row := range r.overview() {
			write(row...)
		}
	}
	tables := r.shown()
	for i, t := range tables {
		if i > 0 {
			write()
		}
		if len(tables) > 1 {
			write(t.Name)
		}
		_ = out.Write(header(t))
		for row := range t.Len() {
			write(cells(t, row)...)
		}
	}
	out.Flush()
	return out.Error()
}
