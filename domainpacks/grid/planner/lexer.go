package planner

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// token is a phrase of the vocabulary, a number, or a word that is neither.
type token struct{ class, meaning, text string }

const (
	classNumber  = "number"
	classUnknown = "unknown"
)

var wordPattern = regexp.MustCompile(`^(?:[a-z][a-z0-9_]*|\d+(?:\.\d+)?|.)`)

// lex splits a question, taking the longest phrase at each place.
func (p *Planner) lex(question string) (tokens []token) {
	text := strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(question))), " ")
	for text != "" {
		next := p.phraseAt(text)
		if next.text == "" {
			word := wordPattern.FindString(text)
			next = token{classUnknown, word, word}
			if unicode.IsDigit(rune(word[0])) {
				next.class = classNumber
			} else if strings.ContainsAny(word, " ,.?:;。、") {
				next.class = "filler"
			}
		}
		if next.class != "filler" {
			tokens = append(tokens, next)
		}
		text = text[len(next.text):]
	}
	return tokens
}

func (p *Planner) phraseAt(text string) token {
	inWord := func(c byte) bool { return c < utf8.RuneSelf && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))) }
	for n := min(len(text), 64); n > 0; n-- {
		if found, ok := p.phrases[text[:n]]; ok && (n == len(text) || !inWord(text[n-1]) || !inWord(text[n])) {
			return found
		}
	}
	return token{}
}
