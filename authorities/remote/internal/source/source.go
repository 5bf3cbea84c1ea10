// Package source holds what every kind of outside source has in common: its
// settings and secrets, the operations that it offers, and how it fails.
package source

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// Source is a database, an API, a server or a program. It is safe for concurrent use.
type Source interface {
	// Name says where the source is, without any secret.
	Name() string
	// Discover finds what the source offers now.
	Discover(context.Context) (*Catalog, error)
	// Probe reports why a source that can be discovered cannot be called.
	Probe(context.Context) error
	// Call performs an operation. The arguments fit its input schema.
	Call(context.Context, *Exchange) error
	Close()
}

// Documented is a Source whose catalog follows from documents alone, so that
// their digests show cheaply that it has not changed.
type Documented interface {
	Read(ctx context.Context, location string) ([]byte, error)
}

// Catalog is what a source offers.
type Catalog struct {
	Operations []*Operation `json:"operations"`
	// Types holds the named types that operations refer to in Declares.
	Types map[string]jsontext.Value `json:"types,omitempty"`
	// Documents holds the digests of what a Documented source read.
	Documents map[string]evidence.Digest `json:"documents,omitempty"`
	Skipped   []Skipped                  `json:"-"`
}

// Skipped is something that a source offers and that cannot be published.
type Skipped struct{ ID, Reason string }

// Skip notes why something is not published.
func (c *Catalog) Skip(id, format string, args ...any) {
	c.Skipped = append(c.Skipped, Skipped{id, fmt.Sprintf(format, args...)})
}

// Operation is one capability of a source.
type Operation struct {
	ID          string            `json:"id"`
	Title       string            `json:"title"`
	Description string            `json:"description"`
	Effect      capability.Effect `json:"effect"`
	Input       jsontext.Value    `json:"input_schema"`
	// Plan is how to perform it, in the terms of its kind of source.
	Plan jsontext.Value `json:"plan"`
	// Declares is whatever else the source says about it, such as what it returns.
	Declares jsontext.Value `json:"declares,omitzero"`
	// Values describes fields of the result, by their bare names.
	Values map[string]Value `json:"values,omitempty"`
}

// Value says how claims show a field of a result.
type Value struct {
	Label string `yaml:"label" json:"label,omitempty"`
	Unit  string `yaml:"unit" json:"unit,omitempty"`
	// Rounded shows six significant digits, where all are shown otherwise.
	Rounded bool `yaml:"rounded" json:"rounded,omitzero"`
}

// Exchange is one call: what the caller asks, and what the source makes of it.
type Exchange struct {
	*Operation
	Arguments map[string]any

	// Requests lists what was sent, for the evidence.
	Requests []any
	Data     jsontext.Value
	// Complete is set for a reply that comes in pages: true if it has them all.
	Complete *bool
}

// ReadPlan decodes the operation's plan.
func (o *Operation) ReadPlan(plan any) error { return json.Unmarshal(o.Plan, plan) }

// Encode returns the JSON of a value that was made from JSON or YAML.
func Encode(value any) jsontext.Value {
	data, _ := evidence.Marshal(value) // such values always have an encoding
	return data
}

// Text returns an argument as it is written in a URL, a command line or a query.
func Text(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return string(Encode(value))
}

// MaxInteger is the largest whole number that JSON carries safely.
const MaxInteger = 1<<53 - 1

// Imprecise reports whether a decoded value holds a whole number that may have lost digits.
func Imprecise(value any) bool {
	switch value := value.(type) {
	case float64:
		return math.Abs(value) > MaxInteger && math.Abs(value) < 1e21
	case []any:
		return slices.ContainsFunc(value, Imprecise)
	case map[string]any:
		for _, child := range value {
			if Imprecise(child) {
				return true
			}
		}
	}
	return false
}
