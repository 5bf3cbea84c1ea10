// Package assemble is what the readers of network files share: it turns
// per-unit equipment into a network's tables, and keeps the import report.
package assemble

import (
	"bytes"
	"fmt"
	"math"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// Builder collects a network row by row.
type Builder struct {
	Report
	Net *network.Network

	tables   map[string]*Row
	buses    map[int]*busState
	machines []Machine
}

// New starts an empty network.
func New(name string, baseMVA, hertz float64) *Builder {
	return &Builder{Net: &network.Network{Name: name, SnMVA: baseMVA, FHz: hertz}, tables: map[string]*Row{}, buses: map[int]*busState{}}
}

// Add appends a row to a table, and gives it the next index.
func (b *Builder) Add(name string) *Row {
	r := b.tables[name]
	if r == nil {
		r = &Row{t: table.New(name, nil)}
		b.tables[name], b.Net.Tables = r, append(b.Net.Tables, r.t)
	}
	r.t.Index, r.next = append(r.t.Index, r.t.Len()), 0
	return r
}

// Finish returns the network, with its report.
func (b *Builder) Finish() *network.Network {
	b.addMachines()
	for _, t := range b.Net.Tables {
		for _, c := range t.Columns {
			pad(c, t.Len())
		}
	}
	b.Attach(b.Net)
	return b.Net
}

// Row is the newest row of a table. The cells that are not set stay null.
type Row struct {
	t    *table.Table
	next int // rows set their cells in much the same order, so the search starts here
}

// Index returns the row's index.
func (r *Row) Index() int { return r.t.Index[r.t.Len()-1] }

// At gives the row an index of the file's own.
func (r *Row) At(index int) *Row {
	r.t.Index[r.t.Len()-1] = index
	return r
}

func (r *Row) column(name string, kind table.Type) *table.Column {
	at := 0
	for ; at < len(r.t.Columns) && r.t.Columns[(r.next+at)%len(r.t.Columns)].Name != name; at++ {
	}
	if at == len(r.t.Columns) {
		r.t.Columns, r.next = append(r.t.Columns, &table.Column{Name: name, Type: kind}), 0
	}
	at = (r.next + at) % len(r.t.Columns)
	r.next = at + 1
	pad(r.t.Columns[at], r.t.Len())
	return r.t.Columns[at]
}

func pad(c *table.Column, length int) {
	for c.Type.IsText() && len(c.Texts) < length {
		c.Texts = append(c.Texts, "")
	}
	for !c.Type.IsText() && len(c.Floats) < length {
		c.Floats = append(c.Floats, math.NaN())
	}
}

func (r *Row) float(name string, kind table.Type, x float64) *Row {
	r.column(name, kind).Floats[r.t.Len()-1] = x
	return r
}

// Number sets a cell; NaN is null.
func (r *Row) Number(name string, x float64) *Row { return r.float(name, table.Number, x) }

// Integer sets a cell.
func (r *Row) Integer(name string, n int) *Row { return r.float(name, table.Integer, float64(n)) }

// Flag sets a cell.
func (r *Row) Flag(name string, on bool) *Row { return r.float(name, table.Boolean, Bit(on)) }

// Text sets a cell.
func (r *Row) Text(name, text string) *Row {
	r.column(name, table.String).Texts[r.t.Len()-1] = text
	return r
}

// JSON sets a cell to encoded JSON.
func (r *Row) JSON(name, text string) *Row {
	r.column(name, table.JSON).Texts[r.t.Len()-1] = text
	return r
}

// Bit returns 1 for true and 0 for false.
func Bit(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

// Huge is below the largest numbers of a floating-point type, which some tools write for "no limit".
const Huge = 1e30

// Positive returns x, or NaN where a file writes zero for "not given".
func Positive(x float64) float64 {
	if x > 0 && x < Huge {
		return x
	}
	return math.NaN()
}

// Text returns a file as UTF-8 with newlines. What is not Unicode is taken as
// Windows-1252; in these formats that can only affect names.
func Text(data []byte) ([]byte, error) {
	if valid := utf8.Valid(data); !valid || bytes.HasPrefix(data, []byte("\ufeff")) {
		unmarked := encoding.Nop
		if !valid {
			unmarked = charmap.Windows1252
		}
		var err error
		if data, _, err = transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data); err != nil {
			return nil, fmt.Errorf("it is not text: %w", err)
		}
	}
	if bytes.IndexByte(data, '\n') < 0 {
		data = bytes.ReplaceAll(data, []byte{'\r'}, []byte{'\n'})
	}
	if noBreak := []byte("\u00a0"); bytes.Contains(data, noBreak) { // as text pasted from a page has
		data = bytes.ReplaceAll(data, noBreak, []byte{' '})
	}
	return bytes.TrimRight(data, "\x1a\x00"), nil
}

// LoadingLimit returns a branch's max_loading_percent, which is null without a rating.
func LoadingLimit(rating float64) float64 {
	if rating > 0 && rating < Huge {
		return 100
	}
	return math.NaN()
}
