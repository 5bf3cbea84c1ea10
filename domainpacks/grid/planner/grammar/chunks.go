package grammar

import (
	"cmp"
	"slices"
)

// chunk joins the small phrases that always belong together.
func (p *parser) chunk(s items) items {
	passes := []func(items, int){
		// Words with several meanings.
		p.jargon, p.restated, p.homonym, p.chineseIndex,
		// Numbers, networks and elements.
		p.measure, p.pairs, p.impedance, p.plus,
		p.mention,
		p.span, p.reference, p.place, p.numberFirst,
		p.likeLastOutage,
		// Limits and extremes.
		p.shareUnit, p.opfLimit, p.threshold, p.sameBand, p.ownLimit,
		p.absorption, p.locative, p.band,
		p.bothBounds, p.caseOfFault, p.derived, p.superlative, p.statedLimit,
		// Words that depend on the phrases around them.
		p.parenthesis, p.coordinate, p.bothPowers, p.terminal, p.headCount,
		p.bridges, p.ifTripped, p.lossOf, p.skipping,
		p.demonstrative,
	}
	for _, pass := range passes {
		for i, it := range s {
			if !it.used {
				pass(s, i)
			}
		}
		s = s.unused()
	}
	return s
}

// coordinate joins "lines and transformers" and "load buses".
func (p *parser) coordinate(s items, i int) {
	it := s[i]
	if !it.is(kind) {
		return
	}
	if next := s.at(i + 1); next.is(kind, "bus") && next.plain() && it.is(kind, "load", "gen", "sgen") && !it.Plural {
		next.host = it.Meaning
		next.absorb(it)
		return
	}
	for j := i + 1; joins(s.at(j)); j += 2 {
		if s.at(j+1).is(link, "and") {
			j++
		}
		next, beyond := s.at(j+1), s.at(j+2)
		opens := !s.at(i-1).is(quantity) && !s.at(i-1).is(asking) && !s.at(i-1).is(action)
		opens = opens || s.at(i-1).is(asking, "total") && beyond.is(quantity, "loss", "reactive_loss") && IsBranch(it.Meaning) // "total line and transformer losses"
		opens = opens || s.at(i-1).is(action, "up", "down", Scale) && beyond.is(number)                                        // "raise loads and generators by 10%"
		continues := beyond.is(quantity) || beyond.is(order) || beyond.is(action) || beyond.is(number) || beyond.is(negation) || beyond.is(asking, "index", "name")
		if next.is(kind, "bus") && it.host != next.host && it.is(kind, "bus") {
			p.fail(Several, it, next) // "PV buses and PQ buses"
		}
		if !next.is(kind) || next.verb || continues && (!opens || s[j].is(mark) || beyond.is(asking)) || s[j].is(mark) && !joins(beyond) {
			return
		}
		it.kinds = append(it.kinds, next.Meaning)
		it.absorb(s[i+1 : j+2]...)
	}
}

// demonstrative keeps the "that" of "that line", and drops any other.
func (p *parser) demonstrative(s items, i int) {
	it, next := s[i], s.at(i+1)
	points := next.plain() && (next.is(kind) || next.is(refer, It) || next.is(action, "outage") && !next.Plural && next.says("outage"))
	if it.is(refer, Them) && next.is(kind) && next.prep == "of" && it.says("those") { // "those of the lines"
		it.used = true
	}
	if it.is(refer, "that") && !points || it.is(refer, It) && it.chinese() && (next.is(network) || next.is(kind) && s.at(i-1).is(order) || next.is(element) || next.gap && len(it.Text) == 3 && it.Text != "它") ||
		it.is(refer, It) && it.Text == "one" && (next.is(kind) || next.is(quantity, "parallel")) || it.is(refer, It) && it.says("unit", "element") && s.at(i-1).is(kind) {
		it.used, next.gap, next.an = true, true, next.an || it.Text == "one"
		next.prep = cmp.Or(next.prep, it.prep)
	}
}

// plus reads the sign of "lines 3 + 20" as "and".
func (p *parser) plus(s items, i int) {
	if it := s[i]; it.is(mark, "+") {
		it.Class, it.Meaning = link, "and"
	}
}

// parenthesis joins a clause that ", in kW," or ", by index," interrupts.
func (p *parser) parenthesis(s items, i int) {
	inner, next := s.at(i+1), s.at(i+3)
	aside := inner.prep != "" && (inner.is(unit) || inner.is(asking, "index", "name")) || inner.is(option, "unity_pf", "constant_pf", "scaled")
	if s[i].is(mark, ",") && aside && s.at(i+2).is(mark, ",") && !inner.chinese() && (next.gap || next.prep != "") && !next.is(link) {
		s[i].used, s[i+2].used = true, true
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
	owner := s.at(j)
	if possessive(owner) && s.at(j-1).is(number) { // "by 10% of their P and Q"
		owner.used, j = true, j-1
	}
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
