package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// textSources returns the text under each separator, the most regular first.
func textSources(data []byte) ([]source, error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	var sources []source
	regularity := map[rune]int{}
	quoted := bytes.IndexByte(text, '"') >= 0
	for _, separator := range "\t;|," { // a comma loses a tie, as it may be a decimal mark
		s := source{separator: separator, quoted: quoted, records: splitUnquoted(text, byte(separator))}
		if quoted {
			s.records = splitText(text, separator)
		}
		sample, _ := s.head() // findTable reports the error
		if width, rows := usualWidth(sample); width > 1 {
			regularity[separator] = rows
		}
		sources = append(sources, s)
	}
	slices.SortStableFunc(sources, func(a, b source) int { return regularity[b.separator] - regularity[a.separator] })
	return sources, nil
}

// decode reads UTF-8, UTF-16 with its mark, and what Excel's plain "CSV" means
// in Western Europe and the Americas. Other code pages look alike, so they are refused.
func decode(data []byte) ([]byte, error) {
	var err error
	text, isUTF8 := bytes.TrimPrefix(data, []byte("\ufeff")), utf8.Valid(data)
	if !isUTF8 {
		text, _, err = transform.Bytes(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), data)
	}
	marked := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	switch {
	case err != nil:
		return nil, err
	case len(bytes.TrimSpace(text)) == 0:
		return nil, errors.New("the file is empty")
	case !isUTF8 && !marked && regexp.MustCompile(`[^\x00-\x7f]{3}|\x{fffd}`).Match(text):
		return nil, errors.New(`its text encoding cannot be told; save it as "CSV UTF-8"`)
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return text, nil
}

func splitText(text []byte, separator rune) func(func(record, error) bool) {
	return func(yield func(record, error) bool) {
		reader := csv.NewReader(bytes.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
		reader.LazyQuotes = true // an inch mark is not a quote
		reader.TrimLeadingSpace = separator != '\t'
		for {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				yield(record{}, err)
				return
			}
			line, _ := reader.FieldPos(0)
			if cells = tidy(cells); !isFence(cells[0]) && !yield(record{line, cells}, nil) {
				return
			}
		}
	}
}

// splitUnquoted is splitText for a text with no quotes, as large tables of numbers are, and is much quicker.
func splitUnquoted(text []byte, separator byte) func(func(record, error) bool) {
	return func(yield func(record, error) bool) {
		var row record
		for stored := range bytes.Lines(text) {
			line := string(bytes.TrimSuffix(stored, []byte("\n")))
			cells, start, plain := row.cells[:0], 0, true
			for i := range len(line) {
				if c := line[i]; c == separator {
					cells, start = append(cells, line[start:i]), i+1
				} else if c <= ' ' || c > '~' {
					plain = false
				}
			}
			if row = (record{row.number + 1, append(cells, line[start:])}); !plain {
				tidy(row.cells)
			}
			if !isFence(row.cells[0]) && !yield(row, nil) {
				return
			}
		}
	}
}

// isFence reports whether a first cell opens or closes a block of Markdown.
func isFence(cell string) bool { return strings.HasPrefix(cell, "```") }

// misfit explains why a line of text does not fit under a header of this width.
func (s source) misfit(cells []string, width int) string {
	if s.separator == 0 {
		return "" // a workbook's cells cannot slip, and may have notes beside them
	}
	if extra := cells[min(width, len(cells)):]; filled(extra) > 0 {
		return fmt.Sprintf("it has %d cells and the header %d; put a value that contains %q in quotes", len(cells), width, s.separator)
	}
	if !s.quoted {
		return ""
	}
	for _, cell := range cells {
		if _, rest, ok := strings.Cut(cell, "\n"); ok && strings.Count(rest, string(s.separator)) >= max(width-1, 1) {
			return "a quote opens here and takes in the rows below; close or double it"
		}
	}
	return ""
}
