package edit

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/catalog"
	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
	"capstone/kernel/table"
)

const (
	badField    = "patch_field_unavailable"
	badSelector = "patch_selector_invalid"
	badTable    = "patch_operation_unavailable"
)

// shownIndices is the most indices that a Change lists.
const shownIndices = 50

// Derive applies patches in order, all or nothing. modelID picks the cases that a registered network comes with.
func Derive(parent dataset.Model, modelID string, patches []protocol.Patch) (*Revision, error) {
	s, code := newSession(parent.Net), badArguments
	var changes []protocol.Change
	for i, p := range patches {
		kind, indices, plainCode := p.Kind, []int(nil), capability.InvalidArguments
		err := checkShape(p)
		switch {
		case err != nil:
		case p.Operation == protocol.Create:
			var m made
			m, err = s.create(protocol.NewElement{ID: p.ID, Creator: p.Creator, Arguments: p.Arguments})
			kind, indices, plainCode = m.table, m.indices, badArguments
		case p.Operation == protocol.DefineCase:
			kind, indices = caseTable, s.defineCase(p.Case, *p.Scaling)
		case p.Operation == protocol.ApplyCase:
			kind, err = caseTable, s.applyCase(modelID, p.Case)
		default:
			indices, err = s.patch(parent, p)
			code = capability.InvalidArguments
		}
		if err != nil {
			return nil, located(err, plainCode, "patch", i, p.Operation+" "+p.Kind+p.Creator+p.Case)
		}
		changes = append(changes, protocol.Change{Operation: p.Operation, Kind: kind, Count: len(indices), Indices: indices[:min(len(indices), shownIndices)]})
	}
	s.checkMoved()
	r, err := s.finish(code)
	if err == nil {
		r.Changes = changes
	}
	return r, err
}

// shapes lists the fields that each operation needs. It takes no others.
var shapes = map[string]string{
	protocol.Scale: "factor fields kind selector", protocol.Shift: "amount fields kind selector", protocol.Set: "kind selector values",
	protocol.InService: "kind selector value", protocol.SwitchState: "closed kind selector", protocol.Drop: "kind selector",
	protocol.Create: "arguments creator id", protocol.DefineCase: "case scaling", protocol.ApplyCase: "case",
}

func checkShape(p protocol.Patch) error {
	given := map[string]bool{
		"kind": p.Kind != "", "selector": p.Selector != nil, "fields": p.Fields != nil, "factor": p.Factor != nil, "total": p.Total != nil,
		"amount": p.Amount != nil, "values": len(p.Values) > 0, "value": p.Value != nil, "closed": p.Closed != nil,
		"id": p.ID != "", "creator": p.Creator != "", "arguments": p.Arguments != nil, "case": p.Case != "", "scaling": p.Scaling != nil,
	}
	maps.DeleteFunc(given, func(_ string, is bool) bool { return !is })
	wanted := strings.Fields(shapes[p.Operation])
	if p.Operation == protocol.Scale && p.Total != nil {
		wanted = append(wanted[1:], "total")
	}
	if names := slices.Sorted(maps.Keys(given)); !slices.Equal(names, wanted) {
		return fmt.Errorf("it takes exactly %s, and has %s", strings.Join(wanted, ", "), strings.Join(append([]string{"operation"}, names...), ", "))
	}
	return nil
}

// patch edits the selected rows of a table, and returns their indices.
func (s *session) patch(parent dataset.Model, p protocol.Patch) (indices []int, err error) {
	model := dataset.Model{Net: s.network(), Revision: parent.Revision}
	t := model.Table(p.Kind)
	if t == nil {
		return nil, capability.Faultf(capability.Validate, badTable, "there is no table %q", p.Kind).With("tables", model.TableNames())
	}
	if p.Operation == protocol.SwitchState && p.Kind != "switch" {
		return nil, errors.New("kind must be switch")
	}
	rows, err := selectRows(model, t, *p.Selector)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		indices = append(indices, t.Index[row])
	}
	if err := checkSetPoint(t, rows, p); err != nil {
		return nil, err
	}
	switch p.Operation {
	case protocol.Scale, protocol.Shift:
		err = s.compute(t, rows, p)
	case protocol.Set:
		err = s.set(t, rows, p.Values)
	case protocol.InService:
		err = s.set(t, rows, values{"in_service": *p.Value})
	case protocol.SwitchState:
		err = s.set(t, rows, values{"closed": *p.Closed})
	case protocol.Drop:
		s.drop(t.Name, rows)
	}
	return indices, err
}

// checkSetPoint refuses a new vm_pu for a machine that holds another bus's voltage, which would change no result.
func checkSetPoint(t *table.Table, rows []int, p protocol.Patch) error {
	touches := func(field string) bool { _, sets := p.Values[field]; return sets || slices.Contains(p.Fields, field) }
	if !touches("vm_pu") || touches(network.RegulatedBus) || touches(network.RegulatedVm) {
		return nil
	}
	own, held := t.Floats("bus"), t.Floats(network.RegulatedBus)
	for _, row := range rows {
		if !math.IsNaN(held[row]) && held[row] != own[row] {
			return fmt.Errorf("%s %d holds the voltage of bus %v, so its vm_pu is only a start; change %s, or set %s to null",
				t.Name, t.Index[row], held[row], network.RegulatedVm, network.RegulatedBus)
		}
	}
	return nil
}

func selectRows(model dataset.Model, t *table.Table, selector protocol.Selector) ([]int, error) {
	refuse := func(format string, args ...any) *capability.Fault {
		return capability.Faultf(capability.Validate, badSelector, format, args...)
	}
	if (selector.Indices != nil) == (selector.Where != nil || selector.Filters != nil) && (selector.Indices != nil || selector.Sort == nil) {
		return nil, refuse("a selector has either indices, or where and filters")
	}
	if (selector.Sort != nil) != (selector.Limit > 0) {
		return nil, refuse("sort and limit go together")
	}
	query := protocol.Query{Selection: protocol.Selection{Where: selector.Where, Filters: selector.Filters}, Sort: selector.Sort}
	if selector.Indices != nil {
		wanted := make([]any, len(selector.Indices))
		for i, index := range selector.Indices {
			if _, ok := t.Row(index); !ok {
				return nil, refuse("there is no %s %d", t.Name, index).With("index", index)
			}
			wanted[i] = float64(index)
		}
		query.Filters = []protocol.Filter{{Field: "index", Operator: "in", Value: wanted}}
	}
	if selector.Sort != nil {
		query.Select = []string{selector.Sort.Field}
	}
	d := model.Elements(t)
	rows, err := d.Query(query, d.Len)
	if fault, ok := errors.AsType[*capability.Fault](err); ok && fault.Code != capability.InvalidArguments {
		return nil, refuse("%v", err).With("fields", fault.Details["fields"]).With("allowed_fields", d.FieldNames())
	} else if err != nil {
		return nil, err
	}
	if selector.Sort != nil { // a row with no value is not "the largest"
		rows = slices.DeleteFunc(rows, d.Field(selector.Sort.Field).IsNull)
		rows = rows[:min(len(rows), selector.Limit)]
	}
	if len(rows) == 0 {
		return nil, refuse("the selector matches no %s", t.Name)
	}
	return rows, nil
}

// editable returns the columns that a table has or may have.
func editable(t *table.Table) map[string]catalog.Field {
	fields := map[string]catalog.Field{}
	for _, c := range t.Columns {
		fields[c.Name] = catalog.Field{Name: c.Name, Type: c.Type}
	}
	maps.Copy(fields, Fields(t.Name))
	return fields
}

func requireFields(t *table.Table, verb string, names []string, allowed map[string]catalog.Field) error {
	unknown := slices.DeleteFunc(slices.Clone(names), func(name string) bool { _, ok := allowed[name]; return ok })
	if len(unknown) == 0 {
		return nil
	}
	return capability.Faultf(capability.Validate, badField, "%s has no column %s that can be %s", t.Name, strings.Join(unknown, ", "), verb).
		With("fields", unknown).With("allowed_fields", slices.Sorted(maps.Keys(allowed)))
}

func (s *session) compute(t *table.Table, rows []int, p protocol.Patch) error {
	numeric := editable(t)
	maps.DeleteFunc(numeric, func(name string, f catalog.Field) bool {
		c := t.Column(name)
		return c == nil || c.Type.IsText() || f.Type != table.Number && name != "parallel" || isLink(t.Name, name)
	})
	if err := requireFields(t, "computed with", p.Fields, numeric); err != nil {
		return err
	}
	e := Edit{Action: multiply, Table: t.Name, Rows: runs(rows), Fields: slices.Compact(slices.Sorted(slices.Values(p.Fields)))}
	switch {
	case p.Amount != nil:
		e.Action, e.Number = add, *p.Amount
	case p.Factor != nil:
		e.Number = *p.Factor
	default:
		sum, first := 0.0, t.FloatsOr(p.Fields[0], 0)
		scaled := dataset.Model{Net: s.network()}.Elements(t).Field("scaled_" + p.Fields[0])
		for _, row := range rows {
			if scaled != nil {
				sum += scaled.Float(row)
			} else {
				sum += first[row]
			}
		}
		if e.Number = *p.Total / sum; math.IsInf(e.Number, 0) || math.IsNaN(e.Number) {
			return fmt.Errorf("%s sums to zero, so no factor gives that total", p.Fields[0])
		}
	}
	s.do(e)
	for _, field := range e.Fields {
		before, after := t.Floats(field), s.draft(t.Name).column(field).Floats
		if !slices.ContainsFunc(rows, func(row int) bool { return !math.IsNaN(before[row]) }) {
			return fmt.Errorf("no selected %s has a value of %s", t.Name, field)
		}
		for _, row := range rows {
			if math.IsInf(after[row], 0) && !math.IsInf(before[row], 0) {
				return fmt.Errorf("%s of %s %d would overflow", field, t.Name, t.Index[row])
			}
			if numeric[field].Type == table.Integer && after[row] != math.Trunc(after[row]) && !math.IsNaN(after[row]) {
				return fmt.Errorf("%s of %s %d would not be a whole number", field, t.Name, t.Index[row])
			}
		}
	}
	return nil
}

func (s *session) set(t *table.Table, rows []int, given values) error {
	fields, names := editable(t), slices.Sorted(maps.Keys(given))
	if err := requireFields(t, "set", names, fields); err != nil {
		return err
	}
	v, err := s.resolveAll(t.Name, given)
	for i := 0; i < len(names) && err == nil; i++ {
		err = checkValue(fields[names[i]], v[names[i]])
	}
	if err != nil {
		return err
	}
	if v["std_type"] != nil { // a new name alone would change no result
		columns, err := s.typeColumns(t.Name, v["std_type"])
		if err != nil {
			return err
		}
		maps.Copy(columns, v)
		v = columns
	}
	s.do(Edit{Action: assign, Table: t.Name, Rows: runs(rows), Values: v})
	if slices.ContainsFunc(names, func(name string) bool { return isLink(t.Name, name) || name == kindColumns[t.Name] }) {
		for _, row := range rows {
			s.moved[t.Name] = append(s.moved[t.Name], t.Index[row])
		}
	}
	return nil
}

// checkMoved checks the references of the rows that have been pointed elsewhere, and
// of all switches. It runs last, so that a line and its switch can move in turn.
func (s *session) checkMoved() {
	if len(s.moved) > 0 {
		s.moved["switch"] = s.draft("switch").index
	}
	for _, name := range slices.Sorted(maps.Keys(s.moved)) {
		d := s.draft(name)
		for _, index := range s.moved[name] {
			row, ok := d.row(index)
			if !ok { // dropped since
				continue
			}
			links := values{}
			for _, c := range d.columns {
				if isLink(name, c.Name) || c.Name == kindColumns[name] {
					links[c.Name] = c.Value(row)
				}
			}
			s.checkLinks(name, index, links)
		}
	}
}
