package grammar

import (
	"slices"
	"strings"
)

// sentenceOf returns the bounds of the sentence that the item at i is in.
func sentenceOf(s items, i int) (from, to int) {
	ends := func(it *item) bool { return it.is(mark, ".", ";", "?", "!") }
	for from = i; from > 0 && !ends(s[from-1]); from-- {
	}
	for to = i; to < len(s) && !ends(s[to]); to++ {
	}
	return from, to
}

// clauseOf returns the items between the links or marks around the item at i.
func clauseOf(s items, i int) (before, after items) {
	ends := func(it *item) bool { return it.is(link) || it.is(mark) }
	from, to := i, i+1
	for ; from > 0 && !ends(s[from-1]); from-- {
	}
	for ; to < len(s) && !ends(s[to]); to++ {
	}
	return s[from:i], s[i+1 : to]
}

// drop takes the item at i out, and hands its preposition to the next.
func drop(s items, i int) {
	it, next := s[i], s.at(i+1)
	if it.used, next.gap, next.an, next.the = true, true, next.an || it.an, next.the || it.the; next.prep == "" {
		next.prep = it.prep
	}
}

// likeLastOutage reads the bare number of "trip 12 instead" as an element of the kind that the last turn took out.
func (p *parser) likeLastOutage(s items, i int) {
	next := s.at(i + 1)
	if s[i].is(action, Off, "outage") && next.whole() && next.plain() && len(p.edited) == 1 && p.edited[0].Action == Off && !s.has(network) && !s.at(i+2).is(kind) {
		of := p.edited[0].Target.Kind
		next.Class, next.Meaning, next.refs = element, of, []Ref{{Kind: of, Index: int(next.number.Value)}}
	}
}

// plus reads the sign of "lines 3 + 20" as "and".
func (p *parser) plus(s items, i int) {
	if it := s[i]; it.is(mark, "+") {
		it.Class, it.Meaning = link, "and"
	}
}

// ownLimit reads a comparison with no number as one with the element's own limit: "over its rating".
func (p *parser) ownLimit(s items, i int) {
	j := i + 1
	if s.at(j).is(refer, It, Them) {
		j++
	}
	it, limit := s[i], s.at(j)
	if !it.is(compare, "gt", "outside") || s.at(j+1).is(number) || s.at(j+1).is(filter) {
		return
	}
	switch {
	case limit.is(quantity, "capacity", "rating") && it.Meaning == "gt" && !s.has(kind, "gen", "load") && !s.at(j+1).is(element):
		it.Class, it.Meaning = state, "overloaded"
	case limit.is(asking, "limit"):
		it.Class, it.Meaning = state, "violated"
	default:
		return
	}
	it.absorb(s[i+1 : j+1]...)
}

// bothBounds reads "the lower and upper limits" as the limits.
func (p *parser) bothBounds(s items, i int) {
	bound := func(it *item) bool {
		return it.is(order, Max, Min) || it.says("lower", "upper") && !it.is(asking, "limit")
	}
	limit := s.at(i + 3)
	if limit.is(quantity) {
		limit = s.at(i + 4)
	}
	if bound(s[i]) && s.at(i+1).is(link, "and") && bound(s.at(i+2)) && limit.is(asking, "limit") {
		s[i].used, s[i+1].used, s[i+2].used = true, true, true
	}
}

// bothPowers drops the "P and Q" of "all loads up 10%, P and Q", which is what scaling a load does anyway.
func (p *parser) bothPowers(s items, i int) {
	if !s[i].is(quantity, "p") || !joins(s.at(i+1)) || !s.at(i+2).is(quantity, "q") || s[i].chinese() {
		return
	}
	from, to := sentenceOf(s, i)
	sentence := s[from:to]
	scales := sentence.has(action, "double", "triple", "halve") || slices.ContainsFunc(sentence, func(it *item) bool {
		return it.is(number) && (it.number.Unit == "percent" || it.number.Unit == "times" || it.number.Unit == "" && sentence.has(action, Scale))
	})
	isLoad := func(it *item) bool { return it.is(kind, "load") || it.is(element, "load") }
	if !scales || !slices.ContainsFunc(sentence, isLoad) {
		return
	}
	j, after := i-1, s.at(i+3)
	for s.at(j).is(asking, "all") || s.at(j).is(network) || s.at(j).is(mark, ",") && !s[i].the {
		j--
	}
	before := s.at(j)
	follows := isLoad(before) && !s[:j].has(quantity) || before.is(number) || before.is(action) || before.is(element, "bus") && s[from:j].has(action)
	if s.at(i-1).is(asking, "all") && follows && !after.is(kind) {
		s[i-1].used = true
	}
	if follows && !after.is(unit) && (after.is(kind, "load") || !after.is(kind) && !after.is(element)) && (j == i-1 || !s[i].gap) {
		s[i].used, s[i+1].used, s[i+2].used = true, true, true
		if after.is(asking, "all") && !s.at(i+4).is(kind) {
			after.used = true
		}
	}
}

// terminal reads "the HV bus" of a branch as one of its ends.
func (p *parser) terminal(s items, i int) {
	it, next := s[i], s.at(i+1)
	if !it.is(side) || !next.is(kind, "bus") || !next.plain() || !slices.ContainsFunc(s, func(x *item) bool { return x.is(element) && IsBranch(x.Meaning) || x.is(refer, It) }) {
		return
	}
	earlier, later := clauseOf(s, i)
	if earlier.has(quantity) || later.has(quantity) || earlier.has(unit) {
		next.used = true
	} else if !s.has(action) {
		it.Class, it.Meaning = relation, "ends"
	}
}

// headCount drops the number of "all three transformers" and "each of the two generators".
func (p *parser) headCount(s items, i int) {
	it, next := s[i], s.at(i+1)
	if !it.whole() || it.counts || it.Text == it.Meaning || it.chinese() || next.is(unit) {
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

// bridges reads any way of asking which branches split the network as "which line outages cause islanding?".
func (p *parser) bridges(s items, i int) {
	it := s[i]
	if !it.is(kind) || !IsBranch(it.Meaning) || it.chinese() || s.has(element) || s.has(order) || s.has(filter) || s.has(number) || s.has(negation, "except", "except_after") || s[:i].has(kind) {
		return
	}
	lost := func(x *item) bool {
		return x.is(action, Off, "outage") || x.is(quantity, "loss") && strings.EqualFold(x.Text, "loss") || x.is(analysis, "contingency")
	}
	splits := s.index(state, "islanding")
	if splits < 0 && slices.ContainsFunc(s, lost) && !s.has(kind, "load") {
		splits = s.index(state, "unsupplied")
	}
	if splits < 0 || s.has(asking, "whether") && !s.has(asking, "which") || slices.ContainsFunc(s, func(x *item) bool { return x.is(quantity) && !lost(x) }) {
		return
	}
	if cannot := s.index(negation, "not"); cannot >= 0 != s.has(negation, "without") { // "cannot be lost without" is two negations
		return
	}
	for _, x := range s {
		x.used = x.used || lost(x) || x.is(refer) || x.is(link, "if", "when", "then") || x.is(asking, "each", "any") || x.is(negation, "not", "without") || x.is(kind) && x != it || x.is(mark, ",")
	}
	s[splits].Meaning = "islanding"
	p.outagesOf(it, Selection{Kind: it.Meaning})
	it.Class, it.Meaning, p.sweeps = asking, "outages", true
}

// parenthesis joins a clause that ", in kW," or ", by index," interrupts.
func (p *parser) parenthesis(s items, i int) {
	inner, next := s.at(i+1), s.at(i+3)
	aside := inner.prep != "" && (inner.is(unit) || inner.is(asking, "index", "name")) || inner.is(option, "unity_pf", "constant_pf", "scaled")
	if s[i].is(mark, ",") && aside && s.at(i+2).is(mark, ",") && !inner.chinese() && (next.gap || next.prep != "") && !next.is(link) {
		s[i].used, s[i+2].used = true, true
	}
}
