package contingency

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
)

const (
	// maxFactors bounds the screening's matrix of outages by branches.
	maxFactors = 100_000_000
	// watched is how many branches, those that an outage threatens most, stand for all in its estimates.
	watched = 24
)

// screening says how the pairs to solve were chosen.
type screening struct {
	pairs int
	// skipped is the highest estimate of a pair that was not solved, and skippedCuts how many such pairs split the network.
	skipped     float64
	skippedCuts int
}

func (s *screening) report(o *study.Outcome, solved int) {
	o.Summary["pair_count"], o.Summary["coverage_percent"] = s.pairs, 100*float64(solved)/float64(s.pairs)
	if solved < s.pairs {
		o.Summary["max_skipped_estimate_percent"], o.Summary["skipped_splitting_count"] = batch.Nullable(s.skipped), s.skippedCuts
		o.Assumptions = append(o.Assumptions, fmt.Sprintf("%d of %d pairs are solved: those with the highest estimated DC loading, "+
			"and those that only together split the network; the estimate does not see voltage problems", solved, s.pairs))
	}
}

// pair lists the cases of an N-2 study: every pair of outages, or else those that look worst.
func (a *analysis) pair(job *study.Job, settings protocol.DCSettings) error {
	n := len(a.outages)
	if a.screening = (&screening{pairs: n * (n - 1) / 2}); n < 2 {
		return study.BadOptions("order 2 needs at least two outages")
	}
	var chosen []candidate
	if a.screening.pairs <= a.options.MaxPairs {
		for i := range int32(n) {
			for j := i + 1; j < int32(n); j++ {
				chosen = append(chosen, candidate{first: i, second: j})
			}
		}
	} else {
		e, err := a.newEstimator(job, settings)
		if err != nil {
			return err
		}
		if chosen, err = e.screen(job, a.options.MaxPairs, a.screening); err != nil {
			return err
		}
	}
	a.cases = make([]result, len(chosen))
	for i, c := range chosen {
		a.cases[i].first, a.cases[i].second = &a.outages[c.first], &a.outages[c.second]
	}
	return nil
}

// effect is what one outage does to the DC flows: change times amount.
type effect struct {
	change []float32 // by branch
	// branch is -1 unless the outage is a single branch, whose flow is the amount.
	branch  int32
	amount  float64
	watched []int32
}

// estimator gives the DC loading after two outages from the effect of each.
// For two branches that is exact on the watched branches; other outages just add up.
type estimator struct {
	*batch.Model
	weights []float64
	effects []effect
}

func (a *analysis) newEstimator(job *study.Job, settings protocol.DCSettings) (*estimator, error) {
	m, err := batch.OpenDC(a.Net, settings, a.options.EquipmentModels)
	if err != nil {
		return nil, err
	}
	e := &estimator{m, m.Weights(), make([]effect, len(a.outages))}
	if len(e.effects)*len(e.weights) > maxFactors {
		return nil, study.BadOptions("order 2 can screen the pairs of at most %d outages on this network, not %d: list those that matter",
			maxFactors/len(e.weights), len(e.effects))
	}
	scenarios, sorts := make([]batch.Scenario, len(a.outages)), map[bool][]int{}
	for i := range scenarios {
		scenarios[i], _ = a.translator.scenario(a.outages[i].elements)
		lone := len(scenarios[i].Branches) == 1 && len(a.outages[i].elements) == 1
		if e.effects[i], sorts[lone] = (effect{branch: -1, amount: 1}), append(sorts[lone], i); lone {
			e.effects[i].branch, e.effects[i].amount = scenarios[i].Branches[0], m.Linear.Flows[scenarios[i].Branches[0]]
		}
	}
	for lone, members := range sorts {
		err := m.Respond(job, len(members), lone, func(i int) batch.Scenario { return scenarios[members[i]] },
			func(i int, change []float64) { e.fill(&e.effects[members[i]], change) })
		if err != nil {
			return nil, err
		}
	}
	return e, nil
}

func (e *estimator) fill(f *effect, change []float64) {
	threats := best{size: watched}
	f.change = make([]float32, len(change))
	for branch, x := range change {
		// A second outage can multiply the shifted flow, so that counts again.
		f.change[branch] = float32(x)
		shift := x * f.amount
		threats.offer(candidate{e.weights[branch] * (math.Abs(e.Linear.Flows[branch]+shift) + 2*math.Abs(shift)), int32(branch), 0})
	}
	for _, threat := range threats.sorted() {
		f.watched = append(f.watched, threat.first)
	}
}

// estimate returns the highest loading after both outages.
func (e *estimator) estimate(a, b *effect) (loading float64) {
	var ontoA, ontoB float64 // the share of each one's flow that lands on the other
	if a.branch >= 0 {
		ontoA = float64(b.change[a.branch])
	}
	if b.branch >= 0 {
		ontoB = float64(a.change[b.branch])
	}
	ta := (a.amount + ontoA*b.amount) / (1 - ontoA*ontoB)
	tb := b.amount + ontoB*ta
	for _, list := range [2][]int32{a.watched, b.watched} {
		for _, i := range list {
			x := e.weights[i] * math.Abs(e.Linear.Flows[i]+ta*float64(a.change[i])+tb*float64(b.change[i]))
			if x > loading && i != a.branch && i != b.branch {
				loading = x
			}
		}
	}
	return loading
}

// screen chooses pairs. Up to half are those that only together split the network, the most loaded first.
func (e *estimator) screen(job *study.Job, size int, s *screening) (chosen []candidate, err error) {
	type finds struct{ loaded, cuts best }
	var found []*finds
	islands := e.Islands()
	err = batch.Spread(job, len(e.effects), 16, "outages screened", func() func(int, int) error {
		f := &finds{best{size: size + 1}, best{size: (size + 1) / 2}}
		found = append(found, f)
		return func(from, to int) error {
			for j := 0; j < len(e.effects); j++ { // each b is read once for the whole chunk
				for i := from; i < min(to, j); i++ {
					if a, b := &e.effects[i], &e.effects[j]; a.branch >= 0 && b.branch >= 0 && islands.AreCut(a.branch, b.branch) {
						f.cuts.offer(candidate{math.Abs(a.amount) + math.Abs(b.amount), int32(i), int32(j)})
					} else {
						f.loaded.offer(candidate{e.estimate(a, b), int32(i), int32(j)})
					}
				}
			}
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	all := found[0]
	for _, f := range found[1:] {
		all.loaded.kept, all.cuts.kept = append(all.loaded.kept, f.loaded.kept...), append(all.cuts.kept, f.cuts.kept...)
		all.cuts.offered += f.cuts.offered
	}
	cuts, loaded := all.cuts.sorted(), all.loaded.sorted()
	if s.skipped, s.skippedCuts = math.NaN(), all.cuts.offered-len(cuts); len(loaded) > size-len(cuts) {
		s.skipped, loaded = loaded[size-len(cuts)].score, loaded[:size-len(cuts)]
	}
	chosen = slices.Concat(cuts, loaded)
	slices.SortFunc(chosen, inOrder)
	return chosen, nil
}

type candidate struct {
	score         float64
	first, second int32
}

func inOrder(a, b candidate) int { return int(cmp.Or(a.first-b.first, a.second-b.second)) }

// best keeps the candidates with the highest scores, whatever the order in which they are offered.
type best struct {
	size, offered int
	floor         float64
	kept          []candidate
}

func (b *best) offer(c candidate) {
	if b.offered++; c.score >= b.floor && b.size > 0 {
		if b.kept = append(b.kept, c); len(b.kept) >= 2*b.size {
			b.floor = b.sorted()[b.size-1].score
		}
	}
}

func (b *best) sorted() []candidate {
	slices.SortFunc(b.kept, func(x, y candidate) int { return cmp.Or(cmp.Compare(y.score, x.score), inOrder(x, y)) })
	b.kept = b.kept[:min(len(b.kept), b.size)]
	return b.kept
}
