package dataset

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
	"capstone/kernel/table"
)

// Select returns the rows that a selection keeps, in table order.
func (d *Dataset) Select(s protocol.Selection) ([]int, error) {
	filters := slices.Clone(s.Filters)
	for _, name := range slices.Sorted(maps.Keys(s.Where)) {
		filters = append(filters, protocol.Filter{Field: name, Operator: "eq", Value: s.Where[name]})
	}
	var names []string
	for _, filter := range filters {
		names = append(names, filter.Field)
	}
	if err := d.require("where_field_unavailable", "allowed_where_fields", names...); err != nil {
		return nil, err
	}
	rows := table.Sequence(d.Len)
	for _, filter := range filters {
		keep, err := d.Field(filter.Field).test(filter.Operator, filter.Value)
		if err != nil {
			return nil, err
		}
		rows = slices.DeleteFunc(rows, func(row int) bool { return !keep(row) })
	}
	return rows, nil
}

// orderings gives, for each operator, whether it holds when a cell is below, equal to or above the value.
var orderings = map[string][3]bool{
	"eq": {false, true, false}, "ne": {true, false, true},
	"gt": {false, false, true}, "gte": {false, true, true}, "lt": {true, false, false}, "lte": {true, true, false},
}

func (f *Field) test(operator string, value any) (func(row int) bool, error) {
	if list, ok := value.([]any); ok && operator == "in" {
		wanted := map[any]bool{}
		for _, item := range list {
			if _, err := f.test("eq", item); err != nil {
				return nil, err
			}
			wanted[f.keyOf(item)] = true
		}
		return func(row int) bool { return wanted[f.key(row)] }, nil
	}
	if value == nil && (operator == "eq" || operator == "ne") {
		return func(row int) bool { return f.IsNull(row) == (operator == "eq") }, nil
	}
	compare := f.comparison(value)
	if compare == nil || operator == "in" {
		return nil, capability.Faultf(capability.Validate, capability.InvalidArguments,
			"%s holds values of type %v, so %q cannot take %v", f.Name, f.Type, operator, value)
	}
	holds := orderings[operator]
	return func(row int) bool {
		if f.IsNull(row) {
			return operator == "ne"
		}
		return holds[compare(row)+1]
	}, nil
}

// comparison returns nil if the value is not of the field's type.
func (f *Field) comparison(value any) func(row int) int {
	switch value := value.(type) {
	case string:
		if f.Type == table.String {
			return func(row int) int { return strings.Compare(f.Text(row), value) }
		}
	case float64:
		switch f.Type {
		case table.Number: // a voltage held at 1.05 is not above 1.05 by its rounding
			return func(row int) int { return cmp.Compare(RankKey(f.Float(row)), RankKey(value)) }
		case table.Integer:
			return func(row int) int { return cmp.Compare(f.Float(row), value) }
		}
	case bool:
		if number := map[bool]float64{true: 1}[value]; f.Type == table.Boolean {
			return func(row int) int { return cmp.Compare(f.Float(row), number) }
		}
	}
	return nil
}

// Query returns a slice with a place for every row that a query matches. With a sort, only
// its first ordered places hold the right rows, which spares sorting all for one page.
func (d *Dataset) Query(q protocol.Query, ordered int) ([]int, error) {
	names := slices.Clone(q.Select)
	if q.Sort != nil {
		names = append(names, q.Sort.Field)
	}
	if err := d.require("field_unavailable", "allowed_fields", names...); err != nil {
		return nil, err
	}
	if q.Sort != nil && strings.HasPrefix(d.Name, ModelPrefix) && !slices.Contains(q.Select, q.Sort.Field) {
		return nil, capability.Faultf(capability.Validate, "sort_field_unselected", "select %s to sort by it", q.Sort.Field).
			With("fields", []string{q.Sort.Field}).With("allowed_fields", q.Select)
	}
	rows, err := d.Select(q.Selection)
	if err == nil && q.Sort != nil {
		d.Field(q.Sort.Field).sortFirst(ordered, rows, q.Sort.Direction == "descending")
	}
	return rows, err
}

// Sort orders rows by the field, nulls last. Ties keep their order.
func (f *Field) Sort(rows []int, descending bool) { f.sortFirst(len(rows), rows, descending) }

// sortFirst overwrites the first n rows with those that Sort would put there.
func (f *Field) sortFirst(n int, rows []int, descending bool) {
	type entry struct {
		key      float64
		text     string
		row, was int
	}
	sign := map[bool]int{false: 1, true: -1}[descending]
	compare := func(a, b entry) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return cmp.Or(sign*strings.Compare(a.text, b.text), a.was-b.was)
	}
	// Whenever the candidates fill up the worse half goes, and the first that is not needed bars later rows.
	candidates, cut := make([]entry, 0, min(2*n+2, len(rows))), false
	for i, row := range rows {
		e := entry{key: math.Inf(1), row: row, was: i}
		if f.Type.IsText() {
			if e.text = f.Text(row); e.text != "" {
				e.key = 0
			}
		} else if x := f.Float(row); !math.IsNaN(x) && !math.IsInf(x, 0) {
			e.key = float64(sign) * RankKey(x)
		}
		if cut && compare(e, candidates[n]) > 0 {
			continue
		}
		if candidates = append(candidates, e); len(candidates) > 2*n+1 {
			slices.SortFunc(candidates, compare)
			candidates, cut = candidates[:n+1], true
		}
	}
	slices.SortFunc(candidates, compare)
	for i, e := range candidates[:min(n, len(candidates))] {
		rows[i] = e.row
	}
}

// RankKey rounds to about ten significant digits, and to zero what is far below
// any real value in our units. Values that differ only by a processor's rounding
// then tie, and rank in the same order everywhere.
func RankKey(x float64) float64 {
	const dropped = 1 << 19
	return math.Float64frombits((math.Float64bits(study.Denoised(x)) + dropped/2) &^ (dropped - 1))
}

// Page returns up to limit of the matching rows, from the query's offset, and which they are.
func (d *Dataset) Page(q protocol.Query, matches []int, limit int) (protocol.Page, []int) {
	rows := matches[min(q.Offset, len(matches)):]
	page := protocol.Page{DatasetInfo: d.Info(), Offset: q.Offset}
	if len(rows) > limit {
		rows, page.NextOffset = rows[:limit], new(q.Offset+limit)
	}
	page.RowCount, page.ReturnedRowCount = len(matches), len(rows)
	for _, row := range rows {
		page.Rows = append(page.Rows, d.Row(row, q.Select))
	}
	return page, rows
}

// Extract copies the named fields of some rows into a table.
func (d *Dataset) Extract(rows []int, names []string) *table.Table {
	t := table.New(d.Name, table.Sequence(len(rows)))
	for _, name := range names {
		f := d.Field(name)
		c := t.Add(name, f.Type)
		for i, row := range rows {
			if f.Type.IsText() {
				c.Texts[i] = f.Text(row)
			} else {
				c.Floats[i] = f.Float(row)
			}
		}
	}
	return t
}
