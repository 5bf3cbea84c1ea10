package httpserver

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/serve"
	"capstone/kernel/version"
)

// operation describes a route. The parameters in its path are found from its pattern.
type operation struct {
	ID, Summary string
	Query       []parameter
	// Output returns the schema of the reply, unless Tool names the tool that gives it.
	Output func() jsontext.Value
	Tool   string
	// The body is that tool's arguments, or a file, or there is none.
	TakesArguments, TakesFile bool
}

// parameter is one in a path or a query.
type parameter struct {
	Name        string         `json:"name"`
	In          string         `json:"in"`
	Description string         `json:"description,omitempty"`
	Required    bool           `json:"required,omitzero"`
	Schema      jsontext.Value `json:"schema"`
}

type object = map[string]any

func raw(format string, args ...any) jsontext.Value { return fmt.Appendf(nil, format, args...) }

func content(mediaType string, schema jsontext.Value) object {
	return object{mediaType: object{"schema": schema}}
}

var refusals = map[string]string{
	"400": "The request breaks its schema.",
	"401": "The token is missing, wrong, revoked or expired.",
	"403": "Policy denies it, it awaits approval, the token lacks its scope, or the Host or Origin is foreign.",
	"404": "You have no such run, result or tool.",
	"409": "The request was understood and has no result: the authority refused it, or the run cannot take it.",
	"413": "The request is too large.",
	"429": "Too many requests. Try again after Retry-After seconds.",
	"503": "A pack failed, or the server is shutting down. A read can be repeated.",
}

const refusalSchema = `{"type":"object","required":["error"],"properties":{"run_id":{"type":"string"},"handle":{"type":"string"},` +
	`"error":{"type":"object","required":["code","message"],"properties":{"code":{"type":"string"},"message":{"type":"string"},` +
	`"allowed_recovery_actions":{"type":"array","items":{"type":"string"}},"details":{"type":"object"}}}}}`

// openAPI serves the document for one caller, with a path for each of its tools.
func (s *server) openAPI(w http.ResponseWriter, r *http.Request, caller serve.Caller) {
	menu, err := s.service.Menu(r.Context(), caller)
	if err != nil {
		s.answer(w, caller, nil, err)
		return
	}
	routes := slices.Clone(s.routes)
	for _, tool := range menu.All {
		routes = append(routes, endpoint{Pattern: "POST " + toolsPath + tool.Name,
			Operation: &operation{ID: tool.Name, Summary: cmp.Or(tool.Title, tool.Name), Tool: tool.Name, TakesArguments: true}})
	}
	paths, responses := map[string]object{}, object{}
	for _, route := range routes {
		method, path, _ := strings.Cut(route.Pattern, " ")
		if operation := describe(route, path, menu); operation != nil {
			if paths[path] == nil {
				paths[path] = object{}
			}
			paths[path][strings.ToLower(method)] = operation
		}
	}
	for status, meaning := range refusals {
		responses[status] = object{"description": meaning, "content": content(jsonType, raw(`{"$ref":"#/components/schemas/Refusal"}`))}
	}
	components := object{"responses": responses, "schemas": object{"Refusal": jsontext.Value(refusalSchema)}}
	document := object{"openapi": "3.1.0", "paths": paths, "components": components, "servers": []object{{"url": s.baseURL(r)}},
		"info": object{"title": "Capstone: " + s.service.App.Profile.Name, "version": version.Number, "description": menu.Instructions}}
	if s.needsTokens() {
		components["securitySchemes"] = object{"token": object{"type": "http", "scheme": "bearer"}}
		document["security"] = []object{{"token": []string{}}}
	}
	s.answer(w, caller, document, nil)
}

// describe returns a route's operation, or nil if it has none or its tool is not the caller's.
func describe(route endpoint, path string, menu *serve.Menu) object {
	o := route.Operation
	if o == nil {
		return nil
	}
	parameters := slices.Clone(o.Query)
	for segment := range strings.SplitSeq(path, "/") {
		if name, ok := strings.CutPrefix(segment, "{"); ok {
			parameters = append(parameters, parameter{Name: strings.TrimSuffix(name, "}"), In: "path", Required: true, Schema: raw(`{"type":"string","minLength":1}`)})
		}
	}
	responses := object{}
	for status := range refusals {
		responses[status] = object{"$ref": "#/components/responses/" + status}
	}
	operation := object{"operationId": o.ID, "summary": o.Summary, "parameters": parameters, "responses": responses}
	if route.Open {
		operation["security"] = []object{}
	}
	if o.Tool == "" {
		responses["200"] = object{"description": "Done.", "content": content(jsonType, o.Output())}
		return operation
	}
	at := slices.IndexFunc(menu.All, func(t *serve.Tool) bool { return t.Name == o.Tool })
	if at < 0 {
		return nil
	}
	tool := menu.All[at]
	reply := content(jsonType, tool.WholeOutput())
	if o.TakesArguments {
		operation["requestBody"] = object{"required": requiresAny(tool.Input), "content": content(jsonType, serve.Standalone(tool.Input, o.ID+":arguments"))}
		reply[streamType] = object{} // events, then one named result or error
	} else if o.TakesFile {
		operation["requestBody"] = object{"required": true, "content": content("application/octet-stream", raw(`{"type":"string","format":"binary"}`))}
	}
	done := object{"description": "Done, and on disk.", "content": reply}
	if o.Tool == serve.StartRun {
		done["links"] = runLinks("get_run", "post_finish")
	}
	operation["description"], responses["200"] = tool.Description, done
	return operation
}

func requiresAny(schema jsontext.Value) bool {
	var root struct {
		Required []string `json:"required"`
	}
	_ = json.Unmarshal(schema, &root) // the gateway reports a broken schema
	return len(root.Required) > 0
}

func runLinks(operations ...string) object {
	links := object{}
	for _, id := range operations {
		links[id] = object{"operationId": id, "parameters": object{"run_id": "$response.body#/run_id"}}
	}
	return links
}
