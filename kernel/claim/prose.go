package claim

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits on a model's answer, far above real use.
const (
	maxProseBytes = 32 << 10
	maxSlots      = 1000
	maxStates     = 200
	maxNumbers    = 200
)

func tooLong(text string) bool {
	return len(text) > maxProseBytes || strings.Count(text, "{{") > maxSlots
}

// firstSlotMark starts the private characters that stand for slots during the check.
const firstSlotMark = '\ue000'

func isSlotMark(r rune) bool { return firstSlotMark <= r && r < firstSlotMark+maxSlots }

// prose is a piece of a model's answer, normalised, with a mark for each slot.
type prose struct {
	text  string
	slots []filledSlot
}

type filledSlot struct {
	written string
	facts   []Fact
}

// review is the check of one answer by a model.
type review struct {
	Rejection
	scope *Scope
	support
	quoted []string
	// fromQuestion is set once a number has been quoted from a question.
	fromQuestion bool
}

func (r *review) problem(format string, args ...any) {
	if problem := fmt.Sprintf(format, args...); len(r.Problems) < 100 && !slices.Contains(r.Problems, problem) {
		r.Problems = append(r.Problems, problem)
	}
}

// reviewProse applies the whole claim rule to a draft whose slots all resolve.
func reviewProse(draft Draft, sources Sources, scope *Scope) (quoted []string, err error) {
	r := &review{scope: scope, support: support{sources: sources}}
	switch {
	case strings.TrimSpace(draft.Text) == "":
		r.problem("the answer is empty")
	case citation.in(draft.Text):
		r.problem("write each slot as {{HANDLE:/pointer}}")
	default:
		var pieces []prose
		draft.Rewrite(func(text string) string {
			pieces = append(pieces, r.check(text))
			return text
		})
		r.checkVerdict(pieces[0], draft.Status)
		if len(r.Problems) == 0 {
			r.checkStatements(pieces[0], draft.Status)
		}
		if draft.Status == Answered && r.fromQuestion && len(pieces[0].slots) == 0 && !scope.guideRead {
			r.problem("the answer speaks of the question's subject but has no slot; get the value with a tool, or decline")
		}
	}
	if r.Problems != nil {
		return nil, &r.Rejection
	}
	return r.quoted, nil
}

func (r *review) check(text string) prose {
	p := r.read(text)
	for at, mark := range p.text {
		if isSlotMark(mark) {
			r.checkSlot(p, at, mark)
		}
	}
	plain := r.scope.withoutTerms(withoutListMarkers(p.text))
	numbers := numbersIn(plain)
	if len(numbers) > maxNumbers {
		r.problem("the answer holds more than %d numbers that are not slots", maxNumbers)
		return p
	}
	for _, m := range describe(plain, numbers) {
		if p.countsItsItems(m) {
			continue
		} else if problem := r.scope.quotes(m); problem != "" {
			r.problem("%s", problem)
			if !math.IsNaN(m.value) {
				r.Loose = append(r.Loose, m.value)
			}
		} else if r.fromQuestion = r.fromQuestion || r.scope.asked(m.value); !slices.Contains(r.quoted, m.text) {
			r.quoted = append(r.quoted, m.text)
		}
	}
	if len(r.Problems) == 0 {
		r.checkBareUnits(plain)
	}
	return p
}

// countsItsItems reports whether a number in words only says how many things
// its sentence names by slots, as in "A and B are the two heaviest".
func (p prose) countsItsItems(m mention) bool {
	named := 0
	for _, slot := range p.slotsIn(m.sentence) {
		for _, fact := range slot.facts {
			if fact.Unit == "" && inList.in(fact.Path) {
				named++
			}
		}
	}
	return named > 1 && m.value == float64(named) && m.unit == "" && pointsBack.in(m.before) && !strings.ContainsFunc(m.text, unicode.IsDigit)
}

var (
	// markup could be rendered as digits, or hide or send off part of an answer.
	markup       = lazy(`&#?[A-Za-z0-9]+;|</?[A-Za-z!][^<>]*>|~~|\]\(|\{\{|\}\}|\\[a-z]{2,}`)
	mixedScripts = lazy(`\p{Latin}[\p{Cyrillic}οντι]|[\p{Cyrillic}οντι]\p{Latin}`)
	citation     = lazy(`\{\{\s*` + citeWord)
	circledItem  = lazy(`(?m)^\s*[①-⑳]`)
	otherNumeral = lazy(`[\p{No}\p{Nl}🔟💯∞]`)
)

// read marks a text's slots, and refuses what a reader would see differently from the check.
func (r *review) read(text string) (p prose) {
	bare := slotPattern.ReplaceAllString(text, " ")
	if at := strings.IndexFunc(bare, isHidden); at >= 0 {
		hidden, _ := utf8.DecodeRuneInString(bare[at:])
		r.problem("the answer holds the hidden character %U; write plain text", hidden)
		return p
	}
	if found := markup().FindString(bare) + mixedScripts().FindString(bare); found != "" {
		r.problem("%q is markup, a broken slot or a look-alike letter; write plain text, and slots as {{HANDLE:/pointer}}", found)
	}
	text = circledItem().ReplaceAllString(text, "- ")
	if found := otherNumeral().FindString(exponentOfUnit().ReplaceAllString(slotPattern.ReplaceAllString(text, " "), "")); found != "" && found != "〇" {
		r.problem("the number %q is not bound to evidence; write a slot in its place, or leave it out", found)
	}
	p.text = normalise(slotPattern.ReplaceAllStringFunc(text, func(slot string) string {
		target, cited := targetOf(slot)
		facts, _ := r.sources.Resolve(target) // Fill has reported any that fail
		if cited {
			return termMark // it is shown on a line of its own, with its label
		}
		p.slots = append(p.slots, filledSlot{slot, facts})
		return string(firstSlotMark + rune(len(p.slots)-1))
	}))
	return p
}

func isHidden(r rune) bool {
	return r != '\n' && r != '\t' && r != '\r' && (unicode.In(r, unicode.C, unicode.Me, unicode.Other_Default_Ignorable_Code_Point) || r >= 0x300 && r <= 0x36f)
}

var (
	itemMarker = lazy(`(?m)^[ \t>#]*\(?(\d{1,2})(?:[.)][ \t]+|[)、]|\.(?:\p{Han}))[ \t]*\S`)
	stepMarker = lazy(`(?im)^[ \t>#-]*step (\d{1,2}) ?[:.)—–-]`)
	hanMarker  = lazy(`(?m)^[ \t>#]*\(?([一二三四五六七八九十])[)、]`)
	rankHeader = lazy(`(?im)^\|\s*(?:rank|#|排名|序号)\s*\|`)
	// unfinished is a sentence that would take the next line's number as its end.
	unfinished = lazy(`(?:\b(?:is|was|equals)|=|等于) ?\n$`)
	rankCell   = lazy(`(?m)^\|\s*(\d{1,2})\s*\|`)
)

// withoutListMarkers blanks the numbers that count a list's items from one.
func withoutListMarkers(text string) string {
	blank := func(marker pattern) {
		out, previous := []byte(text), 0.0
		for _, at := range marker().FindAllStringSubmatchIndex(text, -1) {
			written := text[at[2]:at[3]]
			number := readDigits(written)
			if marker() == hanMarker() {
				number = readChinese(written)
			}
			before, _ := window(text, at[0], at[0])
			if number == 1 && !unfinished.in(before) || number > 1 && number == previous+1 {
				previous = number
				copy(out[at[2]:at[3]], "   ")
			}
		}
		text = string(out)
	}
	blank(stepMarker)
	blank(hanMarker)
	if blank(itemMarker); rankHeader.in(text) {
		blank(rankCell)
	}
	return text
}

var (
	// plainUnit matches the units that are never ordinary words.
	plainUnit   = lazy(`\b(?:[kMG](?:W|Wh|V|VA|A|var|VAr|VAR|Hz)|(?:kilo|mega|giga)[a-z]+)\b|%|[千兆][瓦伏乏安]`)
	bareBefore  = lazy(`(?i)(?:\b(?:in|of|the|and|or|to|per|as|not|than|into|between|each|every|many|its|their|for|from|by|with)|[(\[/|,、\d\x{e000}-\x{efff}以用按和或每的]|单位[:为是]?|算[成为])[ -]*$`)
	measureEnds = lazy(`^(?:\s*(?:[,.;!?)。\n]|$|\p{Han})|\s+(?:of|in|at|on|and|or so|for|after|before|with)\b)`)
)

// checkBareUnits catches a number in any other language or spelling by the unit after it.
func (r *review) checkBareUnits(text string) {
	for _, at := range plainUnit().FindAllStringIndex(text, -1) {
		before, after := window(text, at[0], at[1])
		if _, length := unitAt(text[at[0]:at[1]]); length == 0 || bareBefore.in(before) || !measureEnds.in(after) {
			continue
		}
		// A number in words that got this far is a true quotation.
		written := text[at[0]:at[1]]
		if !slices.ContainsFunc(r.quoted, func(quoted string) bool { return strings.HasSuffix(before+written, quoted) }) {
			r.problem("the unit %s follows no slot; give a quantity only as a slot, which prints its unit", written)
		}
	}
}
