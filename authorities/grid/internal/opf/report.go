package opf

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/dispatch"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/table"
)

// reading is a limit at a solution, in the units of the tables.
type reading struct {
	Kind        string  `json:"element_kind"`
	Index       int     `json:"element_index"`
	Name        string  `json:"limit_name"`
	Value       float64 `json:"value"`
	Limit       float64 `json:"limit"`
	Excess      float64 `json:"excess"`
	Unit        string  `json:"unit"`
	ShadowPrice float64 `json:"shadow_price"` // what a unit more of room saves
	OutageKind  string  `json:"outage_kind"`
	OutageIndex float64 `json:"outage_index"`
	weight      float64
}

func (r reading) String() string {
	text := fmt.Sprintf("%s %d %s is %.6g %s against a limit of %.6g", r.Kind, r.Index, r.Name, r.Value, r.Unit, r.Limit)
	if r.OutageKind != "" {
		text += fmt.Sprintf(" without %s %v", r.OutageKind, r.OutageIndex)
	}
	return text
}

// stated takes a limit back from per unit, with its margin, to the number in the table.
func stated(limit float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(limit, 'g', 6, 64), 64)
	if math.Abs(rounded-limit) > 2e-7*math.Abs(limit) {
		return limit
	}
	return rounded
}

func (f *formulation) note(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

func (f *formulation) index(e element) int { return f.c.Net.Table(e.table).Index[e.row] }

func (f *formulation) branch(i int) (e element) {
	e.table, e.row = f.c.Element(i)
	return e
}

// readings returns the limits that are exceeded or hold the solution back.
func (f *formulation) readings(s *dispatch.Solution) (all []reading) {
	matters := func(l *dispatch.Limit) bool { return l.Breached || l.Price != 0 && l.Lo < l.Hi }
	add := func(l *dispatch.Limit, fields [2]field, scale float64, unit string) *reading {
		bound, from := l.Lo, fields[0]
		if l.Hi-l.Value < l.Value-l.Lo {
			bound, from = l.Hi, fields[1]
		}
		if !matters(l) || from.table == "" {
			return &reading{}
		}
		r := reading{Kind: from.table, Index: f.index(from.element), Name: from.name, Value: l.Value * scale, Limit: stated(bound * scale),
			Unit: unit, ShadowPrice: math.Abs(l.Price / scale), OutageIndex: math.NaN(), weight: l.Weighed}
		if l.Breached {
			r.Excess = math.Abs(r.Value - r.Limit)
		}
		all = append(all, r)
		return &all[len(all)-1]
	}
	pair := func(e element, quantity string) [2]field {
		return [2]field{{e, "min_" + quantity}, {e, "max_" + quantity}}
	}
	for i := range f.Flows {
		if flow := &f.Flows[i]; matters(&flow.Limit) {
			from := field{f.branch(flow.Branch), "max_loading_percent"}
			if r := add(&flow.Limit, [2]field{from, from}, math.Copysign(f.ratings[i], flow.Value), "percent"); flow.Share != 0 {
				outage := f.branch(flow.Outage)
				r.OutageKind, r.OutageIndex = outage.table, float64(f.index(outage))
			}
		}
	}
	for i := range f.Angles {
		if a := &f.Angles[i]; matters(&a.Limit) {
			add(&a.Limit, pair(f.branch(a.Branch), "angle_degree"), 1/radiansPerDegree, "degree")
		}
	}
	for node := range f.Voltages {
		add(&f.Voltages[node], f.voltages[node], 1, "p.u.")
	}
	for i, o := range f.owners {
		p, q := pair(o.element, "p_mw"), pair(o.element, "q_mvar")
		if o.held && o.table != "ext_grid" && f.Units[i].P.Lo == f.Units[i].P.Hi {
			p[0].name, p[1].name = "p_mw", "p_mw"
		}
		add(&f.Units[i].P.Limit, p, f.c.BaseMVA, "MW")
		add(&f.Units[i].Q.Limit, q, f.c.BaseMVA, "Mvar")
	}
	for i, from := range f.links {
		add(&f.Links[i].P.Limit, pair(f.owners[from].element, "p_mw"), f.c.BaseMVA, "MW")
	}
	for row, node := range f.c.NodeOf {
		if s.Shortfalls != nil && int(node) == row {
			p, q := field{element{"bus", row}, "unserved_p_mw"}, field{element{"bus", row}, "unserved_q_mvar"}
			add(&s.Shortfalls[2*node], [2]field{p, p}, f.c.BaseMVA, "MW")
			add(&s.Shortfalls[2*node+1], [2]field{q, q}, f.c.BaseMVA, "Mvar")
		}
	}
	return mergeEnds(all)
}

// mergeEnds makes one reading of those for a branch's two ends.
func mergeEnds(all []reading) (merged []reading) {
	for _, r := range all {
		last := len(merged) - 1
		if last < 0 || r.Unit != "percent" || r.OutageKind != "" || merged[last].OutageKind != "" || r.Kind != merged[last].Kind || r.Index != merged[last].Index {
			merged = append(merged, r)
			continue
		}
		price := r.ShadowPrice + merged[last].ShadowPrice
		if r.Value > merged[last].Value {
			merged[last] = r
		}
		merged[last].ShadowPrice = price
	}
	return merged
}

// readingTable leaves out the columns that would say nothing.
func readingTable(name string, readings []reading, secure bool, omit ...string) *table.Table {
	t := table.FromRecords(name, readings)
	t.Columns = slices.DeleteFunc(t.Columns, func(c *table.Column) bool {
		return slices.Contains(omit, c.Name) || !secure && strings.HasPrefix(c.Name, "outage_")
	})
	return t
}

// shortage starts the reason of a case that lacks generation whatever the network does.
// Its worst conflict may be a mere symptom, such as a voltage raised to cut the losses.
func (f *formulation) shortage() string {
	var demand, capacity float64
	for node, s := range f.Power {
		if f.live(int32(node)) {
			demand -= real(s)
		}
	}
	for i, o := range f.owners {
		if u := &f.Units[i]; o.table == "dcline" {
			continue
		} else if u.Sign > 0 {
			capacity += u.P.Hi
		} else {
			demand += u.P.Lo
		}
	}
	if !(demand > capacity) {
		return ""
	}
	return fmt.Sprintf("the net demand of %.6g MW exceeds the %.6g MW that can be dispatched, so ", demand*f.c.BaseMVA, capacity*f.c.BaseMVA)
}

// unsolved reports a problem that has no optimum, and why.
func (f *formulation) unsolved(s *dispatch.Solution) *study.Outcome {
	outcome := &study.Outcome{Status: study.NonConverged, Assumptions: slices.Concat(f.c.Notes, f.notes),
		Summary: map[string]any{"converged": false, "objective": nil, "iterations": s.Iterations}}
	switch s.Status {
	case dispatch.Infeasible:
		all := f.readings(s)
		conflicts := slices.DeleteFunc(slices.Clone(all), func(r reading) bool { return r.Excess == 0 })
		slices.SortStableFunc(conflicts, func(a, b reading) int { return cmp.Compare(float32(b.weight), float32(a.weight)) })
		if len(conflicts) == 0 {
			break
		}
		binding := slices.DeleteFunc(all, func(r reading) bool { return r.Excess > 0 })
		outcome.Status, outcome.Summary["conflict_count"] = study.Infeasible, len(conflicts)
		outcome.Summary["reason"] = f.shortage() + "no dispatch meets every limit; at the one that exceeds them least, " + conflicts[0].String()
		outcome.Tables = []*table.Table{readingTable("res_conflict", conflicts, f.secure, "shadow_price"), readingTable("res_binding", binding, f.secure, "excess", "shadow_price")}
		if !f.DC {
			outcome.Assumptions = append(outcome.Assumptions, "the AC equations are not convex, so the least excess is a local one")
		}
		return outcome
	case dispatch.Unbounded:
		i := 0
		for j := range f.Units {
			if math.Abs(f.Units[j].P.Value) > math.Abs(f.Units[i].P.Value) {
				i = j
			}
		}
		outcome.Summary["reason"] = fmt.Sprintf("the cost falls without end; give %s %d a min_p_mw and a max_p_mw", f.owners[i].table, f.index(f.owners[i].element))
		return outcome
	}
	outcome.Summary["reason"] = "the method did not converge, and found no limits that conflict; raise max_iteration, or run diagnostic.run on the data"
	return outcome
}

// outcome reports a solution, once the tables balance and a power flow has confirmed it.
func (f *formulation) outcome(s *dispatch.Solution) *study.Outcome {
	if s.Status != dispatch.Optimal {
		return f.unsolved(s)
	}
	point, tolerance := f.point(s), 1e-8*max(1, s.TypicalPower)
	outcome, difference := point.Results("current").Outcome(tolerance), f.check(point, tolerance)
	if !outcome.Status.Solved() || !(difference < agreement) {
		outcome = f.unsolved(s)
		outcome.Summary["reason"] = "a power flow does not confirm the optimum that was found; run diagnostic.run on the data"
		return outcome
	}
	buses := outcome.Tables[0]
	lamP, lamQ := buses.AddNumbers("lam_p"), buses.AddNumbers("lam_q")
	for row, node := range f.c.NodeOf {
		if lamP[row], lamQ[row] = real(s.Prices[node])/f.c.BaseMVA, imag(s.Prices[node])/f.c.BaseMVA; f.DC {
			lamQ[row] = math.NaN()
		}
	}
	objective, binding := table.New("res_objective", []int{0}), f.readings(s)
	objective.AddNumbers("objective")[0] = s.Cost
	slices.SortStableFunc(binding, func(a, b reading) int {
		return cmp.Or(cmp.Compare(slices.Index(unitOrder, a.Unit), slices.Index(unitOrder, b.Unit)), cmp.Compare(float32(b.ShadowPrice), float32(a.ShadowPrice)))
	})
	generation := 0.0
	for _, name := range []string{"res_ext_grid", "res_gen", "res_sgen"} {
		for _, p := range table.Find(outcome.Tables, name).Floats("p_mw") {
			generation += p
		}
	}
	outcome.Tables = append(outcome.Tables, objective, readingTable("res_binding", binding, f.secure, "excess"))
	outcome.Assumptions = append(outcome.Assumptions, f.notes...)
	outcome.Summary["objective"], outcome.Summary["iterations"], outcome.Summary["total_generation_mw"] = s.Cost, s.Iterations, generation
	outcome.Summary["binding_constraint_count"], outcome.Summary["power_flow_difference_pu"] = len(binding), difference
	return outcome
}

// unitOrder puts the network's limits before the machines'.
var unitOrder = []string{"percent", "degree", "p.u.", "MW", "Mvar"}

// agreement is how far, in p.u. or radians, a power flow's voltages may be from the optimum's.
const agreement = 1e-5

// check solves a power flow with the dispatch as its set points, from that
// solver's own start, and returns how far its voltages are from the point's.
func (f *formulation) check(point powerflow.Point, tolerance float64) (worst float64) {
	if f.DC {
		flow, _ := powerflow.SolveDC(point.Circuit) // formulate has checked the branches
		for node, va := range flow.Va {
			if f.live(int32(node)) {
				worst = max(worst, math.Abs(va-point.Va[node]))
			}
		}
		return worst
	}
	for _, start := range [][]complex128{nil, point.V} {
		flow := powerflow.Solve(point.Circuit, powerflow.Options{Tolerance: tolerance / 10, Start: start, Plain: true})
		worst = 0
		for node, v := range flow.V {
			if f.live(int32(node)) {
				worst = max(worst, perunit.Abs(v-point.V[node]))
			}
		}
		if worst < agreement {
			if start != nil {
				f.note("a power flow holds the optimum, but does not reach it from a cold start")
			}
			break
		}
	}
	return worst
}

func voltages(s *dispatch.Solution) []complex128 {
	v := make([]complex128, len(s.Vm))
	for node, vm := range s.Vm {
		v[node] = cmplx.Rect(vm, s.Va[node])
	}
	return v
}

func unchanged(rows int) []complex128 { return slices.Repeat([]complex128{cmplx.NaN()}, rows) }
