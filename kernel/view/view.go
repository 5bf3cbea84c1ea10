// Package view describes how to show a call's result, as data: tables, charts
// and graphs. Views are stored in the call's record and only point at its
// evidence, so the workbench and reports draw them with no pack running.
//
// Every array of objects in a result is a table without being declared.
package view

import "capstone/kernel/evidence"

// View is a table of Rows, a Chart of them, or a Graph.
type View struct {
	Title string `json:"title"`
	Rows  Rows   `json:"rows,omitzero"`
	Chart *Chart `json:"chart,omitzero"`
	Graph *Graph `json:"graph,omitzero"`
}

// Kind returns "table", "chart" or "graph".
func (v View) Kind() string {
	switch {
	case v.Graph != nil:
		return "graph"
	case v.Chart != nil:
		return "chart"
	}
	return "table"
}

// Rows says where a view's data is: in the result, or in a stored file.
type Rows struct {
	// Pointer names an array of objects in the result.
	Pointer string `json:"pointer,omitzero"`
	// File is one that the call stored with table.Encode, and Table is a table in it.
	File  evidence.Ref `json:"file,omitzero"`
	Table string       `json:"table,omitzero"`
	// Subject is what a row is. With the row's index it must match the start of
	// a claim's label, as in "part 21", for the row to be marked in an answer.
	Subject string `json:"subject,omitzero"`
	// Units is keyed by column. A result's labels give those of an array.
	Units map[string]string `json:"units,omitzero"`
	// Join adds the columns of the rows that have the same index there.
	Join *Rows `json:"join,omitzero"`
}

// ChartType is how a chart draws its values.
type ChartType string

// Bars rank the rows by Y's first column. Lines join them in order.
const (
	Bars   ChartType = "bars"
	Lines  ChartType = "lines"
	Points ChartType = "points"
)

// Chart plots columns that share a unit.
type Chart struct {
	Type ChartType `json:"type"`
	// X is the column of positions; without it, a row's index is its position.
	X string   `json:"x,omitzero"`
	Y []string `json:"y"`
	// Label says what Y is; without it, its first column's name does.
	Label string `json:"label,omitzero"`
	// Names lists the columns that together name a row.
	Names []string `json:"names,omitzero"`
	// Series is a column whose values split the rows into separate lines.
	Series string `json:"series,omitzero"`
	// Marks are values of Y to rule a line at, such as limits.
	Marks []float64 `json:"marks,omitzero"`
	// Log makes both axes logarithmic.
	Log bool `json:"log,omitzero"`
}

// Graph is nodes and the edges between them. Their rows may have the columns
// name; off, set for what is switched off; and lower and upper, the limits of
// the value. Nodes may have x and y, and are laid out if any lacks them. Edges
// have from and to, the indices of their nodes.
type Graph struct {
	Nodes     Rows   `json:"nodes"`
	Edges     []Rows `json:"edges"`
	NodeScale Scale  `json:"node_scale,omitzero"`
	EdgeScale Scale  `json:"edge_scale,omitzero"`
}

// Scale colours by a column. If Low equals High, the values set the range.
type Scale struct {
	Column string  `json:"column"`
	Label  string  `json:"label"`
	Unit   string  `json:"unit"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	// Diverging makes the middle of the range neutral.
	Diverging bool `json:"diverging,omitzero"`
}
