package vocabulary

import (
	"slices"
	"strings"
	"sync"
)

// longestRun is the most tokens that one term of a pattern repeats over.
const longestRun = 14

// term is one word of a pattern. data/en/patterns.yaml explains the notation.
type term struct {
	label    string
	choices  []string
	test     string // the marks before a term that only looks, such as !>
	min, max int
}

type rule struct {
	terms []term
	means []string
}

type patterns struct {
	parts map[string][][]term
	rules []rule
}

var (
	englishPatterns = sync.OnceValue(func() patterns { return loadPatterns("en") })
	chinesePatterns = sync.OnceValue(func() patterns { return loadPatterns("zh") })
)

func loadPatterns(language string) (p patterns) {
	var data struct {
		Parts map[string][]string
		Rules string
	}
	Decode(file(language+"/patterns"), &data)
	p.parts = map[string][][]term{}
	for name, forms := range data.Parts {
		for _, form := range forms {
			p.parts["@"+name] = append(p.parts["@"+name], terms(form))
		}
	}
	for line := range strings.Lines(data.Rules) {
		if said, means, isRule := strings.Cut(line, "=>"); isRule {
			p.rules = append(p.rules, rule{terms(said), strings.Fields(means)})
		}
	}
	return p
}

func terms(pattern string) (out []term) {
	for word := range strings.FieldsSeq(pattern) {
		t := term{min: 1, max: 1}
		if len(word) > 2 && word[1] == '=' {
			t.label, word = word[:1], word[2:]
		}
		rest := strings.TrimLeft(word, "!~<>")
		t.test, word = word[:len(word)-len(rest)], strings.TrimRight(rest, "?*+")
		switch rest[len(word):] {
		case "?":
			t.min = 0
		case "*":
			t.min, t.max = 0, longestRun
		case "+":
			t.max = longestRun
		}
		t.choices = strings.Split(word, "|")
		out = append(out, t)
	}
	return out
}

// Rephrase turns the constructions of patterns.yaml into the plainer ones that they mean.
func (v *Vocabulary) Rephrase(tokens []Token) []Token {
	own := englishPatterns
	if slices.ContainsFunc(tokens, func(t Token) bool { return isHan(t.Text) }) {
		own = chinesePatterns
	}
	m := &matcher{patterns: own(), tokens: tokens, spans: map[string][2]int{}, found: map[*term]bool{}}
	m.survey()
	for _, r := range m.rules {
		for i, possible := 0, !slices.ContainsFunc(r.terms, m.lacks); possible && i < len(m.tokens); i++ {
			clear(m.spans)
			m.start = i
			m.sequence(r.terms, i, func(end int) bool {
				i = max(i, m.replace(v, r.means, end)-1)
				return true
			})
		}
	}
	return m.tokens
}

// matcher backtracks: each method calls then with the end of each match, until it returns true.
type matcher struct {
	patterns
	tokens []Token
	start  int
	spans  map[string][2]int // by label
	found  map[*term]bool    // of the terms that look at the whole question
	// said is the tokens' text in lower case, and classes their classes and meanings as terms name them.
	said    string
	classes map[string]bool
}

func (m *matcher) survey() {
	var said strings.Builder
	m.classes = make(map[string]bool, 2*len(m.tokens))
	for _, t := range m.tokens {
		said.WriteString(strings.ToLower(t.Text))
		m.classes["."+string(t.Class)], m.classes["."+string(t.Class)+"."+t.Meaning] = true, true
	}
	m.said = said.String()
}

// lacks reports whether a term must match and plainly cannot, which rules out most patterns at a glance.
func (m *matcher) lacks(t term) bool {
	return t.min > 0 && !strings.HasPrefix(t.test, "!") && !slices.ContainsFunc(t.choices, func(choice string) bool {
		if choice[0] == '.' {
			return m.classes[choice]
		}
		word, _, _ := strings.Cut(strings.ToLower(choice), "_")
		return strings.ContainsAny(choice[:1], "@^$_") || strings.Contains(m.said, word)
	})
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
	clear(m.found)
	m.survey()
	return m.start + len(out)
}

func (m *matcher) sequence(terms []term, i int, then func(int) bool) bool {
	if len(terms) == 0 {
		return then(i)
	}
	t := &terms[0]
	if t.test != "" {
		return m.looks(t, i) != (t.test[0] == '!') && m.sequence(terms[1:], i, then)
	}
	return m.repeat(t, i, 0, func(end int) bool {
		if t.label != "" {
			m.spans[t.label] = [2]int{i, end}
		}
		return m.sequence(terms[1:], end, then)
	})
}

// looks reports whether a term is where its test says.
func (m *matcher) looks(t *term, i int) bool {
	anyEnd := func(int) bool { return true }
	switch strings.TrimPrefix(t.test, "!") {
	case "<~":
		for j := range i {
			if m.choose(t, j, func(end int) bool { return end <= i }) {
				return true
			}
		}
		return false
	case "~":
		found, known := m.found[t]
		for j := 0; !known && !found && j < len(m.tokens); j++ {
			found = m.choose(t, j, anyEnd)
		}
		m.found[t] = found
		return found
	case "<":
		for ; i > 0; i-- {
			for j := max(0, i-longestRun/2); j <= i; j++ {
				if m.choose(t, j, func(end int) bool { return end == i }) {
					return true
				}
			}
			if m.tokens[i-1].Class != "filler" {
				return false
			}
		}
		return slices.Contains(t.choices, "^")
	}
	return m.skip(t, i, anyEnd)
}

// repeat matches a term as often as it can, but "_" as seldom.
func (m *matcher) repeat(t *term, i, count int, then func(int) bool) bool {
	more := func(end int) bool { return m.repeat(t, end, count+1, then) }
	switch enough := count >= t.min; {
	case t.choices[0] == "_":
		return enough && then(i) || count < t.max && m.choose(t, i, more)
	case count < t.max && (i == m.start && m.choose(t, i, more) || i != m.start && m.skip(t, i, more)):
		return true
	default:
		return enough && then(i)
	}
}

// skip matches a term after any fillers.
func (m *matcher) skip(t *term, i int, then func(int) bool) bool {
	for j := i; j < i+longestRun; j++ {
		matched := false
		if m.choose(t, j, func(end int) bool { matched = true; return then(end) }) {
			return true
		} else if matched || j >= len(m.tokens) || m.tokens[j].Class != "filler" {
			break
		}
	}
	return false
}

func (m *matcher) choose(t *term, i int, then func(int) bool) bool {
	breaks := func(j int) bool {
		return j < 0 || j >= len(m.tokens) || m.tokens[j].Class == "link" && m.tokens[j].Meaning != "and" || m.tokens[j].Class == ClassMark && strings.Contains(",.;:?!", m.tokens[j].Meaning)
	}
	return slices.ContainsFunc(t.choices, func(choice string) bool {
		switch {
		case choice == "^":
			return breaks(i-1) && then(i)
		case choice == "$":
			return breaks(i) && then(i)
		case i >= len(m.tokens):
			return false
		case choice == "_":
			return !breaks(i) && then(i+1)
		case choice[0] == '@':
			return slices.ContainsFunc(m.parts[choice], func(form []term) bool { return m.sequence(form, i, then) })
		case choice[0] == '.':
			class, meaning, narrow := strings.Cut(choice[1:], ".")
			return string(m.tokens[i].Class) == class && (!narrow || m.tokens[i].Meaning == meaning) && then(i+1)
		}
		end := m.spelt(choice, i)
		return end > i && then(end)
	})
}

// spelt returns the end of the tokens from i on that spell a word, or i.
func (m *matcher) spelt(word string, i int) int {
	for j := i; j < len(m.tokens); j++ {
		rest, ok := cutSpelling(word, m.tokens[j].Text)
		if !ok || j == i && m.sharesText(i) {
			break
		}
		for j+1 < len(m.tokens) && m.sharesText(j+1) {
			j++
		}
		if word = rest; word == "" {
			return j + 1
		}
	}
	return i
}

// sharesText reports whether a token and the one before it come from one rewritten phrase.
func (m *matcher) sharesText(i int) bool {
	t := m.tokens[i]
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
