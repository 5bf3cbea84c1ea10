// Package graphql publishes the named operations of a GraphQL document. Values
// travel as variables, so the document never changes.
package graphql

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"

	"capstone/authorities/remote/internal/source"
	"capstone/authorities/remote/internal/web"
	"capstone/kernel/capability"
)

// API is a GraphQL endpoint.
type API struct{ *web.Client }

// request is the plan of an operation and, with its variables, what is sent.
type request struct {
	Query     string         `json:"query"`
	Operation string         `json:"operationName"`
	Variables map[string]any `json:"variables,omitempty"`
}

// Discover implements source.Source. It checks each operation against the
// server's schema, and pins only the types that the operation uses.
func (a API) Discover(ctx context.Context) (*source.Catalog, error) {
	text, err := a.readText(ctx, a.File)
	if err != nil {
		return nil, err
	}
	document, err := parser.ParseQuery(text)
	if err != nil {
		return nil, err
	}
	schema, err := a.schema(ctx)
	if err != nil {
		return nil, err
	}
	catalog := new(source.Catalog)
	for _, definition := range document.Operations {
		if operation, err := derive(schema, document, definition); err != nil {
			catalog.Skip(source.ID(cmp.Or(definition.Name, "unnamed")), "%v", err)
		} else {
			catalog.Operations = append(catalog.Operations, operation)
		}
	}
	return catalog, nil
}

func (a API) readText(ctx context.Context, location string) (*ast.Source, error) {
	text, err := a.Read(ctx, location)
	return &ast.Source{Name: location, Input: string(text)}, err
}

func (a API) schema(ctx context.Context) (_ *ast.Schema, err error) {
	var text *ast.Source
	if a.Spec != "" {
		text, err = a.readText(ctx, a.Spec)
	} else {
		text, err = a.introspect(ctx)
	}
	if err != nil {
		return nil, err
	}
	return gqlparser.LoadSchema(text)
}

func derive(schema *ast.Schema, document *ast.QueryDocument, definition *ast.OperationDefinition) (*source.Operation, error) {
	place := fmt.Sprintf("%s:%d", definition.Position.Src.Name, definition.Position.Line)
	if definition.Name == "" {
		return nil, fmt.Errorf("%s: the operation has no name", place)
	} else if definition.Operation == ast.Subscription {
		return nil, fmt.Errorf("%s: a subscription has no single reply", place)
	}
	alone := &ast.QueryDocument{Operations: ast.OperationList{definition}}
	addFragments(alone, document, definition.SelectionSet)
	if problems := validator.ValidateWithRules(schema, alone, nil); len(problems) > 0 {
		return nil, problems[0]
	}
	var query strings.Builder
	formatter.NewFormatter(&query, formatter.WithIndent(" ")).FormatQueryDocument(alone)

	inliner := source.Inliner{Resolve: func(name string) source.Node { return namedType(schema.Types[name]) }}
	input, types := source.NewInput(), map[string]string{}
	for _, variable := range definition.VariableDefinitions {
		property := inliner.Inline(typeOf(variable.Type))
		if variable.DefaultValue != nil {
			property["default"], _ = variable.DefaultValue.Value(nil) // it has been validated
		}
		input.Add(variable.Variable, property, variable.Type.NonNull && variable.DefaultValue == nil)
	}
	noteTypes(types, definition.SelectionSet)
	for _, fragment := range alone.Fragments {
		noteTypes(types, fragment.SelectionSet)
	}
	operation := &source.Operation{ID: source.ID(definition.Name), Description: describe(definition), Effect: capability.Write,
		Input: input.Encode(), Plan: source.Encode(request{Query: query.String(), Operation: definition.Name}), Declares: source.Encode(types)}
	if definition.Operation == ast.Query {
		operation.Effect = capability.Read
	}
	return operation, nil
}

// describe returns the comment above an operation, or else what the schema says of its fields.
func describe(definition *ast.OperationDefinition) string {
	var lines []string
	if definition.Comment != nil {
		for _, comment := range slices.Backward(definition.Comment.List) {
			if comment.Position.Line == definition.Position.Line-len(lines)-1 { // an empty line ends it
				lines = slices.Insert(lines, 0, strings.TrimSpace(comment.Text()))
			}
		}
	}
	if len(lines) > 0 {
		return strings.Join(lines, " ")
	}
	for _, selection := range definition.SelectionSet {
		if field, ok := selection.(*ast.Field); ok && field.Definition != nil {
			lines = append(lines, field.Definition.Description)
		}
	}
	return cmp.Or(strings.TrimSpace(strings.Join(lines, " ")), definition.Name)
}

// walk visits each selection under a set, without entering named fragments.
func walk(selections ast.SelectionSet, visit func(ast.Selection)) {
	for _, selection := range selections {
		visit(selection)
		switch selection := selection.(type) {
		case *ast.Field:
			walk(selection.SelectionSet, visit)
		case *ast.InlineFragment:
			walk(selection.SelectionSet, visit)
		}
	}
}

func addFragments(to, from *ast.QueryDocument, selections ast.SelectionSet) {
	walk(selections, func(selection ast.Selection) {
		if spread, ok := selection.(*ast.FragmentSpread); ok && to.Fragments.ForName(spread.Name) == nil {
			if fragment := from.Fragments.ForName(spread.Name); fragment != nil {
				to.Fragments = append(to.Fragments, fragment)
				addFragments(to, from, fragment.SelectionSet)
			}
		}
	})
}

func noteTypes(types map[string]string, selections ast.SelectionSet) {
	walk(selections, func(selection ast.Selection) {
		if field, ok := selection.(*ast.Field); ok && field.Definition != nil && field.ObjectDefinition != nil {
			types[field.ObjectDefinition.Name+"."+field.Name] = field.Definition.Type.String()
		}
	})
}

func typeOf(t *ast.Type) source.Node {
	if t.Elem != nil {
		return source.Node{"type": "array", "items": typeOf(t.Elem)}
	}
	if plain, ok := map[string]any{"Int": "integer", "Float": "number", "String": "string", "Boolean": "boolean", "ID": []any{"string", "integer"}}[t.NamedType]; ok {
		return source.Node{"type": plain}
	}
	return source.Node{"$ref": t.NamedType}
}

// namedType returns the schema of an input object or an enum. A custom scalar takes any value.
func namedType(definition *ast.Definition) source.Node {
	node := source.Node{"description": cmp.Or(definition.Description, definition.Name)}
	for _, value := range definition.EnumValues {
		node["type"], node["enum"] = "string", append(node.List("enum"), value.Name)
	}
	for _, field := range definition.Fields {
		node["type"] = "object"
		node.Add(field.Name, typeOf(field.Type).Set("description", field.Description), field.Type.NonNull && field.DefaultValue == nil)
	}
	return node
}

// Call implements source.Source.
func (a API) Call(ctx context.Context, exchange *source.Exchange) error {
	var r request
	if err := exchange.ReadPlan(&r); err != nil {
		return err
	}
	r.Variables = exchange.Arguments
	return a.post(ctx, exchange, r)
}

// post sends a request and keeps its data. A reply with errors is a fault even
// beside data, in which a null could pass for a fact.
func (a API) post(ctx context.Context, exchange *source.Exchange, r request) error {
	if _, err := a.Exchange(ctx, exchange, web.Request{Method: http.MethodPost, URL: a.URL, Body: source.Encode(r)}); err != nil {
		return err
	}
	var reply struct {
		Data   jsontext.Value `json:"data"`
		Errors []struct {
			Message string `json:"message"`
		} `json:"errors"`
	}
	if err := json.Unmarshal(exchange.Data, &reply); err != nil || reply.Data.Kind() != '{' && len(reply.Errors) == 0 {
		return source.Faultf(source.BadReply, "the reply is not GraphQL's: %s", a.Excerpt(string(exchange.Data)))
	}
	var problems error
	for _, problem := range reply.Errors {
		problems = errors.Join(problems, errors.New(problem.Message))
	}
	if exchange.Data = reply.Data; problems != nil {
		return source.Faultf(source.Refused, "%s answered with errors: %s", a.Name(), a.Excerpt(problems.Error()))
	}
	return nil
}
