package psse

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
)

// member is an element that a contingency can take out.
type member struct {
	table, id string
	index     int
	buses     []int // sorted
}

type finder struct {
	net   *network.Network
	names busNames
	at    map[int][]member
	// joined names, for a bus, a connection that is no member and would keep it supplied.
	joined map[int]string
}

// Contingencies reads a .con list against a network. Where the network has no
// circuit identifiers, the elements in one place count as 1, 2 and so on.
func Contingencies(net *network.Network, data []byte) (groups []protocol.OutageGroup, err error) {
	if data, err = assemble.Text(data); err != nil {
		return nil, err
	}
	f, number, opened := newFinder(net), 0, 0
	for line := range strings.Lines(string(data)) {
		number++
		words, closed := split(strings.TrimRight(line, "\n"), nil)
		if len(words) == 0 || strings.EqualFold(words[0], "COM") || strings.HasPrefix(words[0], "#") || strings.HasPrefix(words[0], "@!") {
			continue
		}
		switch verb := strings.ToUpper(words[0]); {
		case !closed:
			err = errors.New("a quote is not closed")
		case verb == "END" && opened > 0 && len(groups[len(groups)-1].Members()) == 0:
			err = errors.New("the contingency takes nothing out")
		case verb == "END":
			opened = 0
		case verb == "CONTINGENCY" && opened == 0:
			groups, opened = append(groups, protocol.OutageGroup{Name: strings.Join(words[1:], " ")}), number
		case verb == "CONTINGENCY":
			err = fmt.Errorf("the contingency of line %d has no END", opened)
		case opened > 0 && slices.Contains([]string{"OPEN", "TRIP", "DISCONNECT", "REMOVE"}, verb) && len(words) > 2:
			err = f.add(&groups[len(groups)-1].Equipment, strings.ToUpper(words[1]), words[2:])
		default:
			err = fmt.Errorf("%.60q is not supported; a CONTINGENCY may open branches, disconnect buses, and remove machines and loads", strings.TrimSpace(line))
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if opened > 0 {
		return nil, fmt.Errorf("line %d: the contingency has no END; the file may be cut short", opened)
	} else if groups == nil {
		return nil, errors.New("it lists no CONTINGENCY")
	}
	return groups, nil
}

func newFinder(net *network.Network) *finder {
	f := &finder{net, namesOf(net), map[int][]member{}, otherLinks(net)}
	counts := map[string]int{}
	for _, name := range []string{"line", "trafo", "trafo3w", "ext_grid", "gen", "sgen", "load"} {
		t := net.Table(name)
		var ends [][]float64
		for _, field := range network.BusFields(name) {
			ends = append(ends, t.Floats(field))
		}
		for row, id := range t.Texts(assemble.IDField) {
			m := member{table: name, id: id, index: t.Index[row]}
			for _, end := range ends {
				m.buses = append(m.buses, int(end[row]))
			}
			if slices.Sort(m.buses); id == "" && t.Column(assemble.IDField) == nil {
				place := fmt.Sprint(name == "load", m.buses)
				counts[place]++
				m.id = strconv.Itoa(counts[place])
			}
			for _, bus := range m.buses {
				f.at[bus] = append(f.at[bus], m)
			}
		}
	}
	return f
}

func otherLinks(net *network.Network) map[int]string {
	joined := map[int]string{}
	for _, name := range []string{"impedance", "tcsc", "dcline", "switch"} {
		t := net.Table(name)
		ends, on, et := [2][]float64{t.Floats("from_bus"), t.Floats("to_bus")}, network.InService(t), t.Texts("et")
		if name == "switch" {
			ends, on = [2][]float64{t.Floats("bus"), t.Floats("element")}, t.FloatsOr("closed", 1)
		}
		for row, index := range t.Index {
			if on[row] != 0 && (name != "switch" || et[row] == "b") {
				link := fmt.Sprint(name, " ", index)
				joined[int(ends[0][row])], joined[int(ends[1][row])] = link, link
			}
		}
	}
	return joined
}

// add takes out what the rest of a statement names, such as "FROM BUS 1 TO BUS 2 CIRCUIT 1".
func (f *finder) add(to *protocol.Equipment, what string, words []string) error {
	id, tables := "1", []string{"line", "trafo", "trafo3w"}
	switch what {
	case "MACHINE", "UNIT", "GENERATOR":
		tables = []string{"ext_grid", "gen", "sgen"}
	case "LOAD":
		tables = []string{"load"}
	case "BRANCH", "LINE", "BUS":
	default:
		return fmt.Errorf("taking out a %.30q is not supported", what)
	}
	if len(tables) == 1 || tables[0] == "ext_grid" {
		if id = ""; !slices.Contains([]string{"FROM", "AT"}, strings.ToUpper(words[0])) {
			id, words = words[0], words[1:]
		}
	}
	var buses []int
	for i := 0; i < len(words); i++ {
		switch strings.ToUpper(words[i]) {
		case "FROM", "TO", "AT", "BUS":
		case "CIRCUIT", "CKT":
			if i++; i < len(words) {
				id = words[i]
			}
		default:
			bus, ok := f.names.find(words[i])
			if _, exists := f.net.Table("bus").Row(bus); !ok || !exists {
				return fmt.Errorf("there is no bus %.40q", words[i])
			}
			buses = append(buses, bus)
		}
	}
	if slices.Sort(buses); len(buses) == 0 || what == "BUS" && len(buses) > 1 {
		return errors.New("the statement must name its buses, and only one for a BUS")
	}
	if other := f.joined[buses[0]]; what == "BUS" && other != "" {
		return fmt.Errorf("bus %d has %s, which a contingency cannot take out; list the branches to open", buses[0], other)
	}
	found := false
	for _, m := range f.at[buses[0]] {
		named := slices.Contains(tables, m.table) && slices.Equal(m.buses, buses) && (id == "" || strings.EqualFold(m.id, id))
		if what != "BUS" && !named {
			continue
		}
		list := to.Lists()[m.table]
		if found = true; list == nil && what != "BUS" {
			return fmt.Errorf("the machine at bus %d is the slack, which a contingency cannot remove", buses[0])
		} else if list != nil && !slices.Contains(*list, m.index) {
			*list = append(*list, m.index)
		}
	}
	if !found {
		return fmt.Errorf("the network has no %s %q at the buses %v", strings.ToLower(what), id, buses)
	}
	return nil
}
