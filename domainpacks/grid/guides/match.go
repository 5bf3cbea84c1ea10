package guides

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"capstone/domainpacks/grid/planner/vocabulary"
)

var topics = sync.OnceValue(func() *vocabulary.Phrases {
	phrases := vocabulary.NewPhrases(3000)
	data, _ := files.ReadFile("topics.yaml") // embedded
	phrases.Load(data)
	return phrases
})

// maxTopics is the most guides that one answer quotes.
const maxTopics = 3

// signs is what a question's phrases say about it. topics.yaml explains the classes and cues.
type signs struct {
	// terms holds the guides named, in order, and classes the classes of all phrases.
	terms, plainwords []string
	classes           []vocabulary.Class
	cues              []string
	// termCount counts a guide as often as it is named.
	termCount int
	values    bool
}

func (s signs) has(class vocabulary.Class) bool { return slices.Contains(s.classes, class) }

func (s signs) cued(cues ...string) bool {
	return slices.ContainsFunc(cues, func(cue string) bool { return slices.Contains(s.cues, cue) })
}

func isTerm(t vocabulary.Token) bool {
	return t.Class == "idea" || t.Class == "study" || t.Class == "topic"
}

func read(tokens []vocabulary.Token) (s signs) {
	for i, token := range tokens {
		s.classes = append(s.classes, token.Class)
		next := tokens[min(i+1, len(tokens)-1)]
		switch {
		case isTerm(token):
			s.termCount++
			for topic := range strings.FieldsSeq(token.Meaning) {
				if !slices.Contains(s.terms, topic) {
					s.terms = append(s.terms, topic)
				}
			}
		case token.Class == "plainword" && !slices.Contains(s.plainwords, token.Meaning):
			s.plainwords = append(s.plainwords, token.Meaning)
		case token.Class == "values":
			opens := i == 0 || tokens[i-1].Class == vocabulary.ClassMark
			s.values = s.values || token.Meaning == "values" || opens
		case token.Class != "cue":
		case (token.Meaning == "bare" || token.Meaning == "does") && isTerm(next):
			s.cues = append(s.cues, "plain") // "What is loading?" asks for a definition, and "what is the loading?" for a value.
		default:
			s.cues = append(s.cues, token.Meaning)
		}
	}
	return s
}

// Match returns the topics that answer a question about an idea, the best first. Readable says that the
// question also reads as a study. Plainly is set if it could not be a request for a network's values.
func Match(question string, readable bool) (found []string, plainly bool) {
	text := vocabulary.Normalise(question)
	words := vocabulary.Builtin().Lex(text)
	if slices.ContainsFunc(words, func(t vocabulary.Token) bool { return t.Class == vocabulary.ClassNetwork }) {
		return nil, false
	}
	tokens := topics().Lex(text)
	s := read(tokens)
	plainly = s.cued("plain", "defines")
	asks := len(s.cues) > 0
	switch {
	case s.has("veto"), particular(words, tokens), s.values && !plainly:
		return nil, false
	case len(s.terms) == 0 && s.cued("defines"):
		s.terms = s.plainwords
	case plainly, s.cued("possible", "does"), s.has("idea") && (asks || !readable), s.has("study") && asks && !readable:
	case asks && s.termCount > 1 && !readable && len(s.terms) == 1: // "what are Ik'' and ip in a short circuit?"
	default:
		return nil, false
	}
	// Nearly every topic is part of a power flow, so that guide comes last, and never third.
	if i := slices.Index(s.terms, "power-flow"); i >= 0 && len(s.terms) > 1 {
		if s.terms = slices.Delete(s.terms, i, i+1); len(s.terms) == 1 {
			s.terms = append(s.terms, "power-flow")
		}
	}
	return s.terms[:min(len(s.terms), maxTopics)], plainly
}

// particular reports whether a question is about one network, element or event, which no guide knows.
func particular(words, terms []vocabulary.Token) bool {
	for i, word := range words {
		if slices.ContainsFunc(terms, func(t vocabulary.Token) bool { return isTerm(t) && t.Start <= word.Start && word.End <= t.End }) {
			continue
		}
		before, after := words[max(i-1, 0)], words[min(i+1, len(words)-1)]
		unknown := word.Class == vocabulary.ClassUnknown
		proper := unknown && i > 0 && before.Class != vocabulary.ClassMark && unicode.IsUpper(rune(word.Text[0])) && word.Text != strings.ToUpper(word.Text)
		numbered := word.Class == vocabulary.ClassNumber && word.Text == word.Meaning && (before.Class == "kind" || before.Class == vocabulary.ClassTag || before.Meaning == "index" || before.Meaning == "name")
		foreign := word.Class == "outside" && !slices.Contains([]string{"reliability", "insulation", "可靠性", "绝缘"}, strings.ToLower(word.Text)) || word.Meaning == "unregistered"
		regional := unknown && (after.Text == "电网" && i > 0 && before.Class == vocabulary.ClassUnknown || strings.EqualFold(before.Text, "the") && slices.Contains([]string{"grid", "network", "feeder", "substation"}, after.Text))
		sized := word.Class == "unit" && before.Class == vocabulary.ClassNumber && word.Meaning != "percent" && word.Meaning != "p.u." && word.Meaning != "kV"
		if proper || sized || numbered || foreign || regional || word.Class == vocabulary.ClassName && word.Text == word.Meaning {
			return true
		}
	}
	return false
}
