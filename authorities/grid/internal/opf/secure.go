package opf

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/dispatch"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// screen finds the flows that outages push past their limits.
type screen struct {
	*formulation
	dc       *newton.DC
	outages  []int
	watched  []watched // one for each normal flow limit
	limited  map[[2]int]bool
	headroom float64
}

// watched is a limited branch, with its ends as positions of the DC matrix.
type watched struct {
	branch      int
	from, to    int32
	susceptance float64
}

// overload is the worst outage for a watched branch.
type overload struct {
	outage          int
	share, severity float64
}

// runSecure adds the worst overloads after an outage as limits, and solves
// again, until there are none. Few of all the pairs of branches ever matter.
func runSecure(job *study.Job, settings protocol.SecureDCOPFSettings) (*study.Outcome, error) {
	f, err := formulateDC(job, settings.DCOPFSettings)
	if err != nil {
		return nil, err
	}
	outages, err := f.chosenBranches(settings.OutageLines, settings.OutageTrafos)
	if err != nil {
		return nil, err
	}
	f.secure = true
	s := &screen{formulation: f, dc: newton.NewDC(f.System, f.Analyze()), limited: map[[2]int]bool{}, headroom: settings.EmergencyRatingPercent / 100}
	for _, flow := range f.Flows {
		b := &f.Branches[flow.Branch]
		s.watched = append(s.watched, watched{flow.Branch, s.dc.B.Pos[b.From], s.dc.B.Pos[b.To], b.Susceptance()})
	}
	islanding := s.keepSurvivable(outages)
	var solution *dispatch.Solution
	normalCost, iterations, conflicted := math.NaN(), 0, 0
	for round, more := 0, true; more; round++ {
		if solution, err = dispatch.Solve(job, &f.Problem); err != nil {
			return nil, err
		}
		if iterations += solution.Iterations; round == 0 {
			normalCost = solution.Cost
		}
		// A conflict among some of the limits is proof enough. A few more rounds make its list fuller.
		if f.Doubtful = solution.Status == dispatch.Infeasible; f.Doubtful {
			conflicted++
		}
		if solution.Status != dispatch.Optimal && (!f.Doubtful || round == 0 || conflicted >= 4) {
			break
		}
		if more, err = s.addOverloads(job, solution); err != nil {
			return nil, err
		}
	}
	solution.Iterations = iterations
	outcome := f.outcome(solution)
	outcome.Summary["outage_count"], outcome.Summary["islanding_outage_count"] = len(s.outages), len(islanding)
	if outcome.Status.Solved() {
		outcome.Summary["unsecured_objective"], outcome.Summary["security_cost"] = normalCost, max(solution.Cost-normalCost, 0)
	}
	if outcome.Status == study.Infeasible {
		outcome.Assumptions = append(outcome.Assumptions, "these conflicts suffice to rule out a secure dispatch; other outages may add more")
	}
	if len(islanding) > 0 {
		outcome.Tables = append(outcome.Tables, table.FromRecords("res_islanding_outage", islanding))
		outcome.Assumptions = append(outcome.Assumptions, "no dispatch can secure the outages that cut off buses, which are in res_islanding_outage")
		if outcome.Status == study.Succeeded {
			outcome.Status = study.Partial
		}
	}
	return outcome, nil
}

// named is an element as tables give it.
type named struct {
	Kind  string `json:"element_kind"`
	Index int    `json:"element_index"`
}

func (f *formulation) name(e element) named { return named{e.table, f.index(e)} }

// chosenBranches returns the branches in use with these indices, or all lines and transformers if there are none.
func (f *formulation) chosenBranches(lines, trafos []int) (branches []int, _ error) {
	all := len(lines)+len(trafos) == 0
	for i, indices := range [][]int{lines, trafos} {
		t := f.c.Net.Table([]string{"line", "trafo"}[i])
		if all {
			indices = t.Index
		}
		for _, index := range indices {
			row, ok := t.Row(index)
			if !ok {
				return nil, study.BadOptions("there is no %s %d", t.Name, index)
			}
			if branch := f.c.First[t.Name] + row; f.inUse(branch) {
				branches = append(branches, branch)
			}
		}
	}
	slices.Sort(branches)
	return slices.Compact(branches), nil
}

// transfer sets angles to those of a unit of power sent between a branch's
// ends, and returns the share of it that takes other ways than the branch.
func (s *screen) transfer(branch int, angles []float64) float64 {
	b, matrix := &s.Branches[branch], s.dc.B
	from, to := matrix.Pos[b.From], matrix.Pos[b.To]
	clear(angles)
	angles[from], angles[to] = 1, -1
	matrix.Solve(angles)
	clear(angles[matrix.Free:])
	return 1 - b.Susceptance()*(angles[from]-angles[to])
}

// keepSurvivable keeps the outages that cut off no bus, and returns the others.
func (s *screen) keepSurvivable(outages []int) (islanding []named) {
	angles, unsupplied := make([]float64, len(s.Kind)), len(s.c.Unsupplied())
	for _, branch := range outages {
		// The share only says which branches are worth the test by topology.
		if math.Abs(s.transfer(branch, angles)) > 1e-6 {
			s.outages = append(s.outages, branch)
		} else if rest := s.c.Without(branch); len(rest.Unsupplied()) > unsupplied {
			islanding = append(islanding, s.name(s.branch(branch)))
		} else if slices.Equal(rest.Kind, s.c.Kind) { // else it is open at one end, and carries nothing
			s.outages = append(s.outages, branch)
		}
	}
	return islanding
}

// addOverloads limits each watched branch under its worst outage, and reports whether any needed it.
func (s *screen) addOverloads(job *study.Job, solution *dispatch.Solution) (added bool, err error) {
	const chunk = 256
	var parts [][]overload
	err = batch.Spread(job, len(s.outages), chunk, "screening outages", func() func(from, to int) error {
		worst := make([]overload, len(s.watched))
		parts = append(parts, worst)
		return func(from, to int) error {
			s.findOverloads(s.outages[from:to], solution.Va, worst)
			return nil
		}
	})
	for i, w := range s.watched {
		var worst overload
		for _, part := range parts {
			if o := part[i]; o.severity > worst.severity || o.severity == worst.severity && o.outage < worst.outage {
				worst = o
			}
		}
		if worst.severity > 0 {
			most := s.Flows[i].Hi * s.headroom
			s.Flows = append(s.Flows, dispatch.Flow{Limit: dispatch.Limit{Lo: -most, Hi: most}, Branch: w.branch, Outage: worst.outage, Share: worst.share})
			s.ratings, s.limited[[2]int{w.branch, worst.outage}], added = append(s.ratings, s.ratings[i]), true, true
		}
	}
	return added, err
}

func (s *screen) findOverloads(outages []int, va []float64, worst []overload) {
	angles := make([]float64, len(s.Kind))
	before, perLimit := make([]float64, len(s.watched)), make([]float64, len(s.watched))
	for i := range before {
		before[i], perLimit[i] = s.Flows[i].Value, 1/(s.Flows[i].Hi*s.headroom)
	}
	for _, outage := range outages {
		b := &s.Branches[outage]
		lost, gain := b.Susceptance()*(va[b.From]-va[b.To]-b.Shift), 1/s.transfer(outage, angles)
		for i, w := range s.watched {
			share := gain * w.susceptance * (angles[w.from] - angles[w.to])
			severity := math.Abs(before[i]+share*lost)*perLimit[i] - (1 + 1e-7)
			if severity > worst[i].severity && w.branch != outage && math.Abs(share) > 1e-7 && !s.limited[[2]int{w.branch, outage}] {
				worst[i] = overload{outage, share, severity}
			}
		}
	}
}
