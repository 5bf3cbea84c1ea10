package dataset

import (
	"reflect"
	"slices"
	"strings"

	"capstone/kernel/table"
)

// recordFields returns the fields of a struct of strings, ints and floats, by their JSON names.
func recordFields[T any]() []reflect.StructField {
	fields := slices.DeleteFunc(reflect.VisibleFields(reflect.TypeFor[T]()), func(f reflect.StructField) bool { return f.Anonymous })
	for i := range fields {
		fields[i].Name, _, _ = strings.Cut(fields[i].Tag.Get("json"), ",")
	}
	return fields
}

// FromRecords returns a table with a row for each struct, so that a result's list and its dataset cannot differ.
func FromRecords[T any](name string, records []T) *table.Table {
	t, list := table.New(name, table.Sequence(len(records))), reflect.ValueOf(records)
	for _, f := range recordFields[T]() {
		c := t.Add(f.Name, map[reflect.Kind]table.Type{reflect.String: table.String, reflect.Int: table.Integer}[f.Type.Kind()])
		for row := range records {
			switch value := list.Index(row).FieldByIndex(f.Index); c.Type {
			case table.String:
				c.Texts[row] = value.String()
			case table.Integer:
				c.Floats[row] = float64(value.Int())
			default:
				c.Floats[row] = value.Float()
			}
		}
	}
	return t
}

// Records reads what FromRecords wrote.
func Records[T any](t *table.Table) []T {
	records := make([]T, t.Len())
	list := reflect.ValueOf(records)
	for _, f := range recordFields[T]() {
		c := t.Column(f.Name)
		for row := range records {
			switch value := list.Index(row).FieldByIndex(f.Index); c.Type {
			case table.String:
				value.SetString(c.Texts[row])
			case table.Integer:
				value.SetInt(int64(c.Floats[row]))
			default:
				value.SetFloat(c.Floats[row])
			}
		}
	}
	return records
}
