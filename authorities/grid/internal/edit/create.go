package edit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"capstone/authorities/grid/internal/catalog"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
	"capstone/kernel/table"
)

const badArguments = "creator_arguments_invalid"

// MaxCreated limits the elements that one request makes, plural creators included.
const MaxCreated = 200_000

// Create builds a declarative model.
func Create(in protocol.CreateModel) (*Revision, error) {
	empty := &network.Network{Name: in.Name, SnMVA: in.SnMVA, FHz: in.FHz}
	for _, name := range catalog.TableNames() {
		empty.Tables = append(empty.Tables, catalog.Empty(name))
	}
	s := newSession(empty)
	for i, element := range in.Elements {
		if _, err := s.create(element); err != nil {
			return nil, located(err, badArguments, "element", i, fmt.Sprintf("%s %q", element.Creator, element.ID))
		}
	}
	return s.finish(badArguments)
}

var validID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z].{0,63}$`) })

func (s *session) create(element protocol.NewElement) (made, error) {
	if !validID().MatchString(element.ID) {
		return made{}, capability.Faultf(capability.Validate, capability.InvalidArguments, "id starts with a letter and has at most 64 characters")
	}
	if _, taken := s.made[element.ID]; taken {
		return made{}, errors.New("an earlier element has this id")
	}
	c, err := findCreator(element.Creator)
	if err != nil {
		return made{}, err
	}
	given, err := s.resolveAll(c.table, element.Arguments)
	if err == nil {
		err = s.checkNames(c, given)
	}
	list := []values{given}
	if err == nil && c.each != nil {
		list, err = c.split(given)
	}
	if err != nil {
		return made{}, err
	}
	result := made{table: c.table, many: c.each != nil}
	for _, v := range list {
		index, err := s.createOne(cmp.Or(c.each, c), v)
		if err != nil {
			return made{}, err
		}
		result.indices = append(result.indices, index)
	}
	s.made[element.ID] = result
	return result, nil
}

// resolveAll returns a copy of some values for a table, with indices in place of element references.
func (s *session) resolveAll(name string, given values) (values, error) {
	resolved := make(values, len(given))
	kind, _ := given[kindColumns[name]].(string)
	for _, field := range slices.Sorted(maps.Keys(given)) {
		column := strings.Replace(strings.Replace(field, "buses", "bus", 1), "elements", "element", 1)
		var err error
		if resolved[field], err = s.resolve(given[field], linked(name, column, kind)); err != nil {
			return nil, err
		}
	}
	return resolved, nil
}

// resolve replaces element references, which must be to the wanted table if one is given.
func (s *session) resolve(value any, wanted string) (_ any, err error) {
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = s.resolve(value[i], wanted)
		}
		return list, err
	case values:
		id, ok := value["element_ref"].(string)
		if !ok || len(value) > 1 {
			return s.resolveAll("", value)
		}
		m, ok := s.made[id]
		switch {
		case !ok:
			return nil, capability.Faultf(capability.Validate, "unknown_local_element_ref", "no earlier element has the id %q", id).With("element_ref", id)
		case Fields(wanted) != nil && m.table != wanted:
			return nil, fmt.Errorf("%q is a %s, where a %s is needed", id, m.table, wanted)
		case !m.many:
			return float64(m.indices[0]), nil
		}
		list := make([]any, len(m.indices))
		for i, index := range m.indices {
			list[i] = float64(index)
		}
		return list, nil
	}
	return value, nil
}

func (s *session) fields(c *creator) map[string]catalog.Field {
	if s.accepted[c] == nil {
		s.accepted[c] = map[string]catalog.Field{}
		for _, f := range c.accepted() {
			s.accepted[c][f.Name] = f
		}
	}
	return s.accepted[c]
}

func (s *session) checkNames(c *creator, given values) error {
	var unknown, missing, complaints []string
	fields := s.fields(c)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, ok := fields[name]; !ok {
			unknown, complaints = append(unknown, name), append(complaints, "there is no argument "+name)
		}
	}
	for _, f := range c.arguments {
		if f.Required && given[f.Name] == nil {
			missing, complaints = append(missing, f.Name), append(complaints, f.Name+" is required")
		}
	}
	if complaints == nil {
		return nil
	}
	return capability.Faultf(capability.Validate, badArguments, "%s", strings.Join(complaints, "; ")).
		With("unknown_arguments", unknown).With("missing_arguments", missing).With("allowed_arguments", slices.Sorted(maps.Keys(fields)))
}

// split turns the arguments of a plural creator into those of each element.
func (c *creator) split(given values) ([]values, error) {
	first := c.arguments[0].Name
	leading, _ := given[first].([]any)
	n := len(leading)
	if strings.HasPrefix(first, "nr_") && checkValue(c.arguments[0], given[first]) == nil {
		n = int(number(take(given, first)))
	}
	if n < 1 || n > MaxCreated {
		return nil, fmt.Errorf("%s must give from 1 to %d elements", first, MaxCreated)
	}
	list := make([]values, n)
	for i := range list {
		list[i] = values{}
		for _, name := range slices.Sorted(maps.Keys(given)) {
			value := given[name]
			if each, ok := value.([]any); ok && (name != "geodata" || !areNumbers(value, 2)) {
				if len(each) != n {
					return nil, fmt.Errorf("%s has %d values for %d elements", name, len(each), n)
				}
				value = each[i]
			}
			list[i][cmp.Or(c.singular[name], name)] = value
		}
	}
	return list, nil
}

func (s *session) createOne(c *creator, v values) (int, error) {
	if s.count++; s.count > MaxCreated {
		return 0, fmt.Errorf("one request can create at most %d elements", MaxCreated)
	}
	for _, name := range slices.Sorted(maps.Keys(v)) {
		if err := checkValue(s.fields(c)[name], v[name]); err != nil {
			return 0, err
		}
	}
	maps.DeleteFunc(v, func(_ string, value any) bool { return value == nil })
	for _, f := range c.arguments {
		setDefault(v, f.Name, f.Default)
	}
	if err := locate(c.table, v); err != nil {
		return 0, err
	}
	if c.rule != nil {
		if err := c.rule(s.workbench, v); err != nil {
			return 0, err
		}
	}
	d := s.draft(c.table)
	d.indexRows()
	index := d.next
	if given := take(v, "index"); given != nil {
		index = int(number(given))
	}
	if _, taken := d.row(index); taken || index < 0 {
		return 0, fmt.Errorf("index: %d is negative or in use", index)
	}
	if c.table == "group" {
		return index, s.insertGroup(index, v)
	}
	s.checkLinks(c.table, index, v)
	s.fillOptional(d, v)
	s.do(Edit{Action: insert, Table: c.table, Index: index, Values: v})
	return index, nil
}

// unsetValues gives what pandapower puts in an optional column for the rows that do not set it.
var unsetValues = map[string]values{
	"bus": {"min_vm_pu": 0.0, "max_vm_pu": 2.0}, "gen": {"min_vm_pu": 0.0, "max_vm_pu": 2.0, "controllable": true},
	"ext_grid": {"controllable": false}, "load": {"controllable": false}, "storage": {"controllable": false},
	"sgen": {"controllable": false, "generator_type": "current_source"}, "line": {"g0_us_per_km": 0.0},
}

func (s *session) fillOptional(d *draft, v values) {
	for _, name := range slices.Sorted(maps.Keys(unsetValues[d.name])) {
		if unset := unsetValues[d.name][name]; d.column(name) != nil {
			setDefault(v, name, unset)
		} else if v[name] != nil && len(d.index) > 0 {
			s.do(Edit{Action: assign, Table: d.name, Rows: [][2]int{{0, len(d.index)}}, Values: values{name: unset}})
		}
	}
}

// insertGroup adds a row for each kind of member.
func (s *session) insertGroup(index int, v values) error {
	kinds, _ := v["element_types"].([]any)
	members, _ := v["element_indices"].([]any)
	byKind, _ := v["elements_dict"].(values)
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		kinds, members = append(kinds, kind), append(members, byKind[kind])
	}
	if len(kinds) == 0 || len(kinds) != len(members) {
		return errors.New("a group needs a list of members for each kind of element")
	}
	reference := cmp.Or(v["reference_columns"], v["reference_column"])
	for i, kind := range kinds {
		name := text(kind, table.String)
		list, ok := members[i].([]any)
		if !ok || Fields(name) == nil {
			return fmt.Errorf("%q is not a kind of element with a list of members", name)
		}
		for _, member := range list {
			_, found := s.draft(name).row(int(number(member)))
			if reference != nil {
				found = len(s.matching(name, values{text(reference, table.String): member})) > 0
			} else if checkValue(catalog.Field{Type: table.Integer, Required: true}, member) != nil {
				found = false
			}
			if !found {
				return fmt.Errorf("there is no %s %v", name, member)
			}
		}
		s.do(Edit{Action: insert, Table: "group", Index: index,
			Values: values{"name": v["name"], "element_type": name, "element_index": list, "reference_column": reference}})
	}
	return nil
}
