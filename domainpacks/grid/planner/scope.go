package planner

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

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
		if (of.Kind == "trafo" || of.Kind == "branch") && !s.questionMatches("winding|绕组") && s.count(at, "trafo3w").integer() > 0 {
			if quantity == "" || s.words.Quantities[quantity].Describes("trafo3w") {
				sc.rows["trafo3w"] = nil
			} else {
				s.caveat(s.say("Three-winding transformers are left out.", "不含三绕组变压器。"))
			}
		}
		s.requireOneType(of)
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
		words := ifElse(strings.HasPrefix(of.Hosting, grammar.Lacking), [2]string{"%s without %s", "没有%[2]s的%[1]s"}, [2]string{"%s with %s", "接有%[2]s的%[1]s"})
		sc.words = s.say(words[0], words[1], sc.words, s.series(kinds))
	}
	if of.Level != nil {
		sc.words = echo(of.Level.Text) + " " + sc.words
	}
	if words, ok := serviceWords[[2]string{of.State, ifElse(sc.kind == "switch", "switch", "")}]; ok && !of.Named() {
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
		var found []int
		for i, name := range columns {
			if !between || len(columns) == 1 {
				found = append(found, matching(kind, "index", among(name, buses))...)
				continue
			}
			for _, other := range columns[i+1:] {
				found = append(found, matching(kind, "index", among(name, buses), among(other, buses))...)
			}
		}
		return among("index", found)
	}
	if of.At != nil {
		filters = append(filters, atBuses(indices(buses, "bus"), of.Between))
	}
	if of.Hosting == grammar.NoSource {
		sources := append(matching("gen", "bus", inService), matching("ext_grid", "bus", inService)...)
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
		filters = append(filters, among("index", matching(kind, "index", equals("type", of.Construction))))
	}
	if of.Level != nil {
		filters = append(filters, atBuses(matching("bus", "index", equals("vn_kv", of.Level.Value)), false))
	}
	if of.State == "in_service" || of.State == "out_of_service" {
		off := matching(kind, "index", protocol.Filter{Field: ifElse(kind == "switch", "closed", "in_service"), Operator: "eq", Value: false})
		if of.State == "out_of_service" {
			return append(filters, among("index", off))
		} else if len(off) > 0 {
			filters = append(filters, s.allBut(kind, off, at))
		}
	}
	return filters
}

// mixedConstruction reports whether a construction leaves out any line. A model with no
// overhead line is taken to be all cable, as people call any line that.
func (s *session) mixedConstruction(construction string, at state) bool {
	all, overhead := s.count(at, "line").integer(), s.count(at, "line", equals("type", grammar.Overhead)).integer()
	switch {
	case construction == grammar.Cable && overhead == 0, construction == grammar.Overhead && overhead == all:
		return false
	case overhead+s.count(at, "line", equals("type", grammar.Cable)).integer() < all:
		s.decline("The model does not say of every line whether it is overhead or a cable. Ask about all the lines.", "模型没有注明每条线路是架空线还是电缆，请改问全部线路。")
	}
	return true
}

// throughBus turns a scope of elements into one of their buses.
func (s *session) throughBus(sc scope, at state) scope {
	buses := column(s.modelRows(at, sc.kind, []string{"bus"}, sc.rows[sc.kind]...), "bus")
	return scope{kind: "bus", rows: map[string][]protocol.Filter{"bus": {among("index", buses)}}, words: s.say("buses of %s", "%s所在的母线", sc.words)}
}

// resolve returns the elements of a selection, all of them, and declines if there are none.
func (s *session) resolve(of grammar.Selection, at state, run grammar.Run, quantity string) []element {
	if of.Prior == grammar.It && of.Rank != nil && of.Rank.By != "" { // "the one with the highest loading"
		of.Prior = ""
	}
	if plain := (grammar.Selection{Kind: of.Kind, Refs: of.Refs, Prior: of.Prior, All: of.All}); of.Named() && encode(plain) == encode(of) {
		return s.pointed(of, at, quantity)
	}
	if of.Prior != "" && of.Rank != nil && of.Rank.By == "" {
		elements := s.pointed(of, at, quantity)
		if len(elements) > max(of.Rank.Count, 1) && !of.Rank.Many { // they were in no order
			s.severalMentioned(elements[0].Kind)
		}
		return elements
	}
	found := s.pick(grammar.Ask{Of: of}, at, run)
	switch {
	case len(found.rows) == 0:
		s.hasNo(found.words)
	case found.more:
		s.tooMany(of.Kind)
	}
	elements := found.elements()
	if last := &elements[len(elements)-1]; of.Rank != nil {
		last.Label += s.say(" (by %s %s)", "（按%[2]s%[1]s选出）", found.nth+s.extreme(found.descending), s.quantity(found.key))
	}
	return elements
}
