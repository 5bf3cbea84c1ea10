package powerflow

import (
	"math"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/table"
)

// powerTable is a result table with p_mw and q_mvar.
type powerTable struct {
	*table.Table
	p, q []float64
}

func (s *state) newPowerTable(name string) powerTable {
	t := table.New("res_"+name, s.Net.Table(name).Index)
	return powerTable{t, t.AddNumbers("p_mw"), t.AddNumbers("q_mvar")}
}

func (t powerTable) add(row int, s complex128) {
	t.p[row] += real(s)
	t.q[row] += imag(s)
}

// busResults fills the tables of buses and of what is connected to one bus.
// The branch tables come first, because sources supply what they carry.
func (s *state) busResults() []*table.Table {
	t := table.New("res_bus", s.Net.Table("bus").Index)
	vm, va := t.AddNumbers("vm_pu"), t.AddNumbers("va_degree")
	for row, node := range s.NodeOf {
		vm[row], va[row] = s.vm[node], s.va[node]
	}
	buses := powerTable{t, t.AddNumbers("p_mw"), t.AddNumbers("q_mvar")}
	tables := append(s.sourceResults(buses), s.shuntResults(buses))
	for _, demand := range circuit.Demands {
		results := s.newPowerTable(demand.Table)
		s.EachDemand(s.Net.Table(demand.Table), func(row, busRow int, power complex128) {
			switch {
			case s.Kind[s.NodeOf[busRow]] != perunit.Dead:
				results.add(row, power)
				buses.add(busRow, perunit.Scale(power, demand.Sign))
			case demand.Sign > 0:
				s.lostLoad += real(power)
			default:
				s.lostGeneration += real(power)
			}
		})
		tables = append(tables, results.Table)
	}
	tables = append([]*table.Table{t}, tables...)
	if !s.ac {
		for _, t := range tables {
			blank(t, "q_mvar")
			blank(t, "vm_pu")
		}
	}
	return tables
}

// blank nulls a column that a DC power flow does not compute.
func blank(t *table.Table, name string) {
	if c := t.Column(name); c != nil {
		for row := range c.Floats {
			c.Floats[row] = math.NaN()
		}
	}
}

func (s *state) shuntResults(buses powerTable) *table.Table {
	results := s.newPowerTable("shunt")
	vm := results.AddNumbers("vm_pu")
	for row, bus := range s.Net.Table("shunt").Floats("bus") {
		if node := s.Node(bus); s.Kind[node] != perunit.Dead {
			vm[row] = s.vm[node]
		}
	}
	s.EachShunt(func(row, busRow int, rated complex128) {
		if s.ac || vm[row] == 0 {
			rated = perunit.Scale(rated, vm[row]*vm[row])
		}
		results.add(row, rated)
		buses.add(busRow, rated)
	})
	return results.Table
}

// sourceResults shares each node's surplus among its sources: active power
// equally among the slacks, reactive power by each one's range.
func (s *state) sourceResults(buses powerTable) []*table.Table {
	type group struct{ count, slacks, minQ, maxQ float64 }
	groups := make(map[int32]group, len(s.Sources))
	for _, source := range s.Sources {
		g := groups[source.Node]
		g.count, g.minQ, g.maxQ = g.count+1, g.minQ+source.MinQ, g.maxQ+source.MaxQ
		if source.Slack {
			g.slacks++
		}
		groups[source.Node] = g
	}
	external, gens := s.newPowerTable("ext_grid"), s.newPowerTable("gen")
	va, vm := gens.AddNumbers("va_degree"), gens.AddNumbers("vm_pu")
	for _, source := range s.Sources {
		if s.Kind[source.Node] == perunit.Dead {
			s.lostGeneration += source.P
			continue
		}
		g, surplus := groups[source.Node], perunit.Scale(s.injection[source.Node]-s.Power[source.Node], s.BaseMVA)
		p, q := source.P, imag(surplus)/g.count
		if source.Slack {
			p += real(surplus) / g.slacks
		}
		if g.count > 1 && g.maxQ != g.minQ {
			q = source.MinQ + (imag(surplus)-g.minQ)/(g.maxQ-g.minQ)*(source.MaxQ-source.MinQ)
		}
		buses.add(source.BusRow, -complex(p, q))
		if source.Table == "ext_grid" {
			external.add(source.Row, complex(p, q))
		} else {
			gens.add(source.Row, complex(p, q))
			vm[source.Row], va[source.Row] = s.vm[source.Node], s.va[source.Node]
		}
	}
	return []*table.Table{external.Table, gens.Table}
}
