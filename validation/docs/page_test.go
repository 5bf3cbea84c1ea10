package docs

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"capstone/validation/harness"
)

var folder = flag.String("folder", "", "check the manual in this folder, such as an unpacked archive, not the repository's")

// page is what can be checked of one Markdown file.
type page struct {
	name    string // from the top folder
	path    string
	anchors map[string]bool
	links   []mention
	spans   []mention
	blocks  []block
}

// mention is a piece of a page, with its place as FILE:LINE.
type mention struct{ place, text string }

type block struct {
	mention
	language string
	marks    map[string]string
}

var (
	markPattern = regexp.MustCompile(`(\w+)=(?:"([^"]*)"|(\S+))`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// readManual reads the pages at the top and under docs/.
func readManual(t *testing.T) (pages []page) {
	top := *folder
	if top == "" {
		top = harness.Root()
	}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(top, pattern))
		if len(paths) == 0 {
			t.Fatalf("%s has no %s", top, pattern)
		}
		for _, path := range paths {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			name, _ := filepath.Rel(top, path)
			p := page{name: name, path: path, anchors: map[string]bool{}}
			p.parse(source)
			pages = append(pages, p)
		}
	}
	return pages
}

func (p *page) parse(source []byte) {
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		at := func(text string) mention {
			line := 1 + bytes.Count(source[:max(node.Pos(), 0)], []byte("\n"))
			return mention{fmt.Sprintf("%s:%d", p.name, line), text}
		}
		switch node := node.(type) {
		case *ast.Heading: // named as GitHub names it
			anchor := notInAnchor.ReplaceAllString(strings.ToLower(wording(node, source)), "")
			p.anchors[strings.ReplaceAll(anchor, " ", "-")] = true
		case *ast.Link:
			p.links = append(p.links, at(string(node.Destination)))
		case *ast.Image:
			p.links = append(p.links, at(string(node.Destination)))
		case *ast.CodeSpan:
			p.spans = append(p.spans, at(wording(node, source)))
		case *ast.FencedCodeBlock:
			b := block{at(string(node.Lines().Value(source))), string(node.Language(source)), map[string]string{}}
			if node.Info != nil {
				for _, mark := range markPattern.FindAllStringSubmatch(string(node.Info.Value(source)), -1) {
					b.marks[mark[1]] = mark[2] + mark[3]
				}
			}
			p.blocks = append(p.blocks, b)
		}
		return ast.WalkContinue, nil
	})
}

// wording returns a node's text without its markup.
func wording(node ast.Node, source []byte) (all string) {
	if node, ok := node.(*ast.Text); ok {
		return string(node.Value(source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all += wording(child, source)
	}
	return all
}

// command is one command of a block, with the output shown after it.
type command struct {
	text, shown string
}

func (b block) commands() (commands []command) {
	if b.language != "sh" && b.language != "console" {
		return nil
	}
	continued := false
	for line := range strings.Lines(b.text) {
		line = strings.TrimSuffix(line, "\n")
		typed, prompted := strings.CutPrefix(line, "$ ")
		switch last := len(commands) - 1; {
		case continued:
			commands[last].text += "\n" + line
		case b.language == "console" && !prompted:
			commands[last].shown += line + "\n"
			continue
		case line != "" && line[0] != '#':
			commands = append(commands, command{text: typed})
		}
		continued = strings.HasSuffix(line, `\`) || strings.HasSuffix(line, "|")
	}
	return commands
}
