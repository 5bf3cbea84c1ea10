package network

import (
	"math"
	"slices"
	"strings"

	"capstone/kernel/table"
)

// What files hold beyond pandapower's tables.
const (
	// ImportTable is the import report: message, count and, if it could change an answer, a note's code.
	ImportTable = "import_note"
	// SourceTable lists the files that a network was read from: name and sha256.
	SourceTable = "source_file"
	// StartTable holds the voltages that a file was saved with, as a start for a power flow: vm_pu and va_degree, by bus index.
	StartTable = "start_voltage"
	// PerUnitOnly marks a bus whose vn_kv is a stand-in, because its file gives none.
	PerUnitOnly = "per_unit_only"
	// A gen or an ext_grid with a RegulatedBus holds RegulatedVm there, and its vm_pu is
	// only a start. Buses that hold one voltage give reactive power in the ratio of their ReactiveShare.
	RegulatedBus, RegulatedVm, ReactiveShare = "regulated_bus", "regulated_vm_pu", "reactive_share"
)

// EndShuntFields names the columns of a line or a transformer that give what an
// admittance at one end consumes at 1 p.u. It is switched with the branch.
func EndShuntFields(side string) (p, q string) {
	return "shunt_" + side + "_mw", "shunt_" + side + "_mvar"
}

// NeedsBaseVoltage reports whether a field's unit means nothing at a PerUnitOnly bus.
func NeedsBaseVoltage(field string) bool {
	unit := Unit(field)
	return slices.Contains([]string{"kV", "kA", "ohm"}, unit) || strings.HasSuffix(unit, "/km")
}

// WithoutUnscaled returns a table about one kind of element, with null in those
// fields for the elements at such a bus. If kind is not equipment, that is every row.
func (n *Network) WithoutUnscaled(t *table.Table, kind string) *table.Table {
	buses, elements := n.Table("bus"), n.Table(kind)
	if buses.Column(PerUnitOnly) == nil || !slices.ContainsFunc(t.Columns, func(c *table.Column) bool { return NeedsBaseVoltage(c.Name) }) {
		return t
	}
	standIn, hidden := buses.FloatsOr(PerUnitOnly, 0), make([]bool, t.Len())
	for row, index := range t.Index {
		at, found := elements.Row(index)
		hidden[row] = !found || kind == "bus" && standIn[at] != 0
		for _, field := range BusFields(kind) {
			if found {
				bus, _ := buses.Row(int(elements.Float(field, at)))
				hidden[row] = hidden[row] || standIn[bus] != 0
			}
		}
	}
	out := table.New(t.Name, t.Index)
	for _, c := range t.Columns {
		if NeedsBaseVoltage(c.Name) && !c.Type.IsText() {
			c = &table.Column{Name: c.Name, Type: c.Type, Floats: slices.Clone(c.Floats)}
			for row := range hidden {
				if hidden[row] {
					c.Floats[row] = math.NaN()
				}
			}
		}
		out.Columns = append(out.Columns, c)
	}
	return out
}
