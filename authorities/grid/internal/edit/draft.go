package edit

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"capstone/authorities/grid/internal/catalog"
	"capstone/authorities/grid/internal/network"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

// draft is a table being edited. It never writes to a cell that a finished
// table can see: it appends past their ends, or copies a column first.
type draft struct {
	name    string
	index   []int
	columns []table.Column
	changed bool

	frozen  *table.Table      // the present state, if it has been asked for
	rows    map[int]int       // by index, built on first use
	next    int               // one past the highest index; set with rows
	about   map[float64][]int // the first indexed rows by their element column
	indexed int
}

func newDraft(net *network.Network, name string) *draft {
	t := table.Find(net.Tables, name)
	if t == nil {
		t = cmp.Or(catalog.Empty(name), table.New(name, nil))
	}
	d := &draft{name: name, index: slices.Clip(t.Index), frozen: t}
	for _, c := range t.Columns {
		d.columns = append(d.columns, table.Column{Name: c.Name, Type: c.Type, Floats: slices.Clip(c.Floats), Texts: slices.Clip(c.Texts)})
	}
	return d
}

func (d *draft) table() *table.Table {
	if d.frozen == nil {
		d.frozen = table.New(d.name, d.index)
		for _, c := range d.columns {
			d.frozen.Columns = append(d.frozen.Columns, &c)
		}
	}
	return d.frozen
}

func (d *draft) indexRows() {
	if d.rows != nil {
		return
	}
	d.rows, d.next = make(map[int]int, len(d.index)), 0
	for row, index := range d.index {
		d.rows[index], d.next = row, max(d.next, index+1)
	}
}

func (d *draft) row(index int) (int, bool) {
	d.indexRows()
	row, ok := d.rows[index]
	return row, ok
}

// rowsAbout returns the rows with this value of the element column.
func (d *draft) rowsAbout(element float64) []int {
	if d.about == nil {
		d.about, d.indexed = map[float64][]int{}, 0
	}
	for c := d.column("element"); c != nil && d.indexed < len(c.Floats); d.indexed++ {
		d.about[c.Floats[d.indexed]] = append(d.about[c.Floats[d.indexed]], d.indexed)
	}
	return d.about[element]
}

func (d *draft) column(name string) *table.Column {
	for i := range d.columns {
		if d.columns[i].Name == name {
			return &d.columns[i]
		}
	}
	return nil
}

// cell returns nil where there is no such row or column.
func (d *draft) cell(index int, field string) any {
	if row, ok := d.row(index); ok && d.column(field) != nil {
		return d.column(field).Value(row)
	}
	return nil
}

// columnFor returns a column that can hold the value, adding or widening one if need be.
func (d *draft) columnFor(name string, value any) *table.Column {
	kind := typeOf(value)
	if known, ok := Fields(d.name)[name]; ok && (value == nil || known.Type.IsText() == kind.IsText()) {
		kind = known.Type
	}
	c := d.column(name)
	switch {
	case c == nil:
		d.columns = append(d.columns, nulls(name, kind, len(d.index)))
		return &d.columns[len(d.columns)-1]
	case value == nil:
	case c.Type == table.Integer && kind == table.Number:
		c.Type = kind
	case c.Type.IsText() && c.Type != kind && !slices.ContainsFunc(c.Texts, func(s string) bool { return s != "" }):
		*c = nulls(name, kind, len(d.index))
	case !c.Type.IsText() && kind.IsText():
		texts := make([]string, len(c.Floats))
		for row := range texts {
			texts[row] = text(c.Value(row), kind)
		}
		*c = table.Column{Name: name, Type: kind, Texts: texts}
	}
	return c
}

func nulls(name string, kind table.Type, n int) table.Column {
	if kind.IsText() {
		return table.Column{Name: name, Type: kind, Texts: make([]string, n)}
	}
	return table.Column{Name: name, Type: kind, Floats: slices.Repeat([]float64{math.NaN()}, n)}
}

func typeOf(value any) table.Type {
	switch value.(type) {
	case nil, float64:
		return table.Number
	case bool:
		return table.Boolean
	case string:
		return table.String
	}
	return table.JSON
}

func text(value any, kind table.Type) string {
	if s, ok := value.(string); value == nil || ok && kind == table.String {
		return s
	}
	if x, ok := value.(float64); ok {
		return strconv.FormatFloat(number(x), 'f', -1, 64)
	}
	encoded, _ := evidence.Canonical(value) // it was decoded from JSON
	return string(encoded)
}

// number drops the sign of a zero, as a stored edit does.
func number(value any) float64 {
	switch value {
	case true:
		return 1
	case false, 0.0:
		return 0
	}
	if x, ok := value.(float64); ok {
		return x
	}
	return math.NaN()
}

func put(c *table.Column, rows []int, value any) {
	if c.Type.IsText() {
		fill(c.Texts, rows, text(value, c.Type))
	} else {
		fill(c.Floats, rows, number(value))
	}
}

func fill[T any](cells []T, rows []int, value T) {
	for _, row := range rows {
		cells[row] = value
	}
}

func (d *draft) assign(field string, rows []int, value any) {
	c := d.columnFor(field, value)
	c.Floats, c.Texts = slices.Clone(c.Floats), slices.Clone(c.Texts)
	put(c, rows, value)
}

func (d *draft) compute(field string, rows []int, action string, operand float64) {
	c := d.columnFor(field, operand)
	c.Floats = slices.Clone(c.Floats)
	for _, row := range rows {
		if action == multiply {
			c.Floats[row] *= number(operand)
		} else {
			c.Floats[row] += number(operand)
		}
	}
}

func (d *draft) insert(index int, values map[string]any) {
	for _, field := range slices.Sorted(maps.Keys(values)) {
		d.columnFor(field, values[field])
	}
	row := len(d.index)
	d.index = append(d.index, index)
	if d.rows != nil {
		d.rows[index], d.next = row, max(d.next, index+1)
	}
	for i := range d.columns {
		if c := &d.columns[i]; c.Type.IsText() {
			c.Texts = append(c.Texts, text(values[c.Name], c.Type))
		} else {
			c.Floats = append(c.Floats, number(values[c.Name]))
		}
	}
}

// remove takes runs of rows, in order.
func (d *draft) remove(spans [][2]int) {
	d.index, d.rows = without(d.index, spans), nil
	for i := range d.columns {
		c := &d.columns[i]
		c.Floats, c.Texts = without(c.Floats, spans), without(c.Texts, spans)
	}
}

func without[T any](cells []T, spans [][2]int) []T {
	if cells == nil {
		return nil
	}
	var kept [][]T
	from := 0
	for _, span := range spans {
		kept, from = append(kept, cells[from:span[0]]), span[1]
	}
	return slices.Concat(append(kept, cells[from:])...)
}
