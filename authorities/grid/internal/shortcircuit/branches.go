package shortcircuit

import (
	"math"
	"math/cmplx"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/table"
)

// branchTable fills a table of branch results, with a row for each element and each set of faults.
type branchTable struct {
	*Study
	*table.Table
	sets []*extremes
}

func (s *Study) newBranchTable(name string, sets []*extremes) branchTable {
	elements := s.Net.Table(name)
	t := branchTable{s, table.New("res_"+name+"_sc", elements.Index), sets}
	if s.ReturnAllCurrents {
		t.Table = table.New(t.Name, table.Sequence(elements.Len()*len(sets)))
		element, bus, buses := t.Add(name, table.Integer).Floats, t.Add("bus", table.Integer).Floats, s.Net.Table("bus")
		for row := range element {
			element[row], bus[row] = float64(elements.Index[row/len(sets)]), float64(buses.Index[s.Buses[row%len(sets)]])
		}
	}
	return t
}

// quantity gives a value at a terminal, which lies at this node and has voltage v.
type quantity func(t *terminal, node int32, v complex128) float64

// fill adds a column. An element with two ends gets the larger value, or in the minimum case the smaller.
func (t branchTable) fill(field string, value quantity, ends ...func(row int) End) []float64 {
	cells := t.AddNumbers(field)
	for cell := range cells {
		row, set := cell/len(t.sets), t.sets[cell%len(t.sets)]
		cells[cell] = math.NaN()
		for i, endOf := range ends {
			end := endOf(row)
			if end == NoEnd || set == nil || !t.Branches[end.Branch()].Active {
				continue
			}
			node, v := t.NodeAt(end), complex128(0)
			if set.voltages != nil {
				v = set.voltages[t.pattern.Pos[node]]
			}
			if x := value(&set.ends[end], node, v); i == 0 || (x < cells[cell]) == (t.Case == "min") {
				cells[cell] = study.Denoised(x)
			}
		}
	}
	return cells
}

// degrees returns a phasor's angle as its node sees it, or zero for what is only rounding error.
func (s *Study) degrees(z complex128, node int32) float64 {
	if perunit.SquaredAbs(z) < 1e-20 {
		return 0
	}
	if s.lag != nil {
		z *= s.lag[node]
	}
	return cmplx.Phase(z) * 180 / math.Pi
}

func (t branchTable) initial(at *terminal, node int32, _ complex128) float64 {
	return math.Sqrt(at.size) * t.BaseKA(node)
}

// fillDuties adds ip and ith, if they were asked for.
func (t branchTable) fillDuties(side string, ends ...func(int) End) {
	if t.Ip {
		t.fill("ip_"+side+"ka", func(at *terminal, node int32, _ complex128) float64 { return math.Sqrt(at.peak) * t.BaseKA(node) }, ends...)
	}
	if t.Ith {
		t.fill("ith_"+side+"ka", func(at *terminal, node int32, _ complex128) float64 { return math.Sqrt(at.heat) * t.BaseKA(node) }, ends...)
	}
}

func (t branchTable) fillSide(side string, end func(int) End, voltages bool) {
	t.fill("ikss_"+side+"_ka", t.initial, end)
	if t.Fault == threePhase {
		t.fill("ikss_"+side+"_degree", func(at *terminal, node int32, _ complex128) float64 { return t.degrees(at.current, node) }, end)
	}
	if voltages {
		t.fill("p_"+side+"_mw", func(at *terminal, _ int32, _ complex128) float64 { return at.p * t.BaseMVA }, end)
		t.fill("q_"+side+"_mvar", func(at *terminal, _ int32, _ complex128) float64 { return at.q * t.BaseMVA }, end)
		t.fill("vm_"+side+"_pu", func(_ *terminal, _ int32, v complex128) float64 { return perunit.Abs(v) }, end)
		t.fill("va_"+side+"_degree", func(_ *terminal, node int32, v complex128) float64 { return t.degrees(v, node) }, end)
	}
}

// branchTables returns the branch results: of one set of extremes, or of a set for each fault.
func (s *Study) branchTables(sets []*extremes) (tables []*table.Table) {
	voltages := s.knowsVoltages()
	for _, kind := range []struct {
		name  string
		sides []string
	}{{"line", []string{"from", "to"}}, {"trafo", []string{"hv", "lv"}}, {"trafo3w", circuit.Sides[:]}, {"impedance", []string{"from", "to"}}} {
		if s.Net.Table(kind.name).Len() == 0 {
			continue
		}
		t, first := s.newBranchTable(kind.name, sets), s.First[kind.name]
		var ends []func(int) End
		for side := range kind.sides {
			ends = append(ends, func(row int) End {
				if kind.name == "trafo3w" {
					return End(2*(first+3*row+side) + min(side, 1))
				}
				return End(2*(first+row) + side)
			})
		}
		oneLevel := kind.name == "line"
		if oneLevel {
			t.fill("ikss_ka", t.initial, ends...)
			t.fillDuties("", ends...)
		}
		for side, name := range kind.sides {
			if t.fillSide(name, ends[side], voltages); !oneLevel {
				t.fillDuties(name+"_", ends[side])
			}
		}
		tables = append(tables, t.Table)
	}
	if s.Net.Table("switch").Len() > 0 {
		tables = append(tables, s.switchTable(sets))
	}
	return tables
}

func (s *Study) switchTable(sets []*extremes) *table.Table {
	switches, t, ends := s.Net.Table("switch"), s.newBranchTable("switch", sets), s.SwitchEnds()
	end := func(row int) End { return ends[row] }
	current := t.fill("ikss_ka", t.initial, end)
	t.fillDuties("", end)
	closed, rated, loading := switches.FloatsOr("closed", 1), switches.Floats("in_ka"), t.AddNumbers("loading_percent")
	for cell := range current {
		if closed[cell/len(sets)] == 0 {
			current[cell] = 0
		}
		loading[cell] = 100 * current[cell] / rated[cell/len(sets)]
	}
	return t.Table
}
