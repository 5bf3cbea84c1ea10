package service

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/evidence"
)

func child(pointer, name string) string { return string(jsontext.Pointer(pointer).AppendToken(name)) }

func fieldLabel(name string) evidence.Label {
	return evidence.Label{Text: network.Meaning(name), Unit: network.Unit(name)}
}

// labelFields labels the named fields of the object at pointer.
func labelFields(call *authority.Call, pointer string, names ...string) {
	for _, name := range names {
		call.Label(child(pointer, name), fieldLabel(name))
	}
}

// inRowUnit lists the fields whose unit is in their row's unit field.
var inRowUnit = []string{"value", "limit", "deviation", "excess"}

// labelNotes labels the notes of a result, and returns them.
func labelNotes(call *authority.Call, notes []protocol.Note) []protocol.Note {
	for i, note := range notes {
		call.Label(fmt.Sprintf("/notes/%d", i), evidence.Label{Text: network.Meaning(note.Code) + " in " + note.Table})
		call.Label(fmt.Sprintf("/notes/%d/value", i), evidence.Label{Unit: note.Unit})
	}
	return notes
}

// labelPage says which element each row is, and which rows were counted.
func labelPage(call *authority.Call, d *dataset.Dataset, q protocol.Query, rows []int) {
	labelFields(call, "/rows/*", q.Select...)
	for i, row := range rows {
		call.Label(fmt.Sprintf("/rows/%d", i), evidence.Label{Text: d.Subject(row)})
		if unit := d.Field("unit"); unit != nil && unit.Type.IsText() { // the rows are of different quantities
			for _, name := range q.Select {
				if slices.Contains(inRowUnit, name) {
					call.Label(fmt.Sprintf("/rows/%d/%s", i, name), evidence.Label{Text: name, Unit: unit.Text(row)})
				}
			}
		}
	}
	call.Label("/row_count", evidence.Label{Text: "number of rows of " + describeSelection(q.Selection)})
}

func labelGroups(call *authority.Call, a protocol.Aggregation, groups protocol.Groups) {
	labelFields(call, "/rows/*", a.GroupBy...)
	for _, metric := range a.Metrics {
		label := evidence.Label{Text: "number of rows"}
		if metric.Operation != "count" {
			label = fieldLabel(metric.Field)
			label.Text = metric.Operation + " of " + label.Text
		}
		call.Label(child("/rows/*", metric.Alias), label)
	}
	for i, row := range groups.Rows {
		text := describeSelection(a.Selection)
		for _, name := range a.GroupBy {
			text += fmt.Sprintf(" with %s %v", name, row[name])
		}
		call.Label(fmt.Sprintf("/rows/%d", i), evidence.Label{Text: text})
	}
}

func describeSelection(s protocol.Selection) string {
	var conditions []string
	add := func(field string, operator, value any) {
		if value == nil {
			value = "null"
		}
		conditions = append(conditions, fmt.Sprintf("%s %s %.60s", field, operator, fmt.Sprint(value)))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Where)) {
		add(name, "eq", s.Where[name])
	}
	for _, f := range s.Filters {
		add(f.Field, f.Operator, f.Value)
	}
	return strings.TrimSuffix(s.Dataset+" where "+strings.Join(conditions, " and "), " where ")
}

func labelDatasets(call *authority.Call, datasets []protocol.DatasetInfo) {
	for i, d := range datasets {
		call.Label(fmt.Sprintf("/datasets/%d", i), evidence.Label{Text: d.Dataset})
	}
}
