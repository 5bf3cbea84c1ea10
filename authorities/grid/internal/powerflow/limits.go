package powerflow

import (
	"slices"

	"capstone/authorities/grid/internal/perunit"
)

// maxReleases is how often a node may go back to holding its voltage. After
// that it stays at its limit, so switching always ends.
const maxReleases = 2

// enforceLimits fixes the sources that have passed a reactive limit at that
// limit and solves again, until none has. Slacks are never limited.
func (r *run) enforceLimits() {
	releases := map[int32]int{}
	for r.Converged {
		released := r.options.gradual && r.release(releases)
		if !released && !r.limit() && (!r.options.Release || !r.release(releases)) {
			return
		}
		r.Converged = r.balance() && r.regulate()
	}
}

func (r *run) limit() (changed bool) {
	c := r.Circuit
	r.solver.Mismatch(r.scheduled, r.v)
	groups, needed, excess := groupSources(c), make([]float64, len(c.Sources)), make([]float64, len(c.Sources))
	for i, source := range c.Sources {
		if !source.Slack && !source.Limited && c.Kind[source.Node] != perunit.Dead {
			needed[i] = imag(r.solver.Surplus(r.solver.Pos[source.Node])) * c.BaseMVA
			excess[i] = max(needed[i]-groups[i].maxQ, groups[i].minQ-needed[i])
		}
	}
	threshold := r.options.Tolerance * c.BaseMVA // a source that rests on its limit must not trip on rounding
	if r.options.gradual && len(excess) > 0 {
		threshold = max(slices.Max(excess)/2, threshold)
	}
	for i, g := range groups {
		source := &c.Sources[i]
		if excess[i] <= threshold {
			continue
		}
		source.Limited, source.Q, changed = true, source.MinQ, true
		if needed[i] > g.maxQ {
			source.Q = source.MaxQ
		}
		r.inject(source.Node, complex(0, source.Q/c.BaseMVA))
		if g.slacks == 0 {
			c.Kind[source.Node], r.solver.HasQ[r.solver.Pos[source.Node]] = perunit.PQ, 1
		}
	}
	return changed
}

// Stuck returns the nodes whose sources are at a limit although the voltage is
// on the side of its set point where they would leave it.
func (p Point) Stuck() (nodes []int32) {
	const margin = 1e-7
	c := p.Circuit
	for _, source := range c.Sources {
		if !source.Limited || source.MinQ == source.MaxQ {
			continue
		}
		above := p.aboveSetPoint(source.Node)
		if source.Q == source.MaxQ && above > margin || source.Q == source.MinQ && above < -margin {
			nodes = append(nodes, source.Node)
		}
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

func (r *run) release(releases map[int32]int) (changed bool) {
	c := r.Circuit
	for _, node := range (Point{Circuit: c, V: r.byNode()}).Stuck() {
		if releases[node]++; releases[node] > maxReleases {
			continue
		}
		at := r.solver.Pos[node]
		c.Kind[node], r.solver.HasQ[at], changed = perunit.PV, 0, true
		r.v[at] = perunit.Scale(r.v[at], c.Vm[node]/perunit.Abs(r.v[at]))
	}
	for i := range c.Sources {
		if source := &c.Sources[i]; source.Limited && releases[source.Node] > 0 && c.Kind[source.Node] == perunit.PV {
			r.inject(source.Node, complex(0, -source.Q/c.BaseMVA))
			source.Limited, source.Q = false, 0
		}
	}
	return changed
}
