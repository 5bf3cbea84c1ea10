package cgmes

import (
	"errors"
	"html"
	"strings"
)

// scanner reads the flat XML of CGMES as slices of the text. encoding/xml takes
// more than twice as long as all the rest of an import.
type scanner struct {
	rest string
	line int
}

// tag is a start tag, an end tag or both, with the text that came before it.
type tag struct {
	name, attributes, before string
	opens, closes            bool
}

var errCutShort = errors.New("it is not a whole RDF document; it may be cut short")

// through takes the text up to a marker, and passes the marker.
func (s *scanner) through(marker string) (text string, err error) {
	text, rest, found := strings.Cut(s.rest, marker)
	if !found {
		return "", errCutShort
	}
	s.rest, s.line = rest, s.line+strings.Count(text, "\n")
	return text, nil
}

func (s *scanner) next() (t tag, err error) {
	for {
		var text string
		if text, err = s.through("<"); err != nil {
			return t, err
		}
		switch t.before += html.UnescapeString(text); {
		case strings.HasPrefix(s.rest, "?"):
			_, err = s.through("?>")
		case strings.HasPrefix(s.rest, "!--"):
			_, err = s.through("-->")
		case strings.HasPrefix(s.rest, "![CDATA["):
			text, err = s.through("]]>")
			t.before += strings.TrimPrefix(text, "![CDATA[")
		case strings.HasPrefix(s.rest, "!"):
			return t, errors.New("a document type does not belong in a CGMES file")
		default:
			return t, s.inside(&t)
		}
		if err != nil {
			return t, err
		} else if len(t.before) > 1<<16 { // so that joining many pieces stays quick
			t.before = t.before[:1<<8]
		}
	}
}

func (s *scanner) inside(t *tag) error {
	text, err := s.through(">")
	for quoted := strings.Count(text, `"`); err == nil && quoted%2 == 1 && len(text) < 1<<12; { // that > was in a value
		var more string
		more, err = s.through(">")
		text, quoted = text+">"+more, quoted+strings.Count(more, `"`)
	}
	text, t.closes = strings.CutPrefix(text, "/")
	if t.opens = !t.closes; t.opens {
		text, t.closes = strings.CutSuffix(text, "/")
	}
	end := 0
	for end < len(text) && text[end] > ' ' {
		end++
	}
	t.name, t.attributes = text[strings.IndexByte(text[:end], ':')+1:end], text[end:]
	return err
}

// attribute returns the value of the one with this name, under any prefix.
func (t *tag) attribute(name string) string {
	for rest := t.attributes; ; {
		key, after, _ := strings.Cut(rest, "=")
		if after = strings.TrimSpace(after); after == "" {
			return ""
		}
		var value string
		value, rest, _ = strings.Cut(after[1:], after[:1])
		if strings.TrimSpace(key[strings.IndexByte(key, ':')+1:]) == name {
			return html.UnescapeString(value)
		}
	}
}
