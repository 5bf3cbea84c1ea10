package limits

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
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
	// Unsupplied counts the buses in service that the study left without a voltage.
	Unsupplied int
	// Complete is set if the study succeeded, left no bus unsupplied, and has every quantity evaluated.
	Complete bool
}

// Check compares the outcome of an operation with the limits of the given
// tables, or of all. A study that found no solution has nothing to check, and
// a DC study no voltages.
func (s Set) Check(operation string, outcome *study.Outcome, tables ...string) (r Report) {
	evaluated := map[string]bool{}
	for _, b := range s.Only(tables) {
		results := cmp.Or(outcome.State(b.Table.Name), outcome.State(b.Table.Name+"_worst"))
		if b.Quantity == protocol.BusVoltage && (strings.HasSuffix(operation, ".dc") || strings.HasSuffix(operation, "_dc")) {
			results = nil
		}
		evaluated[b.Quantity] = b.check(results, &r) > 0 || evaluated[b.Quantity]
	}
	for _, quantity := range slices.Sorted(maps.Keys(evaluated)) {
		if evaluated[quantity] {
			r.Evaluated = append(r.Evaluated, quantity)
		} else {
			r.Unavailable = append(r.Unavailable, quantity)
		}
	}
	r.Unsupplied = s.Band("bus").unsupplied(outcome)
	r.Complete = outcome.Status == study.Succeeded && r.Unsupplied == 0 && r.Unavailable == nil
	return r
}

// Summary counts the violations. It gives an all-clear only if everything was checked.
func (r Report) Summary(source string) protocol.ViolationSummary {
	counts := map[string]int{}
	for _, v := range r.Violations {
		counts[v.Kind]++
	}
	summary := protocol.ViolationSummary{ViolationCount: len(r.Violations), OverloadCount: counts[protocol.LoadingHigh],
		UndervoltageCount: counts[protocol.VoltageLow], OvervoltageCount: counts[protocol.VoltageHigh], UncheckedCount: r.Unchecked,
		UnsuppliedBusCount: r.Unsupplied, EvaluatedQuantities: r.Evaluated, UnavailableQuantities: r.Unavailable, ConstraintSource: source}
	if len(r.Violations) > 0 || r.Complete && r.Unchecked == 0 {
		summary.WithinLimits = new(len(r.Violations) == 0)
	}
	return summary
}

// unsupplied goes by the angles, which DC studies have too.
func (b *Band) unsupplied(outcome *study.Outcome) (count int) {
	results := outcome.State(b.Table.Name)
	if results == nil {
		return 0
	}
	on, angles := network.InService(b.Table), cmp.Or(results.Column("va_degree"), results.Column("va_a_degree"), &table.Column{})
	for at, angle := range angles.Floats {
		if row, ok := b.Table.Row(results.Index[at]); ok && on[row] != 0 && math.IsNaN(angle) {
			count++
		}
	}
	return count
}

// columns returns the values to check: one column, one for each phase, or the extremes of a batch.
func (b *Band) columns(results *table.Table) (columns [][]float64) {
	names := []string{"loading_percent", "max_loading_percent"}
	if b.Quantity == protocol.BusVoltage {
		names = []string{"vm_pu", "vm_a_pu", "vm_b_pu", "vm_c_pu", "min_vm_pu", "max_vm_pu"}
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
	columns, first := b.columns(results), len(r.Violations)
	for row, on := range network.InService(b.Table) {
		if on == 0 {
			continue
		}
		at, found := 0, false
		if columns != nil {
			at, found = results.Row(b.Table.Index[row])
		}
		if !found || math.IsNaN(columns[0][at]) || !b.Limited(row) {
			r.Unchecked++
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
	slices.SortFunc(r.Violations[first:], func(x, y Violation) int { return b.Table.Index[x.Row] - b.Table.Index[y.Row] })
	return checked
}
