// Package reference writes the manual of a set of capabilities from their
// contracts, so that the manual cannot drift from the code.
package reference

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/capability"
)

// Page is a reference manual.
type Page struct {
	Title string
	// Introduction is Markdown, and should say what regenerates the page.
	Introduction string
	Sections     []Section
}

// Section is a list of entries of one kind.
type Section struct {
	Title   string
	Entries []Entry
}

// Entry is one thing that can be called.
type Entry struct {
	ID, Title string
	// Description is Markdown.
	Description string
	Schemas     []Schema
}

// Schema is a JSON Schema for an object, shown as a table of fields.
type Schema struct {
	// Heading names a field, such as "Argument".
	Heading string
	JSON    jsontext.Value
	// Brief lists only the names of the fields, and any descriptions.
	Brief bool
}

// Capabilities returns the section for some contracts.
func Capabilities(contracts []capability.Contract) Section {
	section := Section{Title: "Capabilities"}
	for _, c := range contracts {
		section.Entries = append(section.Entries, Entry{ID: c.ID, Title: c.Title,
			Description: fmt.Sprintf("%s\n\nTool `%s`; effect: %s; timeout: %d s.", c.Description, c.ToolName, c.Effect, c.TimeoutSeconds),
			Schemas:     []Schema{{Heading: "Argument", JSON: c.Input}, {Heading: "Result", JSON: c.Output, Brief: true}}})
	}
	return section
}

// Markdown returns the page.
func (p Page) Markdown() ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "# %s\n\n%s\n", p.Title, p.Introduction)
	for _, section := range p.Sections {
		fmt.Fprintf(&out, "\n## %s\n\n| Id | Purpose |\n|---|---|\n", section.Title)
		for _, entry := range section.Entries {
			writeRow(&out, fmt.Sprintf("[`%s`](#%s)", entry.ID, strings.ReplaceAll(entry.ID, ".", "")), entry.Title)
		}
		for _, entry := range section.Entries {
			fmt.Fprintf(&out, "\n### %s\n\n%s\n", entry.ID, entry.Description)
			for _, s := range entry.Schemas {
				if err := s.write(&out); err != nil {
					return nil, fmt.Errorf("%s: %w", entry.ID, err)
				}
			}
		}
	}
	return out.Bytes(), nil
}

func (s Schema) write(out *bytes.Buffer) error {
	var root node
	if err := json.Unmarshal(s.JSON, &root); err != nil {
		return err
	}
	switch {
	case len(root.Properties) == 0:
		fmt.Fprintf(out, "\n%ss: none.\n", s.Heading)
	case s.Brief:
		fmt.Fprintf(out, "\n%s: %s.\n", s.Heading, root.outline())
		separator := "\n"
		root.walk("", func(path string, field *node, _ bool) {
			if field.Description != "" {
				fmt.Fprintf(out, "%s- `%s`: %s\n", separator, path, field.Description)
				separator = ""
			}
		})
	default:
		fmt.Fprintf(out, "\n| %s | Values | Default | Meaning |\n|---|---|---|---|\n", s.Heading)
		root.walk("", func(path string, field *node, required bool) {
			fallback := code(field.Default)
			if required {
				fallback = "required"
			}
			writeRow(out, "`"+path+"`", field.values(), fallback, field.Description)
		})
	}
	return nil
}

func writeRow(out *bytes.Buffer, cells ...string) {
	for _, cell := range cells {
		fmt.Fprintf(out, "| %s ", strings.NewReplacer("|", `\|`, "\n", " ").Replace(cell))
	}
	out.WriteString("|\n")
}

// Write stores the page in a file.
func (p Page) Write(path string) error {
	text, err := p.Markdown()
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}

// Check returns an error unless the file holds exactly this page.
func (p Page) Check(path string) error {
	want, err := p.Markdown()
	if err != nil {
		return err
	}
	got, err := os.ReadFile(path)
	if err == nil && !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want) {
		err = fmt.Errorf("%s is stale", path)
	}
	return err
}
