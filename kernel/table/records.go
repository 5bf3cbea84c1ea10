package table

import "reflect"

// FromRecords returns a table with a row for each struct, indexed from 0. Each
// field with a column tag becomes a column, embedded structs' fields too.
func FromRecords[T any](name string, records []T) *Table {
	t, all := New(name, Sequence(len(records))), reflect.ValueOf(records)
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		tag, ok := field.Tag.Lookup("column")
		if !ok {
			continue
		}
		kind := map[reflect.Kind]Type{reflect.Int: Integer, reflect.Bool: Boolean, reflect.String: String}[field.Type.Kind()]
		c := t.Add(tag, kind)
		for row := range records {
			switch cell := all.Index(row).FieldByIndex(field.Index); kind {
			case String:
				c.Texts[row] = cell.String()
			case Integer:
				c.Floats[row] = float64(cell.Int())
			case Boolean:
				if cell.Bool() {
					c.Floats[row] = 1
				}
			default:
				c.Floats[row] = cell.Float()
			}
		}
	}
	return t
}
