package guides

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"capstone/domainpacks/grid/planner/vocabulary"
)

var topics = sync.OnceValue(func() *vocabulary.Phrases {
	phrases := vocabulary.NewPhrases(1000)
	data, _ := files.ReadFile("topics.yaml") // embedded
	phrases.Load(data)
	return phrases
})

// maxTopics is the most guides that one answer quotes.
const maxTopics = 2

// Match returns the topics that answer a question about an idea, the best first. Plainly
// is set if the question could not also be a request for a network's values.
func Match(question string) (found []string, plainly bool) {
	text := vocabulary.Normalise(question)
	words := vocabulary.Builtin().Lex(text)
	if particular(words) {
		return nil, false
	}
	cued, asked, terms := false, false, 0
	tokens := topics().Lex(text)
	for i, token := range tokens {
		switch token.Class {
		case "topic":
			if terms++; !slices.Contains(found, token.Meaning) {
				found = append(found, token.Meaning)
			}
		case "cue":
			// "What is loading?" asks for a definition, and "what is the loading?" for a value.
			bare := (token.Meaning == "bare" || token.Meaning == "does") && i+1 < len(tokens) && tokens[i+1].Class == "topic"
			plainly = plainly || token.Meaning == "plain" || bare
			cued, asked = cued || token.Meaning != "bare" || bare, true
		}
	}
	cued = cued || asked && terms > 1 && len(found) == 1 // "what is the voltage factor in IEC 60909?"
	if !cued || !plainly && slices.ContainsFunc(tokens, func(t vocabulary.Token) bool { return t.Class == "values" }) {
		return nil, false
	}
	// Nearly every topic is part of a power flow, so that guide comes last.
	if i := slices.Index(found, "power-flow"); i >= 0 && len(found) > 1 {
		found = append(slices.Delete(found, i, i+1), "power-flow")
	}
	return found[:min(len(found), maxTopics)], plainly
}

// particular reports whether a question is about one network, element or event, which no guide knows.
func particular(words []vocabulary.Token) bool {
	for i, word := range words {
		before := words[max(i-1, 0)]
		proper := word.Class == vocabulary.ClassUnknown && i > 0 && before.Class != vocabulary.ClassMark && unicode.IsUpper(rune(word.Text[0])) && word.Text != strings.ToUpper(word.Text)
		numbered := word.Class == vocabulary.ClassNumber && word.Text == word.Meaning && (before.Class == "kind" || before.Class == vocabulary.ClassTag || before.Meaning == "index" || before.Meaning == "name")
		foreign := word.Class == "outside" && (word.Meaning != "dynamics" || !strings.EqualFold(word.Text, "stability") || before.Meaning != "voltage")
		regional := before.Class == vocabulary.ClassUnknown && word.Text == "电网"
		sized := word.Class == "unit" && before.Class == vocabulary.ClassNumber && word.Meaning != "percent" && word.Meaning != "p.u."
		if proper || sized || numbered || foreign || regional || word.Class == vocabulary.ClassNetwork || word.Class == vocabulary.ClassName && word.Text == word.Meaning {
			return true
		}
	}
	return false
}
