package matpower

import (
	"strconv"
	"strings"
)

// list reads the rest of a matrix or a cell array.
func (p *parser) list(closer byte) *matrix {
	defer p.within(true)()
	m, opened := &matrix{}, p.line
	for p.skip(";,\n"); !p.take(closer); p.skip(";,\n") {
		line, start, width := p.line, len(m.values), 0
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

// plainNumber takes a number that no operator follows, as nearly all of a case's are.
func (p *parser) plainNumber() (float64, bool) {
	start := p.at
	if p.peek(0) == '-' {
		p.at++
	}
	p.digits()
	end := p.at
	for isBlank(p.peek(0)) {
		p.at++
	}
	next := p.peek(0)
	separated := p.at > end && (isDigit(next) || (next == '-' || next == '.') && isDigit(p.peek(1)))
	if separated || strings.IndexByte(";,\r\n]%", next) >= 0 {
		if x, err := strconv.ParseFloat(string(p.data[start:end]), 64); err == nil {
			return x, true
		}
	}
	p.at = start
	return 0, false
}
