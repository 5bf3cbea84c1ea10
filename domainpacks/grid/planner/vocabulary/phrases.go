package vocabulary

import (
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Class is the part that a phrase plays in a question.
type Class string

// The classes that do not come from a heading of words.yaml or fillers.yaml.
const (
	ClassQuantity Class = "quantity"
	ClassAnalysis Class = "analysis"
	ClassNetwork  Class = "network"
	ClassTag      Class = "tag"
	ClassNumber   Class = "number"
	// ClassName is text in quotes, or an identifier such as S1.
	ClassName Class = "name"
	// ClassMark is punctuation.
	ClassMark    Class = "mark"
	ClassUnknown Class = "unknown"
	classRewrite Class = "rewrite"
)

// Token is a phrase of the vocabulary, a number, a name, a mark or an unknown word.
type Token struct {
	Class   Class
	Meaning string
	// Text is the token as it was written, from Start to End of the normalised question.
	Text       string
	Start, End int
	Plural     bool
}

type entry struct {
	class   Class
	meaning string
}

// Phrases finds the longest known phrase at each place in a text.
type Phrases struct {
	// entries has a key for each phrase and, with no class, for each beginning of one.
	entries map[string]entry
	words   map[string]bool
	// Clashes lists the phrases that were given two meanings.
	Clashes []string
}

// NewPhrases returns an empty set.
func NewPhrases() *Phrases {
	return &Phrases{entries: map[string]entry{}, words: map[string]bool{}}
}

// Add gives a meaning to a list of phrases, written as in words.yaml.
func (p *Phrases) Add(class Class, meaning, list string) {
	for pattern := range strings.SplitSeq(list, ",") {
		for _, phrase := range Expand(pattern) {
			p.add(entry{class, meaning}, phrase)
		}
	}
}

func (p *Phrases) add(e entry, phrase string) {
	key := ""
	for _, a := range split(phrase) {
		if _, ok := p.entries[key]; !ok {
			p.entries[key] = entry{}
		}
		if key += a.text + " "; a.kind == wordAtom {
			p.words[a.text] = true
		}
	}
	if key == "" {
		return
	}
	if old := p.entries[key]; old.class != "" && old != e {
		p.Clashes = append(p.Clashes, key+"is "+string(old.class)+" "+old.meaning+" and "+string(e.class)+" "+e.meaning)
	}
	p.entries[key] = e
}

// Expand spells out the choices in a pattern such as "(ac|dc|) power flow".
func Expand(pattern string) (phrases []string) {
	before, rest, found := strings.Cut(pattern, "(")
	if !found {
		return []string{pattern}
	}
	choices, after, _ := strings.Cut(rest, ")")
	for _, tail := range Expand(after) {
		for choice := range strings.SplitSeq(choices, "|") {
			phrases = append(phrases, before+choice+tail)
		}
	}
	return phrases
}

var lookalikes = strings.NewReplacer("′′", "''", "′", "'", "’", "'", "‘", "'", "“", `"`, "”", `"`, "「", `"`, "」", `"`,
	"−", "-", "–", "-", "‐", "-", "—", ",", "。", ".", "【", "(", "】", ")", "[", "(", "]", ")", "**", "", "\n", ". ")

// Normalise gives each mark one spelling. Tokens point into its result.
func Normalise(question string) string { return lookalikes.Replace(norm.NFKC.String(question)) }

// Lex splits a normalised question into tokens.
func (p *Phrases) Lex(text string) (tokens []Token) {
	atoms := split(text)
	for i, a := range atoms {
		if a.kind == wordAtom && !p.words[a.text] {
			atoms[i].text = p.nearest(a.text)
		}
	}
	for len(atoms) > 0 {
		found, n := p.next(text, atoms)
		token := Token{Class: found.class, Meaning: found.meaning, Start: atoms[0].start, End: atoms[n-1].end, Plural: atoms[n-1].plural}
		token.Text, atoms = text[token.Start:token.End], atoms[n:]
		for _, part := range p.parts(token) {
			token.Class, token.Meaning = part.Class, part.Meaning
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// parts returns the tokens that a token stands for.
func (p *Phrases) parts(token Token) []Token {
	switch token.Class {
	case classRewrite:
		return p.Lex(token.Meaning)
	case ClassName:
		if token.Text == token.Meaning {
			break // not in quotes
		}
		if inner := p.Lex(token.Meaning); len(inner) > 0 && inner[0].Class == ClassNetwork { // a network's name in quotes
			return inner
		}
	}
	return []Token{token}
}

// next returns the token that the atoms start with, and how many atoms it takes.
func (p *Phrases) next(text string, atoms []atom) (found entry, n int) {
	first := atoms[0]
	if first.kind == quotedAtom {
		return entry{ClassName, first.text}, 1
	}
	key := ""
	for i, a := range atoms {
		key += a.text + " "
		e, ok := p.entries[key]
		if !ok {
			break
		}
		if e.class != "" {
			found, n = e, i+1
		}
	}
	switch {
	case n <= 1 && isIdentifier(atoms, found):
		return entry{ClassName, text[first.start:atoms[1].end]}, 2
	case n > 0:
		return found, n
	case first.kind == numberAtom:
		return entry{ClassNumber, first.text}, 1
	case first.kind == symbolAtom && strings.Contains(",.;:?!()~+", first.text):
		return entry{ClassMark, first.text}, 1
	}
	return entry{ClassUnknown, first.text}, 1
}

// isIdentifier tells "S1" and "CB12" from "x2", "bus4" and "top5".
func isIdentifier(atoms []atom, word entry) bool {
	if len(atoms) < 2 || atoms[0].kind != wordAtom || atoms[1].kind != numberAtom || atoms[0].end != atoms[1].start || atoms[0].text == "x" {
		return false
	}
	_, err := strconv.ParseUint(atoms[1].text, 10, 32)
	return err == nil && (len(atoms[0].text) <= 2 && word.class != "prep" && word.class != ClassTag || word.class == "" && len(atoms[0].text) == 3)
}

// nearest returns the known word that an unknown one is a form of, or a slip for.
func (p *Phrases) nearest(word string) string {
	for _, suffix := range []string{"ed", "ing", "ly"} {
		stem, ok := strings.CutSuffix(word, suffix)
		if !ok || len(stem) < 3 {
			continue
		}
		for _, form := range []string{stem, stem + "e", stem[:len(stem)-1], strings.TrimSuffix(stem, "i") + "y"} {
			if doubled := stem[len(stem)-1] == stem[len(stem)-2]; p.words[form] && (len(form) >= len(stem) || doubled) {
				return form
			}
		}
	}
	// Shorter words, and words that start differently, are too often other real words.
	const shortest = 7
	match := word
	for known := range p.words {
		if len(known) >= shortest && len(word) >= shortest-1 && known[:2] == word[:2] && isSlip(word, known) {
			if match != word {
				return word
			}
			match = known
		}
	}
	return match
}

// isSlip reports whether a letter was dropped, doubled or swapped with the next.
func isSlip(word, known string) bool {
	if len(word) != len(known) {
		return levenshtein.ComputeDistance(word, known) == 1
	}
	for i := range len(word) - 1 {
		if word[:i]+word[i+1:i+2]+word[i:i+1]+word[i+2:] == known {
			return true
		}
	}
	return false
}
