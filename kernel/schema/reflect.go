// Package schema derives closed JSON Schemas from Go types and checks values
// against them.
//
// A field is required unless its json tag has omitzero or omitempty. The doc
// tag describes it, and the jsonschema tag constrains it:
//
//	Limit int `json:"limit,omitzero" jsonschema:"minimum=1,default=50" doc:"Most rows to return."`
package schema

import (
	"encoding/json"
	"reflect"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/invopop/jsonschema"

	"capstone/kernel/evidence"
)

// Input returns the schema of T as the arguments of a capability.
func Input[T any]() jsontext.Value { return encode(reflectType(reflect.TypeFor[T]())) }

// Output returns the schema of T as a result. Any float may be null there,
// because that is how a missing number is written.
func Output[T any]() jsontext.Value {
	root := reflectType(reflect.TypeFor[T]())
	allowNullNumbers(root)
	return encode(root)
}

func reflectType(t reflect.Type) *jsonschema.Schema {
	reflector := jsonschema.Reflector{
		Anonymous:      true,
		DoNotReference: true,
		LookupComment: func(owner reflect.Type, name string) string {
			if name == "" {
				return ""
			}
			field, _ := owner.FieldByName(name)
			return field.Tag.Get("doc")
		},
		Mapper: func(t reflect.Type) *jsonschema.Schema {
			switch t {
			case reflect.TypeFor[jsontext.Value]():
				return &jsonschema.Schema{}
			case reflect.TypeFor[evidence.Ref]():
				return &jsonschema.Schema{Type: "string", Pattern: `^[a-z][\w:.-]*:sha256:[0-9a-f]{64}$`}
			}
			return nil
		},
	}
	root := reflector.ReflectFromType(t)
	root.Version = ""
	return root
}

func allowNullNumbers(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	if s.Type == "number" {
		s.Type, s.Extras = "", map[string]any{"type": []string{"number", "null"}}
	}
	for property := s.Properties.Oldest(); property != nil; property = property.Next() {
		allowNullNumbers(property.Value)
	}
	for _, choice := range s.OneOf {
		if choice.Type != "number" { // a nullable field has its null already
			allowNullNumbers(choice)
		}
	}
	allowNullNumbers(s.Items)
	allowNullNumbers(s.AdditionalProperties)
}

func encode(s *jsonschema.Schema) jsontext.Value {
	data, err := json.Marshal(s)
	if err != nil {
		panic(err) // a schema holds only strings, numbers and other schemas
	}
	return data
}
