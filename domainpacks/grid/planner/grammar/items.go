package grammar

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"capstone/domainpacks/grid/planner/vocabulary"
)

type class = vocabulary.Class

// The classes of the vocabulary, and of the items that are built from them.
const (
	action    class = "action"
	analysis        = vocabulary.ClassAnalysis
	asking    class = "ask"
	auxiliary class = "auxiliary"
	compare   class = "compare"
	contest   class = "contest"
	element   class = "element" // one or more named elements
	filler    class = "filler"
	filter    class = "filter"
	inquire   class = "inquire"
	kind      class = "kind"
	letter    class = "letter"
	level     class = "level" // a rated voltage that describes a kind
	link      class = "link"
	mark            = vocabulary.ClassMark
	method    class = "method"
	name            = vocabulary.ClassName
	negation  class = "negation"
	network         = vocabulary.ClassNetwork
	number          = vocabulary.ClassNumber
	option    class = "option"
	order     class = "order"
	ordinal   class = "ordinal"
	outside   class = "outside"
	phase     class = "phase"
	prep      class = "prep"
	quantity        = vocabulary.ClassQuantity
	refer     class = "refer"
	relation  class = "relation"
	side      class = "side"
	sized     class = "sized"
	state     class = "state"
	tag             = vocabulary.ClassTag
	unit      class = "unit"
	yields    class = "yields"
	unknown         = vocabulary.ClassUnknown
)

// item is a token with the small words before it folded in, or several tokens joined.
type item struct {
	vocabulary.Token
	prep string // the preposition before it
	an   bool   // "a line", not "the line"
	the  bool   // "the line"
	verb bool   // a verb was among the words dropped
	gap  bool   // words were dropped just before it
	// yields is set if a verb such as "produce" follows it, which asks for its power.
	yields bool

	number Number   // of a number
	refs   []Ref    // of an element
	kinds  []string // of a kind: "lines and transformers" is one item
	host   string   // of a kind: the "load" of "load buses"
	by     string   // of an order: the quantity that it ranks; of the verb "cap": the one that it sets
	names  bool     // of an order: it describes an element ("most loaded"), not a value
	tight  bool     // of an order: its quantity follows it directly
	nth    int      // of an order: the 2 of "second highest"
	counts bool     // of a number: it stands next to an order, as in "top two"
	listed bool     // of an element: "and" joins it to one of another sort, so neither says where the other is
	filter *Filter
	used   bool
}

// is reports whether the item has this class and, if any are given, one of these meanings.
func (it *item) is(c class, meanings ...string) bool {
	return it != nil && it.Class == c && (len(meanings) == 0 || slices.Contains(meanings, it.Meaning))
}

func (it *item) chinese() bool { return it.Text != "" && it.Text[len(it.Text)-1] >= utf8.RuneSelf }

// plain reports whether nothing stood between the item and the one before.
func (it *item) plain() bool { return it != nil && !it.gap && it.prep == "" }

func (it *item) isInteger() bool {
	_, err := strconv.ParseUint(it.Meaning, 10, 31)
	return it.is(number) && it.number.Unit == "" && err == nil
}

type items []*item

// at returns the item at i, or an empty one outside the list.
func (s items) at(i int) *item {
	if i < 0 || i >= len(s) {
		return &item{}
	}
	return s[i]
}

func (s items) index(c class, meanings ...string) int {
	return slices.IndexFunc(s, func(it *item) bool { return !it.used && it.is(c, meanings...) })
}

// first returns the first unused item of a class, or an empty one.
func (s items) first(c class, meanings ...string) *item { return s.at(s.index(c, meanings...)) }

func (s items) has(c class, meanings ...string) bool { return s.index(c, meanings...) >= 0 }

func (s items) unused() items {
	return slices.DeleteFunc(slices.Clone(s), func(it *item) bool { return it.used })
}

// absorb makes other part of the item.
func (it *item) absorb(others ...*item) {
	for _, other := range others {
		if other.used = true; other.Start < it.Start {
			it.prep, it.an, it.the, it.verb, it.gap = other.prep, other.an, other.the, other.verb, other.gap
		}
		it.Start, it.End = min(it.Start, other.Start), max(it.End, other.End)
	}
}

func ifElse[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

// says reports whether the item was written as a form of one of the words.
func (it *item) says(words ...string) bool {
	text := strings.ToLower(it.Text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(text, word) })
}

// mentions reports whether a text holds any of the words.
func mentions(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// saying reports whether the question holds any of these pieces of text.
func (p *parser) saying(pieces ...string) bool { return mentions(strings.ToLower(p.text), pieces...) }

// joins reports whether an item can stand between the members of a list.
func joins(it *item) bool { return it.is(link, "and") || it.is(mark, ",") }

// looseNumber reports whether an item is a number that no rule has used yet.
func looseNumber(it *item) bool { return it.is(number) && !it.used }

func signed(it *item) bool {
	return strings.HasPrefix(it.Meaning, "+") || strings.HasPrefix(it.Meaning, "-")
}

func isPower(it *item) bool {
	return baseUnit(it.number.Unit) == "W" || baseUnit(it.number.Unit) == "var"
}

// sentenceOf returns the bounds of the sentence that the item at i is in.
func sentenceOf(s items, i int) (from, to int) {
	ends := func(it *item) bool { return it.is(mark, ".", ";", "?", "!") }
	for from = i; from > 0 && !ends(s[from-1]); from-- {
	}
	for to = i; to < len(s) && !ends(s[to]); to++ {
	}
	return from, to
}

// clauseOf returns the items between the links or marks around the item at i.
func clauseOf(s items, i int) (before, after items) {
	ends := func(it *item) bool { return it.is(link) || it.is(mark) }
	from, to := i, i+1
	for ; from > 0 && !ends(s[from-1]); from-- {
	}
	for ; to < len(s) && !ends(s[to]); to++ {
	}
	return s[from:i], s[i+1 : to]
}

// clauseAround returns the bounds of the items around i that no mark or condition parts.
func clauseAround(s items, i int) (from, to int) {
	inside := func(j int) bool {
		return j >= 0 && j < len(s) && !s[j].is(mark) && !s[j].is(link, "when", "if", "then")
	}
	for from = i; inside(from - 1); from-- {
	}
	for to = i + 1; inside(to); to++ {
	}
	return from, to
}

// drop takes the item at i out, and hands its preposition to the next.
func drop(s items, i int) {
	it, next := s[i], s.at(i+1)
	if it.used, next.gap, next.an, next.the = true, true, next.an || it.an, next.the || it.the; next.prep == "" {
		next.prep = it.prep
	}
}
