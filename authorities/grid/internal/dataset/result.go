package dataset

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

// Result returns a result table as a dataset. Its rows have their elements'
// identities if it has a column bus_index; or element_kind with element_index
// or pandapower_index; or if its name is res_TABLE, with or without a suffix,
// and its indices are that table's.
func (m Model) Result(result evidence.Ref, t *table.Table) *Dataset {
	d := TableDataset(ResultPrefix+t.Name, result, t)
	prefix, identity, at := m.subjects(t)
	if at == nil {
		d.Subject = withOutages(t, d.Subject)
		return d
	}
	byPosition := d.Subject
	d.identity = identity
	d.Subject = withOutages(t, func(row int) string {
		if e := at(row); e.Table != nil {
			return e.String()
		}
		return byPosition(row)
	})
	d.addFields(m.refField(cmp.Or(prefix, "asset_")+"ref", at), nameField(prefix+"name", at))
	d.addFields(m.resultFields(t, at)...)
	if identity == nil && t.Len() > 0 && at(0).Table.Column("in_service") != nil {
		d.addFields(Field{Name: "in_service", Type: table.Boolean, Float: func(row int) float64 { return at(row).factor("in_service") }})
	}
	return d
}

// withOutages says what is out in each row of an outage study. Without it, the
// highest loading after an outage would read as the loading of the lost line.
func withOutages(t *table.Table, subject func(row int) string) func(row int) string {
	return func(row int) string {
		text := subject(row)
		if t.Name == "res_outage" || t.Name == "res_interruption" {
			text += " out"
		}
		for _, prefix := range []string{"outage_", "second_"} {
			kinds, indices := t.Column(prefix+"kind"), t.Column(prefix+"index")
			if kinds != nil && kinds.Type.IsText() && indices != nil && !indices.Type.IsText() && !math.IsNaN(indices.Floats[row]) {
				text += fmt.Sprintf(", %s %d out", kinds.Texts[row], int(indices.Floats[row]))
			}
		}
		return text
	}
}

// TableDataset returns a table as it is.
func TableDataset(name string, owner evidence.Ref, t *table.Table) *Dataset {
	d := &Dataset{Name: name, SourceTable: t.Name, Owner: owner, Len: t.Len(),
		Subject: func(row int) string { return fmt.Sprintf("%s %d", strings.TrimPrefix(t.Name, "res_"), t.Index[row]) }}
	if t.Column("index") == nil {
		d.Fields = []Field{indexField("index", func(row int) Element { return Element{t, row} })}
	}
	d.addColumns(t)
	return d
}

// subjects returns the element that each row is about, if the table says, with the prefix for its fields and the columns that name it.
func (m Model) subjects(t *table.Table) (prefix string, identity []string, at func(row int) Element) {
	if buses := t.Column("bus_index"); buses != nil && !buses.Type.IsText() {
		return "bus_", []string{buses.Name}, func(row int) Element { return m.Element("bus", buses.Floats[row]) }
	}
	kinds, indices := t.Column("element_kind"), cmp.Or(t.Column("element_index"), t.Column("pandapower_index"))
	if kinds != nil && kinds.Type.IsText() && indices != nil && !indices.Type.IsText() {
		return "", []string{kinds.Name, indices.Name}, func(row int) Element { return m.Element(kinds.Texts[row], indices.Floats[row]) }
	}
	if elements := m.elementsOf(t); elements != nil {
		return "", nil, func(row int) Element {
			row, _ = elements.Row(t.Index[row])
			return Element{elements, row}
		}
	}
	return "", nil, nil
}

// Element returns an Element with no Table if there is none with that index.
func (m Model) Element(kind string, index float64) Element {
	if t := table.Find(m.Net.Tables, kind); t != nil && !math.IsNaN(index) {
		if row, ok := t.Row(int(index)); ok {
			return Element{t, row}
		}
	}
	return Element{}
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
