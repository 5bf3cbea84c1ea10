// Package calc is the kernel's arithmetic over admitted results. An answer
// gets its differences, sums, counts, comparisons and conversions here, as
// derived evidence, so that no model or planner computes a number itself.
package calc

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
)

// ID is the capability's id.
const ID = "core.calculate"

// Arguments is one calculation.
type Arguments struct {
	Operation string    `json:"operation" jsonschema:"enum=sum,enum=mean,enum=min,enum=max,enum=count,enum=any,enum=none,enum=abs,enum=convert,enum=difference,enum=product,enum=ratio,enum=percent_of,enum=percent_change,enum=gt,enum=gte,enum=lt,enum=lte,enum=eq" doc:"With operands a and b: difference is a-b, ratio a/b, percent_of 100a/b, percent_change 100(a-b)/b. gt, gte, lt, lte and eq compare a with b; eq holds if a rounds to a number that the user gave. any holds if an operand is true or not zero, and none if no operand is."`
	Operands  []Operand `json:"operands" jsonschema:"minItems=1,maxItems=100"`
	Unit      string    `json:"unit,omitzero" doc:"Express the result in this unit, which may differ only by an SI prefix."`
}

// Operand is a value of an earlier result, or a number that the user wrote.
type Operand struct {
	Ref    string   `json:"ref,omitzero" doc:"HANDLE:/json/pointer; a * in the pointer takes every item of a list."`
	Quoted *float64 `json:"quoted,omitzero" doc:"A number from the user's question."`
	Unit   string   `json:"unit,omitzero" doc:"The unit of the quoted number, if the user gave one."`
}

// Result is the value and what went into it.
type Result struct {
	Value    any           `json:"value" doc:"A number, or a boolean for a comparison."`
	Operands []claim.Claim `json:"operands"`
}

// Run calculates, and returns the result with the label of its value. asked
// reports whether the user wrote a number.
func Run(in Arguments, sources claim.Sources, asked func(float64) bool) (Result, evidence.Label, error) {
	facts, err := resolve(in.Operands, sources, asked)
	if err != nil {
		return Result{}, evidence.Label{}, err
	}
	result := Result{}
	for _, fact := range facts {
		result.Operands = append(result.Operands, fact.Claim)
	}
	label := evidence.Label{Text: describe(in.Operation, facts)}
	if in.Operation == "count" {
		result.Value = len(slices.DeleteFunc(facts, func(f claim.Fact) bool { return f.Value == nil }))
		return result, label, nil
	}
	if in.Operation == "any" || in.Operation == "none" {
		result.Value, err = truth(in.Operation, facts)
		return result, label, err
	}
	label.Exact = slices.ContainsFunc(facts, func(f claim.Fact) bool { return f.Exact })
	if result.Value, label.Unit, err = evaluate(in.Operation, facts); err != nil {
		return Result{}, label, err
	}
	if number, ok := result.Value.(float64); ok {
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return Result{}, label, errors.New("the result is not a finite number")
		}
		if in.Unit != "" {
			result.Value, err = convert(number, label.Unit, in.Unit)
			label.Unit = in.Unit
		}
	}
	return result, label, err
}

func resolve(operands []Operand, sources claim.Sources, asked func(float64) bool) (facts []claim.Fact, err error) {
	if !slices.ContainsFunc(operands, func(o Operand) bool { return o.Ref != "" }) {
		return nil, errors.New("at least one operand must be a ref")
	}
	for i, operand := range operands {
		switch {
		case (operand.Ref == "") == (operand.Quoted == nil):
			return nil, fmt.Errorf("operand %d needs either ref or quoted", i)
		case operand.Ref != "":
			found, err := sources.Resolve(operand.Ref)
			if err != nil {
				return nil, err
			}
			facts = append(facts, found...)
		case asked(*operand.Quoted):
			label := strings.TrimSpace(claim.FormatNumber(*operand.Quoted, true)+" "+operand.Unit) + " from the question"
			facts = append(facts, claim.Fact{Claim: claim.Claim{Value: *operand.Quoted, Unit: operand.Unit, Label: label}})
		default:
			return nil, fmt.Errorf("the user did not write the number %v", *operand.Quoted)
		}
	}
	return facts, nil
}

func describe(operation string, facts []claim.Fact) string {
	const shown = 3
	var labels []string
	for _, fact := range facts[:min(len(facts), shown)] {
		labels = append(labels, fact.Label)
	}
	if len(facts) > shown {
		labels = append(labels, fmt.Sprintf("and %d more", len(facts)-shown))
	}
	if operation == "convert" {
		return strings.Join(labels, "; ")
	}
	return operation + "(" + strings.Join(labels, "; ") + ")"
}
