package grammar

import (
	"cmp"
	"math"
	"slices"
)

var addable = []string{"load", "gen", "sgen", "shunt", "capacitor", "reactor", "storage"}

// adding reads "add a 20 MW, 5 Mvar load at bus 13".
func (p *parser) adding(c *clause, i int) {
	s := c.items
	s[i].used = true
	what := s.index(kind, append(addable, "line")...)
	if later := s[i:].index(kind, addable...); later >= 0 {
		what = i + later
	}
	active := slices.ContainsFunc(s, func(it *item) bool { return looseNumber(it) && baseUnit(it.number.Unit) == "W" })
	reactive := slices.ContainsFunc(s, func(it *item) bool { return looseNumber(it) && baseUnit(it.number.Unit) == "var" })
	implied := ifElse(s[i].Text == "补" || s[i].Text == "补偿", "capacitor", "sgen")
	switch {
	case what >= 0:
	case (active || reactive) && (s[i].says("inject") || s[i].chinese() || p.yields): // "inject 5 MW at bus 3"
		what = len(s)
	case active && reactive: // only loads are given so
		what, implied = len(s), "load"
	case reactive:
		what, implied = len(s), "shunt"
	}
	if generation := s.index(quantity, "generation"); what < 0 && generation >= 0 {
		what = len(s)
	}
	if what < 0 {
		p.fail(Unread, s...)
		return
	}
	noun := cmp.Or(s.at(what).Meaning, implied)
	s.at(what).used = true
	edit := &Edit{Action: Add, Target: Selection{Kind: tableOf(noun)}}
	for j, it := range s {
		if it.is(option, "unity_pf", "support", "no_capacitance") || it.is(state, "in_service") || it.is(relation, "connect") || it.is(side) || it.is(kind, "shunt") && noun != "load" ||
			it.is(quantity, "generation", "capacity") || it.is(quantity, "p", "q") && it.prep == "of" || it.is(asking, "which") && j > i && s[j:].has(order) {
			it.used = true
		}
	}
	at := slices.IndexFunc(s, func(it *item) bool {
		return !it.used && (isBus(it) || it.is(element) || it.is(refer, It) || it.is(order) && it.by == "voltage")
	})
	if named := slices.IndexFunc(s, func(it *item) bool { return !it.used && it.is(element, "bus") }); at < what && named > what && s.at(at).is(order) {
		at = named // the lowest voltage is what is asked for
	}
	if at < 0 || s[at].prep == "from" && noun != "line" {
		p.fail(NoPlace, s...)
	} else {
		from, to := phraseAround(s, at)
		if s[at].is(element) {
			for from, to = at, at+1; s.at(to).is(element) && isBus(s[to]); to++ {
			}
		}
		place := p.selections(s[from:to])[0]
		if place.At != nil && place.Kind == "" {
			place = *place.At
		}
		if place.Kind == "" {
			place.Kind = "bus"
		}
		if earlier := p.clauses[max(c.at-1, 0)]; place.Prior != "" && earlier.stage == c.stage { // "the voltage at bus 3 if one is added there"
			if j := slices.IndexFunc(earlier.items, func(it *item) bool { return it.is(element) && isBus(it) }); j >= 0 {
				place = Selection{Kind: "bus", Refs: earlier.items[j].refs}
			}
		}
		if edit.Target.At = &place; place.Kind != "bus" || !place.Narrowed() || place.Rank != nil && place.Rank.Many && place.Rank.Count == 0 {
			p.fail(NoPlace, s...)
		}
	}
	var size *item
	for j, it := range s {
		if looseNumber(it) {
			label := p.label(s, j, edit.Target.Kind)
			if label == "" {
				p.fail(Unread, it)
			}
			it.used, size = true, cmp.Or(size, it)
			edit.Settings = append(edit.Settings, Setting{label, it.number})
		}
	}
	if size == nil {
		p.fail(NoSize, s...)
		return
	}
	if edit.Target.Kind == "shunt" {
		p.signShunt(c, edit, noun, size)
	}
	c.edits = append(c.edits, edit)
}

// signShunt makes a capacitor's reactive power negative, as a shunt's table has it.
func (p *parser) signShunt(c *clause, edit *Edit, noun string, size *item) {
	q := &edit.Settings[0].Value
	var rank Rank
	if at := edit.Target.At; at != nil {
		rank = *cmp.Or(at.Rank, &rank)
	}
	low := rank.Order == Min || rank.Order == Worst || slices.ContainsFunc(c.items, func(it *item) bool { return it.is(option, "support") }) || p.lowVoltage(c)
	switch {
	case edit.Settings[0].Quantity != "q":
		p.fail(Unread, size)
	case noun == "capacitor", noun == "shunt" && !signed(size) && low:
		q.Value = -math.Abs(q.Value)
	case noun == "reactor", !signed(size) && rank.Order == Max:
		q.Value = math.Abs(q.Value)
	case !signed(size):
		p.fail(NoSign, c.items...)
	}
}

// lowVoltage reports whether a clause follows talk of a voltage that is too low.
func (p *parser) lowVoltage(c *clause) bool {
	for _, earlier := range p.clauses[:c.at] {
		if slices.ContainsFunc(earlier.items, func(it *item) bool {
			return it.is(filter) && it.filter.Op == "lt" && it.filter.Value.Unit == "p.u." || it.is(order, Min) && it.by == "voltage" && earlier.at == c.at-1 || it.is(state, "undervoltage")
		}) {
			return true
		}
	}
	return slices.ContainsFunc(p.previous, func(a Ask) bool { return a.Of.Rank != nil && a.Of.Rank.Order == Min && a.Of.Rank.By == "voltage" })
}
