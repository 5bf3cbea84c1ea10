package matpower

import (
	"fmt"
	"math"
	"slices"
)

// matrix is a MATLAB value. A lone number is a 1×1 matrix.
type matrix struct {
	name          string
	line          int // where it was last assigned; 0 in a .mat file
	height, width int
	values        []float64 // by rows
	lines         []int     // where each row was written, if known
	texts         []string  // of a string or a cell array
	logical       bool
}

func scalar(x float64) *matrix { return &matrix{height: 1, width: 1, values: []float64{x}} }

func (m *matrix) rows() int { return m.height }

func (m *matrix) row(r int) []float64 { return m.values[r*m.width:][:m.width] }

// place says where a row is in the file, or the whole matrix if row is -1.
func (m *matrix) place(row int) string {
	switch {
	case row >= 0 && row < len(m.lines):
		return fmt.Sprint("line ", m.lines[row])
	case row >= 0:
		return fmt.Sprint("row ", row+1)
	case m.line > 0:
		return fmt.Sprint("line ", m.line)
	}
	return "field " + m.name
}

// at reads a cell, repeating a dimension of size one as MATLAB's operators do.
func (m *matrix) at(row, column int) float64 { return m.values[row%m.height*m.width+column%m.width] }

// nth returns where the element that MATLAB counts as i, down the columns, is kept.
func (m *matrix) nth(i int) int { return i%m.height*m.width + i/m.height }

// maxCells limits the values that a file's statements may compute, in all.
const maxCells = 50_000_000

func (p *parser) spend(cells float64) {
	if p.spent += cells; !(p.spent <= maxCells) {
		p.fail("the statements compute more than %d million values", maxCells/1_000_000)
	}
}

func (p *parser) fill(height, width int, cell func(row, column int) float64) *matrix {
	p.spend(float64(height)*float64(width) + float64(height+width))
	m := &matrix{height: height, width: width, values: make([]float64, height*width)}
	for i := range m.values {
		m.values[i] = cell(i/width, i%width)
	}
	return m
}

func (p *parser) numeric(m *matrix) *matrix {
	if m.texts != nil {
		p.fail("text cannot be computed with")
	}
	return m
}

func (p *parser) elementwise(a, b *matrix, f func(x, y float64) float64) *matrix {
	size := func(x, y int) int {
		if x != y && x != 1 && y != 1 {
			p.fail("a %d×%d and a %d×%d matrix do not fit together", a.height, a.width, b.height, b.width)
		}
		return map[bool]int{true: y, false: x}[x == 1]
	}
	p.numeric(a)
	p.numeric(b)
	return p.fill(size(a.height, b.height), size(a.width, b.width), func(r, c int) float64 { return f(a.at(r, c), b.at(r, c)) })
}

// positions turns a subscript into positions from 0 along a dimension. nil is the colon.
func (p *parser) positions(subscript *matrix, size int, mayGrow bool) (at []int) {
	if subscript == nil {
		subscript = p.fill(size, 1, func(row, _ int) float64 { return float64(row + 1) })
	}
	p.spend(float64(len(p.numeric(subscript).values)))
	for i := range subscript.values {
		x := subscript.values[subscript.nth(i)]
		if subscript.logical && x == 0 {
			continue
		} else if subscript.logical {
			x = float64(i + 1)
		}
		if x != math.Trunc(x) || x < 1 || x > maxCells || x > float64(size) && !mayGrow {
			p.fail("the subscript %v is outside 1 to %d", x, size)
		}
		at = append(at, int(x)-1)
	}
	return at
}

func (p *parser) pick(m *matrix, subscripts []*matrix) *matrix {
	if p.numeric(m); len(subscripts) == 2 {
		rows, columns := p.positions(subscripts[0], m.height, false), p.positions(subscripts[1], m.width, false)
		return p.fill(len(rows), len(columns), func(r, c int) float64 { return m.at(rows[r], columns[c]) })
	}
	at := p.positions(subscripts[0], len(m.values), false)
	picked := p.fill(len(at), 1, func(i, _ int) float64 { return m.values[m.nth(at[i])] })
	if s := subscripts[0]; s != nil && (m.height == 1 || m.width > 1 && s.height == 1) {
		picked.height, picked.width = 1, len(at)
	}
	return picked
}

// store carries out m(rows, columns) = value, on a matrix that nothing shares.
func (p *parser) store(m *matrix, subscripts []*matrix, value *matrix) {
	if p.numeric(m); len(subscripts) == 1 && m.width == 1 {
		subscripts = append(subscripts, scalar(1))
	} else if len(subscripts) == 1 && m.height == 1 {
		subscripts = []*matrix{scalar(1), subscripts[0]}
	} else if len(subscripts) == 1 {
		p.fail("give both a row and a column to assign to")
	}
	rows, columns := p.positions(subscripts[0], m.height, true), p.positions(subscripts[1], m.width, true)
	if p.numeric(value).height+value.width == 0 && subscripts[1] == nil {
		p.deleteRows(m, rows)
		return
	}
	isVector := min(len(rows), len(columns)) <= 1 && min(value.height, value.width) <= 1 && len(value.values) == len(rows)*len(columns)
	if len(value.values) != 1 && !isVector && (value.height != len(rows) || value.width != len(columns)) {
		p.fail("%d×%d values do not fit %d×%d cells", value.height, value.width, len(rows), len(columns))
	}
	if len(rows) == 0 || len(columns) == 0 {
		return
	}
	if height, width := max(m.height, slices.Max(rows)+1), max(m.width, slices.Max(columns)+1); height > m.height || width > m.width {
		grown := p.fill(height, width, func(int, int) float64 { return 0 })
		for row := range m.height {
			copy(grown.row(row), m.row(row))
		}
		m.height, m.width, m.values = height, width, grown.values
	}
	p.spend(float64(len(rows)) * float64(len(columns)))
	for i, row := range rows {
		for j, column := range columns {
			m.row(row)[column] = value.values[(i*len(columns)+j)%len(value.values)]
		}
	}
}

func (p *parser) deleteRows(m *matrix, rows []int) {
	keep := p.fill(m.height, 1, func(int, int) float64 { return 1 })
	keep.logical = true
	for _, row := range rows {
		if row >= m.height {
			p.fail("there is no row %d to delete", row+1)
		}
		keep.values[row] = 0
	}
	kept := p.pick(m, []*matrix{keep, nil})
	m.height, m.values, m.lines = kept.height, kept.values, nil
}
