package grammar

import (
	"slices"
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
		case byName && it.is(kind) && (next.whole() || next.is(name)): // named Bus 3
			refs, i = append(refs, Ref{Kind: of, Name: p.text[it.Start:next.End]}), i+1
		case !it.whole() || it.Text != it.Meaning || len(refs) > 0 && next.plain() && (next.is(quantity, "parallel") || next.is(order) || next.is(kind) && !next.chinese() || of != "" && next.says("号") && s.at(i+2).is(kind)):
			return refs, end
		case byName:
			refs = append(refs, Ref{Kind: of, Name: it.Text})
		default:
			refs = append(refs, Ref{Kind: of, Index: int(it.number.Value)})
			last := next
			if next.is(mark, "~") || next.is(relation, "feeds") {
				last = s.at(i + 2)
			}
			if span := int(last.number.Value - it.number.Value); plural && last.whole() && (last != next || last.prep == "to") && span > 0 && span < maxRange {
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
	case it.whole() && it.prep == "to" && before.is(element) && before.refs[0].Kind == "bus" && (before.prep == "from" || it.chinese() || s.has(relation, "path", "distance")):
		it.Class, it.refs = element, []Ref{{Kind: "bus", Index: int(it.number.Value)}}
	case it.whole():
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
