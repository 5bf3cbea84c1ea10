package grammar

import (
	"cmp"
	"slices"
	"strings"

	"capstone/domainpacks/grid/planner/vocabulary"
)

// says reports whether the item was written as a form of one of the words.
func (it *item) says(words ...string) bool {
	text := strings.ToLower(it.Text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(text, word) })
}

// jargon settles the words of the trade that mean something else elsewhere.
func (p *parser) jargon(s items, i int) {
	it, before, next := s[i], s.at(i-1), s.at(i+1)
	fraction := func(x *item) bool { return x.is(number) && x.number.Value > 0 && x.number.Value < 1 }
	optimises := s.has(analysis, "opf", "secure_opf")
	switch {
	case it.is(refer, It) && it.says("unit") && next.whole() && next.plain() && !before.is(kind): // "unit 1"
		it.Class, it.Meaning, it.kinds = kind, "gen", []string{"gen"}
	case it.is(analysis, "powerflow") && it.says("pf") && (fraction(before) && it.plain() || fraction(next) && !s.at(i+2).is(unit)):
		it.Class, it.Meaning = quantity, "power_factor"
	case it.is(state, "overloaded") && it.says("congest", "阻塞", "拥塞") && s.has(analysis, "opf"): // an optimum overloads nothing
		it.Class, it.Meaning = analysis, "binding"
	case optimises && (it.is(kind, "capacitor") && it.says("cap") || it.is(asking, "limit") && it.says("limit")) && (next.is(kind, "gen") || next.says("unit")) && next.plain() && s.at(i+3).is(number) && s.at(i+4).is(unit, "MW", "kW"):
		it.Class, it.Meaning = action, "cap"
	case it.is(action, "outage") && it.says("lost", "lose") && next.is(kind) && IsBranch(next.Meaning) && next.prep == "in" && !s[i+1:].has(action) && (s[:i].has(asking, "amount") || before.is(unit)): // "how much is lost in the lines"
		it.Class, it.Meaning = quantity, "loss"
	case it.is(quantity, "r", "x") && s.has(quantity, "rk", "xk"): // "Thevenin resistance and reactance"
		it.Meaning += "k"
	case it.is(relation, "feeds") && it.says("feeding", "supplying") && before.is(kind, "line", "trafo", "branch") && next.is(kind, "bus") && s.has(action, Off, "outage"):
		it.Meaning = "connect"
	case it.is(quantity, "ikss") && it.says("fault level", "short circuit level", "short-circuit level") && s.has(unit, "MVA") && s.has(compare):
		it.Meaning = "skss"
	case it.is(quantity, "generation") && it.says("generation", "发电") && (joins(before) && s.at(i-2).is(kind, "load") && resizes(s, i-2, i) || joins(next) && s.at(i+2).is(kind, "load") && resizes(s, i, i+2)):
		it.Class, it.kinds = kind, []string{it.Meaning}
	case it.is(state, "converged") && it.prep == "to" && s.has(quantity, "iterations"):
		it.used = true
	case it.is(quantity, "setpoint") && optimises && !s.has(action) && !s.has(unit, "p.u."): // the optimum's, and not the model's
		it.Meaning = map[bool]string{true: "p", false: "voltage"}[it.says("set")]
	case it.is(refer, It) && it.says("units") && before.is(asking, "which", "count") && !next.is(kind):
		it.Class, it.Meaning, it.kinds = kind, "gen", []string{"gen"}
	case it.is(quantity, "generation") && it.says("generation") && joins(before) && next.is(number) && next.prep == "by" && s[:i].has(action, "up", "down", Scale): // "…, and generation by 5%"
		it.Class, it.kinds = kind, []string{it.Meaning}
	case it.is(order, Min) && it.says("cheapest") && s.has(kind, "gen") && !s.has(quantity): // no table ranks generators by cost
		it.Class = unknown
	case it.is(state, "charging", "discharging"):
		p.battery(s, it)
	}
}

// resizes reports whether the items from first to last share a verb and its size: "raise load and generation by 10%".
func resizes(s items, first, last int) bool {
	verb := func(it *item) bool { return it.is(action, "up", "down", Scale, Set) }
	if s.at(first-1).is(asking, "all") {
		first--
	}
	for s.at(last+1).is(asking, "all") || s.at(last+1).is(network) {
		last++
	}
	return verb(s.at(first-1)) && s.at(last+1).is(number) || verb(s.at(last+1)) && s.at(last+2).is(number) && !s[:first].has(action)
}

// battery reads a new battery as the load or the generator that it is while it charges or discharges.
func (p *parser) battery(s items, mode *item) {
	i := s.index(kind, "storage")
	if i < 0 || !s.has(action, Add) && !slices.ContainsFunc(s[max(0, i-2):i+1], func(it *item) bool { return it.an }) {
		mode.Class = unknown
		return
	}
	s[i].Meaning = map[string]string{"charging": "load", "discharging": "sgen"}[mode.Meaning]
	s[i].kinds, mode.used = []string{s[i].Meaning}, true
}

// span reads a branch that is given by its buses' numbers: "line 4-5", "the 4-5 line", "the line from 4 to 5".
func (p *parser) span(s items, i int) {
	first, second, parts := s[i], s.at(i+2), 2
	switch join := s.at(i + 1); {
	case first.prep == "from" && join.prep == "to":
		second, parts = join, 1
	case !join.is(mark, "~") && (first.prep != "between" || !join.is(link, "and")):
		return
	}
	branch := func(it *item) bool {
		return it.is(kind) && IsBranch(it.Meaning) && (!it.Plural || first.prep == "between")
	}
	if after := s.at(i + parts + 1); !first.whole() || !second.whole() || after.is(unit) || !branch(s.at(i-1)) && (!branch(after) || !after.plain() || s.at(i-1).is(kind)) {
		return
	}
	first.Class, first.Meaning = element, "bus"
	first.refs = []Ref{{Kind: "bus", Index: int(first.number.Value)}, {Kind: "bus", Index: int(second.number.Value)}}
	first.absorb(s[i+1 : i+parts+1]...)
	if after := s.at(i + parts + 1); !branch(s.at(i - 1)) {
		after.prep, after.gap = first.prep, first.gap
		*first, *after = *after, *first
		first = after
	}
	first.prep = "between"
}

// sameBand reads "our band is 0.95 to 1.05 pu; which buses are outside it?".
func (p *parser) sameBand(s items, i int) {
	it, next := s[i], s.at(i+1)
	band := s.at(s[:i].index(filter))
	if !it.is(compare, "outside") || !next.is(refer, It, "that") || !band.is(filter) || band.filter.Op != "within" {
		return
	}
	it.Class, it.filter = filter, &Filter{Op: "outside", Value: band.filter.Value, High: band.filter.High}
	band.used, next.used = true, true
	for _, word := range s[:min(i+3, len(s))] {
		word.used = word.used || word.is(asking, "limit")
	}
}

// absorption turns the sign of the reactive power that a generator is said to absorb.
func (p *parser) absorption(s items, i int) {
	it := s[i]
	if base(it.number.Unit) != "var" || !slices.ContainsFunc(s[:i], func(x *item) bool { return isSubject(x) && strings.HasSuffix(x.Meaning, "gen") || x.says("inject") }) {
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

// moving reads "shift 20 MW from generator 0 to generator 1" as a fall and a rise.
func (p *parser) moving(c *clause) {
	s := c.items
	for i, verb := range s {
		if noun := s.at(i + 2); verb.says("shift", "move", "moving") && noun.prep == "of" && (noun.is(quantity, "generation", "p") || noun.is(kind, "load")) && s.at(i+4).is(element) {
			noun.used, s = true, slices.Delete(slices.Clone(s), i+2, i+3)
		}
		size, from, to := s.at(i+1), s.at(i+2), s.at(i+3)
		if from.prep == "to" {
			from, to = to, from
		}
		single := func(it *item, prep string) bool {
			return it.is(element, "gen", "sgen", "load") && it.prep == prep && len(it.refs) == 1
		}
		if !verb.says("shift", "move", "moving") || !free(size) || base(size.number.Unit) != "W" || signed(size) || !single(from, "from") || !single(to, "to") || (from.Meaning == "load") != (to.Meaning == "load") {
			continue
		}
		for j, it := range []*item{from, to} {
			n := size.number
			n.Value *= float64(2*j - 1)
			c.edits = append(c.edits, &Edit{Action: Shift, Target: Selection{Kind: it.Meaning, Refs: it.refs}, Settings: []Setting{{"p", n}}})
		}
		verb.used = true
		verb.absorb(size, from, to)
	}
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
	switch asked := c.items.at(c.index(quantity, "voltage")); {
	case strings.HasSuffix(strings.ToLower(p.text[:asked.Start]), "what "):
		asked.Meaning, verb.used = "setpoint", true
	case c.items[0].says("where") && p.mentioned("opf") && !c.has(quantity):
		c.items[0].used, verb.Class, verb.Meaning = true, quantity, "p"
	default:
		return false
	}
	return true
}

// Opposite reports whether one state is the other's negation.
func Opposite(a, b string) bool { return a != "" && opposites[a] == b }
