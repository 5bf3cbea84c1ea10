package powerflow

import (
	"math"
	"math/cmplx"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
	"capstone/kernel/table"
)

// powerTable is a result table with p_mw and q_mvar.
type powerTable struct {
	*table.Table
	p, q []float64
}

// powers returns the result table of a table of equipment, starting it if need be.
func (s *state) powers(name string) powerTable {
	if t := table.Find(s.Tables, "res_"+name); t != nil {
		return powerTable{t, t.Floats("p_mw"), t.Floats("q_mvar")}
	}
	t := s.newTable(name)
	return powerTable{t, t.AddNumbers("p_mw"), t.AddNumbers("q_mvar")}
}

func (t *powerTable) add(row int, s complex128) {
	t.p[row] += real(s)
	t.q[row] += imag(s)
}

func (s *state) busResults() {
	t := s.newTable("bus")
	vm, va := t.AddNumbers("vm_pu"), t.AddNumbers("va_degree")
	for row, node := range s.NodeOf {
		vm[row], va[row] = s.vm[node], s.va[node]
	}
	s.buses = powerTable{t, t.AddNumbers("p_mw"), t.AddNumbers("q_mvar")}
}

// consume books power, in MVA, that equipment takes from a bus.
func (s *state) consume(busRow int, power complex128) {
	s.buses.add(busRow, power)
	s.balance[s.NodeOf[busRow]] += power
}

// atVoltage returns what an admittance takes, from what it takes at 1 p.u.
func (s *state) atVoltage(node int32, rated complex128) complex128 {
	switch {
	case s.Kind[node] == perunit.Dead:
		return 0
	case s.ac:
		return perunit.Scale(rated, s.vm[node]*s.vm[node])
	}
	return rated
}

func (s *state) demandResults() {
	shares := s.LoadShares()
	for _, demand := range circuit.Demands {
		results, given := s.powers(demand.Table), s.point.Demands[demand.Table]
		followsVoltage := demand.Table == "load" && s.ac && len(s.ZIP) > 0
		s.EachDemand(s.Net.Table(demand.Table), func(row, busRow int, power complex128) {
			node := s.NodeOf[busRow]
			switch {
			case s.Kind[node] == perunit.Dead:
				load, generation := demand.Split(real(power))
				s.LostLoadMW, s.LostGenerationMW = s.LostLoadMW+load, s.LostGenerationMW+generation
				return
			case given != nil && !cmplx.IsNaN(given[row]):
				power = given[row]
			case followsVoltage:
				power += shares(row, power).Change(s.vm[node])
			}
			results.add(row, power)
			s.consume(busRow, perunit.Scale(power, demand.Sign))
		})
	}
	for _, name := range circuit.Admittances {
		t, results := s.Net.Table(name), s.powers(name)
		vm := results.AddNumbers("vm_pu")
		for row, bus := range t.Floats("bus") {
			if at := s.vm[s.Node(bus)]; !math.IsNaN(at) {
				vm[row] = at
			}
		}
		s.EachAdmittance(t, func(row, busRow int, rated complex128) {
			power := s.atVoltage(s.NodeOf[busRow], rated)
			results.add(row, power)
			s.consume(busRow, power)
		})
	}
	s.EachStarLoss(func(node int32, y complex128) {
		s.balance[node] += s.atVoltage(node, perunit.Scale(cmplx.Conj(y), s.BaseMVA))
	})
}
