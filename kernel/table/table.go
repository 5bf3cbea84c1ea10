// Package table holds large tables by column, and stores them in a form that
// costs little more than a copy.
package table

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// Type is the type of a column's values.
type Type uint8

// Numbers, integers and booleans (0 or 1) are all kept as float64, with NaN
// for null. Strings and JSON are kept as text, with "" for null.
const (
	Number Type = iota
	Integer
	Boolean
	String
	JSON
)

var typeNames = []string{"number", "integer", "boolean", "string", "json"}

func (t Type) String() string { return typeNames[t] }

// UnmarshalText reads the name that String gives.
func (t *Type) UnmarshalText(name []byte) error {
	at := slices.Index(typeNames, string(name))
	if at < 0 {
		return fmt.Errorf("%q is not a column type", name)
	}
	*t = Type(at)
	return nil
}

// IsText reports whether a column of this type fills Texts and not Floats.
func (t Type) IsText() bool { return t >= String }

// Column is one named field of every row.
type Column struct {
	Name   string
	Type   Type
	Floats []float64
	Texts  []string
}

// Value returns a cell as nil, a float64, a bool, a string or raw JSON.
func (c *Column) Value(row int) any {
	if c.Type.IsText() {
		return c.Type.TextValue(c.Texts[row])
	}
	return c.Type.FloatValue(c.Floats[row])
}

// FloatValue returns what a stored float of this type stands for.
func (t Type) FloatValue(x float64) any {
	switch {
	case math.IsNaN(x):
		return nil
	case t == Boolean:
		return x != 0
	}
	return x
}

// TextValue returns what a stored text of this type stands for.
func (t Type) TextValue(text string) any {
	switch {
	case text == "":
		return nil
	case t == JSON:
		return jsontext.Value(text)
	}
	return text
}

// Table is a set of columns over rows that users know by their index. It is
// not changed once it has been shared, so revisions can share its columns.
type Table struct {
	Name    string
	Index   []int
	Columns []*Column

	indexing sync.Once
	rows     map[int]int // nil if every index is its row
}

// New returns a table with no columns.
func New(name string, index []int) *Table { return &Table{Name: name, Index: index} }

// Sequence returns the index 0, 1, …, n-1.
func Sequence(n int) []int {
	index := make([]int, n)
	for i := range index {
		index[i] = i
	}
	return index
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.Index) }

// Row returns the row with this index.
func (t *Table) Row(index int) (row int, ok bool) {
	t.indexing.Do(t.buildRows)
	if t.rows == nil {
		return index, index >= 0 && index < len(t.Index)
	}
	row, ok = t.rows[index]
	return row, ok
}

func (t *Table) buildRows() {
	for row, index := range t.Index {
		if index != row {
			t.rows = make(map[int]int, len(t.Index))
			for row, index := range t.Index {
				t.rows[index] = row
			}
			return
		}
	}
}

// Column returns the column with this name, or nil.
func (t *Table) Column(name string) *Column {
	for _, c := range t.Columns {
		if c.Name == name {
			return c
		}
	}
	return nil
}

// Add appends a column of zeros or empty texts.
func (t *Table) Add(name string, kind Type) *Column {
	c := &Column{Name: name, Type: kind}
	if kind.IsText() {
		c.Texts = make([]string, t.Len())
	} else {
		c.Floats = make([]float64, t.Len())
	}
	t.Columns = append(t.Columns, c)
	return c
}

// AddNumbers appends a column of zeros and returns its values, to be filled.
func (t *Table) AddNumbers(name string) []float64 { return t.Add(name, Number).Floats }

// Floats returns a column's values, all NaN if it is absent. Do not change them.
func (t *Table) Floats(name string) []float64 {
	if c := t.Column(name); c != nil && !c.Type.IsText() {
		return c.Floats
	}
	return slices.Repeat([]float64{math.NaN()}, t.Len())
}

// Float returns one of a column's values, or NaN if it is absent.
func (t *Table) Float(name string, row int) float64 {
	if c := t.Column(name); c != nil && !c.Type.IsText() {
		return c.Floats[row]
	}
	return math.NaN()
}

// FloatsOr is like Floats, with a default in place of each null.
func (t *Table) FloatsOr(name string, fallback float64) []float64 {
	c := t.Column(name)
	if c == nil || c.Type.IsText() {
		return slices.Repeat([]float64{fallback}, t.Len())
	}
	if !slices.ContainsFunc(c.Floats, math.IsNaN) {
		return c.Floats
	}
	values := slices.Clone(c.Floats)
	for i, x := range values {
		if math.IsNaN(x) {
			values[i] = fallback
		}
	}
	return values
}

// Texts returns a column's values, all empty if it is absent. Do not change them.
func (t *Table) Texts(name string) []string {
	if c := t.Column(name); c != nil && c.Type.IsText() {
		return c.Texts
	}
	return make([]string, t.Len())
}

// Find returns the table with this name, or nil.
func Find(tables []*Table, name string) *Table {
	if i := slices.IndexFunc(tables, func(t *Table) bool { return t.Name == name }); i >= 0 {
		return tables[i]
	}
	return nil
}
