package timeseries

import (
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sequence"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/threephase"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// ThreePhase is the operation timeseries.three_phase.
var ThreePhase = study.Define(study.Spec{ID: protocol.ThreePhaseSeriesID, Title: "Time series of three-phase power flows"}, runThreePhase)

// phasedChunk is how many steps one thread solves in a row, each block starting from the last.
const phasedChunk = 32 * lanes.Width

// phased is one run in three phases.
type phased struct {
	series
	flows *threephase.Series
	// injections has an entry for each of the schedule's units, followed by those that no profile can set.
	injections []threephase.Injection
	// The squared unbalance: each step's highest with its bus's row, and each bus's highest, for each thread.
	byStep []batch.Peak
	byBus  [][]float64
}

func runThreePhase(job *study.Job, options protocol.ThreePhaseSeriesOptions) (_ *study.Outcome, err error) {
	s := &phased{}
	if err := s.read(job, options.Steps); err != nil {
		return nil, err
	}
	if s.limits, err = limits.Of(job.Net, options.Limits); err != nil {
		return nil, err
	}
	if s.flows, err = threephase.NewSeries(job.Net, options.ThreePhaseSettings); err != nil {
		return nil, err
	}
	if s.schedule, err = newSchedule(s.flows.Circuit, s.profile, s.listPhases); err != nil {
		return nil, err
	}
	for i, u := range s.schedule.units {
		for _, column := range []int{u.pColumn, u.qColumn} {
			if column >= 0 && s.profile.targets[column].phase > 0 && s.injections[i].Balanced {
				return nil, study.BadOptions("profile: the column %q sets one phase of an element in wye, but no earthed neutral serves its bus", s.profile.headers[column])
			}
		}
	}
	s.Model = batch.NewPhased(s.flows.Circuit, s.flows.Pattern())
	s.assumptions = func() []string { return []string{"voltages and loadings are those of the worst phase"} }
	outcome, err := s.run(job, options.SeriesOptions, phasedReaders(), s.solveAll)
	if err != nil {
		return nil, err
	}
	s.addUnbalance(outcome)
	s.flows.Describe(outcome)
	return outcome, nil
}

// listPhases makes a unit of each phase. An element's total is shared as in the network, or equally if that is zero.
func (s *phased) listPhases(to *schedule) {
	var fixed []threephase.Injection
	scaling := map[string][]float64{}
	for element := range slices.Chunk(s.flows.Injections(), 3) {
		name, row := element[0].Table, element[0].Row
		kind := slices.Index(kinds, name)
		if kind < 0 {
			fixed = append(fixed, element...)
			continue
		}
		if scaling[name] == nil {
			scaling[name] = to.c.Net.Table(name).FloatsOr("scaling", 1)
		}
		perMW, total := scaling[name][row]/to.c.BaseMVA, element[0].Power+element[1].Power+element[2].Power
		if i := slices.IndexFunc(circuit.Demands, func(d circuit.Demand) bool { return d.Table == name }); i >= 0 {
			perMW *= -circuit.Demands[i].Sign
		}
		for _, in := range element {
			pShare := 1.0 / 3
			if real(total) != 0 {
				pShare = real(in.Power) / real(total)
			}
			qShare := pShare
			if imag(total) != 0 {
				qShare = imag(in.Power) / imag(total)
			}
			to.units = append(to.units, unit{member: member{kind, row}, p: real(in.Power), q: imag(in.Power), pColumn: -1, qColumn: -1, factorColumn: -1,
				before: in.Power, perMW: perMW, phase: in.Phase + 1, share: complex(pShare, qShare)})
		}
		s.injections = append(s.injections, element...)
	}
	s.injections = append(s.injections, fixed...)
}

func (s *phased) solveAll(job *study.Job, newVisitor func() batch.Visitor) error {
	s.byStep = make([]batch.Peak, s.schedule.Steps())
	return batch.Spread(job, len(s.byStep), phasedChunk, "steps", func() func(from, to int) error {
		worker, visit, byBus := s.flows.NewWorker(), newVisitor(), slices.Repeat([]float64{-1}, len(s.NodeOf))
		sheet := s.NewPhasedSheet(worker)
		s.byBus = append(s.byBus, byBus)
		return func(from, to int) error {
			worker.Forget()
			for first := from; first < to && job.Err() == nil; first += lanes.Width {
				count := min(lanes.Width, to-first)
				s.load(worker, first, count)
				sheet.MeasurePhases(first, count, worker.Solve(count))
				visit(sheet)
				s.watchUnbalance(sheet, worker.Unbalance, byBus)
			}
			return job.Err()
		}
	})
}

// load gives a worker the power of consecutive steps, and weighs them. Spare lanes repeat the last.
func (s *phased) load(worker *threephase.Worker, first, count int) {
	var steps [lanes.Width]int
	for lane := range steps {
		steps[lane] = first + min(lane, count-1)
	}
	rows, common := s.schedule.across(&steps)
	var power lanes.Phasors
	var injected lanes.Reals // by the loads
	for i := range s.schedule.units {
		u := &s.schedule.units[i]
		if u.p == 0 && u.q == 0 { // as are two phases of a single-phase load
			continue
		}
		for lane := range lanes.Width {
			power.Set(lane, u.at(rows[lane], common[u.kind][lane]))
		}
		for lane := 0; lane < lanes.Width && u.kind%families == 0; lane++ {
			injected[lane] += power.Re[lane]
		}
		worker.Add(&s.injections[i], &power)
	}
	for i := len(s.schedule.units); i < len(s.injections); i++ {
		power.Fill(s.injections[i].Power)
		worker.Add(&s.injections[i], &power)
	}
	for lane := range count {
		s.schedule.loadMW[first+lane] = -injected[lane] * s.BaseMVA
	}
}

func (s *phased) watchUnbalance(sheet *batch.Sheet, squares []lanes.Reals, byBus []float64) {
	var rows [lanes.Width]int
	beaten := lanes.Reals{-1, -1, -1, -1, -1, -1, -1, -1}
	for lane, solved := range sheet.Solved {
		for row := 0; row < len(squares) && !solved; row++ {
			squares[row][lane] = math.NaN()
		}
	}
	for row := range squares {
		highest := byBus[row]
		for lane, x := range &squares[row] {
			if x > beaten[lane] {
				rows[lane], beaten[lane] = row, x*(1+1e-9) // near ties go to the first bus
			}
			if x > highest {
				highest = x
			}
		}
		byBus[row] = highest
	}
	for lane := range sheet.Count {
		if s.byStep[sheet.Scenario[lane]] = batch.NoPeak(); sheet.Solved[lane] {
			s.byStep[sheet.Scenario[lane]] = batch.Peak{Value: squares[rows[lane]][lane], At: rows[lane]}
		}
	}
}

func (s *phased) addUnbalance(outcome *study.Outcome) {
	steps, buses := table.Find(outcome.Tables, "res_step"), table.Find(outcome.Tables, "res_bus_worst")
	percent, bus, worst := steps.AddNumbers("max_unbalance_percent"), batch.AddIntegers(steps, "max_unbalance_bus"), batch.NoPeak()
	for step, peak := range s.byStep {
		if percent[step] = 100 * math.Sqrt(peak.Value); peak.At >= 0 {
			bus[step] = float64(buses.Index[peak.At])
		}
		worst.Raise(percent[step], step)
	}
	if outcome.Summary["max_unbalance_percent"] = batch.Nullable(worst.Value); worst.At >= 0 {
		outcome.Summary["max_unbalance_step"], outcome.Summary["max_unbalance_bus"] = worst.At, int(bus[worst.At])
	}
	percent = buses.AddNumbers("max_unbalance_percent")
	for row := range percent {
		square := -1.0 // whose root is NaN
		for _, seen := range s.byBus {
			square = max(square, seen[row])
		}
		percent[row] = 100 * math.Sqrt(square)
	}
}

func phasedReaders() map[string]reader {
	known := map[string]reader{
		"bus.unbalance_percent": func(s *batch.Sheet, row, lane int) float64 {
			v := s.Phased.Voltages(s.BusRow(row), lane)
			return 100 * perunit.Abs(v[2]) / perunit.Abs(v[1])
		},
		"line.i_n_ka": func(s *batch.Sheet, row, lane int) float64 { return 3 * perunit.Abs(s.Phased.Currents(row, lane)[0]) },
	}
	for name, read := range readers {
		if strings.HasSuffix(name, "loading_percent") {
			known[name] = read
		}
	}
	for k, phase := range []string{"a", "b", "c"} {
		size := func(x sequence.Triple) float64 { return perunit.Abs(x.Phases()[k]) }
		known["bus.vm_"+phase+"_pu"] = func(s *batch.Sheet, row, lane int) float64 { return size(s.Phased.Voltages(s.BusRow(row), lane)) }
		known["line.i_"+phase+"_ka"] = func(s *batch.Sheet, row, lane int) float64 { return size(s.Phased.Currents(row, lane)) }
	}
	return known
}
