package view

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"capstone/kernel/table"
)

// Figure is a chart or a graph with its data, which is all that the renderer needs.
type Figure struct {
	Title string     `json:"title"`
	Chart *ChartData `json:"chart,omitzero"`
	Graph *GraphData `json:"graph,omitzero"`
}

// ChartData is a Chart's values. Total counts the rows, of which it may hold only some.
type ChartData struct {
	Type   ChartType `json:"type"`
	X      Heading   `json:"x"`
	Label  string    `json:"label"`
	Unit   string    `json:"unit"`
	Marks  []float64 `json:"marks"`
	Log    bool      `json:"log"`
	Total  int       `json:"total"`
	Series []Series  `json:"series"`
}

// Series is one line, or one set of points or bars.
type Series struct {
	Name  string    `json:"name"`
	X     []float64 `json:"x"`
	Y     []float64 `json:"y"`
	Names []string  `json:"names"`
}

// A chart shows no more than the eye can tell apart.
const (
	maxBars   = 15
	maxPoints = 1200
	maxSeries = 8
)

// GraphData is a Graph's values. An edge's From and To are positions in Nodes.
type GraphData struct {
	Nodes     Layer   `json:"nodes"`
	Edges     []Layer `json:"edges"`
	NodeScale Scale   `json:"node_scale"`
	EdgeScale Scale   `json:"edge_scale"`
}

// Layer is the nodes, or the edges of one kind, by column. Off and Breached list positions.
type Layer struct {
	Subject  string    `json:"subject"`
	Index    []int     `json:"index"`
	Names    []string  `json:"names"`
	Values   []float64 `json:"values"`
	Off      []int     `json:"off"`
	Breached []int     `json:"breached"`
	X        []float64 `json:"x,omitzero"`
	Y        []float64 `json:"y,omitzero"`
	From     []int     `json:"from,omitzero"`
	To       []int     `json:"to,omitzero"`
}

// Figure returns the data of a chart or a graph.
func (s *Set) Figure(v View) (figure Figure, err error) {
	figure.Title = v.Title
	switch {
	case v.Graph != nil:
		figure.Graph, err = s.graph(v.Graph)
	case v.Chart != nil:
		figure.Chart, err = s.chart(v.Rows, v.Chart)
	}
	return figure, err
}

func (s *Set) chart(rows Rows, chart *Chart) (*ChartData, error) {
	data, err := s.Load(rows)
	if err != nil {
		return nil, err
	}
	x := data.column(cmp.Or(chart.X, "index"))
	if len(chart.Y) == 0 || x == nil || x.Type.IsText() {
		return nil, errors.New("the chart needs numeric columns for x and y")
	}
	out := &ChartData{Type: chart.Type, X: Heading{Name: cmp.Or(chart.X, data.Subject, "row"), Unit: data.Units[chart.X]},
		Label: cmp.Or(chart.Label, chart.Y[0]), Unit: data.Units[chart.Y[0]], Marks: chart.Marks, Log: chart.Log, Total: data.Len()}
	for _, name := range chart.Y {
		y := data.Floats(name)
		for _, group := range data.groups(chart.Series) {
			series := Series{Name: name}
			if c := data.Column(chart.Series); c != nil {
				series.Name = chart.Series + " " + cellText(c, group[0])
			}
			for _, row := range shown(chart.Type, group, y) {
				series.X, series.Y = append(series.X, x.Floats[row]), append(series.Y, y[row])
				series.Names = append(series.Names, data.rowName(row, chart.Names))
			}
			out.Series = append(out.Series, series)
		}
	}
	return out, nil
}

// groups splits the rows by a column's value, or not at all if there is no such column.
func (d Data) groups(column string) (groups [][]int) {
	c, at := d.Column(column), map[string]int{}
	if c == nil {
		return [][]int{table.Sequence(d.Len())}
	}
	for row := range d.Index {
		key := cellText(c, row)
		if _, ok := at[key]; !ok {
			at[key], groups = len(groups), append(groups, nil)
		}
		groups[at[key]] = append(groups[at[key]], row)
	}
	return groups[:min(len(groups), maxSeries)]
}

// shown picks the rows to draw. Thinning keeps each stretch's lowest and highest, so no extreme is lost.
func shown(kind ChartType, rows []int, y []float64) (kept []int) {
	rows = slices.DeleteFunc(rows, func(row int) bool { return math.IsNaN(y[row]) || math.IsInf(y[row], 0) })
	if kind == Bars {
		sortRows(rows, &table.Column{Floats: y}, true)
		return rows[:min(len(rows), maxBars)]
	}
	if len(rows) <= maxPoints {
		return rows
	}
	byValue := func(a, b int) int { return cmp.Compare(y[a], y[b]) }
	for stretch := range slices.Chunk(rows, 1+2*len(rows)/maxPoints) {
		low, high := slices.MinFunc(stretch, byValue), slices.MaxFunc(stretch, byValue)
		kept = append(kept, min(low, high), max(low, high))
	}
	return slices.Compact(kept)
}

func (d Data) rowName(row int, columns []string) string {
	var parts []string
	for _, name := range columns {
		if c := d.Column(name); c != nil {
			parts = append(parts, cellText(c, row))
		}
	}
	return cmp.Or(strings.TrimSpace(strings.Join(parts, " ")), cmp.Or(d.Subject, "row")+" "+strconv.Itoa(d.Index[row]))
}

func (s *Set) graph(graph *Graph) (*GraphData, error) {
	nodes, err := s.Load(graph.Nodes)
	if err != nil {
		return nil, err
	}
	out := &GraphData{Nodes: nodes.layer(graph.NodeScale), NodeScale: graph.NodeScale, EdgeScale: graph.EdgeScale}
	if x, y := nodes.Floats("x"), nodes.Floats("y"); !slices.ContainsFunc(x, math.IsNaN) && !slices.ContainsFunc(y, math.IsNaN) {
		out.Nodes.X, out.Nodes.Y = x, y
	}
	for _, rows := range graph.Edges {
		edges, err := s.Load(rows)
		if err != nil {
			return nil, err
		}
		layer := edges.layer(graph.EdgeScale)
		for column, ends := range map[string]*[]int{"from": &layer.From, "to": &layer.To} {
			*ends = make([]int, edges.Len())
			for row, index := range edges.Floats(column) {
				var ok bool
				if (*ends)[row], ok = nodes.Row(int(index)); !ok || math.IsNaN(index) {
					return nil, fmt.Errorf("%s ends at a node that the graph lacks", edges.rowName(row, nil))
				}
			}
		}
		out.Edges = append(out.Edges, layer)
	}
	return out, nil
}

func (d Data) layer(scale Scale) Layer {
	layer := Layer{Subject: d.Subject, Index: d.Index, Values: d.Floats(scale.Column)}
	if c := d.Column("name"); c != nil {
		layer.Names = c.Texts
	}
	off, lower, upper := d.FloatsOr("off", 0), d.Floats("lower"), d.Floats("upper")
	for row, x := range layer.Values {
		if off[row] != 0 {
			layer.Off = append(layer.Off, row)
		} else if x < lower[row] || x > upper[row] {
			layer.Breached = append(layer.Breached, row)
		}
	}
	return layer
}
