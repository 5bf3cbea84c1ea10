package timeseries

import (
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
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
	// In a three-phase series a unit is one phase, from 1, with this share of its element's power.
	phase int
	share complex128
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
	// clipped is set if limits apply to each step's powers. The circuit then has none applied.
	clipped *circuit.Options
}

// newBalanced returns the schedule of a balanced study.
func newBalanced(net *network.Network, settings protocol.ACSettings, p *profile) (*schedule, error) {
	c, err := batch.Build(net, settings)
	if err != nil {
		return nil, err
	}
	var clipped *circuit.Options
	if free := c.Options; c.Clips() {
		clipped, free.ClipP, free.ClipQ = &c.Options, false, false
		c, _ = circuit.Build(net, free) // it has just been built
	}
	s, err := newSchedule(c, p, (*schedule).listUnits)
	if err == nil {
		s.clipped = clipped
	}
	return s, err
}

// newSchedule takes a function that lists the units, with those of an element next to each other.
func newSchedule(c *circuit.Circuit, p *profile, listUnits func(*schedule)) (*schedule, error) {
	s := &schedule{c: c, rows: p.rows, fixed: slices.Clone(c.Power), loadMW: make([]float64, len(p.rows)), level: make([]float64, len(p.rows))}
	for range kinds {
		s.common = append(s.common, slices.Repeat([]float64{1}, len(s.rows)))
	}
	listUnits(s)
	place := make(map[member][]unit, len(s.units))
	for i, u := range s.units {
		place[u.member] = s.units[i-len(place[u.member]) : i+1]
	}
	for column, t := range p.targets {
		for _, m := range t.members {
			if m.row < 0 {
				if err := s.scaleKind(m.kind, p, column); err != nil {
					return nil, err
				}
			}
			for i := range place[m] { // one that is out of service or unsupplied stays so
				if u := &place[m][i]; t.phase > 0 && u.phase == 0 {
					return nil, study.BadOptions("profile: the column %q sets one phase, which needs %s", p.headers[column], protocol.ThreePhaseSeriesID)
				} else if other := u.follow(t, column); other >= 0 {
					return nil, study.BadOptions("profile: the columns %q and %q set the same quantity", p.headers[other], p.headers[column])
				}
			}
		}
	}
	return s, nil
}

// follow ties a quantity to a column, and returns the column that it followed before, or -1.
func (u *unit) follow(t target, column int) (before int) {
	share := u.share
	if t.phase > 0 {
		share = 1 + 1i
	}
	switch {
	case t.phase > 0 && t.phase != u.phase:
		return -1
	case t.quantity == active:
		before, u.pColumn, u.p = u.pColumn, column, u.perMW*t.scale*real(share)
	case t.quantity == reactive:
		before, u.qColumn, u.q = u.qColumn, column, u.perMW*t.scale*imag(share)
	default:
		before, u.factorColumn = u.factorColumn, column
	}
	return before
}

func (s *schedule) listUnits() {
	c := s.c
	for k, kind := range kinds {
		scaling, sign := c.Net.Table(kind).FloatsOr("scaling", 1), 1.0
		add := func(row, busRow int, power complex128) {
			if node := c.NodeOf[busRow]; c.Kind[node] != perunit.Dead {
				before := perunit.Scale(power, sign/c.BaseMVA)
				s.units = append(s.units, unit{member{k, row}, node, real(before), imag(before), -1, -1, -1, before, sign * scaling[row] / c.BaseMVA, 0, 1 + 1i})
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
			if covers(kind, u.kind) && u.perMW < 0 {
				total -= real(u.before) * s.c.BaseMVA
			} else if covers(kind, u.kind) {
				total += real(u.before) * s.c.BaseMVA
			}
		}
		if total == 0 {
			return study.BadOptions("profile: the column %q cannot be shared out, because every %s is at zero", p.headers[column], kinds[kind])
		}
		scale /= total
	}
	for other, common := range s.common {
		for step := 0; step < len(common) && covers(kind, other); step++ {
			common[step] *= scale * s.rows[step][column]
		}
	}
	return nil
}

// weigh finds the load and the level of a step.
func (s *schedule) weigh(step int) {
	var sums [families]float64
	for i := range s.units {
		u := &s.units[i]
		sums[u.kind%families] += real(u.at(s.rows[step], s.common[u.kind][step]))
	}
	load, sgen, storage := sums[0], sums[1], sums[3]
	s.loadMW[step], s.level[step] = -load*s.c.BaseMVA, -(load + sgen + storage)
}

func (s *schedule) Steps() int             { return len(s.rows) }
func (s *schedule) Level(step int) float64 { return s.level[step] }

// across returns the profile's row and each kind's factor for the step in each lane.
func (s *schedule) across(steps *[lanes.Width]int) (rows [lanes.Width][]float64, common [families + 2]lanes.Reals) {
	for lane, step := range steps {
		rows[lane] = s.rows[step]
		for kind := range common {
			common[kind][lane] = s.common[kind][step]
		}
	}
	return rows, common
}

func (s *schedule) Fill(steps *[lanes.Width]int, position []int32, power []lanes.Phasors) {
	for node, at := range position {
		if int(at) < len(power) {
			power[at].Fill(s.fixed[node])
		}
	}
	rows, common := s.across(steps)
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
	if s.clipped != nil {
		c, _ := circuit.Build(s.network(step), *s.clipped) // only powers differ from the network that was built
		return c
	}
	c, appendShares := s.c.Clone(), s.c.ShareAppender()
	for i := range s.units {
		u := &s.units[i]
		change := u.at(s.rows[step], s.common[u.kind][step]) - u.before
		c.Power[u.node] += change
		if kinds[u.kind] == "load" {
			c.ZIP = appendShares(c.ZIP, u.row, u.node, change)
		}
	}
	return c
}

// network returns the network with a step's powers in its tables, so that an outage takes out what is there then.
func (s *schedule) network(step int) *network.Network {
	net, columns := s.c.Net, map[[2]string][]float64{}
	set := func(u *unit, name string, value float64) {
		key := [2]string{kinds[u.kind], name}
		if columns[key] == nil {
			columns[key] = slices.Clone(net.Table(key[0]).FloatsOr(name, 0))
			net = net.With(key[0], &table.Column{Name: name, Floats: columns[key]})
		}
		columns[key][u.row] = value / u.perMW
	}
	for i := range s.units {
		u := &s.units[i]
		switch power := u.at(s.rows[step], s.common[u.kind][step]); {
		case power == u.before:
		case kinds[u.kind] == "gen":
			set(u, "p_mw", real(power))
		case u.kind < families:
			set(u, "p_mw", real(power))
			set(u, "q_mvar", imag(power))
		default: // a balanced power flow sees only the sum of the phases
			for _, phase := range []string{"a", "b", "c"} {
				set(u, "p_"+phase+"_mw", real(power)/3)
				set(u, "q_"+phase+"_mvar", imag(power)/3)
			}
		}
	}
	return net
}
