package dataset

import (
	"fmt"
	"strings"

	"capstone/authorities/grid/internal/table"
	"capstone/kernel/evidence"
)

// Result returns a result table as a dataset. One whose name is res_TABLE,
// with or without a suffix, and whose indices are that table's, has its elements' identities.
func (m Model) Result(result evidence.Ref, t *table.Table) *Dataset {
	d := &Dataset{Name: ResultPrefix + t.Name, SourceTable: t.Name, Owner: result, Len: t.Len(),
		Subject: func(row int) string { return fmt.Sprintf("%s %d", strings.TrimPrefix(t.Name, "res_"), t.Index[row]) },
		Fields:  []Field{indexField("index", func(row int) Element { return Element{t, row} })}}
	d.addColumns(t)
	if elements := m.elementsOf(t); elements != nil {
		at := func(row int) Element {
			row, _ = elements.Row(t.Index[row])
			return Element{elements, row}
		}
		d.Subject = func(row int) string { return at(row).String() }
		d.Fields = append(d.Fields, m.refField("asset_ref", at), nameField("name", at))
	}
	return d
}

func (m Model) elementsOf(t *table.Table) *table.Table {
	name := strings.TrimPrefix(t.Name, "res_")
	elements := table.Find(m.Net.Tables, name)
	if at := strings.LastIndex(name, "_"); elements == nil && at > 0 {
		elements = table.Find(m.Net.Tables, name[:at])
	}
	for _, index := range t.Index {
		if elements == nil {
			break
		}
		if _, ok := elements.Row(index); !ok {
			return nil
		}
	}
	return elements
}
