package batch

import (
	"cmp"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/study"
)

// Schedule gives a circuit's injections at each step of a series. It is safe for concurrent use.
type Schedule interface {
	Steps() int
	// Level is near for steps whose injections are alike.
	Level(step int) float64
	// Fill writes each node's injection at these steps to power[position[node]], if power is that long.
	Fill(steps *[lanes.Width]int, position []int32, power []lanes.Phasors)
	// Circuit returns the whole circuit at a step.
	Circuit(step int) *circuit.Circuit
}

// RunSeries is Run for the steps of a schedule, which may change every injection at once.
func (m *Model) RunSeries(job *study.Job, schedule Schedule, newVisitor func() Visitor) error {
	size := min(max(schedule.Steps()/4, 96), 512) &^ (lanes.Width - 1)
	return Spread(job, schedule.Steps(), size, "steps", func() func(int, int) error {
		w := &worker{Model: m, job: job, visit: newVisitor()}
		var series *lanes.Series
		return func(from, to int) error {
			if w.sheet == nil {
				w.sheet = m.newSheet()
			}
			if len(m.stages) == 0 || m.options.QLimits || m.Options.ClipP {
				for step := from; step < to && job.Err() == nil; step++ {
					m.solveInto(w.sheet, w.sheet.add(step, &Scenario{}, Cut{}), schedule.Circuit(step), false)
					w.show(min(lanes.Width, w.sheet.Count+to-1-step))
				}
				return nil
			}
			if series == nil {
				series = lanes.NewSeries(m.stages[0].Base)
			}
			w.follow(series, schedule, from, to)
			return nil
		}
	})
}

// follow solves a chunk of steps in the order of their level, so that each starts from one like it.
func (w *worker) follow(series *lanes.Series, schedule Schedule, from, to int) {
	order := make([]int, to-from)
	for i := range order {
		order[i] = from + i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(schedule.Level(b), schedule.Level(a)) })
	series.Restart()
	for group := range slices.Chunk(order, lanes.Width) {
		if w.job.Err() != nil {
			return
		}
		var steps [lanes.Width]int
		for lane := range steps {
			steps[lane] = group[min(lane, len(group)-1)]
		}
		schedule.Fill(&steps, w.pattern.Pos, series.Power)
		v, solved := series.Solve()
		if slices.Contains(solved[:], false) { // the ordinary solver's voltages need a copy to go in
			copy(w.sheet.voltages(), v)
			v = w.sheet.voltages()
		}
		for lane, step := range group {
			if w.sheet.Solved[w.sheet.add(step, &Scenario{}, Cut{})] = solved[lane]; !solved[lane] {
				w.solveInto(w.sheet, lane, schedule.Circuit(step), true)
			}
		}
		w.sheet.measure(v)
		w.visit(w.sheet)
		w.sheet.Count = 0
	}
}
