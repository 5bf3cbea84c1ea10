package timeseries

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// envelope is the worst, over the steps, of one table of contingency.ac. The
// order in which steps and parts are added makes no difference.
type envelope struct {
	*table.Table
	bounds []*bound
	// violating and diverged count steps for each row.
	violating, diverged []int
}

// bound is one column's extreme for each row.
type bound struct {
	prefix, column string
	sign           float64 // -1 for the lowest
	marks          []mark
}

type mark struct {
	value        float64
	step, outage int
}

// offer keeps the worse mark, and of two equals the earlier.
func (b *bound) offer(row int, m mark) {
	old := &b.marks[row]
	if b.sign*m.value > b.sign*old.value || m.value == old.value && m.step < old.step || math.IsNaN(old.value) && !math.IsNaN(m.value) {
		*old = m
	}
}

func newEnvelopes(net *network.Network, outages *table.Table) (envelopes []*envelope) {
	add := func(t *table.Table, bounds ...*bound) {
		for _, b := range bounds {
			b.marks = slices.Repeat([]mark{{value: math.NaN()}}, t.Len())
		}
		if t.Len() > 0 {
			envelopes = append(envelopes, &envelope{t, bounds, make([]int, t.Len()), make([]int, t.Len())})
		}
	}
	add(outages, &bound{"max_loading", "max_loading_percent", 1, nil}, &bound{"min_vm", "min_vm_pu", -1, nil}, &bound{"max_vm", "max_vm_pu", 1, nil})
	for _, kind := range network.RatedBranches {
		add(table.New("res_"+kind+"_worst", net.Table(kind).Index), &bound{"max", "max_loading_percent", 1, nil})
	}
	add(table.New("res_bus_worst", net.Table("bus").Index), &bound{"min", "min_vm_pu", -1, nil}, &bound{"max", "max_vm_pu", 1, nil})
	return envelopes
}

func (e *envelope) add(o *study.Outcome, step int) {
	t := table.Find(o.Tables, e.Name)
	if t == nil { // the base case has no solution
		return
	}
	for _, b := range e.bounds {
		outages := t.FloatsOr(b.prefix+"_outage", 0)
		for row, value := range t.Floats(b.column) {
			b.offer(row, mark{value, step, int(outages[row])})
		}
	}
	violations := t.Floats("violation_count")
	for row, status := range t.Texts("status") {
		if violations[row] > 0 {
			e.violating[row]++
		} else if status == protocol.OutageDiverged {
			e.diverged[row]++
		}
	}
}

// code writes the envelope to a part, or adds that of a part.
func (e *envelope) code(c *batch.Coder) {
	c.Expect(e.Len())
	for row := range e.Len() {
		violating, diverged := e.violating[row], e.diverged[row]
		if c.Ints(&violating, &diverged); c.Reading {
			e.violating[row], e.diverged[row] = e.violating[row]+violating, e.diverged[row]+diverged
		}
		for _, b := range e.bounds {
			m := b.marks[row]
			c.Floats(&m.value)
			c.Ints(&m.step, &m.outage)
			b.offer(row, m)
		}
	}
}

func (e *envelope) finish(hours float64) *table.Table {
	ofOutages := e.Name == "res_outage"
	for _, b := range e.bounds {
		values, steps, outages := e.AddNumbers(b.column), batch.AddIntegers(e.Table, b.prefix+"_step"), make([]float64, e.Len())
		if !ofOutages {
			outages = batch.AddIntegers(e.Table, b.prefix+"_outage")
		}
		for row, m := range b.marks {
			if values[row] = m.value; !math.IsNaN(m.value) {
				steps[row], outages[row] = float64(m.step), float64(m.outage)
			}
		}
	}
	addHours := func(name string, steps []int) {
		for row, column := 0, e.AddNumbers(name); row < len(column); row++ {
			column[row] = float64(steps[row]) * hours
		}
	}
	if addHours("violation_h", e.violating); ofOutages {
		addHours("non_converged_h", e.diverged)
	}
	return e.Table
}
