package reference

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// node is the part of a JSON Schema that a reader needs.
type node struct {
	Type             any              `json:"type"` // a name or a list of names
	Description      string           `json:"description"`
	Default          jsontext.Value   `json:"default"`
	Enum             []jsontext.Value `json:"enum"`
	Pattern          string           `json:"pattern"`
	Minimum          jsontext.Value   `json:"minimum"`
	ExclusiveMinimum jsontext.Value   `json:"exclusiveMinimum"`
	Maximum          jsontext.Value   `json:"maximum"`
	ExclusiveMaximum jsontext.Value   `json:"exclusiveMaximum"`
	MinItems         jsontext.Value   `json:"minItems"`
	MaxItems         jsontext.Value   `json:"maxItems"`
	MaxLength        jsontext.Value   `json:"maxLength"`
	Required         []string         `json:"required"`
	Properties       properties       `json:"properties"`
	Items            *node            `json:"items"`
	OneOf            []*node          `json:"oneOf"`
	AnyOf            []*node          `json:"anyOf"`
}

// UnmarshalJSONFrom also takes true, the schema that allows anything.
func (n *node) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '{' {
		return dec.SkipValue()
	}
	type plain node
	return json.UnmarshalDecode(dec, (*plain)(n))
}

type property struct {
	name string
	node
}

// properties keeps fields in their declared order.
type properties []property

func (p *properties) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() != '}' {
		var next property
		if err = json.UnmarshalDecode(dec, &next.name); err == nil {
			err = json.UnmarshalDecode(dec, &next.node)
		}
		*p = append(*p, next)
	}
	if err == nil {
		_, err = dec.ReadToken()
	}
	return err
}

// inner returns the object that a field holds, and the mark of the lists that it is in.
func (n *node) inner() (object *node, lists string) {
	for ; n.Items != nil; n = n.Items {
		lists += "[]"
	}
	for _, choice := range slices.Concat(n.OneOf, n.AnyOf) {
		if choice.Properties != nil {
			return choice, lists
		}
	}
	return n, lists
}

// walk visits every field, and then the fields inside it.
func (n *node) walk(prefix string, visit func(path string, field *node, required bool)) {
	for _, p := range n.Properties {
		visit(prefix+p.name, &p.node, slices.Contains(n.Required, p.name))
		object, lists := p.inner()
		object.walk(prefix+p.name+lists+".", visit)
	}
}

// outline lists an object's fields on one line.
func (n *node) outline() string {
	var names []string
	for _, p := range n.Properties {
		object, lists := p.inner()
		name := "`" + p.name + lists + "`"
		if object.Properties != nil {
			name += " {" + object.outline() + "}"
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

func code(value jsontext.Value) string {
	if value == nil {
		return ""
	}
	return "`" + strings.Trim(string(value), `"`) + "`"
}

// values says what a field accepts.
func (n *node) values() string {
	var choices []string
	for _, value := range n.Enum {
		choices = append(choices, code(value))
	}
	for _, choice := range slices.Concat(n.OneOf, n.AnyOf) {
		choices = append(choices, choice.values())
	}
	if choices != nil {
		return strings.Join(choices, ", ")
	}
	if strings.Contains(n.Pattern, ":sha256:") {
		return "reference"
	}
	kind, _ := n.Type.(string)
	list, _ := n.Type.([]any)
	for _, item := range list {
		name, _ := item.(string)
		kind = strings.TrimPrefix(kind+" or "+name, " or ")
	}
	if n.Items != nil {
		kind = "list of " + n.Items.values()
	}
	var bounds []string
	for _, bound := range [][3]string{
		{"≥ ", string(n.Minimum)}, {"> ", string(n.ExclusiveMinimum)}, {"≤ ", string(n.Maximum)}, {"< ", string(n.ExclusiveMaximum)},
		{"at least ", string(n.MinItems)}, {"at most ", string(n.MaxItems)}, {"at most ", string(n.MaxLength), " characters"}, {"matching `", n.Pattern, "`"},
	} {
		if bound[1] != "" {
			bounds = append(bounds, strings.Join(bound[:], ""))
		}
	}
	if bounds != nil {
		kind += " (" + strings.Join(bounds, ", ") + ")"
	}
	return cmp.Or(kind, "any")
}
