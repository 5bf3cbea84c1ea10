package remote

import (
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"capstone/configs"
	"capstone/kernel/agent"
	"capstone/kernel/host"
	"capstone/kernel/model"
	"capstone/kernel/profile"
	"capstone/kernel/run"
	"capstone/validation/harness"
)

const pets = `openapi: 3.0.3
info: {title: Pets, version: "1"}
paths:
  /pets/{name}:
    parameters: [{name: name, in: path, required: true, example: rex, schema: {type: string}}]
    get:
      operationId: getPetByID
      summary: Find a pet
      parameters:
        - {name: X-Trace, in: header, schema: {type: string}}
        - {name: Host, in: header, schema: {type: string}}
        - {name: Authorization, in: header, schema: {type: string}}
        - {name: mood, in: cookie, schema: {type: string}}
        - {name: tags, in: query, style: pipeDelimited, schema: {type: array, items: {type: string}}}
        - {name: filter, in: query, style: deepObject, explode: true, schema: {type: object, properties: {age: {type: integer, minimum: 0, exclusiveMinimum: true}}}}
      responses: {"200": {description: It, content: {application/json: {schema: {$ref: "parts/pet.yaml#/Pet"}}}}}
    put:
      operationId: putPet
      requestBody: {required: true, content: {application/json: {schema: {$ref: "parts/pet.yaml#/Pet"}}}}
      responses: {"204": {description: Done}}
  /photo:
    get: {responses: {"200": {description: It, content: {image/png: {}}}}}
`

const pet = `Pet:
  allOf:
    - {type: object, required: [id, name], properties: {id: {type: integer, readOnly: true}, name: {type: string, pattern: "^(?!x)"}}}
    - {properties: {owner: {type: string, nullable: true}, mother: {$ref: "#/Pet"}}}
`

func newPets(t *testing.T) (user, *site) {
	u, server := newUser(t), newSite(t, echo)
	u.Write("api.yaml", "\ufeff"+strings.ReplaceAll(pets, "\n", "\r\n"))
	u.Write("parts/pet.yaml", pet)
	u.capstone("add", "openapi", "pets", "--spec", "api.yaml", "--base-url", server.URL+"/v1").Exits(0).
		Says("1 read, 1 write", "get_pet_by_id", "api.yaml:22: GET /photo: it replies with image/png")
	return u, server
}

func TestOpenAPI(t *testing.T) {
	u, server := newPets(t)
	u.conforms()
	u.answers("pets_get_pet_by_id", "{name: rex, tags: [a, b], filter: {age: 3}}", "It is {{r1:/data/uri}}.", "/v1/pets/rex?tags=a%7Cb&filter%5Bage%5D=3")
	u.refused("get_pet_by_id", `{"name":"rex","filter":{"age":0}}`, "invalid_arguments")
	u.refused("put_pet", `{"name":"rex","body":{"owner":"me"}}`, "invalid_arguments", "name")
	server.take()
	const arguments = `{"name":"rex","body":{"mother":{"name":"Bella"},"name":"Rex","owner":null}}`
	u.approves("put_pet", arguments)
	server.wasAsked(t)
	u.gives("put_pet", arguments, `data.body.@fromstr={"mother":{"name":"Bella"},"name":"Rex","owner":null}`)

	u.append("parts/pet.yaml", "# only a comment\n")
	u.gives("get_pet_by_id", `{"name":"rex"}`)
	u.Write("parts/pet.yaml", strings.Replace(pet, "id: {type: integer", "id: {type: string", 1))
	u.refused("get_pet_by_id", `{"name":"rex"}`, "source_changed")
	u.capstone("update").Exits(0).Says("changed type Pet")
}

func TestArgumentsCannotChangeTheHostThePathOrTheHeaders(t *testing.T) {
	u, server := newPets(t)
	other := newSite(t, echo)
	address := strings.TrimPrefix(other.URL, "http://")
	for _, name := range []string{"..", ".", "", "../../admin", `..\\admin`, "rex/secrets", "//" + address, other.URL} {
		u.refused("get_pet_by_id", `{"name":"`+name+`"}`, "invalid_arguments")
	}
	for _, field := range []string{`"X-Trace":"a\r\nX-Admin: yes"`, `"Host":"` + address + `"`, `"Authorization":"mine"`, `"X-Admin":"yes"`} {
		u.refused("get_pet_by_id", `{"name":"rex",`+field+`}`, "invalid_arguments")
	}
	server.wasAsked(t)
	u.gives("get_pet_by_id", `{"name":"%2e%2e?a=b#@`+address+`","tags":["x&admin=1"],"mood":"a; admin=1\r\n","X-Trace":"a: b"}`,
		`data.header.Cookie=["mood=a%3B%20admin%3D1%0D%0A"]`, `data.header.X-Trace=["a: b"]`)
	server.wasAsked(t, "GET /v1/pets/%252e%252e%3Fa%3Db%23%40"+strings.Replace(address, ":", "%3A", 1)+"?tags=x%26admin%3D1")
	other.wasAsked(t)
}

func TestABrokenSpecIsReportedByLocation(t *testing.T) {
	u, server := newUser(t), newSite(t, echo)
	u.Write("outside.yaml", pet)
	for spec, says := range map[string][]string{
		strings.ReplaceAll(pets, "parts/pet.yaml#/Pet", "#/components/schemas/Pat"): {"spec/api.yaml:16", "Pat"},
		pets: {"spec/api.yaml:16", "pet.yaml"},
		strings.ReplaceAll(pets, "parts/pet.yaml", "../outside.yaml"):      {"spec/api.yaml:16", "outside the document's folder"},
		strings.ReplaceAll(pets, "parts/pet.yaml", server.URL+"/pet.yaml"): {"spec/api.yaml:16", "outside the document's folder"},
		strings.Replace(pets, "summary: Find a pet", "summary: a: b", 1):   {"spec/api.yaml:8"},
		strings.Replace(pets, "required: true", "required: [1]", 1):        {"spec/api.yaml:5"},
		`{"swagger": "2.0", "paths": {}}`:                                  {"Swagger 2"},
		"":                                                                 {"spec/api.yaml"},
	} {
		u.Write("spec/api.yaml", spec)
		u.capstone("add", "openapi", "pets", "--spec", "spec/api.yaml", "--base-url", server.URL).Exits(1).Says(says...)
	}
	server.wasAsked(t)
	u.keeps("capstone-profile")
}

// requests returns what a scripted model is sent, in the user's application.
func (u user) requests(steps ...model.Step) []model.Request {
	text := u.Read("capstone.yaml")
	for _, program := range []string{"capstone-pack-remote", "remotectl", "capstone-pack-inventory", "inventoryctl"} {
		text = strings.ReplaceAll(text, program, harness.Program(u.T, program))
	}
	p, err := profile.Load(configs.Profiles, u.Write("in-process.yaml", text))
	if err != nil {
		u.T.Fatal(err)
	}
	app := host.New(p, io.Discard)
	defer app.Close()
	r, err := run.Create(u.T.TempDir(), "run", app)
	if err != nil {
		u.T.Fatal(err)
	}
	defer r.Close()
	script := &model.Script{Steps: append(steps, model.Step{Answer: "Done."})}
	if _, err := r.Ask(u.T.Context(), "Hello", (&agent.Loop{Model: script}).Answer); err != nil {
		u.T.Fatal(err)
	}
	return script.Requests
}

func uses(tool string, arguments map[string]any) model.Step {
	return model.Step{Calls: []model.ScriptedCall{{Tool: tool, Arguments: arguments}}}
}

func lastResult(request model.Request) string {
	return request.Messages[len(request.Messages)-1].Results[0].Content
}

func TestAThousandOperationsAddNothingToTheFirstRequest(t *testing.T) {
	u, server := newUser(t), newSite(t, echo)
	u.Write("capstone.yaml", "schema: capstone-profile/1\nname: depot\nbindings:\n  - {name: stock, pack: capstone-pack-inventory, authority: [inventoryctl, serve]}\n")
	before := u.requests()[0]
	var spec strings.Builder
	spec.WriteString("openapi: 3.1.0\ninfo: {title: x, version: x}\npaths:\n  /zebra: {get: {summary: Count the zebras}}\n")
	for i := range 999 {
		fmt.Fprintf(&spec, "  /things/%d: {get: {summary: Get a thing}}\n", i)
	}
	u.Write("api.yaml", spec.String())
	u.capstone("add", "openapi", "api", "--spec", "api.yaml", "--base-url", server.URL).Exits(0).Says("Published 1000")
	after := u.requests(uses("find_tools", map[string]any{"query": "zebras"}), uses("call_tool", map[string]any{"name": "api_get_zebra"}))
	if after[0].System != before.System || !reflect.DeepEqual(after[0].Tools, before.Tools) {
		t.Errorf("the first request changed:\n%s", after[0].System)
	}
	if !strings.Contains(lastResult(after[1]), "api_get_zebra") {
		t.Errorf("the search gave %s", lastResult(after[1]))
	}
	server.wasAsked(t, "GET /zebra")
}

func TestAListAsLongAsItsDefaultLimitIsNotCounted(t *testing.T) {
	u := newUser(t)
	server := newSite(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "[1,2,3]") })
	const list = `  /%s: {get: {parameters: [{name: limit, in: query, schema: {type: integer, default: %d}}], responses: {200: {description: Some}}}}` + "\n"
	u.Write("api.yaml", "openapi: 3.0.3\ninfo:\n  title: Lists\n\n  version: 1.0\npaths:\n"+fmt.Sprintf(list, "full", 3)+fmt.Sprintf(list, "short", 4))
	u.capstone("add", "openapi", "lists", "--spec", "api.yaml", "--base-url", server.URL).Exits(0)
	u.gives("get_full", "{}", "complete=false")
	u.gives("get_full", `{"limit":9}`, "count=3")
	u.gives("get_short", "{}", "count=3")
}
