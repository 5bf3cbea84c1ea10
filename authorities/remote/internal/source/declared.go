package source

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"sync"

	"capstone/kernel/capability"
	"capstone/kernel/schema"
	"capstone/kernel/yamlfile"
)

// operationsSchema versions a file of declared operations.
const operationsSchema = "capstone-operations/1"

// Declared is an operation that a person wrote: a query, a request or a command.
type Declared struct {
	ID          string              `yaml:"id"`
	Description string              `yaml:"description,omitempty"`
	Effect      capability.Effect   `yaml:"effect,omitempty"`
	Arguments   map[string]Argument `yaml:"arguments,omitempty"`
	Values      map[string]Value    `yaml:"values,omitempty"`

	SQL string `yaml:"sql,omitempty"`

	Method string            `yaml:"method,omitempty"`
	Path   string            `yaml:"path,omitempty"`
	Query  map[string]string `yaml:"query,omitempty"`
	Body   any               `yaml:"body,omitempty"`
	Paging *Paging           `yaml:"paging,omitempty"`

	Command []string `yaml:"command,omitempty,flow"`
	Output  string   `yaml:"output,omitempty"`
	Columns []string `yaml:"columns,omitempty,flow"`
}

// Argument is a typed argument of a declared operation.
type Argument struct {
	Type        string   `yaml:"type,omitempty"`
	List        bool     `yaml:"list,omitempty"`
	Description string   `yaml:"description,omitempty"`
	Optional    bool     `yaml:"optional,omitempty"`
	Default     any      `yaml:"default,omitempty"`
	Example     any      `yaml:"example,omitempty"`
	Enum        []any    `yaml:"enum,omitempty,flow"`
	Minimum     *float64 `yaml:"minimum,omitempty"`
	Maximum     *float64 `yaml:"maximum,omitempty"`
	Pattern     string   `yaml:"pattern,omitempty"`
	// Flag is what a command gets for a boolean that is true.
	Flag string `yaml:"flag,omitempty"`
}

// IsFreeText reports whether the caller chooses the argument's characters.
func (a Argument) IsFreeText() bool { return cmp.Or(a.Type, "string") == "string" && len(a.Enum) == 0 }

// Placeholder matches {name} in a template.
var Placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{([^{}]+)\}`) })

// Mentions lists the arguments that templates have a place for.
func (d Declared) Mentions(templates ...string) (names []string) {
	for _, template := range templates {
		for _, match := range Placeholder().FindAllStringSubmatch(template, -1) {
			if _, declared := d.Arguments[match[1]]; declared {
				names = append(names, match[1])
			}
		}
	}
	return names
}

// CheckUsed reports an argument that is not among those that the operation uses.
func (d Declared) CheckUsed(used []string) error {
	for _, name := range slices.Sorted(maps.Keys(d.Arguments)) {
		if !slices.Contains(used, name) {
			return fmt.Errorf("the argument %s is declared and not used", name)
		}
	}
	return nil
}

// Declare returns the catalog of the declared operations. complete gives each
// its effect and plan. If it fails with a fault, the source cannot be asked;
// any other error is the operation's own, and is reported with its place.
func (s *Settings) Declare(complete func(Declared, *Operation) error) (*Catalog, error) {
	listed := struct {
		Schema     string     `yaml:"schema"`
		Operations []Declared `yaml:"operations"`
	}{Schema: operationsSchema}
	var file yamlfile.File
	if s.File != "" {
		text, err := os.ReadFile(s.Resolve(s.File))
		if err != nil {
			return nil, err
		}
		if file, err = yamlfile.Decode(s.File, text, &listed); err != nil {
			return nil, err
		} else if listed.Schema != operationsSchema {
			return nil, file.Errorf("schema", "it is %q, and this release reads %s", listed.Schema, operationsSchema)
		}
	}
	catalog := new(Catalog)
	for i, declared := range slices.Concat(s.Operations, listed.Operations) {
		operation, err := declared.operation()
		if err == nil {
			err = complete(declared, operation)
		}
		if _, unreachable := errors.AsType[*capability.Fault](err); unreachable {
			return nil, err
		} else if err == nil {
			catalog.Operations = append(catalog.Operations, operation)
		} else if i < len(s.Operations) {
			catalog.Skip(declared.ID, "%v", s.file.Errorf(fmt.Sprintf("operations[%d]", i), "%v", err))
		} else {
			catalog.Skip(declared.ID, "%v", file.Errorf(fmt.Sprintf("operations[%d]", i-len(s.Operations)), "%v", err))
		}
	}
	return catalog, nil
}

func (d Declared) operation() (*Operation, error) {
	switch {
	case !capability.ValidID(d.ID):
		return nil, fmt.Errorf("the id %q is not lowercase words joined by dots or underscores", d.ID)
	case d.Effect != "" && d.Effect != capability.Read && d.Effect != capability.Write:
		return nil, fmt.Errorf("the effect %q is not read or write", d.Effect)
	case d.Paging != nil && !d.Paging.valid():
		return nil, errors.New("its paging lacks a known style, or what that style needs")
	}
	input := NewInput()
	for _, name := range slices.Sorted(maps.Keys(d.Arguments)) {
		argument := d.Arguments[name]
		property, err := argument.schema()
		if err != nil {
			return nil, fmt.Errorf("the argument %s: %w", name, err)
		}
		input.Add(name, property, !argument.Optional && argument.Default == nil && argument.Flag == "")
	}
	return &Operation{ID: d.ID, Description: d.Description, Effect: d.Effect, Input: input.Encode(), Values: d.Values}, nil
}

func (a Argument) schema() (Node, error) {
	node := Node{"type": cmp.Or(a.Type, "string")}
	if !slices.Contains([]any{"string", "integer", "number", "boolean"}, node["type"]) {
		return nil, fmt.Errorf("the type %q is not string, integer, number or boolean", a.Type)
	} else if _, err := regexp.Compile(a.Pattern); err != nil {
		return nil, err
	}
	node.Set("enum", a.Enum).Set("minimum", a.Minimum).Set("maximum", a.Maximum).Set("pattern", a.Pattern)
	if a.List {
		node = Node{"type": "array", "items": node}
	}
	for _, given := range []any{a.Default, a.Example} {
		if given != nil {
			if err := schema.NewChecker(node.Encode).Check(Encode(given)); err != nil {
				return nil, fmt.Errorf("%v does not fit it: %w", given, err)
			}
		}
	}
	if a.Example != nil {
		node["examples"] = []any{a.Example}
	}
	return node.Set("description", a.Description).Set("default", a.Default), nil
}

// Defaults returns the values of the arguments that have one.
func (d Declared) Defaults() map[string]any {
	defaults := map[string]any{}
	for name, argument := range d.Arguments {
		if argument.Default != nil {
			defaults[name] = argument.Default
		}
	}
	return defaults
}

// WithDefaults returns the exchange's arguments over some defaults.
func (e *Exchange) WithDefaults(defaults map[string]any) map[string]any {
	arguments := map[string]any{}
	maps.Copy(arguments, defaults)
	maps.Copy(arguments, e.Arguments)
	return arguments
}

// Fill replaces each {name} of a template that names an argument, in one pass.
func Fill(template string, arguments map[string]any) string {
	return Placeholder().ReplaceAllStringFunc(template, func(place string) string {
		if value, ok := arguments[place[1:len(place)-1]]; ok {
			return Text(value)
		}
		return place
	})
}
