package openapi

import (
	"maps"
	"path"
	"slices"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/remote/internal/source"
)

// types converts the schemas of both versions to JSON Schema 2020-12, and
// gives each one that is referred to a name of its own.
type types struct {
	names   map[*openapi3.Schema]string
	schemas map[string]source.Node
}

func newTypes() *types { return &types{map[*openapi3.Schema]string{}, map[string]source.Node{}} }

func (t *types) resolve(name string) source.Node { return t.schemas[name] }

func (t *types) encode() map[string]jsontext.Value {
	encoded := map[string]jsontext.Value{}
	for name, schema := range t.schemas {
		encoded[name] = schema.Encode()
	}
	return encoded
}

func (t *types) convert(ref *openapi3.SchemaRef) source.Node {
	if ref == nil || ref.Value == nil {
		return source.Node{}
	} else if ref.Ref == "" {
		return t.keywords(ref.Value)
	}
	name, known := t.names[ref.Value]
	if !known {
		for name = path.Base(ref.Ref); t.schemas[name] != nil; {
			name += "'"
		}
		t.names[ref.Value], t.schemas[name] = name, source.Node{} // it may refer to itself
		t.schemas[name] = t.keywords(ref.Value)
	}
	return source.Node{"$ref": name}
}

func (t *types) keywords(s *openapi3.Schema) source.Node {
	node := source.Node{}.Set("description", s.Description).Set("format", s.Format).Set("pattern", s.Pattern).
		Set("enum", s.Enum).Set("const", s.Const).Set("default", s.Default).Set("examples", s.Examples).Set("required", list(s.Required))
	kinds := list(s.Type.Slice())
	if s.Nullable && len(kinds) > 0 {
		kinds = append(kinds, "null")
	}
	if node.Set("type", kinds); len(kinds) == 1 {
		node["type"] = kinds[0]
	}
	if s.Example != nil {
		node["examples"] = []any{s.Example}
	}
	if s.ReadOnly {
		node["readOnly"] = true
	}
	bound(node, "minimum", "exclusiveMinimum", s.Min, s.ExclusiveMin)
	bound(node, "maximum", "exclusiveMaximum", s.Max, s.ExclusiveMax)
	for keyword, size := range map[string]*uint64{"minLength": &s.MinLength, "maxLength": s.MaxLength, "minItems": &s.MinItems, "maxItems": s.MaxItems} {
		if size != nil && *size > 0 {
			node[keyword] = float64(*size)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		node.Add(name, t.convert(s.Properties[name]), false)
	}
	if s.Items != nil {
		node["items"] = t.convert(s.Items)
	}
	if s.AdditionalProperties.Schema != nil {
		node["additionalProperties"] = t.convert(s.AdditionalProperties.Schema)
	}
	return node.Set("allOf", t.each(s.AllOf)).Set("anyOf", t.each(s.AnyOf)).Set("oneOf", t.each(s.OneOf))
}

func (t *types) each(refs openapi3.SchemaRefs) (schemas []any) {
	for _, ref := range refs {
		schemas = append(schemas, t.convert(ref))
	}
	return schemas
}

// bound sets a limit, which 3.0 makes exclusive with a flag and 3.1 with a keyword of its own.
func bound(node source.Node, keyword, exclusiveKeyword string, limit *float64, exclusive openapi3.ExclusiveBound) {
	if exclusive.IsTrue() {
		keyword = exclusiveKeyword
	}
	node.Set(keyword, limit).Set(exclusiveKeyword, exclusive.Value)
}

func list(texts []string) (values []any) {
	for _, text := range texts {
		values = append(values, text)
	}
	return values
}
