package powerflow

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
)

// holder is a node whose voltage is moved to hold another's. The first to hold
// a node aims at the target, and the rest keep in step with its reactive power.
type holder struct {
	circuit.Remote
	leader int32
}

// holders leaves out the sources that are at a limit or cut off from the node
// that they hold, and those whose node a slack holds: they keep their own voltage.
func (r *run) holders() (holders []holder) {
	c := r.Circuit
	islands, leaders, remote := c.Islands(), map[int32]int32{}, map[int32]bool{}
	for _, h := range c.Remotes {
		remote[h.Node] = true
	}
	for _, h := range c.Remotes {
		own, held := c.Kind[h.Node], c.Kind[h.Held]
		local := held != perunit.PQ && !remote[h.Held]
		if own == perunit.PQ || own == perunit.Dead || islands[h.Node] != islands[h.Held] || local && held == perunit.Slack {
			continue
		}
		if _, led := leaders[h.Held]; local {
			leaders[h.Held] = h.Held
		} else if !led {
			leaders[h.Held] = h.Node
		}
		holders = append(holders, holder{h, leaders[h.Held]})
	}
	return holders
}

// regulate settles the devices and the remote voltage control of a solved circuit.
// The set points move by Newton's method, whose slopes are kept while they serve.
func (r *run) regulate() bool {
	if settled := r.turnDevices(); !settled || len(r.Circuit.Remotes) == 0 {
		return settled
	}
	const rounds, longestStep = 40, 0.05
	c, pos, holders, shares := r.Circuit, r.solver.Pos, r.holders(), r.Circuit.ReactiveShares()
	if len(holders) == 0 {
		return true
	}
	// misses lets the voltages follow by one step first, so that it sees changes below the solver's tolerance.
	misses := func(v []complex128) []float64 {
		r.solver.Mismatch(r.scheduled, v)
		r.solver.Correct(v)
		r.solver.Mismatch(r.scheduled, v)
		miss := make([]float64, len(holders))
		for i, h := range holders {
			if miss[i] = perunit.Abs(v[pos[h.Held]]) - h.Target; h.leader != h.Node {
				own, leader := imag(r.solver.Surplus(pos[h.Node])), imag(r.solver.Surplus(pos[h.leader]))
				miss[i] = (own*shares[h.leader] - leader*shares[h.Node]) / (shares[h.leader] + shares[h.Node])
			}
		}
		return miss
	}
	var slopes mat.LU
	step, before := make([]float64, len(holders)), 0.0
	for range rounds {
		r.solver.Mismatch(r.scheduled, r.v)
		r.solver.Factor(r.v)
		miss := misses(r.v)
		worst := floats.Norm(miss, math.Inf(1))
		if worst < r.options.Tolerance/10 || worst < r.options.Tolerance && worst > before/2 {
			return true
		}
		if worst > before/4 {
			slopes.Factorize(r.remoteSlopes(holders, misses))
		}
		if before = worst; slopes.SolveVecTo(mat.NewVecDense(len(step), step), false, mat.NewVecDense(len(miss), miss)) != nil {
			return false
		}
		length := min(1, longestStep/floats.Norm(step, math.Inf(1)))
		for i, h := range holders {
			c.Vm[h.Node] -= length * step[i]
			r.v[pos[h.Node]] = perunit.Scale(r.v[pos[h.Node]], c.Vm[h.Node]/perunit.Abs(r.v[pos[h.Node]]))
		}
		if !r.count(Newton, r.solver.Solve(r.scheduled, r.v, r.options.Tolerance, r.options.MaxIteration)).Converged || !r.turnDevices() {
			return false
		}
	}
	return false
}

func (r *run) remoteSlopes(holders []holder, misses func([]complex128) []float64) *mat.Dense {
	const nudge = 1e-6
	slopes, trial := mat.NewDense(len(holders), len(holders), nil), slices.Clone(r.v)
	base := misses(trial)
	for j, h := range holders {
		copy(trial, r.v)
		at := r.solver.Pos[h.Node]
		trial[at] = perunit.Scale(trial[at], 1+nudge/perunit.Abs(trial[at]))
		for i, moved := range misses(trial) {
			slopes.Set(i, j, (moved-base[i])/nudge)
		}
	}
	return slopes
}

// aboveSetPoint returns how far the voltage that a node's sources hold is above their set point.
func (p Point) aboveSetPoint(node int32) float64 {
	for _, h := range p.Circuit.Remotes {
		if h.Node == node && p.Circuit.Kind[h.Held] != perunit.Dead {
			return perunit.Abs(p.V[h.Held]) - h.Target
		}
	}
	return perunit.Abs(p.V[node]) - p.Circuit.Vm[node]
}
