package grammar

import (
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
	for after < len(s) && !isSubject(s[after]) && (inPhrase(s[after]) || s[after].used || s[after].isInteger()) {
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
	if earlier := p.clauses[max(c.at-1, 0)]; c.subordinate() && len(phrase) == 1 && phrase[0].is(refer) && earlier.sentence == c.sentence && earlier.has(asking, "which") && earlier.has(kind) && earlier.has(order) {
		// "Which line gives the highest loading when it is out?"
		subject := earlier.first(kind)
		p.outagesOf(subject, Selection{Kind: subject.Meaning})
		subject.Class, subject.Meaning, verb.used, phrase[0].used, p.sweeps = action, "outage", true, true, true
		return
	}
	generic = generic || verb.is(action, "outage") && (verb.Plural || verb.plain() && verb.says("outage", "failure", "contingency") && phrase.has(order, Worst)) && s[at].is(kind) && at == i-1 // "the worst line outages"
	generic = generic || verb.says("outage", "failure") && at == i-1 && s[at].is(kind) && verb.plain() && !s.at(at-1).is(order) && !s.at(at-1).is(refer) && !s.at(i+1).is(element)              // "any line outage"
	if worst := phrase.first(order, Worst); worst.says("最") && s[at].is(kind) && at == i-1 && !verb.is(action, On) && (s.has(asking, "which") || p.sweeps && verb.is(action, "outage")) {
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
		s.first(asking, "each").used = true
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

// hasEdits reports whether the question changes the network.
func (p *parser) hasEdits() bool { return len(p.allEdits()) > 0 }

// takeApposition drops the "one of the generators" before "gen 2 trips". Any other subject
// that an edit leaves behind, with nothing asked of it, must not drift to another clause.
func (p *parser) takeApposition(c *clause) {
	rest := &frame{items: c.unused()}
	if len(c.edits) == 0 || rest.headed() || rest.has(action) || rest.has(asking) {
		return
	}
	for _, it := range rest.items {
		if it.is(refer, It, Them) || it.is(kind) && tableOf(it.Meaning) == c.edits[0].Target.Kind {
			it.used = true
		} else if it.is(kind) && !it.is(kind, "ext_grid") || it.is(element) && c.edits[0].Action == Off && !c.edits[0].Target.Narrowed() {
			p.fail(Unread, c.items...)
		}
	}
}

// takeHeld drops "loads unchanged", which is so unless an edit says otherwise.
func (p *parser) takeHeld(c *clause) {
	s := c.unused()
	if s.has(refer, "other") && s.has(negation, "unchanged") && len(c.edits) == 0 {
		s.at(0).absorb(s...) // "everything else unchanged"
	}
	if !s.has(negation, "unchanged") || slices.ContainsFunc(s, func(it *item) bool {
		return !it.is(negation, "unchanged") && !it.is(kind) && !it.is(asking, "all") && !it.is(refer, It, Them) && !it.is(quantity, "generation") &&
			(!it.is(quantity, "p", "q", "setpoint", "voltage") || it.Meaning != "p" && p.sets(it.Meaning) || it.Meaning == "voltage" && !p.editsKind("gen"))
	}) {
		return
	}
	for _, it := range s {
		if it.is(kind) && slices.ContainsFunc(p.allEdits(), func(e *Edit) bool { return e.Target.Kind == it.Meaning && !e.Target.Narrowed() && e.Action != Add }) {
			return
		}
	}
	for _, it := range s {
		it.used = true
	}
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
		if !verb.says("shift", "move", "moving") || !looseNumber(size) || baseUnit(size.number.Unit) != "W" || signed(size) || !single(from, "from") || !single(to, "to") || (from.Meaning == "load") != (to.Meaning == "load") {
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

// sets reports whether an edit of the question changes a quantity.
func (p *parser) sets(id string) bool {
	return slices.ContainsFunc(p.allEdits(), func(e *Edit) bool {
		return slices.ContainsFunc(e.Settings, func(s Setting) bool { return s.Quantity == id })
	})
}

// checkWithinEdits refuses a word that stands amid an edit and was not read with it, such as the "vs" of
// "line 3 out vs line 5 out". It would otherwise be taken for a question.
func (p *parser) checkWithinEdits(c *clause) {
	read := func(it *item) bool { return it.used && (it.is(action) || it.is(element) || it.is(number)) }
	for i, it := range c.items {
		if len(c.edits) > 0 && !it.used && (it.is(order) || it.is(filter) || it.is(asking, "compare")) && slices.ContainsFunc(c.items[:i], read) && slices.ContainsFunc(c.items[i:], read) {
			p.fail(Unread, c.items...)
		}
	}
}

func (p *parser) editsKind(of string) bool {
	return slices.ContainsFunc(p.allEdits(), func(e *Edit) bool { return e.Target.Kind == of })
}

func (p *parser) allEdits() (edits []*Edit) {
	for _, c := range p.clauses {
		edits = append(edits, c.edits...)
	}
	return edits
}
