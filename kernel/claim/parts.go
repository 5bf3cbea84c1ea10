package claim

import (
	"fmt"
	"strings"
)

// Part is a stretch of an answer's text: a claim's value, or the words between two.
type Part struct {
	Text  string `json:"text"`
	Claim *Claim `json:"claim,omitzero"`
}

// Parts fills the slots of a text, and lists what is wrong with those that it cannot fill.
func (find Sources) Parts(text, language string) (parts []Part, problems []string) {
	words, done := wordsFor(language), 0
	for _, span := range slotPattern.FindAllStringIndex(text, -1) {
		slot := text[span[0]:span[1]]
		parts, done = append(parts, Part{Text: text[done:span[0]]}), span[1]
		target, cited := targetOf(slot)
		facts, err := find.Resolve(target)
		if err != nil {
			problems = append(problems, fmt.Sprintf("slot %s: %v", slot, err))
		}
		if cited {
			parts = append(parts, words.cite(facts)...)
		} else {
			parts = append(parts, words.list(facts)...)
		}
		// A unit that ends in a dot ends the sentence too.
		if n := len(parts) - 1; strings.HasSuffix(parts[n].Text, ".") && strings.HasPrefix(text[done:], ".") {
			done++
		}
	}
	return append(parts, Part{Text: text[done:]}), problems
}

func (w words) list(facts []Fact) (parts []Part) {
	if len(facts) == 0 {
		return []Part{{Text: w.none}}
	}
	for _, fact := range facts {
		parts = append(parts, Part{Text: w.separator}, Part{w.show(fact), &fact.Claim})
	}
	return parts[1:]
}

// cite lists the first few facts with their labels, each on one line.
func (w words) cite(facts []Fact) (parts []Part) {
	const shown = 10
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	start := "- "
	for _, fact := range facts[:min(len(facts), shown)] {
		parts = append(parts, Part{Text: start + oneLine(fact.Label) + ": "}, Part{oneLine(w.show(fact)), &fact.Claim})
		start = "\n- "
	}
	if len(facts) > shown {
		parts = append(parts, Part{Text: "\n- …"})
	}
	return parts
}
