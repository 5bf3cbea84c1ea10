package matpower

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/klauspost/compress/zlib"

	"capstone/authorities/grid/internal/network"
)

// The data types and array classes of a level 5 MAT-file, as in MathWorks' "MAT-File Format".
const (
	miInt8, miUint8, miInt16, miUint16, miInt32, miUint32, miSingle, miDouble = 1, 2, 3, 4, 5, 6, 7, 9
	miInt64, miUint64, miMatrix, miCompressed, miUTF8, miUTF16, miUTF32       = 12, 13, 14, 15, 16, 17, 18

	mxCell, mxStruct, mxChar, mxDouble, mxUint64 = 1, 2, 4, 6, 15

	matHeaderBytes = 128
	// maxInflated limits what a file's compressed variables expand to.
	maxInflated = 512 << 20
)

var errDamaged = errors.New("the MAT-file is damaged or cut short")

type matReader struct {
	order    binary.ByteOrder
	inflated int
	cells    int
	// variables holds a struct's fields under dotted names.
	variables map[string]*matrix
}

// ReadMAT returns the network in a MAT-file that holds one case, as a struct or as separate matrices.
func ReadMAT(data []byte) (*network.Network, error) {
	if len(data) < matHeaderBytes || !bytes.HasPrefix(data, []byte("MATLAB 5.0")) {
		return nil, errors.New("only MAT-files of versions 5 to 7 are read; save it again with save('-v7', …)")
	}
	r := &matReader{order: binary.LittleEndian, variables: map[string]*matrix{}}
	if string(data[126:128]) == "MI" {
		r.order = binary.BigEndian
	}
	for data = data[matHeaderBytes:]; len(data) > 0; {
		if err := r.variable(&data); err != nil {
			return nil, err
		}
	}
	var prefixes []string
	for _, name := range slices.Sorted(maps.Keys(r.variables)) {
		if prefix, ok := strings.CutSuffix(name, "baseMVA"); ok && r.variables[prefix+"bus"] != nil && strings.Count(name, ".") <= 1 {
			prefixes = append(prefixes, prefix)
		}
	}
	if len(prefixes) != 1 {
		return nil, fmt.Errorf("it must hold one MATPOWER case, with baseMVA and bus, and holds %d", len(prefixes))
	}
	fields := map[string]*matrix{}
	for name, m := range r.variables {
		if field, ok := strings.CutPrefix(name, prefixes[0]); ok && !strings.HasPrefix(field, "order.") && !strings.HasPrefix(field, "internal.") {
			m.name, fields[field] = field, m
		}
	}
	return convert("", fields)
}

func (r *matReader) variable(data *[]byte) error {
	kind, body, err := r.element(data)
	if err == nil && kind == miCompressed {
		var inflater io.Reader
		if inflater, err = zlib.NewReader(bytes.NewReader(body)); err != nil {
			return errDamaged
		}
		if body, err = io.ReadAll(io.LimitReader(inflater, int64(maxInflated-r.inflated+1))); err != nil {
			return errDamaged
		}
		if r.inflated += len(body); r.inflated > maxInflated {
			return fmt.Errorf("it expands to more than %d MiB", maxInflated>>20)
		}
		inner := body
		kind, body, err = r.element(&inner)
	}
	if err == nil && kind == miMatrix {
		_, err = r.array(body, "", 0)
	}
	return err
}

// element takes one tagged element off the front of data.
func (r *matReader) element(data *[]byte) (kind uint32, body []byte, err error) {
	d := *data
	if len(d) < 8 {
		return 0, nil, errDamaged
	}
	kind, size, start := r.order.Uint32(d), int64(r.order.Uint32(d[4:])), int64(8)
	end := start + (size+7)&^7
	if kind>>16 != 0 { // a small element keeps its data in its tag
		kind, size, start, end = kind&0xffff, int64(kind>>16), 4, 8
	} else if kind == miCompressed {
		end = start + size
	}
	if start+size > min(end, int64(len(d))) {
		return 0, nil, errDamaged
	}
	*data = d[min(end, int64(len(d))):]
	return kind, d[start : start+size], nil
}

// numbers takes an element of numbers or characters, stored as any type.
func (r *matReader) numbers(data *[]byte) (values []float64, err error) {
	kind, body, err := r.element(data)
	if r.cells += len(body); err != nil {
		return nil, err
	}
	size, read := 1, func(b []byte) float64 { return float64(b[0]) }
	switch kind {
	case miUTF8:
		for _, c := range string(body) {
			values = append(values, float64(c))
		}
		return values, nil
	case miUint8:
	case miInt8:
		read = func(b []byte) float64 { return float64(int8(b[0])) }
	case miInt16:
		size, read = 2, func(b []byte) float64 { return float64(int16(r.order.Uint16(b))) }
	case miUint16, miUTF16:
		size, read = 2, func(b []byte) float64 { return float64(r.order.Uint16(b)) }
	case miInt32:
		size, read = 4, func(b []byte) float64 { return float64(int32(r.order.Uint32(b))) }
	case miUint32, miUTF32:
		size, read = 4, func(b []byte) float64 { return float64(r.order.Uint32(b)) }
	case miInt64, miUint64:
		size, read = 8, func(b []byte) float64 { return float64(int64(r.order.Uint64(b))) }
	case miSingle:
		size, read = 4, func(b []byte) float64 { return float64(math.Float32frombits(r.order.Uint32(b))) }
	case miDouble:
		size, read = 8, func(b []byte) float64 { return math.Float64frombits(r.order.Uint64(b)) }
	default:
		return nil, errDamaged
	}
	if r.cells += len(body)/size - len(body); r.cells > maxCells {
		return nil, fmt.Errorf("it holds more than %d million values", maxCells/1_000_000)
	}
	values = make([]float64, len(body)/size)
	for i := range values {
		values[i] = read(body[i*size:])
	}
	return values, nil
}

// array reads a matrix element and keeps it under a name: its own, if it is a variable.
func (r *matReader) array(body []byte, name string, depth int) (*matrix, error) {
	m := &matrix{}
	if depth > maxDepth {
		return nil, fmt.Errorf("it is nested more than %d deep", maxDepth)
	} else if len(body) == 0 {
		return m, nil
	}
	flags, err := r.numbers(&body)
	if err != nil || len(flags) == 0 {
		return nil, errDamaged
	}
	class := int(flags[0]) & 0xff
	if class > mxUint64 { // a function or an object, such as a solved case's model
		return m, nil
	}
	size, err := r.numbers(&body)
	_, own, nameErr := r.element(&body)
	if err != nil || nameErr != nil || len(size) < 2 || !(min(size[0], size[1]) >= 0) || max(size[0], size[1]) > math.MaxInt32 {
		return nil, errDamaged
	}
	if depth == 0 {
		name = string(own)
	}
	switch height, width := int(size[0]), int(size[1]); {
	case class == mxStruct && height*width == 1:
		return m, r.fields(body, name, depth)
	case class == mxCell:
		err = r.cellTexts(m, body, depth)
	case (class == mxChar || class >= mxDouble) && len(size) == 2 && height*width > 0:
		err = r.values(m, body, height, width, class == mxChar)
	}
	if name != "" {
		r.variables[name] = m
	}
	return m, err
}

func (r *matReader) values(m *matrix, body []byte, height, width int, isText bool) error {
	values, err := r.numbers(&body)
	if isText && height == 1 {
		width = len(values) // writers disagree on whether bytes or characters are counted
	}
	if err != nil {
		return err
	} else if len(values) != height*width {
		return errDamaged
	}
	m.height, m.width, m.values = height, width, make([]float64, len(values))
	for i, x := range values {
		m.values[m.nth(i)] = x
	}
	for row := 0; isText && row < height; row++ {
		var text strings.Builder
		for _, c := range m.row(row) {
			text.WriteRune(rune(c))
		}
		m.texts = append(m.texts, strings.TrimSpace(text.String()))
	}
	return nil
}

func (r *matReader) cellTexts(m *matrix, body []byte, depth int) error {
	for len(body) > 0 {
		cell, err := r.child(&body, "", depth)
		if err != nil {
			return err
		}
		m.texts = append(m.texts, strings.Join(cell.texts, " "))
	}
	return nil
}

func (r *matReader) child(body *[]byte, name string, depth int) (*matrix, error) {
	_, inner, err := r.element(body)
	if r.cells += 16 + len(name); err != nil || r.cells > maxCells {
		return nil, errDamaged
	}
	return r.array(inner, name, depth+1)
}

func (r *matReader) fields(body []byte, name string, depth int) error {
	length, err := r.numbers(&body)
	_, names, namesErr := r.element(&body)
	if err != nil || namesErr != nil || len(length) != 1 || len(names) > 0 && !(length[0] >= 1 && length[0] <= 256) {
		return errDamaged
	}
	for field := range slices.Chunk(names, max(int(length[0]), 1)) {
		field, _, _ = bytes.Cut(field, []byte{0})
		if _, err := r.child(&body, name+"."+string(field), depth); err != nil {
			return err
		}
	}
	return nil
}
