package network

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"capstone/kernel/table"
)

// Validate reports every dangling reference and impossible value, as Problems.
// Equipment that is out of service only needs sound references.
func (n *Network) Validate() error {
	if !(n.SnMVA > 0 && n.FHz > 0 && finite(n.SnMVA+n.FHz)) {
		return fmt.Errorf("sn_mva (%v) and f_hz (%v) must be above zero", n.SnMVA, n.FHz)
	}
	var problems Problems
	for _, r := range rules {
		if t := n.Table(r.table); t.Len() > 0 {
			c := checker{net: n, t: t, on: InService(t)}
			c.apply(&r)
			slices.SortStableFunc(c.problems, func(a, b Problem) int { return cmp.Compare(a.Index, b.Index) })
			// One fault in a cell can break several rules; the first says it best.
			problems = append(problems, slices.CompactFunc(c.problems, func(a, b Problem) bool { return a.Index == b.Index && a.Field == b.Field })...)
		}
	}
	return problems.Err()
}

// checker collects the problems of one table.
type checker struct {
	net      *Network
	t        *table.Table
	on       []float64
	problems Problems
}

func (c *checker) report(row int, field, format string, args ...any) {
	if c.on[row] != 0 {
		c.problems.Add(c.t, row, field, format, args...)
	}
}

func finite(x float64) bool { return !math.IsNaN(x - x) }

func exists(t *table.Table, index float64) bool {
	_, ok := t.Row(int(index))
	return ok && index == math.Trunc(index)
}

func (c *checker) apply(r *rule) {
	c.uniqueIndex()
	buses := c.net.Table("bus")
	for _, field := range BusFields(r.table) {
		for row, bus := range c.t.Floats(field) {
			if math.IsNaN(bus) {
				c.problems.Add(c.t, row, field, "a bus index is required")
			} else if !exists(buses, bus) {
				c.problems.Add(c.t, row, field, "there is no bus %v", bus)
			}
		}
	}
	const notFinite, notPositive = "%v is not a finite number", "%v is not above zero"
	c.require(slices.Concat(r.finite, r.positive))
	c.given(slices.Concat(r.finite, r.positive, r.optional), finite, notFinite)
	c.given(slices.Concat(r.positive, r.factors), func(x float64) bool { return x > 0 }, notPositive)
	c.given(r.nonNegative, func(x float64) bool { return x >= 0 && finite(x) }, "%v is not a finite number from zero up")
	c.given([]string{"in_service", "closed", "slack"}, finite, notFinite)
	for _, fields := range r.ordered {
		c.pairs(fields[0], fields[1], func(low, high float64) bool { return low > high }, "%v is above "+fields[1]+" (%v)")
	}
	for _, fields := range r.impedances {
		c.pairs(fields[1], fields[0], func(x, r float64) bool { return x == 0 && r == 0 }, "is %v and "+fields[0]+" is %v: a branch needs an impedance; join buses with a switch")
	}
	if r.more != nil {
		r.more(c)
	}
}

func (c *checker) uniqueIndex() {
	for row, index := range c.t.Index {
		if at, _ := c.t.Row(index); at != row {
			c.problems.Add(c.t, row, "index", "another row has the same index")
		}
	}
}

func (c *checker) require(fields []string) {
	for _, field := range fields {
		for row, x := range c.t.Floats(field) {
			if math.IsNaN(x) {
				c.report(row, field, "a number is required")
			}
		}
	}
}

// given checks the cells that are not null. Text where a number belongs would
// otherwise pass as null, and take a default.
func (c *checker) given(fields []string, ok func(float64) bool, complaint string) {
	for _, field := range fields {
		column := c.t.Column(field)
		if column == nil {
			continue
		}
		for row, text := range column.Texts {
			if !Blank(text) {
				c.report(row, field, "is the text %q", text)
			}
		}
		for row, x := range column.Floats {
			if !math.IsNaN(x) && !ok(x) {
				c.report(row, field, complaint, x)
			}
		}
	}
}

// pairs reports the first field of each row whose two values are bad together.
func (c *checker) pairs(field, other string, bad func(a, b float64) bool, complaint string) {
	if c.t.Column(field) == nil || c.t.Column(other) == nil {
		return
	}
	others := c.t.Floats(other)
	for row, x := range c.t.Floats(field) {
		if bad(x, others[row]) {
			c.report(row, field, complaint, x, others[row])
		}
	}
}

// Blank reports whether a text cell is null. pandas turns nulls into these
// words when it fills a column of strings.
func Blank(text string) bool { return text == "" || text == "nan" || text == "None" || text == "<NA>" }
