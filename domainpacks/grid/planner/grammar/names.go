package grammar

import (
	"slices"
	"strings"
)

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
