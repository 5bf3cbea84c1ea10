// Package xmlscan reads the tags of large, plain XML as slices of its text.
// On such files encoding/xml takes several times as long as all else that a reader does.
package xmlscan

import (
	"errors"
	"fmt"
	"html"
	"io"
	"strings"
)

// maxTagBytes limits a tag with the text before it, in a stream.
const maxTagBytes = 16 << 20

// Scanner reads Rest, and then More if that is set. It does not check that tags are balanced.
type Scanner struct {
	Rest string
	More io.Reader
	// Lines counts the line ends that have been passed.
	Lines int
}

// Tag is a start tag, an end tag or both. Name has no prefix, and Before is the text that came before it.
type Tag struct {
	Name, Before  string
	Opens, Closes bool
	attributes    string
}

// errCutShort reports that no whole tag is left.
var errCutShort = errors.New("it is not a whole XML document; it may be cut short")

// Next returns the next tag.
func (s *Scanner) Next() (t Tag, err error) {
	for {
		rest, lines := s.Rest, s.Lines
		if err = s.scan(&t); err == nil || s.More == nil || !errors.Is(err, errCutShort) {
			return t, err
		} else if len(rest) > maxTagBytes {
			return t, fmt.Errorf("it has a text of more than %d MiB", maxTagBytes>>20)
		}
		var text strings.Builder
		size := 64<<10 + len(rest)
		text.Grow(len(rest) + size)
		text.WriteString(rest)
		if _, err := io.CopyN(&text, s.More, int64(size)); errors.Is(err, io.EOF) {
			s.More = nil
		} else if err != nil {
			return t, err
		}
		s.Rest, s.Lines, t = text.String(), lines, Tag{}
	}
}

// through takes the text up to a marker, and passes the marker.
func (s *Scanner) through(marker string) (text string, err error) {
	text, rest, found := strings.Cut(s.Rest, marker)
	if !found {
		return "", errCutShort
	}
	s.Rest, s.Lines = rest, s.Lines+strings.Count(text, "\n")
	return text, nil
}

func (s *Scanner) scan(t *Tag) (err error) {
	var pieces []string // of a text that comments or CDATA divide
	for err == nil {
		var text, literal string
		if text, err = s.through("<"); err != nil {
			break
		}
		switch text = html.UnescapeString(text); {
		case s.Rest != "" && s.Rest[0] != '?' && s.Rest[0] != '!':
			if t.Before = text; pieces != nil {
				t.Before = strings.Join(append(pieces, text), "")
			}
			return s.inside(t)
		case strings.HasPrefix(s.Rest, "?"):
			_, err = s.through("?>")
		case strings.HasPrefix(s.Rest, "!--"):
			_, err = s.through("-->")
		case strings.HasPrefix(s.Rest, "![CDATA["):
			literal, err = s.through("]]>")
			text += strings.TrimPrefix(literal, "![CDATA[")
		case len(s.Rest) < len("![CDATA["):
			return errCutShort
		default:
			return errors.New("it has a document type, which is not read")
		}
		if text != "" {
			pieces = append(pieces, text)
		}
	}
	return err
}

func (s *Scanner) inside(t *Tag) error {
	text, err := s.through(">")
	for quoted := strings.Count(text, `"`); err == nil && quoted%2 == 1 && len(text) < 1<<12; { // that > was in a value
		var more string
		more, err = s.through(">")
		text, quoted = text+">"+more, quoted+strings.Count(more, `"`)
	}
	text, t.Closes = strings.CutPrefix(text, "/")
	if t.Opens = !t.Closes; t.Opens {
		text, t.Closes = strings.CutSuffix(text, "/")
	}
	end := 0
	for end < len(text) && text[end] > ' ' {
		end++
	}
	t.Name, t.attributes = text[strings.IndexByte(text[:end], ':')+1:end], text[end:]
	return err
}

// Attribute returns the value of the one with this name, under any prefix.
func (t *Tag) Attribute(name string) string {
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
