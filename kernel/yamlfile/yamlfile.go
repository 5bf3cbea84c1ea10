// Package yamlfile reads a closed YAML document and reports what is wrong with
// it by file, line and field.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
)

// File is a document that has been read.
type File struct {
	name string
	data []byte
}

// Decode stores the document in target, which must have a field for each key.
func Decode(name string, data []byte, target any) (File, error) {
	data = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	f := File{name, data}
	if err := screen(name, data); err != nil {
		return f, err
	}
	err := yaml.UnmarshalWithOptions(data, target, yaml.DisallowUnknownField())
	located, ok := errors.AsType[yaml.Error](err)
	if err == nil {
		return f, nil
	} else if !ok || located.GetToken() == nil {
		return f, fmt.Errorf("%s: %w", name, err)
	}
	message, at := located.GetMessage(), located.GetToken().Position
	if mistyped, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = "it must be " + kindName(mistyped.DstType)
	} else if misshapen, ok := errors.AsType[*yaml.UnexpectedNodeTypeError](err); ok && misshapen.Expected == ast.SequenceType {
		message = "it must be " + kindName(reflect.TypeFor[[]any]())
	}
	for _, node := range f.nodes() {
		if position := node.GetToken().Position; position.Line == at.Line && position.Column == at.Column && fieldOf(node) != "" {
			return f, fmt.Errorf("%s:%d: %s: %s", name, at.Line, fieldOf(node), message)
		}
	}
	return f, fmt.Errorf("%s:%d: %s", name, at.Line, message)
}

func kindName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Slice:
		return "a list, such as [a, b]"
	case reflect.Struct, reflect.Map:
		return "a mapping"
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	default:
		return "a number"
	}
}

// Errorf reports a problem with a field, written like bindings[0].pack. A
// field that is missing is placed at what should hold it.
func (f File) Errorf(field, format string, args ...any) error {
	line, nearest := 1, ""
	for _, node := range f.nodes() {
		if at := fieldOf(node); len(at) > len(nearest) && (at == field || strings.HasPrefix(field, at+".") || strings.HasPrefix(field, at+"[")) {
			line, nearest = node.GetToken().Position.Line, at
		}
	}
	return fmt.Errorf("%s:%d: %s: %s", f.name, line, field, fmt.Sprintf(format, args...))
}

func fieldOf(node ast.Node) string { return strings.TrimLeft(node.GetPath(), "$.") }

// nodes parses the document again, which only an error pays for.
func (f File) nodes() (all collector) {
	if parsed, err := parser.ParseBytes(f.data, 0); err == nil && len(parsed.Docs) > 0 && parsed.Docs[0].Body != nil {
		ast.Walk(&all, parsed.Docs[0].Body)
	}
	return all
}

type collector []ast.Node

func (c *collector) Visit(node ast.Node) ast.Visitor {
	if node != nil && node.GetToken() != nil {
		*c = append(*c, node)
	}
	return c
}
