// Package network is the named equipment of a grid, in pandapower's tables,
// columns, units and signs.
package network

import (
	"fmt"
	"slices"
	"strconv"

	"capstone/kernel/table"
)

// Network is one immutable state of a grid.
type Network struct {
	Name   string
	SnMVA  float64
	FHz    float64
	Tables []*table.Table
}

// Table returns the table with this name, which is empty if the network has none.
func (n *Network) Table(name string) *table.Table {
	if t := table.Find(n.Tables, name); t != nil {
		return t
	}
	return table.New(name, nil)
}

// InService returns 1 for each row that is in service and 0 for the others.
func InService(t *table.Table) []float64 { return t.FloatsOr("in_service", 1) }

// ElementName returns a row's name, or its index if it has none.
func ElementName(t *table.Table, row int) string {
	if c := t.Column("name"); c != nil && c.Type == table.String && c.Texts[row] != "" {
		return c.Texts[row]
	}
	return strconv.Itoa(t.Index[row])
}

// settings is the one-row table that holds a network's scalars when stored.
const settings = "settings"

// Encode returns the network's stored form.
func (n *Network) Encode() []byte {
	head := table.New(settings, []int{0})
	head.Add("name", table.String).Texts[0] = n.Name
	head.AddNumbers("sn_mva")[0] = n.SnMVA
	head.AddNumbers("f_hz")[0] = n.FHz
	return table.Encode(append([]*table.Table{head}, n.Tables...))
}

// Decode reads what Encode wrote.
func Decode(data []byte) (*Network, error) {
	tables, err := table.Decode(data)
	if err != nil {
		return nil, err
	}
	if len(tables) == 0 || tables[0].Name != settings || tables[0].Len() != 1 {
		return nil, fmt.Errorf("the stored network has no %s", settings)
	}
	head := tables[0]
	return &Network{Name: head.Texts("name")[0], SnMVA: head.Floats("sn_mva")[0], FHz: head.Floats("f_hz")[0], Tables: tables[1:]}, nil
}

// With returns a copy in which one of the network's tables has this column, in the place of any of its name.
func (n *Network) With(name string, column *table.Column) *Network {
	old, out := n.Table(name), *n
	t := table.New(name, old.Index)
	t.Columns = append(slices.DeleteFunc(slices.Clone(old.Columns), func(c *table.Column) bool { return c.Name == column.Name }), column)
	out.Tables = append(slices.DeleteFunc(slices.Clone(n.Tables), func(other *table.Table) bool { return other == old }), t)
	return &out
}

// EquivalentName is the name of each element that stands for a reduced part of a network.
const EquivalentName = "equivalent"
