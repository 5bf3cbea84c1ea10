package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"capstone/authorities/remote/internal/source"
	"capstone/authorities/remote/internal/web"
)

// derivation turns one operation of the document into a capability.
type derivation struct {
	API
	types        *types
	method, path string
	shared       openapi3.Parameters
	spec         *openapi3.Operation

	inliner source.Inliner
	input   source.Node
	plan    web.Plan
	query   map[string]any // the default of each query parameter, or nil
}

func (d *derivation) id() string { return source.ID(cmp.Or(d.spec.OperationID, d.method+" "+d.path)) }

func (d *derivation) derive() (*source.Operation, error) {
	path, _, _ := strings.Cut(d.path, "#") // some documents tell operations of one path apart by a fragment
	d.inliner, d.input, d.plan = source.Inliner{Resolve: d.types.resolve}, source.NewInput(), web.Plan{Method: d.method, Path: path}
	if !strings.HasPrefix(path, "/") || strings.Contains(path, "?") {
		return nil, errors.New("its path must start with a slash and hold no query")
	} else if d.method == http.MethodConnect || d.method == http.MethodTrace {
		return nil, errors.New("its method is not for data")
	}
	if err := cmp.Or(d.addParameters(), d.addBody()); err != nil {
		return nil, err
	}
	returns, err := d.returns()
	if err != nil {
		return nil, err
	}
	if d.method == http.MethodGet {
		d.plan.Paging = cmp.Or(d.Capabilities[d.id()].Paging, web.GuessPaging(d.query))
	}
	description := cmp.Or(d.spec.Description, d.spec.Summary, d.method+" "+path)
	if summary := strings.TrimSuffix(d.spec.Summary, "."); !strings.Contains(description, summary) {
		description = summary + ". " + description
	}
	if d.spec.Deprecated {
		description += " Deprecated."
	}
	return &source.Operation{ID: d.id(), Title: d.spec.Summary, Description: description, Effect: web.EffectOf(d.method),
		Input: d.input.Encode(), Plan: source.Encode(d.plan), Declares: source.Encode(returns)}, nil
}

func (d *derivation) addParameters() error {
	seen := map[[2]string]bool{}
	for _, ref := range slices.Concat(d.spec.Parameters, d.shared) { // the operation's own come first, and win
		if ref == nil || ref.Value == nil || ref.Value.Name == "" {
			return errors.New("one of its parameters has no name")
		}
		p := ref.Value
		if key := [2]string{p.In, p.Name}; !seen[key] && !d.reserved(p) {
			seen[key] = true
			if err := d.addParameter(p); err != nil {
				return fmt.Errorf("the parameter %s: %w", p.Name, err)
			}
		}
	}
	for _, place := range source.Placeholder().FindAllStringSubmatch(d.plan.Path, -1) {
		if !seen[[2]string{"path", place[1]}] {
			return fmt.Errorf("no parameter is declared for %s", place[0])
		}
	}
	return nil
}

// reserved reports whether a parameter is for HTTP or the settings to fill in, and no caller.
func (d *derivation) reserved(p *openapi3.Parameter) bool {
	if p.In != "header" {
		return p.In == "query" && d.Auth.Query[p.Name] != ""
	}
	names := []string{"Accept", "Authorization", "Connection", "Content-Length", "Content-Type", "Cookie", "Host", "Transfer-Encoding",
		"Forwarded", "X-Forwarded-Host", "X-HTTP-Method-Override", "Proxy-Authorization"}
	names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(d.Auth.Headers)), maps.Keys(d.Headers))
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, p.Name) })
}

func (d *derivation) addParameter(p *openapi3.Parameter) error {
	method, err := p.SerializationMethod()
	if err != nil {
		return err
	}
	parameter := web.Parameter{Argument: p.Name, Name: p.Name, In: p.In, Style: method.Style, Explode: method.Explode}
	if p.In == "query" {
		if d.query[p.Name] = nil; p.Schema != nil && p.Schema.Value != nil {
			d.query[p.Name] = p.Schema.Value.Default
		}
	}
	if p.Explode == nil {
		parameter.Explode = method.Style == openapi3.SerializationForm
	}
	styles := map[string]string{"path": "simple label matrix", "query": "form spaceDelimited pipeDelimited deepObject", "header": "simple", "cookie": "form"}
	if !slices.Contains(strings.Fields(styles[p.In]), parameter.Style) {
		return fmt.Errorf("the style %q is not one for a %s", parameter.Style, p.In)
	}
	schema := p.Schema
	if _, media := jsonIn(p.Content); media != nil {
		schema, parameter.Style = media.Schema, "json"
	}
	property := d.inliner.Inline(d.types.convert(schema)).Set("description", p.Description)
	if p.Example != nil {
		property["examples"] = []any{p.Example}
	} else if names := slices.Sorted(maps.Keys(p.Examples)); len(names) > 0 && p.Examples[names[0]] != nil && p.Examples[names[0]].Value != nil {
		property["examples"] = []any{p.Examples[names[0]].Value.Value}
	}
	if d.input.Properties()[p.Name] != nil || p.Name == "body" {
		parameter.Argument = p.In + "_" + p.Name
	}
	d.input.Add(parameter.Argument, property, p.Required || p.In == "path")
	d.plan.Parameters = append(d.plan.Parameters, parameter)
	return nil
}

func (d *derivation) addBody() error {
	if d.spec.RequestBody == nil || d.spec.RequestBody.Value == nil {
		return nil
	}
	body := d.spec.RequestBody.Value
	kind, media := jsonIn(body.Content)
	if media == nil {
		kind, media = web.Form, body.Content[web.Form]
	}
	if media == nil && body.Required {
		return fmt.Errorf("its body is %s, and only JSON and forms can be sent", strings.Join(slices.Sorted(maps.Keys(body.Content)), " or "))
	} else if media != nil {
		d.input.Add("body", d.inliner.Inline(d.types.convert(media.Schema)).Set("description", body.Description), body.Required)
		if d.plan.Body, d.plan.Arguments = "{body}", []string{"body"}; !strings.Contains(kind, "*") {
			d.plan.MediaType = kind
		}
	}
	return nil
}

// returns gives the schema of each successful reply, by status.
func (d *derivation) returns() (map[string]source.Node, error) {
	schemas, others := map[string]source.Node{}, []string{}
	responses := d.spec.Responses.Map()
	for _, status := range slices.Sorted(maps.Keys(responses)) {
		if response := responses[status]; strings.HasPrefix(status, "2") && response != nil && response.Value != nil {
			if _, media := jsonIn(response.Value.Content); media != nil {
				schemas[status] = d.types.convert(media.Schema)
			} else {
				others = slices.AppendSeq(others, maps.Keys(response.Value.Content))
			}
		}
	}
	if len(schemas) == 0 && len(others) > 0 {
		return nil, fmt.Errorf("it replies with %s, not JSON", slices.Min(others))
	}
	return schemas, nil
}

func jsonIn(content openapi3.Content) (string, *openapi3.MediaType) {
	for _, kind := range append([]string{"application/json"}, slices.Sorted(maps.Keys(content))...) {
		if bare, _, _ := strings.Cut(kind, ";"); content[kind] != nil && (strings.HasSuffix(bare, "/json") || strings.HasSuffix(bare, "+json") || bare == "*/*") {
			return kind, content[kind]
		}
	}
	return "", nil
}
