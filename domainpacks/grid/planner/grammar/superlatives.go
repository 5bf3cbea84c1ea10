package grammar

import (
	"slices"
	"strings"
)

// superlative ties an order to the quantity that it ranks.
func (p *parser) superlative(s items, i int) {
	it := s[i]
	if !it.is(order) || it.by != "" {
		return
	}
	for j, count := range s {
		before := j == i-1 && it.prep == "" || j < i && count.the && s[j+1].is(kind) && s.at(j+2).is(action, "outage") // "the three line outages with the highest …"
		count.counts = count.counts || count.isInteger() && (before || j == i+1 && count.plain())
	}
	if it.is(order, Listed) {
		return
	}
	j := i + 1
	for ; !s.at(j).is(element) && slices.Contains([]class{kind, unit, phase, letter, option, analysis, method, side, order}, s.at(j).Class) || s.at(j).is(asking, "total", "limit") || s.at(j).is(state, "in_service") || s.at(j).isInteger() && j == i+1; j++ {
	}
	after, before := s.at(j), s.at(i-1)
	if before.is(unit) {
		before = s.at(i - 2)
	}
	// "the output of the largest generator" ranks by size, and "负载率最高的线路" by loading.
	owner := s.at(i+1).is(kind) && (it.prep == "of" || it.prep == "at" || it.prep == "from")
	var by *item
	switch next := s.at(i + 1); {
	case next.is(unit, "MW", "kW", "Mvar", "kvar", "A", "kA", "p.u.") && next.plain() && !after.is(quantity) && !after.is(asking, "limit") && !before.is(quantity) && !s.at(i+2).is(asking, "limit"): // "the most MW"
		it.by = byUnit[baseUnit(next.Meaning)]
		return
	case before.is(quantity) && !before.used && it.chinese() && it.prep == "":
		by = before
	case after.is(quantity) && !after.used:
		by = after
	case before.is(quantity) && !before.used && !owner:
		by = before
	default:
		return
	}
	it.by, by.used = by.Meaning, true
	if by == before {
		it.prep, it.Start = by.prep, by.Start
	} else if j == i+1 {
		it.End, it.tight = by.End, true
	}
	it.Plural = by.Plural
	if by.Text == "loaded" || strings.HasSuffix(by.Text, " loaded") || by == before || by.prep == "by" {
		it.names = true
	}
	// "maximum voltage limit" is a quantity of its own.
	for _, limit := range []*item{s.at(j + 1), s.at(j - 1), s.at(i + 1)} {
		if bound := p.bound(it); bound != "" && limit.is(asking, "limit") && limit.plain() {
			it.Class, it.Meaning, it.by, limit.used = quantity, bound, "", true
		}
	}
	// So is a maximum that is summed.
	summed := s.at(i-1).is(asking, "total") && s.at(i-1).says("sum", "total", "combined") || s.at(j+1).is(asking, "total") && s.at(j+1).chinese()
	if bound := p.bound(it); summed && p.words.Quantities[bound].Adds && s.has(kind, "gen", "sgen") {
		it.Class, it.Meaning, it.by = quantity, bound, ""
	}
}

// bound returns the quantity that "maximum X" is when said of one element.
func (p *parser) bound(it *item) string {
	q := p.words.Quantities[it.by]
	return map[string]string{Max: q.Max, Min: q.Min}[it.Meaning]
}

// caseOfFault tells the two superlatives of "the lowest maximum fault current" apart: the inner one is the case.
func (p *parser) caseOfFault(s items, i int) {
	it := s[i]
	fault := func(x *item) bool {
		return x.is(quantity, faultQuantities...) || x.is(analysis, "short_circuit") || x.is(option, faultTypes...)
	}
	if !it.is(order, Max, Min) || !it.says("max", "min", "最大", "最小") || !slices.ContainsFunc(s, func(x *item) bool { return fault(x) && (p.faults || !x.is(option)) }) {
		return
	}
	if !fault(s.at(i+1)) && (it.Meaning == Min || it.chinese() || !fault(s.at(i-1)) && !s.at(i-1).is(mark, ",")) {
		return
	}
	for j, other := range s {
		between := s[min(i, j):max(i, j)]
		if j != i && !other.used && other.is(order) && !between.has(link, "and") && (it.Meaning == Max && !other.says("min") || !between.has(mark)) {
			it.Class, it.Meaning = option, it.Meaning+"_case"
			return
		}
	}
}

// spreadOf reads "the difference between the highest and the lowest voltage".
func spreadOf(s items, i int) {
	it, high, low := s[i], s.index(order, Max), s.index(order, Min)
	differs := it.is(asking, "spread") || it.is(asking, "change") && it.says("diff", "gap", "差", "相差", "之差")
	if !differs || high < 0 || low < 0 || s[min(high, low):max(high, low)].has(mark) || i < high && s[min(high, low)].prep != "between" && !it.is(asking, "spread") || s.has(action) && it.chinese() {
		return
	}
	it.Meaning = "spread"
	for j := min(high, low); j <= max(high, low); j++ {
		s[j].used = s[j].is(order) || s[j].is(link, "and")
	}
}
