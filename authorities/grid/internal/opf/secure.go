package opf

import (
	"cmp"
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/dispatch"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// screen finds the flows that outages push past their limits.
type screen struct {
	*formulation
	dc      *newton.DC
	outages []int
	watched []watched
	limited map[[2]int]bool
}

// watched is a limited branch, with its ends as positions of the DC matrix.
type watched struct {
	branch      int
	from, to    int32
	susceptance float64
	// limit is its flow after an outage, per unit, and rating its loading in percent for 1 p.u.
	limit, rating float64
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
	s := &screen{formulation: f, dc: newton.NewDC(f.System, f.Analyze()), limited: map[[2]int]bool{}}
	s.watch(settings.EmergencyRatingPercent)
	if len(settings.OutageLines)+len(settings.OutageTrafos) == 0 && slices.Contains(network.InService(job.Net.Table("trafo3w")), 1) {
		f.note("three-winding transformers are not taken out")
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

// watch lists the branches that have a limit after an outage: this percentage of the normal one or, if that is zero, the model's own.
func (s *screen) watch(emergencyPercent float64) {
	normal, emergency := s.branchColumn("max_loading_percent"), s.branchColumn("max_loading_percent_nminus1")
	for i, r := range s.c.Ratings(false) {
		percent, rating := normal[i]*cmp.Or(emergencyPercent, 100)/100, max(r.From, r.To)
		if emergencyPercent == 0 && emergency[i] > 0 {
			percent = emergency[i]
		}
		if b, limit := &s.Branches[i], flowMargin*percent/rating; s.inUse(i) && limit > 0 && !math.IsInf(limit, 0) {
			s.watched = append(s.watched, watched{i, s.dc.B.Pos[b.From], s.dc.B.Pos[b.To], b.Susceptance(), limit, rating})
		}
	}
}

// keepSurvivable keeps the outages that cut off no bus, and returns the others.
func (s *screen) keepSurvivable(outages []int) (islanding []named) {
	islands := batch.NewIslands(s.c)
	for _, branch := range outages {
		if !islands.IsBridge(int32(branch)) {
			s.outages = append(s.outages, branch)
		} else if islands.Cut([]int32{int32(branch)}).Buses > 0 { // else it is open at one end, and carries nothing
			islanding = append(islanding, s.name(s.branch(branch)))
		}
	}
	return islanding
}

// addOverloads limits each watched branch under its worst outage, and reports whether any needed it.
func (s *screen) addOverloads(job *study.Job, solution *dispatch.Solution) (added bool, err error) {
	const chunk = 256
	flows := s.c.LinearFlows(solution.Va)
	var parts [][]overload
	err = batch.Spread(job, len(s.outages), chunk, "screening outages", func() func(from, to int) error {
		linear, worst := lanes.NewLinear(s.System, s.dc.B, nil), make([]overload, len(s.watched))
		parts = append(parts, worst)
		return func(from, to int) error {
			s.findOverloads(linear, s.outages[from:to], flows, worst)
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
			s.Flows = append(s.Flows, dispatch.Flow{Limit: dispatch.Limit{Lo: -w.limit, Hi: w.limit}, Branch: w.branch, Outage: worst.outage, Share: worst.share})
			s.ratings, s.limited[[2]int{w.branch, worst.outage}], added = append(s.ratings, w.rating), true, true
		}
	}
	return added, err
}

// findOverloads sends a unit of power between the ends of each lost branch, eight at a time.
func (s *screen) findOverloads(linear *lanes.Linear, outages []int, flows []float64, worst []overload) {
	for group := range slices.Chunk(outages, lanes.Width) {
		transfers := make([]lanes.Change, len(group))
		for lane, outage := range group {
			transfers[lane].Power = []lanes.Injection{{Node: s.Branches[outage].From, S: 1}, {Node: s.Branches[outage].To, S: -1}}
		}
		linear.Solve(transfers)
		var lost, gain lanes.Reals // gain undoes the share of the unit that takes the branch itself
		for lane, outage := range group {
			b := &s.Branches[outage]
			across := linear.Angles[s.dc.B.Pos[b.From]][lane] - linear.Angles[s.dc.B.Pos[b.To]][lane]
			lost[lane], gain[lane] = flows[outage], 1/(1-b.Susceptance()*across)
		}
		for i, w := range s.watched {
			from, to, before, limit := &linear.Angles[w.from], &linear.Angles[w.to], flows[w.branch], w.limit
			for lane := range lanes.Width {
				share := gain[lane] * w.susceptance * (from[lane] - to[lane])
				after := math.Abs(before + share*lost[lane])
				if after <= limit || lane >= len(group) {
					continue
				}
				severity, outage := after/limit-(1+1e-7), group[lane]
				if severity > worst[i].severity && w.branch != outage && math.Abs(share) > 1e-7 && !s.limited[[2]int{w.branch, outage}] {
					worst[i] = overload{outage, share, severity}
				}
			}
		}
	}
}
