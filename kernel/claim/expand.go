package claim

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/evidence"
)

var slotArgument = lazy(`[:,\[]\s*"\{\{\s*(r\d+:[^"{}\s]*)\s*\}\}"`)

// Expand replaces each string in a call's arguments that is just a slot by the
// value that it names, or by a list for a pointer with "*".
func (find Sources) Expand(arguments jsontext.Value) (jsontext.Value, error) {
	const mostFailures, mostBytes = 10, 16 << 20
	var failures []error
	added := 0
	expanded := slotArgument().ReplaceAllFunc(arguments, func(match []byte) []byte {
		if len(failures) == mostFailures || added > mostBytes {
			return nil
		}
		target := string(slotArgument().FindSubmatch(match)[1])
		value, err := find.encode(target)
		if err != nil {
			failures = append(failures, fmt.Errorf("{{%s}}: %w", target, err))
		} else if added += len(value); added > mostBytes {
			failures = append(failures, fmt.Errorf("the slots in the arguments stand for more than %d MiB", mostBytes>>20))
		}
		return append([]byte{match[0]}, value...)
	})
	return expanded, errors.Join(failures...)
}

func (find Sources) encode(target string) (jsontext.Value, error) {
	facts, err := find.Resolve(target)
	if err != nil {
		return nil, err
	}
	var values []any
	for _, fact := range facts {
		values = append(values, fact.Value)
	}
	if len(values) == 1 && !strings.Contains(target, "*") && strings.HasSuffix(facts[0].Path, target[strings.Index(target, ":")+1:]) {
		return evidence.Marshal(values[0])
	}
	return evidence.Marshal(values)
}
