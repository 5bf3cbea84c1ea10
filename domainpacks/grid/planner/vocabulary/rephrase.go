package vocabulary

import (
	"math/bits"
	"slices"
	"strings"
)

// Rephrase turns the constructions of patterns.yaml into the plainer ones that they mean.
func (v *Vocabulary) Rephrase(tokens []Token) []Token {
	rules := englishRules
	if slices.ContainsFunc(tokens, func(t Token) bool { return isHan(t.Text) }) {
		rules = chineseRules
	}
	m := &matcher{tokens: tokens, spans: map[string][2]int{}, first: map[*term]int{}}
	for _, r := range rules() {
		// Most places fail on the first term that takes a token, which is cheaper to try than a look around.
		lead := &r.terms[slices.IndexFunc(r.terms, func(t term) bool { return t.test == "" })]
		for m.start = 0; m.start < len(m.tokens); m.start++ {
			if m.amidFillers() || lead.min > 0 && m.once(lead, m.start) == 0 {
				continue
			}
			if end, ok := m.match(r.terms, m.start); ok {
				m.start = max(m.start, m.replace(v, r.means, end)-1)
			}
		}
	}
	return m.tokens
}

// amidFillers reports whether the start is deep in a run of fillers, where every term is slow to fail.
func (m *matcher) amidFillers() bool {
	return m.start >= longestRun && !slices.ContainsFunc(m.tokens[m.start-longestRun:m.start+1], func(t Token) bool { return t.Class != "filler" })
}

// lengths is a set of the lengths that a match can have: bit n stands for n tokens.
type lengths uint64

func (l lengths) shortest() int { return bits.TrailingZeros64(uint64(l)) }
func (l lengths) longest() int  { return bits.Len64(uint64(l)) - 1 }

type matcher struct {
	tokens []Token
	// start is where the rule is being tried, and spans what its labels have matched.
	start int
	spans map[string][2]int
	// first holds where the first match ends, for the terms that look through the whole question.
	first map[*term]int
}

// replace puts a rule's meaning in the place of its match, and returns where that ends.
func (m *matcher) replace(v *Vocabulary, means []string, end int) int {
	var out []Token
	at := m.tokens[m.start].Start
	for _, word := range means {
		if label, copies := strings.CutPrefix(word, "$"); copies {
			if span := m.spans[label]; span[1] > span[0] {
				out, at = append(out, m.tokens[span[0]:span[1]]...), m.tokens[span[1]-1].End
			}
			continue
		}
		if word == "?" {
			out = append(out, Token{Class: ClassUnknown, Text: m.tokens[m.start].Text, Start: at, End: m.tokens[end-1].End})
			continue
		}
		for _, token := range v.Lex(word) {
			token.Start, token.End = at, at
			out = append(out, token)
		}
	}
	for _, token := range m.tokens[m.start:end] {
		if token.Class == ClassNetwork && !slices.Contains(out, token) { // a network may stand anywhere, and is never meant to go
			out = append(out, token)
		}
	}
	m.tokens = slices.Concat(m.tokens[:m.start], out, m.tokens[end:])
	clear(m.first)
	return m.start + len(out)
}

// match returns where a rule's terms end. Each takes as much as it can, but "_" as little.
func (m *matcher) match(terms []term, i int) (end int, ok bool) {
	if len(terms) == 0 {
		return i, true
	}
	t := &terms[0]
	for found := m.term(t, i); found != 0; {
		n := found.longest()
		if t.choices[0].word == "_" {
			n = found.shortest()
		}
		if end, ok = m.match(terms[1:], i+n); ok {
			m.spans[t.label] = [2]int{i, i + n}
			return end, true
		}
		found &^= 1 << n
	}
	return 0, false
}

// extend returns the lengths of the matches from i that continue with a step.
func extend(found lengths, i int, step func(at int) lengths) (longer lengths) {
	for ; found != 0; found &= found - 1 {
		longer |= step(i+found.shortest()) << found.shortest()
	}
	return longer
}

func (m *matcher) term(t *term, i int) (found lengths) {
	if t.test != "" {
		if m.looks(t, i) != (t.test[0] == '!') {
			return 1
		}
		return 0
	}
	for count, reach := 0, lengths(1); reach != 0; count++ {
		if count >= t.min {
			found |= reach
		}
		if count == t.max {
			break
		}
		reach = extend(reach, i, func(at int) lengths {
			if at == m.start {
				return m.once(t, at)
			}
			return m.pastFillers(t, at)
		})
	}
	return found
}

// looks reports whether a term is where its test says.
func (m *matcher) looks(t *term, i int) bool {
	switch strings.TrimPrefix(t.test, "!") {
	case "~":
		return m.firstEnd(t) <= len(m.tokens)
	case "<~":
		return m.firstEnd(t) <= i
	case "<":
		for start := i; ; i-- {
			for j := max(0, i-longestRun/2); j <= i; j++ {
				if m.once(t, j)&(1<<(i-j)) != 0 {
					return true
				}
			}
			if i == 0 || i == start-longestRun || m.tokens[i-1].Class != "filler" {
				return false
			}
		}
	}
	return m.pastFillers(t, i) != 0
}

// firstEnd returns where the first match of a term ends, which is past the tokens if it has none.
func (m *matcher) firstEnd(t *term) int {
	end, known := m.first[t]
	if !known {
		end = len(m.tokens) + 1
		for j := 0; j < min(end, len(m.tokens)); j++ {
			if found := m.once(t, j); found != 0 {
				end = min(end, j+found.shortest())
			}
		}
		m.first[t] = end
	}
	return end
}

func (m *matcher) pastFillers(t *term, i int) lengths {
	for j := i; ; j++ {
		if found := m.once(t, j); found != 0 || j == i+longestRun || j >= len(m.tokens) || m.tokens[j].Class != "filler" {
			return found << (j - i)
		}
	}
}

// once matches any of a term's choices at i.
func (m *matcher) once(t *term, i int) (found lengths) {
	for k := range t.choices {
		switch c := &t.choices[k]; {
		case c.word == "^" && m.breaks(i-1), c.word == "$" && m.breaks(i):
			found |= 1
		case i >= len(m.tokens):
		case c.class != "":
			if m.tokens[i].Class == c.class && (c.meaning == "" || m.tokens[i].Meaning == c.meaning) {
				found |= 1 << 1
			}
		case c.word == "_" && !m.breaks(i):
			found |= 1 << 1
		case c.forms != nil:
			for _, form := range *c.forms {
				found |= m.form(form, i)
			}
		default:
			found |= m.spelt(c.word, i)
		}
	}
	return found
}

func (m *matcher) form(terms []term, i int) lengths {
	found := lengths(1)
	for k := 0; k < len(terms) && found != 0; k++ {
		found = extend(found, i, func(at int) lengths { return m.term(&terms[k], at) })
	}
	return found
}

// breaks reports whether a clause ends at the token at i.
func (m *matcher) breaks(i int) bool {
	if i < 0 || i >= len(m.tokens) {
		return true
	}
	t := &m.tokens[i]
	return t.Class == "link" && t.Meaning != "and" || t.Class == ClassMark && strings.Contains(",.;:?!", t.Meaning)
}

// spelt matches the tokens from i on that spell a word.
func (m *matcher) spelt(word string, i int) lengths {
	for j := i; j < len(m.tokens); j++ {
		rest, ok := cutSpelling(word, m.tokens[j].Text)
		if !ok || j == i && m.sharesText(i) {
			break
		}
		for j+1 < len(m.tokens) && m.sharesText(j+1) {
			j++
		}
		if word = rest; word == "" {
			return 1 << (j + 1 - i)
		}
	}
	return 0
}

// sharesText reports whether a token and the one before it come from one rewritten phrase.
func (m *matcher) sharesText(i int) bool {
	t := &m.tokens[i]
	return i > 0 && t.End > t.Start && m.tokens[i-1].Start == t.Start && m.tokens[i-1].End == t.End
}

// cutSpelling returns what is left of a word after a token's text. Letter case does not
// matter, and an underscore in the word stands for a space or a hyphen.
func cutSpelling(word, text string) (rest string, ok bool) {
	if len(text) > len(word) {
		return word, false
	}
	for i := range len(text) {
		if a, b := word[i], text[i]; a != b && (!isLetter(b) || a != b|0x20) && (a != '_' || b != ' ' && b != '-') {
			return word, false
		}
	}
	rest = word[len(text):]
	if rest != "" && isLetter(rest[0]) && isLetter(at(text, len(text)-1)) { // only part of a word
		return word, false
	}
	return strings.TrimPrefix(rest, "_"), true
}
