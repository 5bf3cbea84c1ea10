package claim

import (
	"math"
	"slices"
	"strings"
)

// The words before or after a limit that say on which side of it something lies.
const beforeLimit = `(?: (?:the|a|your|its|their))?(?:(?: [a-z]+){0,2} (?:` + limitNouns + `) of)? ?$`

var (
	aboveBefore   = lazy(`(?:\b(?:above|over|exceed[a-z]*|surpass[a-z]*|tops|beyond|past|at least|(?:more|greater|higher|larger|bigger|heavier) than)|[>≥]=?|超[过出]了?|[高大多]于)` + beforeLimit)
	belowBefore   = lazy(`(?:\b(?:below|under|beneath|short of|at most|(?:less|lower|smaller|lighter) than)|[<≤]=?|[低小少]于|跌破)` + beforeLimit)
	aboveAfter    = lazy(`^ ?(?:or (?:more|above|higher)\b|以上)`)
	belowAfter    = lazy(`^ ?(?:or (?:less|below|lower)\b|以下)`)
	insideBefore  = lazy(`(?:\b(?:within|inside|between|in)|[在于])(?: (?:the|your))?(?: (?:range|band)(?: of)?)? ?$`)
	outsideBefore = lazy(`(?:\b(?:outside|out of|beyond)|超出)(?: (?:the|your))?(?: (?:range|band)(?: of)?)? ?$`)
	everything    = lazy(`\b(?:all|every|everything|each|both)\b|所有|全部|均|都`)
	// A verdict on many things needs more than the one value that an answer shows.
	many = lazy(`\b(?:most|many|several|majority)(?: of the)? [a-z]+s\b|大部分|大多数|多数|许多`)
)

// comparison is a statement that something lies between two bounds, or outside them.
type comparison struct {
	statement
	limit     mention
	low, high float64
	outside   bool
}

// comparisonsIn finds where a text sets something against a number.
func comparisonsIn(p prose) (found []comparison) {
	spans := numbersIn(p.text)
	mentions := describe(p.text, spans)
	signed := func(i int) float64 {
		if mentions[i].negative {
			return -mentions[i].value
		}
		return mentions[i].value
	}
	for i, at := range spans {
		before, after := window(p.text, at.start, at.start+len(mentions[i].text))
		before, after = lowerASCII(strings.TrimRight(before, "-−")), lowerASCII(after)
		c := comparison{limit: mentions[i], low: math.Inf(-1), high: math.Inf(1)}
		end, relation := at.start+len(c.limit.text), ""
		switch ranged := i+1 < len(spans) && at.end <= spans[i+1].start && rangeJoint.in(p.text[at.end:spans[i+1].start]); {
		case ranged && (insideBefore.in(before) || outsideBefore.in(before)):
			c.limit, c.low, c.high, c.outside = mentions[i+1], signed(i), signed(i+1), outsideBefore.in(before)
			end = spans[i+1].start + len(c.limit.text)
		case changeAfter.in(after): // "under the 5% higher demand"
			continue
		case aboveBefore.in(before) || aboveAfter.in(after):
			c.low, relation = signed(i), aboveBefore().FindString(before)
		case belowBefore.in(before) || belowAfter.in(after):
			c.high, relation = signed(i), belowBefore().FindString(before)
		default:
			continue
		}
		c.statement = p.statementAt(at.start-len(relation), end)
		found = append(found, c)
	}
	return found
}

// checkComparisons tests each comparison with a limit of the user's against the values that the answer shows.
func (r *review) checkComparisons(p prose) {
	for _, c := range comparisonsIn(p) {
		isLimit := slices.ContainsFunc(r.scope.questions.find(c.limit.value), func(asked mention) bool { return asked.measures() || asked.isLimit() })
		if !isLimit || !c.asserted() || c.isAboutTheRest() || r.speaksForItself(c.statement) {
			continue
		}
		values := r.valuesFor(c)
		if len(values) == 0 && r.selectedBy(c) {
			continue
		}
		// A value at the limit may be called either.
		agrees := func(value float64) bool {
			return value == c.low || value == c.high || (c.low < value && value < c.high) != c.outside != c.negated()
		}
		switch ofAll := c.negated() || everything.in(c.before); {
		case len(values) == 0 || many.in(c.before):
			r.problem("%q is a comparison that no slot shows; put the value beside it, or compare with calculate", c.statement)
		case !slices.ContainsFunc(values, agrees), ofAll && slices.ContainsFunc(values, func(value float64) bool { return !agrees(value) }):
			r.problem("%q is contradicted by the evidence", c.statement)
		}
	}
}

// selectedBy reports whether the clause lists what a query found by this very limit.
func (r *review) selectedBy(c comparison) bool {
	return slices.ContainsFunc(c.prose.slotsIn(c.before+c.rest), func(slot filledSlot) bool {
		isListed := len(slot.facts) == 0 || slot.facts[0].Unit == "" && inList.in(slot.facts[0].Path)
		return isListed && r.restsOn(slot.written, c.limit.value)
	})
}

// valuesFor returns the nearest values that are in the limit's unit.
func (r *review) valuesFor(c comparison) (values []float64) {
	for group := range r.nearest(c.statement, func(shown Claim) bool { return shown.Unit == "" && inList.in(shown.Path) }) {
		for _, fact := range group {
			value, ok := fact.Value.(float64)
			// With no unit to go by, only a place in a list is taken for a name and not a size.
			if ok && (c.limit.unit != "" && SameUnit(fact.Unit, c.limit.unit) || c.limit.unit == "" && (fact.Unit != "" || !inList.in(fact.Path))) {
				values = append(values, value)
			}
		}
		if values != nil {
			break
		}
	}
	return values
}
