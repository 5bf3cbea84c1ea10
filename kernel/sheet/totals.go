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

// totalLabel reports whether a row's first value has a word for a total, as in
// "Fasteners Total", and whether that is all it says.
func totalLabel(cells []string) (has, only bool) {
	label := strings.TrimSuffix(cmp.Or(cells...), ":")
	is := func(text string) bool {
		return slices.ContainsFunc(totalWords, func(word string) bool { return len(word) == len(text) && strings.EqualFold(word, text) })
	}
	first, _, _ := strings.Cut(label, " ")
	only = is(label) || slices.Contains(totalEndings, label) || strings.EqualFold(label, "grand total")
	return only || is(first) || is(label[strings.LastIndexByte(label, ' ')+1:]) ||
		slices.ContainsFunc(totalEndings, func(word string) bool { return strings.HasSuffix(label, word) }), only
}

// kindOf tells a total from data. Only a table with such a label is read again for it.
func (t *Table) kindOf(row Row) rowKind {
	if labelled, _ := totalLabel(row.cells); !labelled {
		return dataRow
	}
	if t.totals == nil {
		t.findTotals()
	}
	return t.totals[row.Line]
}

// findTotals goes by the numbers too, since a thing may be named "Total Station".
func (t *Table) findTotals() {
	t.totals = map[int]rowKind{}
	all, group, above := make([]float64, len(t.Header)), make([]float64, len(t.Header)), 0
	for row, err := range t.body() {
		if err != nil {
			return // the caller's own pass reports it
		}
		values, numbers, sums, words := make([]float64, len(all)), 0, 0, 0
		for column := range values {
			if text := row.Text(column); text == "" || text == unsavedFormula {
				continue
			} else if x, err := row.Number(column); err == nil && x != 0 {
				values[column], numbers = x, numbers+1
				if min(math.Abs(x-all[column]), math.Abs(x-group[column])) <= 1e-3*math.Abs(x) { // it may be shown rounded
					sums++
				}
			} else if strings.ContainsFunc(text, unicode.IsLetter) {
				words++
			}
		}
		labelled, only := totalLabel(row.cells)
		addsUp, bare, hasGaps := sums > 0 && 2*sums >= numbers, words == 1, filled(row.cells) < filled(t.Header)
		switch {
		case labelled && addsUp && (bare || only), only && bare && hasGaps:
			t.totals[row.Line] = totalRow
			clear(group)
		case labelled && bare && above > 0 && (only || hasGaps):
			t.totals[row.Line] = doubtfulRow
		default:
			for column, x := range values {
				all[column], group[column] = all[column]+x, group[column]+x
			}
			above++
		}
	}
}
