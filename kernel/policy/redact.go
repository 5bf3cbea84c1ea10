package policy

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/evidence"
)

// MinScrubbed is the length from which a hidden text is also removed from
// labels and messages. Shorter ones occur there by chance.
const MinScrubbed = 3

// Hide returns the record as a caller with these fields redacted sees it. The
// stored record stays whole, so that its hash holds.
func Hide(record *evidence.Record, fields []string) (*evidence.Record, error) {
	if len(fields) == 0 {
		return record, nil
	}
	data, _ := record.Body()
	var body any
	if err := json.Unmarshal(data, &body); err != nil {
		return nil, err
	}
	hidden := map[string]bool{}
	walk(body, func(object map[string]any) {
		for field, value := range object {
			if names(fields, field) {
				evidence.MapStrings(value, func(text string) any { hidden[text] = true; return text })
				object[field] = evidence.Redacted
			}
		}
	})
	var pairs []string
	for _, text := range slices.SortedFunc(maps.Keys(hidden), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }) {
		if len(text) >= MinScrubbed {
			pairs = append(pairs, text, evidence.Redacted)
		}
	}
	scrubber := strings.NewReplacer(pairs...)
	scrub := func(text string) string {
		if evidence.IsRef(text) {
			return text // a reference must stay usable
		}
		return scrubber.Replace(text)
	}
	data, err := evidence.Marshal(evidence.MapStrings(body, func(text string) any { return scrub(text) }))
	seen := *record
	seen.Views = nil // their stored tables would show the fields
	if record.Error != nil {
		seen.Error = data
	} else {
		seen.Result = data
	}
	if state := record.State; state != nil {
		seen.State = &evidence.State{Ref: state.Ref, Name: scrub(state.Name), Parent: state.Parent} // its changes may state the fields
	}
	seen.Labels = map[string]evidence.Label{}
	for pointer, label := range record.Labels {
		label.Text, label.Unit = scrub(label.Text), scrub(label.Unit)
		seen.Labels[pointer] = label
	}
	return &seen, err
}

// Probes returns a redacted field that the arguments mention, or "". Filtering,
// sorting or summing by a field would reveal it.
func Probes(arguments jsontext.Value, fields []string) string {
	tokens := jsontext.NewDecoder(bytes.NewReader(arguments))
	for len(fields) > 0 {
		token, err := tokens.ReadToken()
		if err != nil {
			break
		}
		if token.Kind() == '"' && names(fields, token.String()) {
			return token.String()
		}
	}
	return ""
}

// Admits reports whether a result under this schema can hold the field. An open
// schema can hold any, unless it lists those that occur under x-fields.
func Admits(schema jsontext.Value, field string) (found bool) {
	var root any
	_ = json.Unmarshal(schema, &root) // a broken schema is reported when it is used
	var listed struct {
		Fields []string `json:"x-fields"`
	}
	if json.Unmarshal(schema, &listed) == nil && listed.Fields != nil {
		return names(listed.Fields, field)
	}
	walk(root, func(object map[string]any) {
		properties, _ := object["properties"].(map[string]any)
		declared := names(slices.Collect(maps.Keys(properties)), field)
		found = found || declared || object["type"] == "object" && object["additionalProperties"] != false
	})
	return found
}

// names ignores case, since a rule that missed by that would hide nothing.
func names(fields []string, name string) bool {
	return slices.ContainsFunc(fields, func(field string) bool { return strings.EqualFold(field, name) })
}

// walk visits each object in a JSON value, outermost first.
func walk(value any, visit func(map[string]any)) {
	switch value := value.(type) {
	case map[string]any:
		visit(value)
		for _, child := range value {
			walk(child, visit)
		}
	case []any:
		for _, item := range value {
			walk(item, visit)
		}
	}
}
