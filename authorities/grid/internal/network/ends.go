package network

import "capstone/kernel/table"

// RatedBranches lists the kinds of branch that have a loading, in the order of every result. Do not change it.
var RatedBranches = []string{"line", "trafo", "trafo3w"}

// BusFields returns the columns of a table of equipment that name a bus.
func BusFields(name string) []string {
	switch name {
	case "line", "impedance", "dcline", "tcsc":
		return []string{"from_bus", "to_bus"}
	case "trafo":
		return []string{"hv_bus", "lv_bus"}
	case "trafo3w":
		return []string{"hv_bus", "mv_bus", "lv_bus"}
	case "switch", "load", "sgen", "storage", "motor", "asymmetric_load", "asymmetric_sgen", "gen", "ext_grid", "shunt", "ward", "xward", "svc", "ssc":
		return []string{"bus"}
	}
	return nil
}

// EndAt returns which of a row's BusFields names this bus, or -1.
func EndAt(t *table.Table, row int, bus float64) int {
	for end, field := range BusFields(t.Name) {
		if t.Float(field, row) == bus {
			return end
		}
	}
	return -1
}

// SwitchTargets maps a switch's et to the table of its element.
var SwitchTargets = map[string]string{"b": "bus", "l": "line", "t": "trafo", "t3": "trafo3w"}
