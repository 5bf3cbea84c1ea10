package batch

import (
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
)

// Visitor receives sheets, each valid only during the call. Every thread has its own.
type Visitor func(*Sheet)

// Run solves count scenarios and shows each to a visitor once, in no fixed
// order. What is measured does not depend on the number of threads.
func (m *Model) Run(job *study.Job, count int, note string, scenario func(i int) Scenario, newVisitor func() Visitor) error {
	// Lanes idle at a chunk's end, and threads at the batch's.
	size := min(max(count/16, 32), 256) &^ (lanes.Width - 1)
	return Spread(job, count, size, note, func() func(int, int) error {
		w := &worker{Model: m, job: job, visit: newVisitor(), tasks: make([]task, 0, size)}
		return func(from, to int) error {
			w.tasks = w.tasks[:0]
			for i := from; i < to; i++ {
				t := task{number: i, Scenario: scenario(i)}
				t.change, t.cut, t.inLanes = m.change(&t.Scenario)
				w.tasks = append(w.tasks, t)
			}
			if w.sheet == nil {
				w.sheet = m.newSheet()
			}
			if m.Linear != nil {
				w.solveDC()
			} else {
				w.solveAC()
			}
			return nil
		}
	})
}

type task struct {
	Scenario
	number  int
	change  lanes.Change
	cut     Cut
	inLanes bool
	rounds  rounds
}

type worker struct {
	*Model
	job    *study.Job
	visit  Visitor
	sheet  *Sheet
	tasks  []task
	solver *lanes.Solver
	linear *lanes.Linear
}

func (w *worker) solveAC() {
	var pending []*task
	for i := range w.tasks {
		if t := &w.tasks[i]; !t.inLanes || len(w.stages) == 0 {
			w.solveAlone(t, false)
		} else if pending = append(pending, t); w.options.QLimits {
			t.rounds = w.startRounds(&t.Scenario, &t.change)
		}
	}
	for round := 0; len(pending) > 0; round++ {
		pending = w.solveRound(&w.stages[min(round, len(w.stages)-1)], pending)
	}
	w.show(1)
}

// solveRound returns the tasks that reached a reactive limit, and so need another round.
func (w *worker) solveRound(s *stage, tasks []*task) (again []*task) {
	if w.solver == nil {
		w.solver = lanes.NewSolver(s.Matrix)
	}
	changes := make([]lanes.Change, len(tasks))
	for i, t := range tasks {
		if changes[i] = t.change; w.options.QLimits {
			changes[i] = t.rounds.from(w.Model, s, t.change)
		}
	}
	w.solver.Solve(s.Base, changes, func(i int, solution *lanes.Solution) {
		switch t := tasks[i]; {
		case solution == nil:
			w.solveAlone(t, true)
		case w.options.QLimits && w.limit(t.rounds.regulators, t.rounds.holds, t.Power, solution.Injection):
			again = append(again, t)
		default:
			lane, v := w.sheet.add(t.number, &t.Scenario, t.cut), w.sheet.voltages()
			solution.MoveTo(v, lane)
			for _, node := range t.cut.Nodes {
				v[w.pattern.Pos[node]].Set(lane, cmplx.NaN())
			}
			w.sheet.Solved[lane] = true
			w.show(lanes.Width)
		}
	})
	slices.SortFunc(again, func(a, b *task) int { return a.number - b.number })
	return again
}

// show measures an AC sheet and hands it on, once it holds enough scenarios.
func (w *worker) show(enough int) {
	if w.sheet.Count >= enough {
		w.sheet.measure(w.sheet.voltages())
		w.visit(w.sheet)
		w.sheet.Count = 0
	}
}

// solveAlone takes a task through the ordinary power flow.
func (w *worker) solveAlone(t *task, failed bool) {
	if w.job.Err() != nil {
		return
	}
	c, cut := w.apply(&t.Scenario)
	w.solveInto(w.sheet, w.sheet.add(t.number, &t.Scenario, cut), c, failed)
	w.show(lanes.Width)
}

// solveInto runs the ordinary power flow. Where damped steps from the base case
// have failed already, it leaves out its own rescue, which costs a hundred
// factorizations, unless it has a doubtful solution to check, or reactive
// limits that it can try in another order.
func (m *Model) solveInto(sheet *Sheet, lane int, c *circuit.Circuit, failed bool) {
	if !slices.Contains(c.Kind, perunit.Slack) { // a blackout leaves nothing to solve
		sheet.Solved[lane] = true
		sheet.setVoltages(lane, make([]complex128, len(c.Kind)), c.Kind)
		return
	}
	options := m.options
	options.Plain = failed && !options.QLimits
	s := powerflow.Solve(c, options)
	if options.Plain && s.LowVoltage {
		s = powerflow.Solve(c, m.options)
	}
	if sheet.Solved[lane] = s.Converged && !s.LowVoltage; sheet.Solved[lane] {
		sheet.setVoltages(lane, s.V, c.Kind)
	}
}

func (w *worker) solveDC() {
	if w.linear == nil {
		w.linear = lanes.NewLinear(&w.System, w.Linear.B, w.Linear.Flows)
	}
	var changes [lanes.Width]lanes.Change
	for tasks := range slices.Chunk(w.tasks, lanes.Width) {
		for lane := range tasks {
			changes[lane] = tasks[lane].change
		}
		solved := w.linear.Solve(changes[:len(tasks)])
		for lane := range tasks {
			for _, node := range tasks[lane].cut.Nodes {
				w.linear.Angles[w.pattern.Pos[node]][lane] = math.NaN()
			}
		}
		lanes.LinearLoadings(w.Linear.gauges, w.linear.Angles, w.sheet.squares)
		for lane := range tasks {
			if t := &tasks[lane]; solved[lane] && t.inLanes && w.Linear.exact {
				w.sheet.Solved[w.sheet.add(t.number, &t.Scenario, t.cut)] = true
				w.reweigh(lane, t.change.Flip)
				continue
			}
			c, cut := w.apply(&tasks[lane].Scenario)
			va, mismatch := newton.NewDC(&c.System, c.Analyze()).Angles(powerflow.DCTolerance)
			w.sheet.Solved[w.sheet.add(tasks[lane].number, &tasks[lane].Scenario, cut)] = mismatch < powerflow.DCTolerance
			w.sheet.setFlows(lane, c, c.LinearFlows(va))
		}
		w.sheet.finish()
		w.visit(w.sheet)
		w.sheet.Count = 0
	}
}

// reweigh corrects the DC loadings next to nodes that lost their last source,
// and with it the set point at which their currents were taken.
func (w *worker) reweigh(lane int, flipped []int32) {
	vm := func(node int32) float64 {
		if slices.Contains(flipped, node) {
			return 1
		}
		return w.DCVoltage(node)
	}
	var branches []int
	for _, node := range flipped {
		for _, end := range w.Islands().EndsAt(node) {
			branches = append(branches, end.Branch())
		}
	}
	slices.Sort(branches)
	for _, branch := range slices.Compact(branches) {
		if branch < len(w.gauges) {
			ratio := w.linearWeight(vm, branch) / w.linearWeight(w.DCVoltage, branch)
			w.sheet.squares[branch][lane] *= ratio * ratio
		}
	}
}
