package psse

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// split returns a line's fields. Commas or blanks separate them, quotes protect
// both, and a slash starts a comment.
func split(line string, fields []string) (_ []string, closed bool) {
	for at, pending := 0, true; at < len(line); {
		switch c := line[at]; c {
		case ' ', '\t', '\r':
			at++
		case '/':
			return fields, true
		case ',':
			if pending {
				fields = append(fields, "")
			}
			at, pending = at+1, true
		case '\'', '"':
			length := closingQuote(line[at+1:], c)
			if length < 0 {
				return fields, false
			}
			fields, at, pending = append(fields, strings.TrimSpace(line[at+1:][:length])), at+length+2, false
		default:
			start := at
			for at < len(line) && line[at] != ',' && line[at] > ' ' && line[at] != '/' {
				at++
			}
			at = max(at, start+1)
			fields, pending = append(fields, line[start:at]), false
		}
	}
	return fields, true
}

// closingQuote passes over an apostrophe inside a name, which no separator follows.
func closingQuote(text string, quote byte) int {
	for i := range len(text) {
		if text[i] == quote && (i+1 == len(text) || strings.IndexByte(", \t\r/", text[i+1]) >= 0) {
			return i
		}
	}
	return -1
}

// record is one line of data. The first error in reading its fields stays with the reader.
type record struct {
	r      *reader
	line   int
	kind   string
	names  []string
	fields []string
}

func (c *record) fail(field, format string, args ...any) {
	if c.r.err == nil {
		c.r.err = fmt.Errorf("line %d: %s: %s", c.line, strings.TrimSpace(c.kind+" "+field), fmt.Sprintf(format, args...))
	}
}

func (c *record) place() string { return "line " + strconv.Itoa(c.line) }

func (c *record) text(field string) string {
	if at := slices.Index(c.names, field); at >= 0 && at < len(c.fields) {
		return c.fields[at]
	}
	return ""
}

// number reads a field, which takes its default if it is omitted.
func (c *record) number(field string, fallback float64) float64 {
	return c.parse(field, c.text(field), fallback)
}

func (c *record) parse(field, text string, fallback float64) float64 {
	if text == "" {
		return fallback
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil { // Fortran may mark an exponent with D
		x, err = strconv.ParseFloat(strings.Replace(strings.ToUpper(text), "D", "E", 1), 64)
	}
	if err != nil || x-x != 0 {
		c.fail(field, "%.40q is not a number", text)
		return fallback
	}
	return x
}

// needed reads a field that has no default.
func (c *record) needed(field string) float64 {
	if c.text(field) == "" {
		c.fail(field, "it is missing")
	}
	return c.number(field, 1)
}

func (c *record) positive(field string, fallback float64) float64 {
	x := c.number(field, fallback)
	if x <= 0 {
		c.fail(field, "%v is not above zero", x)
		return fallback
	}
	return x
}

func (c *record) pair(re, im string) complex128 { return complex(c.number(re, 0), c.number(im, 0)) }

// code reads a whole number in a range.
func (c *record) code(field string, fallback, lowest, highest int) int {
	x := c.number(field, float64(fallback))
	if x != math.Trunc(x) || x < float64(lowest) || x > float64(highest) {
		c.fail(field, "%v is not a whole number from %d to %d", x, lowest, highest)
		return fallback
	}
	return int(x)
}

func (c *record) inService(field string) bool { return c.code(field, 1, 0, 1) == 1 }

// bus reads a bus's number or its name. A minus sign only marks the metered end.
func (c *record) bus(field string) int {
	index, ok := c.r.names.find(c.text(field))
	if !ok || c.r.Find(index) == nil {
		c.fail(field, "there is no bus %.40q", c.text(field))
		return c.r.firstBus
	}
	return index
}

// busOr is bus for a field in which zero stands for another.
func (c *record) busOr(field string, fallback int) int {
	if text := c.text(field); text == "" || text == "0" {
		return fallback
	}
	return c.bus(field)
}

// busNames finds buses by their extended names: the name, then the base voltage.
type busNames struct {
	each   func(add func(index int, name string, kv float64))
	byName map[string]int
}

func (n *busNames) find(text string) (index int, ok bool) {
	if number, err := strconv.Atoi(text); err == nil {
		return max(number, -number), true
	}
	key := func(name string, kv float64) string {
		return fmt.Sprintf("%s|%.2f", strings.ToUpper(strings.TrimSpace(name)), kv)
	}
	if n.byName == nil {
		n.byName = map[string]int{}
		n.each(func(index int, name string, kv float64) {
			for _, k := range []string{key(name, kv), key(name, 0)} {
				if _, taken := n.byName[k]; taken && kv != 0 {
					n.byName[k] = -1
				} else {
					n.byName[k] = index
				}
			}
		})
	}
	index, ok = n.byName[key(text, 0)]
	for _, cut := range []int{min(12, len(text)), strings.LastIndexByte(text, ' ') + 1} {
		if kv, err := strconv.ParseFloat(strings.TrimSpace(text[cut:]), 64); !ok && err == nil {
			index, ok = n.byName[key(text[:cut], kv)]
		}
	}
	return index, ok && index >= 0
}
