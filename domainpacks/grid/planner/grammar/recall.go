package grammar

import "slices"

// takeRecall reads the words that say what becomes of the conversation's edits.
func (p *parser) takeRecall(s items) items {
	compares := s.has(asking, "change", "compare", "up", "down") || s.has(asking, "amount") && s.has(action, "up", "down") && !s.has(number)
	for _, it := range s {
		switch {
		case it.is(refer, "undo"), it.is(refer, "instead") && s.has(action):
			p.study.Undo, it.used = true, true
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

// takeRemoval reads "remove the capacitor", just after one was added, as taking that back.
// It refuses 负荷恢复原值, since a reset would take back every other edit too.
func (p *parser) takeRemoval(s items) items {
	if i := s.index(refer, "reset"); isSubject(s.at(i-1)) && len(p.study.Networks) == 0 {
		p.fail(Unread, s[i-1:i+1]...)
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
