package grammar

import (
	"cmp"
	"slices"
	"strings"
)

// settleVerbs decides what the words that can be several things are in this clause.
func (p *parser) settleVerbs(c *clause) {
	s := c.items
	for i, it := range s {
		if looseNumber(it) && it.prep == "from" && slices.ContainsFunc(s[i+1:min(len(s), i+3)], func(x *item) bool { return looseNumber(x) && x.prep == "to" }) {
			it.used = true // the old value of "from 100 MW to 120 MW"
		}
	}
	measure := slices.IndexFunc(s, func(it *item) bool {
		return looseNumber(it) && (it.number.Unit != "" || it.prep == "to" || it.prep == "by" || it.prep == "at") ||
			looseNumber(it) && s.at(slices.Index(s, it)-1).is(quantity, "tap", "scaling") && s.at(slices.Index(s, it)-1).prep != "" // "to tap -1"
	})
	value := s.at(measure)
	for i, it := range s {
		before, after := s.at(i-1), s.at(i+1)
		subject := before
		if before.is(asking, "all") { // "lines 2 and 5 are both down"
			subject = s.at(i - 2)
		}
		others := slices.ContainsFunc(s, func(x *item) bool {
			return x != it && !x.used && x.is(action) && !x.is(action, Set, Scale) && (measure < 0 || !x.is(action, Off, On, "outage"))
		})
		switch {
		case it.is(action, Set, Scale) && others, it.is(action, Set) && (s.has(action, Scale) || s[:i].has(action, Set)):
			it.used = true // "set out of service", "scale up"
		case it.is(action, "down") && s.has(action, "halve"), it.is(action, "up") && s.has(action, "double", "triple"):
			it.used = true // "decrease by half"
		case it.is(action, "down") && strings.EqualFold(it.Text, "down") && measure < 0 && subject.is(element) && !isBus(subject) && subject.Meaning != "load":
			it.Meaning = Off // "line 2 is down"
		case it.is(action, "down") && it.says("drop") && measure < 0 && i == 0 && (after.is(element) && !isBus(after) && after.Meaning != "load" && !s.has(quantity) || p.wholly(c)):
			it.Meaning = Off // "drop line 2", "drop the load entirely"
		case it.is(action, Off) && (strings.EqualFold(it.Text, "shed") && after == value || strings.EqualFold(it.Text, "off") && before == value && isPower(value)):
			it.Meaning = "down" // "shed 20 MW", "take 20 MW off"
		case it.is(action, Off) && it.chinese() && after == value && value.number.Unit == "percent",
			it.is(state, "unsupplied") && (it.Text == "切负荷" || it.Text == "甩负荷") && after == value:
			it.Class, it.Meaning = action, "down" // "切除10%的负荷"
		case it.is(action, On) && isPower(value) && s.has(kind, addable...):
			it.Meaning = Add // "switch in 10 Mvar of capacitors"
		case it.is(action, Set) && (after.an && (after == value || after.is(kind, addable...)) || after == value && isPower(value) && value.prep == "" && s.at(measure+1).is(kind, addable...)) && s.has(kind, addable...):
			it.Meaning = Add // "put a capacitor on bus 3"
		case it.is(action, Off) && cutsOff(it) && !s[i:].has(element) && s.has(kind, "bus", "load") && c.asks() && p.switchesBefore(c, i):
			it.Class, it.Meaning = state, "unsupplied" // "… de-energises which buses?"
		case it.is(state, "unsupplied") && it.Text == "停电" && before.is(element) && IsBranch(before.Meaning) && !s.has(asking, "whether"):
			it.Class, it.Meaning = action, Off // of a branch, it is a planned outage
		case it.is(action, Set) && len(c.settings) > 0 && len(s.unused()) == 1:
			it.used = true // "改成两相短路" changes the study, not the network
		case it.is(action, Set) && s.has(asking, "limit") && !s.has(element) && !s.has(kind) && !s.has(quantity):
			it.used = true
		case it.is(kind, "switch") && !it.Plural && !it.chinese() && i == 0 && (after.is(element) && after.refs[0].Kind != "" || after.is(refer)):
			it.used = true // "switch line 3 off"
		case it.is(asking, "change") && measure >= 0 && (value.prep == "to" || s.at(measure-1).prep == "to" || signed(value)):
			it.Class, it.Meaning = action, Set
		case it.is(relation, "connect", "feeds") && !s.has(action) && !s.has(asking, "whether", "which", "count") && s.has(kind, addable...) && (measure >= 0 || after.an):
			it.Class, it.Meaning = action, Add
		case it.is(quantity, "scaling") && it.Text == "scaling" && !s.has(action) && measure >= 0 && value.prep == "by":
			it.Class, it.Meaning = action, Scale
		case it.is(action, Add) && before.is(asking, "amount", "count") && measure < 0:
			it.Meaning = "up" // "how much extra"
		case it.is(action, Add) && strings.EqualFold(it.Text, "inject") && measure < 0:
			it.used, p.yields = true, true
		case it.is(action, Add) && s.has(quantity, "parallel"), it.is(action, "reinforce") && s.has(quantity, "parallel"):
			if it.Meaning = "up"; s[:i].has(action, "up") {
				it.used = true
			}
		case it.is(action, Add) && (value.number.Unit == "percent" || slices.ContainsFunc(s, func(x *item) bool { return x.is(element) && !isBus(x) && x.refs[0].Kind != "" }) && (!s[i:].has(kind, addable...) || !slices.ContainsFunc(s[i:], isBus))):
			it.Meaning, it.used = "up", s[:i].has(action, "up") // "add 10 MW to load 3"
		case it.is(action, "up") && it.chinese() && after == value && isPower(value) && s[i:].has(kind, addable...) && slices.ContainsFunc(s, isBus):
			it.Meaning = Add
		case it.is(action, Add) && before.is(action, Add), it.is(action, "up", "down") && s[:i].has(action, it.Meaning) && !slices.ContainsFunc(s[:i], looseNumber):
			it.used = true
		case it.is(action, "outage") && s.has(kind, "load") && !s.has(element) && c.asks() && !before.is(kind, "line", "trafo", "branch", "gen"):
			it.Class, it.Meaning = state, "unsupplied" // "how much load is lost"
		case it.is(action, "outage") && (s.has(asking, "amount") || s.has(unit)) && !slices.ContainsFunc(s, isSubject) && !p.sweeps:
			it.Class, it.Meaning = quantity, "loss"
		case it.is(negation, "without") && after.is(refer, It) && s.at(i+2).is(kind, "shunt", "capacitor", "reactor", "sgen") && len(s) == 3:
			it.Class, it.Meaning, after.used = action, Off, true
		case it.is(negation, "without") && after.is(element):
			it.Class, it.Meaning = action, Off
		case it.is(state, "in_service") && (s.has(action, Set) || before.is(action, Set) || c.subordinate() && before.is(element)):
			it.Class, it.Meaning = action, On
			if verb := s.index(action, Set); verb >= 0 {
				s[verb].used = true
			}
		}
	}
	if !s.has(action) && measure >= 0 && !s.has(asking, "whether", "limit", "count", "which") && !p.reports {
		p.supplyVerb(c, measure)
	}
}

// wholly reports whether a clause says that nothing is left.
func (p *parser) wholly(c *clause) bool {
	rest, _, _ := strings.Cut(strings.ToLower(p.text[c.items[0].Start:]), ",")
	rest, _, _ = strings.Cut(rest, ".")
	return !slices.ContainsFunc(c.items, looseNumber) && (strings.Contains(rest, "entirely") || strings.Contains(rest, "completely"))
}

// cutsOff reports whether a verb can be said of what loses supply, as "out of service" cannot.
func cutsOff(verb *item) bool {
	return verb.says("de", "isolat", "disconnect", "shed", "切除")
}

// switchesBefore reports whether something else than the verb at i switches elements.
func (p *parser) switchesBefore(c *clause, i int) bool {
	return slices.ContainsFunc(p.clauses, func(other *clause) bool {
		return slices.ContainsFunc(other.items, func(it *item) bool { return it != c.items[i] && it.is(action, Off, "outage") })
	})
}

// isBareRise reports whether a percentage with no verb or preposition is too small to be a level: "loads 20%".
func isBareRise(it *item) bool {
	const lowestLevel = 50
	return it.number.Unit == "percent" && it.number.Value < lowestLevel && !signed(it) && (it.prep == "" || it.prep == "in")
}

// supplyVerb completes "loads x1.3", "gen 2 at 50 MW" and "2 MW of PV at bus 11".
func (p *parser) supplyVerb(c *clause, i int) {
	value, after := c.items[i], c.items.at(i+1)
	verb := &item{Token: value.Token}
	verb.Class, verb.Meaning, verb.End = action, Set, value.Start
	switch {
	case isBareRise(value), value.number.Unit == "kV" || value.number.Unit == "hop" || !slices.ContainsFunc(c.items, isSubject) && !c.has(quantity, "generation"):
		return
	case isPower(value) && slices.ContainsFunc(c.items[:i], func(it *item) bool { return it.an && it.is(kind, addable...) }), isPower(value) && (after.is(kind, addable...) || isPower(after) && c.items.at(i+2).is(kind, addable...)) && (value.an || value.prep != "to"),
		isPower(value) && value.prep != "to" && slices.ContainsFunc(c.items[:i], func(it *item) bool { return !it.the && it.is(kind, "capacitor", "reactor", "shunt", "sgen") }) && slices.ContainsFunc(c.items[i:], isBus):
		verb.Meaning = Add
	}
	c.items = slices.Insert(c.items, i, verb)
}

// implyQuantity supplies what "derate line 3" and "cap generator 1" change.
func (c *clause) implyQuantity() {
	i := c.index(action)
	verb, id := c.items.at(i), ""
	switch {
	case verb.is(action, "cap"):
		verb.Meaning, id, verb.by = Set, cmp.Or(verb.by, "max_p"), ""
	case verb.says("derat", "uprat") && !c.has(quantity) && slices.ContainsFunc(c.items, func(it *item) bool { return isSubject(it) && IsBranch(it.Meaning) }):
		id = "capacity"
	default:
		return
	}
	implied := &item{Token: verb.Token}
	implied.Class, implied.Meaning = quantity, id
	c.items = slices.Insert(c.items, i+1, implied)
}

// asksSetting reads "what voltage does generator 1 hold?" and "where does the OPF put generator 1?",
// whose verbs set nothing. It reports whether the clause is one of those.
func (p *parser) asksSetting(c *clause, verb *item) bool {
	if verb.says("dispatched") && c.items[len(c.items)-1] == verb && !c.has(quantity) { // "what is it dispatched at?"
		verb.Class, verb.Meaning = quantity, "p"
		return true
	}
	if verb.says("set", "dispatched") && !c.subordinate() && c.items[0] != verb && c.items[len(c.items)-1] == verb && c.has(quantity, "p", "q", "tap") { // "what power is it set to?"
		verb.used = true
		return true
	}
	if !verb.is(action, Set) || c.subordinate() || !c.has(element, "gen", "ext_grid") && !c.has(kind, "ext_grid") {
		return false
	}
	switch asked := c.first(quantity, "voltage"); {
	case strings.HasSuffix(strings.ToLower(p.text[:asked.Start]), "what "):
		asked.Meaning, verb.used = "setpoint", true
	case c.items[0].says("where") && p.mentioned("opf") && !c.has(quantity):
		c.items[0].used, verb.Class, verb.Meaning = true, quantity, "p"
	default:
		return false
	}
	return true
}
