package workbook

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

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
}

// smallerUnits lets a column give its values in a thousandth of pandapower's unit.
var smallerUnits = map[string]string{"_mw": "_kw", "_mvar": "_kvar", "_mva": "_kva", "_mwh": "_kwh", "_kv": "_v", "_ka": "_a", "length_km": "length_m"}

// choices lists the words of the columns whose letter case matters to a study.
var choices = strings.Fields("hv mv lv Ratio Symmetrical Ideal b l t t3 gen sgen ext_grid load storage dcline")

// column is where a field is in the table, and what to divide its values by.
type column struct {
	catalog.Field
	at      int
	divisor float64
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
		if kind == "bus" && name == "index" {
			c.Aliases = slices.Concat(c.Aliases, aliases["bus"][:2], []string{"bus"})
		}
		if wanted = append(wanted, c); smallerName(name) != "" {
			wanted = append(wanted, sheet.Column{Name: smallerName(name), Optional: true})
		}
	}
	t, err := s.open(wanted...)
	if err != nil {
		return nil, nil, err
	}
	var columns []column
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

// states lists the words, beside true and false, by which people say whether equipment is in use.
var states = strings.Fields("open opened closed on off in out inactive active disconnected connected")

// looksLikeData tells a quantity or a state from a remark.
func looksLikeData(row sheet.Row, at int) bool {
	first := strings.ToLower(strings.Fields(row.Text(at) + " -")[0])
	_, notBool := row.Bool(at)
	return notBool == nil || slices.Contains(states, first) || strings.IndexAny(strings.TrimLeft(first, "+-.,"), "0123456789") == 0
}

var (
	offOrPower = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:open(?:ed)?|off|out|inactive|disconnected|[-+]?[\d.,]+ ?[kM](?:W|var))$`)
	})
	aboutService = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:outofservice|outage|disabled|offline|disconnected|open)$`)
	})
)

// changesResult reports whether a cell of an unknown column switches equipment off or gives it a power.
func changesResult(title, cell string) bool {
	key := sheet.Key(title)
	return title != "" && !strings.HasPrefix(key, "note") && (offOrPower().MatchString(cell) || aboutService().MatchString(key))
}

// checkUnknown notes in unknown each filled column that is not read, and whether any of its cells looks like
// data. It refuses one whose name looks like a slip for a known one, which would take its default.
func checkUnknown(kind string, t *sheet.Table, columns []column, row sheet.Row, unknown map[int]bool) error {
	for at, title := range t.Header {
		isData, checked := unknown[at]
		if row.Text(at) == "" || slices.ContainsFunc(columns, func(c column) bool { return c.at == at }) {
			continue
		} else if changesResult(title, row.Text(at)) {
			return row.Errorf(at, "%s has no such column, and to leave out %q could change the results; give it pandapower's name, or start its name with \"note\" if it is only a remark", kind, row.Text(at))
		} else if isData {
			continue
		} else if unknown[at] = title != "" && looksLikeData(row, at); checked {
			continue
		}
		key := sheet.Key(title)
		for _, name := range slices.Sorted(maps.Keys(fieldsOf(kind))) {
			bare := name[:max(strings.LastIndexByte(name, '_'), 0)]
			slip := len(key) > 3 && levenshtein.ComputeDistance(key, sheet.Key(name)) == 1 || network.Unit(name) != "" && key == sheet.Key(bare)
			if slip && t.Index(name) < 0 {
				return row.Errorf(at, "%s has no such column; name it %s, or something unlike that if it is only a remark", kind, name)
			}
		}
	}
	return nil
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
	r.places = append(r.places, place{Error: *at, table: kind})
	r.model.Elements = append(r.model.Elements, protocol.NewElement{ID: "e" + strconv.Itoa(len(r.places)), Creator: creator(kind, values), Arguments: values})
	return nil
}

// creator chooses between a standard type and parameters, and fills what a person would leave out.
func creator(kind string, values map[string]any) string {
	id := strings.Replace(kind, "trafo", "transformer", 1)
	if name, _ := values["type"].(string); kind == "line" && name != "" && values["std_type"] == nil && values["r_ohm_per_km"] == nil {
		values["std_type"] = standardType(kind, name) // to pandapower, a line's type only tells a cable from an overhead line
		delete(values, "type")
	}
	if kind != "line" && id == kind || values["std_type"] != nil {
		return id
	}
	if kind != "line" {
		values["pfe_kw"], values["i0_percent"] = cmp.Or(values["pfe_kw"], any(0.0)), cmp.Or(values["i0_percent"], any(0.0))
	}
	if values["tap_step_percent"] != nil {
		values["tap_changer_type"], values["tap_neutral"] = cmp.Or(values["tap_changer_type"], any("Ratio")), cmp.Or(values["tap_neutral"], any(0.0))
		values["tap_side"] = cmp.Or(values["tap_side"], any("hv"))
	}
	return id + "_from_parameters"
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
		return row.Bool(c.at)
	case c.Name == "index":
		if _, err := row.Number(c.at); err != nil { // an identifier such as B1 is a name
			return text, nil
		}
		fallthrough
	case c.Type == table.Integer:
		n, err := row.Integer(c.at)
		return float64(n), err
	}
	x, err := row.Number(c.at)
	return x / c.divisor, err
}

func standardType(kind, text string) string {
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

// number gives the elements of a table, from first on, their indices: those of
// the file, or their names if all are numbers, or else their positions from 0.
func (r *reader) number(kind string, first int) error {
	elements, places := r.model.Elements[first:], r.places[first:]
	numbers, given := make([]int, len(elements)), 0
	d := &directory{byName: map[string][]int{}, indices: map[int]bool{}, numbered: true}
	for _, e := range elements {
		if _, ok := e.Arguments["index"].(float64); ok {
			given++
		}
	}
	for i, e := range elements {
		index, ok := e.Arguments["index"].(float64)
		name, _ := e.Arguments["name"].(string)
		if named, err := strconv.Atoi(name); given == 0 && err == nil && named >= 0 {
			index, ok = float64(named), true
		}
		if given > 0 && (!ok || d.indices[int(index)]) {
			return places[i].errorf("index", "it must be a whole number that no other row has")
		}
		d.numbered = d.numbered && ok && !d.indices[int(index)]
		numbers[i], d.indices[int(index)] = int(index), true
	}
	if !d.numbered {
		numbers = table.Sequence(len(elements))
	}
	for i, e := range elements {
		label, _ := e.Arguments["index"].(string)
		name, _ := e.Arguments["name"].(string)
		for _, key := range slices.Compact([]string{strings.ToLower(name), strings.ToLower(label)}) {
			d.byName[key] = append(d.byName[key], numbers[i])
		}
		if places[i].index, e.Arguments["index"] = numbers[i], float64(numbers[i]); name == "" && label != "" {
			e.Arguments["name"] = label
		}
	}
	r.tables[kind] = d
	return nil
}
