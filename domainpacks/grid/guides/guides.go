// Package guides holds the pack's explanations of concepts, as LANGUAGE/TOPIC.md.
package guides

import (
	"embed"
	"io/fs"
	"strings"

	"capstone/kernel/capability"
)

//go:embed en zh topics.yaml
var files embed.FS

// All returns every guide. An id is its language and topic, such as "en/slack-bus".
func All() (guides []capability.Guide) {
	names, _ := fs.Glob(files, "*/*.md") // the pattern is well formed
	for _, name := range names {
		guides = append(guides, Get(strings.TrimSuffix(name, ".md")))
	}
	return guides
}

// Get returns the guide with this id. Its text is empty if there is none.
func Get(id string) capability.Guide {
	data, _ := files.ReadFile(id + ".md")
	title, text, _ := strings.Cut(string(data), "\n")
	return capability.Guide{ID: id, Title: strings.TrimPrefix(title, "# "), Text: strings.TrimSpace(text)}
}
