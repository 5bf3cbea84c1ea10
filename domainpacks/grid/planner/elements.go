package planner

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// element is one piece of equipment, with the words for it.
type element struct {
	Kind  string `json:"kind"`
	Index int    `json:"index"`
	Label string `json:"label"`
	// Given is set if the label repeats the question, and so holds no slot.
	Given bool `json:"given,omitzero"`
	// New is set for one that an edit added. "Its voltage" is then still its bus's.
	New bool `json:"new,omitzero"`
	// Ranked is set in a group that is ordered worst first, and Cut in one that was shortened.
	Ranked bool `json:"ranked,omitzero"`
	Cut    bool `json:"cut,omitzero"`
}

func (e element) is(other element) bool { return e.Kind == other.Kind && e.Index == other.Index }

func labels(elements []element) (out []string) {
	for _, e := range elements {
		out = append(out, e.Label)
	}
	return out
}

func indices(elements []element, kind string) (out []int) {
	for _, e := range elements {
		if e.Kind == kind && !slices.Contains(out, e.Index) {
			out = append(out, e.Index)
		}
	}
	return out
}

// tablesOf returns the tables that a kind stands for.
func tablesOf(kind string) []string {
	switch kind {
	case "branch":
		return []string{"line", "trafo"}
	case "generation":
		return []string{"gen", "sgen"}
	}
	return []string{kind}
}

// lookUp finds a named element. A name with no kind is tried in the tables that could be meant.
func (s *session) lookUp(ref grammar.Ref, at state, quantity string) (element, reply) {
	tables := []string{ref.Kind}
	switch ref.Kind {
	case "branch":
		tables = tablesOf(ref.Kind)
	case "":
		tables = slices.DeleteFunc([]string{"switch", "bus", "line", "trafo", "load", "gen", "sgen", "ext_grid", "shunt"},
			func(kind string) bool { return quantity != "" && !s.words.Quantities[quantity].Describes(kind) })
	}
	var first reply
	for _, kind := range tables {
		query := protocol.ElementQuery{InContext: s.context(at), Kind: kind, Namespace: "pandapower_index", Identifier: strconv.Itoa(ref.Index)}
		spellings := []string{query.Identifier}
		if ref.Name != "" {
			query.Namespace, spellings = "name", []string{ref.Name, kind + " " + ref.Name} // "R11" for "Bus R11"
		}
		for _, query.Identifier = range spellings {
			r := s.try("model.element.get", query)
			if r.fault == nil {
				return s.named(kind, ref, r.at("element")), r
			}
			if first.fault == nil || r.at("details", "candidates").known() {
				first = r
			}
		}
	}
	if first.fault == nil {
		s.decline("What kind of element is %s?", "%s是哪类元件？", s.given("", ref))
	}
	s.missing(ref.Kind, ref, first)
	return element{}, reply{}
}

// named returns the element that a reference led to, and notes its other identifier in the reading.
func (s *session) named(kind string, ref grammar.Ref, row fact) element {
	index, name := row.at("index"), row.at("name")
	e := element{Kind: kind, Index: index.integer(), Label: s.given(kind, ref), Given: true}
	switch {
	case ref.Name != "":
		replace(&s.identities, s.say("%s has index %s", "%s的索引为 %s", e.Label, index))
	case !s.asked.Asked(float64(ref.Index)):
		e.Label, e.Given = s.identify(kind, index, name, false), false
	case informative(kind, index, name):
		replace(&s.identities, s.say("%s index %d is named %s", "%s索引 %d 的名称为 %s", s.kind(kind), ref.Index, name))
	default:
		once(&s.identities, s.say("elements go by table index", "元件编号按表索引理解"))
	}
	return e
}

// pointed returns the elements that a selection names or refers back to.
func (s *session) pointed(of grammar.Selection, at state, quantity string) (elements []element) {
	if of.Prior != "" && len(of.Refs) == 0 {
		return s.recall(of, quantity)
	}
	known := s.lookUpRange(of.Refs, at)
	for _, ref := range of.Refs {
		if ref.Slack {
			elements = append(elements, s.slackBus(at))
		} else if row, ok := known[ref.Index]; ok {
			elements = append(elements, s.named(ref.Kind, ref, row))
		} else {
			e, _ := s.lookUp(ref, at, quantity)
			elements = append(elements, e)
		}
	}
	return elements
}

// lookUpRange fetches many indices of one table by the page, where lookUp would take a call for each.
func (s *session) lookUpRange(refs []grammar.Ref, at state) map[int]fact {
	const few, page = 3, 50
	if len(refs) <= few || slices.ContainsFunc(refs, func(r grammar.Ref) bool { return r.Kind != refs[0].Kind || r.Name != "" || r.Slack }) ||
		!slices.Contains([]string{"bus", "line", "trafo", "load", "gen", "sgen"}, refs[0].Kind) {
		return nil
	}
	rows := map[int]fact{}
	for part := range slices.Chunk(refs, page) {
		var wanted []int
		for _, ref := range part {
			wanted = append(wanted, ref.Index)
		}
		query := protocol.ModelQuery{InContext: s.context(at), Limit: page}
		query.Dataset, query.Select = "network."+refs[0].Kind, []string{"index", "name"}
		query.Filters = []protocol.Filter{{Field: "index", Operator: "in", Value: wanted}}
		for _, row := range s.try("model.dataset.query", query).at("rows").items() {
			rows[row.at("index").integer()] = row
		}
	}
	return rows
}

// slackBus returns the bus of the only external grid.
func (s *session) slackBus(at state) element {
	rows := s.modelRows(at, "ext_grid", []string{"bus", "bus_name"})
	if len(rows) != 1 {
		s.decline("This network does not have exactly one external grid. Name the bus that you mean.", "该网络的外部电网不是恰好一个，请指明母线。")
	}
	return element{Kind: "bus", Index: rows[0].at("bus").integer(), Label: s.identify("bus", rows[0].at("bus"), rows[0].at("bus_name"), false)}
}

// maxListed is the most elements that are read out of the model to narrow a query.
const maxListed = 2500

// modelRows returns every row of a table that passes the filters.
func (s *session) modelRows(at state, kind string, fields []string, filters ...protocol.Filter) (rows []fact) {
	query := protocol.ModelQuery{InContext: s.context(at)}
	query.Dataset, query.Filters, query.Select = "network."+kind, filters, fields
	for {
		page := s.call("model.dataset.query", query)
		if page.at("row_count").integer() > maxListed {
			s.tooMany(kind)
		}
		if rows = append(rows, page.at("rows").items()...); !page.at("next_offset").known() {
			return rows
		}
		query.Offset = page.at("next_offset").integer()
	}
}

func (s *session) tooMany(kind string) {
	s.decline("That takes in too many %s to go through. Narrow the question.", "涉及的%s太多，请缩小范围。", s.kinds(kind))
}

func column(rows []fact, field string) (values []int) {
	for _, row := range rows {
		values = append(values, row.at(field).integer())
	}
	return values
}

func among(field string, values []int) protocol.Filter {
	return protocol.Filter{Field: field, Operator: "in", Value: append([]int{}, values...)}
}

// busColumns gives the columns that hold an element's buses, where there are several.
var busColumns = map[string][]string{
	"line": {"from_bus", "to_bus"}, "trafo": {"hv_bus", "lv_bus"}, "trafo3w": {"hv_bus", "mv_bus", "lv_bus"},
	"impedance": {"from_bus", "to_bus"}, "dcline": {"from_bus", "to_bus"},
}

func busesOf(kind string) []string {
	if columns, ok := busColumns[kind]; ok {
		return columns
	}
	return []string{"bus"}
}

// scope is a selection with everything settled but its filter and its rank.
type scope struct {
	kind string
	// named holds the elements that were pointed at, and buses those that it is at.
	named, buses []element
	// rows gives, by table, the filters on the index that keep the selection.
	rows map[string][]protocol.Filter
	// words describes it: "lines at bus 3".
	words string
}

func (sc scope) tables() []string {
	order := []string{"line", "trafo", "trafo3w", "gen", "sgen", "ext_grid"}
	return slices.SortedFunc(maps.Keys(sc.rows), func(a, b string) int {
		return cmp.Or(slices.Index(order, a)-slices.Index(order, b), cmp.Compare(a, b))
	})
}

// settle finds what the model alone says about a selection.
func (s *session) settle(of grammar.Selection, at state, run grammar.Run, quantity string) scope {
	sc := scope{kind: of.Kind, rows: map[string][]protocol.Filter{}, words: s.kinds(of.Kind)}
	if of.Named() {
		sc.named = s.pointed(of, at, quantity)
		sc.kind, sc.words = sc.named[0].Kind, s.series(labels(sc.named))
		for _, e := range sc.named {
			sc.rows[e.Kind] = []protocol.Filter{among("index", indices(sc.named, e.Kind))}
		}
	} else {
		for _, kind := range tablesOf(of.Kind) {
			sc.rows[kind] = nil
		}
		if (of.Kind == "trafo" || of.Kind == "branch") && quantity != "" && s.words.Quantities[quantity].Describes("trafo3w") && s.count(at, "trafo3w").integer() > 0 {
			sc.rows["trafo3w"] = nil
		}
	}
	if of.Construction != "" {
		sc.words = s.own(map[string][2]string{grammar.Overhead: {"overhead lines", "架空线路"}, grammar.Cable: {"cables", "电缆"}}[of.Construction])
	}
	if of.At != nil {
		sc.buses = s.resolve(*of.At, at, run, "")
		s.attend(sc.buses)
		sc.words = s.say("%s at %s", "%[2]s 处的%[1]s", sc.words, s.series(labels(sc.buses)))
	}
	var excepted []element
	if len(of.Except) > 0 {
		excepted = s.pointed(grammar.Selection{Refs: of.Except}, at, quantity)
		sc.words = s.say("%s except %s", "除%[2]s 外的%[1]s", sc.words, s.series(labels(excepted)))
	}
	if of.Hosting == grammar.NoSource {
		sc.words = s.say("PQ %s", "PQ %s", sc.words)
	} else if of.Hosting != "" {
		var kinds []string
		for kind := range strings.FieldsSeq(of.Hosting) {
			kinds = append(kinds, s.kinds(strings.TrimPrefix(kind, grammar.Lacking)))
		}
		words := map[bool][2]string{true: {"%s without %s", "没有%[2]s的%[1]s"}, false: {"%s with %s", "接有%[2]s的%[1]s"}}[strings.HasPrefix(of.Hosting, grammar.Lacking)]
		sc.words = s.say(words[0], words[1], sc.words, s.series(kinds))
	}
	if of.Level != nil {
		sc.words = echo(of.Level.Text) + " " + sc.words
	}
	if words, ok := serviceWords[[2]string{of.State, map[bool]string{true: "switch"}[sc.kind == "switch"]}]; ok && !of.Named() {
		sc.words = s.say(words[0], words[1], sc.words)
	}
	for _, kind := range sc.tables() {
		sc.rows[kind] = append(sc.rows[kind], s.narrowing(of, at, kind, sc.buses)...)
		for _, index := range indices(excepted, kind) {
			sc.rows[kind] = append(sc.rows[kind], protocol.Filter{Field: "index", Operator: "ne", Value: index})
		}
	}
	return sc
}

var serviceWords = map[[2]string][2]string{
	{"in_service", ""}: {"%s in service", "在运的%s"}, {"out_of_service", ""}: {"%s out of service", "停运的%s"},
	{"in_service", "switch"}: {"closed %s", "闭合的%s"}, {"out_of_service", "switch"}: {"open %s", "断开的%s"},
}

// narrowing returns the filters on the index that stand for a selection's place, level and service state.
func (s *session) narrowing(of grammar.Selection, at state, kind string, buses []element) (filters []protocol.Filter) {
	matching := func(kind, field string, filters ...protocol.Filter) []int {
		return column(s.modelRows(at, kind, []string{field}, filters...), field)
	}
	atBuses := func(buses []int, between bool) protocol.Filter {
		if kind == "bus" {
			return among("index", buses)
		}
		columns := busesOf(kind)
		if between && len(columns) > 1 {
			return among("index", matching(kind, "index", among(columns[0], buses), among(columns[1], buses)))
		}
		var found []int
		for _, name := range columns {
			found = append(found, matching(kind, "index", among(name, buses))...)
		}
		return among("index", found)
	}
	if of.At != nil {
		filters = append(filters, atBuses(indices(buses, "bus"), of.Between))
	}
	if of.Hosting == grammar.NoSource {
		sources := append(matching("gen", "bus", protocol.Filter{Field: "in_service", Operator: "eq", Value: true}), matching("ext_grid", "bus")...)
		filters = append(filters, among("index", slices.DeleteFunc(matching("bus", "index"), func(bus int) bool { return slices.Contains(sources, bus) })))
	} else {
		for hosted := range strings.FieldsSeq(of.Hosting) {
			hosted, lacking := strings.CutPrefix(hosted, grammar.Lacking)
			hosts := matching(hosted, "bus")
			if lacking {
				hosts = slices.DeleteFunc(matching("bus", "index"), func(bus int) bool { return slices.Contains(hosts, bus) })
			}
			filters = append(filters, among("index", hosts))
		}
	}
	if of.Construction != "" && s.mixedConstruction(of.Construction, at) {
		filters = append(filters, among("index", matching(kind, "index", ofConstruction(of.Construction))))
	}
	if of.Level != nil {
		filters = append(filters, atBuses(matching("bus", "index", protocol.Filter{Field: "vn_kv", Operator: "eq", Value: of.Level.Value}), false))
	}
	if of.State == "in_service" || of.State == "out_of_service" {
		off := matching(kind, "index", protocol.Filter{Field: map[bool]string{true: "closed", false: "in_service"}[kind == "switch"], Operator: "eq", Value: false})
		if of.State == "out_of_service" {
			return append(filters, among("index", off))
		} else if len(off) > 0 {
			filters = append(filters, among("index", slices.DeleteFunc(matching(kind, "index"), func(i int) bool { return slices.Contains(off, i) })))
		}
	}
	return filters
}

// count returns the number of rows of a table that pass the filters.
func (s *session) count(at state, kind string, filters ...protocol.Filter) fact {
	query := protocol.ModelQuery{InContext: s.context(at), Limit: 1}
	query.Dataset, query.Filters, query.Select = "network."+kind, filters, []string{"index"}
	return s.call("model.dataset.query", query).at("row_count")
}

// resolve returns the elements of a selection, all of them, and declines if there are none.
func (s *session) resolve(of grammar.Selection, at state, run grammar.Run, quantity string) []element {
	if of.Prior == grammar.It && of.Rank != nil && of.Rank.By != "" { // "the one with the highest loading"
		of.Prior = ""
	}
	if plain := (grammar.Selection{Kind: of.Kind, Refs: of.Refs, Prior: of.Prior, All: of.All}); of.Named() && (encode(plain) == encode(of) || of.Rank != nil && of.Rank.By == "" && of.Prior != "") {
		return s.pointed(of, at, quantity)
	}
	found := s.pick(grammar.Ask{Of: of}, at, run)
	switch {
	case len(found.rows) == 0:
		s.decline("This network has no %s.", "该网络中没有%s。", found.words)
	case found.more:
		s.tooMany(of.Kind)
	}
	elements := found.elements()
	if last := &elements[len(elements)-1]; of.Rank != nil {
		last.Label += s.say(" (by %s %s)", "（按%[2]s%[1]s选出）", found.nth+s.extreme(found.descending), s.quantity(found.key))
	}
	return elements
}
