package contingency

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/formats"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// element is a row of a table of equipment.
type element struct {
	table *table.Table
	row   int
}

func (e element) isOff() bool {
	c := e.table.Column("in_service")
	return c != nil && c.Value(e.row) == false
}

// outage is one element, or a group of them, that fails.
type outage struct {
	kind     string // a table's name, or "group"
	index    int
	name     string
	elements []element
}

func single(e element) outage {
	return outage{e.table.Name, e.table.Index[e.row], network.ElementName(e.table, e.row), []element{e}}
}

func (o *outage) String() string {
	if o.kind == "group" && o.name != fmt.Sprint(o.index) {
		return "group " + o.name
	}
	return fmt.Sprintf("%s %d", o.kind, o.index)
}

var (

	// sweeps gives the tables that each value of the option outages takes out.
	sweeps = map[string][]string{"branches": network.RatedBranches, "lines": {"line"}, "transformers": {"trafo", "trafo3w"},
		"generators": {"gen"}, "all": {"line", "trafo", "trafo3w", "gen"}}
	outageKinds = []string{"line", "trafo", "trafo3w", "gen", "sgen", "load"}
)

// listed returns the elements that an option names.
func listed(net *network.Network, e protocol.Equipment) (elements []element, err error) {
	for i, indices := range [][]int{e.Lines, e.Trafos, e.Trafo3ws, e.Gens, e.Sgens, e.Loads} {
		rows, err := batch.Rows(net, outageKinds[i], outageKinds[i]+"s", indices)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			elements = append(elements, element{net.Table(outageKinds[i]), row})
		}
	}
	return elements, nil
}

// choose returns the outages that a selection asks for.
func choose(net *network.Network, files fs.FS, s protocol.OutageSelection) (outages []outage, err error) {
	if s.OutagesFile != "" && files == nil {
		return nil, study.BadOptions("outages_file cannot be used here; put the list in a folder with the network, and ask for its groups")
	} else if s.OutagesFile != "" {
		groups, err := formats.Contingencies(net, files, s.OutagesFile)
		if err != nil {
			return nil, study.BadOptions("outages_file: %v", err)
		}
		s.Groups = slices.Concat(s.Groups, groups)
	}
	elements, err := listed(net, s.Equipment)
	if err != nil {
		return nil, err
	}
	if s.Outages == "" && len(elements)+len(s.Groups) == 0 {
		s.Outages = "branches"
	}
	for _, kind := range sweeps[s.Outages] {
		t := net.Table(kind)
		outages = slices.Grow(outages, t.Len())
		for row, on := range network.InService(t) {
			if on != 0 {
				outages = append(outages, single(element{t, row}))
			}
		}
	}
	for _, e := range elements {
		if !slices.Contains(sweeps[s.Outages], e.table.Name) {
			outages = append(outages, single(e))
		}
	}
	if s.Outages == "groups" {
		groups, err := modelGroups(net)
		if err != nil {
			return nil, err
		}
		outages = append(outages, groups...)
	}
	next := 0
	for _, o := range outages {
		if o.kind == "group" {
			next = max(next, o.index+1)
		}
	}
	for i, group := range s.Groups {
		if elements, err = listed(net, group.Equipment); err != nil {
			return nil, err
		} else if len(elements) == 0 {
			return nil, study.BadOptions("groups: entry %d names no element", i)
		}
		outages = append(outages, outage{"group", next + i, cmp.Or(group.Name, fmt.Sprint(next+i)), elements})
	}
	if len(outages) == 0 {
		return nil, study.Missing("the network has no %s in service to take out", s.Outages)
	}
	return outages, nil
}

// modelGroups reads the group table, in which a group has a row for each kind of its members.
func modelGroups(net *network.Network) (groups []outage, err error) {
	t := net.Table("group")
	var problems network.Problems
	lists, references, place := t.Texts("element_index"), t.Texts("reference_column"), map[int]int{}
	for row, kind := range t.Texts("element_type") {
		var members []any
		if !slices.Contains(outageKinds, kind) {
			problems.Add(t, row, "element_type", "an outage cannot take out a %s", kind)
		} else if err := json.Unmarshal([]byte(lists[row]), &members); err != nil {
			problems.Add(t, row, "element_index", "this is not a list")
		}
		if _, ok := place[t.Index[row]]; !ok {
			place[t.Index[row]], groups = len(groups), append(groups, outage{"group", t.Index[row], network.ElementName(t, row), nil})
		}
		group, of := &groups[place[t.Index[row]]], net.Table(kind)
		for _, member := range members {
			rows := matching(of, references[row], member)
			if len(rows) == 0 {
				problems.Add(t, row, "element_index", "there is no %s %v", kind, member)
			}
			for _, at := range rows {
				group.elements = append(group.elements, element{of, at})
			}
		}
	}
	return groups, problems.Err()
}

// matching returns the rows that have a value in a column, or as their index if none is named.
func matching(t *table.Table, column string, value any) (rows []int) {
	if index, isNumber := value.(float64); column == "" && isNumber && index == math.Trunc(index) {
		if row, ok := t.Row(int(index)); ok {
			return []int{row}
		}
	}
	for row, c := 0, t.Column(column); c != nil && c.Type != table.JSON && row < t.Len(); row++ {
		if c.Value(row) == value {
			rows = append(rows, row)
		}
	}
	return rows
}

// List returns the columns of res_outage that name each outage of a selection.
func List(net *network.Network, selection protocol.OutageSelection) (*table.Table, error) {
	outages, err := choose(net, nil, selection)
	t := table.New("res_outage", table.Sequence(len(outages)))
	elements, names := batch.AddElements(t, "element"), t.Add("name", table.String).Texts
	for row, o := range outages {
		elements.Set(row, o.kind, o.index)
		names[row] = o.name
	}
	return t, err
}
