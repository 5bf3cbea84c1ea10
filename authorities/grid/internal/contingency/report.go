package contingency

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

func (a *analysis) outcome() *study.Outcome {
	base := a.Read(a.normal).Breaches
	o := &study.Outcome{Assumptions: a.Assumptions()}
	o.Tables = slices.Concat([]*table.Table{a.outageTable()}, a.worstTables(), []*table.Table{a.violationTable(base)})
	a.count(o, len(base))
	a.Summarize(o.Summary, len(a.cases), func(i int) *batch.Extremes {
		if a.skips(a.cases[i].cut) {
			return nil
		}
		return &a.cases[i].Extremes
	}, func(prefix string, i int) { a.cases[i].place(o.Summary, prefix) })
	lost := batch.NoPeak()
	for i := range a.cases {
		lost.Raise(a.cases[i].cut.LoadMW, i)
	}
	if o.Summary["max_lost_load_mw"] = lost.Value; lost.Value > 0 {
		a.cases[lost.At].place(o.Summary, "max_lost_load")
	}
	a.cases[a.order[0]].place(o.Summary, "worst")
	for i := range a.outages {
		if e := a.outages[i].elements; len(e) == 1 && e[0].isOff() {
			o.Assumptions = append(o.Assumptions, fmt.Sprintf("%s is already out of service, so its outage changes nothing", &a.outages[i]))
		}
	}
	if a.screening != nil {
		a.screening.report(o, len(a.cases))
	}
	return o
}

func (r *result) String() string {
	if r.second == nil {
		return r.first.String()
	}
	return r.first.String() + " and " + r.second.String()
}

// place adds the keys that name a case to a summary.
func (r *result) place(summary map[string]any, prefix string) {
	summary[prefix+"_outage"] = r.String()
	batch.Name(summary, prefix+"_outage", r.first.kind, r.first.index)
	if r.second != nil {
		batch.Name(summary, prefix+"_second_outage", r.second.kind, r.second.index)
	}
}

// count starts the summary, and gives the status and the verdict.
func (a *analysis) count(o *study.Outcome, baseViolations int) {
	const listed = 1000
	statuses, islanding := map[string]int{}, map[string][]int{"line": {}, "trafo": {}}
	judged, violating, fresh, unlisted, wrong := 0, 0, 0, 0, baseViolations > 0
	for i := range a.cases {
		r := &a.cases[i]
		statuses[r.status()]++
		if kind := r.first.kind; r.cut.Buses > 0 && r.second == nil && len(islanding[kind]) < listed {
			islanding[kind] = append(islanding[kind], r.first.index)
		}
		if !a.skips(r.cut) {
			judged++
			violating, fresh, unlisted = violating+min(r.fresh, 1), fresh+r.fresh, unlisted+r.unlisted
			wrong = wrong || r.violations > 0 || r.status() != protocol.OutageSucceeded
		}
	}
	screened, unchecked, unsupplied := a.screening != nil && a.screening.pairs > len(a.cases), a.Unchecked(a.limits), len(a.Unsupplied())
	o.Summary = map[string]any{
		"outage_count": len(a.cases), "succeeded_count": statuses[protocol.OutageSucceeded], "islanded_count": statuses[protocol.OutageIslanded],
		"non_converged_count": statuses[protocol.OutageDiverged], "violating_count": violating, "new_violation_count": fresh,
		"base_violation_count": baseViolations, "unchecked_count": unchecked, "secure": batch.Verdict(wrong, screened || judged == 0 || unchecked+unsupplied > 0),
	}
	if a.screening == nil {
		o.Summary["islanding_lines"], o.Summary["islanding_trafos"] = islanding["line"], islanding["trafo"]
	}
	if o.Status = Overall(statuses, len(a.cases)); screened && o.Status == study.Succeeded {
		o.Status = study.Partial
	}
	o.Assumptions = slices.Concat(o.Assumptions, Assumptions(a.options, statuses[protocol.OutageIslanded], statuses[protocol.OutageDiverged]),
		batch.Counted(batch.UncheckedNote, unchecked), batch.Counted(batch.UnsuppliedNote, unsupplied),
		batch.Counted("milder violations that are counted, but not listed in res_violation", unlisted))
}

// Assumptions says how a study treats its outages, given how many cut off buses and how many have no solution.
func Assumptions(options protocol.Contingency, islanded, diverged int) []string {
	cuts := batch.Counted("outages that cut off buses, which count in the extremes with what stays supplied", islanded)
	if options.SkipIslanding {
		cuts = []string{"outages that cut off buses are left out of the extremes, the violations and the verdict"}
	}
	return slices.Concat([]string{"the slack takes up every change of power, and an island without one is unsupplied"},
		cuts, batch.Counted("outages with no solution, which the extremes leave out", diverged))
}

// Overall returns the status of a study from how many of its outages have each status.
func Overall(statuses map[string]int, total int) study.Status {
	switch total {
	case statuses[protocol.OutageSucceeded]:
		return study.Succeeded
	case statuses[protocol.OutageDiverged]:
		return study.Failed
	}
	return study.Partial
}

// rank orders the cases: the diverged first, then by risk, then by loading. Skipped ones come last.
func (a *analysis) rank() {
	type key struct{ class, risk, loading float64 }
	keys := make([]key, len(a.cases))
	for i := range a.cases {
		r := &a.cases[i]
		keys[i] = key{0, dataset.RankKey(r.risk), dataset.RankKey(r.Loading().Value)}
		if a.skips(r.cut) {
			keys[i].class = -1
		} else if !r.solved {
			keys[i].class = 1
		}
	}
	a.order = table.Sequence(len(a.cases))
	slices.SortFunc(a.order, func(i, j int) int {
		x, y := &keys[i], &keys[j]
		return cmp.Or(cmp.Compare(y.class, x.class), cmp.Compare(y.risk, x.risk), cmp.Compare(y.loading, x.loading), i-j)
	})
}

func (a *analysis) outageTable() *table.Table {
	t := table.New("res_outage", table.Sequence(len(a.cases)))
	first, second := batch.AddElements(t, "element"), batch.Elements{}
	if a.screening != nil {
		second = batch.AddElements(t, "second")
	}
	name, status, rank := t.Add("name", table.String).Texts, t.Add("status", table.String).Texts, batch.AddIntegers(t, "rank")
	a.AddExtremes(t, func(row int) *batch.Extremes { return &a.cases[row].Extremes })
	buses, load, generation := batch.AddIntegers(t, "unsupplied_bus_count"), t.AddNumbers("lost_load_mw"), t.AddNumbers("lost_generation_mw")
	violations, fresh, risk := batch.AddIntegers(t, "violation_count"), batch.AddIntegers(t, "new_violation_count"), t.AddNumbers("risk_score")
	a.rank()
	for row := range a.cases {
		r := &a.cases[row]
		first.Set(row, r.first.kind, r.first.index)
		if name[row], status[row], rank[a.order[row]] = r.first.name, r.status(), float64(row+1); r.second != nil {
			second.Set(row, r.second.kind, r.second.index)
			name[row] = r.String()
		}
		buses[row], load[row], generation[row], risk[row] = float64(r.cut.Buses), r.cut.LoadMW, r.cut.GenerationMW, math.NaN()
		if r.solved {
			violations[row], fresh[row], risk[row] = float64(r.violations), float64(r.fresh), r.risk
		}
	}
	return t
}

func (a *analysis) worstTables() []*table.Table {
	return a.watch.Worst(func(t *table.Table, prefix string, cases []int) {
		number, outage := batch.AddIntegers(t, prefix+"_outage"), batch.AddElements(t, prefix+"_outage")
		for row, i := range cases {
			if i >= 0 {
				number[row] = float64(i)
				outage.Set(row, a.cases[i].first.kind, a.cases[i].first.index)
			}
		}
	}, func(t *table.Table, s batch.Section, breaches []int) {
		name := "base_loading_percent"
		if s.Table.Name == "bus" {
			name = "base_vm_pu"
		}
		base, count := t.AddNumbers(name), batch.AddIntegers(t, "violation_count")
		for row := range base {
			base[row], count[row] = a.Base.Value(s.First+row, 0), float64(breaches[row])
		}
		study.Denoise(t)
	})
}
