package limits

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/table"
	"capstone/authorities/grid/protocol"
)

// Violation is one element's value beyond its limit.
type Violation struct {
	Band         *Band
	Row          int // in Band.Table
	Kind         string
	Value, Limit float64
}

// Deviation returns how far the value is beyond the limit.
func (v Violation) Deviation() float64 { return math.Abs(v.Value - v.Limit) }

// Report is what a check found, and what it could not look at.
type Report struct {
	// Violations are in the order of the bands, each by index.
	Violations []Violation
	// Evaluated and Unavailable split the quantities by whether any element had both a limit and a value.
	Evaluated, Unavailable []string
	// Unchecked counts the elements in service that lack a limit or a value.
	Unchecked int
	// Unsupplied counts the buses in service that have no voltage where others do.
	Unsupplied int
}

// Check compares the outcome of an operation with the limits. A study that
// found no solution has nothing to check, and a DC study no voltages.
func (s Set) Check(operation string, outcome *study.Outcome) (r Report) {
	evaluated := map[string]bool{}
	for _, b := range s {
		var results *table.Table
		if outcome.Status.Solved() && (b.Quantity != protocol.BusVoltage || !strings.HasSuffix(operation, ".dc")) {
			name := "res_" + b.Table.Name
			results = cmp.Or(table.Find(outcome.Tables, name), table.Find(outcome.Tables, name+"_3ph"), table.Find(outcome.Tables, name+"_est"))
		}
		evaluated[b.Quantity] = b.check(results, &r) > 0 || evaluated[b.Quantity]
	}
	for _, quantity := range []string{protocol.BranchLoading, protocol.BusVoltage} {
		if evaluated[quantity] {
			r.Evaluated = append(r.Evaluated, quantity)
		} else {
			r.Unavailable = append(r.Unavailable, quantity)
		}
	}
	return r
}

// columns returns the values to check: one column, or one for each phase.
func (b *Band) columns(results *table.Table) (columns [][]float64) {
	names := []string{"loading_percent"}
	if b.Quantity == protocol.BusVoltage {
		names = []string{"vm_pu", "vm_a_pu", "vm_b_pu", "vm_c_pu"}
	}
	for _, name := range names {
		if results != nil && results.Column(name) != nil {
			columns = append(columns, results.Floats(name))
		}
	}
	return columns
}

// check adds the band's findings to a report, and returns how many elements it checked.
func (b *Band) check(results *table.Table, r *Report) (checked int) {
	columns, first, valued, blank := b.columns(results), len(r.Violations), 0, 0
	for row, on := range network.InService(b.Table) {
		if on == 0 {
			continue
		}
		at, found := 0, false
		if columns != nil {
			at, found = results.Row(b.Table.Index[row])
		}
		if !found || math.IsNaN(columns[0][at]) {
			blank++
			continue
		}
		if valued++; !b.Limited(row) {
			continue
		}
		checked++
		var worst Violation
		for _, values := range columns {
			kind, limit := b.Breach(row, values[at])
			if v := (Violation{b, row, kind, values[at], limit}); kind != "" && v.Deviation() > worst.Deviation() {
				worst = v
			}
		}
		if worst.Kind != "" {
			r.Violations = append(r.Violations, worst)
		}
	}
	r.Unchecked += valued + blank - checked
	if b.Quantity == protocol.BusVoltage && valued > 0 {
		r.Unsupplied = blank
	}
	slices.SortFunc(r.Violations[first:], func(x, y Violation) int { return b.Table.Index[x.Row] - b.Table.Index[y.Row] })
	return checked
}
