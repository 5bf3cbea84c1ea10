package claim

import (
	"strings"
	"unicode/utf8"
)

var (
	// A dash set off by spaces is punctuation, unless it follows a verb.
	alteredBefore = lazy(`(?:[±×^√$€£¥+]|[\d\p{Co}][.·/]?|(?:^|\s)\.|\p{Co}[,eE]|(?:\b(?:is|are|of|by|to)|[为是=]) ?[-–—] ?|百分之|[零点]|\b(?:root|square|cube|inverse|reciprocal) of (?:the )?)$`)
	alteredAfter  = lazy(`^(?:[\d^×]|[.,]\d|/[A-Za-z]|[eE][-+]?[\d\p{Co}]|\s*[x×·]\s*[\d\p{Co}]|\s?(?:k|K|M|bn|mn|kilo|mega|giga|milli|micro)\b|\s*(?:squared|cubed|lakhs?|crores?)\b|\s*(?:[千万亿兆毫]|成(?:[^为功本立员]|$)|的(?:平方|倒数)))`)
	// combined joins two slots into a value that neither holds.
	combined     = lazy(`^ ?(?:(?:times|point|(?:multiplied|divided) by|to the power of|÷|[乘除]以?) ?)?[\x{e000}-\x{efff}]`)
	rate         = lazy(`^ ?(?:per (?:second|minute|hour|day|week|month|year|annum|km|kilomet|mile)|每(?:秒|分钟|小时|[天周月年]|公里|千米))`)
	lettersAfter = lazy(`^[A-Za-z]`)
	unitAside    = lazy(`^\s*(?:\(\s*(?:in )?|\[|in |, in |\(?单位[:为]?\s*)`)
	negation     = lazy(`(?i)(?:\b(?:not|never|opposite of)|n't|[不非没])\s*$`)
)

// checkSlot refuses wording that changes what a slot shows: a sign, a digit, a scale or a unit.
func (r *review) checkSlot(p prose, at int, mark rune) {
	slot := p.slots[mark-firstSlotMark]
	before, after := window(p.text, at, at+utf8.RuneLen(mark))
	if len(slot.facts) == 0 {
		return
	}
	fact := slot.facts[len(slot.facts)-1]
	if _, ok := fact.Value.(bool); ok && (negation.in(before) || lettersAfter.in(after)) {
		r.problem("the wording around %s changes its Yes or No; let it stand alone", slot.written)
	}
	if !showsNumber(fact) {
		return
	}
	// A slot that holds a unit's name is read as that name.
	rest := strings.TrimLeft(after, " ")
	if mark, size := utf8.DecodeRuneInString(rest); isSlotMark(mark) && len(p.slots[mark-firstSlotMark].facts) == 1 {
		if text, _ := p.slots[mark-firstSlotMark].facts[0].Value.(string); unitSymbol(text) != "" {
			after = " " + text + rest[size:]
		}
	}
	unit, length := unitAt(after)
	if aside := unitAside().FindString(after); length == 0 && aside != "" {
		unit, length = unitAt(after[len(aside):])
	}
	announced := unitAnnounced(p.text[:at])
	switch {
	case announced != "" && !SameUnit(announced, fact.Unit):
		r.problem("%s prints its own unit (%q), not the %s named before it; remove that, or convert with calculate", slot.written, fact.Unit, announced)
	case p.numberEnds(combined().FindString(after)):
		r.problem("%s and the slot after it read as a single value; get that from calculate, or put words between them", slot.written)
	case fact.Unit != "" && rate.in(after) && !strings.Contains(fact.Unit, "/") && !strings.Contains(fact.Label, " per "):
		r.problem("%s prints its own unit (%q), which is not a rate", slot.written, fact.Unit)
	case length > 0 && !SameUnit(unit, fact.Unit):
		r.problem("%s prints its own unit (%q), not %s; remove the unit, or convert with calculate", slot.written, fact.Unit, unit)
	case signBefore.in(before) || alteredBefore.in(before):
		r.problem("what stands just before %s changes its value; a slot prints its own sign, and needs a space before it", slot.written)
	case alteredAfter.in(after[length:]) && length == 0, length == 0 && lettersAfter.in(after) && !ordinal.in(after):
		r.problem("what stands just after %s changes its value; scale a value with calculate", slot.written)
	}
}

// numberEnds reports whether a text ends with a slot that holds a number.
func (p prose) numberEnds(text string) bool {
	mark, _ := utf8.DecodeLastRuneInString(text)
	if !isSlotMark(mark) || len(p.slots[mark-firstSlotMark].facts) == 0 {
		return false
	}
	_, isNumber := p.slots[mark-firstSlotMark].facts[0].Value.(float64)
	return isNumber
}

func showsNumber(fact Fact) bool {
	text, _ := fact.Value.(string)
	_, isNumber := fact.Value.(float64)
	return isNumber || text != "" && isDigit(text[len(text)-1])
}

var (
	unitHeading = lazy(`(?:\(\s*(?:in |单位[:为]?\s*)?|\[|\bin |, )([^\s\d()\[\]:=,]+)\s*[)\]]?\s*(?:[:=为是]|is|are)?\s*$`)
	tableRow    = lazy(`^\s*\|`)
)

// unitAnnounced returns the unit that the words before a slot, or the heading
// of its column, tell the reader to expect.
func unitAnnounced(before string) string {
	lines := strings.Split(before, "\n")
	heading := lines[len(lines)-1]
	if cells := strings.Split(heading, "|"); tableRow.in(heading) && strings.TrimSpace(cells[len(cells)-1]) == "" {
		top := len(lines) - 1
		for top > 0 && tableRow.in(lines[top-1]) {
			top--
		}
		if headings := strings.Split(lines[top], "|"); len(headings) >= len(cells) {
			heading = headings[len(cells)-1]
		}
	}
	// A lone letter, as in "option (A)", is seldom a unit.
	if found := unitHeading().FindStringSubmatch(heading); found != nil && (len(found[1]) > 1 || found[1] == "%") && found[1] != "min" {
		return unitSymbol(found[1])
	}
	return ""
}
