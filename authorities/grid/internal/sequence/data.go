package sequence

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/suggest"
	"capstone/kernel/table"
)

// Data reads the columns that a power flow does without. It notes every value
// that is missing or impossible, so that one error can list them all.
type Data struct {
	Net *network.Network
	// Bad lists the values that are given and cannot be used.
	Bad network.Problems

	useTypical bool
	missing    []gap
	assumed    []gap
	read       map[[2]string][]float64
}

// gap is one field that some rows of a table lack, with any values put in its place.
type gap struct {
	table, field string
	indices      []int
	values       []string
}

// NewData returns a reader, which fills gaps with typical values only if asked to.
func NewData(net *network.Network, useTypical bool) *Data {
	return &Data{Net: net, useTypical: useTypical, read: map[[2]string][]float64{}}
}

// Need returns a column in which these rows have a usable value, unless Err says otherwise.
func (d *Data) Need(t *table.Table, field string, rows []int) []float64 {
	if len(rows) == 0 {
		return nil
	}
	rule, key := ruleFor(t.Name, field), [2]string{t.Name, field}
	if d.read[key] == nil {
		d.read[key] = slices.Clone(t.Floats(field))
	}
	values, absent := d.read[key], []int(nil)
	for _, row := range rows {
		if x := values[row]; math.IsNaN(x) {
			absent = append(absent, row)
		} else if !rule.allowed.holds(x) || math.IsInf(x, 0) {
			d.Bad.Add(t, row, field, "%v is not %s", x, rule.allowed.words)
		}
	}
	if len(absent) > 0 {
		typical := rule.typical(source{d, t})
		for _, row := range absent {
			values[row] = typical(row)
			d.note(t, row, field, strconv.FormatFloat(values[row], 'g', 6, 64))
		}
	}
	return values
}

// note records a gap, and the value that stands in for it.
func (d *Data) note(t *table.Table, row int, field, value string) {
	if d.useTypical {
		add(&d.assumed, t, row, field, value)
	} else {
		add(&d.missing, t, row, field, value)
	}
}

func add(gaps *[]gap, t *table.Table, row int, field, value string) {
	at := slices.IndexFunc(*gaps, func(g gap) bool { return g.table == t.Name && g.field == field })
	if at < 0 {
		at, *gaps = len(*gaps), append(*gaps, gap{table: t.Name, field: field})
	}
	g := &(*gaps)[at]
	g.indices, g.values = append(g.indices, t.Index[row]), append(g.values, value)
}

// elements names the rows of a gap, as in "line 0, 1, 2 and 40 more".
func (g gap) elements() string { return g.table + " " + suggest.Few(g.indices, 8) }

// Err reports what is missing, or else what is impossible.
func (d *Data) Err() error {
	if len(d.missing) == 0 {
		return d.Bad.Err()
	}
	var clauses []string
	var details []map[string]any
	for i, g := range d.missing {
		if i > 0 && g.table == d.missing[i-1].table && slices.Equal(g.indices, d.missing[i-1].indices) {
			clauses[len(clauses)-1] += ", " + g.field
		} else {
			clauses = append(clauses, g.elements()+": "+g.field)
		}
		details = append(details, map[string]any{"table": g.table, "field": g.field,
			"count": len(g.indices), "indices": g.indices[:min(len(g.indices), 1000)]})
	}
	return study.Missing("the network lacks data for this study (%s); supply it, or ask for typical values with typical_values=true",
		strings.Join(clauses, "; ")).With("missing", details)
}

// Report adds the values that were assumed to an outcome: a sentence for each field, and the table res_assumed.
func (d *Data) Report(outcome *study.Outcome) {
	count := 0
	for _, g := range d.assumed {
		count += len(g.indices)
		value := "a value each, listed in res_assumed"
		if !slices.ContainsFunc(g.values, func(v string) bool { return v != g.values[0] }) {
			value = g.values[0]
		}
		outcome.Assumptions = append(outcome.Assumptions, fmt.Sprintf("typical %s assumed for %s: %s", g.field, g.elements(), value))
	}
	if count == 0 {
		return
	}
	t := table.New("res_assumed", table.Sequence(count))
	kind, index := t.Add("element_kind", table.String).Texts, t.Add("element_index", table.Integer).Floats
	field, value := t.Add("field", table.String).Texts, t.Add("value", table.String).Texts
	row := 0
	for _, g := range d.assumed {
		for i := range g.indices {
			kind[row], index[row], field[row], value[row] = g.table, float64(g.indices[i]), g.field, g.values[i]
			row++
		}
	}
	outcome.Summary["assumed_value_count"], outcome.Tables = count, append(outcome.Tables, t)
}

// source is what a typical value may be derived from.
type source struct {
	*Data
	t *table.Table
}

// column returns another field of the same table, with the typical values that it has been given.
func (s source) column(field string) []float64 {
	if values := s.read[[2]string{s.t.Name, field}]; values != nil {
		return values
	}
	return s.t.Floats(field)
}

// busKV returns the rated voltage of each row's bus.
func (s source) busKV() func(row int) float64 {
	buses, at := s.Net.Table("bus"), s.t.Floats("bus")
	kv := buses.Floats("vn_kv")
	return func(row int) float64 {
		busRow, _ := buses.Row(int(at[row]))
		return kv[busRow]
	}
}

// power returns the largest active power that a row states, or 1 MW if it states none.
func (s source) power() func(row int) float64 {
	p, most := s.t.FloatsOr("p_mw", 0), s.t.FloatsOr("max_p_mw", 0)
	return func(row int) float64 { return cmp.Or(max(math.Abs(p[row]), most[row]), 1) }
}
