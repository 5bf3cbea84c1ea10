package claim

import (
	"slices"
	"strings"
)

// statement is the wording around some words that may report a finding.
type statement struct {
	prose prose
	words string
	// before and after are the rest of its clause; lead and rest, of its sentence.
	before, after, lead, rest string
}

var (
	clauseBreak = lazy(`[,;—]| - |\b(?:and|but|so|while|whereas|(?:al)?though|however|because|with)\b|但|不过|不仅|而|且|因此|所以`)
	// sentenceTail keeps the mark that ends a sentence, which tells a question.
	sentenceTail = lazy(`^(?:[^!?。\n.]|\.\S)*\??`)
	negationWord = lazy(`\b(?:no|not|none|nothing|never|neither|without|free of|fail(?:s|ed)? to|unable to|cannot)\b|n't|没|[不未无](?:[^少同来功论]|$)|并非`)
	deniedAfter  = lazy(`^[a-z ]*: ?(?:none|无)`)
	// unasserted opens a clause that supposes, offers or says what was looked for.
	unasserted = lazy(`\b(?:if|whether|when|unless|until|before|could|may|might|should|must|means?|called|counts? as|to (?:see|find|know|avoid|prevent|relieve|keep|confirm)|` +
		`(?:check|look|search|screen|test|scan|filter|flag|evaluat|assess|ask|request)[a-z]*)\b|\bwould\b.*\bonly $|是否|有无|如[果需有]|若|可能|可以|应当?|需要|检查|校核|筛选|考虑|意味|是指`)
	unassertedAfter = lazy(`^[a-z]* only (?:if|when|at|above|beyond|below)\b|^[a-z ]* (?:not|n't)(?: been| yet)* (?:check|assess|evaluat|stud|test)|^\p{Han}{0,4}未(?:检查|评估|校核)|吗`)
	theRest         = lazy(`\b(?:others?|rest|remaining|else)\b|其[余他它]`)
	// labelled puts a slot as the value of the words before it.
	labelled = lazy(`^[^:|?\p{Co}]{0,40}(?:[:|?=为是]|\b(?:is|are)\b)\s*(\p{Co})`)
	counted  = lazy(`(\p{Co})[^\p{Co}]{0,40}$`)
	// conceptual asks what something means, and not how things stand.
	conceptual = lazy(`^(?:what (?:is|are|does|do) an? |what do(?:es)? .*\bmean|explain|define|why|how do(?:es)? )|什么是|是什么|解释|为什么|含义`)
)

func (p prose) statementAt(start, end int) statement {
	const longestSentence = 1000
	s := statement{prose: p, words: p.text[start:end]}
	lower := func(text string) string { return lowerASCII(strings.ToValidUTF8(text, "")) }
	s.lead = lastPart(sentenceEnd, lower(p.text[max(start-longestSentence, 0):start]))
	s.rest = sentenceTail().FindString(lower(p.text[end:min(end+longestSentence, len(p.text))]))
	s.before, s.after = lastPart(clauseBreak, s.lead), firstPart(clauseBreak, s.rest)
	return s
}

// String returns the clause as its author can recognise it.
func (s statement) String() string {
	return strings.Map(func(r rune) rune {
		if isSlotMark(r) {
			return '…'
		}
		return r
	}, strings.TrimSpace(s.before+s.words+s.after))
}

func (s statement) asserted() bool {
	// In "the check shows: …" the finding starts anew.
	return !unasserted.in(lastPart(reports, s.before)) && !unassertedAfter.in(s.rest) && !strings.HasSuffix(s.after, "?") && !strings.Contains(s.after, "? |")
}

var reports = lazy(`:|\b(?:shows?|showed|found|finds|reveals?|reports?|confirms)\b|显示|表明|发现`)

func (s statement) negated() bool {
	return negationWord.in(lastPart(reports, s.before)) || deniedAfter.in(s.after)
}

// isAboutTheRest reports whether the clause is about what the answer does not show.
func (s statement) isAboutTheRest() bool { return theRest.in(s.before) }

// checkStatements holds what a text says in words to the values that it shows.
func (r *review) checkStatements(p prose, status Status) {
	if len(p.slots) == 0 && (r.scope.guideRead || conceptual.in(strings.ToLower(r.scope.question))) {
		return // its reading says that it holds no evidence
	}
	r.checkStates(p, status)
	if status == Answered {
		r.checkComparisons(p)
	}
}

// speaksForItself reports whether a slot gives the verdict or the count that the words only label.
func (r *review) speaksForItself(s statement) bool {
	isCount := func(f Fact) bool {
		_, isNumber := f.Value.(float64)
		return isNumber && f.Unit == "" && (strings.HasSuffix(f.Path, "count") || r.operands(f.Claim) != nil)
	}
	if found := labelled().FindStringSubmatch(s.after); found != nil {
		for _, slot := range s.prose.slotsIn(found[1]) {
			if len(slot.facts) == 0 || slot.facts[0].Value == true || slot.facts[0].Value == false || isCount(slot.facts[0]) {
				return true
			}
		}
	}
	found := counted().FindStringSubmatch(s.before)
	return found != nil && slices.ContainsFunc(s.prose.slotsIn(found[1]), func(slot filledSlot) bool { return len(slot.facts) == 1 && isCount(slot.facts[0]) })
}

func (p prose) slotsIn(text string) (slots []filledSlot) {
	for _, mark := range text {
		if isSlotMark(mark) {
			slots = append(slots, p.slots[mark-firstSlotMark])
		}
	}
	return slots
}
