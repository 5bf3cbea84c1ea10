// Package views says how the workbench and reports show a study's result.
package views

import (
	"slices"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
	"capstone/kernel/view"
)

var outageNames = []string{"element_kind", "element_index"}

// charts lists what is drawn of each result table that has values for it.
var charts = []struct {
	table, title string
	view.Chart
}{
	{"res_bus", "Voltage profile", view.Chart{Type: view.Points, Label: "voltage", Y: []string{"vm_pu"}}},
	{"res_bus_est", "Estimated voltage profile", view.Chart{Type: view.Points, Label: "voltage", Y: []string{"vm_pu"}}},
	{"res_bus_3ph", "Voltage profile by phase", view.Chart{Type: view.Points, Label: "voltage", Y: []string{"vm_a_pu", "vm_b_pu", "vm_c_pu"}}},
	{"res_line", "Most loaded lines", view.Chart{Type: view.Bars, Label: "loading", Y: []string{"loading_percent"}, Marks: []float64{100}}},
	{"res_outage", "Outages by the highest loading that they cause", view.Chart{Type: view.Bars, Label: "highest loading", Y: []string{"max_loading_percent"}, Names: outageNames, Marks: []float64{100}}},
	{"res_interruption", "Outages by the load that they cut off", view.Chart{Type: view.Bars, Label: "lost load", Y: []string{"lost_load_mw"}, Names: outageNames}},
	{"res_step", "Highest loading at each step", view.Chart{Type: view.Lines, Label: "highest loading", Y: []string{"max_loading_percent"}, Marks: []float64{100}}},
	{"res_step", "Voltage range at each step", view.Chart{Type: view.Lines, Label: "voltage", Y: []string{"min_vm_pu", "max_vm_pu"}}},
	{"res_pv_curve", "PV curve", view.Chart{Type: view.Lines, X: "load_mw", Label: "voltage", Y: []string{"vm_pu"}}},
	{"res_bus_sc", "Highest fault currents", view.Chart{Type: view.Bars, Label: "fault current", Y: []string{"ikss_ka"}}},
	{"res_bus_hosting", "Hosting capacity", view.Chart{Type: view.Points, Label: "hosting capacity", Y: []string{"hosting_capacity_mw"}}},
	{"res_protection_curve", "Time-current curves", view.Chart{Type: view.Lines, X: "i_ka", Label: "time to trip", Y: []string{"time_s"}, Series: "switch_id", Log: true}},
}

// Result is a study's tables and the file that holds them.
type Result struct {
	Tables []*table.Table
	File   evidence.Ref
}

// Of returns a result's charts, its diagram and its tables. store keeps the
// diagram's own tables, and is called only if there is something to draw.
func Of(net *network.Network, result Result, store func(...*table.Table) evidence.Ref) (views []view.View) {
	for _, chart := range charts {
		if result.has(chart.table, chart.Y[0]) {
			views = append(views, view.View{Title: chart.title, Rows: result.rows(net, chart.table, slices.Concat(chart.Y, []string{chart.X})...), Chart: &chart.Chart})
		}
	}
	if graph := diagram(net, result, store); graph != nil {
		views = append(views, view.View{Title: "Network", Graph: graph})
	}
	for _, t := range result.Tables {
		if t.Len() > 0 {
			var columns []string
			for _, c := range t.Columns {
				columns = append(columns, c.Name)
			}
			views = append(views, view.View{Title: t.Name, Rows: result.rows(net, t.Name, columns...)})
		}
	}
	return views
}

// has reports whether a column has any value.
func (r Result) has(name, column string) bool {
	t := table.Find(r.Tables, name)
	return t != nil && t.Column(column) != nil && slices.ContainsFunc(t.Floats(column), isNumber)
}

// rows names a result table, with the units of the given columns.
func (r Result) rows(net *network.Network, name string, columns ...string) view.Rows {
	rows := view.Rows{File: r.File, Table: name, Subject: subject(net, name), Units: map[string]string{}}
	for _, column := range columns {
		if unit := network.Unit(column); unit != "" {
			rows.Units[column] = unit
		}
	}
	return rows
}

// subject returns what a result's rows are: the element, as in res_bus_sc, or else the table's own word.
func subject(net *network.Network, name string) string {
	name = strings.TrimPrefix(name, "res_")
	if cut := strings.LastIndex(name, "_"); cut > 0 && net.Table(name[:cut]).Len() > 0 {
		return name[:cut]
	}
	return name
}
