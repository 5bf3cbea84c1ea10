package view

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

// Set is every view of one record: those that it declares, one for each array
// of objects, and last the table of its other values.
type Set struct {
	Views []View
	// Declared is how many of the Views the record declares.
	Declared int

	record *evidence.Record
	read   func(evidence.File) ([]byte, error)
	arrays map[string][]any
	values []value
	files  map[evidence.Ref][]*table.Table
}

// value is a scalar, or a list of them, outside any table.
type value struct {
	pointer string
	is      any
}

// Of returns the views of a record. read returns one of its files, verified.
func Of(record *evidence.Record, read func(evidence.File) ([]byte, error)) (*Set, error) {
	s := &Set{record: record, read: read, arrays: map[string][]any{}, files: map[evidence.Ref][]*table.Table{}}
	if record.Views != nil {
		if err := json.Unmarshal(record.Views, &s.Views); err != nil {
			return nil, fmt.Errorf("the record's views cannot be read: %w", err)
		}
	}
	s.Declared = len(s.Views)
	var body any
	data, _ := record.Body()
	if err := json.Unmarshal(data, &body); err != nil {
		return nil, err
	}
	s.collect("", body)
	s.Views = append(s.Views, View{Title: "values"})
	return s, nil
}

func isObject(node any) bool {
	_, ok := node.(map[string]any)
	return ok
}

func (s *Set) collect(pointer jsontext.Pointer, node any) {
	if object, ok := node.(map[string]any); ok {
		for _, name := range slices.Sorted(maps.Keys(object)) {
			s.collect(pointer.AppendToken(name), object[name])
		}
	} else if items, ok := node.([]any); ok && slices.ContainsFunc(items, isObject) {
		s.arrays[string(pointer)] = items
		s.Views = append(s.Views, View{Title: strings.TrimPrefix(string(pointer), "/"), Rows: Rows{Pointer: string(pointer)}})
	} else {
		s.values = append(s.values, value{string(pointer), node})
	}
}

// Cell is a place in one of a Set's tables.
type Cell struct {
	View   int    `json:"view"`
	Row    int    `json:"row"`
	Column string `json:"column"`
}

// Locate returns the cell that holds the value at a claim's path.
func (s *Set) Locate(path string) (Cell, bool) {
	_, root := s.record.Body()
	pointer := strings.TrimPrefix(path, root)
	for i := s.Declared; i < len(s.Views)-1; i++ {
		if rest, ok := strings.CutPrefix(pointer, s.Views[i].Rows.Pointer+"/"); ok {
			tokens := append(slices.Collect(jsontext.Pointer("/"+rest).Tokens()), "")
			row, err := strconv.Atoi(tokens[0])
			return Cell{i, row, tokens[1]}, err == nil
		}
	}
	row := slices.IndexFunc(s.values, func(v value) bool { return jsontext.Pointer(v.pointer).Contains(jsontext.Pointer(pointer)) })
	return Cell{len(s.Views) - 1, row, "value"}, row >= 0
}

// Data is the rows of a view.
type Data struct {
	*table.Table
	Subject string
	Units   map[string]string
}

// Load returns the rows that a view names.
func (s *Set) Load(rows Rows) (data Data, err error) {
	data = Data{Subject: rows.Subject, Units: map[string]string{}}
	switch {
	case rows.File != "":
		data.Table, err = s.stored(rows)
	case rows.Pointer != "":
		data.Table = s.array(rows.Pointer, data.Units)
	default:
		data.Table = s.valueTable()
	}
	maps.Copy(data.Units, rows.Units)
	if err != nil || rows.Join == nil {
		return data, err
	}
	other, err := s.Load(*rows.Join)
	if err != nil {
		return data, err
	}
	maps.Copy(data.Units, other.Units)
	data.Table = join(data.Table, other.Table)
	return data, nil
}

func (s *Set) stored(rows Rows) (*table.Table, error) {
	if s.files[rows.File] == nil {
		at := slices.IndexFunc(s.record.Files, func(f evidence.File) bool { return f.Ref == rows.File })
		if at < 0 {
			return nil, fmt.Errorf("the call did not store %s", rows.File)
		}
		data, err := s.read(s.record.Files[at])
		if err == nil {
			s.files[rows.File], err = table.Decode(data)
		}
		if err != nil {
			return nil, err
		}
	}
	if t := table.Find(s.files[rows.File], rows.Table); t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("%s has no table %q", rows.File, rows.Table)
}

func (s *Set) array(pointer string, units map[string]string) *table.Table {
	items := s.arrays[pointer]
	t, cells := table.New(jsontext.Pointer(pointer).LastToken(), table.Sequence(len(items))), map[string][]any{}
	for row, item := range items {
		object, _ := item.(map[string]any)
		for name, cell := range object {
			if cells[name] == nil {
				cells[name] = make([]any, len(items))
			}
			cells[name][row] = cell
		}
	}
	// Records sort their keys. References are long and say least, so they go last.
	isRef := func(name string) int { return strings.Count(name, "_ref") }
	for _, name := range slices.SortedFunc(maps.Keys(cells), func(a, b string) int { return cmp.Or(isRef(a)-isRef(b), strings.Compare(a, b)) }) {
		addColumn(t, name, cells[name])
		units[name] = s.record.Labels[string(jsontext.Pointer(pointer+"/*").AppendToken(name))].Unit
	}
	return t
}

func (s *Set) valueTable() *table.Table {
	t, cells := table.New("values", table.Sequence(len(s.values))), make([]any, len(s.values))
	fields := t.Add("field", table.String)
	for row, v := range s.values {
		fields.Texts[row], cells[row] = strings.TrimPrefix(v.pointer, "/"), v.is
	}
	addColumn(t, "value", cells)
	units, meanings := t.Add("unit", table.String), t.Add("meaning", table.String)
	for row, v := range s.values {
		units.Texts[row], meanings.Texts[row] = s.record.Labels[v.pointer].Unit, s.record.Labels[v.pointer].Text
	}
	return t
}

// addColumn keeps numbers and strings in columns of their own type, so that they sort.
func addColumn(t *table.Table, name string, cells []any) {
	switch {
	case all[float64](cells):
		values := t.AddNumbers(name)
		for row, cell := range cells {
			if values[row] = math.NaN(); cell != nil {
				values[row] = cell.(float64)
			}
		}
	case all[string](cells):
		texts := t.Add(name, table.String).Texts
		for row, cell := range cells {
			texts[row], _ = cell.(string)
		}
	default:
		texts := t.Add(name, table.JSON).Texts
		for row, cell := range cells {
			encoded, _ := evidence.Marshal(cell) // it was decoded from JSON
			texts[row] = string(encoded)
		}
	}
}

// all reports whether each cell is a T or null.
func all[T any](cells []any) bool {
	return !slices.ContainsFunc(cells, func(cell any) bool {
		_, ok := cell.(T)
		return !ok && cell != nil
	})
}

// join returns t with the columns that only other has.
func join(t, other *table.Table) *table.Table {
	joined := table.New(t.Name, t.Index)
	joined.Columns = slices.Clone(t.Columns)
	for _, c := range other.Columns {
		if t.Column(c.Name) != nil {
			continue
		}
		added := joined.Add(c.Name, c.Type)
		for row, index := range t.Index {
			switch at, ok := other.Row(index); {
			case ok && c.Type.IsText():
				added.Texts[row] = c.Texts[at]
			case ok:
				added.Floats[row] = c.Floats[at]
			case !c.Type.IsText():
				added.Floats[row] = math.NaN()
			}
		}
	}
	return joined
}
