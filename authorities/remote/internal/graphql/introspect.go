package graphql

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/vektah/gqlparser/v2/ast"

	"capstone/authorities/remote/internal/source"
	"capstone/kernel/capability"
)

const introspection = `query Introspection { __schema {
  queryType { name } mutationType { name }
  directives { name locations args { ...Input } }
  types { kind name description
    fields(includeDeprecated: true) { name description args { ...Input } type { ...Ref } }
    inputFields { ...Input } enumValues(includeDeprecated: true) { name } interfaces { name } possibleTypes { name } } } }
fragment Input on __InputValue { name description defaultValue type { ...Ref } }
fragment Ref on __Type { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name } } } } } }`

// element is any part of the reply: a type, a reference to one, a field, an argument or a directive.
type element struct {
	Kind, Name, Description                                          string
	DefaultValue                                                     *string
	Type, OfType                                                     *element
	Locations                                                        []string
	Fields, InputFields, Args, EnumValues, Interfaces, PossibleTypes []element
}

// introspect asks the server for its schema, and writes that in the schema language.
func (a API) introspect(ctx context.Context) (*ast.Source, error) {
	exchange := &source.Exchange{Operation: &source.Operation{Effect: capability.Read}}
	if err := a.post(ctx, exchange, request{Query: introspection, Operation: "Introspection"}); err != nil {
		if fault, ok := errors.AsType[*capability.Fault](err); ok && fault.Code == source.Refused {
			fault.Message += "; if it allows no introspection, give its schema with --spec"
		}
		return nil, err
	}
	var reply struct {
		Schema struct {
			QueryType, MutationType element
			Types, Directives       []element
		} `json:"__schema"`
	}
	if err := json.Unmarshal(exchange.Data, &reply, json.MatchCaseInsensitiveNames(true)); err != nil {
		return nil, source.Faultf(source.BadReply, "cannot read the schema of %s: %v", a.Name(), err)
	}
	schema := reply.Schema
	parts := []string{"schema { query: " + schema.QueryType.Name, clause("mutation: ", schema.MutationType.Name, ""), "}"}
	for _, t := range schema.Types {
		if !strings.HasPrefix(t.Name, "__") && !slices.Contains([]string{"Int", "Float", "String", "Boolean", "ID"}, t.Name) {
			parts = append(parts, t.definition())
		}
	}
	for _, d := range schema.Directives {
		if !slices.Contains([]string{"skip", "include", "deprecated", "specifiedBy", "oneOf", "defer"}, d.Name) {
			parts = append(parts, "directive @"+d.field()+" on "+strings.Join(d.Locations, " | "))
		}
	}
	return &ast.Source{Name: "the schema of " + a.Name(), Input: strings.Join(parts, "\n")}, nil
}

func clause(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}

func join(elements []element, separator string) string {
	texts := make([]string, len(elements))
	for i, e := range elements {
		texts[i] = e.field()
	}
	return strings.Join(texts, separator)
}

func (e element) comment() string {
	if e.Description == "" {
		return ""
	}
	return string(source.Encode(e.Description)) + " " // a JSON string is a GraphQL string
}

func (e element) definition() string {
	if e.Kind == "UNION" {
		return "union " + e.Name + clause(" = ", join(e.PossibleTypes, " | "), "")
	}
	keyword := map[string]string{"SCALAR": "scalar", "OBJECT": "type", "INTERFACE": "interface", "ENUM": "enum", "INPUT_OBJECT": "input"}[e.Kind]
	return fmt.Sprintf("%s%s %s%s%s", e.comment(), keyword, e.Name, clause(" implements ", join(e.Interfaces, " & "), ""),
		clause(" {\n", join(slices.Concat(e.Fields, e.InputFields, e.EnumValues), "\n"), "\n}"))
}

func (e element) field() string {
	text := e.comment() + e.Name + clause("(", join(e.Args, ", "), ")") + clause(": ", e.Type.reference(), "")
	if e.DefaultValue != nil {
		text += " = " + *e.DefaultValue
	}
	return text
}

func (e *element) reference() string {
	switch {
	case e == nil:
		return ""
	case e.Kind == "NON_NULL":
		return e.OfType.reference() + "!"
	case e.Kind == "LIST":
		return "[" + e.OfType.reference() + "]"
	}
	return e.Name
}
