package circuit

import (
	"math"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
)

// addEndShunts adds the admittances that files put at one end of a branch.
func (c *Circuit) addEndShunts() {
	for _, name := range network.RatedBranches {
		t := c.Net.Table(name)
		for end, field := range network.BusFields(name) {
			p, q := network.EndShuntFields(strings.TrimSuffix(field, "_bus"))
			if t.Column(p) == nil && t.Column(q) == nil {
				continue
			}
			power := pair(t, p, q)
			for row := range t.Len() {
				s, branches := perunit.Scale(power(row), 1/c.BaseMVA), c.BranchesAt(name, row)
				if b, y := &c.Branches[branches[min(end, len(branches)-1)]], complex(real(s), -imag(s)); end == 0 {
					b.YFrom += perunit.Scale(y, b.Ratio*b.Ratio)
				} else {
					b.YTo += y
				}
			}
		}
	}
}

// Remote is a node whose sources hold the voltage of another.
type Remote struct {
	Node, Held int32
	Target     float64
}

// addRemotes lists the nodes of the sources that have a regulated bus.
func (c *Circuit) addRemotes() {
	seen := map[int32]bool{}
	for _, name := range []string{"ext_grid", "gen"} {
		t := c.Net.Table(name)
		if t.Column(network.RegulatedBus) == nil {
			continue
		}
		buses, targets := t.Floats(network.RegulatedBus), t.Floats(network.RegulatedVm)
		c.EachConnected(t, func(row, busRow int) {
			held, found := c.buses.Row(int(buses[row]))
			switch node := c.NodeOf[busRow]; {
			case math.IsNaN(buses[row]) || seen[node]:
			case !found:
				c.problems.Add(t, row, network.RegulatedBus, "there is no bus %v", buses[row])
			case !(targets[row] > 0):
				c.problems.Add(t, row, network.RegulatedVm, "a number above zero is required")
			case c.NodeOf[held] == node:
				c.Vm[node] = targets[row]
			default:
				seen[node], c.Remotes = true, append(c.Remotes, Remote{node, c.NodeOf[held], targets[row]})
			}
		})
	}
}

// ReactiveShares returns each node's weight where several hold one voltage.
func (c *Circuit) ReactiveShares() map[int32]float64 {
	shares := map[int32]float64{}
	for _, s := range c.Sources {
		share := column(c.Net.Table(s.Table), network.ReactiveShare, 100).at(s.Row)
		shares[s.Node] = max(shares[s.Node], share, 1e-3)
	}
	return shares
}
