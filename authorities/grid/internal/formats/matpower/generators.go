package matpower

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"capstone/kernel/table"
)

// element is the table and the index that a row of a matrix became.
type element struct {
	table string
	index int
}

func elementsOf(parts ...part) []element {
	elements := make([]element, parts[0].source.rows())
	for _, p := range parts {
		for i, row := range p.rows {
			elements[row] = element{p.Name, p.Index[i]}
		}
	}
	return elements
}

// classify gives each generator its table as MATPOWER's power flow treats it,
// and each bus its voltage set point, which is that of its last generator.
func (c *converter) classify(m *matrix) (tables []string, setPoint map[float64]float64) {
	tables, setPoint = make([]string, m.rows()), map[float64]float64{}
	firstPV := -1
	for row := range tables {
		r := m.row(row)
		at := c.busRow[r[genBus]]
		kind := c.bus.row(at)[busType]
		earlier, shared := setPoint[r[genBus]]
		if tables[row] = "gen"; kind == pq {
			tables[row] = "sgen"
		}
		if r[genStatus] <= 0 || kind != pv && kind != ref {
			continue
		}
		if kind == ref && !shared {
			tables[row] = "ext_grid"
		} else if firstPV < 0 || at < c.busRow[m.row(firstPV)[genBus]] {
			firstPV = row
		}
		if setPoint[r[genBus]] = r[vg]; shared && earlier != r[vg] {
			c.Mention("generators disagree on a voltage, and the last one sets it, as in MATPOWER", fmt.Sprint("bus ", r[genBus]))
		}
	}
	if firstPV >= 0 && !slices.Contains(tables, "ext_grid") {
		tables[firstPV] = "ext_grid"
		c.Warn("no reference bus has a generator in service, so the first PV bus is the slack", fmt.Sprint("bus ", m.row(firstPV)[genBus]))
	}
	return tables, setPoint
}

func (c *converter) addGenerators() error {
	m := c.matrix("gen")
	tables, setPoint := c.classify(m)
	voltage := func(bus, own float64) float64 {
		if shared, ok := setPoint[bus]; ok {
			return shared
		}
		return own
	}
	var parts []part
	for _, name := range []string{"ext_grid", "gen", "sgen"} {
		t := c.part(name, m, func(row int) bool { return tables[row] == name })
		parts = append(parts, t)
		t.nameByRow()
		t.add("bus", table.Integer, from(genBus))
		if name == "ext_grid" {
			t.number("va_degree", func(r []float64) float64 { return c.bus.row(c.busRow[r[genBus]])[va] })
		} else {
			t.number("p_mw", from(pg))
			t.number("sn_mva", from(mBase))
			t.number("scaling", constant(1))
		}
		if name == "sgen" {
			t.number("q_mvar", from(qg))
		} else {
			t.number("vm_pu", func(r []float64) float64 { return voltage(r[genBus], r[vg]) })
		}
		t.number("min_p_mw", from(pMin))
		t.number("max_p_mw", from(pMax))
		t.number("min_q_mvar", from(qMin))
		t.number("max_q_mvar", from(qMax))
		t.flag("controllable", always)
		t.flag("in_service", positive(genStatus))
	}
	c.noteUnusedLimits(m)
	lines, err := c.addDCLines(voltage)
	if err != nil {
		return err
	}
	return c.addCosts(elementsOf(parts...), elementsOf(lines))
}

func (c *converter) noteUnusedLimits(m *matrix) {
	for row := range m.rows() {
		r := m.row(row)
		if m.width > pc2 && r[pc1] != r[pc2] {
			c.Warn("capability curves are not used as limits", fmt.Sprint("gen ", row+1))
		}
		if r[pMin] < 0 && r[pMax] == 0 && (r[qMin] == 0) != (r[qMax] == 0) {
			c.Warn("an optimal power flow does not hold dispatchable loads to a constant power factor", fmt.Sprint("gen ", row+1))
		}
	}
}

func (c *converter) addDCLines(voltage func(bus, own float64) float64) (part, error) {
	m := c.matrix("dcline")
	t := c.part("dcline", m, func(int) bool { return true })
	for row := range m.rows() {
		if r := m.row(row); r[dcStatus] > 0 && (voltage(r[fBus], r[dcVF]) != r[dcVF] || voltage(r[tBus], r[dcVT]) != r[dcVT]) {
			c.Warn("a DC line's end and a generator disagree on a voltage, and the generator sets it", fmt.Sprint("dcline ", row+1))
		}
		if r := m.row(row); r[dcPF] < 0 && (r[loss0] != 0 || r[loss1] != 0) {
			return t, m.errorf(row, dcPF, "a line with losses must send power from F_BUS to T_BUS; swap its ends")
		}
	}
	t.nameByRow()
	t.add("from_bus", table.Integer, from(fBus))
	t.add("to_bus", table.Integer, from(tBus))
	t.number("p_mw", from(dcPF))
	t.number("loss_percent", func(r []float64) float64 { return 100 * r[loss1] })
	t.number("loss_mw", from(loss0))
	t.number("vm_from_pu", func(r []float64) float64 { return voltage(r[fBus], r[dcVF]) })
	t.number("vm_to_pu", func(r []float64) float64 { return voltage(r[tBus], r[dcVT]) })
	for i, name := range []string{"min_p_mw", "max_p_mw", "min_q_from_mvar", "max_q_from_mvar", "min_q_to_mvar", "max_q_to_mvar"} {
		t.number(name, from(dcPMin+i))
	}
	t.flag("in_service", positive(dcStatus))
	return t, nil
}

// cost is one row of gencost or dclinecost.
type cost struct {
	element
	power        string     // "p" or "q"
	coefficients [3]float64 // by degree; a piecewise-linear cost has only its offset
	segments     [][3]float64
}

func (c *converter) addCosts(generators, lines []element) error {
	var costs []cost
	for _, of := range []struct {
		m        *matrix
		elements []element
	}{{c.matrix("gencost"), generators}, {c.matrix("dclinecost"), lines}} {
		m, n := of.m, len(of.elements)
		if m.rows() != 0 && m.rows() != n && (m.rows() != 2*n || m.name != "gencost") {
			return fmt.Errorf("%s: %s has %d rows for %d elements", m.place(-1), m.name, m.rows(), n)
		}
		for row := range m.rows() {
			next := cost{element: of.elements[row%n], power: [...]string{"p", "q"}[row/n]}
			if err := next.read(m, row); err != nil {
				return err
			}
			costs = append(costs, next)
		}
	}
	return c.addCostTables(costs)
}

func (k *cost) read(m *matrix, row int) error {
	r := m.row(row)
	model, n := r[costModel], int(min(r[nCost], float64(m.width)))
	if model != 1 && model != 2 {
		return m.errorf(row, costModel, "%v is not 1 (piecewise linear) or 2 (polynomial)", model)
	}
	count := n * (3 - int(model))
	if float64(n) != r[nCost] || n < 0 || model == 1 && n < 2 || firstCost+count > m.width {
		return m.errorf(row, nCost, "%v does not fit the %d values that follow", r[nCost], m.width-firstCost)
	}
	values := r[firstCost:][:count]
	for i, x := range values {
		switch degree := n - 1 - i; {
		case x-x != 0:
			return m.errorf(row, firstCost+i, "%v is not a finite number", x)
		case model == 2 && degree <= 2:
			k.coefficients[degree] = x
		case model == 2 && x != 0:
			return m.errorf(row, firstCost+i, "a cost of degree %d is not supported; the highest is 2", degree)
		case model == 1 && i >= 2 && i%2 == 0:
			if x <= values[i-2] {
				return m.errorf(row, firstCost+i, "the points must be in order of rising power")
			}
			k.segments = append(k.segments, [3]float64{values[i-2], x, (values[i+1] - values[i-1]) / (x - values[i-2])})
		}
	}
	if model == 1 {
		k.coefficients[0] = values[1] - values[0]*k.segments[0][2]
	}
	return nil
}

func (c *converter) addCostTables(costs []cost) error {
	var polynomial, piecewise []element
	rowOf := map[element]int{}
	for _, k := range costs {
		if _, listed := rowOf[k.element]; k.segments != nil {
			piecewise = append(piecewise, k.element)
		} else if !listed {
			rowOf[k.element], polynomial = len(polynomial), append(polynomial, k.element)
		}
	}
	poly, pwl := c.costTable("poly_cost", polynomial), c.costTable("pwl_cost", piecewise)
	columns := map[string][3][]float64{
		"p": {poly.AddNumbers("cp0_eur"), poly.AddNumbers("cp1_eur_per_mw"), poly.AddNumbers("cp2_eur_per_mw2")},
		"q": {poly.AddNumbers("cq0_eur"), poly.AddNumbers("cq1_eur_per_mvar"), poly.AddNumbers("cq2_eur_per_mvar2")},
	}
	power, points, offset, row := pwl.Add("power_type", table.String).Texts, pwl.Add("points", table.JSON).Texts, pwl.AddNumbers("offset_eur"), 0
	for _, k := range costs {
		if k.segments == nil {
			for degree, x := range k.coefficients {
				columns[k.power][degree][rowOf[k.element]] = x
			}
			continue
		}
		text, err := json.Marshal(k.segments)
		if err != nil {
			return fmt.Errorf("the cost of %s %d: %w", k.table, k.index, err)
		}
		power[row], points[row], offset[row] = k.power, string(text), k.coefficients[0]
		row++
	}
	return nil
}

func (c *converter) costTable(name string, elements []element) *table.Table {
	t := table.New(name, table.Sequence(len(elements)))
	index, et := t.Add("element", table.Integer).Floats, t.Add("et", table.String).Texts
	for row, e := range elements {
		index[row], et[row] = float64(e.index), e.table
	}
	c.net.Tables = append(c.net.Tables, t)
	return t
}
