package grammar

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// takeEdits moves the edits out of a clause.
func (p *parser) takeEdits(c *clause) {
	if p.reports && p.reportsIn(c) {
		return // its verbs describe the study: "the LODF for the outage of line 5"
	}
	p.moving(c)
	c.implyQuantity()
	p.settleVerbs(c)
	for i, it := range c.items {
		switch {
		case it.used || !it.is(action):
		case it.is(action, Off, On, "outage"):
			p.switching(c, i)
		case it.is(action, Add):
			p.adding(c, i)
		default:
			p.sizing(c, i)
		}
	}
}

func free(it *item) bool { return it.is(number) && !it.used }

// asks reports whether a clause has the marks of a question.
func (c *clause) asks() bool {
	return c.has(asking, "which", "count", "amount", "whether", "change", "compare", "any")
}

// subjectNear returns the subject that the verb at i is about, or -1.
func subjectNear(s items, i int) int {
	before := i - 1
	for s.at(before).used || s.at(before).is(asking, "all", "each") || s.at(before).is(order) && before > 0 || s.at(before).is(filter) {
		before--
	}
	after := i + 1
	for after < len(s) && !isSubject(s[after]) && (inPhrase(s[after]) || s[after].used || s[after].whole()) {
		after++
	}
	switch hasBefore, hasAfter := isSubject(s.at(before)), isSubject(s.at(after)); {
	case hasAfter && (!hasBefore || s.at(i+1).prep == "of" || s[i].prep == "of" && !s[i].chinese() || s[:before].has(quantity) && s.at(after).is(element)):
		return after
	case hasBefore:
		return before
	}
	return -1
}

// switching reads "open line 3", "with S1 closed" and "if the largest generator trips".
func (p *parser) switching(c *clause, i int) {
	verb, s := c.items[i], c.items
	at := subjectNear(s, i)
	if s.at(i-1).is(refer, "that") && verb.is(action, "outage") && len(p.previous) > 0 { // "for that outage"
		s[i-1].used, verb.used = true, true
		if slices.ContainsFunc(p.previous, func(a Ask) bool {
			return a.Outage || len(a.Runs) > 0 && a.Runs[0].Analysis == "contingency" && (a.Runs[0].Outages == nil || len(a.Runs[0].Outages.Refs) != 1)
		}) {
			c.edits = append(c.edits, &Edit{Action: Off, Target: Selection{Kind: "branch", Prior: It}})
		}
		return
	}
	commands := i == 0 && !verb.an && !verb.Plural && verb.says("trip", "los") // "trip the line", and not "a trip gives the line…"
	if before := s.at(i - 1); verb.is(action, "outage") && (before.is(asking, "which", "count", "each", "any", "rank") || before.is(order) && before.by == "" || at > i && !commands && s[i+1].prep != "of" && (s[i+1].gap || s[i+1].is(order))) && (at < 0 || at > i && (s[i+1].prep != "of" || before.is(order) && len(s[at].refs) == 1)) {
		at, p.sweeps = -1, p.sweeps || before.is(asking) || before.is(order) // "which outage gives the highest line loading"
	}
	if at < 0 {
		switch {
		case verb.is(action, "outage") || p.sweeps && verb.is(action, Off): // frames read it as the subject "outage"
		case s.at(i+1).is(asking, "all") && s.at(i+1).says("both") && len(p.previous) > 0 && verb.is(action, On): // "restore both"
			verb.used, s[i+1].used = true, true
			c.edits = append(c.edits, &Edit{Action: On, Target: Selection{Prior: Them}})
		case slices.ContainsFunc(c.edits, func(e *Edit) bool { return e.Action == verb.Meaning }):
			verb.used = true // "switched off and out of service"
		default:
			p.fail(NoTarget, verb)
		}
		return
	}
	from, to := phraseAround(s, at)
	if from < i && i < to {
		return
	}
	phrase := s[from:to]
	generic := !phrase.has(element) && !phrase.has(refer) && (!phrase.has(order) || at < i && phrase[0].is(kind) && s.has(asking, "which")) && !phrase.has(filter)
	if earlier := p.all[max(c.at-1, 0)]; c.subordinate() && len(phrase) == 1 && phrase[0].is(refer) && earlier.sentence == c.sentence && earlier.has(asking, "which") && earlier.has(kind) && earlier.has(order) {
		// "Which line gives the highest loading when it is out?"
		subject := earlier.items[earlier.index(kind)]
		p.outagesOf(subject, Selection{Kind: subject.Meaning})
		subject.Class, subject.Meaning, verb.used, phrase[0].used, p.sweeps = action, "outage", true, true, true
		return
	}
	generic = generic || verb.is(action, "outage") && (verb.Plural || verb.plain() && verb.says("outage", "failure", "contingency") && phrase.has(order, Worst)) && s[at].is(kind) && at == i-1 // "the worst line outages"
	generic = generic || verb.says("outage", "failure") && at == i-1 && s[at].is(kind) && verb.plain() && !s.at(at-1).is(order) && !s.at(at-1).is(refer) && !s.at(i+1).is(element)              // "any line outage"
	if worst := phrase.at(phrase.index(order, Worst)); worst.says("最") && s[at].is(kind) && at == i-1 && !verb.is(action, On) && (s.has(asking, "which") || p.sweeps && verb.is(action, "outage")) {
		generic, verb.Meaning = true, "outage" // "最严重的三个线路故障"
	}
	switch {
	case generic && (verb.is(action, "outage") || p.sweeps || s.has(asking, "each") || s.has(asking, "which") && p.weighsOutages(c)):
		verb.Meaning, p.sweeps = "outage", true
		p.outagesOf(s[at], Selection{Kind: s[at].Meaning})
		s[at].used = true
		return
	case generic && c.asks() && !s.has(asking, "change", "compare") || s.has(asking, "whether") && len(s.unused()) == len(phrase)+2:
		verb.Class, verb.Meaning = state, map[string]string{Off: "out_of_service", "outage": "out_of_service", On: "in_service"}[verb.Meaning]
		return
	}
	each := s.has(asking, "each")
	if verb.used = true; each {
		s[s.index(asking, "each")].used = true
	}
	names := strings.ToLower(p.text[phrase[0].Start:max(phrase[0].Start, phrase[len(phrase)-1].End)])
	each = each || verb.is(action, "outage") && verb.Plural && at > i && (len(s[at].refs) > 1 || s[at].is(element) && phrase.at(at-from+1).is(element)) || strings.Contains(names, " or ") || strings.Contains(names, "或") || s.at(from-1).is(asking, "which") && s[from].prep == "of" // "which of lines 3 and 7 is the worst to lose"
	each = each || phrase[0].Plural && len(phrase) > 1 && strings.HasSuffix(strings.ToLower(p.text[:phrase[0].Start]), "one of the ")
	for _, target := range p.selections(phrase) {
		if each && verb.Meaning != On {
			verb.used, verb.Meaning, p.sweeps = false, "outage", true
			p.outagesOf(verb, target)
			continue
		}
		if !target.Narrowed() && (s[at].an || target.Kind == "" || (target.Kind == "line" || target.Kind == "bus") && verb.Meaning != On) {
			p.fail(NoTarget, s[min(from, i):max(to, i+1)]...)
		}
		edit := &Edit{Action: strings.Replace(verb.Meaning, "outage", Off, 1), Target: target}
		// "Disconnect line 3 (take it out of service)" says one thing twice.
		if n := len(c.edits); n == 0 || c.edits[n-1].Action != edit.Action || target.Prior == "" {
			c.edits = append(c.edits, edit)
		}
	}
}

// weighsOutages tells "which line, when out, gives the lowest voltage" from "which lines are out".
func (p *parser) weighsOutages(c *clause) bool {
	return slices.ContainsFunc(p.all, func(other *clause) bool {
		return other.sentence == c.sentence && (other.has(order) || other.has(filter) || other.has(state))
	})
}

// adding reads "add a 20 MW, 5 Mvar load at bus 13".
func (p *parser) adding(c *clause, i int) {
	s := c.items
	s[i].used = true
	what := s.index(kind, append(addable, "line")...)
	if later := s[i:].index(kind, addable...); later >= 0 {
		what = i + later
	}
	active := slices.ContainsFunc(s, func(it *item) bool { return free(it) && base(it.number.Unit) == "W" })
	reactive := slices.ContainsFunc(s, func(it *item) bool { return free(it) && base(it.number.Unit) == "var" })
	implied := map[bool]string{true: "capacitor", false: "sgen"}[s[i].Text == "补" || s[i].Text == "补偿"]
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
	edit := &Edit{Action: Add, Target: Selection{Kind: table(noun)}}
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
		if earlier := p.all[max(c.at-1, 0)]; place.Prior != "" && earlier.stage == c.stage { // "the voltage at bus 3 if one is added there"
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
		if free(it) {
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
	for _, earlier := range p.all[:c.at] {
		if slices.ContainsFunc(earlier.items, func(it *item) bool {
			return it.is(filter) && it.filter.Op == "lt" && it.filter.Value.Unit == "p.u." || it.is(order, Min) && it.by == "voltage" && earlier.at == c.at-1 || it.is(state, "undervoltage")
		}) {
			return true
		}
	}
	return slices.ContainsFunc(p.previous, func(a Ask) bool { return a.Of.Rank != nil && a.Of.Rank.Order == Min && a.Of.Rank.By == "voltage" })
}
