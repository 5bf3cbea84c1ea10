// Package dataset presents equipment and results as rows that can be
// described, filtered, sorted, paged and aggregated.
package dataset

import (
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

// Dataset is a view of one or more tables.
type Dataset struct {
	Name, SourceTable string
	// Owner is the revision or the result that the dataset belongs to.
	Owner  evidence.Ref
	Len    int
	Fields []Field
	// Subject says what a row is about, such as "line 21".
	Subject func(row int) string

	identity []string // the fields that name that element, if the index does not
}

// Field reads one value of each row, through Float or Text as its type says.
// Values are read on demand, because most are never asked for.
type Field struct {
	Name  string
	Type  table.Type
	Float func(row int) float64
	Text  func(row int) string
}

// Value returns a cell as JSON should show it.
func (f *Field) Value(row int) any {
	if f.IsNull(row) {
		return nil
	} else if f.Type.IsText() {
		return f.Type.TextValue(f.Text(row))
	}
	return f.Type.FloatValue(f.Float(row))
}

// key returns what tells a cell from others. Numbers that tie in a ranking have the same key.
func (f *Field) key(row int) any {
	if f.Type == table.JSON {
		return f.Text(row)
	}
	return f.keyOf(f.Value(row))
}

func (f *Field) keyOf(value any) any {
	if x, ok := value.(float64); ok && f.Type == table.Number {
		return RankKey(x)
	}
	return value
}

// IsNull reports whether a cell has no value. JSON cannot show an infinity, so that is null too.
func (f *Field) IsNull(row int) bool {
	if f.Type.IsText() {
		return f.Text(row) == ""
	}
	x := f.Float(row)
	return math.IsNaN(x) || math.IsInf(x, 0)
}

func textField(name string, text func(int) string) Field {
	return Field{Name: name, Type: table.String, Text: text}
}

func columnField(c *table.Column) Field {
	return Field{c.Name, c.Type, func(row int) float64 { return c.Floats[row] }, func(row int) string { return c.Texts[row] }}
}

// Field returns the field with this name, or nil.
func (d *Dataset) Field(name string) *Field {
	if i := slices.IndexFunc(d.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return &d.Fields[i]
	}
	return nil
}

// FieldNames lists the fields in order.
func (d *Dataset) FieldNames() []string {
	names := make([]string, len(d.Fields))
	for i, f := range d.Fields {
		names[i] = f.Name
	}
	return names
}

// require returns a fault with the given code if any of the names is not a field.
func (d *Dataset) require(code, allowedKey string, names ...string) error {
	unknown := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return d.Field(name) != nil })
	if len(unknown) == 0 {
		return nil
	}
	if strings.HasPrefix(d.Name, ResultPrefix) {
		code = "result_field_unavailable"
	}
	return capability.Faultf(capability.Validate, code, "%s has no field %s", d.Name, strings.Join(unknown, ", ")).
		With("fields", unknown).With("allowed_fields", d.FieldNames()).With(allowedKey, d.FieldNames())
}

// Row returns the named fields of one row.
func (d *Dataset) Row(row int, names []string) protocol.Row {
	values := make(protocol.Row, len(names))
	for _, name := range names {
		values[name] = d.Field(name).Value(row)
	}
	return values
}

// Info names the dataset.
func (d *Dataset) Info() protocol.DatasetInfo {
	ref := evidence.NewRef("dataset:"+d.Name, evidence.Sum([]byte(string(d.Owner)+"/"+d.Name)))
	return protocol.DatasetInfo{Dataset: d.Name, DatasetRef: ref, SourceTable: d.SourceTable, RowCount: d.Len}
}

// Describe lists the fields.
func (d *Dataset) Describe() protocol.Description {
	description := protocol.Description{DatasetInfo: d.Info()}
	for _, f := range d.Fields {
		field := protocol.Field{Name: f.Name, Type: f.Type.String(), Meaning: network.Meaning(f.Name),
			Provenance: d.SourceTable + "." + f.Name, Nullable: !slices.Contains(identityFields, f.Name)}
		if unit := network.Unit(f.Name); unit != "" {
			field.Unit = &unit
		}
		description.Fields = append(description.Fields, field)
	}
	return description
}
