package authority_test

import (
	"context"
	"fmt"
	"os"

	"capstone/kernel/authority"
	"capstone/kernel/capability"
)

// A capability is one typed function. A program would end with authority.Main(service).
func ExampleHandle() {
	type Query struct {
		Title string `json:"title" jsonschema:"example=Emma"`
	}
	type Book struct {
		Copies int `json:"copies" label:"copies on the shelf"`
	}
	service := authority.New("library-capability", "1.0")
	authority.Handle(service, authority.Spec{ID: "book.get", Title: "Look up a book", Description: "Count a title's copies."},
		func(_ *authority.Call, in Query) (Book, error) {
			if in.Title != "Emma" {
				return Book{}, authority.Refuse("book_not_found", "there is no book %q", in.Title)
			}
			return Book{Copies: 3}, nil
		})

	contract := service.Contracts()[0]
	fmt.Println(contract.ToolName, string(contract.Input))
	workspace, _ := os.MkdirTemp("", "evidence")
	defer os.RemoveAll(workspace)
	for _, arguments := range []string{`{"title":"Emma"}`, `{"title":"Ulysses"}`, `{"title":5}`} {
		call := capability.Call{Capability: "book.get", Arguments: []byte(arguments)}
		if response := service.Respond(context.Background(), workspace, capability.Request{ID: "1", Call: call}); response.OK {
			fmt.Println(string(response.Result))
		} else {
			fmt.Println(response.Error.Code+":", response.Error.Message)
		}
	}
	// Output:
	// library_book_get {"properties":{"title":{"type":"string","examples":["Emma"]}},"additionalProperties":false,"type":"object","required":["title"]}
	// {"copies":3}
	// book_not_found: there is no book "Ulysses"
	// invalid_arguments: book.get: title: expected string, but got number
}
