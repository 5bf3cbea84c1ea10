package vocabulary

import (
	"slices"
	"strings"
	"sync"
)

// senses holds, for each subject of senses.yaml, the phrases that have a meaning of their own there.
var senses = sync.OnceValue(func() map[string]func() *Phrases {
	var subjects map[string]map[string]string
	Decode(file("senses"), &subjects)
	lazy := map[string]func() *Phrases{}
	for subject, meanings := range subjects {
		lazy[subject] = sync.OnceValue(func() *Phrases {
			phrases := NewPhrases(1000)
			for meaning, list := range meanings {
				phrases.Add(classRewrite, meaning, list)
			}
			return phrases
		})
	}
	return lazy
})

// Within reads the tokens of a text again, with the senses that words have in questions on
// one subject. A sense replaces whole tokens, so a longer phrase of the vocabulary still wins.
func (v *Vocabulary) Within(subject, text string, tokens []Token) (out []Token) {
	phrases, atoms := senses()[subject](), split(nil, text)
	for len(tokens) > 0 {
		for len(atoms) > 0 && atoms[0].start < tokens[0].Start {
			atoms = atoms[1:]
		}
		meaning, n := phrases.spanning(atoms, tokens)
		if n == 0 {
			out, tokens = append(out, tokens[0]), tokens[1:]
			continue
		}
		start, end := tokens[0].Start, tokens[n-1].End
		for _, part := range v.sense(meaning) {
			out = append(out, Token{Class: part.Class, Meaning: part.Meaning, Text: text[start:end], Start: start, End: end, Plural: part.Plural})
		}
		tokens = tokens[n:]
	}
	return out
}

// sense returns the tokens for a meaning of senses.yaml: words of the vocabulary, or CLASS=MEANING.
func (v *Vocabulary) sense(meaning string) []Token {
	if class, own, direct := strings.Cut(meaning, "="); direct {
		return []Token{{Class: Class(class), Meaning: own}}
	}
	return v.Lex(meaning)
}

// spanning finds the longest phrase that the atoms start with and that ends where a token does.
// It returns how many tokens that covers.
func (p *Phrases) spanning(atoms []atom, tokens []Token) (meaning string, n int) {
	var node int32
	for _, a := range atoms {
		var e entry
		if node, e = p.step(node, a.text); node == 0 || a.kind == quotedAtom {
			break
		}
		covered := slices.IndexFunc(tokens, func(t Token) bool { return t.End > a.end })
		if covered < 0 {
			covered = len(tokens)
		}
		if e.class != "" && covered > 0 && tokens[covered-1].End == a.end {
			meaning, n = e.meaning, covered
		}
	}
	return meaning, n
}
