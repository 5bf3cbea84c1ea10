package planner

import (
	"slices"
	"strconv"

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

// selectionOf names elements by their indices.
func selectionOf(elements ...element) grammar.Selection {
	of := grammar.Selection{Kind: elements[0].Kind}
	for _, e := range elements {
		of.Refs = append(of.Refs, grammar.Ref{Kind: e.Kind, Index: e.Index})
	}
	return of
}

// equipment lists the tables of what can be connected to a bus.
var equipment = []string{"line", "trafo", "trafo3w", "impedance", "dcline", "gen", "sgen", "ext_grid", "load", "asymmetric_load", "motor", "shunt", "storage", "ward", "xward"}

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

// lookUp finds a named element. A name with no kind is tried first in the tables that have the quantity.
func (s *session) lookUp(ref grammar.Ref, at state, quantity string) (element, reply) {
	tables := []string{ref.Kind}
	switch ref.Kind {
	case "branch":
		tables = append(tablesOf(ref.Kind), "trafo3w")
	case "trafo":
		tables = append(tables, "trafo3w")
	case "":
		tables = slices.Clone(namedKinds)
		late := func(kind string) int { return ifElse(s.words.Quantities[quantity].Describes(kind), 0, 1) }
		slices.SortStableFunc(tables, func(a, b string) int { return late(a) - late(b) })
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
	if ref.Name == "" && s.asked.Asked(float64(ref.Index)) && s.isUsers() {
		query := protocol.ElementQuery{InContext: s.context(at), Kind: tables[0], Namespace: "name", Identifier: strconv.Itoa(ref.Index)}
		if r := s.try("model.element.get", query); r.fault == nil {
			s.decline(`No %[1]s has the index %[2]d, but the one with the index %[3]s has that name. Say "named %[2]d" to go by name.`,
				"没有索引为 %[2]d 的%[1]s，但索引 %[3]s 的名称是 %[2]d。按名称查找请说“名称为 %[2]d”。", s.kind(tables[0]), ref.Index, r.at("element", "index"))
		}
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
		query.Filters = []protocol.Filter{among("index", wanted)}
		for _, row := range s.try("model.dataset.query", query).at("rows").items() {
			rows[row.at("index").integer()] = row
		}
	}
	return rows
}

// slackBus returns the bus of the only external grid.
func (s *session) slackBus(at state) element {
	rows := s.modelRows(at, "ext_grid", []string{"bus", "bus_name"}, inService)
	if len(rows) != 1 {
		s.decline("This network does not have exactly one external grid. Name the bus that you mean.", "该网络的外部电网不是恰好一个，请指明母线。")
	}
	return element{Kind: "bus", Index: rows[0].at("bus").integer(), Label: s.identify("bus", rows[0].at("bus"), rows[0].at("bus_name"), false)}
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
