package claim

import (
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Facts yields every value of the record with its JSON Pointer.
func (s *Source) Facts() iter.Seq2[string, Fact] {
	return func(yield func(string, Fact) bool) {
		if body, err := s.body(); err == nil {
			s.visit(body, nil, yield)
		}
	}
}

func (s *Source) visit(node any, at []step, yield func(string, Fact) bool) bool {
	at = slices.Clip(at)
	switch node := node.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(node)) {
			if !s.visit(node[name], append(at, step{token: name}), yield) {
				return false
			}
		}
	case []any:
		for i, item := range node {
			if !s.visit(item, append(at, step{strconv.Itoa(i), true}), yield) {
				return false
			}
		}
	default:
		return yield(pointerOf(at, false), s.fact(node, at))
	}
	return true
}

// IsOperand reports whether the value is one that a calculation was given.
func (f Fact) IsOperand() bool { return strings.HasPrefix(f.Path, "/result/operands/") }
