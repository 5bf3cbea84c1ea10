package source

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
)

var (
	wordStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})`) })
	notInID   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^a-z0-9.]+`) })
)

// ID makes a capability's id of a foreign name: listOrders becomes list_orders.
func ID(name string) string {
	id := strings.ToLower(wordStart().ReplaceAllString(name, "${1}${3}_${2}${4}"))
	if id = strings.Trim(notInID().ReplaceAllString(id, "_"), "_."); !capability.ValidID(id) {
		return "op_" + id
	}
	return id
}

// Offer returns what a source offers now, as its settings publish it.
func (s *Settings) Offer(ctx context.Context, from Source) (*Catalog, error) {
	catalog, err := from.Discover(ctx)
	if err != nil {
		return nil, err
	}
	offered, taken := catalog.Operations, map[string]bool{}
	catalog.Operations = nil
	for _, operation := range offered {
		tool := strings.ReplaceAll(operation.ID, ".", "_")
		switch {
		case taken[tool]:
			catalog.Skip(operation.ID, "another operation has this id")
		case len(s.Include) > 0 && !fits(s.Include, operation.ID):
			catalog.Skip(operation.ID, "not under include")
		case fits(s.Exclude, operation.ID):
			catalog.Skip(operation.ID, "under exclude")
		default:
			s.adjust(operation)
			catalog.Operations = append(catalog.Operations, operation)
		}
		taken[tool] = true
	}
	slices.SortFunc(catalog.Operations, func(a, b *Operation) int { return strings.Compare(a.ID, b.ID) })
	return catalog, nil
}

// CheckNames reports a setting that names no operation. A misspelt one would
// leave open what it was meant to close.
func (s *Settings) CheckNames(catalog *Catalog) error {
	for field, patterns := range map[string][]string{"include": s.Include, "exclude": s.Exclude, "reads": s.Reads, "writes": s.Writes,
		"capabilities": slices.Sorted(maps.Keys(s.Capabilities))} {
		for _, pattern := range patterns {
			if one := []string{pattern}; !slices.ContainsFunc(catalog.Operations, func(o *Operation) bool { return fits(one, o.ID) }) &&
				!slices.ContainsFunc(catalog.Skipped, func(o Skipped) bool { return fits(one, o.ID) }) {
				return s.file.Errorf(field, "%q fits no capability of the source", pattern)
			}
		}
	}
	return nil
}

func fits(patterns []string, id string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, id) // the settings have been checked
		return matched
	})
}

func (s *Settings) adjust(operation *Operation) {
	if fits(s.Reads, operation.ID) {
		operation.Effect = capability.Read
	}
	if fits(s.Writes, operation.ID) || operation.Effect == "" {
		operation.Effect = capability.Write
	}
	override := s.Capabilities[operation.ID]
	description := strings.TrimSpace(cmp.Or(override.Description, operation.Description, operation.Title, operation.ID))
	firstLine, _, _ := strings.Cut(description, "\n")
	sentence, _, _ := strings.Cut(firstLine, ". ")
	operation.Title = fmt.Sprintf("%.80s", strings.TrimSuffix(strings.Join(strings.Fields(cmp.Or(operation.Title, sentence)), " "), "."))
	operation.Description = fmt.Sprintf("%.2000s", description)
	if override.Values != nil {
		operation.Values = override.Values
	}
	var input Node
	if len(override.Examples) > 0 && json.Unmarshal(operation.Input, &input) == nil {
		for name, example := range override.Examples {
			if property := AsNode(input.Properties()[name]); property != nil {
				property["examples"] = []any{example}
			}
		}
		operation.Input = input.Encode()
	}
}
