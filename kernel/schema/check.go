package schema

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v5"
)

// Checker checks values against one schema, which it compiles on first use.
type Checker struct {
	compiled func() (*jsonschema.Schema, error)
}

// NewChecker returns a checker for the schema that source returns.
func NewChecker(source func() jsontext.Value) *Checker {
	return &Checker{sync.OnceValues(func() (*jsonschema.Schema, error) {
		const name = "schema:contract"
		compiler := jsonschema.NewCompiler()
		compiler.ExtractAnnotations = true
		compiler.LoadURL = func(url string) (io.ReadCloser, error) {
			return nil, fmt.Errorf("a contract may not refer to %s", url)
		}
		if err := compiler.AddResource(name, bytes.NewReader(source())); err != nil {
			return nil, err
		}
		return compiler.Compile(name)
	})}
}

// Prepare compiles the schema now, so that the first check need not.
func (c *Checker) Prepare() { _, _ = c.compiled() } // that check reports a failure

// Breach lists the places where a value departs from its schema.
type Breach struct{ Problems []string }

func (b *Breach) Error() string { return strings.Join(b.Problems, "; ") }

// Check returns a *Breach if data does not fit the schema, or holds more than MaxValues.
func (c *Checker) Check(data jsontext.Value) error {
	_, _, err := c.check(data, true)
	return err
}

// CheckResult is Check for what an authority returned, which may hold any number of values.
func (c *Checker) CheckResult(data jsontext.Value) error {
	_, _, err := c.check(data, false)
	return err
}

// Decode checks data, fills in the schema's defaults and stores it in target.
func (c *Checker) Decode(data jsontext.Value, target any) error {
	compiled, value, err := c.check(data, true)
	if err != nil {
		return err
	}
	fillDefaults(compiled, value)
	if data, err = json.Marshal(value, legacyNumbers); err != nil {
		return err
	}
	if err := json.Unmarshal(data, target); err != nil {
		return &Breach{[]string{err.Error()}} // such as an integer too large for its field
	}
	return nil
}

func (c *Checker) check(data jsontext.Value, fromCaller bool) (*jsonschema.Schema, any, error) {
	if fromCaller {
		if err := CheckSize(data); err != nil {
			return nil, nil, err
		}
	}
	compiled, err := c.compiled()
	if err != nil {
		return nil, nil, fmt.Errorf("the contract's schema is broken: %w", err)
	}
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return nil, nil, &Breach{[]string{err.Error()}}
	}
	if fromCaller && len(data) > screenedBytes {
		err = screen(compiled, value, "")
	}
	if err == nil {
		err = validate(compiled, value, "")
	}
	return compiled, value, err
}

// validate checks a value that lies at a place in the whole.
func validate(s *jsonschema.Schema, value any, at jsontext.Pointer) error {
	err := s.Validate(value)
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		problems := slices.Compact(slices.Sorted(slices.Values(leaves(invalid, at))))
		return &Breach{problems[:min(len(problems), 10)]}
	}
	return err
}

func leaves(e *jsonschema.ValidationError, at jsontext.Pointer) (problems []string) {
	if len(e.Causes) == 0 {
		return []string{problem(at+jsontext.Pointer(e.InstanceLocation), e.Message)}
	}
	for _, cause := range e.Causes {
		problems = append(problems, leaves(cause, at)...)
	}
	return problems
}

func problem(at jsontext.Pointer, message string) string {
	return strings.TrimPrefix(fmt.Sprintf("%s: %.2000s", strings.TrimPrefix(string(at), "/"), message), ": ") // it may list every field
}

func fillDefaults(s *jsonschema.Schema, value any) {
	switch value := value.(type) {
	case map[string]any:
		for name, property := range s.Properties {
			if given, ok := value[name]; ok {
				fillDefaults(property, given)
			} else if property.Default != nil {
				value[name] = property.Default
			}
		}
	case []any:
		for _, item := range value {
			if s.Items2020 != nil {
				fillDefaults(s.Items2020, item)
			}
		}
	}
}

// legacyNumbers writes the compiler's defaults, which are encoding/json numbers, as numbers.
var legacyNumbers = json.WithMarshalers(json.MarshalFunc(func(n stdjson.Number) ([]byte, error) { return []byte(n), nil }))
