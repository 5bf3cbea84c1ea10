package sheet

import (
	"bufio"
	"bytes"
	"slices"
	"strconv"
	"strings"

	"capstone/kernel/xmlscan"
)

// merge is a cell that reaches down to the row last. A workbook stores its value only in the top row.
type merge struct {
	column, top, last int
	value             string
}

// merges returns a sheet's merged cells by their top rows.
func (w *workbook) merges(part string) (map[int][]merge, error) {
	if !w.mentions(part, "mergeCell") { // they are listed after all the rows
		return nil, nil
	}
	found := map[int][]merge{}
	rowOf := func(cell string) int {
		row, _ := strconv.Atoi(strings.TrimLeftFunc(cell, func(r rune) bool { return r >= 'A' }))
		return row
	}
	return found, w.scan(part, func(t *xmlscan.Tag) error {
		if t.Name == "mergeCell" && t.Opens {
			first, last, _ := strings.Cut(t.Attribute("ref"), ":")
			if top := rowOf(first); rowOf(last) > top {
				found[top] = append(found[top], merge{column: columnOf(first, 0), top: top, last: rowOf(last)})
			}
		}
		return nil
	})
}

// mentions searches a part much faster than it can be scanned.
func (w *workbook) mentions(part, word string) bool {
	content, err := w.openPart(part)
	if err != nil {
		return false // reading its rows reports that
	}
	defer content.Close()
	for text := bufio.NewReaderSize(content, 64<<10); ; {
		window, err := text.Peek(text.Size())
		if found := bytes.Contains(window, []byte(word)); found || err != nil {
			return found
		}
		_, _ = text.Discard(len(window) - len(word)) // it is buffered
	}
}

// spreader gives the value of a merged cell to each row that it covers.
type spreader struct {
	byTop map[int][]merge
	open  map[int]merge // by column
	known []int         // the columns that the caller reads
}

// fill returns a row's cells, or nil if the row only continues the one above with remarks.
func (s *spreader) fill(row Row) []string {
	cells, covered := row.cells, false
	hasOwn := s.known == nil || slices.ContainsFunc(s.known, func(column int) bool { return row.Text(column) != "" })
	for column, m := range s.open {
		if row.Line > m.last {
			delete(s.open, column)
			continue
		}
		cells = append(cells, make([]string, max(column+1-len(cells), 0))...)
		cells[column], covered = m.value, true
	}
	for _, m := range s.byTop[row.Line] {
		if m.value = row.Text(m.column); m.value != "" {
			s.open[m.column] = m
		}
	}
	if covered && !hasOwn {
		return nil
	}
	return cells
}

// shared returns the first of some columns in which a filled row has the value of a row above, or -1.
func (s *spreader) shared(row Row, columns []int) int {
	for _, column := range columns {
		if m, ok := s.open[column]; ok && m.top < row.Line {
			return column
		}
	}
	return -1
}
