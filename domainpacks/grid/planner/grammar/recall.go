package grammar

import "slices"

// takeRecall reads the words that say what becomes of the conversation's edits.
func (p *parser) takeRecall(s items) items {
	compares := s.has(asking, "change", "compare", "up", "down") || s.has(asking, "amount") && s.has(action, "up", "down") && !s.has(number)
	restores := s.has(action, On) && s.at(s.index(action, On)+1).is(refer, It, Them) && s.has(action, Off, "outage") // "put it back, and trip line 3 instead"
	p.study.Improves = s.first(asking, "change").says("improv", "改善") && !s.has(asking, "amount") && (s.has(asking, "whether", "any") || p.saying("吗", "没有"))
	for i, it := range s {
		switch {
		case it.is(refer, "undo"):
			p.study.Undo, it.used = true, true
			p.takeUndone(s, i)
		case it.is(refer, "instead") && s.has(action) && !restores:
			p.study.Undo, p.study.Instead, it.used = true, true, true
		case it.is(refer, "reset"), it.is(refer, "base") && !compares && (s.has(action) || s.has(analysis) || len(p.study.Networks) > 0) && !s.has(refer, "before") && !s.has(link, "and", "then"):
			p.study.Reset, it.used = true, true
		case it.is(refer, "keep"), it.is(refer, "instead"):
			p.study.Carry, it.used = true, true
		case it.is(refer, "cases"):
			p.study.BothCases, it.used = true, true
		case it.is(refer, "connection"):
			p.study.AtConnection, it.used = true, true
		case it.is(refer, "same"):
			p.study.Carry = true
		}
	}
	return s.unused()
}

// takeRemoval reads "remove the capacitor", just after one was added, as taking that back, and
// "without the capacitor" as the state before.
// It refuses 负荷恢复原值, since a reset would take back every other edit too.
func (p *parser) takeRemoval(s items) items {
	if i := s.index(refer, "reset"); isSubject(s.at(i-1)) && len(p.study.Networks) == 0 {
		p.fail(Unread, s[i-1:i+1]...)
	}
	if i := s.index(negation, "without"); i >= 0 && len(p.study.Networks) == 0 && !s.has(number) {
		_, object := clauseOf(s, i)
		if what := object.at(len(object) - 1); what.is(kind, "sgen", "capacitor", "reactor") && (len(object) == 1 || len(object) == 2 && (object[0].is(asking, "any") || object[0].is(refer, "that"))) {
			if s[i].Class, s[i].Meaning = action, Off; p.justAdded(what) {
				s[i].Class, s[i].Meaning, what.used = refer, "before", true
			}
			s[i].absorb(object[:len(object)-1]...)
		}
	}
	after := s.at(2)
	alone := len(s) == 2 || after.is(mark) || after.is(link) || after.is(refer, "same")
	if alone && s[:2].has(action, Off) && slices.ContainsFunc(s[:2], p.justAdded) && len(p.study.Networks) == 0 {
		p.study.Undo, s[0].used, s[1].used = true, true, true
	}
	return s.unused()
}

// justAdded reports whether an item names the kind of element that the last turn added.
func (p *parser) justAdded(it *item) bool {
	return it.is(kind) && !it.Plural && len(p.lastEdits) == 1 && p.lastEdits[0].Action == Add && p.lastEdits[0].Target.Kind == tableOf(it.Meaning)
}

// takeUndone reads what the "undo" at i is said of. Only a whole turn is taken back, so it must describe all of the last one.
func (p *parser) takeUndone(s items, i int) {
	_, rest := clauseOf(s, i)
	n := 0
	for it := rest.at(0); it.is(kind) || it.is(element) || it.is(action) || it.is(quantity, "tap") || it.is(asking, "all") || n > 0 && it.is(asking, "change"); it = rest.at(n) {
		n++
	}
	object := rest[:n]
	if n == 0 || object[0].is(action, Off, On, Set, Add) || slices.ContainsFunc(rest, looseNumber) || s[i].says("undo that", "undo it", "undo this") && !object[0].plain() {
		return // the next edit, with no mark before it
	}
	describes := func(e Edit) bool {
		return !slices.ContainsFunc(object, func(it *item) bool {
			return isSubject(it) && tableOf(it.Meaning) != e.Target.Kind || it.is(element) && !slices.Equal(it.refs, e.Target.Refs) ||
				it.is(action) && it.is(action, "outage") != (e.Action == Off) || it.is(quantity) && (len(e.Settings) == 0 || e.Settings[0].Quantity != it.Meaning)
		})
	}
	if len(p.lastEdits) == 0 || slices.ContainsFunc(p.lastEdits, func(e Edit) bool { return !describes(e) }) {
		p.fail(PartlyUndone, s[i:i+n+1]...)
	}
	s[i].absorb(object...)
}
