package skill

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/goccy/go-yaml"

	"capstone/kernel/evidence"
)

// Values reads the texts given for the parameters, and adds the defaults of the rest.
func (s *Skill) Values(given map[string]string) (map[string]any, error) {
	values, names := map[string]any{}, slices.Sorted(maps.Keys(s.Parameters))
	for name := range given {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("%s has no parameter %q; it has: %s", s.Name, name, strings.Join(names, ", "))
		}
	}
	for _, name := range names {
		parameter := s.Parameters[name]
		if text, ok := given[name]; !ok {
			values[name] = parameter.Default
		} else if values[name] = parameter.read(text); values[name] == nil {
			return nil, fmt.Errorf("%s must be of type %s, and %q is not", name, parameter.Type, text)
		}
		if values[name] == nil {
			return nil, fmt.Errorf("%s needs a value for %s", s.Name, name)
		}
	}
	return values, nil
}

// read returns the value that a person's text stands for, or nil.
func (p Parameter) read(text string) (value any) {
	switch p.Type {
	case "string":
		return text
	case "array":
		if !strings.HasPrefix(text, "[") {
			text = "[" + text + "]"
		}
	}
	var data []byte
	if yaml.Unmarshal([]byte(text), &value) == nil {
		data, _ = evidence.Marshal(value) // what has no JSON is refused below
	}
	if value = nil; json.Unmarshal(data, &value) != nil || typeOf(value) != p.Type && (p.Type != "number" || typeOf(value) != "integer") {
		return nil
	}
	return value
}

func typeOf(value any) string {
	switch value := value.(type) {
	case float64:
		if value == float64(int64(value)) {
			return "integer"
		}
		return "number"
	case bool:
		return "boolean"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return "string"
}

func textOf(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	data, _ := evidence.Marshal(value) // it came from JSON or YAML
	return string(data)
}

// Settings writes values as they are given on a command line.
func Settings(values map[string]any) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		pairs = append(pairs, name+"="+textOf(values[name]))
	}
	return strings.Join(pairs, " ")
}
