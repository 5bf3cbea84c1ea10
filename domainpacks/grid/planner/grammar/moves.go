package grammar

import (
	"slices"
	"strings"
)

// changesNetwork reports whether anything but one item changes the network, in this turn or the last.
func (p *parser) changesNetwork(s items, except *item) bool {
	return len(p.lastEdits) > 0 || slices.ContainsFunc(s, func(it *item) bool {
		return it != except && (it.is(action) || it.is(negation, "without") || it.is(number) && it.number.Unit != "")
	})
}

// mostChanged reads "which voltage falls the most" and "the largest increase in loading".
func (p *parser) mostChanged(s items, i int) {
	verb := s[i]
	if !verb.is(asking, "change") && !verb.is(action, "up", "down") && (!verb.is(action, Set) || !verb.says("move")) || verb.says("gap", "spread") {
		return
	}
	most := mostAfter(s, i)
	if most == nil && !largestBefore(s, i) {
		return
	}
	// Every outage starts from the same value, so the one that moves it most gives its extreme.
	single := s.has(quantity, "loss") || s.has(element) && s.has(quantity, "loading", "voltage")
	switch outages := p.ranksOutages(s); {
	case outages && single && verb.is(action, "down") && most != nil:
		verb.used, most.Meaning = true, Min
	case outages && single && !verb.is(action, "down") && (verb.is(action) || !s.has(quantity, "voltage")):
		verb.used = true
	case !outages && (p.changesNetwork(s, verb) || s.has(method) || len(p.previous) > 0 && most != nil):
		if most != nil && s[i+1].is(refer) {
			s[i+1].used = true
		}
		verb.Class, verb.Meaning = asking, "moves_"+strings.Replace(verb.Meaning, Set, "change", 1)
	}
}

// largestBefore reports whether the word at i is the noun of "the largest voltage change" or "the top three by change".
func largestBefore(s items, i int) bool {
	noun, before, next := s[i], s.at(i-1), s.at(i+1)
	if before.is(quantity) && before.prep == "by" && noun.plain() || noun.prep == "by" && next.is(quantity) {
		return s[:i].has(order, Max)
	}
	j := i - 1
	for j > i-3 && (s.at(j).is(kind) || s.at(j).is(quantity)) {
		j--
	}
	largest := s.at(j)
	if !largest.is(order, Max) || largest.chinese() || !noun.plain() || s[:j].has(asking, "amount", "whether") {
		return false // "how much does the largest loading change?"
	}
	edits := next.is(number) || next.is(relation) || before.is(kind, "load", "gen") // "the largest load rises 5%"
	return !edits && (largest.says("largest", "biggest", "greatest") || j == i-1 || s.has(asking, "which"))
}

// mostAfter returns the "most" of "rises the most" or "raises its output the most", given the verb at i, or nil.
func mostAfter(s items, i int) *item {
	verb, k := s[i], i+1
	object := func(it *item) bool {
		return it.is(refer, It, Them) || it.is(quantity) && it.prep == "" || it.is(asking, "total") || it.is(element) && s.at(k-1).is(quantity)
	}
	for i > 0 && !verb.chinese() && s.has(asking, "which") && object(s.at(k)) {
		k++
	}
	most, after := s.at(k), s.at(k+1)
	describes := after.is(quantity) || after.is(kind) // "raise the most loaded line"
	switch {
	case !most.is(order, Max, Min) || most.prep != "":
	case most.chinese() && most.plain() && (!describes || !after.plain()) && (verb.is(asking) || s.at(i-1).is(quantity) || s[:i].has(asking, "which")),
		(most.says("most", "least") || most.Start == verb.Start) && !describes:
		return most
	}
	return nil
}

// across reads a "voltage drop" or an "angle difference" that is along the network, and no change in time.
func (p *parser) across(s items, i int) {
	it, next := s[i], s.at(i+1)
	differs := next.is(action, "down") && next.says("drop") || next.is(asking, "change", "spread") && next.says("diff", "spread", "separation", "差")
	if !it.is(quantity, "voltage", "angle") || !differs || !next.plain() {
		return
	}
	last, alone := p.onlyFollows(s, next)
	if !alongBranch(s, i) && !p.alongFeeder(s, i) && (!alone || !IsBranch(last.Of.Kind) || !last.Of.Named()) {
		if alone && it.Meaning == "angle" && last.Subject() != "angle" { // across what? No angle was given that could have changed.
			p.fail(NoTarget, it, next)
		}
		return
	}
	it.Meaning += "_drop"
	it.absorb(next)
	for _, x := range s {
		x.used = x.used || x.is(relation, "ends") || x.is(refer, It) && x.gap
	}
}

// onlyFollows returns the last turn's last ask, if the question names no subject and has no verb but this one.
func (p *parser) onlyFollows(s items, verb *item) (Ask, bool) {
	if len(p.previous) == 0 || slices.ContainsFunc(s, func(x *item) bool {
		return x != verb && (x.is(element) || x.is(kind) || x.is(action) || x.is(network) || x.is(order) || x.is(refer, "base", "before"))
	}) {
		return Ask{}, false
	}
	return p.previous[len(p.previous)-1], true
}

// alongBranch reports whether the drop at i is a branch's: plainly so, or as nothing else is named or edited.
func alongBranch(s items, i int) bool {
	owner := s.at(i + 2)
	if IsBranch(owner.Meaning) && (owner.prep == "of" || owner.prep == "at") || s.at(s.index(asking, "which")+1).is(kind, "line", "trafo", "branch") && !s.has(action, "outage") {
		return true
	}
	return slices.ContainsFunc(s, func(x *item) bool { return isSubject(x) && IsBranch(x.Meaning) }) &&
		!s.has(element, "bus") && !slices.ContainsFunc(s, func(x *item) bool { return x.is(action) && x != s[i+1] })
}

// alongFeeder reports whether the drop at i is that from the slack: it is not between two buses, and follows no edit.
func (p *parser) alongFeeder(s items, i int) bool {
	buses := 0
	for _, x := range s {
		if x.is(element, "bus") || x.is(kind, "ext_grid", "source") {
			buses += max(len(x.refs), 1)
		}
	}
	return s[i].Meaning == "voltage" && strings.EqualFold(s[i+1].Text, "drop") && buses < 2 &&
		!p.changesNetwork(s, s[i+1]) && !s.has(analysis, "contingency") && !s.has(asking, "whether")
}
