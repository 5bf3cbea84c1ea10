package table

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// magic starts and versions the stored form of a list of tables. After it,
// with counts as unsigned varints and texts as a length and their bytes:
//
//	tables; for each: name, rows, columns, the index as signed varint steps;
//	for each column: name, type, then rows float64s (little-endian) or texts
const magic = "capstone-tables/1\n"

// canonicalNaN makes equal tables equal bytes, whatever produced their nulls.
const canonicalNaN = 0x7ff8000000000000

// Encode returns the stored form of the tables.
func Encode(tables []*Table) []byte {
	size := 0
	for _, t := range tables {
		size += 64 + 32*len(t.Columns) + t.Len()*(2+8*len(t.Columns))
	}
	out := binary.AppendUvarint(append(make([]byte, 0, size), magic...), uint64(len(tables)))
	text := func(s string) { out = append(binary.AppendUvarint(out, uint64(len(s))), s...) }
	for _, t := range tables {
		text(t.Name)
		out = binary.AppendUvarint(binary.AppendUvarint(out, uint64(t.Len())), uint64(len(t.Columns)))
		last := 0
		for _, index := range t.Index {
			out, last = binary.AppendVarint(out, int64(index-last)), index
		}
		for _, c := range t.Columns {
			text(c.Name)
			out = append(out, byte(c.Type))
			for _, s := range c.Texts {
				text(s)
			}
			for _, x := range c.Floats {
				bits := math.Float64bits(x)
				if math.IsNaN(x) {
					bits = canonicalNaN
				}
				out = binary.LittleEndian.AppendUint64(out, bits)
			}
		}
	}
	return out
}

// Decode reads what Encode wrote.
func Decode(data []byte) ([]*Table, error) {
	rest, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok {
		return nil, fmt.Errorf("the data does not start with %q", magic)
	}
	d := decoder{rest: rest}
	var tables []*Table
	for n := d.count(); n > 0 && !d.short; n-- {
		tables = append(tables, d.table())
	}
	if d.short || len(d.rest) > 0 {
		return nil, errors.New("the stored tables are malformed")
	}
	return tables, nil
}

// decoder reads on after the data runs out, and says so at the end.
type decoder struct {
	rest  []byte
	short bool
}

func (d *decoder) take(n int) []byte {
	if n <= 0 || n > len(d.rest) {
		d.short = d.short || n != 0
		return nil
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

// count reads a number of things, each of which takes at least a byte.
func (d *decoder) count() int {
	value, n := binary.Uvarint(d.rest)
	if n <= 0 || value > uint64(len(d.rest)) {
		d.short = true
		return 0
	}
	d.rest = d.rest[n:]
	return int(value)
}

func (d *decoder) text() string { return string(d.take(d.count())) }

func (d *decoder) table() *Table {
	t := New(d.text(), make([]int, d.count()))
	columns, last := d.count(), 0
	for row := range t.Index {
		step, n := binary.Varint(d.rest)
		d.short = d.short || d.take(n) == nil
		last += int(step)
		t.Index[row] = last
	}
	for ; columns > 0 && !d.short; columns-- {
		name, kind := d.text(), d.take(1)
		if kind == nil || Type(kind[0]) > JSON {
			d.short = true
			break
		}
		c := t.Add(name, Type(kind[0]))
		for row := range c.Texts {
			c.Texts[row] = d.text()
		}
		for row, raw := 0, d.take(8*len(c.Floats)); len(raw) >= 8; row, raw = row+1, raw[8:] {
			c.Floats[row] = math.Float64frombits(binary.LittleEndian.Uint64(raw))
		}
	}
	return t
}
