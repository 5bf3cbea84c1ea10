// Package timeseries solves a power flow for each step of load and generation profiles.
package timeseries

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// AC is the operation timeseries.ac.
var AC = study.Define(study.Spec{ID: protocol.TimeSeries, Title: "Time series of AC power flows", Pandapower: "run_timeseries", Divisible: true}, Run)

// series is one run.
type series struct {
	*batch.Model
	profile  *profile
	schedule *schedule
	limits   limits.Set
	hours    float64 // of each step
	steps    []step
	watch    *batch.Watch
	// assumptions gives those of the power flow that solves the steps.
	assumptions func() []string
}

type step struct {
	batch.Extremes
	solved              bool
	overloads, voltages int // violations
}

// Run solves every step.
func Run(job *study.Job, options protocol.TimeSeriesOptions) (_ *study.Outcome, err error) {
	s := &series{}
	if err := s.read(job, options.Steps); err != nil {
		return nil, err
	}
	if err := s.model(job, options); err != nil {
		return nil, err
	}
	return s.run(job, options.SeriesOptions, readers, func(job *study.Job, visitor func() batch.Visitor) error {
		return s.RunSeries(job, s.schedule, visitor)
	})
}

// solver shows every step of a job to visitors.
type solver func(*study.Job, func() batch.Visitor) error

// run watches and records the sheets that solve fills.
func (s *series) run(job *study.Job, options protocol.SeriesOptions, known map[string]reader, solve solver) (*study.Outcome, error) {
	recorder, err := newRecorder(job, s.Model, s.profile, known, options.Record, options.Output)
	if err != nil {
		return nil, err
	}
	var unfinished error
	s.steps = make([]step, s.schedule.Steps())
	s.watch, unfinished = s.Watched(job, s.limits, len(s.steps), func(job *study.Job) ([]*batch.Watch, error) { return s.solve(job, recorder, solve) },
		func(c *batch.Coder, i int) { s.code(c, i, recorder) })
	recorded, err := recorder.finish()
	if err = cmp.Or(unfinished, err); err != nil {
		return nil, err
	}
	outcome := s.outcome()
	if recorded != nil {
		outcome.Tables = append(outcome.Tables, recorded)
	}
	return outcome, nil
}

func (s *series) read(job *study.Job, options protocol.Steps) (err error) {
	if s.profile = (&profile{}); options.Profile != "" {
		if s.profile, err = readProfile(job, options.Profile); err != nil {
			return err
		}
	}
	if job.Loaded != nil {
		job.Loaded()
	}
	err = cmp.Or(s.profile.addScaling("load_scaling", options.LoadScaling, "load"),
		s.profile.addScaling("generation_scaling", options.GenerationScaling, "gen", "sgen"))
	if err != nil {
		return err
	} else if s.profile.rows == nil {
		return study.BadOptions("a time series needs profile, load_scaling or generation_scaling")
	}
	if s.hours = options.StepMinutes / 60; s.hours == 0 {
		s.hours, err = s.profile.spacing()
	}
	s.hours = cmp.Or(s.hours, 1)
	return err
}

// model takes the step of median level as the base case, since the network's own state may be far from all.
func (s *series) model(job *study.Job, options protocol.TimeSeriesOptions) (err error) {
	if s.limits, err = limits.Of(job.Net, options.Limits); err != nil {
		return err
	}
	if s.schedule, err = newBalanced(job.Net, options.ACSettings, s.profile); err != nil {
		return err
	}
	weigh := func(from, to int) error {
		for step := from; step < to; step++ {
			s.schedule.weigh(step)
		}
		return nil
	}
	if err := batch.Spread(job.Quiet(), s.schedule.Steps(), 128, "", func() func(int, int) error { return weigh }); err != nil {
		return err
	}
	median := slices.Sorted(slices.Values(s.schedule.level))[s.schedule.Steps()/2]
	s.Model = batch.NewAC(s.schedule.Circuit(max(slices.Index(s.schedule.level, median), 0)), options.ACSettings)
	s.assumptions = s.Assumptions
	return nil
}

func (s *series) solve(job *study.Job, recorder recorder, solve solver) (watches []*batch.Watch, _ error) {
	err := solve(job, func() batch.Visitor {
		watch := s.NewWatch(s.limits)
		watches = append(watches, watch)
		return func(sheet *batch.Sheet) {
			for lane, reading := range watch.Read(sheet, [lanes.Width]bool{}) {
				overloads, _ := slices.BinarySearchFunc(reading.Breaches, s.Sections[batch.Buses].First, func(b batch.Breach, row int) int { return b.Row - row })
				s.steps[sheet.Scenario[lane]] = step{reading.Extremes, sheet.Solved[lane], overloads, len(reading.Breaches) - overloads}
			}
			recorder.add(sheet)
		}
	})
	return watches, err
}

func (s *series) outcome() *study.Outcome {
	o := &study.Outcome{Status: study.Succeeded, Tables: append([]*table.Table{s.stepTable()}, s.worstTables()...)}
	var diverged, violating, overloaded, offVoltage int
	var loss, load float64
	peak := batch.NoPeak()
	for i, step := range s.steps {
		if peak.Raise(s.schedule.loadMW[i], i); !step.solved {
			diverged++
			continue
		}
		loss, load = loss+step.LossMW*s.hours, load+s.schedule.loadMW[i]*s.hours
		violating, overloaded, offVoltage = violating+min(step.overloads+step.voltages, 1), overloaded+min(step.overloads, 1), offVoltage+min(step.voltages, 1)
	}
	unchecked, unsupplied := s.Unchecked(s.limits), len(s.Unsupplied())
	ratings, bands := s.anyLimited("line", "trafo", "trafo3w"), s.anyLimited("bus")
	o.Summary = map[string]any{
		"step_count": len(s.steps), "non_converged_count": diverged, "duration_h": float64(len(s.steps)) * s.hours,
		"energy_loss_mwh": loss, "load_energy_mwh": load, "max_load_mw": peak.Value, "violating_step_count": violating,
		"violation_h": s.hoursIn(violating, ratings && bands), "overload_h": s.hoursIn(overloaded, ratings), "voltage_violation_h": s.hoursIn(offVoltage, bands),
		"unchecked_count": unchecked, "unsupplied_bus_count": unsupplied, "within_limits": batch.Verdict(violating+diverged > 0, unchecked+unsupplied > 0),
	}
	place := func(prefix string, step int) {
		if o.Summary[prefix+"_step"] = step; s.profile.times != nil {
			o.Summary[prefix+"_time"] = s.profile.label(step)
		}
	}
	place("max_load", max(peak.At, 0))
	s.Summarize(o.Summary, len(s.steps), func(i int) *batch.Extremes { return &s.steps[i].Extremes }, place)
	o.Assumptions = slices.Concat(s.assumptions(), s.profile.doubts(),
		[]string{fmt.Sprintf("each step lasts %.6g minutes; taps and set points stay as they are, and the slack balances", 60*s.hours)},
		batch.Counted("steps with no solution, which the extremes and the energies leave out", diverged),
		batch.Counted(batch.UncheckedNote, unchecked), batch.Counted(batch.UnsuppliedNote, unsupplied))
	if diverged == len(s.steps) {
		o.Status, o.Summary["energy_loss_mwh"], o.Summary["load_energy_mwh"] = study.NonConverged, nil, nil
	} else if diverged > 0 {
		o.Status = study.Partial
	}
	return o
}

// anyLimited reports whether some element of these tables has a limit.
func (s *series) anyLimited(tables ...string) bool {
	return slices.ContainsFunc(s.limits, func(band *limits.Band) bool {
		return slices.Contains(tables, band.Table.Name) && slices.ContainsFunc(table.Sequence(band.Table.Len()), band.Limited)
	})
}

// hoursIn returns how long some steps in violation last. With no limits to break, zero would be a false all-clear, so it is null.
func (s *series) hoursIn(steps int, limited bool) any {
	if steps == 0 && !limited {
		return nil
	}
	return float64(steps) * s.hours
}

func (s *series) stepTable() *table.Table {
	t := table.New("res_step", table.Sequence(len(s.steps)))
	if s.profile.times != nil {
		times := t.Add("time", table.String).Texts
		for row := range times {
			times[row] = s.profile.label(row)
		}
	}
	status := t.Add("status", table.String).Texts
	copy(t.AddNumbers("load_mw"), s.schedule.loadMW)
	s.AddExtremes(t, func(row int) *batch.Extremes { return &s.steps[row].Extremes })
	violations := batch.AddIntegers(t, "violation_count")
	for row, step := range s.steps {
		if status[row] = string(study.NonConverged); step.solved {
			status[row], violations[row] = string(study.Succeeded), float64(step.overloads+step.voltages)
		}
	}
	return t
}

func (s *series) worstTables() []*table.Table {
	return s.watch.Worst(func(t *table.Table, prefix string, steps []int) {
		column := batch.AddIntegers(t, prefix+"_step")
		for row, step := range steps {
			if step >= 0 {
				column[row] = float64(step)
			}
		}
	}, func(t *table.Table, section batch.Section, breaches []int) {
		hours, band := t.AddNumbers("violation_h"), s.limits.Band(section.Table.Name)
		for row, count := range breaches {
			if hours[row] = float64(count) * s.hours; count == 0 && !band.Limited(row) {
				hours[row] = math.NaN()
			}
		}
	})
}

// code writes what solving a step found to a job's part, or reads it back.
func (s *series) code(c *batch.Coder, i int, recorder recorder) {
	step := &s.steps[i]
	step.Code(c)
	c.Bool(&step.solved)
	c.Ints(&step.overloads, &step.voltages)
	if k, ok := recorder.(kept); ok { // a job cannot stream to a file
		for _, column := range k.Columns {
			c.Floats(&column.Floats[i])
		}
	}
}
