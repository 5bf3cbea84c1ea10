// Package edit makes new networks from old ones. It resolves what users ask
// for, patches and creators, into plain edits that a revision can store and replay.
package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// The actions of an Edit.
const (
	multiply = "multiply"
	add      = "add"
	assign   = "assign"
	insert   = "insert"
	remove   = "remove"
)

// Edit is one resolved change to one table: it holds no selector, default or standard type.
type Edit struct {
	Action string `json:"action"`
	Table  string `json:"table"`
	// Rows is runs of positions in the table, each from its first to one past its last.
	Rows   [][2]int       `json:"rows,omitempty"`
	Index  int            `json:"index,omitzero"`
	Fields []string       `json:"fields,omitempty"`
	Number float64        `json:"number,omitzero"`
	Values map[string]any `json:"values,omitempty"`
}

func runs(rows []int) (spans [][2]int) {
	for _, row := range slices.Compact(slices.Sorted(slices.Values(rows))) {
		if last := len(spans) - 1; last >= 0 && spans[last][1] == row {
			spans[last][1]++
		} else {
			spans = append(spans, [2]int{row, row + 1})
		}
	}
	return spans
}

func (e Edit) rows() (rows []int) {
	for _, span := range e.Rows {
		for row := span[0]; row < span[1]; row++ {
			rows = append(rows, row)
		}
	}
	return rows
}

// Replay returns the network that stored edits make of their parent.
func Replay(parent *network.Network, edits []Edit) (*network.Network, error) {
	w := newWorkbench(parent)
	for _, e := range edits {
		if err := w.apply(e); err != nil {
			return nil, err
		}
	}
	return w.network(), nil
}

// workbench is a network being edited. What is not touched stays shared with the parent.
type workbench struct {
	parent  *network.Network
	drafts  map[string]*draft
	edits   []Edit
	library map[string]map[string]map[string]any // standard types, by table
}

func newWorkbench(parent *network.Network) *workbench {
	return &workbench{parent: parent, drafts: map[string]*draft{}, library: map[string]map[string]map[string]any{}}
}

func (w *workbench) draft(name string) *draft {
	if w.drafts[name] == nil {
		w.drafts[name] = newDraft(w.parent, name)
	}
	return w.drafts[name]
}

// do applies an edit that has been checked, and keeps it.
func (w *workbench) do(e Edit) {
	if err := w.apply(e); err != nil {
		panic(err) // only a stored edit can be malformed
	}
	w.edits = append(w.edits, e)
}

func (w *workbench) apply(e Edit) error {
	d := w.draft(e.Table)
	if slices.ContainsFunc(e.Rows, func(span [2]int) bool { return span[0] < 0 || span[1] > len(d.index) }) {
		return fmt.Errorf("an edit names rows that %s does not have", e.Table)
	}
	rows := e.rows()
	if d.changed, d.frozen = true, nil; e.Action != insert {
		d.about = nil
	}
	switch e.Action {
	case multiply, add:
		for _, field := range e.Fields {
			d.compute(field, rows, e.Action, e.Number)
		}
	case assign:
		for _, field := range slices.Sorted(maps.Keys(e.Values)) {
			d.assign(field, rows, e.Values[field])
		}
	case insert:
		d.insert(e.Index, e.Values)
	case remove:
		d.remove(e.Rows)
	default:
		return fmt.Errorf("%q is not an edit", e.Action)
	}
	return nil
}

// network returns the present state, with its tables in order of name.
func (w *workbench) network() *network.Network {
	tables := map[string]*table.Table{}
	for _, t := range w.parent.Tables {
		tables[t.Name] = t
	}
	for name, d := range w.drafts {
		if d.changed {
			tables[name] = d.table()
		}
	}
	return &network.Network{Name: w.parent.Name, SnMVA: w.parent.SnMVA, FHz: w.parent.FHz,
		Tables: slices.SortedFunc(maps.Values(tables), func(a, b *table.Table) int { return strings.Compare(a.Name, b.Name) })}
}
