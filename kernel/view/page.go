package view

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"capstone/kernel/table"
	"capstone/kernel/table/save"
)

// Query picks and orders the rows of a table.
type Query struct {
	// Filter is words that a row must all satisfy: a comparison such as
	// "price>=2.5", or text that one of its cells contains.
	Filter     string
	Sort       string // a column, or "index"
	Descending bool
}

var (
	comparison    = regexp.MustCompile(`^([^<>=]+)(<=|>=|<|>|=)(.+)$`)
	looseOperator = regexp.MustCompile(`\s*(<=|>=|<|>|=)\s*`)
)

// Select returns the positions of the rows that a query asks for.
func (d Data) Select(q Query) ([]int, error) {
	rows := table.Sequence(d.Len())
	for word := range strings.FieldsSeq(looseOperator.ReplaceAllString(q.Filter, "$1")) {
		keep, err := d.test(word)
		if err != nil {
			return nil, err
		}
		rows = slices.DeleteFunc(rows, func(row int) bool { return !keep(row) })
	}
	if c := d.column(q.Sort); c != nil {
		sortRows(rows, c, q.Descending)
	}
	return rows, nil
}

// column is like Column, but also knows the index.
func (d Data) column(name string) *table.Column {
	if c := d.Column(name); c != nil || name != save.IndexName(d.Table) {
		return c
	}
	index := &table.Column{Name: name, Type: table.Integer, Floats: make([]float64, d.Len())}
	for row, i := range d.Index {
		index.Floats[row] = float64(i)
	}
	return index
}

// sortRows leaves nulls last, and equal rows in their order.
func sortRows(rows []int, c *table.Column, descending bool) {
	sign := 1
	if descending {
		sign = -1
	}
	slices.SortFunc(rows, func(a, b int) int {
		if c.Type.IsText() {
			return cmp.Or(sign*strings.Compare(c.Texts[a], c.Texts[b]), a-b)
		}
		x, y := float64(sign)*c.Floats[a], float64(sign)*c.Floats[b]
		return cmp.Or(cmp.Compare(-y, -x), a-b) // Compare ranks NaN lowest
	})
}

func (d Data) test(word string) (func(row int) bool, error) {
	parts := comparison.FindStringSubmatch(word)
	if parts == nil {
		word = strings.ToLower(word)
		return func(row int) bool {
			return strconv.Itoa(d.Index[row]) == word || slices.ContainsFunc(d.Columns, func(c *table.Column) bool {
				return c.Type.IsText() && strings.Contains(strings.ToLower(c.Texts[row]), word)
			})
		}, nil
	}
	c, operator, operand := d.column(parts[1]), parts[2], parts[3]
	if c == nil {
		return nil, fmt.Errorf("there is no column %q", parts[1])
	}
	holds := func(order int) bool { return strings.Contains(operator, "<=>"[order+1:order+2]) }
	if c.Type.IsText() || c.Type == table.Boolean {
		return func(row int) bool {
			return holds(strings.Compare(strings.ToLower(cellText(c, row)), strings.ToLower(operand)))
		}, nil
	}
	limit, err := strconv.ParseFloat(operand, 64)
	if err != nil {
		return nil, fmt.Errorf("%s holds numbers, and %q is not one", c.Name, operand)
	}
	return func(row int) bool { return !math.IsNaN(c.Floats[row]) && holds(cmp.Compare(c.Floats[row], limit)) }, nil
}

func cellText(c *table.Column, row int) string { return save.Texts([]any{c.Value(row)}, false)[0] }

// Sheet returns these rows under their header.
func (d Data) Sheet(name string, rows []int) save.Sheet {
	whole := save.Table(d.Table)
	return save.Sheet{Name: name, Len: 1 + len(rows), Row: func(at int) []any {
		if at > 0 {
			at = 1 + rows[at-1]
		}
		return whole.Row(at)
	}}
}

// Heading describes a column.
type Heading struct {
	Name    string `json:"name"`
	Unit    string `json:"unit"`
	Numeric bool   `json:"numeric"`
}

// Page is some rows of a table, ready to show. Each row starts with its index.
type Page struct {
	Subject  string    `json:"subject"`
	Headings []Heading `json:"headings"`
	Total    int       `json:"total"`
	Rows     [][]any   `json:"rows"`
}

// Page returns up to limit of these rows, from offset on.
func (d Data) Page(rows []int, offset, limit int) Page {
	page := Page{Subject: d.Subject, Headings: []Heading{{Name: save.IndexName(d.Table), Numeric: true}}, Total: len(rows)}
	for _, c := range d.Columns {
		page.Headings = append(page.Headings, Heading{c.Name, d.Units[c.Name], !c.Type.IsText()})
	}
	sheet := d.Sheet("", rows)
	for at := max(offset, 0); at < len(rows) && len(page.Rows) < limit; at++ {
		page.Rows = append(page.Rows, sheet.Row(1+at))
	}
	return page
}

// Minus returns how much each number differs from the one with the same index and column in base.
func (d Data) Minus(base Data) Data {
	difference := table.New(d.Name, d.Index)
	aligned := join(difference, base.Table)
	for _, c := range d.Columns {
		if c.Type != table.Number {
			difference.Columns = append(difference.Columns, c)
			continue
		}
		values, before := difference.AddNumbers(c.Name), aligned.Floats(c.Name)
		for row, x := range c.Floats {
			values[row] = x - before[row]
		}
	}
	return Data{difference, d.Subject, d.Units}
}
