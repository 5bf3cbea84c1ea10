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

	"golang.org/x/text/encoding"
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
	for _, separator := range "\t;|," { // a comma loses a tie, as it may be a decimal mark
		s := source{separator: separator, records: splitText(text, separator)}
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
	unmarked := encoding.Nop
	if !utf8.Valid(data) {
		unmarked = charmap.Windows1252
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data)
	marked := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	switch {
	case err != nil:
		return nil, err
	case len(bytes.TrimSpace(text)) == 0:
		return nil, errors.New("the file is empty")
	case unmarked != encoding.Nop && !marked && regexp.MustCompile(`[^\x00-\x7f]{3}|\x{fffd}`).Match(text):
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
			if !strings.HasPrefix(cells[0], "```") && !yield(record{line, cells}, nil) {
				return
			}
		}
	}
}

// misfit explains why a line of text does not fit under a header of this width.
func (s source) misfit(cells []string, width int) string {
	if s.separator == 0 {
		return "" // a workbook's cells cannot slip, and may have notes beside them
	}
	if extra := cells[min(width, len(cells)):]; filled(extra) > 0 {
		return fmt.Sprintf("it has %d cells and the header %d; put a value that contains %q in quotes", len(cells), width, s.separator)
	}
	for _, cell := range cells {
		if _, rest, ok := strings.Cut(cell, "\n"); ok && strings.Count(rest, string(s.separator)) >= max(width-1, 1) {
			return "a quote opens here and takes in the rows below; close or double it"
		}
	}
	return ""
}
