package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// headRows is how many rows that are not empty are searched for the header.
const headRows = 60

// Key returns a name without its case, spacing and punctuation.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name))
}

// headerError says that a source has no header, and how many columns its nearest row had.
type headerError struct {
	error
	matched int
}

func findTable(f *File, s source, columns []Column) (*Table, error) {
	t := &Table{source: s, file: f}
	sample, err := s.head()
	if err != nil {
		return nil, t.errorAt(0, "", "%v", err)
	}
	nearest := &headerError{error: t.errorAt(0, "", "it has no row of column names")}
	if required := missing(columns, nil); required != nil {
		nearest.error = t.errorAt(0, "", "no row names the columns %s", strings.Join(required, ", "))
	}
	for _, row := range sample {
		names := canonical(row.cells, columns)
		lacking := missing(columns, names)
		matched := len(missing(columns, nil)) - len(lacking)
		if lacking == nil && (matched > 0 || looksLikeHeader(row, sample, columns)) {
			t.Header, t.names, t.headerRow = row.cells, names, row.number
			return t, t.locate(columns)
		}
		if matched > nearest.matched {
			nearest = &headerError{t.errorAt(row.number, "", "the header lacks %s", strings.Join(lacking, ", ")), matched}
		}
	}
	return nil, nearest
}

// head returns the first rows that are not empty.
func (s source) head() (rows []record, err error) {
	for row, err := range s.records {
		if err != nil || len(rows) == headRows {
			return rows, err
		}
		if row.cells = slices.Clone(row.cells); filled(row.cells) > 0 {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// canonical returns each cell's key, or that of the known column that it is an alias of.
func canonical(cells []string, columns []Column) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = Key(cell)
	}
	for _, column := range columns {
		for _, alias := range column.Aliases {
			if at := slices.Index(names, Key(alias)); at >= 0 && !slices.Contains(names, Key(column.Name)) {
				names[at] = Key(column.Name)
			}
		}
	}
	return names
}

func missing(columns []Column, names []string) (lacking []string) {
	for _, column := range columns {
		if !column.Optional && !slices.Contains(names, Key(column.Name)) {
			lacking = append(lacking, column.Name)
		}
	}
	return lacking
}

// looksLikeHeader tells a header from a title when no column is required: it
// spans the table and names most of it in words.
func looksLikeHeader(row record, sample []record, columns []Column) bool {
	width, _ := usualWidth(sample)
	names := canonical(row.cells, columns)
	known := slices.ContainsFunc(columns, func(c Column) bool { return slices.Contains(names, Key(c.Name)) })
	worded := strings.ContainsFunc(strings.Join(row.cells, ""), unicode.IsLetter)
	return span(row.cells) >= width && (known || worded && 2*filled(row.cells) >= width)
}

// locate finds the known columns, and refuses one that is there twice.
func (t *Table) locate(columns []Column) error {
	for _, column := range columns {
		if first := t.Index(column.Name); first >= 0 && slices.Contains(t.names[first+1:], t.names[first]) {
			return t.errorAt(t.headerRow, column.Name, "the header names it twice")
		} else if first >= 0 {
			if t.known = append(t.known, first); column.Amount {
				t.amounts = append(t.amounts, first)
			}
		}
	}
	return nil
}

// usualWidth returns the commonest span of the rows, and how many have it.
func usualWidth(rows []record) (width, count int) {
	counts := map[int]int{}
	for _, row := range rows {
		n := span(row.cells)
		if counts[n]++; counts[n] >= count && (n > 1 || width <= 1) || width <= 1 && n > 1 {
			width, count = n, counts[n]
		}
	}
	return width, count
}

// span counts the cells up to the last that is filled.
func span(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func (t *Table) errorAt(row int, column, format string, args ...any) error {
	return &Error{File: t.file.name, Sheet: t.sheet, Row: row, Column: column, Message: fmt.Sprintf(format, args...)}
}
