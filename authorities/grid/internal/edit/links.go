package edit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// kindColumns names, for each table with an element column, the column that says which table that is in.
var kindColumns = map[string]string{"switch": "et", "poly_cost": "et", "pwl_cost": "et", "measurement": "element_type"}

// linked returns the table whose index a column holds, or "". kind is the row's value of its kind column.
func linked(name, column, kind string) string {
	switch {
	case column == "element" && name == "switch":
		return network.SwitchTargets[kind]
	case column == "element" && kindColumns[name] != "":
		return kind
	case column == "switch_index":
		return "switch"
	case column == "power_station_trafo":
		return "trafo"
	case strings.Contains(column, "bus_dc"):
		return "bus_dc"
	case column == "bus" || strings.HasSuffix(column, "_bus") && column != "ref_bus":
		return "bus"
	}
	return ""
}

// isLink reports whether a column holds the indices of other elements.
func isLink(name, column string) bool { return linked(name, column, "b") != "" }

// checkLinks notes each reference in a row's values to an element that does not exist.
func (s *session) checkLinks(name string, index int, v values) {
	note := func(field, format string, args ...any) {
		s.problems = append(s.problems, network.Problem{Table: name, Index: index, Field: field, Message: fmt.Sprintf(format, args...)})
	}
	kind, _ := v[kindColumns[name]].(string)
	before := len(s.problems)
	for _, column := range slices.Sorted(maps.Keys(v)) {
		other, given := v[column].(float64)
		if !given || !isLink(name, column) {
			continue
		}
		if target := linked(name, column, kind); Fields(target) == nil {
			note(kindColumns[name], "%q is not a kind of element", kind)
		} else if _, ok := s.draft(target).row(int(other)); !ok {
			note(column, "there is no %s %v", target, other)
		}
	}
	if name != "switch" || kind == "b" || len(s.problems) > before {
		return
	}
	branches, element := s.draft(network.SwitchTargets[kind]), number(v["element"])
	if !slices.ContainsFunc(branches.columns, func(c table.Column) bool {
		return isLink(branches.name, c.Name) && branches.cell(int(element), c.Name) == v["bus"]
	}) {
		note("bus", "bus %v is not an end of %s %v", v["bus"], branches.name, element)
	}
}

// drop removes rows, and with them whatever refers to them.
func (w *workbench) drop(name string, rows []int) {
	gone := map[float64]bool{}
	for _, row := range rows {
		gone[float64(w.draft(name).index[row])] = true
	}
	w.do(Edit{Action: remove, Table: name, Rows: runs(rows)})
	w.dropMembers(name, gone)
	w.dropControllers(name, gone)
	if name == "bus" {
		w.dropStartVoltages(gone)
	}
	for _, other := range w.network().Tables {
		t := w.draft(other.Name).table() // an earlier turn of this loop may have changed it
		var attached []int
		kinds := cmp.Or(t.Column(kindColumns[t.Name]), &table.Column{}).Texts
		for _, c := range t.Columns {
			if !isLink(t.Name, c.Name) || c.Name != "element" && linked(t.Name, c.Name, "") != name {
				continue
			}
			var found []int
			for row, index := range c.Floats {
				if gone[index] && (c.Name != "element" || row < len(kinds) && linked(t.Name, c.Name, kinds[row]) == name) {
					found = append(found, row)
				}
			}
			if (c.Name == "power_station_trafo" || c.Name == network.RegulatedBus) && found != nil { // a generator outlives these
				w.do(Edit{Action: assign, Table: t.Name, Rows: runs(found), Values: map[string]any{c.Name: nil}})
			} else {
				attached = append(attached, found...)
			}
		}
		if attached != nil {
			w.drop(t.Name, attached)
		}
	}
}

// dropStartVoltages keeps a new bus from inheriting the stored voltage of an old one with its index.
func (w *workbench) dropStartVoltages(gone map[float64]bool) {
	var rows []int
	for row, bus := range w.draft(network.StartTable).index {
		if gone[float64(bus)] {
			rows = append(rows, row)
		}
	}
	if rows != nil {
		w.do(Edit{Action: remove, Table: network.StartTable, Rows: runs(rows)})
	}
}

// dropMembers takes elements out of their groups, lest a new element inherit the place with the index.
func (w *workbench) dropMembers(name string, gone map[float64]bool) {
	groups := w.draft("group").table()
	for row, kind := range groups.Texts("element_type") {
		var members []any
		if kind != name || groups.Texts("reference_column")[row] != "" ||
			json.Unmarshal([]byte(cmp.Or(groups.Texts("element_index")[row], "[]")), &members) != nil {
			continue
		}
		before := len(members)
		if members = slices.DeleteFunc(members, func(member any) bool { return gone[number(member)] }); len(members) < before {
			w.do(Edit{Action: assign, Table: "group", Rows: runs([]int{row}), Values: map[string]any{"element_index": members}})
		}
	}
}

// dropControllers takes elements from their controllers, and drops a controller that has none left.
func (w *workbench) dropControllers(name string, gone map[float64]bool) {
	var idle []int
	for row, object := range w.draft("controller").table().Texts("object") {
		if rest, changed := network.ControllerWithout(object, name, gone); rest == nil && changed {
			idle = append(idle, row)
		} else if changed {
			w.do(Edit{Action: assign, Table: "controller", Rows: runs([]int{row}), Values: map[string]any{"object": rest}})
		}
	}
	if idle != nil {
		w.drop("controller", idle)
	}
}
