package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/mattn/go-runewidth"

	"capstone/kernel/evidence"
)

// PrintJSON writes v as one line of JSON.
func PrintJSON(w io.Writer, v any) error { return evidence.WriteLine(w, v) }

// PrintIndented writes v as JSON for people to read.
func PrintIndented(w io.Writer, v any) error {
	data, err := evidence.Marshal(v)
	if err == nil {
		err = data.Indent(jsontext.WithIndent("  "))
	}
	if err == nil {
		_, err = fmt.Fprintf(w, "%s\n", data)
	}
	return err
}

// Plain replaces the control characters with which data could drive a terminal.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// PrintTable writes rows in aligned columns, counting wide characters as two.
func PrintTable(w io.Writer, indent string, rows [][]string) error {
	breaks := strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ") // a line break in a cell would read as a row
	oneLine := func(cell string) string { return Plain(breaks.Replace(cell)) }
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], runewidth.StringWidth(oneLine(cell)))
		}
	}
	out := bufio.NewWriter(w)
	for _, row := range rows {
		line := indent
		for i, cell := range row {
			line += runewidth.FillRight(oneLine(cell), widths[i]+2)
		}
		_, _ = out.WriteString(strings.TrimRight(line, " ") + "\n") // Flush reports a failure
	}
	return out.Flush()
}
