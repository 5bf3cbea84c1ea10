package batch

import (
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/perunit"
)

// Scenario is a variant of a model's circuit.
type Scenario struct {
	// Branches are active branches of lines and transformers, each listed once, that are taken out.
	Branches []int32
	// Sources are the entries of the circuit's Sources that are taken out.
	Sources []int
	// Power and ZIP are added to the schedule.
	Power []lanes.Injection
	ZIP   []perunit.ZIP
}

// Apply returns the circuit as the scenario leaves it.
func (s *Scenario) Apply(c *circuit.Circuit) *circuit.Circuit {
	d := c.Clone()
	for _, branch := range s.Branches {
		d.Branches[branch].Active = false
	}
	d.Sources = d.Sources[:0]
	for i, source := range c.Sources {
		if !slices.Contains(s.Sources, i) {
			d.Sources = append(d.Sources, source)
			continue
		}
		d.Power[source.Node] -= complex(source.P/c.BaseMVA, 0)
		d.Kind[source.Node] = s.kind(c, source.Node)
	}
	for _, injection := range s.Power {
		d.Power[injection.Node] += injection.S
	}
	d.ZIP = append(d.ZIP, s.ZIP...)
	d.MarkUnsupplied()
	return d
}

// remaining visits the sources that the scenario leaves at a node.
func (s *Scenario) remaining(c *circuit.Circuit, node int32, visit func(*circuit.Source)) {
	for i := range c.Sources {
		if c.Sources[i].Node == node && !slices.Contains(s.Sources, i) {
			visit(&c.Sources[i])
		}
	}
}

// kind returns what a node that had sources is in the scenario.
func (s *Scenario) kind(c *circuit.Circuit, node int32) (kind perunit.Kind) {
	if c.Kind[node] == perunit.Dead {
		return perunit.Dead
	}
	s.remaining(c, node, func(source *circuit.Source) {
		if kind = max(kind, perunit.PV); source.Slack {
			kind = perunit.Slack
		}
	})
	return kind
}

// change returns the scenario for the lanes, or false if it changes more than they can follow.
func (m *Model) change(s *Scenario) (change lanes.Change, cut Cut, ok bool) {
	if len(s.Branches) > 0 {
		cut = m.Islands().Cut(s.Branches)
	}
	change = lanes.Change{Branches: s.Branches, Dead: cut.Nodes, Power: slices.Clip(s.Power)}
	for _, i := range s.Sources {
		source := &m.Sources[i]
		if source.Slack {
			return change, cut, false
		}
		change.Power = append(change.Power, lanes.Injection{Node: source.Node, S: complex(-source.P/m.BaseMVA, 0)})
		if s.kind(m.Circuit, source.Node) == perunit.PQ && !slices.Contains(change.Flip, source.Node) {
			change.Flip = append(change.Flip, source.Node)
		}
	}
	// Cutting off one end of a DC line stops it at the other.
	blocksLink := cut.Buses > 0 && m.links && slices.ContainsFunc(m.Sources, func(source circuit.Source) bool {
		return source.Table == "dcline" && slices.Contains(cut.Nodes, source.Node)
	})
	return change, cut, !blocksLink
}

// apply returns a scenario's circuit and what it cuts off.
func (m *Model) apply(s *Scenario) (*circuit.Circuit, Cut) {
	c := s.Apply(m.Circuit)
	return c, m.Islands().where(func(node int32) bool { return c.Kind[node] == perunit.Dead })
}

// CutBy returns what a scenario cuts off.
func (m *Model) CutBy(s *Scenario) Cut {
	_, cut, ok := m.change(s)
	if !ok {
		_, cut = m.apply(s)
	}
	return cut
}
