package planner

import (
	"math"
	"strconv"
	"strings"

	"capstone/domainpacks/grid/planner/grammar"
	"capstone/kernel/calc"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/pack"
)

// fact is a value and the place in a result that holds it. It prints as its slot.
type fact struct {
	result  pack.Result
	pointer string
	value   any
}

func (r reply) at(path ...any) fact { return fact{result: r.Result, value: r.body}.at(path...) }

// at follows field names and list positions. The value is nil if there is nothing there.
func (f fact) at(path ...any) fact {
	for _, step := range path {
		switch step := step.(type) {
		case string:
			object, _ := f.value.(map[string]any)
			f.pointer, f.value = f.pointer+"/"+step, object[step]
		case int:
			list, _ := f.value.([]any)
			if f.pointer, f.value = f.pointer+"/"+strconv.Itoa(step), nil; step < len(list) {
				f.value = list[step]
			}
		}
	}
	return f
}

// items returns the members of a list.
func (f fact) items() (items []fact) {
	list, _ := f.value.([]any)
	for i := range list {
		items = append(items, f.at(i))
	}
	return items
}

func (f fact) String() string { return f.result.Slot(f.pointer) }

func (f fact) known() bool { return f.value != nil }

func (f fact) number() float64 {
	x, _ := f.value.(float64)
	return x
}

func (f fact) integer() int { return int(f.number()) }

func (f fact) text() string {
	text, _ := f.value.(string)
	return text
}

func (f fact) yes() bool { return f.value == true }

func (f fact) ref() evidence.Ref { return evidence.Ref(f.text()) }

func (f fact) operand() calc.Operand { return calc.Operand{Ref: f.result.Operand(f.pointer)} }

// calculate has the kernel do the arithmetic, so that its result is evidence too.
func (s *session) calculate(operation string, facts ...fact) fact {
	in := calc.Arguments{Operation: operation}
	for _, f := range facts {
		in.Operands = append(in.Operands, f.operand())
	}
	return s.compute(in)
}

func (s *session) compute(in calc.Arguments) fact {
	r := s.try(calc.ID, in)
	if r.fault != nil && r.fault.Code == capability.InvalidArguments {
		s.decline("Those values cannot be combined: their units differ, or one is missing or zero.", "这些值无法一起计算：单位不同，或其中有缺失值或零。")
	}
	return s.call(calc.ID, in).at("value")
}

// holdsAgainst compares a fact with a number of the question.
func (s *session) holdsAgainst(f fact, comparison string, n grammar.Number) fact {
	return s.compute(calc.Arguments{Operation: comparison, Operands: []calc.Operand{f.operand(), {Quoted: &n.Value, Unit: n.Unit}}})
}

// anyOrNone gives the verdict that some fact is true or not zero, or with none that no fact is.
func (s *session) anyOrNone(none bool, facts ...fact) fact {
	return s.calculate(ifElse(none, "none", "any"), facts...)
}

// total adds facts up. One fact is its own total.
func (s *session) total(facts ...fact) fact {
	if len(facts) == 1 {
		return facts[0]
	}
	return s.calculate("sum", facts...)
}

// express converts a value from its own unit to the one asked for.
func (s *session) express(f fact, own, wanted string) fact {
	if _, ok := rescale(1, own, wanted); wanted == "" || wanted == own || !ok || !f.known() {
		return f
	}
	return s.compute(calc.Arguments{Operation: "convert", Unit: wanted, Operands: []calc.Operand{f.operand()}})
}

// rescale changes the SI prefix of a number that the user gave.
func rescale(value float64, from, to string) (float64, bool) {
	if from == "" || from == to {
		return value, true
	}
	powers := map[string]int{"m": -3, "": 0, "k": 3, "M": 6, "G": 9}
	for fromPrefix, fromPower := range powers {
		for toPrefix, toPower := range powers {
			if base, ok := strings.CutPrefix(from, fromPrefix); ok && base != "" && to == toPrefix+base {
				if fromPower < toPower {
					return value / math.Pow10(toPower-fromPower), true
				}
				return value * math.Pow10(fromPower-toPower), true
			}
		}
	}
	return 0, false
}

func encode(value any) string {
	data, err := evidence.Marshal(value)
	if err != nil {
		panic(halt{err: err})
	}
	return string(data)
}
