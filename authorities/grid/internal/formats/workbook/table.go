package workbook

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/catalog"
	"capstone/authorities/grid/internal/edit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/sheet"
	"capstone/kernel/table"
)

var aliases = map[string][]string{
	"index": {"id", "no", "number"}, "bus": {"node", "bus id", "bus name", "bus index"}, "from_bus": {"from", "from node"}, "to_bus": {"to", "to node"},
	"vn_kv": {"kv", "voltage kv", "base kv"}, "std_type": {"standard type"},
	"in_service": {"status", "active", "enabled", "connected", "online", "in use"},
	"cos_phi":    {"power factor", "pf", "cos φ", "leistungsfaktor", "功率因数"},
}

// smallerUnits lets a column give its values in a thousandth of pandapower's unit.
var smallerUnits = map[string]string{"_mw": "_kw", "_mvar": "_kvar", "_mva": "_kva", "_mwh": "_kwh", "_kv": "_v", "_ka": "_a", "length_km": "length_m"}

// choices lists the words of the columns whose letter case matters to a study.
var choices = strings.Fields("hv mv lv Ratio Symmetrical Ideal b l t t3 gen sgen ext_grid load storage dcline")

// stateWords gives what people write, beside true and false, in some columns.
var stateWords = map[string]map[string]bool{
	"closed":     {"closed": true, "open": false},
	"in_service": {"on": true, "off": false, "in": true, "out": false, "in service": true, "out of service": false},
}

// column is where a field is in the table, and what to divide its values by.
type column struct {
	catalog.Field
	at      int
	divisor float64
}

func has(columns []column, name string) bool {
	return slices.ContainsFunc(columns, func(c column) bool { return c.Name == name })
}

func fieldsOf(kind string) map[string]catalog.Field {
	fields := map[string]catalog.Field{"name": {Name: "name", Type: table.String}}
	if kind == "network" {
		fields["sn_mva"], fields["f_hz"] = catalog.Field{Name: "sn_mva"}, catalog.Field{Name: "f_hz"}
		return fields
	}
	fields["index"] = catalog.Field{Name: "index", Type: table.Integer}
	for name, f := range edit.Fields(kind) {
		if name != "geo" && f.Type != table.JSON {
			fields[name] = f
		}
	}
	switch kind {
	case "load", "sgen", "storage":
		fields["cos_phi"] = catalog.Field{Name: "cos_phi"}
	case "ext_grid", "gen":
		fields["vm_kv"] = catalog.Field{Name: "vm_kv"}
	}
	return fields
}

func smallerName(field string) string {
	for suffix, smaller := range smallerUnits {
		if stem, ok := strings.CutSuffix(field, suffix); ok && !strings.Contains(field, "_per_") {
			return stem + smaller
		}
	}
	return ""
}

// open finds a table's header and matches its columns.
func (r *reader) open(kind string, s source) (*sheet.Table, []column, error) {
	fields := fieldsOf(kind)
	var wanted []sheet.Column
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		c := sheet.Column{Name: name, Aliases: aliases[name], Optional: !slices.Contains(network.BusFields(kind), name)}
		if c.Amount = name == "p_mw" || name == "q_mvar"; kind == "bus" && name == "index" {
			c.Aliases = slices.Concat(c.Aliases, aliases["bus"][:2], []string{"bus"})
		}
		if wanted = append(wanted, c); smallerName(name) != "" {
			wanted = append(wanted, sheet.Column{Name: smallerName(name), Optional: true, Amount: c.Amount})
		}
	}
	t, err := s.open(wanted...)
	if err != nil {
		return nil, nil, err
	}
	var columns []column
	if kind == "bus" { // pandapower's own table has all of these
		r.dumped = !slices.ContainsFunc([]string{"name", "vn_kv", "type", "zone", "in_service"}, func(name string) bool { return !slices.Contains(t.Header, name) })
	}
	if r.dumped && t.Header[0] == "" && t.Index("index") < 0 { // as pandas writes an index
		columns = append(columns, column{fields["index"], 0, 1})
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if at := t.Index(name); at >= 0 {
			columns = append(columns, column{fields[name], at, 1})
		}
		if smaller := smallerName(name); smaller != "" && t.Index(smaller) >= 0 {
			columns = append(columns, column{fields[name], t.Index(smaller), 1000})
		}
	}
	return t, columns, nil
}

func (r *reader) readTable(kind string, s source) error {
	t, columns, err := r.open(kind, s)
	if err != nil {
		return err
	}
	first, unknown := len(r.places), map[int]bool{}
	for row, err := range t.Rows() {
		if err == nil {
			err = checkUnknown(kind, t, columns, row, unknown)
		}
		if err == nil {
			err = r.readRow(kind, columns, row)
		}
		if err != nil {
			return err
		}
	}
	for _, at := range slices.Sorted(maps.Keys(unknown)) {
		if unknown[at] {
			r.Warn("a column of numbers or states is not known, and is left out", kind+" "+t.Header[at])
		} else {
			r.Mention("a column is not known, and is left out", kind+" "+t.Header[at])
		}
	}
	return r.number(kind, first)
}

func (r *reader) readRow(kind string, columns []column, row sheet.Row) (err error) {
	values := map[string]any{}
	for _, late := range []bool{false, true} { // an element is found in the table that et names
		for _, c := range columns {
			if (c.Name == "element") != late || row.Text(c.at) == "" {
				continue
			} else if values[c.Name] != nil {
				return row.Errorf(c.at, "%s is given twice", c.Name)
			}
			if values[c.Name], err = r.cell(kind, c, row, values); err != nil {
				return err
			}
		}
	}
	if kind == "network" {
		name, _ := values["name"].(string)
		mva, _ := values["sn_mva"].(float64)
		hertz, _ := values["f_hz"].(float64)
		r.model.Name, r.model.SnMVA, r.model.FHz = cmp.Or(name, r.model.Name), cmp.Or(mva, r.model.SnMVA), cmp.Or(hertz, r.model.FHz)
		return nil
	}
	at, _ := errors.AsType[*sheet.Error](row.Errorf(-1, ""))
	origin := place{Error: *at, table: kind}
	id, err := r.creator(kind, columns, values, &origin)
	if err != nil {
		return row.Errorf(-1, "%v", err)
	} else if r.places = append(r.places, origin); len(r.places) > edit.MaxCreated {
		return row.Errorf(-1, "the tables may have %d rows in all", edit.MaxCreated)
	}
	r.model.Elements = append(r.model.Elements, protocol.NewElement{ID: "e" + strconv.Itoa(len(r.places)), Creator: id, Arguments: values})
	return nil
}

func (r *reader) cell(kind string, c column, row sheet.Row, values map[string]any) (any, error) {
	text, target := row.Text(c.at), ""
	if et, _ := values["et"].(string); c.Name == "element" {
		target = cmp.Or(network.SwitchTargets[et], et, "the kind that et must name")
	} else if slices.Contains(network.BusFields(kind), c.Name) {
		target = "bus"
	}
	switch {
	case target != "":
		index, err := r.tables[target].find(row, c.at, target)
		return float64(index), err
	case c.Name == "std_type":
		return standardType(kind, text), nil
	case c.Name == "et" || strings.HasPrefix(c.Name, "tap") && c.Type == table.String:
		return spelled(text, choices), nil
	case c.Type == table.String:
		return text, nil
	case c.Type == table.Boolean:
		if state, ok := stateWords[c.Name][strings.ToLower(text)]; ok {
			return state, nil
		}
		return row.Bool(c.at)
	case c.Name == "index":
		if _, err := row.Number(c.at); err != nil { // an identifier such as B1 is a name
			return text, nil
		}
		fallthrough
	case c.Type == table.Integer:
		n, err := row.Integer(c.at)
		return float64(n), err
	case network.Unit(c.Name) == "percent":
		return row.Percent(c.at)
	case network.Unit(c.Name) == "p.u." || slices.Contains([]string{"scaling", "df", "cos_phi", "slack_weight"}, c.Name):
		return row.Factor(c.at)
	}
	x, err := row.Number(c.at)
	return x / c.divisor, err
}

func standardType(kind, text string) string {
	if catalog.Types(kind)[text] != nil {
		return text
	}
	return spelled(text, slices.Sorted(maps.Keys(catalog.Types(kind))))
}

// spelled returns the word that differs from text only in case and spacing, or else text.
func spelled(text string, words []string) string {
	bare := func(s string) string { return strings.Join(strings.Fields(s), "") }
	if at := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(bare(word), bare(text)) }); at >= 0 {
		return words[at]
	}
	return text
}
