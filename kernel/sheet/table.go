package sheet

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Table is a header and the rows under it. It is not safe for concurrent use.
type Table struct {
	// Header holds the column names as written.
	Header []string

	source
	file      *File
	names     []string // Header, by Key
	known     []int    // the positions of the columns that the caller named
	amounts   []int    // those of them that are amounts
	headerRow int
	habits    *habits         // nil until a value needs them
	totals    map[int]rowKind // by line; nil until a row is labelled as one
}

// Index returns the position of a column, or -1. A Row reads -1 as an empty cell.
func (t *Table) Index(name string) int { return slices.Index(t.names, Key(name)) }

// Row is one row of a table, valid until the next is read. The strings that it
// returns may be kept.
type Row struct {
	// Line is the row's number in the file, from 1.
	Line  int
	table *Table
	cells []string
}

// Rows reads the rows one at a time, and stops after an error. It leaves out
// empty rows, repeats of the header and rows of totals or subtotals.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for row, err := range t.body() {
			if err == nil {
				switch t.kindOf(row) {
				case totalRow:
					continue
				case doubtfulRow:
					err = row.Errorf(-1, "%.60q reads like a total, and its numbers do not settle whether it is one; remove the row, or rename it", cmp.Or(row.cells...))
				}
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// body is Rows with the totals.
func (t *Table) body() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		merged, count := spreader{open: map[int]merge{}, known: t.known}, 0
		if t.merges != nil {
			merged.byTop, _ = t.merges() // the rows fail in the same way
		}
		for stored, err := range t.records {
			if err != nil {
				yield(Row{}, t.errorAt(stored.number, "", "%v", err))
				return
			}
			row := Row{stored.number, t, stored.cells}
			if row.Line <= t.headerRow || span(row.cells) == 0 || slices.Equal(row.cells, t.Header) {
				continue
			}
			if merged.byTop != nil {
				if row.cells = merged.fill(row); row.cells == nil {
					continue
				}
			}
			if column := merged.shared(row, t.amounts); column >= 0 {
				err = row.Errorf(column, "the cell is merged with the one above, so its amount may be each row's or their sum; give each row its own")
			} else if problem := t.misfit(row.cells, len(t.Header)); problem != "" {
				err = t.errorAt(row.Line, "", "%s", problem)
			} else if count++; count > MaxRows {
				err = t.errorAt(0, "", "it has more than %d rows", MaxRows)
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// tidy removes the differences that a reader of the file cannot see.
func tidy(cells []string) []string {
	for i, cell := range cells {
		for at := range len(cell) {
			if cell[at] == 0 || cell[at] > '~' {
				cell = invisible.Replace(norm.NFC.String(cell))
				break
			}
		}
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

var invisible = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u200b", "", "\ufeff", "", "\x00", "")

// Text returns a cell without the spaces around it.
func (r Row) Text(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// Errorf returns an *Error about a cell, or about the whole row if column is -1.
func (r Row) Errorf(column int, format string, args ...any) error {
	name := ""
	if column >= 0 && column < len(r.table.Header) {
		name = cmp.Or(r.table.Header[column], strconv.Itoa(column+1))
	}
	return r.table.errorAt(r.Line, name, format, args...)
}

// refuse reports that a cell is not what its column needs.
func (r Row) refuse(column int, needed string) error {
	if r.Text(column) == "" {
		return r.Errorf(column, "it is empty, and needs %s", needed)
	}
	return r.Errorf(column, "%.60q is not %s", r.Text(column), needed)
}

// Bool reads true, yes or 1, and their opposites.
func (r Row) Bool(column int) (bool, error) {
	switch strings.ToLower(r.Text(column)) {
	case "true", "yes", "y", "1", "1.0", "wahr", "vrai", "是":
		return true, nil
	case "false", "no", "n", "0", "0.0", "falsch", "faux", "否":
		return false, nil
	}
	return false, r.refuse(column, "true or false")
}

// habits is what the table's unambiguous values show about its ambiguous ones.
type habits struct {
	decimalPoint, decimalComma bool
	dayFirst, monthFirst       bool
	// unpadded holds the columns with a bare whole number, in which 12.000 is not 12 padded with zeros.
	unpadded map[int]bool
}

// learn reads the whole table once, when a value first needs it.
func (t *Table) learn() habits {
	if t.habits == nil {
		t.habits = &habits{unpadded: map[int]bool{}}
		for row, err := range t.body() {
			if err != nil {
				break // the caller's own pass reports it
			}
			for column, cell := range row.cells {
				cell, _ = cutPercent(cell)
				if _, mayGroup, ok := plainDecimal(cell); ok && strings.Contains(cell, ".") {
					t.habits.decimalPoint = t.habits.decimalPoint || !mayGroup
				} else if cell != "" && strings.ContainsRune("0123456789-+", rune(cell[0])) {
					t.habits.noteNumber(column, cell)
					t.habits.noteDate(cell)
				}
			}
		}
	}
	return *t.habits
}
