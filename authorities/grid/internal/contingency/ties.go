package contingency

import (
	"fmt"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// tie is an open point: a switch between buses, or a line or transformer that
// is switched off or out of service. It goes by its first open switch, if it has one.
type tie struct {
	kind     string
	index    int
	buses    [2]float64
	branch   *element
	switches []int // rows
}

func (t *tie) String() string { return fmt.Sprintf("%s %d", t.kind, t.index) }

func findTies(net *network.Network) (ties []tie) {
	switches, open := net.Table("switch"), map[element][]int{}
	bus, target, closed := switches.Floats("bus"), switches.Floats("element"), switches.FloatsOr("closed", 1)
	for row, et := range switches.Texts("et") {
		if closed[row] != 0 {
			continue
		}
		if et == "b" {
			ties = append(ties, tie{"switch", switches.Index[row], [2]float64{bus[row], target[row]}, nil, []int{row}})
			continue
		}
		t := net.Table(network.SwitchTargets[et])
		at, _ := t.Row(int(target[row]))
		open[element{t, at}] = append(open[element{t, at}], row)
	}
	for _, ends := range [][3]string{{"line", "from_bus", "to_bus"}, {"trafo", "hv_bus", "lv_bus"}} {
		t := net.Table(ends[0])
		from, to := t.Floats(ends[1]), t.Floats(ends[2])
		for row, on := range network.InService(t) {
			found := tie{t.Name, t.Index[row], [2]float64{from[row], to[row]}, &element{t, row}, open[element{t, row}]}
			if on != 0 && found.switches == nil {
				continue
			} else if on != 0 {
				found.kind, found.index = "switch", switches.Index[found.switches[0]]
			}
			ties = append(ties, found)
		}
	}
	return ties
}

// closed returns the network with the tie closed.
func (t *tie) closed(net *network.Network) *network.Network {
	if len(t.switches) > 0 {
		net = switchedOn(net, "switch", "closed", t.switches...)
	}
	if t.branch != nil {
		net = switchedOn(net, t.branch.table.Name, "in_service", t.branch.row)
	}
	return net
}

// switchedOn returns a network in which a boolean column, true by default, is true in these rows.
func switchedOn(net *network.Network, name, column string, rows ...int) *network.Network {
	values := slices.Clone(net.Table(name).FloatsOr(column, 1))
	for _, row := range rows {
		values[row] = 1
	}
	return net.With(name, &table.Column{Name: column, Type: table.Boolean, Floats: values})
}
