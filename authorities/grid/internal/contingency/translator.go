package contingency

import (
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
)

// trip is the load and generation that an outage takes out by itself, at one node.
type trip struct {
	node                 int32
	loadMW, generationMW float64
}

// translator turns elements into scenarios of one circuit.
type translator struct {
	*circuit.Circuit
	sources map[int]int // by gen row
	demands map[element]demand
}

type demand struct {
	trip
	removal lanes.Injection
	zip     []perunit.ZIP
}

func newTranslator(c *circuit.Circuit, outages []outage) *translator {
	t := &translator{c, map[int]int{}, map[element]demand{}}
	for i, source := range c.Sources {
		if source.Table == "gen" {
			t.sources[source.Row] = i
		}
	}
	for _, d := range circuit.Demands {
		of, appendShares := c.Net.Table(d.Table), c.ShareAppender()
		if !slices.ContainsFunc(outages, func(o outage) bool {
			return slices.ContainsFunc(o.elements, func(e element) bool { return e.table == of })
		}) {
			continue
		}
		c.EachDemand(of, func(row, busRow int, power complex128) {
			node := c.NodeOf[busRow]
			taken := demand{removal: lanes.Injection{Node: node, S: perunit.Scale(power, d.Sign/c.BaseMVA)}}
			if d.Table == "load" {
				taken.zip = appendShares(nil, row, node, taken.removal.S)
			}
			taken.node = node
			taken.loadMW, taken.generationMW = d.Split(real(power))
			t.demands[element{of, row}] = taken
		})
	}
	return t
}

// scenario returns the loss of these elements. One that is already without effect adds nothing.
func (t *translator) scenario(elements []element) (s batch.Scenario, trips []trip) {
	for i, e := range elements {
		if slices.Contains(elements[:i], e) {
			continue
		}
		if slices.Contains(network.RatedBranches, e.table.Name) {
			for _, branch := range t.BranchesAt(e.table.Name, e.row) {
				if t.Branches[branch].Active {
					s.Branches = append(s.Branches, int32(branch))
				}
			}
		} else if at, ok := t.sources[e.row]; ok && e.table.Name == "gen" {
			s.Sources, trips = append(s.Sources, at), append(trips, trip{t.Sources[at].Node, 0, t.Sources[at].P})
		} else if d, ok := t.demands[e]; ok {
			s.Power, s.ZIP, trips = append(s.Power, d.removal), append(s.ZIP, d.zip...), append(trips, d.trip)
		}
	}
	return s, trips
}

// lost adds to a cut what was tripped at the nodes that keep their supply.
func (t *translator) lost(cut batch.Cut, trips []trip) batch.Cut {
	for _, tripped := range trips {
		if t.Kind[tripped.node] != perunit.Dead && !slices.Contains(cut.Nodes, tripped.node) {
			cut.LoadMW, cut.GenerationMW = cut.LoadMW+tripped.loadMW, cut.GenerationMW+tripped.generationMW
		}
	}
	cut.Nodes = nil
	return cut
}
