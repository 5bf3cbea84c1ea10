package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/grid/internal/study"
	"capstone/kernel/evidence"
)

// option is the part of an option's schema that the command line needs.
type option struct {
	Type        any
	Description string
	Enum        []any
	Default     jsontext.Value
	AnyOf       []option
}

func optionsOf(operation study.Operation) (map[string]option, error) {
	var schema struct{ Properties map[string]option }
	err := json.Unmarshal(operation.OptionsSchema(), &schema, json.MatchCaseInsensitiveNames(true))
	return schema.Properties, err
}

func (o option) takesList() bool {
	return o.Type == "array" || slices.ContainsFunc(o.AnyOf, option.takesList)
}

// parseOptions turns each KEY=VALUE into a member of a JSON object.
func parseOptions(operation study.Operation, given []string) (jsontext.Value, error) {
	if len(given) == 0 {
		return jsontext.Value("{}"), nil
	}
	known, err := optionsOf(operation)
	if err != nil {
		return nil, err
	}
	values := map[string]any{}
	for _, pair := range given {
		key, text, ok := strings.Cut(pair, "=")
		switch _, repeated := values[key]; {
		case !ok:
			return nil, fmt.Errorf("--option %s is not KEY=VALUE", pair)
		case repeated:
			return nil, fmt.Errorf("--option %s is given twice; give it once, and a list as %[1]s=A,B", key)
		case known[key].takesList() && !strings.HasPrefix(strings.TrimSpace(text), "["):
			values[key] = listValue(text)
		default:
			values[key] = optionValue(text)
		}
	}
	return evidence.Marshal(values)
}

// optionValue reads JSON, Python's True and False, or else plain text.
func optionValue(text string) any {
	if lower := strings.ToLower(text); lower == "true" || lower == "false" {
		text = lower
	}
	if value := jsontext.Value(text); value.IsValid() {
		return value
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil && strings.HasPrefix(strings.TrimLeft(text, "+-"), ".") {
		return x // .95 is a number to everyone but JSON
	}
	return text
}

// listValue reads a list that is written without its brackets, as in lines=3,4.
func listValue(text string) any {
	if value := jsontext.Value("[" + text + "]"); value.IsValid() {
		return value
	}
	var items []any
	for item := range strings.SplitSeq(text, ",") {
		items = append(items, optionValue(strings.TrimSpace(item)))
	}
	return items
}
