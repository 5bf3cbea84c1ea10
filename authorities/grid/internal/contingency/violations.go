package contingency

import (
	"cmp"
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/limits"
	"capstone/kernel/table"
)

const (
	// An existing violation is listed for an outage that worsens it by this share of the limit.
	worsening = 0.01
	// listedViolations bounds res_violation, though each outage may list fewestListed.
	listedViolations, fewestListed = 200_000, 10
	// The default weights of analysis.result.risk.rank.
	warningWeight, criticalWeight = 2, 3
)

// tally is the violations of one case.
type tally struct {
	violations, fresh int
	// risk weighs how far the case takes each value past its limit, or past the
	// base case where that is already beyond it, and the share of load lost.
	risk   float64
	listed []batch.Breach
	// unlisted counts those that did not fit in the list.
	unlisted int
}

// judge tells an outage's own violations from those of the base case.
type judge struct {
	base     []float64 // by row of the meter
	firstBus int
	loadMW   float64
	room     int // for each case's list
}

func (a *analysis) newJudge() *judge {
	j := &judge{make([]float64, a.Rows()), a.Sections[batch.Buses].First, a.Islands().LoadMW(), max(fewestListed, listedViolations/len(a.cases))}
	for row := range j.base {
		j.base[row] = a.Base.Value(row, 0)
	}
	return j
}

// excess returns how much further out a breach is than the base case or the
// limit, as a share of the limit, and whether the base case breaks that limit too.
func (j *judge) excess(b batch.Breach) (share float64, existing bool) {
	beyond, before := b.Value-b.Limit, j.base[b.Row]-b.Limit
	if beyond < 0 {
		beyond, before = -beyond, -before
	}
	if existing = before > limits.Margin; existing {
		beyond -= before
	}
	return beyond / b.Limit, existing
}

func (j *judge) weigh(breaches []batch.Breach, cut batch.Cut) (t tally) {
	if t.violations = len(breaches); cut.LoadMW > 0 && j.loadMW > 0 {
		t.risk = criticalWeight * cut.LoadMW / j.loadMW
	}
	for _, b := range breaches {
		share, existing := j.excess(b)
		if existing && share < worsening {
			continue
		}
		weight := float64(criticalWeight)
		if b.Row >= j.firstBus {
			weight = warningWeight
		}
		if t.risk, t.listed = t.risk+weight*share, append(t.listed, b); !existing {
			t.fresh++
		}
	}
	if len(t.listed) > j.room {
		slices.SortStableFunc(t.listed, func(a, b batch.Breach) int { // the new ones first, then the most severe
			x, aExists := j.excess(a)
			y, bExists := j.excess(b)
			if aExists == bExists {
				return cmp.Compare(y, x)
			} else if aExists {
				return 1
			}
			return -1
		})
		t.listed, t.unlisted = slices.Clone(t.listed[:j.room]), len(t.listed)-j.room
		slices.SortFunc(t.listed, func(a, b batch.Breach) int { return a.Row - b.Row })
	}
	return t
}

// violationTable lists the base case's violations, and then what each case adds or worsens.
func (a *analysis) violationTable(base []batch.Breach) *table.Table {
	count, judge := len(base), a.newJudge()
	for i := range a.cases {
		if !a.skips(a.cases[i].cut) {
			count += len(a.cases[i].listed)
		}
	}
	t := table.New("res_violation", table.Sequence(count))
	number, outage := batch.AddIntegers(t, "outage"), batch.AddElements(t, "outage")
	kind, severity, element := t.Add("kind", table.String).Texts, t.Add("severity", table.String).Texts, batch.AddElements(t, "element")
	value, limit, before := t.AddNumbers("value"), t.AddNumbers("limit"), t.AddNumbers("base_value")
	deviation, relative := t.AddNumbers("deviation"), t.AddNumbers("relative_deviation")
	unit, existing := t.Add("unit", table.String).Texts, t.Add("existing", table.Boolean).Floats
	row := 0
	add := func(b batch.Breach) {
		band := a.limits[a.SectionOf(b.Row)]
		name, index := a.Measured(b.Row)
		element.Set(row, name, index)
		kind[row], severity[row], unit[row] = a.ViolationKind(b), band.Severity(), band.Unit
		value[row], limit[row], before[row], deviation[row] = b.Value, b.Limit, judge.base[b.Row], math.Abs(b.Value-b.Limit)
		relative[row] = deviation[row] / b.Limit
		if _, old := judge.excess(b); old {
			existing[row] = 1
		}
		row++
	}
	for _, b := range base {
		add(b)
	}
	for i := range a.cases {
		if r := &a.cases[i]; !a.skips(r.cut) {
			for _, b := range r.listed {
				number[row] = float64(i)
				outage.Set(row, r.first.kind, r.first.index)
				add(b)
			}
		}
	}
	return t
}
