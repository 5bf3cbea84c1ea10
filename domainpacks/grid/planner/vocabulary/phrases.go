package vocabulary

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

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

// Phrases finds the longest known phrase at each place in a text. It is a trie of atoms.
// Choices multiply, so a pattern's are followed only once a text has come that far.
type Phrases struct {
	growing sync.Mutex
	waiting map[int32][]remainder
	edges   map[edge]int32
	// entries holds each node's meaning, which has no class if no phrase ends there.
	entries []entry
	words   map[string]bool
	scratch []atom
	clashes []string
}

// remainder is the part of a pattern that is not in the trie yet.
type remainder struct {
	entry
	pattern string
}

type edge struct {
	from int32
	atom string
}

// NewPhrases returns an empty set with room for about so many phrases.
func NewPhrases(room int) *Phrases {
	return &Phrases{waiting: map[int32][]remainder{}, edges: make(map[edge]int32, room), entries: make([]entry, 1, room), words: make(map[string]bool, room/4)}
}

// Add gives a meaning to a list of phrases, written as in words.yaml.
func (p *Phrases) Add(class Class, meaning, list string) {
	for pattern := range strings.SplitSeq(list, ",") {
		p.add(entry{class, meaning}, 0, pattern)
		for piece := range strings.FieldsFuncSeq(pattern, func(r rune) bool { return r == '(' || r == '|' || r == ')' }) {
			p.scratch = split(p.scratch[:0], piece)
			for _, a := range p.scratch {
				if a.kind == wordAtom {
					p.words[a.text] = true
				}
			}
		}
	}
}

// Clashes lists the phrases that were given two meanings.
func (p *Phrases) Clashes() []string {
	p.growing.Lock()
	defer p.growing.Unlock()
	for node := 0; node < len(p.entries); node++ { // a parent comes before its children
		p.complete(int32(node))
	}
	return p.clashes
}

// step returns the node that follows another with an atom, or 0, and its meaning.
func (p *Phrases) step(from int32, text string) (int32, entry) {
	p.growing.Lock()
	defer p.growing.Unlock()
	node := p.edges[edge{from, text}]
	p.complete(node)
	return node, p.entries[node]
}

func (p *Phrases) complete(node int32) {
	for _, r := range p.waiting[node] {
		p.add(r.entry, node, r.pattern)
	}
	delete(p.waiting, node)
}

// extend adds the atoms of a text at a node, and goes on with the rest of its pattern there, now or later.
func (p *Phrases) extend(e entry, node int32, text, rest string) {
	if end := p.grow(node, text); end != node && rest != "" {
		p.waiting[end] = append(p.waiting[end], remainder{e, rest})
	} else {
		p.add(e, end, rest)
	}
}

// add continues the phrases at a node with a pattern, taking each choice of an "(a|b)" in turn.
func (p *Phrases) add(e entry, node int32, pattern string) {
	if rest, branches := strings.CutPrefix(pattern, "("); branches {
		choices, after, _ := strings.Cut(rest, ")")
		for choice := range strings.SplitSeq(choices, "|") {
			p.extend(e, node, choice, after)
		}
	} else if fixed, _, _ := strings.Cut(pattern, "("); fixed != "" {
		p.extend(e, node, fixed, pattern[len(fixed):])
	} else if old := p.entries[node]; node > 0 && old.class != "" && old != e && (old.class != e.class || e.class != "filler") {
		p.clashes = append(p.clashes, fmt.Sprintf("%q is a phrase of both %v and %v", p.spell(node), old, e))
	} else if node > 0 {
		p.entries[node] = e
	}
}

func (p *Phrases) grow(node int32, text string) int32 {
	p.scratch = split(p.scratch[:0], text)
	for _, a := range p.scratch {
		next, ok := p.edges[edge{node, a.text}]
		if !ok {
			next, p.entries = int32(len(p.entries)), append(p.entries, entry{})
			p.edges[edge{node, a.text}] = next
		}
		node = next
	}
	return node
}

// spell returns the atoms that lead to a node.
func (p *Phrases) spell(node int32) string {
	for e, to := range p.edges {
		if to == node {
			return strings.TrimSpace(p.spell(e.from) + " " + e.atom)
		}
	}
	return ""
}

var lookalikes = strings.NewReplacer("′′", "''", "′", "'", "’", "'", "‘", "'", "“", `"`, "”", `"`, "「", `"`, "」", `"`,
	"−", "-", "–", "-", "‐", "-", "—", ",", "。", ". ", "【", "(", "】", ")", "[", "(", "]", ")", "**", "", "|V|", "V", "|U|", "U", "\n", ". ")

// Normalise gives each mark one spelling. Tokens point into its result.
func Normalise(question string) string { return lookalikes.Replace(norm.NFKC.String(question)) }

// Lex splits a normalised question into tokens.
func (p *Phrases) Lex(text string) (tokens []Token) {
	atoms := split(nil, text)
	for i, a := range atoms {
		if a.kind == wordAtom && !p.words[a.text] {
			atoms[i].text = p.nearest(a.text)
		}
	}
	costs := p.costs(atoms)
	for len(atoms) > 0 {
		afterKind := len(tokens) > 0 && (tokens[len(tokens)-1].Class == "kind" || tokens[len(tokens)-1].Meaning == "index")
		found, n := p.next(text, atoms, costs, afterKind)
		if found.class == ClassUnknown && p.words[atoms[0].text] { // listed only inside a longer phrase
			atoms[0].text = p.stem(atoms[0].text)
			found, n = p.next(text, atoms, costs, afterKind)
		}
		token := Token{Class: found.class, Meaning: found.meaning, Start: atoms[0].start, End: atoms[n-1].end, Plural: atoms[n-1].plural}
		token.Text, atoms, costs = text[token.Start:token.End], atoms[n:], costs[n:]
		parts, plural := p.parts(token), token.Plural
		for i, part := range parts {
			token.Class, token.Meaning, token.Plural = part.Class, part.Meaning, plural && i == len(parts)-1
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
func (p *Phrases) next(text string, atoms []atom, costs []int, afterKind bool) (found entry, n int) {
	first := atoms[0]
	if first.kind == quotedAtom {
		return entry{ClassName, first.text}, 1
	}
	best := p.best(atoms, costs)
	found, n = best.entry, best.n
	switch {
	case first.kind == numberAtom && n > 1 && afterKind && at(text, first.end) == ' ': // "transformer 2 phase shift"
		return entry{ClassNumber, first.text}, 1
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
	if len(atoms) < 2 || atoms[0].kind != wordAtom || atoms[1].kind != numberAtom || atoms[0].end != atoms[1].start || atoms[0].text == "x" || atoms[0].text == "j" {
		return false
	}
	_, err := strconv.ParseUint(atoms[1].text, 10, 32)
	return err == nil && (len(atoms[0].text) <= 2 && word.class != "prep" && word.class != ClassTag || word.class == "" && len(atoms[0].text) == 3)
}

// stem returns the known word that a word is a form of, or else the word.
func (p *Phrases) stem(word string) string {
	for _, suffix := range []string{"ed", "ing", "ly"} {
		stem, ok := strings.CutSuffix(word, suffix)
		if !ok || len(stem) < 3 {
			continue
		}
		for _, form := range []string{stem + "e", stem, stem[:len(stem)-1], strings.TrimSuffix(stem, "i") + "y"} {
			if doubled := stem[len(stem)-1] == stem[len(stem)-2]; p.words[form] && (len(form) >= len(stem) || doubled) {
				return form
			}
		}
	}
	return word
}

// nearest returns the known word that an unknown one is a form of, or a slip for.
func (p *Phrases) nearest(word string) string {
	if stem := p.stem(word); stem != word {
		return stem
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
