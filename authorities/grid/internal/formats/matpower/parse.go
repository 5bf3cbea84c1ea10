package matpower

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// matrix is one field of a case. A lone number is a 1×1 matrix.
type matrix struct {
	name   string
	line   int // where the statement starts
	width  int
	values []float64 // by rows
	lines  []int     // where each row starts
	texts  []string  // of a string or a cell array
}

func (m *matrix) rows() int { return len(m.lines) }

func (m *matrix) row(r int) []float64 { return m.values[r*m.width:][:m.width] }

// parser reads the part of MATLAB that case files are written in: constants
// assigned to the fields of one struct.
type parser struct {
	data []byte
	at   int
	line int
}

// parse returns the function's name and the struct's fields.
func parse(data []byte) (name string, fields map[string]*matrix, err error) {
	p, target := &parser{data: data, line: 1}, "mpc"
	fields = map[string]*matrix{}
	for first := true; ; first = false {
		if p.skip(";,\n"); p.at == len(p.data) {
			return name, fields, nil
		}
		start, line := p.at, p.line
		word := p.word()
		field, isField := strings.CutPrefix(word, target+".")
		switch {
		case word == "function" && first:
			if target = p.word(); target == "" || !p.take('=') {
				return "", nil, p.errorf("only case format version 2 is read, which starts: function mpc = NAME")
			}
			name = p.word()
			p.restOfLine()
		case word == "end" || word == "endfunction":
		case word == "return":
			return name, fields, nil
		case isField && p.take('='):
			m := &matrix{name: field, line: line}
			if err := p.value(m); err != nil {
				return "", nil, err
			}
			if p.skip(""); p.at < len(p.data) && !strings.ContainsRune(";,\n", rune(p.data[p.at])) {
				return "", nil, p.errorf("%s is computed (%.40q), and only constants are read", field, p.restOfLine())
			}
			fields[field] = m
		default:
			p.at, p.line = start, line
			return "", nil, p.errorf("the statement %.60q cannot be applied, and skipping it could change the network; "+
				"load the case in MATPOWER and write it out with savecase", p.restOfLine())
		}
	}
}

func (p *parser) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", p.line, fmt.Sprintf(format, args...))
}

// restOfLine moves to the line's end and returns what it passed.
func (p *parser) restOfLine() string {
	rest, _, _ := bytes.Cut(p.data[p.at:], []byte{'\n'})
	p.at += len(rest)
	return string(bytes.TrimSpace(rest))
}

// skip passes blanks, comments, continuations and the bytes in also.
func (p *parser) skip(also string) {
	for p.at < len(p.data) {
		switch c := p.data[p.at]; {
		case c == ' ' || c == '\t' || c == '\r':
			p.at++
		case c == '%' || c == '#':
			p.comment()
		case c == '.' && bytes.HasPrefix(p.data[p.at:], []byte("...")):
			p.restOfLine()
			p.nextLine()
		case strings.IndexByte(also, c) < 0:
			return
		case c == '\n':
			p.nextLine()
		default:
			p.at++
		}
	}
}

func (p *parser) nextLine() { p.at, p.line = min(p.at+1, len(p.data)), p.line+1 }

// comment passes a comment, which is a block if its line is only "%{".
func (p *parser) comment() {
	before := bytes.TrimRight(p.data[:p.at], " \t")
	if p.restOfLine() != "%{" || len(before) > 0 && before[len(before)-1] != '\n' {
		return
	}
	for depth := 1; depth > 0 && p.at < len(p.data); {
		p.nextLine()
		switch p.restOfLine() {
		case "%{":
			depth++
		case "%}":
			depth--
		}
	}
}

func (p *parser) take(c byte) bool {
	if p.skip(""); p.at == len(p.data) || p.data[p.at] != c {
		return false
	}
	p.at++
	return true
}

func (p *parser) token() []byte {
	p.skip("")
	start := p.at
	for ; p.at < len(p.data); p.at++ {
		switch p.data[p.at] {
		case ' ', '\t', '\r', '\n', ',', ';', '[', ']', '{', '}', '=', '%', '#', '(', '\'', '"':
			return p.data[start:p.at]
		case '.':
			if bytes.HasPrefix(p.data[p.at:], []byte("...")) {
				return p.data[start:p.at]
			}
		}
	}
	return p.data[start:]
}

func (p *parser) word() string { return string(p.token()) }

func (p *parser) value(m *matrix) error {
	closer := byte(']')
	if p.take('{') {
		closer = '}'
	} else if !p.take('[') {
		m.lines, m.width = []int{p.line}, 1
		return p.element(m, 0)
	}
	for {
		if p.skip(";,\n"); p.take(closer) {
			return nil
		}
		m.lines = append(m.lines, p.line)
		width := 0
		for ; p.at < len(p.data) && p.data[p.at] != ';' && p.data[p.at] != '\n' && p.data[p.at] != closer; p.skip(",") {
			if err := p.element(m, width); err != nil {
				return err
			}
			width++
		}
		if p.at == len(p.data) {
			return fmt.Errorf("line %d: %s is not closed by %c; the file may be cut short", m.line, m.name, closer)
		}
		if m.rows() == 1 {
			m.width = width
		} else if width != m.width {
			return p.errorf("this row of %s has %d values, and the first has %d", m.name, width, m.width)
		}
	}
}

func (p *parser) element(m *matrix, column int) error {
	for _, quote := range []byte{'\'', '"'} {
		if p.take(quote) {
			return p.text(m, quote)
		}
	}
	start := p.at
	x, err := strconv.ParseFloat(string(p.token()), 64)
	if err != nil {
		p.at = start
		return p.errorf("%s %s: expected a number at %.20q", m.name, columnName(m.name, column), p.restOfLine())
	}
	m.values = append(m.values, x)
	return nil
}

// text reads the rest of a string, in which a doubled quote stands for one.
func (p *parser) text(m *matrix, quote byte) error {
	var text []byte
	for ; p.at < len(p.data) && p.data[p.at] != '\n'; p.at++ {
		if p.data[p.at] == quote {
			if p.at++; p.at == len(p.data) || p.data[p.at] != quote {
				m.texts = append(m.texts, strings.ToValidUTF8(strings.TrimSpace(string(text)), "\uFFFD"))
				return nil
			}
		}
		text = append(text, p.data[p.at])
	}
	return p.errorf("a string in %s is not closed", m.name)
}
