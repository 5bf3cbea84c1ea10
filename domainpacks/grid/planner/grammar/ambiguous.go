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

// toKind makes the item a kind of element.
func (it *item) toKind(meaning string) {
	it.Class, it.Meaning, it.kinds = kind, meaning, []string{meaning}
}

// ambiguousNoun settles the English nouns and adjectives whose meaning their neighbours decide.
func (p *parser) ambiguousNoun(s items, i int) {
	it, before, next := s[i], s.at(i-1), s.at(i+1)
	earlier, later := clauseOf(s, i)
	switch {
	case it.is(kind, "switch") && it.says("tie") && next.is(kind, "line") && next.plain():
		if next.Plural && !s.has(action) && !s.has(state) { // the ties of a model are the lines that it leaves out
			it.Class, it.Meaning = state, "out_of_service"
		} else {
			drop(s, i)
		}
	case it.is(kind, "load") && next.is(state, "unsupplied") && next.Start == it.Start && it.says("shed") && (s.at(i+2).whole() || s.at(i+2).is(asking, "index")) && !s.at(i+3).is(unit):
		next.toKind("load") // "shed load 2"
		it.Class, it.Meaning = action, Off
	case it.is(asking, "share_of_load", "share_of_generation") && before.is(number) && it.plain() && s.has(action): // "shed 30% of the load"
		before.number.Unit, before.number.Text = "percent", before.Text+"%"
		it.toKind(strings.TrimPrefix(it.Meaning, "share_of_"))
		it.prep = "of"
	case it.is(quantity, "p") && it.says("consumption") && !slices.ContainsFunc(s, isSubject):
		it.toKind("load")
	case it.is(quantity, "p") && it.says("real", "active") && !strings.Contains(it.Text, " ") && next.is(quantity) && next.plain() && !next.is(quantity, "q"):
		drop(s, i) // "the real voltage"
	case it.is(quantity, "p") && it.says("producing", "generating") && later.has(quantity, "q"),
		it.is(quantity, "p") && it.says("producing", "generating") && next.says("or") && s.at(i+2).is(quantity, "q"):
		it.used, p.yields = true, true
	case it.is(quantity, "loss") && it.says("dissipat", "wast") && earlier.has(quantity, "p", "q"): // "how much power is dissipated"
		power := earlier[earlier.index(quantity, "p", "q")]
		power.Meaning, it.used = map[string]string{"p": "loss", "q": "reactive_loss"}[power.Meaning], true
	case it.is(quantity, "power_factor") && it.says("lag") && slices.ContainsFunc(s[:i], func(x *item) bool { return x.is(quantity, "power_factor") }):
		it.used = true // "0.95 power factor lagging"
	case it.is(relation, "distance") && it.says("route", "line") && !s.has(kind, "bus") && !s.has(refer) && s.has(asking, "total", "all"):
		it.Class, it.Meaning = quantity, "length"
	case it.is(relation, "distance") && it.says("how far") && later.has(action, "up", "down"):
		it.Class, it.Meaning = asking, "amount"
	case it.is(kind, "capacitor") && it.says("cap") && next.is(quantity, "voltage", "loading") && next.prep == "" && it.Plural: // "our rule caps voltage at"
		it.Class, it.Meaning = asking, "limit"
	case it.is(kind, "gen") && it.prep == "of" && before.is(option, "q_limits", "no_q_limits") && !next.whole():
		it.used = true
	case it.is(asking, "total") && it.says("in all") && next.is(kind) && next.plain():
		it.Meaning = "all"
	case it.is(action, "up", "down") && it.says("lower", "higher") && later.at(0).is(asking, "limit"): // "a lower statutory limit"
		drop(s, i)
	case it.is(relation, "connect") && it.says("connection") && it.prep == "of" && s.has(kind, addable...) && !s.has(kind, "line"): // "at the point of connection"
		it.Class, it.Meaning, it.Text = refer, It, "there"
	case it.is(asking, "mean") && it.says("meaning", "means"), it.is(asking, "details") && it.says("how big") && (later.has(quantity) || later.has(order) || s.has(asking, "count")):
		drop(s, i)
	case it.is(kind, "gen") && !s.at(i+1).whole() && (s.has(option, "unity_pf") || s.has(quantity, "power_factor")) && slices.ContainsFunc(earlier, func(x *item) bool { return x.an }) && !s.has(quantity, "setpoint"),
		it.is(kind, "gen") && before.is(option, "unity_pf"):
		it.toKind("sgen") // it holds a power factor, and so no voltage
	case it.is(quantity, "generation") && it.says("generation") && it.prep == "of" && before.is(unit, "MW", "kW") && later.has(kind, "bus") && !earlier.has(action, "up", "down", Set):
		it.toKind("sgen")
	case it.is(relation, "feeds") && it.says("through", "via") && s.has(asking, "which") && len(later) == 0 && slices.ContainsFunc(s, func(x *item) bool { return x.is(kind, "bus") && x.prep == "from" }):
		it.Meaning = "path"
	case it.is(unit, "step") && len(earlier) == 0 && it.says("step") && later.has(action, "up", "down"): // "step it up"
		it.used = true
	case it.is(refer, "that") && next.is(action, "up", "down", Add) && next.plain() && !later.has(number) && len(p.previous) > 0 && len(later) == 1:
		it.Meaning, next.used = "keep", true // "keeping that increase"
	}
}

// ambiguousVerb settles the English verbs and particles that are edits only in some company.
func (p *parser) ambiguousVerb(s items, i int) {
	it, before, next := s[i], s.at(i-1), s.at(i+1)
	earlier, later := clauseOf(s, i)
	switch {
	case it.is(action, Off) && strings.EqualFold(it.Text, "out") && next.prep == "of" && next.is(kind) && (before.is(unit) || before.is(quantity)):
		it.used, p.yields = true, true // "the Mvar out of generator 2"
	case it.is(action, "outage") && it.says("break") && len(earlier) == 0: // "break down the losses"
		drop(s, i)
	case it.is(action, "outage") && it.says("lost") && earlier.has(quantity, "p", "q") && !slices.ContainsFunc(earlier, isSubject) && !later.has(kind, "load") && !s.has(state, "unsupplied") && !s.has(kind, "load"):
		power := earlier[earlier.index(quantity, "p", "q")] // "how much power is being lost"
		power.Meaning, it.used = map[string]string{"p": "loss", "q": "reactive_loss"}[power.Meaning], true
	case it.is(action, "outage") && it.says("fail") && (next.is(refer, It, "that") || next.is(asking, "limit")) && s.has(asking, "limit"): // "which fail it?"
		it.Class, it.Meaning, next.used = state, "violated", next.is(refer)
	case it.is(action, On) && it.says("closed") && next.is(kind, "switch") && next.Plural && it.the && s.has(relation, "path", "distance"): // "along the closed switches"
		it.used, next.used = true, true
	case it.is(action, "up", "down") && !later.has(number) && !slices.ContainsFunc(earlier, func(x *item) bool { return x.is(number) && !x.whole() }) && (trails(p.text[it.End:], "to") || strings.Contains(strings.ToLower(p.text[earlier.at(0).Start-min(earlier.at(0).Start, 16):it.Start]), "to what") && len(earlier) > 0):
		it.used = true // "what does it rise to?" asks for the new value
	case it.is(action, On) && before.is(option, "q_limits"), it.is(state, "in_service") && it.says("running", "is running", "are running") && (next.prep == "at" || next.is(order) || next.is(compare)):
		it.used = true
	case it.is(action, "down") && it.says("drop") && len(earlier) == 0 && next.is(number) && later.has(kind, "bus") && later.has(kind, addable...) && strings.Contains(p.text[it.End:later[later.index(kind, "bus")].Start], " on"):
		it.Meaning = Add // "drop 1 MW of PV on bus 29"
	case it.is(action, Add) && it.says("place") && later.has(quantity, "tap"):
		it.Meaning = Set
	case it.is(action, Set) && it.says("alter", "move", "shift") && !later.has(number) && !s.has(quantity, "tap") && (it.gap || earlier.has(quantity)) && len(earlier) > 0 && !slices.ContainsFunc(later, isSubject):
		it.Class, it.Meaning = asking, "change" // "did the losses move?"
	}
}

// verbOnElement settles the verbs that switch a branch or a machine when one follows: "cut line 24", "connect line 33".
func (p *parser) verbOnElement(s items, i int) {
	it, next := s[i], s.at(i+1)
	earlier, later := clauseOf(s, i)
	switchable := func(x *item) bool { return x.is(element, "line", "trafo", "branch", "gen", "sgen") && x.prep == "" }
	resized := later.has(number) || later.has(quantity) && !later.at(later.index(quantity)).gap
	switch {
	case it.is(action, "down") && it.says("cut", "drop") && !resized && (switchable(next) || next.is(order) && next.prep == "" && later.has(kind, "line", "trafo", "gen", "load") && it.says("drop")):
		it.Meaning = Off
	case it.is(relation, "connect") && it.says("connect") && !it.says("connected", "connection", "connects") && switchable(next) && len(earlier.unused()) == 0 && !slices.ContainsFunc(later[1:], func(x *item) bool { return !x.is(network) }):
		it.Class, it.Meaning = action, On
	case it.is(state, "unsupplied") && it.says("isolated", "de-energi", "cut off", "dead") && slices.ContainsFunc(earlier, switchable) && !earlier.has(kind) && !earlier.has(asking, "whether"):
		it.Class, it.Meaning = action, Off
	case it.is(action, Off, "outage") && next.whole() && next.plain() && len(p.edited) == 1 && p.edited[0].Action == Off && len(p.study.Networks) == 0 && !s.at(i+2).is(kind):
		of := p.edited[0].Target.Kind // "trip 12 instead"
		next.Class, next.Meaning, next.refs = element, of, []Ref{{Kind: of, Index: int(next.number.Value)}}
	}
}

// trails reports whether the text is one word and then the end of a clause.
func trails(text, word string) bool {
	rest, ok := strings.CutPrefix(text, " "+word)
	return ok && (rest == "" || strings.ContainsAny(rest[:1], ",.;?"))
}
