package claim

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	typedVerdict = lazy(`(?im),\s*yes\b|(?:^|[.!?。:]|\banswer is)[\s>#"(-]*(?:(?:yes|yeah|yep|nope|affirmative)\b|(?:no|correct|incorrect|true|false|indeed|exactly|是的?|不是|否|对的?|不对|没错|没有|有)\s*(?:[,.;:!。—–]|- |$))`)
	// A question for a verdict starts a clause with a verb, or says "whether".
	verbFirst = lazy(`(?:^|[,;:.?!]\s*|\band )(?:(?:is|are|was|were|does|did|will|would)(?:n't)? [^.?!]*|(?:do|has|have|can|could|should) [^.?!]*\?)`)
	request   = lazy(`\b(?:can|could|would|will|do) (?:you|i|we)\b|(?:能|可以|能否|可否)(?:帮|告诉|给|请)`)
	whether   = lazy(`\bwhether\b|\b(?:check|see|tell me|determine) if\b|吗|是否|有没有|是不是|能否|会不会`)
	openWord  = lazy(`\b(?:what|which|how|where|who|why|report|list|give|show)\b|多少|哪|什么|几|如何|给出|列出`)
	openFirst = lazy(`^(?:what|which|how|where|who|why)\b`)
	choice    = lazy(`\bor\b|还是`)
	anyChoice = lazy(`\bor not\b|\bany\b|\bor (?:more|less)\b`)
	opening   = lazy(`(?i)^[\s#>]*(?:(?:(?:short )?answer|verdict|答案?|结论) ?:\s*)?`)
	handleUse = lazy(`"(r\d+):/`)
)

// verdictAsked reports whether a question asks for a yes or a no, and whether for nothing else.
func verdictAsked(question string) (asked, only bool) {
	question = strings.ToLower(normalise(strings.TrimSpace(question)))
	if request.in(question) && !strings.Contains(question, "whether") || choice.in(question) && !anyChoice.in(question) {
		return false, false
	}
	asked = whether.in(question) || verbFirst.in(question) && !openFirst.in(question)
	return asked, asked && !openWord.in(question)
}

// checkVerdict requires that a yes or a no about the system of record is read from it.
func (r *review) checkVerdict(p prose, status Status) {
	asked, only := verdictAsked(r.scope.question)
	proposed := slices.DeleteFunc(mentionsIn(normalise(r.scope.question)), func(m mention) bool { return !m.isProposed() })
	if r.scope.guideRead && len(p.slots) == 0 && len(proposed) == 0 {
		return // a question about a concept, whose answer says that it holds no evidence
	}
	if typedVerdict.in(p.text) {
		r.problem("a yes or a no must come from a boolean slot; compare with calculate to get one")
	}
	if !asked || status != Answered {
		return
	}
	at := slices.IndexFunc(p.slots, func(slot filledSlot) bool {
		return len(slot.facts) == 1 && (slot.facts[0].Value == true || slot.facts[0].Value == false)
	})
	first, _ := utf8.DecodeRuneInString(opening().ReplaceAllString(p.text, ""))
	switch {
	case at < 0 || only && first != firstSlotMark+rune(at):
		r.problem("the question asks for a yes or a no; start with a boolean slot, comparing with calculate if you need to")
	case only && len(proposed) > 0 && !slices.ContainsFunc(proposed, func(m mention) bool { return r.restsOn(p.slots[at].written, m.value) }):
		r.problem("%s does not compare anything with %s from the question; do that with calculate", p.slots[at].written, proposed[0].text)
	}
}

// restsOn reports whether the call behind a slot, or behind one of its
// operands, was given a number, in any SI scale.
func (r *review) restsOn(slot string, value float64) bool {
	target, _ := targetOf(slot)
	handle, _, _ := strings.Cut(target, ":")
	for handles, i := []string{handle}, 0; i < len(handles); i++ {
		source, err := r.sources(handles[i])
		if err != nil {
			continue
		}
		arguments := string(source.Record.Arguments)
		for _, given := range argumentNumber().FindAllStringSubmatch(arguments, -1) {
			if steps := math.Log10(readDigits(given[1])/value) / 3; readDigits(given[1]) == value || math.Abs(steps-math.Round(steps)) < 1e-9 {
				return true
			}
		}
		for _, use := range handleUse().FindAllStringSubmatch(arguments, -1) {
			if !slices.Contains(handles, use[1]) {
				handles = append(handles, use[1])
			}
		}
	}
	return false
}

var argumentNumber = lazy(`(?:":|[,\[])-?(\d+(?:\.\d+)?(?:e[-+]?\d+)?)[,}\]]`)
