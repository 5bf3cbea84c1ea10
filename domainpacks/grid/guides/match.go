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
	// termCount counts the terms other than "power flow".
	termCount int
	values    bool
}

func (s signs) has(class vocabulary.Class) bool { return slices.Contains(s.classes, class) }

func (s signs) cued(cues ...string) bool {
	return slices.ContainsFunc(cues, func(cue string) bool { return slices.Contains(s.cues, cue) })
}

func isTerm(t vocabulary.Token) bool {
	return t.Class == "idea" || t.Class == "study" || t.Class == "topic" || t.Class == "measure"
}

// generic reports whether the term at i is spoken of as a kind of thing: "does a load flow …", "is ip …",
// or, in a question that says no more, "what is the slack bus?".
func generic(tokens []vocabulary.Token, i int) bool {
	before := func(n int) string {
		if i < n {
			return ""
		}
		return tokens[i-n].Meaning
	}
	rest := tokens[i+1:]
	last := len(rest) == 0 || rest[0].Class == vocabulary.ClassMark || len(rest) > 1 && rest[1].Meaning == "indefinite" // "… of a feeder"
	return before(1) == "indefinite" || before(1) == "verb" && i == 1 ||
		before(1) == "definite" && before(2) == "bare" && last && tokens[i].Class != "measure"
}

func read(tokens []vocabulary.Token) (s signs) {
	for i, token := range tokens {
		s.classes = append(s.classes, token.Class)
		next := tokens[min(i+1, len(tokens)-1)]
		switch {
		case isTerm(token):
			if token.Meaning != "power-flow" {
				s.termCount++
			}
			if generic(tokens, i) {
				s.cues = append(s.cues, "generic")
			}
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
	text := strings.ReplaceAll(vocabulary.Normalise(question), `"`, " ") // a term is often quoted
	words := vocabulary.Builtin().Lex(text)
	if slices.ContainsFunc(words, func(t vocabulary.Token) bool { return t.Class == vocabulary.ClassNetwork }) {
		return nil, false
	}
	tokens := topics().Lex(text)
	s := read(tokens)
	plainly = s.cued("plain", "defines")
	asks := s.cued("asks", "bare", "verb")
	switch {
	case s.has("veto"), particular(words, tokens), (s.values && !s.has("idea") || resized(words)) && !plainly:
		return nil, false
	case len(s.terms) == 0 && (s.cued("defines") || (plainly || s.cued("general")) && electrical(words, tokens)):
		s.terms = s.plainwords[:min(len(s.plainwords), 2)]
	case plainly, s.cued("possible", "general", "does"), s.has("idea"), asks && s.cued("generic"):
	case asks && !readable && (s.has("study") || (s.has("topic") || s.has("measure") && s.has("article")) && electrical(words, tokens)):
	case asks && s.termCount > 1 && (!readable || !s.has("definite")): // "does DC power flow have losses?"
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

// prose is the text of every guide.
var prose = sync.OnceValue(func() string {
	var text strings.Builder
	for _, guide := range All() {
		text.WriteString(strings.ToLower(guide.Text))
	}
	return text.String()
})

// within reports whether a word is part of one of the phrases that pass a test.
func within(word vocabulary.Token, phrases []vocabulary.Token, test func(vocabulary.Token) bool) bool {
	return slices.ContainsFunc(phrases, func(t vocabulary.Token) bool { return test(t) && t.Start <= word.Start && word.End <= t.End })
}

// electrical reports whether a question has no word that is foreign to the planner and the guides.
func electrical(words, phrases []vocabulary.Token) bool {
	return !slices.ContainsFunc(words, func(word vocabulary.Token) bool {
		known := within(word, phrases, func(t vocabulary.Token) bool { return t.Class != vocabulary.ClassUnknown })
		return word.Class == vocabulary.ClassUnknown && !known && !strings.Contains(prose(), word.Meaning)
	})
}

// resized reports whether a question changes something by a stated amount, which wants a calculation.
func resized(words []vocabulary.Token) bool {
	for i, word := range words[:max(len(words)-1, 0)] {
		if word.Class == vocabulary.ClassNumber && words[i+1].Meaning == "percent" {
			return slices.ContainsFunc(words, func(t vocabulary.Token) bool { return t.Class == "action" })
		}
	}
	return false
}

// particular reports whether a question is about one network, element or event, which no guide knows.
func particular(words, terms []vocabulary.Token) bool {
	for i, word := range words {
		if word.Class != "unit" && within(word, terms, isTerm) {
			continue
		}
		before, after := words[max(i-1, 0)], words[min(i+1, len(words)-1)]
		unknown := word.Class == vocabulary.ClassUnknown
		proper := unknown && i > 0 && before.Class != vocabulary.ClassMark && unicode.IsUpper(rune(word.Text[0])) && word.Text != strings.ToUpper(word.Text)
		numbered := word.Class == vocabulary.ClassNumber && word.Text == word.Meaning && !strings.Contains(word.Text, ".") && (before.Class == "kind" || before.Class == vocabulary.ClassTag || before.Meaning == "index" || before.Meaning == "name")
		foreign := word.Class == "outside" && !slices.Contains([]string{"reliability", "insulation", "可靠性", "绝缘"}, strings.ToLower(word.Text)) || word.Meaning == "unregistered"
		regional := unknown && (after.Text == "电网" && i > 0 && before.Class == vocabulary.ClassUnknown || strings.EqualFold(before.Text, "the") && slices.Contains([]string{"grid", "network", "feeder", "substation"}, after.Text))
		sized := word.Class == "unit" && before.Class == vocabulary.ClassNumber && word.Meaning != "percent" && word.Meaning != "p.u." && word.Meaning != "times"
		if proper || sized || numbered || foreign || regional || word.Class == vocabulary.ClassName && word.Text == word.Meaning {
			return true
		}
	}
	return false
}
