package powerflow

import (
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/kernel/table"
)

// end holds a result table's columns for one end of its branches.
type end struct{ p, q, i, vm, va []float64 }

func addFlows(t *table.Table, side string) end {
	return end{p: t.AddNumbers("p_" + side + "_mw"), q: t.AddNumbers("q_" + side + "_mvar")}
}

func (e *end) addVoltages(t *table.Table, side string) {
	e.vm, e.va = t.AddNumbers("vm_"+side+"_pu"), t.AddNumbers("va_"+side+"_degree")
}

// branchTable is a result table with the columns that branches have in common.
type branchTable struct {
	*table.Table
	ends   []end
	pl, ql []float64
}

func (s *state) newBranchTable(name string, sides ...string) *branchTable {
	t := &branchTable{Table: s.newTable(name)}
	for _, side := range sides {
		t.ends = append(t.ends, addFlows(t.Table, side))
	}
	t.pl, t.ql = t.AddNumbers("pl_mw"), t.AddNumbers("ql_mvar")
	for i, side := range sides {
		t.ends[i].i = t.AddNumbers("i_" + side + "_ka")
	}
	for i, side := range sides {
		t.ends[i].addVoltages(t.Table, side)
	}
	return t
}

// drop removes columns that pandapower's table does not have.
func (t *branchTable) drop(names ...string) {
	t.Columns = slices.DeleteFunc(t.Columns, func(c *table.Column) bool { return slices.Contains(names, c.Name) })
}

// flow returns the per-unit power entering a branch at each end, and books it at
// its nodes. A power below noise is only rounding error, and is given as zero.
func (s *state) flow(b *perunit.Branch) (from, to complex128, noise float64) {
	if !b.Active {
		return 0, 0, 0
	}
	if s.ac {
		port := b.TwoPort()
		from, to = port.Flow(s.point.V[b.From], s.point.V[b.To])
		noise = perunit.Noise(port.FT)
	} else {
		susceptance := b.Susceptance()
		p := susceptance * (s.point.Va[b.From] - s.point.Va[b.To] - b.Shift)
		from, to, noise = complex(p, 0), complex(-p, 0), perunit.Noise(complex(0, susceptance))
	}
	s.Injection[b.From] += from
	s.Injection[b.To] += to
	return perunit.Above(from, noise), perunit.Above(to, noise), noise
}

// fill writes one end of a row, and returns the per-unit apparent power there.
func (s *state) fill(e *end, row int, node int32, flow complex128) float64 {
	size := perunit.Abs(flow)
	e.p[row], e.q[row], e.vm[row], e.va[row] = real(flow)*s.BaseMVA, imag(flow)*s.BaseMVA, s.vm[node], s.va[node]
	e.i[row] = size * s.kaPerPU[node]
	return size
}

// twoEnded fills the table of branches that are one to a row, and returns each one's loading.
func (s *state) twoEnded(name, from, to string, loss *complex128) (t *branchTable, loading []float64) {
	t, loading = s.newBranchTable(name, from, to), make([]float64, s.Net.Table(name).Len())
	branches, ratings := s.BranchesOf(name), s.ratings[s.First[name]:]
	var total complex128
	for row := range branches {
		b := &branches[row]
		sFrom, sTo, noise := s.flow(b)
		lost := perunit.Scale(perunit.Above(sFrom+sTo, 2*noise), s.BaseMVA)
		t.pl[row], t.ql[row], total = real(lost), imag(lost), total+lost
		loading[row] = ratings[row].Loading(s.fill(&t.ends[0], row, b.From, sFrom), s.fill(&t.ends[1], row, b.To, sTo), s.vm[b.From], s.vm[b.To])
	}
	*loss += total
	return t, loading
}

func (t *branchTable) addLoading(loading []float64) {
	t.Columns = append(t.Columns, &table.Column{Name: "loading_percent", Floats: loading})
}

func (t *branchTable) addLargerCurrent() []float64 {
	current := t.AddNumbers("i_ka")
	for row := range current {
		current[row] = max(t.ends[0].i[row], t.ends[1].i[row])
	}
	return current
}

func (s *state) branchResults() {
	lines, loading := s.twoEnded("line", "from", "to", &s.Loss)
	current := lines.addLargerCurrent()
	lines.addLoading(loading)
	if s.Options.LineTemperature {
		copy(lines.AddNumbers("r_ohm_per_km"), s.LineResistances())
	}
	trafos, loading := s.twoEnded("trafo", "hv", "lv", &s.Loss)
	trafos.addLoading(loading)
	if s.has("trafo3w") {
		s.threeWindingResults()
	}
	if s.has("impedance") {
		impedances, _ := s.twoEnded("impedance", "from", "to", &s.OtherLoss)
		impedances.drop("vm_from_pu", "va_from_degree", "vm_to_pu", "va_to_degree")
	}
	if s.has("switch") {
		s.switchResults(current, trafos)
	}
	wards := s.powers("xward")
	s.innerResults("xward", wards.Table, func(row, busRow int, power complex128) {
		wards.add(row, power)
		s.buses.add(busRow, power)
	})
}

func (s *state) threeWindingResults() {
	t := s.newBranchTable("trafo3w", circuit.Sides[:]...)
	va, vm, loading := t.AddNumbers("va_internal_degree"), t.AddNumbers("vm_internal_pu"), t.AddNumbers("loading_percent")
	branches, ratings := s.BranchesOf("trafo3w"), s.ratings[s.First["trafo3w"]:]
	var lost complex128
	var noise float64
	for i := range branches {
		b, row, winding := &branches[i], i/3, i%3
		sFrom, sTo, own := s.flow(b)
		node, flow, star := b.To, sTo, b.From
		if winding == 0 {
			node, flow, star, lost, noise = b.From, sFrom, b.To, 0, 0
		}
		size := s.fill(&t.ends[winding], row, node, flow)
		loading[row] = max(loading[row], ratings[i].Loading(size, size, s.vm[node], s.vm[node]))
		vm[row], va[row] = s.vm[star], s.va[star]
		if lost, noise = lost+flow, noise+own; s.ac && winding == 2 {
			mva := perunit.Scale(perunit.Above(lost, noise), s.BaseMVA)
			t.pl[row], t.ql[row], s.Loss = real(mva), imag(mva), s.Loss+mva
		}
	}
}

// innerResults reports the inner bus of extended wards or SSCs, and passes on
// what flows to it from the outer bus.
func (s *state) innerResults(name string, t *table.Table, take func(row, busRow int, power complex128)) {
	va, vm, bus := t.AddNumbers("va_internal_degree"), t.AddNumbers("vm_internal_pu"), s.Net.Table(name).Floats("bus")
	for row, b := range s.BranchesOf(name) {
		flow, _, _ := s.flow(&b)
		take(row, s.BusRow(bus[row]), perunit.Scale(flow, s.BaseMVA))
		vm[row], va[row] = s.vm[b.To], s.va[b.To]
	}
}

// switchResults gives a switch the current of its line or transformer, or of
// its own impedance. That of a switch between fused buses is not known.
func (s *state) switchResults(lineCurrent []float64, trafos *branchTable) {
	switches, t := s.Net.Table("switch"), s.newTable("switch")
	current, loading := addNulls(t, "i_ka"), t.AddNumbers("loading_percent")
	from, to := addFlows(t, "from"), addFlows(t, "to")
	blank(t, "p_from_mw", "q_from_mvar", "p_to_mw", "q_to_mvar")
	for i, b := range s.BranchesOf("switch") {
		row := s.SwitchRows[i]
		sFrom, sTo, _ := s.flow(&b)
		current[row] = max(perunit.Abs(sFrom)*s.kaPerPU[b.From], perunit.Abs(sTo)*s.kaPerPU[b.To])
		sFrom, sTo = perunit.Scale(sFrom, s.BaseMVA), perunit.Scale(sTo, s.BaseMVA)
		from.p[row], from.q[row], to.p[row], to.q[row] = real(sFrom), imag(sFrom), real(sTo), imag(sTo)
		s.OtherLoss += sFrom + sTo
	}
	bus, element, closed, rated := switches.Floats("bus"), switches.Floats("element"), switches.FloatsOr("closed", 1), switches.Floats("in_ka")
	lines, units := s.Net.Table("line"), s.Net.Table("trafo")
	for row, et := range switches.Texts("et") {
		switch {
		case closed[row] == 0:
			current[row] = 0
		case et == "l":
			at, _ := lines.Row(int(element[row]))
			current[row] = lineCurrent[at]
		case et == "t":
			at, _ := units.Row(int(element[row]))
			current[row] = trafos.ends[network.EndAt(units, at, bus[row])].i[at]
		}
		loading[row] = 100 * current[row] / rated[row]
	}
}
