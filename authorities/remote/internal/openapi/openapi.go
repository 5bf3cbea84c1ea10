// Package openapi derives operations from a document of OpenAPI 3.0 or 3.1.
package openapi

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"capstone/authorities/remote/internal/source"
	"capstone/authorities/remote/internal/web"
	"capstone/kernel/evidence"
)

// API is a source with an OpenAPI document.
type API struct{ *web.Client }

// Discover implements source.Source.
func (a API) Discover(ctx context.Context) (*source.Catalog, error) {
	catalog := &source.Catalog{Documents: map[string]evidence.Digest{}}
	document, err := a.load(ctx, catalog)
	if err != nil {
		return nil, err
	}
	types := newTypes()
	paths := document.Paths.Map()
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if paths[path] == nil {
			continue
		}
		operations := paths[path].Operations()
		for _, method := range slices.Sorted(maps.Keys(operations)) {
			d := derivation{API: a, types: types, method: method, path: path, shared: paths[path].Parameters, spec: operations[method], query: map[string]any{}}
			if operation, err := d.derive(); err != nil {
				catalog.Skip(d.id(), "%s: %s %s: %v", a.place(d.spec.Origin), method, path, err)
			} else {
				catalog.Operations = append(catalog.Operations, operation)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(document.Webhooks)) {
		catalog.Skip(source.ID(name), "a webhook is a request from the server")
	}
	catalog.Types = types.encode()
	return catalog, nil
}

func (a API) place(origin *openapi3.Origin) string {
	if origin == nil || origin.Key == nil {
		return a.Spec
	}
	return fmt.Sprintf("%s:%d", cmp.Or(origin.Key.File, a.Spec), origin.Key.Line)
}

// load reads the document and those that it refers to. A file may refer to
// files in or under its folder, and a URL to its own origin.
func (a API) load(ctx context.Context, catalog *source.Catalog) (*openapi3.T, error) {
	root := &url.URL{Path: filepath.ToSlash(a.Spec)}
	if source.IsURL(a.Spec) {
		var err error
		if root, err = url.Parse(a.Spec); err != nil || root.User != nil {
			return nil, errors.New("the spec's address must be a URL with no user or password in it")
		}
	}
	texts := map[string][]byte{}
	var unread error
	loader := openapi3.NewLoader()
	loader.Context, loader.IncludeOrigin = ctx, true
	loader.ReadFromURIFunc = func(_ *openapi3.Loader, address *url.URL) ([]byte, error) {
		whole := *address
		whole.Fragment = ""
		location := whole.String()
		if root.Host == "" {
			location = address.Path
		}
		inside, _ := filepath.Rel(filepath.Dir(root.Path), address.Path) // a failure leaves what is not local
		if address.Scheme != root.Scheme || address.Host != root.Host || root.Host == "" && !filepath.IsLocal(inside) {
			return nil, fmt.Errorf("%s lies outside the document's folder or origin, so it was not read", whole.Redacted())
		}
		if texts[location] == nil {
			text, err := a.Read(ctx, location)
			if err != nil && len(texts) == 0 {
				unread = err
			}
			if err != nil {
				return nil, err
			}
			texts[location], catalog.Documents[location] = quoteVersion(bytes.TrimPrefix(text, []byte("\ufeff"))), evidence.Sum(text)
		}
		return texts[location], nil
	}
	document, err := loader.LoadFromURI(root)
	switch {
	case unread != nil:
		return nil, unread
	case (err != nil || document.OpenAPI == "") && regexp.MustCompile(`(?m)^\W{0,8}swagger["']?\s*:`).Match(texts[a.Spec]):
		return nil, fmt.Errorf("%s is Swagger 2; convert it to OpenAPI 3.0 or 3.1", a.Spec)
	case err != nil:
		place := cmp.Or(placeOfReference(texts, err), a.Spec)
		if line := regexp.MustCompile(`line (\d+)`).FindStringSubmatch(err.Error()); line != nil && len(texts) == 1 {
			place = a.Spec + ":" + line[1]
		}
		return nil, fmt.Errorf("%s: %w", place, err)
	case !strings.HasPrefix(document.OpenAPI, "3."):
		return nil, fmt.Errorf("%s:1: its openapi field is %q, and versions 3.0 and 3.1 can be read", a.Spec, document.OpenAPI)
	}
	return document, nil
}

// quoteVersion makes text of an info.version that YAML would read as a number or a date, as in "version: 1.0".
func quoteVersion(text []byte) []byte {
	bare := regexp.MustCompile(`(?m)^(info:(?:\s*\n[ \t].*)*?\s*\n[ \t]+version:[ \t]+)(\d[\d.-]*)([ \t\r]*$|[ \t]+#)`)
	return bare.ReplaceAll(text, []byte(`$1"$2"$3`))
}

// placeOfReference returns the file and line of the $ref that an error is about.
// The loader names only the reference.
func placeOfReference(texts map[string][]byte, err error) (place string) {
	reference, longest := regexp.MustCompile(`\$ref["']?\s*:\s*["']?([^"'\s}]+)`), 0
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		for _, match := range reference.FindAllSubmatchIndex(texts[name], -1) {
			target := strings.TrimLeft(string(texts[name][match[2]:match[3]]), "./")
			if file, _, _ := strings.Cut(target, "#"); file != "" && !strings.Contains(err.Error(), target) {
				target = file
			}
			if len(target) > longest && strings.Contains(err.Error(), target) {
				place, longest = fmt.Sprintf("%s:%d", name, 1+bytes.Count(texts[name][:match[0]], []byte("\n"))), len(target)
			}
		}
	}
	return place
}
