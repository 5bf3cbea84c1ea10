package dispatch

import (
	"math"
	"math/cmplx"

	"capstone/authorities/grid/internal/ipm"
	"capstone/authorities/grid/internal/perunit"
)

// What a unit of excess weighs. Ratings give way first, since they are what an
// operator would exceed, then voltages and what machines can do, and demand last.
const (
	flowWeight     = 1
	reactiveWeight = 3
	activeWeight   = 10
	angleWeight    = 10
	voltageWeight  = 30
	demandWeight   = 300
)

// goal weighs the two parts of the objective. With no weight on excess, limits are hard.
type goal struct {
	cost, excess float64
	shed         bool // demand may go unserved
}

// model is a Problem as the interior-point method sees it. Node n has the
// variables θ and V and the balances of P and Q; each link has a node too.
type model struct {
	*Problem
	scales
	goal
	nlp        *ipm.Problem
	quantities []quantity
	shortfalls []Limit
}

// quantity says which variables add up to a limited value, in multiples of unit.
type quantity struct {
	limit            *Limit
	first, last, end int32 // last holds the upper bound; any after it are excesses
	unit, weight     float64
}

func newModel(p *Problem, s scales, g goal, start []complex128) *model {
	m := &model{Problem: p, scales: s, goal: g, nlp: ipm.New(len(p.Kind) + len(p.Links))}
	limits := 2*len(p.Units) + len(p.Flows) + len(p.Angles)
	m.nlp.Reserve(limits, 4*len(p.Branches)+3*limits)
	m.quantities = make([]quantity, 0, len(p.Voltages)+limits)
	m.addNodes(start)
	for i := range p.Units {
		u := &p.Units[i]
		if m.addOffer(&u.P, 2*u.Node, -u.Sign, activeWeight); !p.DC {
			m.addOffer(&u.Q, 2*u.Node+1, -u.Sign, reactiveWeight)
		}
	}
	for i := range p.Links {
		link, own := &p.Links[i], int32(2*(len(p.Kind)+i))
		m.nlp.Variables[own] = ipm.Variable{Lo: math.Inf(-1), Hi: math.Inf(1), Start: link.P.Value / m.power}
		m.nlp.AddTerm(own, own, 1)
		m.nlp.AddTerm(2*link.From, own, 1)
		m.nlp.AddTerm(2*link.To, own, -link.Efficiency)
		m.nlp.Constants[2*link.To] += link.Loss / m.power
		m.addOffer(&link.P, own, -1, activeWeight)
	}
	firstSide := len(m.nlp.Variables)
	implied := m.impliedAngles()
	for i := range p.Angles {
		a := &p.Angles[i]
		if span, ok := implied[a.Branch]; ok && a.Lo <= span.Lo && span.Hi <= a.Hi {
			a.Limit = Limit{Lo: a.Lo, Hi: a.Hi}
			continue
		}
		row := m.nlp.AddRow(0)
		m.nlp.AddTerm(row, 2*p.Branches[a.Branch].From, 1)
		m.nlp.AddTerm(row, 2*p.Branches[a.Branch].To, -1)
		m.addSlack(&a.Limit, row, 1, angleWeight)
	}
	if p.DC {
		m.addDCNetwork()
	} else {
		m.addACNetwork()
	}
	m.nlp.StartSlacks(firstSide)
	return m
}

// impliedAngles returns, by branch, the angles that a hard DC flow limit already keeps it to.
func (m *model) impliedAngles() map[int]Limit {
	if !m.DC || m.excess > 0 || m.Angles == nil {
		return nil
	}
	spans := make(map[int]Limit, len(m.Flows))
	for _, f := range m.Flows {
		if b := &m.Branches[f.Branch]; f.Share == 0 {
			reach := max(f.Hi, -f.Lo) / math.Abs(b.Susceptance())
			spans[f.Branch] = Limit{Lo: b.Shift - reach, Hi: b.Shift + reach}
		}
	}
	return spans
}

func (m *model) addNodes(start []complex128) {
	if m.shed {
		m.shortfalls = make([]Limit, 2*len(m.Kind))
	}
	for node, kind := range m.Kind {
		if kind == perunit.Dead {
			continue
		}
		at, vm, va := int32(2*node), real(start[node]), imag(start[node])
		m.nlp.Variables[at] = ipm.Variable{Lo: math.Inf(-1), Hi: math.Inf(1), Start: va}
		if kind == perunit.Slack {
			m.nlp.Variables[at] = ipm.Variable{Lo: m.Va[node], Hi: m.Va[node], Start: m.Va[node]}
		}
		m.addDemand(at, -real(m.Power[node]))
		if m.DC {
			m.nlp.Constants[at] += real(m.Shunt[node]) / m.power
			continue
		}
		m.addDemand(at+1, -imag(m.Power[node]))
		limit := &m.Voltages[node]
		if m.excess == 0 {
			m.nlp.Variables[at+1] = ipm.Variable{Lo: limit.Lo, Hi: limit.Hi, Start: vm}
			m.quantities = append(m.quantities, quantity{limit, at + 1, at + 1, at + 2, 1, voltageWeight})
			continue
		}
		m.nlp.Variables[at+1] = ipm.Variable{Lo: min(0.5, limit.Lo), Hi: max(1.5, limit.Hi), Start: vm}
		row := m.nlp.AddRow(0)
		m.nlp.AddTerm(row, at+1, 1)
		m.addQuantity(limit, &Cost{}, vm, row, -1, 1, voltageWeight)
	}
}

func (m *model) addDemand(row int32, demand float64) {
	if m.nlp.Constants[row] += demand / m.power; m.shed && demand != 0 {
		m.addQuantity(&m.shortfalls[row], &Cost{}, 0, row, -1, m.power, demandWeight)
	}
}

func (m *model) addOffer(o *Offer, row int32, coefficient, weight float64) {
	m.addQuantity(&o.Limit, &o.Cost, o.Value, row, coefficient, m.power, weight)
}

// addSlack makes a row's value obey a limit.
func (m *model) addSlack(limit *Limit, row int32, unit, weight float64) {
	m.addQuantity(limit, &Cost{}, 0, row, -1, unit, weight)
}

// addQuantity adds a limited value to a row, as one variable for each linear
// piece of its cost and, if limits are soft, one for each excess.
func (m *model) addQuantity(limit *Limit, cost *Cost, start float64, row int32, coefficient, unit, weight float64) {
	q := quantity{limit: limit, first: int32(len(m.nlp.Variables)), unit: unit, weight: weight}
	price, slope, from, origin := m.cost*unit/m.money, cost.Linear, limit.Lo, 0.0
	piece := func(to float64) {
		v := ipm.Variable{Lo: (from - origin) / unit, Hi: (to - origin) / unit, Start: (start - origin) / unit,
			Linear: price * slope, Quadratic: price * unit * cost.Quadratic}
		if v.Hi-v.Lo < 1e-9 { // a barrier has no room in there
			v.Lo = (v.Lo + v.Hi) / 2
			v.Hi = v.Lo
		}
		q.last, from, origin = m.nlp.AddPrivate(v, row, coefficient), to, to
	}
	for _, k := range cost.Kinks {
		if k.At >= limit.Hi {
			break
		}
		if k.At > from {
			piece(k.At)
		}
		slope += k.Rise
	}
	piece(limit.Hi)
	if m.excess > 0 && !math.IsInf(limit.Hi, 0) {
		m.nlp.AddPrivate(ipm.Variable{Hi: math.Inf(1), Linear: m.excess * weight}, row, coefficient)
	}
	if m.excess > 0 && !math.IsInf(limit.Lo, 0) {
		m.nlp.AddPrivate(ipm.Variable{Lo: math.Inf(-1), Linear: -m.excess * weight}, row, coefficient)
	}
	q.end = int32(len(m.nlp.Variables))
	m.quantities = append(m.quantities, q)
}

func (m *model) addDCNetwork() {
	for i := range m.Branches {
		if b := &m.Branches[i]; b.Active && b.From != b.To {
			y := b.Susceptance() / m.power
			for _, end := range [...]struct {
				row int32
				y   float64
			}{{2 * b.From, y}, {2 * b.To, -y}} {
				m.nlp.AddTerm(end.row, 2*b.From, end.y)
				m.nlp.AddTerm(end.row, 2*b.To, -end.y)
				m.nlp.Constants[end.row] -= end.y * b.Shift
			}
		}
	}
	for i := range m.Flows {
		f, row := &m.Flows[i], m.nlp.AddRow(0)
		m.addDCFlow(row, &m.Branches[f.Branch], 1)
		if f.Share != 0 {
			m.addDCFlow(row, &m.Branches[f.Outage], f.Share)
		}
		m.addSlack(&f.Limit, row, m.power, flowWeight)
	}
}

func (m *model) addDCFlow(row int32, b *perunit.Branch, share float64) {
	y := share * b.Susceptance() / m.power
	m.nlp.AddTerm(row, 2*b.From, y)
	m.nlp.AddTerm(row, 2*b.To, -y)
	m.nlp.Constants[row] -= y * b.Shift
}

// read fills in the limits' values and prices, and returns the rest of the solution.
func (m *model) read(found *ipm.Solution) *Solution {
	for _, q := range m.quantities {
		sum := 0.0
		for _, x := range found.X[q.first:q.end] {
			sum += x
		}
		l := q.limit
		l.Value, l.Price = sum*q.unit, 0
		l.Breached, l.Weighed = l.Excess() > negligible*q.unit, q.weight*l.Excess()/q.unit
		// The barrier leaves each bound a little room and a little price. It holds if the price is the larger.
		z := max(found.Z[q.first], 0) + min(found.Z[q.last], 0)
		if room := min(l.Value-l.Lo, l.Hi-l.Value) / q.unit; math.Abs(z) > max(room, 1e-7) && room < 1e-4 {
			l.Price = z * m.money / q.unit
		}
	}
	n := len(m.Kind)
	s := &Solution{Vm: make([]float64, n), Va: make([]float64, n), Prices: make([]complex128, n), Shortfalls: m.shortfalls, TypicalPower: m.power}
	for node, kind := range m.Kind {
		s.Va[node], s.Vm[node] = found.X[2*node], found.X[2*node+1]
		s.Prices[node] = perunit.Scale(complex(found.Y[2*node], found.Y[2*node+1]), m.money/m.power)
		if kind == perunit.Dead {
			s.Prices[node] = cmplx.NaN()
		} else if m.DC {
			s.Vm[node] = 1
		}
	}
	if ac, ok := m.nlp.Functions.(*acNetwork); ok {
		ac.readFlows(found.X, m.power)
	}
	m.eachOffer(func(o *Offer) { s.Cost += o.Of(o.Value) })
	return s
}

// worstExcess returns the largest excess that read found, in the model's units.
func (m *model) worstExcess() (worst float64) {
	for _, q := range m.quantities {
		worst = max(worst, q.limit.Excess()/q.unit)
	}
	return worst
}
