package toolbox

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/evidence"
	"capstone/kernel/model"
	"capstone/kernel/profile"
)

// Core returns the tools to offer at the start, within a budget of bytes, and
// the names of the rest. The helpers come first, then the tools that the policy
// names, in its order. With no policy, tools are taken in the order published.
func (c *Catalog) Core(budget int) (core []model.Tool, rest []string) {
	const envelope = 90 // what a wire format adds around one tool
	offer := func(tool model.Tool) bool {
		size := envelope + len(tool.Name) + len(tool.Description) + len(tool.Parameters)
		if size > budget {
			return false
		}
		core, budget = append(core, tool), budget-size
		return true
	}
	for _, helper := range helpers() {
		offer(helper.Tool)
	}
	rank := func(entry *Entry) uint {
		if entry.Binding == profile.Core {
			return 0
		}
		return uint(strings.Index(c.Policy, "`"+entry.Name+"`")) // absent is the largest
	}
	for _, entry := range slices.SortedStableFunc(slices.Values(c.Entries), func(a, b *Entry) int { return cmp.Compare(rank(a), rank(b)) }) {
		if !entry.unlisted && !offer(entry.Tool()) {
			rest = append(rest, entry.Name)
		}
	}
	return core, rest
}

// Tool returns the entry as a model sees it.
func (e *Entry) Tool() model.Tool {
	return model.Tool{Name: e.Name, Description: e.Description, Parameters: Portable(e.Input)}
}

// Portable drops the parts of a schema that some providers refuse: choices at
// the root, and the patterns and bounds that break a local server's grammar.
// The gateway still checks arguments against the whole schema.
func Portable(schema jsontext.Value) jsontext.Value {
	var root map[string]any
	if json.Unmarshal(schema, &root) != nil || root == nil {
		return jsontext.Value(`{"type":"object","properties":{}}`)
	}
	for _, key := range []string{"oneOf", "anyOf", "allOf", "not", "if", "then", "else", "$schema"} {
		delete(root, key)
	}
	if root["type"] = "object"; root["properties"] == nil {
		root["properties"] = map[string]any{}
	}
	dropBounds(root)
	data, _ := evidence.Marshal(root) // it was JSON
	return data
}

func dropBounds(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			dropBounds(item)
		}
	case map[string]any:
		maps.DeleteFunc(node, func(key string, value any) bool {
			_, isProperty := value.(map[string]any)
			return !isProperty && slices.Contains([]string{"pattern", "minLength", "maxLength", "maxItems"}, key)
		})
		properties, _ := node["properties"].(map[string]any)
		for name, property := range properties {
			if property == true { // "any value", in a form that few servers read
				properties[name] = map[string]any{}
			}
		}
		for _, child := range node {
			dropBounds(child)
		}
	}
}
