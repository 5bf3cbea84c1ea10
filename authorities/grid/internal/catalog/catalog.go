// Package catalog knows pandapower's tables, the arguments and defaults of its
// creators, and its standard types. `make catalog` reads them from the
// pandapower package again (see THIRD_PARTY_NOTICES.md).
package catalog

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"capstone/kernel/table"
)

//go:embed pandapower.json
var source []byte

// Field is a column of a table or an argument of a creator.
type Field struct {
	Name     string     `json:"name"`
	Type     table.Type `json:"type"`
	Required bool       `json:"required"`
	Default  any        `json:"default"`
}

type contents struct {
	Tables   map[string][]Field                   `json:"tables"`
	Creators map[string][]Field                   `json:"creators"`
	Types    map[string]map[string]map[string]any `json:"types"`
}

var load = sync.OnceValue(func() (c contents) {
	if err := json.Unmarshal(source, &c); err != nil {
		panic(err) // embedded
	}
	c.Tables["protection"] = slices.Concat(Fields(table.Integer, "switch_index"), Fields(table.String, "name protection_type"),
		Fields(table.Boolean, "in_service"))
	return c
})

// Fields returns optional fields of one type, given their names with spaces between.
func Fields(kind table.Type, names string) (fields []Field) {
	for name := range strings.FieldsSeq(names) {
		fields = append(fields, Field{Name: name, Type: kind})
	}
	return fields
}

// TableNames lists the tables that every network has, even if empty.
func TableNames() []string { return slices.Sorted(maps.Keys(load().Tables)) }

// Columns returns the columns that a table starts with.
func Columns(name string) []Field { return load().Tables[name] }

// Empty returns a table with its columns and no rows, or nil if there is no such table.
func Empty(name string) *table.Table {
	columns := Columns(name)
	if columns == nil {
		return nil
	}
	t := table.New(name, nil)
	for _, c := range columns {
		t.Add(c.Name, c.Type)
	}
	return t
}

// Arguments returns the signature of pandapower's create_NAME.
func Arguments(creator string) []Field { return load().Creators[creator] }

// Types returns the standard types for a table, by name. Do not change them.
func Types(kind string) map[string]map[string]any { return load().Types[kind] }
