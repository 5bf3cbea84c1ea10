// Package contingency takes elements out of service, alone, in groups or in
// pairs, and finds the ties that restore what an outage cuts off.
package contingency

import (
	"cmp"
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
)

// The operations contingency.ac and contingency.dc.
var (
	AC = study.Define(study.Spec{ID: protocol.ContingencyAC, Title: "AC contingency analysis (N-1, N-2)", Pandapower: "run_contingency", Divisible: true}, RunAC)
	DC = study.Define(study.Spec{ID: protocol.ContingencyDC, Title: "DC contingency analysis (N-1, N-2)", Pandapower: "run_contingency", Divisible: true}, runDC)
)

// RunAC solves an AC power flow for each outage.
func RunAC(job *study.Job, options protocol.ContingencyACOptions) (*study.Outcome, error) {
	m, err := batch.OpenAC(job.Net, options.Settings())
	if err != nil {
		return nil, err
	}
	return run(job, m, options.Contingency, options.DCSettings)
}

// runDC solves a DC power flow for each outage.
func runDC(job *study.Job, options protocol.ContingencyDCOptions) (*study.Outcome, error) {
	if options.HasVoltage() {
		return nil, study.BadOptions("a DC study has no voltages to hold to min_vm_pu or max_vm_pu; use %s", protocol.ContingencyAC)
	}
	m, err := batch.OpenDC(job.Net, options.DCSettings, options.EquipmentModels)
	if err != nil {
		return nil, err
	}
	return run(job, m, options.Contingency, options.DCSettings)
}

// analysis is one run over a list of cases.
type analysis struct {
	*batch.Model
	options    protocol.Contingency
	translator *translator
	outages    []outage
	// limits holds after an outage, and normal before.
	limits, normal limits.Set
	cases          []result
	order          []int // of the cases, worst first
	screening      *screening
	watch          *batch.Watch
}

// result is one case: an outage, or a pair of them.
type result struct {
	first, second *outage
	solved        bool
	cut           batch.Cut
	batch.Extremes
	tally
}

func (r *result) elements() []element {
	if r.second == nil {
		return r.first.elements
	}
	return slices.Concat(r.first.elements, r.second.elements)
}

func (r *result) status() string {
	switch {
	case !r.solved:
		return protocol.OutageDiverged
	case r.cut.Buses > 0:
		return protocol.OutageIslanded
	}
	return protocol.OutageSucceeded
}

func run(job *study.Job, m *batch.Model, options protocol.Contingency, dc protocol.DCSettings) (_ *study.Outcome, err error) {
	a := &analysis{Model: m, options: options}
	if a.outages, err = choose(m.Net, job.Files, options.OutageSelection); err != nil {
		return nil, err
	}
	if a.normal, err = limits.Of(m.Net, options.Limits); err != nil {
		return nil, err
	}
	if unsolved := m.Unsolved(); unsolved != nil {
		return unsolved, nil
	}
	a.limits, a.translator = afterOutage(a.normal, options), newTranslator(m.Circuit, a.outages)
	if options.Order == 2 {
		err = a.pair(job, dc)
	} else {
		a.cases = make([]result, len(a.outages))
		for i := range a.outages {
			a.cases[i].first = &a.outages[i]
		}
	}
	if err == nil {
		err = a.solve(job, m)
	}
	if err != nil {
		return nil, err
	}
	return a.outcome(), nil
}

// afterOutage returns the limits with the emergency ratings in place. The user's own limits come before the model's.
func afterOutage(normal limits.Set, options protocol.Contingency) (set limits.Set) {
	user := options.Limits
	for _, band := range normal {
		relaxed := *band
		relax := func(bounds []float64, column string, own *float64) []float64 {
			if own != nil || options.Ratings == "normal" || band.Table.Column(column) == nil {
				return bounds
			}
			bounds = slices.Clone(bounds)
			for row, emergency := range band.Column(column) {
				if !math.IsNaN(emergency) {
					bounds[row] = emergency
				}
			}
			return bounds
		}
		switch own := user.MaxTrafoLoadingPercent; {
		case band.Quantity == protocol.BusVoltage:
			relaxed.Lower, relaxed.Upper = relax(band.Lower, "min_vm_nminus1_pu", user.MinVmPU), relax(band.Upper, "max_vm_nminus1_pu", user.MaxVmPU)
		case options.EmergencyLoadingPercent != nil:
			relaxed.Upper = slices.Repeat([]float64{*options.EmergencyLoadingPercent}, band.Table.Len())
		default:
			if band.Table.Name == "line" {
				own = user.MaxLineLoadingPercent
			}
			relaxed.Upper = relax(band.Upper, "max_loading_percent_nminus1", cmp.Or(own, user.MaxLoadingPercent))
		}
		set = append(set, &relaxed)
	}
	return set
}

// skips reports whether a case is left out of the extremes, the violations and the verdict.
func (a *analysis) skips(cut batch.Cut) bool { return a.options.SkipIslanding && cut.Buses > 0 }

// solve fills in the cases from a model of the analysis's network, or of that network with a tie closed.
func (a *analysis) solve(job *study.Job, m *batch.Model) (err error) {
	a.watch, err = m.Watched(job, a.limits, len(a.cases), func(job *study.Job) ([]*batch.Watch, error) { return a.solveCases(job, m) }, a.code)
	return err
}

func (a *analysis) solveCases(job *study.Job, m *batch.Model) (watches []*batch.Watch, _ error) {
	trips, judge := make([][]trip, len(a.cases)), a.newJudge()
	err := m.Run(job, len(a.cases), "outages", func(i int) (s batch.Scenario) {
		s, trips[i] = a.translator.scenario(a.cases[i].elements())
		return s
	}, func() batch.Visitor {
		watch := m.NewWatch(a.limits)
		watches = append(watches, watch)
		return func(sheet *batch.Sheet) {
			var skip [lanes.Width]bool
			for lane := range sheet.Count {
				skip[lane] = a.skips(sheet.Cut[lane])
			}
			for lane, reading := range watch.Read(sheet, skip) {
				i := sheet.Scenario[lane]
				r := &a.cases[i]
				r.solved, r.cut, r.Extremes = sheet.Solved[lane], a.translator.lost(sheet.Cut[lane], trips[i]), reading.Extremes
				r.tally = judge.weigh(reading.Breaches, r.cut)
			}
		}
	})
	return watches, err
}

// code writes what solving a case found to a job's part, or reads it back.
func (a *analysis) code(c *batch.Coder, i int) {
	r := &a.cases[i]
	r.Code(c)
	c.Bool(&r.solved)
	c.Floats(&r.cut.LoadMW, &r.cut.GenerationMW, &r.risk)
	c.Ints(&r.cut.Buses, &r.violations, &r.fresh, &r.unlisted)
	batch.List(c, &r.listed, func(b *batch.Breach) {
		c.Ints(&b.Row)
		c.Floats(&b.Value, &b.Limit)
	})
}
