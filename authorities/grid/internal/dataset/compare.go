package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
	"capstone/kernel/table"
)

// Compare matches the rows of two datasets by their keys. It also returns the base's row for each row compared.
func Compare(base, candidate *Dataset, in protocol.CompareResults) (out protocol.Comparison, rows []int, err error) {
	for _, d := range []*Dataset{base, candidate} {
		if err := d.require("field_unavailable", "allowed_fields", slices.Concat(in.KeyFields, in.Fields)...); err != nil {
			return out, nil, err
		}
	}
	selected, err := base.Select(protocol.Selection{Where: in.Where})
	if err != nil {
		return out, nil, err
	}
	baseRows, err := base.byKey(selected, in.KeyFields)
	if err != nil {
		return out, nil, err
	}
	others := table.Sequence(candidate.Len)
	if in.Where != nil { // rows that the selection cannot be about neither count nor clash
		others = slices.DeleteFunc(others, func(row int) bool { _, ok := baseRows[candidate.key(row, in.KeyFields)]; return !ok })
	}
	candidateRows, err := candidate.byKey(others, in.KeyFields)
	if err != nil {
		return out, nil, err
	}
	partner := make([]int, base.Len)
	for _, row := range selected {
		if other, ok := candidateRows[base.key(row, in.KeyFields)]; ok {
			partner[row], rows = other, append(rows, row)
		}
	}
	if slices.Equal(in.KeyFields, []string{"index"}) {
		if err := checkSubjects(base, candidate, rows, partner); err != nil {
			return out, nil, err
		}
	}
	out = protocol.Comparison{Dataset: base.Name, KeyFields: in.KeyFields, Fields: in.Fields,
		MatchedRowCount: len(rows), BaseOnlyRowCount: len(selected) - len(rows), CandidateOnlyRowCount: len(others) - len(rows)}
	for _, name := range slices.Backward(in.KeyFields) {
		base.Field(name).Sort(rows, false)
	}
	delta := func(name string, row int) float64 {
		return difference(base.Field(name), row, candidate.Field(name), partner[row])
	}
	if in.Order != "key" {
		change := Field{Type: table.Number, Float: func(row int) float64 {
			if in.Order == "largest_change" {
				return math.Abs(delta(in.Fields[0], row))
			}
			return delta(in.Fields[0], row)
		}}
		change.Sort(rows, in.Order != "largest_decrease")
	}
	rows = rows[:min(len(rows), in.Limit)]
	for _, row := range rows {
		compared := protocol.ComparedRow{Key: base.Row(row, in.KeyFields), Values: map[string]protocol.Difference{}}
		for _, name := range in.Fields {
			values := protocol.Difference{Base: base.Field(name).Value(row), Candidate: candidate.Field(name).Value(partner[row])}
			if x := delta(name, row); !math.IsNaN(x) {
				values.Delta = &x
			}
			compared.Values[name] = values
		}
		out.Rows = append(out.Rows, compared)
	}
	return out, rows, nil
}

// checkSubjects refuses to pair rows about different elements, in a table whose index only counts its rows.
func checkSubjects(base, candidate *Dataset, rows, partner []int) error {
	for _, row := range rows {
		if candidate.identity != nil && base.key(row, base.identity) != candidate.key(partner[row], candidate.identity) {
			return capability.Faultf(capability.Validate, "result_query_invalid", "the index of %s only counts its rows, and would pair %s with %s; give key_fields such as %s",
				base.Name, base.Subject(row), candidate.Subject(partner[row]), strings.Join(base.identity, " and ")).With("key_fields", base.identity)
		}
	}
	return nil
}

// difference returns NaN unless both cells are numbers.
func difference(base *Field, row int, candidate *Field, other int) float64 {
	if max(base.Type, candidate.Type) > table.Integer || base.IsNull(row) || candidate.IsNull(other) {
		return math.NaN()
	}
	return candidate.Float(other) - base.Float(row)
}

func (d *Dataset) key(row int, names []string) string {
	var key strings.Builder
	for _, name := range names {
		fmt.Fprintf(&key, "%#v,", d.Field(name).key(row))
	}
	return key.String()
}

func (d *Dataset) byKey(rows []int, names []string) (map[string]int, error) {
	found := make(map[string]int, len(rows))
	for _, row := range rows {
		key := d.key(row, names)
		if _, seen := found[key]; seen {
			return nil, capability.Faultf(capability.Validate, "result_query_invalid", "several rows of %s have the same %s; add key_fields that tell them apart",
				d.Name, strings.Join(names, " and "))
		}
		found[key] = row
	}
	return found, nil
}
