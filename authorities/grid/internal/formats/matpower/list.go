package matpower

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// list reads the rest of a matrix or a cell array.
func (p *parser) list(closer byte) *matrix {
	defer p.within(true)()
	m, opened := &matrix{}, p.line
	for p.skip(";,\n"); !p.take(closer); p.skip(";,\n") {
		line, start, width := p.line, len(m.values), 0
		if cap(m.values)-start < m.width { // doubling copies less than append's own growth
			m.values = slices.Grow(m.values, start+m.width)
		}
		var blocks []*matrix // the row's parts, once one of them has several rows
		for c := p.peek(0); c != ';' && c != '\n' && c != closer; c = p.peek(0) {
			if x, ok := p.plainNumber(); ok && blocks == nil {
				m.values, width = append(m.values, x), width+1
			} else if ok {
				blocks = append(blocks, scalar(x))
			} else {
				p.column = width
				part := p.expression()
				p.spend(float64(len(part.values) + len(part.texts)))
				if m.texts = append(m.texts, part.texts...); part.texts == nil && (part.height > 1 || blocks != nil) {
					blocks = append(blocks, part)
				} else {
					m.values, width = append(m.values, part.values...), width+len(part.values)+len(part.texts)
				}
			}
			p.skip(",")
		}
		if p.done() {
			p.line = opened
			p.fail("%s is not closed by %c; the file may be cut short", p.assigning, closer)
		}
		height := min(width, 1)
		if blocks != nil {
			height, width = p.sideBySide(m, blocks, len(m.values) > start)
		}
		if m.height > 0 && height > 0 && width != m.width {
			p.fail("this row of %s has %d values, and the first has %d", p.assigning, width, m.width)
		}
		for range height {
			m.height, m.width, m.lines = m.height+1, width, append(m.lines, line)
		}
	}
	return m
}

// sideBySide appends the rows that blocks make when they stand next to each other.
func (p *parser) sideBySide(m *matrix, blocks []*matrix, afterNumbers bool) (height, width int) {
	height = blocks[0].height
	for _, block := range blocks {
		if width += block.width; block.height != height || afterNumbers {
			p.fail("the parts of this row of %s differ in height", p.assigning)
		}
	}
	for row := range height {
		for _, block := range blocks {
			m.values = append(m.values, block.row(row)...)
		}
	}
	return height, width
}

// plainNumber takes a decimal that no operator follows, as nearly all of a case's numbers are.
func (p *parser) plainNumber() (float64, bool) {
	start, sign := p.at, 1.0
	if p.peek(0) == '-' {
		p.at, sign = p.at+1, -1
	}
	// Up to 15 digits and their power of ten are exact, so their quotient is correctly rounded.
	whole, digits, point := int64(0), 0, -1
	for ; !p.done(); p.at++ {
		if c := p.data[p.at]; isDigit(c) {
			whole, digits = 10*whole+int64(c-'0'), digits+1
		} else if c == '.' && point < 0 {
			point = digits
		} else {
			break
		}
	}
	x, err := sign*float64(whole), error(nil)
	if digits == 0 || digits > 15 || p.peek(0)|0x20 == 'e' {
		p.digits()
		x, err = strconv.ParseFloat(string(p.data[start:p.at]), 64)
	} else if point >= 0 {
		x /= math.Pow10(digits - point)
	}
	end := p.at
	for isBlank(p.peek(0)) {
		p.at++
	}
	next := p.peek(0)
	separated := p.at > end && (isDigit(next) || (next == '-' || next == '.') && isDigit(p.peek(1)))
	if err == nil && (separated || strings.IndexByte(";,\r\n]%", next) >= 0) {
		return x, true
	}
	p.at = start
	return 0, false
}
