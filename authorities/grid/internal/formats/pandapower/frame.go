package pandapower

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/table"
)

// readFrame reads a pandas DataFrame in the "split" orientation.
func readFrame(name string, frame object[string]) (*table.Table, error) {
	var split struct {
		Columns []string           `json:"columns"`
		Index   []int              `json:"index"`
		Data    [][]jsontext.Value `json:"data"`
	}
	if err := json.Unmarshal([]byte(frame.Object), &split); err != nil {
		return nil, err
	}
	if len(split.Data) != len(split.Index) {
		return nil, fmt.Errorf("it has %d rows and %d indices", len(split.Data), len(split.Index))
	}
	t := table.New(name, split.Index)
	for row, cells := range split.Data {
		if last, _ := t.Row(t.Index[row]); last != row && name != "group" { // a group has a row for each kind of member
			return nil, fmt.Errorf("index %d is used twice", t.Index[row])
		}
		if len(cells) != len(split.Columns) {
			return nil, fmt.Errorf("index %d has %d values for %d columns", t.Index[row], len(cells), len(split.Columns))
		}
	}
	for at, field := range split.Columns {
		column := t.Add(field, columnType(field, frame.Dtype[field], split.Data, at))
		for row, cells := range split.Data {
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
