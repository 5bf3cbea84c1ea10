package dispatch

import (
	"math"
	"math/cmplx"

	"capstone/authorities/grid/internal/ipm"
	"capstone/authorities/grid/internal/perunit"
)

// acNetwork is the power that each node sends into its branches and shunts,
// and the flows that are limited, in polar form.
type acNetwork struct {
	branches [][2]acEnd
	shunts   []acShunt
}

// acEnd is one end of a branch, which takes the power S = V·u, with
//
//	u = self·V + mutual·W·exp(jδ)
//
// for the magnitudes V here and W there, and δ = θ here − θ there. |u| is the current.
type acEnd struct {
	at           int32 // the node's first variable and row
	row          int32 // of the limit, if there is one
	self, mutual complex128
	flow         *Flow
	rating       float64
}

type acShunt struct {
	at int32
	s  complex128 // taken at 1 p.u.
}

func (m *model) addACNetwork() {
	ac, nlp := &acNetwork{branches: make([][2]acEnd, 0, len(m.Branches))}, m.nlp
	scaled := func(y complex128) complex128 { return perunit.Scale(cmplx.Conj(y), 1/m.power) }
	place := make([]int, len(m.Branches))
	for node, y := range m.Shunt {
		if y != 0 && m.Kind[node] != perunit.Dead {
			ac.shunts = append(ac.shunts, acShunt{int32(2 * node), scaled(y)})
		}
	}
	for i := range m.Branches {
		b := &m.Branches[i]
		if !b.Active {
			continue
		}
		y := b.TwoPort()
		if b.From == b.To {
			ac.shunts = append(ac.shunts, acShunt{2 * b.From, scaled(y.FF + y.FT + y.TF + y.TT)})
			continue
		}
		place[i] = len(ac.branches)
		ac.branches = append(ac.branches, [2]acEnd{
			{at: 2 * b.From, self: scaled(y.FF), mutual: scaled(y.FT)}, {at: 2 * b.To, self: scaled(y.TT), mutual: scaled(y.TF)}})
	}
	for i := range m.Flows {
		f := &m.Flows[i]
		end := &ac.branches[place[f.Branch]][0]
		if f.AtTo {
			end = &ac.branches[place[f.Branch]][1]
		}
		end.flow, end.rating, end.row = f, f.Hi/m.power, nlp.AddRow(0)
		m.addSlack(&f.Limit, end.row, m.power, flowWeight)
	}
	nlp.Functions = ac
	nlp.Jacobian, nlp.Hessian = ac.patterns(len(m.Flows))
}

// patterns lists the derivatives in the order that Derive writes them.
func (ac *acNetwork) patterns(limits int) (jacobian, hessian []ipm.Entry) {
	jacobian = make([]ipm.Entry, 0, 16*len(ac.branches)+4*limits+2*len(ac.shunts))
	hessian = make([]ipm.Entry, 0, 10*len(ac.branches)+len(ac.shunts))
	for i := range ac.branches {
		ends := &ac.branches[i]
		for side := range ends {
			end, there := &ends[side], ends[1-side].at
			rows := []int32{end.at, end.at + 1, end.row}
			if end.flow == nil {
				rows = rows[:2]
			}
			for _, row := range rows {
				for _, col := range [...]int32{end.at, there, end.at + 1, there + 1} {
					jacobian = append(jacobian, ipm.Entry{Row: row, Col: col})
				}
			}
		}
		variables := [...]int32{ends[0].at, ends[1].at, ends[0].at + 1, ends[1].at + 1}
		for p, row := range variables {
			for _, col := range variables[p:] {
				hessian = append(hessian, ipm.Entry{Row: row, Col: col})
			}
		}
	}
	for _, s := range ac.shunts {
		jacobian = append(jacobian, ipm.Entry{Row: s.at, Col: s.at + 1}, ipm.Entry{Row: s.at + 1, Col: s.at + 1})
		hessian = append(hessian, ipm.Entry{Row: s.at + 1, Col: s.at + 1})
	}
	return jacobian, hessian
}

// terminal is the state of one end: V, W, and m = mutual·exp(jδ).
type terminal struct {
	v, w float64
	m    complex128
}

func terminals(ends *[2]acEnd, x []float64) [2]terminal {
	f, t := ends[0].at, ends[1].at
	sin, cos := math.Sincos(x[f] - x[t])
	return [2]terminal{{x[f+1], x[t+1], ends[0].mutual * complex(cos, sin)}, {x[t+1], x[f+1], ends[1].mutual * complex(cos, -sin)}}
}

func (e *acEnd) power(t *terminal) (s, limited complex128) {
	u := perunit.Scale(e.self, t.v) + perunit.Scale(t.m, t.w)
	if s = perunit.Scale(u, t.v); e.flow != nil && e.flow.Current {
		return s, u
	}
	return s, s
}

// root gives a limit's row, root − rating, which has the value and the slope
// of |z| at the rating. Unlike |z| it is smooth at zero, and unlike |z|² it
// grows linearly, so that a first guess far beyond the rating does no harm.
func (e *acEnd) root(z complex128) float64 {
	return math.Sqrt(2 * (perunit.SquaredAbs(z) + e.rating*e.rating))
}

func (ac *acNetwork) AddValues(x, rows []float64) {
	for i := range ac.branches {
		state := terminals(&ac.branches[i], x)
		for side := range state {
			e := &ac.branches[i][side]
			s, z := e.power(&state[side])
			rows[e.at] += real(s)
			rows[e.at+1] += imag(s)
			if e.flow != nil {
				rows[e.row] += e.root(z) - e.rating
			}
		}
	}
	for _, s := range ac.shunts {
		square := x[s.at+1] * x[s.at+1]
		rows[s.at] += real(s.s) * square
		rows[s.at+1] += imag(s.s) * square
	}
}

// curvature is a symmetric matrix over (δ, V, W).
type curvature struct{ dd, dv, dw, vv, vw, ww float64 }

func timesJ(z complex128) complex128 { return complex(-imag(z), real(z)) }

func (ac *acNetwork) Derive(x, y, jacobian, hessian []float64) {
	for i := range ac.branches {
		state := terminals(&ac.branches[i], x)
		var f, t curvature
		jacobian = ac.branches[i][0].derive(&state[0], y, jacobian, &f)
		jacobian = ac.branches[i][1].derive(&state[1], y, jacobian, &t)
		dd, df, dt := f.dd+t.dd, f.dv-t.dw, f.dw-t.dv
		*(*[10]float64)(hessian) = [...]float64{dd, -dd, df, dt, dd, -df, -dt, f.vv + t.ww, f.vw + t.vw, f.ww + t.vv}
		hessian = hessian[10:]
	}
	for i, s := range ac.shunts {
		jacobian[2*i], jacobian[2*i+1] = 2*real(s.s)*x[s.at+1], 2*imag(s.s)*x[s.at+1]
		hessian[i] = 2 * perunit.Dot(s.s, complex(y[s.at], y[s.at+1]))
	}
}

// derive writes the end's first derivatives, sets h, and returns the rest of jacobian.
func (e *acEnd) derive(t *terminal, y, jacobian []float64, h *curvature) []float64 {
	mw := perunit.Scale(t.m, t.w)
	d, v, w := timesJ(perunit.Scale(mw, t.v)), perunit.Scale(e.self, 2*t.v)+mw, perunit.Scale(t.m, t.v)
	*(*[8]float64)(jacobian) = [...]float64{real(d), -real(d), real(v), real(w), imag(d), -imag(d), imag(v), imag(w)}
	jacobian = jacobian[8:]
	price := complex(y[e.at], y[e.at+1]) // the weight of S's own second derivatives
	if e.flow != nil {
		_, z := e.power(t)
		inverse := 1 / e.root(z)
		k := 2 * inverse * y[e.row]
		if pull := perunit.Scale(z, k); e.flow.Current {
			d, v, w = timesJ(mw), e.self, t.m
			h.dd, h.dw = -perunit.Dot(pull, mw), perunit.Dot(pull, timesJ(t.m))
		} else {
			price += pull
		}
		gd, gv, gw := 2*inverse*perunit.Dot(z, d), 2*inverse*perunit.Dot(z, v), 2*inverse*perunit.Dot(z, w)
		*(*[4]float64)(jacobian) = [...]float64{gd, -gd, gv, gw}
		jacobian = jacobian[4:]
		h.dd += k * (perunit.Dot(d, d) - gd*gd/2)
		h.dv += k * (perunit.Dot(d, v) - gd*gv/2)
		h.dw += k * (perunit.Dot(d, w) - gd*gw/2)
		h.vv += k * (perunit.Dot(v, v) - gv*gv/2)
		h.vw += k * (perunit.Dot(v, w) - gv*gw/2)
		h.ww += k * (perunit.Dot(w, w) - gw*gw/2)
	}
	along, across := perunit.Dot(price, t.m), perunit.Dot(price, timesJ(t.m))
	h.dd -= along * t.v * t.w
	h.dv += across * t.w
	h.dw += across * t.v
	h.vv += 2 * perunit.Dot(price, e.self)
	h.vw += along
	return jacobian
}

// readFlows sets each limit's value to the flow itself.
func (ac *acNetwork) readFlows(x []float64, unit float64) {
	for i := range ac.branches {
		state := terminals(&ac.branches[i], x)
		for side := range state {
			if e := &ac.branches[i][side]; e.flow != nil {
				_, z := e.power(&state[side])
				e.flow.Value = cmplx.Abs(z) * unit
			}
		}
	}
}
