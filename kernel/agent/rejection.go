package agent

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"capstone/kernel/claim"
	"capstone/kernel/run"
)

// Bounds on what a rejection tells the model, and on an answer without prose.
const (
	shownProblems = 12
	shownSlots    = 6
	shownFacts    = 12
)

// feedback tells the model what to fix, and which slots it may have meant.
func (t *turn) feedback(rejection *claim.Rejection) string {
	lines := []string{"The answer was not accepted. Fix this and send the whole answer again:"}
	for _, problem := range rejection.Problems[:min(len(rejection.Problems), shownProblems)] {
		lines = append(lines, "- "+clip(problem, 400))
	}
	if len(rejection.Loose) == 0 {
		return strings.Join(lines, "\n")
	}
	recent := latest(t.run.Calls(), recalledCalls)
	slots := t.slotsIn(recent, func(fact claim.Fact) bool {
		value, ok := fact.Value.(float64)
		return ok && slices.ContainsFunc(rejection.Loose, func(loose float64) bool { return math.Abs(math.Abs(value)-loose) <= 0.02*loose })
	})
	if len(slots) == 0 {
		slots = t.slotsIn(recent, isMeasurement)
	}
	for i, slot := range slots[:min(len(slots), shownSlots)] {
		if i == 0 {
			lines = append(lines, "Slots that you may have meant:")
		}
		lines = append(lines, fmt.Sprintf("- {{%s}} is %s", slot.target, quote(slot.Label)))
	}
	return strings.Join(lines, "\n")
}

// slot is a value and its place, as HANDLE:POINTER.
type slot struct {
	target string
	claim.Fact
}

func isMeasurement(fact claim.Fact) bool { return fact.Unit != "" && fact.Value != nil }

// slotsIn returns the first wanted values of some calls, newest call first.
func (t *turn) slotsIn(calls []run.Call, wanted func(claim.Fact) bool) (slots []slot) {
	for _, call := range slices.Backward(calls) {
		source, err := t.run.Gateway.Source(call.Handle)
		if err != nil || call.FaultCode != "" {
			continue
		}
		for pointer, fact := range source.Facts() {
			if wanted(fact) && !fact.IsOperand() {
				if slots = append(slots, slot{call.Handle + ":" + pointer, fact}); len(slots) == shownFacts {
					return slots
				}
			}
		}
	}
	return slots
}

// ending is a reason for giving up on the model's prose.
type ending struct{ code, english, chinese string }

var (
	noCheckedAnswer = ending{"answer_rejected", "The model wrote no answer that passed the evidence check.", "模型给出的回答均未通过证据核验。"}
	outOfSteps      = ending{"step_budget_spent", "The model used all its steps without reaching an answer.", "模型用完了全部步数，仍未得出回答。"}
	outOfTokens     = ending{"token_budget_spent", "The model used all its tokens without reaching an answer.", "模型用完了全部词元，仍未得出回答。"}
)

// factsOnly gives the user the verified facts without the model's prose: those
// that its last answer pointed at, and the measurements that this turn found.
func (t *turn) factsOnly(why ending) (claim.Draft, error) {
	slots := claim.Slots(t.rejected.Text)
	for _, found := range t.slotsIn(t.run.Calls()[t.firstCall:], isMeasurement) {
		if !slices.Contains(slots, found.target) {
			slots = append(slots, found.target)
		}
	}
	var lines []string
	for _, target := range slots {
		if _, err := claim.Sources(t.run.Gateway.Source).Resolve(target); err == nil && len(lines) < shownFacts && t.origins.vouch(t.run, target) == nil {
			lines = append(lines, claim.Cite(target))
		}
	}
	text, heading := why.english, " These facts were verified:\n"
	if t.language == "zh" {
		text, heading = why.chinese, "以下事实已经核验：\n"
	}
	if len(lines) > 0 {
		text += heading + strings.Join(lines, "\n")
	}
	return claim.Draft{Status: claim.Declined, Language: t.language, Text: text}, t.run.Diagnose(why.code, errors.New(why.english))
}
