package calc

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"capstone/kernel/claim"
)

// evaluate applies an operation other than count, and returns the result's unit.
func evaluate(operation string, facts []claim.Fact) (value any, unit string, err error) {
	x, unit, err := numbers(facts, operation != "product")
	if err != nil {
		return nil, "", err
	}
	switch operation {
	case "sum":
		return sum(x), unit, nil
	case "mean", "min", "max":
		if len(x) == 0 {
			return nil, "", fmt.Errorf("%s needs at least one value", operation)
		}
		return map[string]float64{"mean": sum(x) / float64(len(x)), "min": slices.Min(x), "max": slices.Max(x)}[operation], unit, nil
	case "abs", "convert":
		if len(x) != 1 {
			return nil, "", fmt.Errorf("%s takes one value, not %d", operation, len(x))
		}
		if operation == "abs" {
			return math.Abs(x[0]), unit, nil
		}
		return x[0], unit, nil
	}
	if len(x) != 2 {
		return nil, "", fmt.Errorf("%s takes two values, not %d", operation, len(x))
	}
	a, b := x[0], x[1]
	if a != math.Trunc(a) && math.Abs(a-b) <= 1e-14*math.Abs(b) || b != math.Trunc(b) && math.Abs(a-b) <= 1e-14*math.Abs(a) {
		a = b // they differ only by rounding, which is no rise or fall
	}
	switch operation {
	case "difference":
		return a - b, unit, nil
	case "product":
		return a * b, strings.Trim(facts[0].Unit+"·"+facts[1].Unit, "·"), nil
	case "ratio":
		return a / b, "", nil
	case "percent_of":
		return 100 * a / b, "percent", nil
	case "percent_change":
		return 100 * (a - b) / math.Abs(b), "percent", nil
	case "eq":
		return math.Abs(a-b) <= max(1e-9*math.Abs(b), slack(facts[0], a), slack(facts[1], b)), "", nil
	}
	return map[string]bool{"gt": a > b, "gte": a >= b, "lt": a < b, "lte": a <= b}[operation], "", nil
}

// truth applies any or none. A missing value is refused, since it is neither true nor false.
func truth(operation string, facts []claim.Fact) (bool, error) {
	found := false
	for _, fact := range facts {
		switch value := fact.Value.(type) {
		case bool:
			found = found || value
		case float64:
			found = found || value != 0
		default:
			return false, fmt.Errorf("%s is neither a number nor a boolean", fact.Label)
		}
	}
	return found == (operation == "any"), nil
}

func sum(x []float64) (total float64) {
	for _, value := range x {
		total += value
	}
	return total
}

// slack is half of the last digit of a number that the user wrote, scaled as
// the number was. A value from the evidence has none.
func slack(fact claim.Fact, scaled float64) float64 {
	written, _ := fact.Value.(float64)
	if fact.Ref != "" || written == 0 {
		return 0
	}
	_, decimals, _ := strings.Cut(strconv.FormatFloat(written, 'f', -1, 64), ".")
	return 0.5 * math.Pow10(-len(decimals)) * scaled / written
}

// numbers returns the operands' values. If alike, they must measure the same
// thing, and are expressed in the unit of the first that came from evidence.
func numbers(facts []claim.Fact, alike bool) (x []float64, unit string, err error) {
	if i := slices.IndexFunc(facts, func(f claim.Fact) bool { return f.Ref != "" }); i >= 0 {
		unit = facts[i].Unit
	}
	for _, fact := range facts {
		value, ok := fact.Value.(float64)
		if !ok {
			return nil, "", fmt.Errorf("%s is not a number", fact.Label)
		}
		if alike && (fact.Ref != "" || fact.Unit != "") {
			if value, err = convert(value, fact.Unit, unit); err != nil {
				return nil, "", err
			}
		}
		x = append(x, value)
	}
	return x, unit, nil
}

var prefixes = map[string]int{"": 0, "n": -9, "µ": -6, "m": -3, "k": 3, "M": 6, "G": 9, "T": 12}

// convert changes a value's SI prefix.
func convert(value float64, from, to string) (float64, error) {
	if from == to {
		return value, nil
	}
	for fromPrefix, fromPower := range prefixes {
		for toPrefix, toPower := range prefixes {
			if base, ok := strings.CutPrefix(from, fromPrefix); ok && base != "" && to == toPrefix+base {
				if fromPower < toPower { // dividing keeps 1500 kg at exactly 1.5 Mg
					return value / math.Pow10(toPower-fromPower), nil
				}
				return value * math.Pow10(fromPower-toPower), nil
			}
		}
	}
	return 0, errors.New("cannot express " + cmp.Or(from, "a plain number") + " in " + cmp.Or(to, "a plain number"))
}
