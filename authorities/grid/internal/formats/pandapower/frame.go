package pandapower

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// frame is a pandas DataFrame in the "split" orientation.
type frame struct {
	Columns []string           `json:"columns"`
	Index   []int              `json:"index"`
	Data    [][]jsontext.Value `json:"data"`
	dtypes  map[string]string
}

func decodeFrame(wrapped object[string]) (*frame, error) {
	f := &frame{dtypes: wrapped.Dtype}
	if wrapped.Orient != "" && wrapped.Orient != "split" {
		return nil, fmt.Errorf("its orientation is %q, and only split is read", wrapped.Orient)
	}
	// The cells are slices of the text, since a copy of each would cost more than reading it.
	text, width := []byte(wrapped.Object), 0
	cells := json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, row *[]jsontext.Value) error {
		if token, err := decoder.ReadToken(); err != nil || token.Kind() != '[' {
			return cmp.Or(err, errors.New("a row is not a list"))
		}
		for *row = make([]jsontext.Value, 0, width); decoder.PeekKind() != ']'; {
			cell, err := decoder.ReadValue()
			if err != nil {
				return err
			}
			*row = append(*row, text[int(decoder.InputOffset())-len(cell):decoder.InputOffset()])
		}
		width = len(*row)
		_, err := decoder.ReadToken()
		return err
	})
	return f, json.Unmarshal(text, f, json.WithUnmarshalers(cells))
}

func (f *frame) table(name string) (*table.Table, error) {
	if len(f.Data) != len(f.Index) {
		return nil, fmt.Errorf("it has %d rows and %d indices", len(f.Data), len(f.Index))
	}
	t := table.New(name, f.Index)
	for row, cells := range f.Data {
		if last, _ := t.Row(t.Index[row]); last != row && name != "group" { // a group has a row for each kind of member
			return nil, fmt.Errorf("index %d is used twice", t.Index[row])
		}
		if len(cells) != len(f.Columns) {
			return nil, fmt.Errorf("index %d has %d values for %d columns", t.Index[row], len(cells), len(f.Columns))
		}
	}
	for at, field := range f.Columns {
		column := t.Add(field, columnType(field, f.dtypes[field], f.Data, at))
		for row, cells := range f.Data {
			if !setCell(column, row, cells[at]) {
				return nil, fmt.Errorf("index %d, %s: %s is not a %v", t.Index[row], field, cells[at], column.Type)
			}
		}
	}
	return t, nil
}

// columnType follows the dtype, or the values where pandas kept Python objects.
func columnType(field, dtype string, rows [][]jsontext.Value, at int) table.Type {
	switch dtype = strings.ToLower(dtype); {
	case field == "name":
		return table.String
	case strings.HasPrefix(dtype, "bool"):
		return table.Boolean
	case strings.Contains(dtype, "int"):
		return table.Integer
	case strings.HasPrefix(dtype, "float"), network.Unit(field) != "":
		return table.Number
	}
	seen := map[jsontext.Kind]bool{}
	for _, cells := range rows {
		seen[cells[at].Kind()] = true
	}
	switch {
	case seen['['] || seen['{']:
		return table.JSON
	case seen['"']:
		return table.String
	case seen['t'] || seen['f']:
		return table.Boolean
	case seen['0']:
		return table.Number
	}
	return table.String
}

func setCell(column *table.Column, row int, cell jsontext.Value) bool {
	kind := cell.Kind()
	if column.Type.IsText() {
		if kind == '"' && column.Type == table.String {
			cell, _ = jsontext.AppendUnquote(nil, cell) // the decoder has checked it
		}
		if kind != 'n' {
			column.Texts[row] = string(cell)
		}
		return true
	}
	var err error
	switch kind {
	case 'n':
		column.Floats[row] = math.NaN()
	case 't':
		column.Floats[row] = 1
	case 'f':
	default:
		column.Floats[row], err = strconv.ParseFloat(string(cell), 64)
	}
	return err == nil
}
