package claim

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var slotPattern = regexp.MustCompile(`\{\{([^{}]*)\}\}`)

// Rejection lists everything that keeps a draft from being an answer.
type Rejection struct{ Problems []string }

func (r *Rejection) Error() string { return strings.Join(r.Problems, "; ") }

// Fill replaces a draft's slots with values from the evidence. Text that comes
// from the evidence is not read again, so data cannot pose as a slot.
func Fill(draft Draft, sources Sources) (Answer, error) {
	var answer Answer
	var problems []string
	words, seen := wordsFor(draft.Language), map[string]bool{}
	answer.Draft = draft.Rewrite(func(text string) string {
		return slotPattern.ReplaceAllStringFunc(text, func(slot string) string {
			facts, err := sources.Resolve(strings.TrimSpace(strings.Trim(slot, "{}")))
			if err != nil {
				problems = append(problems, fmt.Sprintf("slot %s: %v", slot, err))
			}
			for _, fact := range facts {
				if place := string(fact.Ref) + fact.Path; !seen[place] {
					seen[place] = true
					answer.Claims = append(answer.Claims, fact.Claim)
				}
			}
			return words.list(facts)
		})
	})
	if problems != nil {
		return Answer{}, &Rejection{problems}
	}
	return answer, nil
}

// Bind fills a draft's slots and checks that every other number in it is one
// that the scope allows. The error is a *Rejection.
func Bind(draft Draft, sources Sources, scope *Scope) (Answer, error) {
	answer, err := Fill(draft, sources)
	if err != nil {
		return Answer{}, err
	}
	var problems []string
	draft.Rewrite(func(text string) string {
		for _, number := range scope.looseNumbers(slotPattern.ReplaceAllString(text, " ")) {
			if !scope.Quotes(number.value) {
				problems = append(problems, fmt.Sprintf("the number %s is not bound to evidence; write a slot in its place", number.text))
			} else if !slices.Contains(answer.Quoted, number.text) {
				answer.Quoted = append(answer.Quoted, number.text)
			}
		}
		return text
	})
	if problems != nil {
		return Answer{}, &Rejection{problems}
	}
	return answer, nil
}
