package table

import (
	"reflect"
	"slices"
	"strings"
)

// recordFields returns the exported fields of a struct of strings, ints and floats, by their JSON names.
func recordFields[T any]() []reflect.StructField {
	fields := slices.DeleteFunc(reflect.VisibleFields(reflect.TypeFor[T]()), func(f reflect.StructField) bool { return f.Anonymous || !f.IsExported() })
	for i := range fields {
		fields[i].Name, _, _ = strings.Cut(fields[i].Tag.Get("json"), ",")
	}
	return fields
}

// FromRecords returns a table with a row for each struct, so that a result's list and its dataset cannot differ.
func FromRecords[T any](name string, records []T) *Table {
	t, list := New(name, Sequence(len(records))), reflect.ValueOf(records)
	for _, f := range recordFields[T]() {
		c := t.Add(f.Name, map[reflect.Kind]Type{reflect.String: String, reflect.Int: Integer}[f.Type.Kind()])
		for row := range records {
			switch value := list.Index(row).FieldByIndex(f.Index); c.Type {
			case String:
				c.Texts[row] = value.String()
			case Integer:
				c.Floats[row] = float64(value.Int())
			default:
				c.Floats[row] = value.Float()
			}
		}
	}
	return t
}

// Records reads what FromRecords wrote.
func Records[T any](t *Table) []T {
	records := make([]T, t.Len())
	list := reflect.ValueOf(records)
	for _, f := range recordFields[T]() {
		c := t.Column(f.Name)
		for row := range records {
			switch value := list.Index(row).FieldByIndex(f.Index); c.Type {
			case String:
				value.SetString(c.Texts[row])
			case Integer:
				value.SetInt(int64(c.Floats[row]))
			default:
				value.SetFloat(c.Floats[row])
			}
		}
	}
	return records
}
