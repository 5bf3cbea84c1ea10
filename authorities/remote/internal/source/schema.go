package source

import (
	"maps"
	"reflect"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Node is a JSON Schema.
type Node map[string]any

// AsNode returns a value as a schema, or nil if it is not an object.
func AsNode(value any) Node {
	if node, ok := value.(Node); ok {
		return node
	}
	object, _ := value.(map[string]any)
	return object
}

// NewInput returns the schema of no arguments.
func NewInput() Node {
	return Node{"type": "object", "properties": Node{}, "additionalProperties": false}
}

// Add adds a property to an object's schema.
func (n Node) Add(name string, property Node, required bool) {
	if n.Properties() == nil {
		n["properties"] = Node{}
	}
	n.Properties()[name] = property
	if names := n.List("required"); required && !slices.Contains(names, any(name)) {
		n["required"] = append(names, name)
	}
}

// Properties returns the schemas of an object's fields.
func (n Node) Properties() Node { return AsNode(n["properties"]) }

// List returns a keyword that holds a list.
func (n Node) List(keyword string) []any {
	list, _ := n[keyword].([]any)
	return slices.Clip(list)
}

// Set sets a keyword, unless the value is nil or an empty text or list.
func (n Node) Set(keyword string, value any) Node {
	switch v := reflect.ValueOf(value); {
	case value == nil || value == "" || v.Kind() == reflect.Slice && v.Len() == 0:
	case v.Kind() != reflect.Pointer:
		n[keyword] = value
	case !v.IsNil():
		n[keyword] = v.Elem().Interface()
	}
	return n
}

// Encode returns the schema as JSON.
func (n Node) Encode() jsontext.Value { return Encode(n) }

// Inliner makes a foreign schema fit for a contract. It resolves references,
// merges allOf, closes objects that name their fields, and drops the keywords
// that do not carry over. What is too deep, too large or recursive takes any
// value, and is left for the source to check.
type Inliner struct {
	Resolve func(ref string) Node
	open    []string // the references being inlined
	nodes   int
}

const (
	maxDepth = 8
	maxNodes = 600
)

// Inline returns the schema for a contract.
func (in *Inliner) Inline(schema Node) Node { return in.inline(schema, 0) }

func (in *Inliner) inline(schema Node, depth int) Node {
	out := in.merge(schema, depth)
	if len(out.Properties()) == 0 {
		delete(out, "properties")
		return out
	}
	// The fields of alternatives join their parent's, or closing either would refuse the other's.
	for _, alternative := range out.List("anyOf") {
		for name := range AsNode(alternative).Properties() {
			if out.Properties()[name] == nil {
				out.Add(name, AsNode(AsNode(alternative).Properties()[name]), false)
			}
		}
	}
	delete(out, "anyOf")
	out["additionalProperties"] = false
	return out.Set("required", slices.DeleteFunc(takeList(out, "required"), func(name any) bool {
		text, _ := name.(string)
		return out.Properties()[text] == nil
	}))
}

func takeList(node Node, keyword string) []any {
	defer delete(node, keyword)
	return slices.Clone(node.List(keyword))
}

func (in *Inliner) merge(schema Node, depth int) Node {
	out := Node{}
	if in.nodes++; depth > maxDepth || in.nodes > maxNodes && depth > 1 {
		return out
	}
	if ref, ok := schema["$ref"].(string); ok && !slices.Contains(in.open, ref) {
		in.open = append(in.open, ref)
		out = in.merge(in.Resolve(ref), depth)
		in.open = in.open[:len(in.open)-1]
	}
	for _, part := range schema.List("allOf") {
		absorb(out, in.merge(AsNode(part), depth))
	}
	absorb(out, in.own(schema, depth))
	return out
}

// own converts the keywords of a schema that do not bring in another.
func (in *Inliner) own(schema Node, depth int) Node {
	out := Node{}
	for keyword, value := range schema {
		if carriesOver(keyword, value) {
			out[keyword] = value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties())) {
		if property := in.inline(AsNode(schema.Properties()[name]), depth+1); property["readOnly"] != true {
			out.Add(name, property, false)
		}
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		if child := AsNode(schema[keyword]); child != nil {
			out[keyword] = in.inline(child, depth+1)
		}
	}
	for _, alternative := range slices.Concat(schema.List("anyOf"), schema.List("oneOf")) {
		out["anyOf"] = append(out.List("anyOf"), in.inline(AsNode(alternative), depth+1))
	}
	return out
}

func carriesOver(keyword string, value any) bool {
	switch keyword {
	case "const", "default":
		return true
	case "type":
		names, several := value.([]any)
		if !several {
			names = []any{value}
		}
		return len(names) > 0 && !slices.ContainsFunc(names, func(name any) bool {
			text, _ := name.(string)
			return !slices.Contains([]string{"object", "array", "string", "number", "integer", "boolean", "null"}, text)
		})
	case "enum", "examples", "required":
		list, _ := value.([]any)
		return len(list) > 0
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "minItems", "maxItems":
		_, number := value.(float64)
		return number
	case "description", "format", "pattern":
		text, ok := value.(string)
		if ok && keyword == "pattern" { // Go has no lookahead
			_, err := regexp.Compile(text)
			return err == nil
		}
		return ok
	}
	return keyword == "readOnly" && value == true
}

// absorb adds one part of an allOf to the rest.
func absorb(whole, part Node) {
	for keyword, value := range part {
		switch keyword {
		case "properties":
			for name, property := range part.Properties() {
				whole.Add(name, AsNode(property), false)
			}
		case "required":
			for _, name := range part.List(keyword) {
				if text, ok := name.(string); ok && !slices.Contains(whole.List(keyword), name) {
					whole[keyword] = append(whole.List(keyword), text)
				}
			}
		default:
			whole[keyword] = value
		}
	}
}
