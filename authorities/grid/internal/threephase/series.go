package threephase

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sequence"
	"capstone/authorities/grid/internal/sparse"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
)

// Series solves one network for many load cases, eight at a time.
type Series struct {
	*model
	buses   []int32 // each bus's triple
	ratings []circuit.Rating
	// flows leaves the sequence currents of each end of a line or a transformer in
	// the solver's spare entries, a window of ends at a time. ends holds their voltages' triples.
	flows  []lanes.Combination
	ends   []int32
	window []int32
}

// windowEnds keeps the currents in the first-level cache between computing and measuring them.
const windowEnds = 32

// NewSeries models a network.
func NewSeries(net *network.Network, settings protocol.ThreePhaseSettings) (*Series, error) {
	if settings.TrafoLoading == "power" {
		return nil, study.BadOptions("trafo_loading: a three-phase time series rates transformers by current")
	}
	m, err := newModel(net, settings)
	if err != nil {
		return nil, err
	}
	s := &Series{model: m, ratings: m.Ratings(false)[:m.First["impedance"]]}
	for _, node := range m.NodeOf {
		s.buses = append(s.buses, m.triple(node))
	}
	for end := range int32(windowEnds) {
		s.window = append(s.window, m.zero+1+3*end)
	}
	s.flows = make([]lanes.Combination, 0, 6*len(s.ratings))
	for i := range s.ratings {
		from, to := m.triple(m.Branches[i].From), m.triple(m.Branches[i].To)
		for _, at := range []int32{from, to} {
			for k, net := range m.nets {
				y := &net.Ports[i]
				step := lanes.Combination{To: s.window[len(s.ends)%windowEnds] + int32(k), KA: y.FF, A: from + int32(k), KB: y.FT, B: to + int32(k)}
				if len(s.ends)%2 == 1 {
					step.KA, step.KB = y.TF, y.TT
				}
				s.flows = append(s.flows, step)
			}
			s.ends = append(s.ends, at)
		}
	}
	return s, nil
}

// Pattern returns the order of the nodes.
func (s *Series) Pattern() *sparse.Pattern { return s.pattern }

// Injection is a third of an element whose power is given: one phase of a demand, or of a generator's active power.
type Injection struct {
	Table      string
	Row, Phase int
	Power      complex128 // per unit
	// Balanced is set where the phases must be equal, since no neutral serves the element.
	Balanced bool

	slot, source int // in a solver's power, or else its generation
}

// Injections lists the three phases of each supplied element.
func (s *Series) Injections() (all []Injection) {
	all = make([]Injection, 0, 3*(len(s.demands)+len(s.sources)))
	for _, d := range s.demands {
		for k, mva := range d.mva {
			all = append(all, Injection{d.table.Name, d.row, k, perunit.Scale(mva, -d.sign/s.BaseMVA), s.lacksNeutral(&d), 3*d.outlet + k, -1})
		}
	}
	for i, source := range s.sources {
		for k := 0; k < 3 && source.Table == "gen"; k++ {
			all = append(all, Injection{source.Table, source.Row, k, complex(source.P/3/s.BaseMVA, 0), true, -1, i})
		}
	}
	return all
}

// Worker solves for one thread.
type Worker struct {
	*Series
	// Unbalance is the square of each bus's negative over its positive sequence.
	Unbalance []lanes.Reals

	solver  *solver
	warm    bool
	scratch [3][]lanes.Reals
}

// NewWorker returns a worker with no load.
func (s *Series) NewWorker() *Worker {
	w := &Worker{Series: s, Unbalance: lanes.Make[lanes.Reals](len(s.buses)), solver: s.newSolver(3 * windowEnds)}
	for i := range w.scratch {
		w.scratch[i] = lanes.Make[lanes.Reals](windowEnds)
	}
	return w
}

// Forget makes the next solution independent of those before it.
func (w *Worker) Forget() { w.warm = false }

// Add adds an injection's power in each lane.
func (w *Worker) Add(in *Injection, power *lanes.Phasors) {
	if in.source >= 0 {
		for lane, p := range power.Re {
			w.solver.generation[in.source][lane] += p * w.BaseMVA
		}
		return
	}
	sum := &w.solver.power[in.slot]
	for lane := range lanes.Width {
		sum.Re[lane] += 3 * power.Re[lane]
		sum.Im[lane] += 3 * power.Im[lane]
	}
}

// Solve solves the first lanes for what has been added, and then takes that off again.
func (w *Worker) Solve(used int) [lanes.Width]bool {
	s, cold := w.solver, !w.warm
	if cold {
		s.restart()
	}
	converged, _ := s.solve(used)
	if !cold && slices.Contains(converged[:used], false) { // so that a step fails only if it would alone
		s.restart()
		converged, _ = s.solve(used)
	}
	if lane := slices.Index(converged[:], true); cold && lane >= 0 {
		// All steps share the factors, so one checks them for the run that it starts.
		v := s.voltages(lane)
		if !s.acceptable(slices.Max(s.mismatch(lane, v, s.balance(lane, v)))) {
			converged = [lanes.Width]bool{}
		}
	}
	w.warm = !slices.Contains(converged[:], false)
	s.clear()
	return converged
}

// Measure gives squares: the loading in percent of each branch of a line or a transformer, in its most loaded
// phase, and each bus's lowest and highest phase voltage. It fills Unbalance, and returns the branches' loss in MW.
func (w *Worker) Measure(loading, low, high []lanes.Reals) lanes.Reals {
	lanes.PhaseRanges(w.buses, w.solver.x, low, high, w.Unbalance)
	for row, node := range w.NodeOf {
		if w.Kind[node] == perunit.Dead {
			low[row], high[row] = w.Unbalance[row], w.Unbalance[row] // which is NaN, as zero over zero
		}
	}
	return w.measureBranches(loading)
}

func (w *Worker) measureBranches(loading []lanes.Reals) (loss lanes.Reals) {
	x, high := w.solver.x, w.scratch[1]
	for first := 0; first < len(w.ends); first += windowEnds {
		count := min(windowEnds, len(w.ends)-first)
		lanes.Combine(w.flows[3*first:][:3*count], x)
		lanes.PhaseRanges(w.window[:count], x, w.scratch[0], high, w.scratch[2])
		for lane, p := range lanes.ActivePower(w.ends[first:][:count], x, x[w.window[0]:]) {
			loss[lane] += p * w.BaseMVA
		}
		for end := 0; end < count; end += 2 {
			r, out := w.ratings[(first+end)/2], &loading[(first+end)/2]
			from, to := r.From*r.From, r.To*r.To
			if b := &w.Branches[(first+end)/2]; math.IsInf(from+to, 0) || w.Kind[b.From] == perunit.Dead || w.Kind[b.To] == perunit.Dead {
				from, to = math.NaN(), math.NaN()
			}
			for lane := range out {
				if out[lane] = to * high[end+1][lane]; from*high[end][lane] > out[lane] {
					out[lane] = from * high[end][lane]
				}
			}
		}
	}
	return loss
}

// Voltages returns a bus's sequence voltages in a lane, or NaN if it is unsupplied.
func (w *Worker) Voltages(busRow, lane int) sequence.Triple {
	if nan := complex(math.NaN(), 0); w.Kind[w.NodeOf[busRow]] == perunit.Dead {
		return sequence.Triple{nan, nan, nan}
	}
	x := w.solver.x[w.buses[busRow]:]
	return sequence.Triple{x[0].At(lane), x[1].At(lane), x[2].At(lane)}
}

// Currents returns the sequence currents in kA that enter a line at its from end, in a lane.
func (w *Worker) Currents(line, lane int) (ka sequence.Triple) {
	for k, step := range w.flows[6*line:][:3] {
		ka[k] = perunit.Scale(step.KA*w.solver.x[step.A].At(lane)+step.KB*w.solver.x[step.B].At(lane), w.BaseKA(w.Branches[line].From))
	}
	return ka
}
