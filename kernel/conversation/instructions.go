// Package conversation takes a list of instructions through one run.
package conversation

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileBytes limits a file of instructions.
const MaxFileBytes = 16 << 20

// listMarker matches a bullet or a number that starts a line. A number runs
// into the text only if that cannot be the rest of it, as in "1.05 is…".
var listMarker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[-*+•·–](?:\s+\[[ xX]\])?(?:\s|$)|[(（]\p{Nd}{1,4}[)）]|[①-⑳]|[一二三四五六七八九十]+、|` +
		`(?i:q|step )?\p{Nd}{1,4}(?:[)）\t]|[.．:：、](?:\s|$|(?P<text>[^\p{Nd}]))))`)
})

// ReadInstructions returns one instruction for each line that has text, without
// its list marker. It reads UTF-8, and UTF-16 that has a byte order mark.
func ReadInstructions(r io.Reader) ([]string, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, encoding.BOMOverride(encoding.UTF8.NewDecoder())), MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxFileBytes {
		return nil, fmt.Errorf("it is larger than %d MiB", MaxFileBytes>>20)
	}
	var instructions []string
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n") {
		if strings.ContainsAny(line, "\x00\ufffd") {
			return nil, fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8", i+1)
		}
		if line = withoutMarker(trim(line)); line != "" {
			instructions = append(instructions, line)
		}
	}
	if len(instructions) == 0 {
		return nil, errors.New("it holds no instructions")
	}
	return instructions, nil
}

func withoutMarker(line string) string {
	at := listMarker().FindStringSubmatchIndex(line)
	switch {
	case at == nil:
		return line
	case at[2] >= 0:
		return trim(line[at[2]:])
	}
	return trim(line[at[1]:])
}

// trim also drops the invisible characters that pasted text brings with it.
func trim(line string) string {
	return strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == '\x1a' })
}
