package agent

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/kernel/calc"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/run"
)

// origins finds values that a model put into a call and then read back, which
// have a place in the evidence and are still the model's own.
type origins struct {
	indexed int
	// stored gives the first call that stored each object.
	stored map[string]*call
	// first gives the first call that returned each record.
	first map[evidence.Ref]*call
	all   []*call
}

// call is an admitted call and the values among its arguments.
type call struct {
	number   int
	record   *evidence.Record
	literals []literal
}

type literal struct {
	name  string
	value any
}

func (o *origins) index(r *run.Run) {
	if o.stored == nil {
		o.stored, o.first = map[string]*call{}, map[evidence.Ref]*call{}
	}
	for _, admitted := range r.Calls()[o.indexed:] {
		o.indexed++
		source, err := r.Gateway.Source(admitted.Handle)
		if err != nil || o.first[source.Ref] != nil {
			continue
		}
		var arguments any
		_ = json.Unmarshal(source.Record.Arguments, &arguments) // the gateway has checked them
		c := &call{len(o.all), source.Record, literalsOf("", arguments)}
		o.all, o.first[source.Ref] = append(o.all, c), c
		for _, file := range source.Record.Files {
			if o.stored[string(file.Ref)] == nil {
				o.stored[string(file.Ref)] = c
			}
		}
	}
}

func literalsOf(name string, node any) (found []literal) {
	switch node := node.(type) {
	case map[string]any:
		for key, child := range node {
			found = append(found, literalsOf(key, child)...)
		}
	case []any:
		for _, item := range node {
			found = append(found, literalsOf(name, item)...)
		}
	default:
		found = append(found, literal{name, node})
	}
	return found
}

// lineage returns a call and those that stored the objects it was given.
func (o *origins) lineage(c *call) []*call {
	calls, seen := []*call{c}, map[*call]bool{nil: true, c: true}
	for i := 0; i < len(calls); i++ {
		for _, given := range calls[i].literals {
			if text, _ := given.value.(string); !seen[o.stored[text]] {
				calls, seen[o.stored[text]] = append(calls, o.stored[text]), true
			}
		}
	}
	return calls
}

// vouch returns an error if a slot would show the model's own words or number,
// or pass off the user's number as a result.
func (o *origins) vouch(r *run.Run, target string) error {
	o.index(r)
	facts, _ := claim.Sources(r.Gateway.Source).Resolve(target) // the claim check reports a bad slot
	for _, fact := range facts {
		if why := o.doubt(r, fact); why != "" {
			return fmt.Errorf("slot {{%s}} %s", target, why)
		}
	}
	return nil
}

func (o *origins) doubt(r *run.Run, fact claim.Fact) string {
	own := o.first[fact.Ref]
	if own == nil {
		return ""
	}
	if own.record.Capability == calc.ID {
		return o.doubtCalculation(r, own, fact)
	}
	for _, c := range o.lineage(own) {
		// A query that stores nothing selects by its arguments, so a match is real.
		selects := len(c.record.Files) == 0 && c.record.Error == nil
		for _, given := range c.literals {
			echoed := c == own && fact.Path == "/result/"+given.name
			if (echoed || !selects) && repeats(&r.Scope, fact, given, echoed) && !o.knownBefore(c, given.value) {
				return fmt.Sprintf("only repeats a value that you put into a call (%.60q), with a number that the user did not give; it is not a finding", fmt.Sprint(given.value))
			}
		}
	}
	return ""
}

func (o *origins) doubtCalculation(r *run.Run, c *call, fact claim.Fact) string {
	if fact.IsOperand() {
		return "points at an operand; use the calculation's /value"
	}
	value, isNumber := fact.Value.(float64)
	for _, given := range c.literals {
		if quoted, ok := given.value.(float64); ok && isNumber && math.Abs(value-quoted) <= 1e-9*math.Abs(quoted) {
			return "only repeats a number from the question; it is not a finding"
		}
		if target, _ := given.value.(string); given.name == "ref" && o.vouch(r, target) != nil {
			return "is calculated from a value that is not a finding"
		}
	}
	return ""
}

// repeats reports whether a fact shows a literal that holds a number which the user never wrote.
func repeats(scope *claim.Scope, fact claim.Fact, given literal, echoed bool) bool {
	switch written := given.value.(type) {
	case string:
		shown, _ := fact.Value.(string)
		// A label also names what was opened or run, by ids that are not free text.
		inLabel := strings.Contains(fact.Label, written) && (given.name == "name" || strings.Contains(written, " "))
		return !evidence.IsRef(written) && (inLabel || strings.Contains(shown, written)) && scope.HoldsOwnNumber(written)
	case float64:
		if shown, ok := fact.Value.(string); ok {
			return strings.HasPrefix(fact.Path, "/error") && !scope.Asked(written) && strings.Contains(shown, claim.FormatNumber(written, true))
		}
		// Whole numbers with no unit are counts and identifiers, which agree by chance.
		measured := fact.Unit != "" || written != math.Trunc(written)
		return fact.Value == written && written != 0 && (echoed || measured && given.name != "limit") && !scope.Asked(written)
	}
	return false
}

// knownBefore reports whether the model could have read a value in an earlier result.
func (o *origins) knownBefore(c *call, value any) bool {
	written, _ := evidence.Canonical(value) // it was JSON
	return slices.ContainsFunc(o.all[:c.number], func(earlier *call) bool {
		if bytes.Contains(earlier.record.Arguments, written) {
			return false
		}
		for _, end := range []string{",", "}", "]"} {
			if bytes.Contains(earlier.record.Result, []byte(":"+string(written)+end)) {
				return true
			}
		}
		return false
	})
}
