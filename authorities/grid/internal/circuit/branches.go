package circuit

import (
	"cmp"
	"math"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
)

// branchTables lists the tables whose rows are branches, in the order of
// Branches. Each row is one branch, in service or not, except that a trafo3w is
// three (hv to star, star to mv, star to lv) and only SwitchRows are any.
var branchTables = []string{"line", "trafo", "trafo3w", "impedance", "tcsc", "xward", "ssc", "switch"}

func (c *Circuit) count(name string) int {
	switch name {
	case "trafo3w":
		return 3 * c.Net.Table(name).Len()
	case "switch":
		return len(c.SwitchRows)
	}
	return c.Net.Table(name).Len()
}

// BranchesOf returns the branches of one of branchTables.
func (c *Circuit) BranchesOf(name string) []perunit.Branch {
	return c.Branches[c.First[name]:][:c.count(name)]
}

// BranchesAt returns the positions in Branches of a row of one of branchTables.
func (c *Circuit) BranchesAt(name string, row int) []int {
	first := c.First[name]
	switch name {
	case "trafo3w":
		return []int{first + 3*row, first + 3*row + 1, first + 3*row + 2}
	case "switch":
		for i, at := range c.SwitchRows {
			if at == row {
				return []int{first + i}
			}
		}
		return nil
	}
	return []int{first + row}
}

// Element returns the table and row that a branch stands for.
func (c *Circuit) Element(branch int) (name string, row int) {
	for _, candidate := range branchTables {
		if first := c.First[candidate]; first <= branch {
			name, row = candidate, branch-first
		}
	}
	switch name {
	case "trafo3w":
		row /= 3
	case "switch":
		row = c.SwitchRows[row]
	}
	return name, row
}

func (c *Circuit) addBranches() {
	total := 0
	for _, name := range branchTables {
		c.First[name] = total
		total += c.count(name)
	}
	c.Branches = make([]perunit.Branch, total)
	c.addLines()
	c.addTransformers()
	c.addThreeWindings()
	c.addImpedances()
	c.addSeriesCapacitors()
	c.addInnerBranches("xward")
	c.addInnerBranches("ssc")
	c.addSwitchImpedances()
}

func (c *Circuit) addLines() {
	t, branches := c.Net.Table("line"), c.BranchesOf("line")
	from, to, length := t.Floats("from_bus"), t.Floats("to_bus"), t.Floats("length_km")
	r, x, capacitance := c.LineResistances(), t.Floats("x_ohm_per_km"), t.Floats("c_nf_per_km")
	g, parallel := column(t, "g_us_per_km", 0), column(t, "parallel", 1)
	for row, on := range network.InService(t) {
		b := &branches[row]
		b.From, b.To, b.Ratio, b.Active = c.Node(from[row]), c.Node(to[row]), 1, on != 0
		if b.Active && math.IsNaN(r[row]) {
			c.problems.Add(t, row, "temperature_degree_celsius", "a number is required to consider line temperature")
		}
		c.ModelLine(b, complex(r[row], x[row]), g.at(row), capacitance[row], length[row], parallel.at(row))
		// A line to a bus that is out of service stays charged from its other end.
		if fromOff, toOff := c.Kind[b.From] == perunit.Dead, c.Kind[b.To] == perunit.Dead; b.Active && fromOff && !toOff {
			b.From = c.addNode(b.From)
		} else if b.Active && toOff && !fromOff {
			b.To = c.addNode(b.To)
		}
	}
}

// ModelLine sets a branch's π section from a line's ohms, microsiemens and nanofarads per km.
func (c *Circuit) ModelLine(b *perunit.Branch, ohms complex128, microsiemens, nanofarads, km, parallel float64) {
	perOhm := c.BaseOhm(b.From) * parallel
	b.Z = perunit.Scale(ohms, km/perOhm)
	b.YFrom = perunit.Scale(complex(microsiemens*1e-6, 2*math.Pi*c.Net.FHz*nanofarads*1e-9), perOhm*km/2)
	b.YTo = b.YFrom
}

// LineResistances returns each line's resistance in ohm/km, which is given at 20 °C.
func (c *Circuit) LineResistances() []float64 {
	t := c.Net.Table("line")
	r := t.Floats("r_ohm_per_km")
	if !c.Options.LineTemperature {
		return r
	}
	hot, celsius, alpha := make([]float64, len(r)), t.Floats("temperature_degree_celsius"), column(t, "alpha", 0.004)
	for row := range hot {
		hot[row] = r[row] * (1 + alpha.at(row)*(celsius[row]-20))
	}
	return hot
}

func (c *Circuit) addImpedances() {
	t, branches := c.Net.Table("impedance"), c.BranchesOf("impedance")
	from, to, sn := t.Floats("from_bus"), t.Floats("to_bus"), t.Floats("sn_mva")
	rft, xft, rtf, xtf := t.Floats("rft_pu"), t.Floats("xft_pu"), t.Floats("rtf_pu"), t.Floats("xtf_pu")
	gf, bf, gt, bt := column(t, "gf_pu", 0), column(t, "bf_pu", 0), column(t, "gt_pu", 0), column(t, "bt_pu", 0)
	for row, on := range network.InService(t) {
		base := c.BaseMVA / sn[row]
		b := perunit.Branch{
			From: c.Node(from[row]), To: c.Node(to[row]), Ratio: 1, Active: on != 0, Z: perunit.Scale(complex(rft[row], xft[row]), base),
			YFrom: perunit.Scale(complex(gf.at(row), bf.at(row)), 1/base), YTo: perunit.Scale(complex(gt.at(row), bt.at(row)), 1/base),
		}
		if !math.IsNaN(rtf[row]) {
			b.ZAsym += complex((rtf[row]-rft[row])*base, 0)
		}
		if !math.IsNaN(xtf[row]) {
			b.ZAsym += complex(0, (xtf[row]-xft[row])*base)
		}
		branches[row] = b
	}
}

// addInnerBranches joins each row's bus to a new node, behind its impedance.
func (c *Circuit) addInnerBranches(name string) {
	t, branches := c.Net.Table(name), c.BranchesOf(name)
	bus, r, x := t.Floats("bus"), t.Floats("r_ohm"), t.Floats("x_ohm")
	for row, on := range network.InService(t) {
		at := c.Node(bus[row])
		branches[row] = perunit.Branch{From: at, To: c.addNode(at), Z: perunit.Scale(complex(r[row], x[row]), 1/c.BaseOhm(at)), Ratio: 1, Active: on != 0}
	}
}

func (c *Circuit) addSwitchImpedances() {
	t, branches := c.Net.Table("switch"), c.BranchesOf("switch")
	bus, element, z := t.Floats("bus"), t.Floats("element"), t.Floats("z_ohm")
	rx := cmp.Or(c.Options.SwitchRX, 2)
	for i, row := range c.SwitchRows {
		from := c.Node(bus[row])
		x := z[row] / c.BaseOhm(from) / math.Hypot(1, rx)
		branches[i] = perunit.Branch{From: from, To: c.Node(element[row]), Z: complex(rx*x, x), Ratio: 1, Active: true}
	}
}
