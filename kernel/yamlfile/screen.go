package yamlfile

import (
	"bytes"
	"fmt"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
)

// The limits of a file that people write. The parser's memory grows with the
// square of the depth, and its time with the square of a mapping's keys.
const (
	maxBytes = 4 << 20
	maxDepth = 100
	maxKeys  = 5000
)

// level is an open list or mapping that is marked by its indent.
type level struct{ column, keys int }

// screen refuses what the parser cannot be trusted with: a file past the limits, or a tag, on which it can panic.
func screen(name string, data []byte) error {
	if len(data) > maxBytes {
		return fmt.Errorf("%s is larger than %d MiB", name, maxBytes>>20)
	} else if len(data) <= 2000 && !bytes.ContainsRune(data, '!') {
		return nil // it is quick whatever it holds
	}
	open, brackets := []level{{}}, 0
	indent := func(column int) {
		for open[len(open)-1].column > column {
			open = open[:len(open)-1]
		}
		if open[len(open)-1].column < column {
			open = append(open, level{column: column})
		}
	}
	lineStart := &token.Position{}
	for _, t := range lexer.Tokenize(string(data)) {
		if t.Position.Line != lineStart.Line || t.PreviousType() == token.SequenceEntryType {
			lineStart = t.Position
		}
		switch {
		case t.Type == token.TagType:
			return fmt.Errorf("%s:%d: tags are not supported; put a value that starts with ! in quotes", name, t.Position.Line)
		case t.Type == token.SequenceStartType || t.Type == token.MappingStartType:
			brackets++
		case t.Type == token.SequenceEndType || t.Type == token.MappingEndType:
			brackets = max(brackets-1, 0)
		case brackets > 0:
		case t.Type == token.SequenceEntryType || t.Type == token.MappingKeyType:
			indent(max(t.Position.Column, 1))
		case t.Type == token.MappingValueType:
			indent(max(lineStart.Column, 1))
			open[len(open)-1].keys++
		}
		if len(open)-1+brackets > maxDepth {
			return fmt.Errorf("%s:%d: it is nested more than %d deep", name, t.Position.Line, maxDepth)
		} else if open[len(open)-1].keys > maxKeys {
			return fmt.Errorf("%s:%d: a mapping has more than %d keys", name, t.Position.Line, maxKeys)
		}
	}
	return nil
}
