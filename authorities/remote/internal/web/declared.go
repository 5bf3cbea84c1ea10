package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"capstone/authorities/remote/internal/source"
)

// Requests is a source whose requests a person declared.
type Requests struct{ *Client }

// Discover implements source.Source.
func (r Requests) Discover(context.Context) (*source.Catalog, error) { return r.Declare(declare) }

func declare(d source.Declared, operation *source.Operation) error {
	plan := Plan{Method: strings.ToUpper(cmp.Or(d.Method, http.MethodGet)), Path: d.Path, Query: d.Query, Body: d.Body, Defaults: d.Defaults(), Paging: d.Paging}
	if !slices.Contains([]string{"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"}, plan.Method) {
		return fmt.Errorf("%q is not an HTTP method", d.Method)
	} else if d.Path != "" && !strings.HasPrefix(d.Path, "/") || strings.ContainsAny(d.Path, "?#") {
		return errors.New("the path must start with a slash, and its parameters belong under query")
	}
	inPath := d.Mentions(d.Path)
	for _, name := range inPath {
		plan.Parameters = append(plan.Parameters, Parameter{Argument: name, Name: name, In: "path", Style: "simple"})
	}
	inQuery := slices.Sorted(maps.Values(d.Query))
	for _, place := range source.Placeholder().FindAllStringSubmatch(d.Path+" "+strings.Join(inQuery, " "), -1) {
		if _, declared := d.Arguments[place[1]]; !declared && !strings.ContainsAny(place[1], `":=`) {
			return fmt.Errorf("%s is used and not declared under arguments", place[0])
		}
	}
	plan.Arguments = d.Mentions(append(inQuery, string(source.Encode(d.Body)))...)
	operation.Effect = cmp.Or(operation.Effect, EffectOf(plan.Method))
	operation.Description = cmp.Or(operation.Description, plan.Method+" "+cmp.Or(d.Path, "/"))
	operation.Plan = source.Encode(plan)
	return d.CheckUsed(append(inPath, plan.Arguments...))
}
