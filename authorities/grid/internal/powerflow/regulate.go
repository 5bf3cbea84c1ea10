package powerflow

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
)

// knob is one more unknown of a power flow, with the equation that settles it:
// a device's setting, or the power of a distributed slack.
type knob struct {
	value, start, min, max float64
	// move changes the circuit and the solver from one value to another.
	move func(from, to float64)
	// miss is how far the target is, at the voltages of the solver's last mismatch.
	miss func(v []complex128) float64
	// device is nil for a distributed slack.
	device *circuit.Device
}

func (k *knob) turn(to float64) {
	k.move(k.value, to)
	k.value = to
}

// distributeSlack leaves each island that has weights one reference, and a knob
// that moves its sources until that reference is on schedule like the others.
func (r *run) distributeSlack() {
	c := r.Circuit
	islands := c.Islands()
	members, imbalance := map[int32][]*circuit.Source{}, map[int32]float64{}
	for i := range c.Sources {
		if source := &c.Sources[i]; source.Weight > 0 {
			members[islands[source.Node]] = append(members[islands[source.Node]], source)
		}
	}
	for node, island := range islands {
		imbalance[island] += real(c.Shunt[node] - c.Power[node])
	}
	referenced := map[int32]bool{}
	for node, kind := range c.Kind {
		island := islands[node]
		switch {
		case kind != perunit.Slack:
		case members[island] == nil:
			c.Note("bus %d is a plain slack, because nothing in its island has a slack_weight", c.Net.Table("bus").Index[node])
		case referenced[island]:
			c.Kind[node] = perunit.PV
		default:
			referenced[island] = true
			r.knobs = append(r.knobs, r.slackKnob(int32(node), members[island], imbalance[island]))
		}
	}
}

func (r *run) slackKnob(reference int32, sources []*circuit.Source, start float64) knob {
	total := 0.0
	for _, source := range sources {
		total += source.Weight
	}
	return knob{
		start: start, min: math.Inf(-1), max: math.Inf(1),
		move: func(from, to float64) {
			for _, source := range sources {
				power := (to - from) * source.Weight / total
				source.P += power * r.Circuit.BaseMVA
				r.inject(r.Circuit.NodeOf[source.BusRow], complex(power, 0))
			}
		},
		miss: func([]complex128) float64 { return real(r.solver.Surplus(r.solver.Pos[reference])) },
	}
}

func (r *run) addDeviceKnobs() {
	c, solver := r.Circuit, r.solver
	for i := range c.Devices {
		d := &c.Devices[i]
		if !d.Controlled || c.Kind[d.Node] == perunit.Dead || d.Table == "tcsc" && !c.Branches[d.Branch].Active {
			continue
		}
		at := solver.Pos[d.Node]
		// A shunt device starts idle, because its stored firing angle may be far from any solution.
		k := knob{device: d, value: d.Setting, start: min(max(0, d.Min), d.Max), min: d.Min, max: d.Max}
		k.miss = func(v []complex128) float64 { return perunit.Abs(v[at]) - d.Target }
		k.move = func(from, to float64) {
			c.Set(d, to)
			switch y := complex(0, from-to); d.Table {
			case "svc":
				solver.Diag[at] += y
			case "tcsc":
				solver.Stamp(d.Branch, &c.Branches[d.Branch], perunit.TwoPort{FF: y, FT: -y, TF: -y, TT: y})
			default:
				r.scheduled[solver.Pos[c.Branches[d.Branch].To]] -= y
			}
		}
		if d.Table == "tcsc" {
			k.start = min(max(d.Setting, d.Min), d.Max)
			k.miss = func(v []complex128) float64 {
				b := &c.Branches[d.Branch]
				port := b.TwoPort()
				_, entering := port.Flow(v[solver.Pos[b.From]], v[at])
				return real(entering) - d.Target
			}
		}
		r.knobs = append(r.knobs, k)
	}
}

// turnDevices turns the knobs by Newton's method, solving the network after each
// turn, until each is on target or can do no more.
func (r *run) turnDevices() bool {
	if len(r.knobs) == 0 {
		return true
	}
	const rounds = 40
	for range rounds {
		miss, slopes := r.linearise()
		step, settled := r.nextTurn(miss, slopes)
		if settled {
			return true
		}
		if !r.turnKnobs(step) {
			return false
		}
	}
	return false
}

// linearise returns each knob's miss and how it changes with every knob once
// the voltages have followed. Each column costs one solve with the same factors.
func (r *run) linearise() (miss []float64, slopes *mat.Dense) {
	follow := func(v []complex128) (miss []float64) {
		r.solver.Mismatch(r.scheduled, v)
		r.solver.Correct(v)
		r.solver.Mismatch(r.scheduled, v)
		for _, k := range r.knobs {
			miss = append(miss, k.miss(v))
		}
		return miss
	}
	r.solver.Mismatch(r.scheduled, r.v)
	r.solver.Factor(r.v)
	miss, slopes = follow(r.v), mat.NewDense(len(r.knobs), len(r.knobs), nil)
	trial := slices.Clone(r.v)
	for j := range r.knobs {
		k := &r.knobs[j]
		value, nudge := k.value, 1e-5*max(1, math.Abs(k.value))
		k.turn(value + nudge)
		copy(trial, r.v)
		for i, moved := range follow(trial) {
			slopes.Set(i, j, (moved-miss[i])/nudge)
		}
		k.turn(value)
	}
	return miss, slopes
}

// nextTurn returns the Newton step of the knobs that are not pressed against a
// limit. It is a least-squares step, so that two devices on one bus share the
// work and one with no effect stays where it is.
func (r *run) nextTurn(miss []float64, slopes *mat.Dense) (step []float64, settled bool) {
	n := len(miss)
	wanted, solved, change := mat.NewVecDense(n, miss), mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
	for pinned := true; pinned; {
		var svd mat.SVD
		if !svd.Factorize(slopes, mat.SVDThin) {
			return nil, false
		}
		rank := 0
		for _, value := range svd.Values(nil) {
			if value > 1e-9 {
				rank++
			}
		}
		if rank == 0 {
			return nil, true
		}
		svd.SolveVecTo(solved, wanted, rank)
		pinned, step = false, make([]float64, n)
		for i, k := range r.knobs {
			step[i] = -solved.AtVec(i)
			if k.value <= k.min && step[i] < -1e-12 || k.value >= k.max && step[i] > 1e-12 {
				slopes.SetRow(i, make([]float64, n))
				slopes.SetCol(i, make([]float64, n))
				pinned = true
				break
			}
		}
	}
	// A voltage that is nearly right can still be far off in reactive power, so the step counts too.
	change.MulVec(slopes, solved)
	settled = mat.Norm(change, math.Inf(1)) < r.options.Tolerance
	for i, k := range r.knobs {
		settled = settled && math.Abs(step[i]) < 10*r.options.Tolerance*max(1, math.Abs(k.value))
	}
	return step, settled
}

// turnKnobs takes as much of a step as leaves the network with a solution.
func (r *run) turnKnobs(step []float64) bool {
	before, v := slices.Clone(r.knobs), slices.Clone(r.v)
	for length := 1.0; step != nil && length > 1e-3; length /= 2 {
		for i, k := range before {
			r.knobs[i].turn(min(max(k.value+length*step[i], k.min), k.max))
		}
		outcome := r.count(Newton, r.solver.Solve(r.scheduled, r.v, r.options.Tolerance, r.options.MaxIteration))
		if outcome.Converged && (r.LowVoltage || !outcome.Crossed) {
			return true
		}
		copy(r.v, v)
	}
	return false
}

func (r *run) noteMissedTargets() {
	for _, k := range r.knobs {
		if d := k.device; d != nil && math.Abs(k.miss(r.v)) > max(1e-6, 100*r.options.Tolerance) {
			reason := "it has no say over that quantity"
			if k.value <= k.min || k.value >= k.max {
				reason = "its firing angle is at a limit"
			}
			r.Circuit.Note("%s %d misses its set point: %s", d.Table, r.Circuit.Net.Table(d.Table).Index[d.Row], reason)
		}
	}
}
