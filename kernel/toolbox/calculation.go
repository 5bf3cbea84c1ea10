package toolbox

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/calc"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
)

// vetCalculation refuses arithmetic that would make up a number: a value used
// twice, from which any constant can be built, or a user's number with a unit
// or a sign that the user did not give it. It accepts slots as refs.
func (t *Toolbox) vetCalculation(arguments jsontext.Value) (jsontext.Value, error) {
	var in calc.Arguments
	if json.Unmarshal(arguments, &in, json.RejectUnknownMembers(true)) != nil {
		return arguments, nil //nolint:nilerr // the gateway says what is wrong with them
	}
	used, units := map[string]bool{}, map[string]bool{}
	for i := range in.Operands {
		operand := &in.Operands[i]
		if operand.Quoted != nil {
			unit, err := t.Run.Scope.UnitAsked(*operand.Quoted, operand.Unit)
			if err != nil {
				return nil, err
			}
			operand.Unit = unit
			continue
		}
		operand.Ref = strings.Trim(operand.Ref, "{} ")
		facts, err := t.sources().Resolve(operand.Ref)
		if err != nil {
			return nil, err
		}
		for _, fact := range facts {
			if fact.IsOperand() {
				return nil, fmt.Errorf("%s is an operand of a calculation; use its /value", operand.Ref)
			}
			place := string(fact.Ref) + fact.Path
			if used[place] {
				return nil, fmt.Errorf("%s is used twice; each operand must be a different value", fact.Label)
			}
			used[place], units[fact.Unit] = true, true
		}
	}
	for i, operand := range in.Operands {
		for unit := range units { // the evidence may spell the user's unit another way
			if operand.Quoted != nil && claim.SameUnit(operand.Unit, unit) {
				in.Operands[i].Unit = unit
			}
		}
	}
	return evidence.Marshal(in)
}
