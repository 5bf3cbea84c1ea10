package contingency

import (
	"cmp"
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Restoration is the operation contingency.restoration.
var Restoration = study.Define(study.Spec{ID: protocol.Restoration, Title: "Restoration of supply by closing ties"}, runRestoration)

// interruption is an outage that cuts off buses, with each tie that reaches them, the best first.
type interruption struct {
	*outage
	cut     batch.Cut
	choices []choice
}

// choice is an outage solved with one tie closed.
type choice struct {
	tie *tie
	result
}

// runRestoration solves each outage that cuts off buses once for each tie that reaches them.
func runRestoration(job *study.Job, options protocol.RestorationOptions) (_ *study.Outcome, err error) {
	a := &analysis{}
	if a.Model, err = batch.OpenAC(job.Net, options.ACSettings); err != nil {
		return nil, err
	}
	if a.outages, err = choose(job.Net, job.Files, options.OutageSelection); err != nil {
		return nil, err
	}
	if a.limits, err = limits.Of(job.Net, options.Limits); err != nil {
		return nil, err
	}
	if unsolved := a.Unsolved(); unsolved != nil {
		return unsolved, nil
	}
	a.translator = newTranslator(a.Circuit, a.outages)
	ties := findTies(job.Net)
	interruptions, serves := a.interruptions(ties)
	alone := job.Quiet()
	alone.Threads = 1
	err = batch.Spread(job, len(ties), 1, "ties", func() func(int, int) error {
		return func(i, _ int) error { return a.closeTie(alone, &ties[i], serves[i], options.ACSettings) }
	})
	if err != nil {
		return nil, err
	}
	for _, in := range interruptions {
		slices.SortStableFunc(in.choices, better)
	}
	return a.restorationOutcome(interruptions), nil
}

// interruptions finds the outages that cut off buses, and returns too the choices that each tie has to solve.
func (a *analysis) interruptions(ties []tie) (found []interruption, serves [][]*choice) {
	serves = make([][]*choice, len(ties))
	dead := make([]bool, len(a.Kind))
	for i := range a.outages {
		s, trips := a.translator.scenario(a.outages[i].elements)
		cut := a.CutBy(&s)
		if cut.Buses == 0 {
			continue
		}
		in := interruption{outage: &a.outages[i], cut: a.translator.lost(cut, trips)}
		for _, node := range cut.Nodes {
			dead[node] = true
		}
		var reaching []int
		for j := range ties {
			t := &ties[j]
			from, to := a.Node(t.buses[0]), a.Node(t.buses[1])
			if dead[from] != dead[to] && a.Kind[from] != perunit.Dead && a.Kind[to] != perunit.Dead &&
				(t.branch == nil || !slices.Contains(in.elements, *t.branch)) {
				reaching, in.choices = append(reaching, j), append(in.choices, choice{t, result{first: in.outage, cut: in.cut, Extremes: batch.NoExtremes()}})
			}
		}
		for k, j := range reaching {
			serves[j] = append(serves[j], &in.choices[k])
		}
		for _, node := range cut.Nodes {
			dead[node] = false
		}
		found = append(found, in)
	}
	return found, serves
}

// closeTie solves a tie's choices as one batch of outages of the network with that tie closed.
func (a *analysis) closeTie(job *study.Job, t *tie, choices []*choice, settings protocol.ACSettings) error {
	if len(choices) == 0 {
		return nil
	}
	m, err := batch.OpenAC(t.closed(a.Net), settings)
	if err != nil {
		return err
	}
	closed := *a
	closed.translator, closed.cases = newTranslator(m.Circuit, a.outages), make([]result, len(choices))
	for i, c := range choices {
		closed.cases[i].first = c.first
	}
	if err := closed.solve(job, m); err != nil {
		return err
	}
	for i, c := range choices {
		if r := closed.cases[i]; r.solved { // one that is not restores nothing
			c.result = r
		}
	}
	return nil
}

// better orders choices by the load left without supply, then by the violations left, then by loading.
func better(a, b choice) int {
	keys := func(c *choice) []float64 {
		if !c.solved {
			return []float64{math.Inf(1)}
		}
		return []float64{dataset.RankKey(c.cut.LoadMW), float64(c.cut.Buses), float64(c.violations), dataset.RankKey(c.risk), dataset.RankKey(c.Loading().Value)}
	}
	return cmp.Or(slices.Compare(keys(&a), keys(&b)), a.tie.index-b.tie.index)
}

func (a *analysis) restorationOutcome(interruptions []interruption) *study.Outcome {
	choices, overview := a.choiceTable(interruptions), interruptionTable(interruptions)
	o := &study.Outcome{Status: study.Succeeded, Tables: []*table.Table{overview, choices},
		Assumptions: append(a.Assumptions(), "the failed element alone is isolated, and one tie is closed")}
	restorable, clean, unrestored := 0, 0, 0.0
	for row, in := range interruptions {
		unrestored = max(unrestored, overview.Floats("unrestored_load_mw")[row])
		if len(in.choices) > 0 && in.choices[0].solved && in.choices[0].cut.Buses == 0 {
			restorable, clean = restorable+1, clean+1-min(in.choices[0].violations, 1)
		}
	}
	if slices.Contains(choices.Texts("status"), protocol.OutageDiverged) {
		o.Status = study.Partial
	}
	o.Summary = map[string]any{
		"outage_count": len(a.outages), "interrupting_count": len(interruptions), "restorable_count": restorable,
		"restorable_within_limits_count": clean, "unrestorable_count": len(interruptions) - restorable,
		"all_restorable": restorable == len(interruptions), "max_unrestored_load_mw": unrestored, "unchecked_count": a.Unchecked(a.limits),
	}
	if a.Unchecked(a.limits) > 0 {
		o.Summary["restorable_within_limits_count"] = nil
		o.Assumptions = append(o.Assumptions, batch.Counted(batch.UncheckedNote, a.Unchecked(a.limits))...)
	}
	if len(a.outages) == 1 && len(interruptions) == 1 {
		batch.CopyRow(o.Summary, overview, 0)
		if choices.Len() > 0 {
			best := interruptions[0].choices[0].tie
			batch.CopyRow(o.Summary, choices, 0)
			batch.Name(o.Summary, "best_tie", best.kind, best.index)
			o.Summary["best_tie"] = best.String()
		}
	}
	return o
}

// restored is the columns that say what a choice achieves.
type restored struct {
	tie                                     batch.Elements
	lost, restored, left, violations, fresh []float64
}

func addRestored(t *table.Table) restored {
	return restored{batch.AddElements(t, "tie"), t.AddNumbers("lost_load_mw"), t.AddNumbers("restored_load_mw"), t.AddNumbers("unrestored_load_mw"),
		batch.AddIntegers(t, "violation_count"), batch.AddIntegers(t, "new_violation_count")}
}

func (r *restored) set(row int, in *interruption, c *choice) {
	r.lost[row], r.left[row] = in.cut.LoadMW, in.cut.LoadMW
	if c == nil {
		return
	}
	if r.tie.Set(row, c.tie.kind, c.tie.index); c.solved {
		r.restored[row], r.left[row] = in.cut.LoadMW-c.cut.LoadMW, c.cut.LoadMW
		r.violations[row], r.fresh[row] = float64(c.violations), float64(c.fresh)
	}
}

func interruptionTable(interruptions []interruption) *table.Table {
	t := table.New("res_interruption", table.Sequence(len(interruptions)))
	element, name := batch.AddElements(t, "element"), t.Add("name", table.String).Texts
	buses, ties, best := batch.AddIntegers(t, "unsupplied_bus_count"), batch.AddIntegers(t, "tie_count"), addRestored(t)
	for row := range interruptions {
		in := &interruptions[row]
		element.Set(row, in.kind, in.index)
		name[row], buses[row], ties[row] = in.name, float64(in.cut.Buses), float64(len(in.choices))
		if best.set(row, in, nil); len(in.choices) > 0 {
			best.set(row, in, &in.choices[0])
		}
	}
	return t
}

func (a *analysis) choiceTable(interruptions []interruption) *table.Table {
	var all []*choice
	for _, in := range interruptions {
		for i := range in.choices {
			all = append(all, &in.choices[i])
		}
	}
	t := table.New("res_restoration", table.Sequence(len(all)))
	outage, rank, status, columns := batch.AddElements(t, "outage"), batch.AddIntegers(t, "rank"), t.Add("status", table.String).Texts, addRestored(t)
	a.AddExtremes(t, func(row int) *batch.Extremes { return &all[row].Extremes })
	row := 0
	for i := range interruptions {
		for place := range interruptions[i].choices {
			outage.Set(row, interruptions[i].kind, interruptions[i].index)
			rank[row], status[row] = float64(place+1), all[row].status()
			columns.set(row, &interruptions[i], all[row])
			row++
		}
	}
	return t
}
