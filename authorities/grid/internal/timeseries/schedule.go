package timeseries

import (
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
)

// unit is one supplied element. Its injection at a step is
//
//	(p·value[pColumn] + j·q·value[qColumn]) · value[factorColumn] · the factor of its kind,
//
// where a column of -1 gives 1.
type unit struct {
	member
	node                           int32
	p, q                           float64
	pColumn, qColumn, factorColumn int
	// before is its injection in the network as it stands, and perMW that for 1 MW of its p_mw.
	before complex128
	perMW  float64
}

func (u *unit) at(values []float64, common float64) complex128 {
	p, q := u.p, u.q
	if u.factorColumn >= 0 {
		common *= values[u.factorColumn]
	}
	if u.pColumn >= 0 {
		p *= values[u.pColumn]
	}
	if u.qColumn >= 0 {
		q *= values[u.qColumn]
	}
	return complex(p*common, q*common)
}

// schedule is a profile applied to a circuit.
type schedule struct {
	c      *circuit.Circuit
	rows   [][]float64
	units  []unit
	common [][]float64 // by kind, then by step
	// fixed is each node's injection without the units.
	fixed         []complex128
	loadMW, level []float64
}

func newSchedule(c *circuit.Circuit, p *profile) (*schedule, error) {
	s := &schedule{c: c, rows: p.rows, fixed: slices.Clone(c.Power), loadMW: make([]float64, len(p.rows)), level: make([]float64, len(p.rows))}
	s.listUnits()
	place := make(map[member]*unit, len(s.units))
	for i := range s.units {
		place[s.units[i].member] = &s.units[i]
	}
	for column, t := range p.targets {
		for _, m := range t.members {
			if m.row < 0 {
				if err := s.scaleKind(m.kind, p, column); err != nil {
					return nil, err
				}
			} else if u := place[m]; u != nil { // one that is out of service or unsupplied stays so
				if other := u.follow(t, column); other >= 0 {
					return nil, study.BadOptions("profile: the columns %q and %q set the same quantity", p.headers[other], p.headers[column])
				}
			}
		}
	}
	return s, nil
}

// follow ties a quantity to a column, and returns the column that it followed before, or -1.
func (u *unit) follow(t target, column int) (before int) {
	switch t.quantity {
	case active:
		before, u.pColumn, u.p = u.pColumn, column, u.perMW*t.scale
	case reactive:
		before, u.qColumn, u.q = u.qColumn, column, u.perMW*t.scale
	default:
		before, u.factorColumn = u.factorColumn, column
	}
	return before
}

func (s *schedule) listUnits() {
	c := s.c
	for k, kind := range kinds {
		s.common = append(s.common, slices.Repeat([]float64{1}, len(s.rows)))
		scaling, sign := c.Net.Table(kind).FloatsOr("scaling", 1), 1.0
		add := func(row, busRow int, power complex128) {
			if node := c.NodeOf[busRow]; c.Kind[node] != perunit.Dead {
				before := perunit.Scale(power, sign/c.BaseMVA)
				s.units = append(s.units, unit{member{k, row}, node, real(before), imag(before), -1, -1, -1, before, sign * scaling[row] / c.BaseMVA})
				s.fixed[node] -= before
			}
		}
		if i := slices.IndexFunc(circuit.Demands, func(d circuit.Demand) bool { return d.Table == kind }); i >= 0 {
			sign = -circuit.Demands[i].Sign
			c.EachDemand(c.Net.Table(kind), add)
		}
		for _, source := range c.Sources {
			if source.Table == kind {
				add(source.Row, source.BusRow, complex(source.P, 0))
			}
		}
	}
}

// scaleKind applies a column to a whole table. A power is the table's total, shared as in the network.
func (s *schedule) scaleKind(kind int, p *profile, column int) error {
	scale := p.targets[column].scale
	if p.targets[column].quantity == active {
		total := 0.0
		for _, u := range s.units {
			if u.kind == kind && u.perMW < 0 {
				total -= real(u.before) * s.c.BaseMVA
			} else if u.kind == kind {
				total += real(u.before) * s.c.BaseMVA
			}
		}
		if total == 0 {
			return study.BadOptions("profile: the column %q cannot be shared out, because every %s is at zero", p.headers[column], kinds[kind])
		}
		scale /= total
	}
	for step, values := range s.rows {
		s.common[kind][step] *= scale * values[column]
	}
	return nil
}

// weigh finds the load and the level of some steps.
func (s *schedule) weigh(from, to int) error {
	for step := from; step < to; step++ {
		var sums [4]float64 // by kind
		for i := range s.units {
			u := &s.units[i]
			sums[u.kind] += real(u.at(s.rows[step], s.common[u.kind][step]))
		}
		s.loadMW[step], s.level[step] = -sums[0]*s.c.BaseMVA, -(sums[0] + sums[1] + sums[3])
	}
	return nil
}

func (s *schedule) Steps() int             { return len(s.rows) }
func (s *schedule) Level(step int) float64 { return s.level[step] }

func (s *schedule) Fill(steps *[lanes.Width]int, position []int32, power []lanes.Phasors) {
	for node, at := range position {
		if int(at) < len(power) {
			power[at].Fill(s.fixed[node])
		}
	}
	var rows [lanes.Width][]float64
	var common [4]lanes.Reals
	for lane, step := range steps {
		rows[lane] = s.rows[step]
		for kind := range common {
			common[kind][lane] = s.common[kind][step]
		}
	}
	for i := range s.units {
		u := &s.units[i]
		if at := position[u.node]; int(at) < len(power) {
			sum, factors := &power[at], &common[u.kind]
			for lane := range lanes.Width {
				sum.Set(lane, sum.At(lane)+u.at(rows[lane], factors[lane]))
			}
		}
	}
}

func (s *schedule) Circuit(step int) *circuit.Circuit {
	c, shares := s.c.Clone(), s.c.LoadShares()
	for i := range s.units {
		u := &s.units[i]
		change := u.at(s.rows[step], s.common[u.kind][step]) - u.before
		if c.Power[u.node] += change; kinds[u.kind] != "load" {
			continue
		}
		if zip := shares(u.row, change); zip.I != 0 || zip.Z != 0 {
			zip.Node = u.node
			c.ZIP = append(c.ZIP, zip)
		}
	}
	return c
}
