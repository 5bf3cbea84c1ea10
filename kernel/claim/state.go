package claim

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"capstone/kernel/capability"
)

// State is a pack's state, ready to check prose against.
type State struct {
	// words matches the state in its first group, and its opposite otherwise.
	words               *regexp.Regexp
	shownBy, ruledOutBy []test
}

// test compares the result fields whose names end with field.
type test struct{ field, operator, value string }

// NewStates reads what a pack declares.
func NewStates(declared []capability.State) (states []State, err error) {
	const nothing = `[^\s\S]`
	for _, d := range declared {
		var s State
		if s.words, err = regexp.Compile("(" + cmp.Or(d.Says, nothing) + ")|" + cmp.Or(d.Denies, nothing)); err != nil {
			return nil, fmt.Errorf("the words of a state: %w", err)
		}
		for i, written := range slices.Concat(d.ShownBy, d.RuledOutBy) {
			parts := strings.Fields(written)
			if len(parts) != 3 || !slices.Contains([]string{"<", "<=", "=", ">=", ">"}, parts[1]) {
				return nil, fmt.Errorf("the test %q of a state is not of the form FIELD OPERATOR VALUE", written)
			}
			if t := (test{parts[0], parts[1], parts[2]}); i < len(d.ShownBy) {
				s.shownBy = append(s.shownBy, t)
			} else {
				s.ruledOutBy = append(s.ruledOutBy, t)
			}
		}
		states = append(states, s)
	}
	return states, nil
}

func (t test) passes(c Claim) bool {
	if !strings.HasSuffix(c.field(), t.field) {
		return false
	}
	switch value := c.Value.(type) {
	case bool:
		return strconv.FormatBool(value) == t.value
	case string:
		return strings.Contains(value, t.value)
	case float64:
		limit := readDigits(t.value)
		return value < limit && t.operator[0] == '<' || value > limit && t.operator[0] == '>' || value == limit && strings.HasSuffix(t.operator, "=")
	}
	return false
}

// field returns the path of a value without the places in its list.
func (c Claim) field() string { return strings.TrimRight(c.Path, "0123456789/") }

// decide returns whether the state holds by the nearest values that say anything about it.
func (s State) decide(nearest iter.Seq[[]Claim]) (holds, decided bool) {
	for values := range nearest {
		passed := func(t test) bool { return slices.ContainsFunc(values, t.passes) }
		if holds = slices.ContainsFunc(s.shownBy, passed); holds || slices.ContainsFunc(s.ruledOutBy, passed) {
			return holds, true
		}
	}
	return false, false
}

// stateAsTopic follows a state's word where it names a kind of study or rule.
var stateAsTopic = lazy(`^(?:[a-z]*[ -](?:check|stud|analys|assess|screen|test|limit|threshold|criteri|toleran|rule|protect|margin)|校[核验]|分析|检查|评估|阈值|限值|判据|精度|保护|裕度|性)`)

// checkStates requires a deciding value for each state that a text affirms or denies.
func (r *review) checkStates(p prose, status Status) {
	farther := sync.OnceValue(func() [][]Claim { return append([][]Claim{r.summaries(p)}, r.latestVerdicts()...) })
	count := 0
	for _, state := range r.scope.states {
		for _, at := range state.words.FindAllStringSubmatchIndex(lowerASCII(p.text), -1) {
			if count++; count > maxStates {
				r.problem("the answer reports more than %d states in words; put them in a table of slots", maxStates)
				return
			}
			s := p.statementAt(at[0], at[1])
			if !s.asserted() || stateAsTopic.in(s.after) || r.speaksForItself(s) {
				continue
			}
			claimed := at[2] >= 0 != s.negated()
			holds, decided := state.decide(r.nearest(s, func(Claim) bool { return true }))
			if !decided {
				holds, decided = state.decide(slices.Values(farther()))
			}
			if !decided {
				holds, decided = r.verdictGiven(p, state)
			}
			switch {
			case decided && holds != claimed && !s.isAboutTheRest():
				r.problem("%q is contradicted by the evidence", s)
			case !decided && status == Answered:
				r.problem("%q is a verdict that no slot shows; put the deciding value or boolean beside it, or leave it out", s)
			}
		}
	}
}

// verdictGiven returns whether a state holds by the opening Yes or No, if the question asked just that.
func (r *review) verdictGiven(p prose, state State) (holds, decided bool) {
	question := prose{text: lowerASCII(normalise(r.scope.question))}
	at := state.words.FindStringSubmatchIndex(question.text)
	if asked, _ := verdictAsked(r.scope.question); !asked || at == nil || len(p.slots) == 0 || len(p.slots[0].facts) != 1 {
		return false, false
	}
	yes, decided := p.slots[0].facts[0].Value.(bool)
	return yes == (at[2] >= 0 != question.statementAt(at[0], at[1]).negated()), decided
}
