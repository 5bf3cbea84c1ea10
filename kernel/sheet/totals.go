package sheet

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
)

// rowKind says what a row that is labelled as a total turned out to be.
type rowKind uint8

const (
	dataRow rowKind = iota
	totalRow
	doubtfulRow
)

var (
	totalWords   = []string{"total", "totals", "subtotal", "sub-total", "sum", "summe", "zwischensumme", "gesamtsumme", "gesamt", "ergebnis", "gesamtergebnis", "sous-total"}
	totalEndings = []string{"合计", "总计", "小计", "汇总"}
)

// totalLabel reports whether a row's first value has a word for a total, whether it
// ends with that as a spreadsheet's "Fasteners Total" does, and whether that is all it says.
func totalLabel(cells []string) (has, ends, only bool) {
	label := strings.TrimSuffix(cmp.Or(cells...), ":")
	is := func(text string) bool {
		return slices.ContainsFunc(totalWords, func(word string) bool { return len(word) == len(text) && strings.EqualFold(word, text) })
	}
	first, _, _ := strings.Cut(label, " ")
	only = is(label) || slices.Contains(totalEndings, label) || strings.EqualFold(label, "grand total")
	ends = only || is(label[strings.LastIndexByte(label, ' ')+1:]) ||
		slices.ContainsFunc(totalEndings, func(word string) bool { return strings.HasSuffix(label, word) })
	return ends || is(first), ends, only
}

// kindOf tells a total from data. Only a table with such a label is read again for it.
func (t *Table) kindOf(row Row) rowKind {
	if labelled, _, _ := totalLabel(row.cells); !labelled {
		return dataRow
	}
	if t.totals == nil {
		t.findTotals()
	}
	return t.totals[row.Line]
}

// sum is the numbers of some rows, added up by column.
type sum struct {
	rows   int
	values []float64
}

func (s *sum) add(values []float64) {
	if s.rows++; s.values == nil {
		s.values = make([]float64, len(values))
	}
	for column, x := range values {
		s.values[column] += x
	}
}

// gives reports whether at least half of a row's numbers are these sums. The others may be identifiers.
func (s sum) gives(values []float64) bool {
	numbers, same := 0, 0
	for column, x := range values {
		if x == 0 || s.rows == 0 {
			continue
		}
		if numbers++; math.Abs(x-s.values[column]) <= 1e-3*math.Abs(x) { // it may be shown rounded
			same++
		}
	}
	return same > 0 && 2*same >= numbers
}

// numbers returns a row's numbers by column, and how many of its cells are words.
func (r Row) numbers() (values []float64, words int) {
	values = make([]float64, len(r.table.Header))
	for column := range values {
		if text := r.Text(column); text == "" || text == unsavedFormula {
			continue
		} else if x, err := r.Number(column); err == nil {
			values[column] = x
		} else if strings.ContainsFunc(text, unicode.IsLetter) {
			words++
		}
	}
	return values, words
}

// findTotals goes by the numbers too, since a thing may be named "Total Station".
func (t *Table) findTotals() {
	t.totals = map[int]rowKind{}
	var all, group, belowTop sum
	top, topValues := 0, []float64(nil) // a first row that may be the total of those below
	for row, err := range t.body() {
		if err != nil {
			return // the caller's own pass reports it
		}
		values, words := row.numbers()
		labelled, ends, only := totalLabel(row.cells)
		bare, hasGaps := words == 1, filled(row.cells) < filled(t.Header)
		addsUp, addsSeveral := all.gives(values) || group.gives(values), all.rows > 1 && all.gives(values) || group.rows > 1 && group.gives(values)
		switch {
		case ends && addsUp, labelled && hasGaps && addsSeveral, only && bare && hasGaps:
			t.totals[row.Line], group = totalRow, sum{}
		case labelled && (addsUp || bare && all.rows > 0 && (only || hasGaps)):
			t.totals[row.Line] = doubtfulRow
		default:
			if only && all.rows == 0 {
				top, topValues = row.Line, values
			} else {
				belowTop.add(values)
			}
			all.add(values)
			group.add(values)
		}
	}
	if belowTop.gives(topValues) {
		t.totals[top] = totalRow
	}
}
