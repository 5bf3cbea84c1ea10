package batch

import (
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
)

// Rows returns the rows of the elements that an option lists by index, each once.
func Rows(net *network.Network, kind, option string, indices []int) (rows []int, err error) {
	t, seen := net.Table(kind), map[int]bool{}
	for _, index := range indices {
		row, ok := t.Row(index)
		if !ok {
			return nil, study.BadOptions("%s: the network has no %s %d", option, kind, index)
		}
		if !seen[row] {
			rows, seen[row] = append(rows, row), true
		}
	}
	return rows, nil
}

// SuppliedBuses is Rows for buses, which must have supply. With none listed, it returns all that have.
func (m *Model) SuppliedBuses(option string, indices []int) (rows []int, err error) {
	if len(indices) == 0 {
		for row, node := range m.NodeOf {
			if m.Kind[node] != perunit.Dead {
				rows = append(rows, row)
			}
		}
		return rows, nil
	}
	rows, err = Rows(m.Net, "bus", option, indices)
	for _, row := range rows {
		if m.Kind[m.NodeOf[row]] == perunit.Dead {
			return nil, study.Missing("%s: bus %d has no supply", option, m.Net.Table("bus").Index[row])
		}
	}
	return rows, err
}
