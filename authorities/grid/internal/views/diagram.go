package views

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
	"capstone/kernel/view"
)

// colouring says how one kind of result colours the diagram. Its tables are
// named res_ELEMENT followed by suffix.
type colouring struct {
	suffix       string
	nodes, edges view.Scale
}

func voltage(column, label string) view.Scale {
	return view.Scale{Column: column, Label: label, Unit: "p.u.", Low: 0.9, High: 1.1, Diverging: true}
}

func loading(column, label string) view.Scale {
	return view.Scale{Column: column, Label: label, Unit: "percent", High: 100}
}

var colourings = []colouring{
	{"", voltage("vm_pu", "voltage"), loading("loading_percent", "loading")},
	{"_worst", voltage("min_vm_pu", "lowest voltage"), loading("max_loading_percent", "highest loading")},
	{"_est", voltage("vm_pu", "estimated voltage"), loading("loading_percent", "estimated loading")},
	{"_3ph", voltage("vm_a_pu", "voltage of phase a"), loading("loading_percent", "loading")},
	{"_sc", view.Scale{Column: "ikss_ka", Label: "fault current", Unit: "kA"}, view.Scale{}},
	{"_hosting", view.Scale{Column: "hosting_capacity_mw", Label: "hosting capacity", Unit: "MW"}, view.Scale{}},
}

// links lists what joins two buses, and the kind of switch that can open it.
var links = []struct{ kind, from, to, switchKind string }{
	{"line", "from_bus", "to_bus", "l"},
	{"trafo", "hv_bus", "lv_bus", "t"},
	{"trafo3w", "hv_bus", "mv_bus", ""},
	{"trafo3w", "hv_bus", "lv_bus", ""},
	{"impedance", "from_bus", "to_bus", ""},
	{"tcsc", "from_bus", "to_bus", ""},
	{"dcline", "from_bus", "to_bus", ""},
}

func diagram(net *network.Network, result Result, store func(...*table.Table) evidence.Ref) *view.Graph {
	at := slices.IndexFunc(colourings, func(c colouring) bool { return table.Find(result.Tables, "res_bus"+c.suffix) != nil })
	if at < 0 {
		return nil
	}
	colours := colourings[at]
	bands, _ := limits.Of(net, protocol.Limits{}) // only the user's own limits can be refused
	parts := []*table.Table{nodes(net.Table("bus"), bands)}
	for _, link := range links {
		if t := net.Table(link.kind); t.Len() > 0 {
			parts = append(parts, edges(t, link.from, link.to, isOff(t, net.Table("switch"), link.switchKind), bands))
		}
	}
	if t := couplers(net.Table("switch")); t.Len() > 0 {
		parts = append(parts, t)
	}

	file, layers := store(parts...), make([]view.Rows, len(parts))
	for i, part := range parts {
		kind, _, _ := strings.Cut(part.Name, " ")
		layers[i] = view.Rows{File: file, Table: part.Name, Subject: kind}
		if name := "res_" + kind + colours.suffix; table.Find(result.Tables, name) != nil && kind != "switch" {
			layers[i].Join = &view.Rows{File: result.File, Table: name}
		}
	}
	return &view.Graph{Nodes: layers[0], Edges: layers[1:], NodeScale: colours.nodes, EdgeScale: colours.edges}
}

// part starts a table of the diagram. Its columns share the network's memory.
func part(name string, elements *table.Table, bands limits.Set, columns map[string][]float64) *table.Table {
	t := table.New(name, elements.Index)
	t.Columns = []*table.Column{{Name: "name", Type: table.String, Texts: elements.Texts("name")}}
	if band := bands.Band(elements.Name); band != nil {
		columns["lower"], columns["upper"] = band.Lower, band.Upper
	}
	for _, name := range []string{"x", "y", "from", "to", "off", "lower", "upper"} {
		if values := columns[name]; slices.ContainsFunc(values, isNumber) && (name != "off" || slices.Contains(values, 1)) {
			t.Columns = append(t.Columns, &table.Column{Name: name, Floats: values})
		}
	}
	return t
}

func isNumber(x float64) bool { return !math.IsNaN(x) }

func nodes(buses *table.Table, bands limits.Set) *table.Table {
	x, y := make([]float64, buses.Len()), make([]float64, buses.Len())
	for row, geo := range buses.Texts("geo") {
		x[row], y[row] = point(geo)
	}
	return part("bus", buses, bands, map[string][]float64{"x": x, "y": y, "off": isOff(buses, nil, "")})
}

// point reads the only array of a GeoJSON point. Decoding each as JSON would take longer than the power flow.
func point(geo string) (x, y float64) {
	_, geo, _ = strings.Cut(geo, "[")
	geo, _, _ = strings.Cut(geo, "]")
	first, rest, _ := strings.Cut(geo, ",")
	second, _, _ := strings.Cut(rest, ",")
	x, xErr := strconv.ParseFloat(strings.TrimSpace(first), 64)
	y, yErr := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if xErr != nil || yErr != nil {
		return math.NaN(), math.NaN()
	}
	return x, y
}

func edges(t *table.Table, from, to string, off []float64, bands limits.Set) *table.Table {
	return part(t.Name+" "+to, t, bands, map[string][]float64{"from": t.Floats(from), "to": t.Floats(to), "off": off})
}

// isOff marks the rows that are out of service, or that an open switch of this kind cuts.
func isOff(t, switches *table.Table, switchKind string) []float64 {
	off := make([]float64, t.Len())
	for row, on := range network.InService(t) {
		off[row] = 1 - on
	}
	if switchKind == "" {
		return off
	}
	element, closed := switches.Floats("element"), switches.FloatsOr("closed", 1)
	for at, kind := range switches.Texts("et") {
		if row, ok := t.Row(int(element[at])); ok && kind == switchKind && closed[at] == 0 {
			off[row] = 1
		}
	}
	return off
}

// couplers returns the switches between two buses as edges.
func couplers(switches *table.Table) *table.Table {
	var index []int
	var from, to, off []float64
	bus, element, closed := switches.Floats("bus"), switches.Floats("element"), switches.FloatsOr("closed", 1)
	for row, kind := range switches.Texts("et") {
		if kind == "b" {
			index, from, to, off = append(index, switches.Index[row]), append(from, bus[row]), append(to, element[row]), append(off, 1-closed[row])
		}
	}
	return part("switch", table.New("switch", index), nil, map[string][]float64{"from": from, "to": to, "off": off})
}
