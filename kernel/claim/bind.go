package claim

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var slotPattern = regexp.MustCompile(`\{\{([^{}]*)\}\}`)

// Rejection lists everything that keeps a draft from being an answer.
type Rejection struct {
	Problems []string
	// Loose holds the values of the numbers that had no slot.
	Loose []float64
}

func (r *Rejection) Error() string { return strings.Join(r.Problems, "; ") }

const citeWord = "cite "

// Cite returns a slot that shows each value at HANDLE:POINTER as a list item, with its label.
func Cite(target string) string { return "{{" + citeWord + target + "}}" }

func targetOf(slot string) (target string, cited bool) {
	return strings.CutPrefix(strings.TrimSpace(strings.Trim(slot, "{}")), citeWord)
}

// Slots returns the HANDLE:POINTER of each different slot in a text.
func Slots(text string) (targets []string) {
	seen := map[string]bool{}
	for _, slot := range slotPattern.FindAllString(text, -1) {
		if target, _ := targetOf(slot); !seen[target] {
			targets, seen[target] = append(targets, target), true
		}
	}
	return targets
}

// Fill replaces a draft's slots with values from the evidence. Text that comes
// from the evidence is not read again, so data cannot pose as a slot.
func Fill(draft Draft, sources Sources) (Answer, error) {
	var answer Answer
	var problems []string
	seen := map[string]bool{}
	answer.Draft = draft.Rewrite(func(text string) string {
		var filled strings.Builder
		parts, unfilled := sources.Parts(text, draft.Language)
		problems = append(problems, unfilled...)
		for _, part := range parts {
			filled.WriteString(part.Text)
			if c := part.Claim; c != nil && !seen[string(c.Ref)+c.Path] {
				seen[string(c.Ref)+c.Path] = true
				answer.Claims = append(answer.Claims, *c)
			}
		}
		return filled.String()
	})
	if problems != nil {
		return Answer{}, &Rejection{Problems: problems}
	}
	return answer, nil
}

// Bind fills a draft's slots and checks that every other number in it is one
// that the scope allows. A model's draft is also checked for numbers in words,
// and for wording that changes a value or passes off a quotation. The error is a *Rejection.
func Bind(draft Draft, sources Sources, scope *Scope) (Answer, error) {
	if draft.ByModel && tooLong(draft.String()) {
		return Answer{}, &Rejection{Problems: []string{"the answer is too long; keep it to what was asked"}}
	}
	answer, err := Fill(draft, sources)
	if err != nil {
		return Answer{}, err
	}
	scope.mu.Lock()
	defer scope.mu.Unlock()
	if draft.ByModel {
		if answer.Quoted, err = reviewProse(draft, sources, scope); err != nil {
			return Answer{}, err
		}
		return answer, nil
	}
	var problems []string
	draft.Rewrite(func(text string) string {
		for _, number := range scope.looseNumbers(slotPattern.ReplaceAllString(text, " ")) {
			if !scope.guides.digits[number.value] && !scope.asked(number.value) {
				problems = append(problems, fmt.Sprintf("the number %s is not bound to evidence; write a slot in its place", number.text))
			} else if !slices.Contains(answer.Quoted, number.text) {
				answer.Quoted = append(answer.Quoted, number.text)
			}
		}
		return text
	})
	if problems != nil {
		return Answer{}, &Rejection{Problems: problems}
	}
	return answer, nil
}
