// Command generate writes the capability reference from the published contracts and operations.
package main

import (
	"fmt"
	"os"

	"capstone/authorities/grid/internal/operations"
	"capstone/authorities/grid/internal/service"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/reference"
)

//go:generate go run .

const path = "../../../../../docs/grid-capabilities.md"

func main() {
	if err := page().Write(path); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func page() reference.Page {
	studies := reference.Section{Title: "Operations of analysis.run"}
	for _, operation := range operations.All {
		entry := reference.Entry{ID: operation.ID, Title: operation.Title, Description: operation.Title + ".",
			Schemas: []reference.Schema{{Heading: "Option", JSON: operation.OptionsSchema()}}}
		if operation.Pandapower != "" {
			entry.Description += " In pandapower: `" + operation.Pandapower + "`."
		}
		studies.Entries = append(studies.Entries, entry)
	}
	return reference.Page{
		Title: "Grid capabilities",
		Introduction: "Everything that `gridctl` publishes under " + protocol.Name + "/" + protocol.Version + ". " +
			"[Networks](networks.md) explains requests, references, edits and errors. " +
			"`make generate` writes this page from the contracts, so do not edit it.",
		Sections: []reference.Section{reference.Capabilities(service.New().Contracts()), studies},
	}
}
