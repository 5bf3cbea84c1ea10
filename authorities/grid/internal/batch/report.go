package batch

import (
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Nullable returns a number for a summary, where NaN is nil.
func Nullable(x float64) any { return table.Number.FloatValue(x) }

// Elements is a pair of columns that name one element in each row.
type Elements struct {
	kinds   []string
	indices []float64
}

// AddElements appends the columns PREFIX_kind and PREFIX_index, null in every row.
func AddElements(t *table.Table, prefix string) Elements {
	return Elements{t.Add(prefix+"_kind", table.String).Texts, AddIntegers(t, prefix+"_index")}
}

// Set names the element of a row. An empty kind leaves it null.
func (e Elements) Set(row int, kind string, index int) {
	if kind != "" {
		e.kinds[row], e.indices[row] = kind, float64(index)
	}
}

// AddIntegers appends a column of whole numbers, null in every row.
func AddIntegers(t *table.Table, name string) []float64 {
	values := t.Add(name, table.Integer).Floats
	for row := range values {
		values[row] = math.NaN()
	}
	return values
}

// Name sets the keys PREFIX_kind and PREFIX_index of a summary, to nil if the kind is empty.
func Name(summary map[string]any, prefix, kind string, index int) {
	summary[prefix+"_kind"], summary[prefix+"_index"] = nil, nil
	if kind != "" {
		summary[prefix+"_kind"], summary[prefix+"_index"] = kind, index
	}
}

// CopyRow adds the cells of a table's row to a summary.
func CopyRow(summary map[string]any, t *table.Table, row int) {
	for _, c := range t.Columns {
		if summary[c.Name] = c.Value(row); c.Type == table.Integer && summary[c.Name] != nil {
			summary[c.Name] = int(c.Floats[row])
		}
	}
}

// AddExtremes appends the columns of each row's extremes.
func (m *Meter) AddExtremes(t *table.Table, of func(row int) *Extremes) {
	loading := t.AddNumbers("max_loading_percent")
	line, lineAt := t.AddNumbers("max_line_loading_percent"), AddIntegers(t, "max_line_index")
	trafo, trafoAt := t.AddNumbers("max_trafo_loading_percent"), AddElements(t, "max_trafo")
	low, lowAt := t.AddNumbers("min_vm_pu"), AddIntegers(t, "min_vm_bus")
	high, highAt := t.AddNumbers("max_vm_pu"), AddIntegers(t, "max_vm_bus")
	loss := t.AddNumbers("loss_mw")
	index := func(p Peak) float64 {
		if kind, index := m.Measured(p.At); kind != "" {
			return float64(index)
		}
		return math.NaN()
	}
	for row := range t.Len() {
		e := of(row)
		loading[row], line[row], trafo[row], low[row], high[row], loss[row] = e.Loading().Value, e.Line.Value, e.Trafo.Value, e.MinVm.Value, e.MaxVm.Value, e.LossMW
		lineAt[row], lowAt[row], highAt[row] = index(e.Line), index(e.MinVm), index(e.MaxVm)
		kind, at := m.Measured(e.Trafo.At)
		trafoAt.Set(row, kind, at)
	}
}

// Summarize adds the extremes over count scenarios to a summary. of gives nil
// for one to leave out, and place adds the keys that say which scenario an
// extreme is in.
func (m *Meter) Summarize(summary map[string]any, count int, of func(i int) *Extremes, place func(prefix string, i int)) {
	for _, q := range []struct {
		name, unit string
		keep       func(*Peak, float64, int)
		peak       func(*Extremes) Peak
	}{
		{"max_loading", "_percent", (*Peak).Raise, (*Extremes).Loading},
		{"max_line_loading", "_percent", (*Peak).Raise, func(e *Extremes) Peak { return e.Line }},
		{"max_trafo_loading", "_percent", (*Peak).Raise, func(e *Extremes) Peak { return e.Trafo }},
		{"min_vm", "_pu", (*Peak).Lower, func(e *Extremes) Peak { return e.MinVm }},
		{"max_vm", "_pu", (*Peak).Raise, func(e *Extremes) Peak { return e.MaxVm }},
		{"max_loss", "_mw", (*Peak).Raise, func(e *Extremes) Peak { return Peak{e.LossMW, -1} }},
	} {
		worst := NoPeak()
		for i := range count {
			if e := of(i); e != nil {
				q.keep(&worst, q.peak(e).Value, i)
			}
		}
		if summary[q.name+q.unit] = Nullable(worst.Value); worst.At < 0 {
			continue
		}
		place(q.name, worst.At)
		if row := q.peak(of(worst.At)).At; row >= 0 {
			kind, index := m.Measured(row)
			Name(summary, q.name+"_element", kind, index)
		}
	}
}

// Worst starts the tables of each element's extremes over the scenarios. place
// appends the columns that say which scenario each row's extreme is in, and
// finish those that follow.
func (w *Watch) Worst(place func(t *table.Table, prefix string, scenarios []int), finish func(t *table.Table, s Section, breaches []int)) (tables []*table.Table) {
	for section, s := range w.meter.Sections {
		if s.First == s.End {
			continue
		}
		t, breaches := table.New("res_"+s.Table.Name+"_worst", s.Table.Index), make([]int, s.End-s.First)
		add := func(prefix, quantity string) {
			values, scenarios := t.AddNumbers(prefix+quantity), make([]int, t.Len())
			for row := range values {
				lowest, peak, count := w.Row(s.First + row)
				if prefix == "min" {
					peak = lowest
				}
				values[row], scenarios[row], breaches[row] = peak.Value, peak.At, count
			}
			place(t, prefix, scenarios)
		}
		if section == Buses {
			add("min", "_vm_pu")
			add("max", "_vm_pu")
		} else {
			add("max", "_loading_percent")
		}
		finish(t, s, breaches)
		tables = append(tables, t)
	}
	return tables
}

// ViolationKind returns the kind of violation that a breach is.
func (m *Meter) ViolationKind(b Breach) string {
	switch {
	case b.Row < m.Sections[Buses].First:
		return protocol.LoadingHigh
	case b.Value < b.Limit:
		return protocol.VoltageLow
	}
	return protocol.VoltageHigh
}

// Unchecked counts the elements in service that lack a limit or a rating.
func (m *Model) Unchecked(set limits.Set) int {
	return m.countInService(func(section, row int) bool { return m.isUnrated(section, row) || !set[section].Limited(row) })
}

// Unrated counts the branches in service that lack a rating.
func (m *Model) Unrated() int { return m.countInService(m.isUnrated) }

// isUnrated reports whether a branch has no loading, as a trafo3w has none if one winding lacks a rating.
func (m *Model) isUnrated(section, row int) bool {
	return section != Buses && slices.ContainsFunc(m.BranchesAt(m.Sections[section].Table.Name, row), func(branch int) bool {
		return math.IsNaN(m.ratings[branch].From + m.ratings[branch].To)
	})
}

func (m *Model) countInService(counts func(section, row int) bool) (count int) {
	for section, s := range m.Sections {
		for row, on := range network.InService(s.Table)[:s.End-s.First] { // a DC model measures no bus
			if on != 0 && counts(section, row) {
				count++
			}
		}
	}
	return count
}

// Verdict says whether all is well, or nil if nothing is wrong but something was not looked at.
func Verdict(wrong, unchecked bool) any {
	if !wrong && unchecked {
		return nil
	}
	return !wrong
}

// UncheckedNote goes with the count that Unchecked gives.
const UncheckedNote = "elements with no limit, which are not checked"

// UnsuppliedNote goes with the number of buses that the base case leaves without supply.
const UnsuppliedNote = "buses with no path to a slack are left unsupplied"

// Counted returns an assumption that ends in a count, unless that is zero.
func Counted(text string, count int) []string {
	if count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: %d", text, count)}
}
