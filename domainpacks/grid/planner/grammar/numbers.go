package grammar

import (
	"slices"
	"strings"

	"capstone/domainpacks/grid/planner/vocabulary"
)

// neverSized lists the units that make "bus 29 pu" an element and a unit rather than a size.
var neverSized = map[string][]string{"bus": {"p.u.", "MW", "Mvar", "kA", "degree"}, "line": {"percent", "MW", "kW", "Mvar", "kvar", "p.u.", "A", "kA"}, "trafo": {"percent", "MW", "kW", "Mvar", "kvar", "A", "kA"}}

// measure joins a number and its unit.
func (p *parser) measure(s items, i int) {
	it, before, after := s[i], s.at(i-1), s.at(i+1)
	if !it.is(number) {
		return
	}
	cross := func(x *item) bool { return x.is(quantity, "x") && strings.EqualFold(x.Text, "x") && !x.used }
	switch {
	case after.is(unit) && it.isInteger() && it.plain() && (before.is(tag) || !before.Plural && slices.Contains(neverSized[before.Meaning], after.Meaning) && before.is(kind) && (it.number.Value != 1 || after.Meaning == "percent") && !s.at(i+2).is(compare, "gt_after", "lt_after")):
	case after.is(unit) && after.plain():
		it.number.Unit = after.Meaning
		it.absorb(after)
	case cross(after) && after.Start == it.End:
		it.number.Unit = "times"
		it.absorb(after)
	case before.used:
	case before.is(unit, "percent") && before.chinese(), before.is(unit, "times"), cross(before) && it.prep == "":
		it.number.Unit = ifElse(before.Meaning == "percent", "percent", "times")
		it.absorb(before)
	}
	if it.number.Unit != "" {
		it.number.Text = strings.TrimPrefix(p.text[it.Start:it.End], "by ") // of "by a third"
		if it.number.Text == it.Meaning && it.number.Unit == "percent" {    // a pattern wrote the unit
			it.number.Text += "%"
		}
	}
	if it.Meaning == "0" && it.Text != "0" && !it.chinese() { // from a phrase such as "absorbing vars"
		it.number.Text = zero
	}
}

// shareUnit gives "110/20 kV" and "0.95 to 1.05 pu" their unit twice.
func (p *parser) shareUnit(s items, i int) {
	if !s[i].is(number) || s[i].number.Unit != "" {
		return
	}
	j := i + 1
	for ; joins(s.at(j)) || s.at(j).is(mark, "~") || s.at(j).is(number) && s.at(j).number.Unit == ""; j++ {
	}
	if next := s.at(j); next.is(number) && (next.plain() && j > i+1 || next.prep == "to") && !s.at(i-1).is(quantity, "rx", "xr", "power_factor", "scaling") {
		s[i].number.Unit = next.number.Unit
	}
}

// pairs gives the first number of "110/20 kV" and of "3 + j1 MVA" its unit, so that it is not taken for an index.
func (p *parser) pairs(s items, i int) {
	first, join, second := s[i], s.at(i+1), s.at(i+2)
	switch q := s.at(i + 3); {
	case !p.describes || !first.is(number) || first.number.Unit != "":
	case (join.Text == "/" || join.is(mark, "~")) && isVoltage(second):
		first.number.Unit = second.number.Unit
	case join.is(mark, "+") && second.says("j") && baseUnit(q.number.Unit) == "VA":
		second.used, first.number.Unit, q.number.Unit = true, q.number.Unit[:1]+"W", q.number.Unit[:1]+"var"
	}
}

// impedance reads "0.2 + j0.08 ohm/km" as "r 0.2 ohm/km, x 0.08 ohm/km".
func (p *parser) impedance(s items, i int) {
	r, plus, j, x := s[i], s.at(i+1), s.at(i+2), s.at(i+3)
	if r.is(number) && plus.is(mark, "+") && j.is(quantity, "x") && x.is(number) && strings.HasPrefix(x.number.Unit, "ohm") {
		*plus = *r
		plus.number.Unit, plus.prep, plus.gap = x.number.Unit, "", false
		r.Class, r.Meaning = quantity, "r"
	}
}

// headCount drops the number of "all three transformers" and "each of the two generators".
func (p *parser) headCount(s items, i int) {
	it, next := s[i], s.at(i+1)
	if !it.isInteger() || it.counts || it.Text == it.Meaning || it.chinese() || next.is(unit) {
		return
	}
	if next.is(asking, "each") {
		next = s.at(i + 2)
	}
	switch {
	case next.is(asking, "change") && next.Plural && s.has(action): // "two changes: …"
		it.used, next.used = true, true
	case s.at(i-1).is(asking, "all"), it.the && !s.has(order) && next.is(kind) && s.at(i-1).is(asking, "each"), it.the && s.has(element) && (next.is(analysis, "contingency") || next.is(action, "outage")):
		drop(s, i)
	}
}

// absorption turns the sign of the reactive power that a generator is said to absorb.
func (p *parser) absorption(s items, i int) {
	it := s[i]
	if baseUnit(it.number.Unit) != "var" || !slices.ContainsFunc(s[:i], func(x *item) bool { return isSubject(x) && strings.HasSuffix(x.Meaning, "gen") || x.says("inject") }) {
		return
	}
	before := strings.TrimRight(p.text[:it.Start], " ")
	start := strings.LastIndexByte(before, ' ') + 1
	if verb := (item{Token: vocabulary.Token{Text: before[start:]}}); !verb.says("absorb", "consum", "draw") {
		return
	}
	n := Number{Value: -it.number.Value, Unit: it.number.Unit, Text: p.text[start:it.End]}
	switch {
	case n.Value > 0 || it.is(filter) && it.filter.Op != "gt":
		p.fail(Unread, it)
	case it.is(filter):
		n.Text = "minus " + it.number.Text
		it.filter = &Filter{Op: "lt", Value: n}
	default:
		it.number = n
	}
}
