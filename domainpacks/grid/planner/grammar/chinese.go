package grammar

import (
	"strconv"
	"strings"
)

// chineseIndex reads the identifiers of 第5号母线, 第3条线路 and 线路三. 第三条线路 is left
// unread: in words it is as likely the third line, whose index is 2.
func (p *parser) chineseIndex(s items, i int) {
	it, before, next := s[i], s.at(i-1), s.at(i+1)
	figures := strings.TrimPrefix(it.Text, "第") == it.Meaning
	switch {
	case it.is(ordinal) && it.says("第") && (next.is(asking, "index") || figures && next.is(kind) && next.prep == ""):
		it.Class, it.Text = number, it.Meaning
		it.number.Value, _ = strconv.ParseFloat(it.Meaning, 64) // as the vocabulary wrote it
		if it.number.Text = it.Text; next.is(kind) {
			next.becomes([]Ref{{Index: int(it.number.Value)}}, items{it})
		}
	case it.whole() && it.chinese() && it.Text != "两" && it.plain() && (before.is(kind) || before.is(asking, "index")) && !next.gap && !next.is(unit) && !next.is(phase):
		it.Text = it.Meaning
	}
}

// asksOutcome reports whether a frame that only names an element wants its result rather than
// its data: 9号线带了多少, or 看下28号线 after an edit.
func (f *frame) asksOutcome(edited bool) bool {
	named := f.at(f.index(element))
	return named.chinese() && len(named.refs) == 1 && !f.has(asking, "index", "name", "which") && (edited || f.has(asking, "amount"))
}
