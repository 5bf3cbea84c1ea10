package web

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/remote/internal/source"
	"capstone/kernel/capability"
)

// Form is the media type of a body that is written like a query.
const Form = "application/x-www-form-urlencoded"

// Plan is how arguments become a request.
type Plan struct {
	Method string `json:"method"`
	// Path follows the source's URL, with a {name} for each parameter in it.
	Path       string      `json:"path"`
	Parameters []Parameter `json:"parameters,omitempty"`
	// Query and Body are templates. A text that is just {name} becomes that
	// argument, or is left out with it.
	Query     map[string]string `json:"query,omitempty"`
	Body      any               `json:"body,omitzero"`
	MediaType string            `json:"media_type,omitempty"`
	// Arguments lists those that the templates use.
	Arguments []string       `json:"arguments,omitempty"`
	Defaults  map[string]any `json:"defaults,omitempty"`
	Paging    *source.Paging `json:"paging,omitzero"`
}

// EffectOf returns what HTTP says of a method.
func EffectOf(method string) capability.Effect {
	if method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions {
		return capability.Read
	}
	return capability.Write
}

// Request is what the evidence keeps of a request. Secrets join it later.
type Request struct {
	Method  string         `json:"method"`
	URL     string         `json:"url"`
	Headers http.Header    `json:"headers,omitempty"`
	Body    jsontext.Value `json:"body,omitzero"`
	Status  int            `json:"status,omitzero"`
	form    string
}

// Call implements source.Source for operations with a Plan.
func (c *Client) Call(ctx context.Context, exchange *source.Exchange) error {
	var plan Plan
	if err := exchange.ReadPlan(&plan); err != nil {
		return err
	}
	request, err := c.build(plan, exchange.WithDefaults(plan.Defaults))
	if err != nil {
		return err
	}
	header, err := c.Exchange(ctx, exchange, request)
	if paging := cmp.Or(plan.Paging, &source.Paging{Style: "link"}); err == nil && plan.Method == http.MethodGet && exchange.Effect == capability.Read && paging.Style != "none" {
		return c.turnPages(ctx, exchange, paging, request, header)
	}
	return err
}

// Exchange sends a request and puts its JSON reply in the exchange.
func (c *Client) Exchange(ctx context.Context, exchange *source.Exchange, sent Request) (http.Header, error) {
	request, err := http.NewRequestWithContext(ctx, sent.Method, sent.URL, strings.NewReader(cmp.Or(sent.form, string(sent.Body))))
	if err != nil {
		return nil, err
	}
	if exchange.Effect != capability.Read { // net/http repeats a request whose body it can read again
		request.Body, request.GetBody = io.NopCloser(request.Body), nil
		if request.ContentLength == 0 && EffectOf(sent.Method) != capability.Read {
			request.Body = http.NoBody
		}
	}
	request.Header.Set("Accept", "application/json")
	if sent.Body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	maps.Copy(request.Header, sent.Headers)
	exchange.Requests = append(exchange.Requests, &sent)
	response, body, err := c.send(c.HTTP, request)
	if response != nil {
		sent.Status = response.StatusCode
	}
	if err != nil {
		return nil, err
	}
	exchange.Data = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	if len(exchange.Data) == 0 {
		exchange.Data = jsontext.Value("null")
	} else if !exchange.Data.IsValid() {
		return nil, source.Faultf(source.BadReply, "the reply is not JSON (%s): %s", cmp.Or(response.Header.Get("Content-Type"), "no content type"), c.Excerpt(string(body)))
	}
	return response.Header, nil
}

func (c *Client) build(plan Plan, arguments map[string]any) (Request, error) {
	request := Request{Method: plan.Method, Headers: http.Header{}}
	segments, query := map[string]any{}, []string{c.base.RawQuery}
	for _, p := range plan.Parameters {
		value := arguments[p.Argument]
		if value == nil && p.In != "path" {
			continue
		}
		text := p.serialize(value)
		switch p.In {
		case "path":
			if err := c.checkSegment(p.Argument, value, text); err != nil {
				return request, err
			}
			segments[p.Name] = text
		case "query":
			query = append(query, text)
		case "cookie":
			request.Headers.Set("Cookie", strings.TrimPrefix(request.Headers.Get("Cookie")+"; "+text, "; "))
		default:
			if strings.ContainsFunc(text, unicode.IsControl) {
				return request, source.BadArgument(p.Argument, "a header's value cannot hold a line break or another control character")
			}
			request.Headers.Set(p.Name, text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(plan.Query)) {
		if value := plan.fill(plan.Query[name], arguments); value != nil {
			query = append(query, Parameter{Name: name, In: "query", Explode: true}.serialize(value))
		}
	}
	request.URL = withoutQuery(c.base)
	if plan.Path != "" {
		request.URL = strings.TrimSuffix(request.URL, "/") + source.Fill(plan.Path, segments)
	}
	if query = slices.DeleteFunc(query, func(pair string) bool { return pair == "" }); len(query) > 0 {
		request.URL += "?" + strings.Join(query, "&")
	}
	if body := plan.fill(plan.Body, arguments); body != nil {
		if request.Body = source.Encode(body); plan.MediaType == Form {
			request.form = Parameter{In: "query", Explode: true}.serializeFields(source.AsNode(body))
		}
		if plan.MediaType != "" {
			request.Headers.Set("Content-Type", plan.MediaType)
		}
	}
	return request, nil
}

func (p Parameter) serializeFields(fields map[string]any) string {
	var pairs []string
	for _, p.Name = range slices.Sorted(maps.Keys(fields)) {
		if _, nested := fields[p.Name].(map[string]any); nested {
			pairs = append(pairs, Parameter{Name: p.Name, In: p.In, Style: "deepObject"}.serialize(fields[p.Name]))
		} else if fields[p.Name] != nil {
			pairs = append(pairs, p.serialize(fields[p.Name]))
		}
	}
	return strings.Join(pairs, "&")
}

// checkSegment refuses a value that could reach another path. Escaping is not
// enough, since many servers undo it before they route.
func (c *Client) checkSegment(name string, value any, written string) error {
	text, _ := url.PathUnescape(written) // serialize escaped it
	parts := strings.Split(strings.ReplaceAll(text, `\`, "/"), "/")
	switch {
	case value == nil || slices.ContainsFunc(parts, func(part string) bool { return strings.Trim(part, ". ") == "" || strings.HasPrefix(part, "..;") }):
		return source.BadArgument(name, "a part of a path cannot be empty or only dots")
	case len(parts) > 1 && !c.AllowSlashes:
		return source.BadArgument(name, "a part of a path cannot hold a slash, unless the source's file has allow_slashes: true")
	}
	return nil
}

// fill returns a template with the arguments in it, or nil if one of them was not given.
func (p Plan) fill(template any, arguments map[string]any) any {
	switch template := template.(type) {
	case string:
		for _, name := range p.Arguments {
			if place := "{" + name + "}"; template == place {
				return arguments[name]
			} else if strings.Contains(template, place) && arguments[name] == nil {
				return nil
			}
		}
		return source.Fill(template, arguments)
	case []any:
		filled := []any{}
		for _, item := range template {
			if value := p.fill(item, arguments); value != nil || item == nil {
				filled = append(filled, value)
			}
		}
		return filled
	case map[string]any:
		filled := map[string]any{}
		for key, field := range template {
			if value := p.fill(field, arguments); value != nil || field == nil {
				filled[key] = value
			}
		}
		return filled
	}
	return template
}
