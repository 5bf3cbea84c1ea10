package schema

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v5"
)

// MaxValues bounds the values in a request. Decoded, each takes many times the two bytes that it may be sent in.
const MaxValues = 2_000_000

// CountValues counts the items and fields of JSON at any depth, and one for
// each empty list or object. It decodes nothing, so the JSON need not be valid.
func CountValues(data []byte) (count int) {
	inString := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case !inString && (c == ',' || c == '[' || c == '{'):
			count++
		}
	}
	return count
}

// CheckSize returns a *Breach if JSON holds more than MaxValues.
func CheckSize(data []byte) error {
	if len(data) > MaxValues && CountValues(data) > MaxValues {
		return &Breach{[]string{fmt.Sprintf("the JSON holds more than %d million values; put large data in a file", MaxValues/1_000_000)}}
	}
	return nil
}

// screenedBytes is the size above which a value's lists are screened.
const screenedBytes = 256 << 10

// screen finds a list that is too long, or its first wrong item. The validator
// would go on to describe every other, at hundreds of bytes each.
func screen(s *jsonschema.Schema, value any, at jsontext.Pointer) error {
	if s.Ref != nil {
		s = s.Ref
	}
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			if err := screen(s.Properties[name], value[name], at.AppendToken(name)); err != nil {
				return err
			}
		}
	case []any:
		if s.MaxItems >= 0 && len(value) > s.MaxItems {
			return &Breach{[]string{problem(at, fmt.Sprintf("maximum %d items required, but found %d items", s.MaxItems, len(value)))}}
		}
		for i := len(s.PrefixItems); i < len(value) && s.Items2020 != nil; i++ {
			item := at.AppendToken(strconv.Itoa(i))
			if err := screen(s.Items2020, value[i], item); err != nil {
				return err
			} else if err := validate(s.Items2020, value[i], item); err != nil {
				return err
			}
		}
	}
	return nil
}
