package grammar

import (
	"slices"
	"strconv"
	"strings"
)

// reference reads "line 3", "lines 2, 4 and 9", "the bus named 16" and "S1".
func (p *parser) reference(s items, i int) {
	it := s[i]
	if it.is(name) {
		it.Class, it.refs = element, []Ref{{Name: it.Meaning}}
		if before := s.at(i - 1); before.is(asking, "name") && !before.used {
			it.absorb(before)
		}
		if after := s.at(i + 1); after.is(kind) && after.chinese() && (after.prep == "of" || after.plain()) {
			it.refs[0].Kind = after.Meaning
			it.absorb(after)
		}
		return
	}
	if !it.is(kind) {
		return
	}
	j, byName := i+1, false
	if s.at(j).is(link, "with") && s.at(j+1).is(asking, "index", "name") {
		j++
	}
	marked := s.at(j).is(asking, "index", "name")
	if marked {
		byName, j = s[j].Meaning == "name", j+1
	}
	if first := s.at(j); !marked && !first.plain() || first.used {
		return
	}
	refs, end := p.list(s, j, it.Meaning, byName, it.Plural)
	if len(refs) > 0 {
		it.Class, it.refs = element, refs
		it.absorb(s[i+1 : end]...)
	}
}

func isProper(it *item) bool { return it.Text != "" && it.Text[0] >= 'A' && it.Text[0] <= 'Z' }

// maxRange is the most elements that "lines 3 to 7" may stand for.
const maxRange = 200

// list reads the identifiers from i on, and returns where they end.
func (p *parser) list(s items, i int, of string, byName, plural bool) (refs []Ref, end int) {
	for {
		it, next := s.at(i), s.at(i+1)
		switch {
		case it.is(name), (byName || endsPhrase(s, i)) && it.is(unknown) && len(refs) == 0 && !isProper(it):
			refs = append(refs, Ref{Kind: of, Name: strings.Trim(it.Text, `'"`)})
		case it.is(unknown) && len(refs) == 0 && isProper(it): // "bus St John"
			i = endOfName(s, i)
			refs = append(refs, Ref{Kind: of, Name: p.text[it.Start:s[i].End]})
		case byName && it.is(kind) && (next.isInteger() || next.is(name)): // named Bus 3
			refs, i = append(refs, Ref{Kind: of, Name: p.text[it.Start:next.End]}), i+1
		case !it.isInteger() || it.Text != it.Meaning || len(refs) > 0 && next.plain() && (next.is(quantity, "parallel") || next.is(order) || next.is(kind) && !next.chinese() || of != "" && next.says("号") && s.at(i+2).is(kind)):
			return refs, end
		case byName:
			refs = append(refs, Ref{Kind: of, Name: it.Text})
		default:
			refs = append(refs, Ref{Kind: of, Index: int(it.number.Value)})
			last := next
			if next.is(mark, "~") || next.is(relation, "feeds") {
				last = s.at(i + 2)
			}
			if span := int(last.number.Value - it.number.Value); plural && last.isInteger() && (last != next || last.prep == "to") && span > 0 && span < maxRange {
				for k := range span {
					refs = append(refs, Ref{Kind: of, Index: int(it.number.Value) + k + 1})
				}
				i = slices.Index(s, last)
			}
		}
		i++
		for end = i; joins(s.at(i)); i++ {
		}
		if i == end || !s.at(i).plain() {
			return refs, end
		}
	}
}

// numberFirst reads the orders of Chinese, "11号线路" and "索引为48的母线", and
// the second end of "from bus 1 to 4".
func (p *parser) numberFirst(s items, i int) {
	it := s[i]
	switch before := s.at(i - 1); {
	case it.is(asking, "index", "name"):
		refs, end := p.list(s, i+1, "", it.Meaning == "name", false)
		if of := s.at(end); len(refs) > 0 && of.is(kind) {
			of.becomes(refs, s[i:end])
		}
	case it.isInteger() && it.prep == "to" && before.is(element) && before.refs[0].Kind == "bus" && (before.prep == "from" || it.chinese() || s.has(relation, "path", "distance")):
		it.Class, it.refs = element, []Ref{{Kind: "bus", Index: int(it.number.Value)}}
	case it.isInteger():
		refs, end := p.list(s, i, "", false, false)
		if len(refs) == 0 {
			return
		}
		if s.at(end).is(asking, "index") && s.at(end+1).is(kind) {
			s[end+1].becomes(refs, s[i:end+1])
		} else if of := s.at(end); of.is(kind, "bus") && of.chinese() && of.plain() {
			of.becomes(refs, s[i:end])
		}
	}
}

// becomes turns a kind into the elements that the items before it identify.
func (it *item) becomes(refs []Ref, parts items) {
	for i := range refs {
		refs[i].Kind = it.Meaning
	}
	it.Class, it.refs = element, refs
	it.absorb(parts...)
}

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
	case it.isInteger() && it.chinese() && it.Text != "两" && it.plain() && (before.is(kind) || before.is(asking, "index")) && !next.gap && !next.is(unit) && !next.is(phase):
		it.Text = it.Meaning
	}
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
	if after := s.at(i + parts + 1); !first.isInteger() || !second.isInteger() || after.is(unit) || !branch(s.at(i-1)) && (!branch(after) || !after.plain() || s.at(i-1).is(kind)) {
		return
	}
	if after := s.at(i + parts + 1); after.says("circuit") && after.plain() && s.at(i+parts+2).isInteger() { // no index, but one of those between the buses
		p.fail(Unread, after, s[i+parts+2])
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

// place reads a capitalised name with no kind as a bus: "at St John", "Farm 母线".
// If the network has no such bus, the planner says so.
func (p *parser) place(s items, i int) {
	it := s[i]
	if !it.is(unknown) || !isProper(it) {
		return
	}
	end := endOfName(s, i)
	refs := []Ref{{Name: p.text[it.Start:s[end].End]}}
	switch after := s.at(end + 1); {
	case after.is(kind) && after.plain() && !after.Plural && (after.chinese() || it.prep != ""):
		after.becomes(refs, s[i:end+1])
	case slices.Contains([]string{"at", "from", "to"}, it.prep) && !strings.HasSuffix(strings.ToLower(p.text[:it.Start]), "on "): // not "on Sundays"
		it.Meaning = "bus"
		it.becomes(refs, s[i+1:end+1])
	}
}

// endOfName returns the last of the capitalised words from i on. A later one may be a known word: "North End".
func endOfName(s items, i int) int {
	for next := s.at(i + 1); isProper(next) && next.plain() && !next.is(network) && !next.is(unit); next = s.at(i + 1) {
		i++
	}
	return i
}

// endsPhrase reports whether a word closes a phrase such as "at bus mill?", and so can only be a name.
func endsPhrase(s items, i int) bool {
	return s.at(i-1).is(kind) && s.at(i-1).prep != "" && !s.at(i-1).Plural && !s.at(i).chinese() && (i == len(s)-1 || s.at(i+1).is(mark))
}

// likeLastOutage reads the bare number of "trip 12 instead" as an element of the kind that the last turn took out.
func (p *parser) likeLastOutage(s items, i int) {
	next := s.at(i + 1)
	if s[i].is(action, Off, "outage") && next.isInteger() && next.plain() && len(p.lastEdits) == 1 && p.lastEdits[0].Action == Off && !s.has(network) && !s.at(i+2).is(kind) {
		of := p.lastEdits[0].Target.Kind
		next.Class, next.Meaning, next.refs = element, of, []Ref{{Kind: of, Index: int(next.number.Value)}}
	}
}
