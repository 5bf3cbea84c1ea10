package openapi

import (
	"os"
	"path/filepath"
	"testing"

	"capstone/authorities/remote/internal/source"
	"capstone/authorities/remote/internal/web"
)

const sample = `openapi: 3.1.0
info: {title: x, version: x}
paths:
  /orders/{id}:
    parameters: [{name: id, in: path, required: true, style: matrix, schema: {type: integer, minimum: 1}}]
    get:
      operationId: getOrder
      parameters: [{name: limit, in: query, schema: {default: 5, enum: [5, 9], nullable: true}}, {name: f, in: header, content: {application/json: {}}}]
      responses: {"200": {description: x, content: {application/json: {schema: {$ref: "#/components/schemas/O"}}}}}
    put:
      requestBody: {content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/O"}]}, example: {}}}}
components:
  schemas:
    O: {type: object, required: [a], properties: {a: {type: array, items: {$ref: "#/components/schemas/O"}}, b: {oneOf: [{type: string}], readOnly: true}}}
`

// A document in a file can refer only to its own folder, so nothing is sent.
func FuzzDocument(f *testing.F) {
	dir := f.TempDir()
	client, err := web.NewClient(&source.Settings{Path: filepath.Join(dir, "api.source.yaml"), Spec: "api.yaml"})
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(filepath.Join(dir, "api.yaml"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if catalog, err := (API{client}).Discover(t.Context()); text == sample && (err != nil || len(catalog.Operations) != 2) {
			t.Errorf("%+v, %v", catalog, err)
		}
	})
}
