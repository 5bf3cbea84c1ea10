package dispatch

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// scales are a typical power and what it typically costs. In their multiples
// the method behaves the same whatever the MVA base and the currency.
type scales struct{ power, money float64 }

func (p *Problem) scales() scales {
	var sum, count float64
	for node, s := range p.Power {
		if s != 0 && p.Kind[node] != perunit.Dead {
			sum, count = sum+cmplx.Abs(s), count+1
		}
	}
	var slopes []float64
	p.eachOffer(func(o *Offer) {
		if size := o.Hi - o.Lo; size > 0 && size < 1e6 {
			sum, count = sum+min(size, 100*cmp.Or(sum/max(count, 1), size)), count+1
		}
	})
	power := cmp.Or(sum/max(count, 1), 1)
	p.eachOffer(func(o *Offer) {
		slope := math.Abs(o.Linear) + 2*math.Abs(o.Quadratic)*power
		for _, k := range o.Kinks {
			slope += k.Rise / 2
		}
		if slope > 0 && o.Lo < o.Hi {
			slopes = append(slopes, slope)
		}
	})
	if slopes == nil {
		return scales{power, power}
	}
	slices.Sort(slopes)
	return scales{power, power * max(slopes[len(slopes)*3/4], 1e-4*slopes[len(slopes)-1])}
}

// centreOffers starts each offer well inside its range, with active power in balance.
func (p *Problem) centreOffers(typical float64) {
	demand := 0.0
	for node, s := range p.Power {
		if p.Kind[node] != perunit.Dead {
			demand -= real(s)
		}
	}
	// A range that is open, or as good as open, is cut to what the system could use.
	reach := math.Abs(demand) + typical
	span := func(o *Offer) (lo, hi float64) {
		nearest := min(max(0, o.Lo), o.Hi)
		return max(o.Lo, nearest-reach), min(o.Hi, nearest+reach)
	}
	p.eachOffer(func(o *Offer) {
		lo, hi := span(o)
		margin := min((hi-lo)/2, typical)
		o.Value = min(max(0, lo+margin), hi-margin)
	})
	room := 0.0
	for i := range p.Units {
		u := &p.Units[i]
		lo, hi := span(&u.P)
		demand, room = demand-u.Sign*(lo+hi)/2, room+hi-lo
	}
	for i := range p.Units {
		u := &p.Units[i]
		lo, hi := span(&u.P)
		u.P.Value = (lo+hi)/2 + u.Sign*(hi-lo)*min(max(demand/(room+1e-300), -0.4), 0.4)
	}
}

// quietState returns each node's magnitude and angle as complex(V, θ), chosen
// so that the branches carry least. A flat start is not quiet: across a tap or
// a phase shift with a low impedance it means thousands of times the rating.
func (p *Problem) quietState(typical float64) []complex128 {
	var edges []sparse.Edge
	for i := range p.Branches {
		if b := &p.Branches[i]; b.Active {
			edges = append(edges, sparse.Edge{From: b.From, To: b.To})
		}
	}
	pattern := sparse.Analyze(make([]bool, len(p.Kind)), edges)
	const firm = 1e12
	state := make([]complex128, len(p.Kind))
	va := p.smooth(pattern, func(b *perunit.Branch) float64 { return b.Shift }, func(node int) (float64, float64) {
		if p.Kind[node] >= perunit.Slack {
			return p.Va[node], firm * typical
		}
		return 0, 0
	})
	if p.DC {
		for node := range state {
			state[node] = complex(1, va[node])
		}
		return state
	}
	logs := p.smooth(pattern, func(b *perunit.Branch) float64 { return math.Log(b.Ratio) }, func(node int) (float64, float64) {
		lo, hi := p.Voltages[node].Lo, p.Voltages[node].Hi
		width := hi - lo
		if p.Kind[node] == perunit.Dead {
			return 0, 1
		}
		return math.Log(min(max(1, lo+min(width/2, 0.1)), hi-min(width/2, 0.1))), typical * 0.05 / (width*width + 1e-8)
	})
	for node := range state {
		state[node] = complex(math.Exp(logs[node]), va[node])
	}
	return state
}

// smooth minimises Σ |y|·(x from − x to − drop)² + Σ weight·(x − target)².
func (p *Problem) smooth(pattern *sparse.Pattern, drop func(*perunit.Branch) float64, pull func(node int) (target, weight float64)) []float64 {
	a, x := sparse.NewSymmetric(pattern), make([]float64, len(p.Kind))
	for node, at := range a.Pos {
		target, weight := pull(node)
		a.D[at], x[at] = weight, weight*target
	}
	for i := range p.Branches {
		if b := &p.Branches[i]; b.Active && b.From != b.To {
			f, t, y := a.Pos[b.From], a.Pos[b.To], 1/math.Sqrt(perunit.SquaredAbs(b.Z))
			a.D[f], a.D[t] = a.D[f]+y, a.D[t]+y
			a.L[a.Slot(min(f, t), max(f, t))] -= y
			push := y * drop(b)
			x[f], x[t] = x[f]+push, x[t]-push
		}
	}
	a.Factor()
	a.Solve(x)
	byNode := make([]float64, len(x))
	for node, at := range a.Pos {
		byNode[node] = x[at]
	}
	return byNode
}

// unwrap writes the voltages into a state, with each angle on the turn that the state has.
func unwrap(state, voltages []complex128) {
	for node, v := range voltages {
		if near := imag(state[node]); v != 0 && !cmplx.IsNaN(v) {
			state[node] = complex(cmplx.Abs(v), near+math.Remainder(cmplx.Phase(v)-near, 2*math.Pi))
		}
	}
}
