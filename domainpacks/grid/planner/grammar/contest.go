package grammar

import (
	"slices"
	"strings"

	"capstone/domainpacks/grid/planner/vocabulary"
)

// takeContest reads the words that set values against each other: "which is higher, A or B",
// "is A more loaded than B", "A minus B". What is left asks for A and for B.
func (p *parser) takeContest(s items) items {
	for i, it := range s {
		switch {
		case p.study.Contest != "":
		case it.is(contest, Ratio):
			second := i + 2 + slices.IndexFunc(s[min(i+2, len(s)):], func(x *item) bool { return x.prep == "to" || x.is(link, "and") })
			if second < i+2 {
				break
			}
			p.study.Contest, it.used, s[second].prep = Ratio, true, ""
			if !s[second].is(link) {
				s = slices.Insert(s, second, &item{Token: vocabulary.Token{Class: link, Meaning: "and"}})
			}
			return s.unused()
		case it.is(contest) && startsSide(s, i+1) && i > 0:
			p.study.Contest, it.Class, it.Meaning = it.Meaning, link, "and"
		case it.is(negation, "without") && it.says("minus") && s.at(i+1).is(kind, "load") && s.at(i-1).is(quantity):
			p.study.Contest, it.Class, it.Meaning = Difference, link, "and"
		case it.is(compare, "gt", "lt") && s.at(i+1).is(refer, "before", "base"): // "higher than before"
			it.Class, it.Meaning = asking, map[string]string{"gt": "up", "lt": "down"}[it.Meaning]
		case direction(it) != "":
			from, to := clauseAround(s, i)
			if !slices.ContainsFunc(s[from:to], func(x *item) bool { return x.is(number) || x.is(refer, "base", "before") }) {
				p.thanContest(s[from:to], i-from)
				p.whichContest(s, from, i, to)
			}
		}
	}
	return s.unused()
}

// direction returns "gt" or "lt" for a word that compares, and "" for any other.
func direction(it *item) string {
	first, _, _ := strings.Cut(strings.ToLower(it.Text), " ")
	switch {
	case it.is(compare, "gt", "lt"):
		return it.Meaning
	case it.is(action, "up", "down") && (strings.HasSuffix(first, "er") || first == "more" || first == "less" || it.chinese() && strings.HasSuffix(first, "多少")):
		return map[string]string{"up": "gt", "down": "lt"}[it.Meaning]
	}
	return ""
}

// startsSide reports whether the items from i on name something with a value of its own.
func startsSide(s items, i int) bool {
	for s.at(i).is(refer, "that", It, Them) || s.at(i).is(asking, "total") {
		i++
	}
	it := s.at(i)
	return (it.is(element) || it.is(kind) || it.is(quantity) || it.is(network) || it.is(order)) && !s.at(i+1).is(action, Off, "outage") && !s.at(i+1).is(asking, "limit")
}

// thanContest reads "is A higher than B" and "A比B高多少", given one clause and its comparing word.
func (p *parser) thanContest(s items, i int) {
	word, than := s[i], i
	if !word.is(compare) {
		than = slices.IndexFunc(s, func(it *item) bool { return it.is(asking, "compare") && (it.says("than") || it.Text == "比") })
	}
	measures := s.has(asking, "amount") || s.has(asking, "count") && s.has(unit)
	runs := word.is(compare) && (s.at(than+1).is(method) || s.at(than+1).is(option, "three_phase", "2ph", "1ph", "min_case", "max_case"))
	if than < 0 || !startsSide(s, than+1) && !runs || s.has(asking, "which", "any", "all") || !measures && (!s.has(asking, "whether") || s.has(asking, "count")) ||
		slices.ContainsFunc(s, func(it *item) bool { return it.is(action) && it != word || it.is(method) && !s.has(element) && !runs }) {
		return
	}
	p.study.Contest = direction(word)
	if measures {
		p.study.Contest = map[string]string{"gt": Difference, "lt": Shortfall}[p.study.Contest]
	}
	for _, it := range s {
		it.used = it.used || it.is(asking, "whether", "amount", "count") || it.is(refer, "that") || runs && it.is(refer, It)
	}
	if than != i {
		comparedWord(s, i)
	}
	s[than].Class, s[than].Meaning, s.at(than+1).gap = link, "and", true
	if first := s.index(network); s.at(than+1).is(network) && first < than { // networks are listed together
		pair := slices.Clone(s[than : than+2])
		copy(s[first+3:than+2], s[first+1:than])
		copy(s[first+1:], pair)
	}
}

// whichContest reads "which is higher, A or B", given the bounds of the clause of the comparing word at i.
func (p *parser) whichContest(s items, from, i, to int) {
	which := from + s[from:to].index(asking, "which")
	if which < from && slices.ContainsFunc(s[i:to], isOr) && !s[i+1:to].has(action) { // "is there more load at A or at B?"
		which = from + s[from:to].index(asking, "whether")
	}
	if p.study.Contest != "" || which < from || which > i || s[i].is(compare) || s.has(order) && s.first(order).by == "" || p.changesOf(s) || !offersChoice(s) {
		return
	}
	p.study.Contest = map[string]string{"gt": Max, "lt": Min}[direction(s[i])]
	s[which].used = true
	if next := s.at(which + 1); next.is(refer, It, Them) || next.is(kind) && next.prep == "" && s.has(element, next.Meaning) {
		next.used = true // "which one", "which line"
	}
	comparedWord(s, i)
}

// changesOf reports whether the alternatives are edits or outages, which are studies of their own.
func (p *parser) changesOf(s items) bool {
	edits := 0
	for i, it := range s {
		if it.is(action) && direction(it) == "" {
			if edits++; it.is(action, "outage") || s.at(i+2).says("or", "还是") {
				return true
			}
		}
	}
	return edits > 1 && slices.ContainsFunc(s, isOr)
}

func isOr(it *item) bool {
	return it.is(link, "and") && (strings.EqualFold(it.Text, "or") || it.says("还是", "或"))
}

// offersChoice reports whether a question names alternatives.
func offersChoice(s items) bool {
	return s.has(relation, "ends") || slices.ContainsFunc(s, func(it *item) bool {
		return isOr(it) || len(it.refs) > 1 || len(it.kinds) > 1 || it.is(link, "and") && it.chinese() || it.is(asking, "compare") && it.says("v")
	})
}

// comparedWord drops the comparing word at i. "More lines" asks for their number, and "more load" for its power.
func comparedWord(s items, i int) {
	switch word, next := s[i], s.at(i+1); {
	case word.says("longer", "shorter") && !s.has(quantity):
		word.Class, word.Meaning = quantity, "length"
	case next.is(kind) && next.plain() && next.Plural:
		word.Class, word.Meaning = asking, "count"
	case next.is(kind, "load") && next.plain() && !slices.ContainsFunc(s, func(it *item) bool { return IsBranch(it.Meaning) }):
		word.Class, word.Meaning = asking, "total"
	default:
		word.used = true
	}
}
