package planner

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/vocabulary"
)

// A user's network has names that the vocabulary splits or misreads: "Farm Feeder", "Houses", "1号机".
// So the network is asked which stretches of the question are its names, and those are put in quotes.

// namedKinds are the tables whose elements a question can name.
var namedKinds = []string{"switch", "bus", "line", "trafo", "trafo3w", "load", "gen", "sgen", "ext_grid", "shunt", "storage"}

// piece matches what a name is made of: a word, a number or one Chinese character. Quoted text is in no name.
var piece = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|\p{Han}|[\p{Latin}\d]+(\.\d+)*`) })

// longestName is the most pieces in a name.
const longestName = 12

// stretch is a part of the question that may be a name, with the tables that have it.
type stretch struct {
	start, end int
	kinds      []string
}

// isSymbol reports whether a token is one that has capitals of its own: "MW", "DC", "OPF", "Q".
func isSymbol(t vocabulary.Token) bool {
	return slices.Contains([]vocabulary.Class{"unit", "method", vocabulary.ClassAnalysis, vocabulary.ClassQuantity}, t.Class)
}

// mayHoldName reports whether a question that could be read might still have had a name taken for other words.
func (s *session) mayHoldName() bool {
	tokens := s.words.Lex(s.question)
	for i, t := range tokens {
		opens := i == 0 || tokens[i-1].Class == vocabulary.ClassMark
		numbered := t.Class == vocabulary.ClassNumber && !opens && tokens[i-1].Class == "kind" && !isTableWord(tokens[i-1])
		explained := isSymbol(t) || t.Text == "I" || t.Class == "letter" && !opens && tokens[i-1].Class == "phase"
		if numbered || strings.Contains(t.Text, "号") || !explained && strings.ToLower(t.Text) != t.Text && (!opens || t.Class == "kind" && !isTableWord(t)) {
			return true
		}
	}
	return false
}

// isTableWord tells "line" and "gen", after which a number is an index, from "Wind" and "Cable", which may start a name.
func isTableWord(t vocabulary.Token) bool {
	word, names := strings.ToLower(t.Text), kindNames[t.Meaning]
	return t.Class == "kind" && (word == t.Meaning || slices.Contains(names[:], word))
}

// quoteNames returns the question with the names of the user's network in quotes, each after its kind.
func (s *session) quoteNames() string {
	names := s.namesIn(s.question)
	rest := s.question
	for _, name := range slices.Backward(names) {
		rest = rest[:name.start] + rest[name.end:]
	}
	s.chinese = isChinese(rest)
	question := s.question
	for _, name := range slices.Backward(names) {
		before, after := question[:name.start], question[name.end:]
		lead, kind := s.kindsAround(before, after)
		word := ""
		switch {
		case lead != nil:
		case kind != nil && slices.Contains(name.kinds, kind.Meaning): // "the Coupler switch"
			word, after = kind.Text, after[kind.End:]
		case len(name.kinds) == 1:
			word, _, _ = strings.Cut(s.kind(name.kinds[0]), "（")
		}
		question = before + " " + word + ` "` + question[name.start:name.end] + `" ` + after
	}
	return question
}

// kindsAround returns the word that introduces a name, as "bus" and "named" do, and the kind that follows it.
func (s *session) kindsAround(before, after string) (lead, kind *vocabulary.Token) {
	if tokens := s.words.Lex(before); len(tokens) > 0 {
		if last := &tokens[len(tokens)-1]; last.Class == "kind" || last.Meaning == "name" {
			lead = last
		}
	}
	if tokens := s.words.Lex(after); len(tokens) > 0 && tokens[0].Class == "kind" {
		kind = &tokens[0]
	}
	return lead, kind
}

// namesIn returns the stretches of a text that are names, in order. Of two that overlap, it keeps the longer.
func (s *session) namesIn(text string) (names []stretch) {
	network, ok := s.usersNetwork()
	if !ok {
		return nil
	}
	var all []stretch
	var texts []string
	pieces := piece().FindAllStringIndex(text, -1)
	for i, first := range pieces {
		for _, last := range pieces[i:min(len(pieces), i+longestName)] {
			if text[last[0]] == '"' {
				break
			}
			all, texts = append(all, stretch{start: first[0], end: last[1]}), append(texts, text[first[0]:last[1]])
		}
	}
	var lookups []any
	for _, kind := range namedKinds {
		in := protocol.ModelAggregation{InContext: network}
		in.Dataset, in.Filters = "network."+kind, []protocol.Filter{{Field: "name", Operator: "in", Value: texts}}
		in.GroupBy, in.Metrics = []string{"name"}, []protocol.Metric{{Field: "index", Operation: "count", Alias: "count"}}
		lookups = append(lookups, in)
	}
	kinds := map[string][]string{}
	for i, found := range s.tryAll("model.aggregate", lookups...) {
		for _, row := range found.at("rows").items() {
			kinds[row.at("name").text()] = append(kinds[row.at("name").text()], namedKinds[i])
		}
	}
	slices.SortStableFunc(all, func(a, b stretch) int { return cmp.Compare(b.end-b.start, a.end-a.start) })
	for _, name := range all {
		name.kinds = kinds[text[name.start:name.end]]
		overlaps := func(other stretch) bool { return name.start < other.end && other.start < name.end }
		if name.kinds != nil && !slices.ContainsFunc(names, overlaps) && s.standsOut(text, name) {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, func(a, b stretch) int { return a.start - b.start })
	return names
}

// standsOut reports whether a name can only be meant as one. "12" and "Line 3" stay indices, and one
// word of the vocabulary needs a capital that nothing else explains, or its kind beside it.
func (s *session) standsOut(text string, name stretch) bool {
	written := text[name.start:name.end]
	tokens := s.words.Lex(written)
	unlisted := func(t vocabulary.Token) bool {
		return t.Class == vocabulary.ClassUnknown || t.Class == vocabulary.ClassName
	}
	plain := !strings.ContainsFunc(written, func(r rune) bool { return r != ' ' && !unicode.IsLower(r) })
	switch {
	case !strings.ContainsFunc(written, unicode.IsLetter), len(tokens) == 2 && isTableWord(tokens[0]) && tokens[1].Class == vocabulary.ClassNumber:
		return false
	case slices.ContainsFunc(tokens, unlisted):
		return true
	case plain:
		return false
	case len(tokens) > 1 || strings.Contains(written, " "):
		return true
	}
	lead, kind := s.kindsAround(text[:name.start], text[name.end:])
	own := func(t *vocabulary.Token) bool { return t != nil && slices.Contains(name.kinds, t.Meaning) }
	before := strings.TrimSpace(text[:name.start])
	opens := strings.TrimRight(before, ".?!:") != before || before == ""
	return !isChinese(written) && (own(lead) || own(kind) || strings.HasSuffix(before, " at") || !opens && !isSymbol(tokens[0]) && tokens[0].Class != "kind")
}

// usersNetwork returns the network that the turn will be about, if that is a file of the user's.
func (s *session) usersNetwork() (protocol.InContext, bool) {
	named := s.Named
	for _, t := range s.words.Lex(s.question) {
		if t.Class == vocabulary.ClassNetwork {
			named = t.Meaning
		}
	}
	id := s.preferFile(named)
	if id == "" {
		return s.context(unedited), s.isUsers()
	} else if !strings.HasPrefix(id, protocol.FilePrefix) {
		return protocol.InContext{}, false
	}
	opened := s.try("context.open", protocol.OpenContext{ModelID: id})
	return opened.context(), opened.fault == nil
}
