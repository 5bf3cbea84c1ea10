package batch

import (
	"encoding/binary"
	"errors"
	"math"
)

// partFormat versions what a Coder's users write.
const partFormat = 1

// Coder writes values to a part or reads them back, bit for bit. One function
// serves both directions, so that they cannot drift apart.
type Coder struct {
	Reading bool
	data    []byte
	broken  bool
}

// Floats codes numbers.
func (c *Coder) Floats(values ...*float64) {
	for _, x := range values {
		if !c.Reading {
			c.data = binary.LittleEndian.AppendUint64(c.data, math.Float64bits(*x))
		} else if raw := c.take(8); raw != nil {
			*x = math.Float64frombits(binary.LittleEndian.Uint64(raw))
		}
	}
}

// Ints codes whole numbers.
func (c *Coder) Ints(values ...*int) {
	for _, x := range values {
		if !c.Reading {
			c.data = binary.AppendVarint(c.data, int64(*x))
		} else if value, size := binary.Varint(c.data); c.take(size) != nil {
			*x = int(value)
		}
	}
}

// Bool codes a flag.
func (c *Coder) Bool(flag *bool) {
	bit := 0
	if *flag {
		bit = 1
	}
	c.Ints(&bit)
	*flag = bit == 1
}

// Expect codes numbers that the writer and the reader must agree on.
func (c *Coder) Expect(values ...int) {
	for _, want := range values {
		got := want
		c.Ints(&got)
		c.broken = c.broken || got != want
	}
}

// List codes a slice with a function for its items.
func List[T any](c *Coder, items *[]T, code func(*T)) {
	count := len(*items)
	if c.Ints(&count); count < 0 || count > len(c.data) && c.Reading {
		c.broken = true
		return
	} else if c.Reading {
		*items = make([]T, count)
	}
	for i := range *items {
		code(&(*items)[i])
	}
}

// Text codes a string.
func (c *Coder) Text(text *string) {
	size := len(*text)
	if c.Ints(&size); !c.Reading {
		c.data = append(c.data, *text...)
	} else if *text = ""; size != 0 {
		*text = string(c.take(size))
	}
}

func (c *Coder) take(size int) (raw []byte) {
	if c.broken = c.broken || size <= 0 || size > len(c.data); !c.broken {
		raw, c.data = c.data[:size], c.data[size:]
	}
	return raw
}

func (c *Coder) finish() error {
	if c.broken || c.Reading && len(c.data) > 0 {
		return errors.New("it is not this study's, or not from this release")
	}
	return nil
}
