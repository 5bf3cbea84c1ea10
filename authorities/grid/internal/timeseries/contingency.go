package timeseries

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/contingency"
	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Contingency is the operation timeseries.contingency.
var Contingency = study.Define(study.Spec{ID: protocol.SeriesContingency, Title: "AC contingency analysis (N-1) at each step of a time series", Divisible: true}, runContingency)

// security is one run of timeseries.contingency.
type security struct {
	series
	options protocol.ContingencyACOptions
	// rows holds each step's summary.
	rows      *table.Table
	envelopes []*envelope
	mu        sync.Mutex // guards envelopes
}

// The counts and the extremes that each step's summary gives to res_step.
var (
	stepCounts   = []string{"islanded_count", "non_converged_count", "violating_count", "new_violation_count", "base_violation_count", "unchecked_count"}
	stepExtremes = []struct {
		name, unit string
		keep       func(*batch.Peak, float64, int)
	}{{"max_loading", "_percent", (*batch.Peak).Raise}, {"min_vm", "_pu", (*batch.Peak).Lower}, {"max_vm", "_pu", (*batch.Peak).Raise}, {"max_lost_load", "_mw", (*batch.Peak).Raise}}
)

// runContingency takes the outages at every step.
func runContingency(job *study.Job, options protocol.SeriesContingencyOptions) (*study.Outcome, error) {
	s := &security{options: options.ContingencyACOptions}
	if options.Order > 1 {
		return nil, study.BadOptions("order: %s takes outages one at a time; list pairs under groups", protocol.SeriesContingency)
	} else if err := s.read(job, options.Steps); err != nil {
		return nil, err
	}
	outages, err := contingency.List(job.Net, options.OutageSelection)
	if err != nil {
		return nil, err
	} else if _, err := limits.Of(job.Net, options.Limits); err != nil { // now, and not in each part
		return nil, err
	}
	if s.schedule, err = newBalanced(job.Net, options.Settings(), s.profile); err != nil {
		return nil, err
	}
	s.rows, s.envelopes = s.newRows(), newEnvelopes(job.Net, outages)
	err = batch.Divisible{Effort: s.rows.Len() * outages.Len() * len(s.schedule.c.Kind), Code: s.code, Solve: func(job *study.Job) error {
		const manyOutages = 1000 // from which one step keeps every thread busy
		each, all := *job.Quiet(), *job
		if each.Chunks = nil; outages.Len() < manyOutages {
			each.Threads = 1
		} else {
			all.Threads = 1
		}
		return batch.Spread(&all, s.rows.Len(), 1, "steps", func() func(int, int) error {
			return func(step, _ int) error { return s.solveStep(each, step) }
		})
	}}.Run(job)
	if err != nil {
		return nil, err
	}
	return s.outcome(outages.Len()), nil
}

func (s *security) newRows() *table.Table {
	t := table.New("res_step", table.Sequence(s.schedule.Steps()))
	if s.profile.times != nil {
		t.Add("time", table.String)
	}
	t.Add("status", table.String)
	t.AddNumbers("load_mw")
	t.Add("secure", table.Boolean)
	for _, name := range stepCounts {
		t.Add(name, table.Integer)
	}
	for _, q := range stepExtremes {
		t.AddNumbers(q.name + q.unit)
		if batch.AddElements(t, q.name+"_outage"); q.unit != "_mw" {
			batch.AddElements(t, q.name+"_element")
		}
	}
	return t
}

func (s *security) solveStep(job study.Job, step int) error {
	job.Net = s.schedule.network(step)
	o, err := contingency.RunAC(&job, s.options)
	if err != nil {
		return err
	}
	s.schedule.weigh(step)
	o.Summary["status"], o.Summary["load_mw"] = string(o.Status), s.schedule.loadMW[step]
	if s.profile.times != nil {
		o.Summary["time"] = s.profile.label(step)
	}
	for _, c := range s.rows.Columns {
		if c.Type.IsText() {
			c.Texts[step], _ = o.Summary[c.Name].(string)
		} else {
			c.Floats[step] = cell(o.Summary[c.Name])
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.envelopes {
		e.add(o, step)
	}
	return nil
}

// cell returns a value of a summary as a table holds it.
func cell(value any) float64 {
	switch value := value.(type) {
	case float64:
		return value
	case int:
		return float64(value)
	case bool:
		if value {
			return 1
		}
		return 0
	}
	return math.NaN()
}

func (s *security) code(c *batch.Coder, from, to int) {
	for _, column := range s.rows.Columns {
		for step := from; step < to; step++ {
			if column.Type.IsText() {
				c.Text(&column.Texts[step])
			} else {
				c.Floats(&column.Floats[step])
			}
		}
	}
	for _, e := range s.envelopes {
		e.code(c)
	}
}

func (s *security) outcome(outages int) *study.Outcome {
	steps, statuses, totals, insecure, unchecked := s.rows.Len(), map[study.Status]int{}, map[string]int{}, 0, 0
	for step, status := range s.rows.Texts("status") {
		if statuses[study.Status(status)]++; status == string(study.NonConverged) || s.rows.Floats("secure")[step] == 0 {
			insecure++
		}
		for _, name := range stepCounts {
			if count := s.rows.Floats(name)[step]; count > 0 {
				totals[name] += int(count)
			}
		}
		if count := s.rows.Floats("unchecked_count")[step]; count > 0 {
			unchecked = max(unchecked, int(count))
		}
	}
	diverged := statuses[study.NonConverged]
	o := &study.Outcome{Status: study.Partial, Tables: []*table.Table{s.rows}, Summary: map[string]any{
		"step_count": steps, "outage_count": outages, "power_flow_count": steps + (steps-diverged)*outages, "duration_h": float64(steps) * s.hours,
		"non_converged_step_count": diverged, "non_converged_count": totals["non_converged_count"], "islanded_count": totals["islanded_count"],
		"insecure_step_count": insecure, "insecure_h": float64(insecure) * s.hours, "unchecked_count": unchecked, "secure": batch.Verdict(insecure > 0, slices.ContainsFunc(s.rows.Floats("secure"), math.IsNaN)),
	}}
	for status, count := range statuses {
		if count == steps {
			o.Status = status
		}
	}
	s.summarize(o.Summary)
	for _, e := range s.envelopes {
		o.Tables = append(o.Tables, e.finish(s.hours))
	}
	o.Assumptions = slices.Concat(s.schedule.c.Notes, s.profile.doubts(), []string{powerflow.LimitsAssumption(s.options.EnforceQLims),
		fmt.Sprintf("each step lasts %.6g minutes; taps and set points stay as they are", 60*s.hours)},
		contingency.Assumptions(s.options.Contingency, totals["islanded_count"], totals["non_converged_count"]),
		batch.Counted("steps whose base case has no solution, which count as insecure", diverged),
		batch.Counted(batch.UncheckedNote, unchecked), batch.Counted(batch.UnsuppliedNote, len(s.schedule.c.Unsupplied())))
	return o
}

// summarize adds each extreme over the steps, with the cells of its step that place it.
func (s *security) summarize(summary map[string]any) {
	for _, q := range stepExtremes {
		worst := batch.NoPeak()
		for step, value := range s.rows.Floats(q.name + q.unit) {
			q.keep(&worst, value, step)
		}
		if summary[q.name+q.unit] = nil; worst.At < 0 {
			continue
		}
		row := map[string]any{}
		batch.CopyRow(row, s.rows, worst.At)
		for name, value := range row {
			if strings.HasPrefix(name, q.name) && value != nil {
				summary[name] = value
			}
		}
		if summary[q.name+"_step"] = worst.At; s.profile.times != nil {
			summary[q.name+"_time"] = row["time"]
		}
	}
}
