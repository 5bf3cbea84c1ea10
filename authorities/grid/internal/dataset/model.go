package dataset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/catalog"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

// The beginnings of the names of datasets.
const (
	ModelPrefix  = "network."
	ResultPrefix = "result."
)

// BranchEnds gives the bus columns of each kind of branch, from end first.
var BranchEnds = map[string][2]string{"line": {"from_bus", "to_bus"}, "trafo": {"hv_bus", "lv_bus"}, "trafo3w": {"hv_bus", "mv_bus"}}

var identityFields = []string{"asset_ref", "kind", "index", "alias"}

// Model is one revision of a network.
type Model struct {
	Net      *network.Network
	Revision evidence.Ref
}

// Element is one row of a model's table.
type Element struct {
	Table *table.Table
	Row   int
}

// Index returns the number that users know the element by.
func (e Element) Index() int { return e.Table.Index[e.Row] }

// Name returns the element's name, or its index if it has none.
func (e Element) Name() string { return network.ElementName(e.Table, e.Row) }

// Alias returns the element's identifier across revisions.
func (e Element) Alias() string { return "pandapower:" + e.Table.Name + ":" + strconv.Itoa(e.Index()) }

// String gives both the index and the name where they differ.
func (e Element) String() string {
	text := fmt.Sprintf("%s %d", e.Table.Name, e.Index())
	if name := e.Name(); name != strconv.Itoa(e.Index()) {
		text += fmt.Sprintf(" named %q", name)
	}
	return text
}

// AssetRef returns the element's reference in this revision.
func (m Model) AssetRef(e Element) evidence.Ref {
	return evidence.NewRef("asset:"+e.Table.Name, m.assetDigest(e))
}

// assetDigest returns the digest in the element's reference.
func (m Model) assetDigest(e Element) evidence.Digest {
	var buffer [160]byte
	text := append(append(append(buffer[:0], m.Revision...), e.Table.Name...), ':')
	return evidence.Sum(strconv.AppendInt(text, int64(e.Index()), 10))
}

// Asset returns all the ways to identify an element.
func (m Model) Asset(e Element) protocol.Asset {
	return protocol.Asset{AssetRef: m.AssetRef(e), Kind: e.Table.Name, Index: e.Index(), Name: e.Name(), Alias: e.Alias()}
}

// End returns the bus at a branch's from end (0) or to end (1).
func (m Model) End(branch Element, end int) Element {
	buses := m.Net.Table("bus")
	row, _ := buses.Row(int(branch.cell(BranchEnds[branch.Table.Name][end])))
	return Element{buses, row}
}

// TableNames lists the model's tables, with the standard ones that it lacks.
func (m Model) TableNames() []string {
	names := catalog.TableNames()
	for _, t := range m.Net.Tables {
		names = append(names, t.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Table returns one of the tables that TableNames lists, or nil.
func (m Model) Table(name string) *table.Table {
	if t := table.Find(m.Net.Tables, name); t != nil {
		return t
	}
	return catalog.Empty(name)
}

// DatasetNames lists the model's datasets.
func (m Model) DatasetNames() (names []string) {
	for _, name := range append([]string{"buses", "branches"}, m.TableNames()...) {
		names = append(names, ModelPrefix+name)
	}
	return names
}

// Dataset returns one of the model's datasets.
func (m Model) Dataset(name string) (*Dataset, error) {
	switch source, ok := strings.CutPrefix(name, ModelPrefix); {
	case !ok:
	case source == "branches":
		return m.branches(), nil
	case source == "buses":
		d, at := m.elements(name, m.Net.WithoutUnscaled(m.Net.Table("bus"), "bus"))
		d.Fields = append(d.Fields, nameField("name", at), cellField("vn_kv", table.Number, at), cellField("in_service", table.Boolean, at))
		return d, nil
	case m.Table(source) != nil:
		return m.Elements(m.Table(source)), nil
	}
	return nil, capability.Faultf(capability.Resolve, "unsupported_dataset", "the model has no dataset %q", name).With("datasets", m.DatasetNames())
}

// Elements returns a table's columns, with the name of each row's bus and the derived fields.
func (m Model) Elements(t *table.Table) *Dataset {
	d, _ := m.elements(ModelPrefix+t.Name, t)
	shown := m.Net.WithoutUnscaled(t, t.Name)
	d.addColumns(shown)
	if buses := t.Column("bus"); buses != nil && !buses.Type.IsText() {
		d.addFields(nameField("bus_name", func(row int) Element { return m.Element("bus", buses.Floats[row]) }))
	}
	d.addFields(m.modelFields(shown)...)
	return d
}

// elements returns a dataset of the identity fields of the tables' rows, one table after another.
func (m Model) elements(name string, tables ...*table.Table) (*Dataset, func(int) Element) {
	d := &Dataset{Name: name, SourceTable: tables[0].Name, Owner: m.Revision}
	for _, t := range tables {
		d.Len += t.Len()
	}
	at := func(row int) Element {
		i := 0
		for ; row >= tables[i].Len(); i++ {
			row -= tables[i].Len()
		}
		return Element{tables[i], row}
	}
	d.Subject = func(row int) string { return at(row).String() }
	d.Fields = []Field{
		m.refField("asset_ref", at),
		textField("kind", func(row int) string { return at(row).Table.Name }),
		indexField("index", at),
		textField("alias", func(row int) string { return at(row).Alias() }),
	}
	return d, at
}

func (m Model) branches() *Dataset {
	d, at := m.elements(ModelPrefix+"branches", m.Net.WithoutUnscaled(m.Net.Table("line"), "line"), m.Net.Table("trafo"), m.Net.Table("trafo3w"))
	d.SourceTable = "branch"
	d.Fields = append(d.Fields, nameField("name", at), cellField("in_service", table.Boolean, at))
	for end, side := range []string{"from", "to"} {
		bus := func(row int) Element { return m.End(at(row), end) }
		d.Fields = append(d.Fields, m.refField(side+"_bus_ref", bus), indexField(side+"_bus_index", bus), nameField(side+"_bus_name", bus))
	}
	d.Fields = append(d.Fields, cellField("length_km", table.Number, at), cellField("max_i_ka", table.Number, at))
	return d
}

// addFields adds the fields that no earlier one hides.
func (d *Dataset) addFields(fields ...Field) {
	for _, f := range fields {
		if d.Field(f.Name) == nil {
			d.Fields = append(d.Fields, f)
		}
	}
}

func (d *Dataset) addColumns(t *table.Table) {
	for _, c := range t.Columns {
		d.addFields(columnField(c))
	}
}

// elementField is null in the rows that are about no element.
func elementField(name string, at func(int) Element, text func(Element) string) Field {
	return textField(name, func(row int) string {
		if e := at(row); e.Table != nil {
			return text(e)
		}
		return ""
	})
}

func (m Model) refField(name string, at func(int) Element) Field {
	return elementField(name, at, func(e Element) string { return string(m.AssetRef(e)) })
}

func nameField(name string, at func(int) Element) Field { return elementField(name, at, Element.Name) }

func indexField(name string, at func(int) Element) Field {
	return Field{Name: name, Type: table.Integer, Float: func(row int) float64 { return float64(at(row).Index()) }}
}

// cellField reads a column that some of the rows' tables may lack.
func cellField(name string, kind table.Type, at func(int) Element) Field {
	return Field{Name: name, Type: kind, Float: func(row int) float64 { return at(row).cell(name) }}
}
