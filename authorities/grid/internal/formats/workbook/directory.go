package workbook

import (
	"slices"
	"strconv"
	"strings"

	"capstone/kernel/sheet"
	"capstone/kernel/table"
)

// directory finds the rows of one table by index or by name.
type directory struct {
	byName   map[string][]int
	indices  map[int]bool
	numbered bool // the file gives the indices
	// indexWins is set if a number is an index even where it is also a name.
	indexWins bool
}

func (d *directory) find(row sheet.Row, column int, kind string) (int, error) {
	if d == nil {
		return 0, row.Errorf(column, "there is no table of %s", kind)
	}
	text := row.Text(column)
	named := d.byName[strings.ToLower(text)]
	if number, err := row.Integer(column); err == nil && d.numbered && d.indices[int(number)] {
		if len(named) == 1 && named[0] != int(number) && !d.indexWins {
			return 0, row.Errorf(column, "%s is the index of one %s and the name of another; rename that one", text, kind)
		}
		return int(number), nil
	} else if err == nil && named == nil {
		named = d.byName[strconv.FormatInt(number, 10)]
	}
	switch {
	case len(named) > 1:
		return 0, row.Errorf(column, "%d rows of %s are named %q; use an index", len(named), kind, text)
	case len(named) == 0 && !d.numbered:
		return 0, row.Errorf(column, "no %s is named %q, and that table has no index column", kind, text)
	case len(named) == 0:
		return 0, row.Errorf(column, "no %s has the index or the name %q", kind, text)
	}
	return named[0], nil
}

// number gives the elements of a table, from first on, their indices: those of
// the file, or their names if all are numbers, or else their positions from 0.
func (r *reader) number(kind string, first int) error {
	elements, places := r.model.Elements[first:], r.places[first:]
	numbers, given := make([]int, len(elements)), 0
	d := &directory{byName: map[string][]int{}, indices: map[int]bool{}, numbered: true, indexWins: r.dumped}
	for _, e := range elements {
		if _, ok := e.Arguments["index"].(float64); ok {
			given++
		}
	}
	for i, e := range elements {
		index, ok := e.Arguments["index"].(float64)
		name, _ := e.Arguments["name"].(string)
		if named, err := strconv.Atoi(name); given == 0 && err == nil && named >= 0 {
			index, ok = float64(named), true
		}
		if given > 0 && (!ok || d.indices[int(index)]) {
			return places[i].errorf("index", "it must be a whole number that no other row has")
		}
		d.numbered = d.numbered && ok && !d.indices[int(index)]
		numbers[i], d.indices[int(index)] = int(index), true
	}
	if !d.numbered {
		numbers = table.Sequence(len(elements))
	}
	for i, e := range elements {
		label, _ := e.Arguments["index"].(string)
		name, _ := e.Arguments["name"].(string)
		for _, key := range slices.Compact([]string{strings.ToLower(name), strings.ToLower(label)}) {
			d.byName[key] = append(d.byName[key], numbers[i])
		}
		if kv, ok := e.Arguments["vn_kv"].(float64); ok && kind == "bus" {
			r.busKV[float64(numbers[i])] = kv
		}
		if places[i].index, e.Arguments["index"] = numbers[i], float64(numbers[i]); name == "" && label != "" {
			e.Arguments["name"] = label
		}
	}
	r.tables[kind] = d
	return nil
}
