package planner

import (
	"cmp"
	"math"
	"slices"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
	"capstone/kernel/claim"
)

// mover is an element with a value in two results.
type mover struct {
	element
	before, after, delta fact
	// gain is how far it moved in the way asked for.
	gain float64
}

var moveWords = map[string][2]string{"change": {"change", "变化"}, "up": {"rise", "增加"}, "down": {"fall", "下降"}}

// movers ranks elements by how far a value moves between two states, or two runs.
func (s *session) movers(a grammar.Ask, before state, runs [2]grammar.Run) (found finding) {
	s.uses(a, "quantity rank moves side")
	if a.Of.Rank.Order == grammar.Min || a.Of.Rank.Nth || isSweep(runs[0]) || isSweep(runs[1]) {
		s.cannotRankChanges()
	}
	id := cmp.Or(a.Quantity, map[string]string{"bus": "voltage", "gen": ifElse(runs[1].Analysis == "opf", "p", "q")}[a.Of.Kind], usualMeasure(a.Of.Kind, grammar.Worst, runs[1]))
	if a.Of.Kind == "" && (id == "p" || id == "q") {
		a.Of.Kind = "branch"
	} else if a.Of.Kind == "" {
		a.Of.Kind = s.usualKind(id, runs[1])
	}
	var all []mover
	for _, kind := range tablesOf(a.Of.Kind) {
		if s.count(s.now(), kind).integer() > 0 {
			all = append(all, s.moved(a, id, kind, before, runs)...)
		}
	}
	slices.SortStableFunc(all, func(x, y mover) int { return cmp.Compare(y.gain, x.gain) })
	what := s.say("%s in %s", "%[2]s%[1]s", s.own(moveWords[a.Moves]), s.quantity(id))
	if all = all[:min(len(all), listLimit(a))]; len(all) == 0 || all[0].gain <= 0 {
		return finding{text: s.say("None of the %s has a %s.", "没有%s出现%s。", s.kinds(a.Of.Kind), what)}
	}
	table := claim.Table{Header: []string{s.say("Element", "元件"), s.say("Change", "变化量"), s.say("Before", "之前"), s.say("After", "之后")}}
	var elements []element
	for _, m := range all {
		unit := s.words.Quantities[id].Unit
		show := func(f fact) string { return s.express(f, unit, a.Unit).String() }
		if m.gain > 0 {
			elements, table.Rows = append(elements, m.element), append(table.Rows, []string{m.Label, show(m.delta), show(m.before), show(m.after)})
		}
	}
	s.attend(elements)
	top := table.Rows[0]
	found.text = s.say("%s has the largest %s: %s, from %s to %s.", "%s 的%s最大：变化量 %s，从 %s 变为 %s。", capital(top[0]), what, top[1], top[2], top[3])
	if size := all[0].delta; size.number() < 0 {
		found.text += s.say(" The size of that is %s.", "变化幅度为 %s。", s.express(s.calculate("abs", size), s.words.Quantities[id].Unit, a.Unit))
	}
	if len(table.Rows) > 1 {
		found.tables = []claim.Table{table}
	}
	return found
}

// moved returns the elements of one kind that move most.
func (s *session) moved(a grammar.Ask, id, kind string, before state, runs [2]grammar.Run) (movers []mover) {
	old, now := s.sources(a, id, kind, before, runs[0], scope{kind: kind}), s.sources(a, id, kind, s.now(), runs[1], scope{kind: kind})
	if len(now) != 1 || old[0].solution == nil || now[0].solution == nil {
		s.cannotRankChanges()
	}
	field := now[0].field
	if isFlow(id, kind) && a.Moves != "change" { // a flow grows in either direction
		field = "abs_" + field
		once(&s.conditions, s.say("flows are compared by size", "潮流按绝对值比较"))
	}
	in := protocol.CompareResults{BaseResultRef: old[0].solution.of().ResultRef, CandidateResultRef: now[0].solution.of().ResultRef, Dataset: now[0].dataset,
		Fields: []string{field, "name"}, Order: map[string]string{"change": "largest_change", "up": "largest_increase", "down": "largest_decrease"}[a.Moves], Limit: 2 * pageRows}
	for _, row := range s.call(protocol.CompareID, in).at("rows").items() {
		values := row.at("values", field)
		m := mover{before: values.at("base"), after: values.at("candidate"), delta: values.at("delta")}
		m.element = element{Kind: kind, Index: row.at("key", "index").integer(), Label: s.identify(kind, row.at("key", "index"), row.at("values", "name", "base"), a.ByName), Ranked: true}
		rise := m.delta.number()
		m.gain = map[string]float64{"change": math.Abs(rise), "up": rise, "down": -rise}[a.Moves]
		if m.delta.known() && !s.switchedOff(m.element, before) {
			movers = append(movers, m)
		}
	}
	return movers
}

// switchedOff reports whether an edit since a state took the element out, which is no finding.
func (s *session) switchedOff(e element, since state) bool {
	off := slices.ContainsFunc(s.Layers[max(since, 0):], func(l layer) bool {
		return l.Edit.Action == grammar.Off && slices.ContainsFunc(l.Patches, func(p protocol.Patch) bool {
			return p.Kind == e.Kind && slices.Contains(p.Selector.Indices, e.Index)
		})
	})
	if off {
		once(&s.conditions, s.say("what was switched off is not ranked", "被停运的元件不参与排序"))
	}
	return off
}

func (s *session) cannotRankChanges() {
	s.decline("I can rank elements by their largest change between two solutions.", "我可以按两次计算之间的最大变化量给元件排序。")
}
