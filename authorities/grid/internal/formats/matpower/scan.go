package matpower

import (
	"bytes"
	"fmt"
	"strings"
)

// parser runs the part of MATLAB that case files are written in: matrices,
// arithmetic on them, and if. Anything else is refused, never skipped.
type parser struct {
	data []byte
	at   int
	line int

	variables map[string]*matrix // a struct's fields have dotted names
	target    string             // the start of the names of the case's fields
	assigning string             // the field being read, for messages
	column    int                // and the column
	inList    bool               // between brackets, where a blank separates values
	ends      []int              // what "end" stands for, in each open subscript
	depth     int
	spent     float64
}

// failure ends the parse.
type failure struct{ error }

func (p *parser) fail(format string, args ...any) {
	panic(failure{fmt.Errorf("line %d: %s", p.line, fmt.Sprintf(format, args...))})
}

// peek returns the byte this far ahead, or a newline past the end.
func (p *parser) peek(ahead int) byte {
	if p.at+ahead < len(p.data) {
		return p.data[p.at+ahead]
	}
	return '\n'
}

func (p *parser) done() bool { return p.at == len(p.data) }

// restOfLine moves to the line's end and returns what it passed.
func (p *parser) restOfLine() string {
	rest, _, _ := bytes.Cut(p.data[p.at:], []byte{'\n'})
	p.at += len(rest)
	return string(bytes.TrimSpace(rest))
}

// skip passes blanks, comments, continuations and the bytes in also.
func (p *parser) skip(also string) {
	for !p.done() {
		switch c := p.data[p.at]; {
		case c == ' ' || c == '\t' || c == '\r':
			p.at++
		case c >= '0' && c <= '9':
			return
		case c == '%' || c == '#':
			p.comment()
		case c == '.' && p.peek(1) == '.' && p.peek(2) == '.':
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
	for depth := 1; depth > 0 && !p.done(); {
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
	if p.skip(""); p.done() || p.data[p.at] != c {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(c byte) {
	if !p.take(c) {
		p.fail("expected %c at %.20q", c, p.restOfLine())
	}
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' }

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// name reads a name with its dots, or nothing.
func (p *parser) name() string {
	p.skip("")
	start := p.at
	for c := p.peek(0); isLetter(c) || p.at > start && (isDigit(c) || c == '.' && isLetter(p.peek(1))); c = p.peek(0) {
		p.at++
	}
	return string(p.data[start:p.at])
}

// digits passes an unsigned number.
func (p *parser) digits() {
	for c := p.peek(0); isDigit(c) || c == '.' && strings.IndexByte("*/^.", p.peek(1)) < 0; c = p.peek(0) {
		p.at++
	}
	if p.peek(0)|0x20 == 'e' {
		if p.at++; p.peek(0) == '+' || p.peek(0) == '-' {
			p.at++
		}
		for isDigit(p.peek(0)) {
			p.at++
		}
	}
}

// text reads a string, in which a doubled quote stands for one.
func (p *parser) text() string {
	quote := p.peek(0)
	var text []byte
	for p.at++; p.peek(0) != '\n'; p.at++ {
		if p.peek(0) == quote {
			if p.at++; p.peek(0) != quote {
				return strings.TrimSpace(string(text))
			}
		}
		text = append(text, p.peek(0))
	}
	p.fail("a string is not closed")
	return ""
}

// skipStatement passes a statement without running it.
func (p *parser) skipStatement() {
	for depth := 0; !p.done(); p.skip("") {
		switch c := p.peek(0); {
		case depth <= 0 && (c == ';' || c == ',' || c == '\n'):
			return
		case c == '\n':
			p.nextLine()
			continue
		case c == '"' || c == '\'' && strings.IndexByte(" \t\n([{,;=", p.data[max(p.at-1, 0)]) >= 0:
			p.text()
			continue
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		}
		p.at++
	}
}
