package opf

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/dispatch"
	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

const radiansPerDegree = math.Pi / 180

// openVoltages gives every node pandapower's range for a bus without limits.
func (f *formulation) openVoltages() {
	f.Voltages, f.voltages = slices.Repeat([]dispatch.Limit{{Hi: 2}}, len(f.Kind)), make([][2]field, len(f.Kind))
}

// addVoltageLimits gives each node the tightest limits of its buses and generators.
func (f *formulation) addVoltageLimits() {
	f.openVoltages()
	tighten := func(t *table.Table) func(row int, node int32) {
		lo, hi := t.Floats("min_vm_pu"), t.Floats("max_vm_pu")
		return func(row int, node int32) {
			limit, from := &f.Voltages[node], &f.voltages[node]
			if lo[row] > limit.Lo {
				limit.Lo, from[0] = lo[row], field{element{t.Name, row}, "min_vm_pu"}
			}
			if hi[row] < limit.Hi {
				limit.Hi, from[1] = hi[row], field{element{t.Name, row}, "max_vm_pu"}
			}
			if limit.Lo > limit.Hi && f.live(node) {
				f.problems.Add(t, row, "min_vm_pu", "the lower voltage limit (%v) is above the upper (%v)", limit.Lo, limit.Hi)
			}
		}
	}
	bus, gen := tighten(f.c.Net.Table("bus")), tighten(f.c.Net.Table("gen"))
	for row, node := range f.c.NodeOf {
		bus(row, node)
	}
	for i, o := range f.owners {
		if o.table == "gen" {
			gen(o.row, f.Units[i].Node)
		}
	}
	for i, o := range f.owners {
		if o.held {
			f.holdVoltage(i)
		}
	}
}

// holdVoltage fixes a source's node at its set point, whatever the bus's limits.
func (f *formulation) holdVoltage(unit int) {
	node, setPoint := f.Units[unit].Node, field{f.owners[unit].element, "vm_pu"}
	f.Voltages[node], f.voltages[node] = dispatch.Limit{Lo: f.c.Vm[node], Hi: f.c.Vm[node]}, [2]field{setPoint, setPoint}
}

// branchColumn returns a column of the lines and transformers by branch, with NaN for other branches.
func (f *formulation) branchColumn(name string) []float64 {
	values := slices.Repeat([]float64{math.NaN()}, len(f.Branches))
	for _, kind := range network.RatedBranches {
		cells, branches := f.c.Net.Table(kind).Floats(name), len(f.c.BranchesOf(kind))
		for i := range branches {
			values[f.c.First[kind]+i] = cells[i*len(cells)/branches]
		}
	}
	return values
}

func (f *formulation) inUse(branch int) bool {
	b := &f.Branches[branch]
	return b.Active && b.From != b.To
}

// addFlowLimits limits each branch to this loading, where it is above zero.
// measure is current, power or auto. margin, just under 1, keeps the solver's
// last digits from reading as an overload.
func (f *formulation) addFlowLimits(percent []float64, measure string, margin float64) {
	byPower := slices.Repeat([]bool{measure == "power" || f.DC}, len(f.Branches))
	for _, kind := range []string{"line", "trafo"} {
		for row, text := range f.c.Net.Table(kind).Texts("limit_kind") {
			if measure == "auto" && text == "power" {
				byPower[f.c.First[kind]+row] = true
			}
		}
	}
	current, power, limitsPower := f.c.Ratings(false), f.c.Ratings(true), false
	for i, rating := range current {
		if byPower[i] && !f.DC {
			rating, limitsPower = power[i], true
		}
		ends := [...]float64{rating.From, rating.To}
		if f.DC {
			ends = [...]float64{max(rating.From, rating.To), 0}
		}
		for side, perUnit := range ends {
			most := margin * percent[i] / perUnit
			if !f.inUse(i) || !(most > 0) || math.IsInf(most, 0) {
				continue
			}
			flow := dispatch.Flow{Limit: dispatch.Limit{Lo: math.Inf(-1), Hi: most}, Branch: i, AtTo: side == 1, Current: !byPower[i]}
			if f.DC {
				flow.Lo = -most
			}
			f.Flows, f.ratings = append(f.Flows, flow), append(f.ratings, perUnit)
		}
	}
	if limitsPower {
		f.notes = append(f.notes, "ratings limit apparent power, so loading_percent, which is by current, can pass its limit below 1 p.u.")
	} else if !f.DC {
		f.notes = append(f.notes, "ratings limit current")
	}
}

func (f *formulation) addAngleLimits() {
	lo, hi := f.branchColumn("min_angle_degree"), f.branchColumn("max_angle_degree")
	for i := range lo {
		limit := dispatch.Unlimited()
		if !math.IsNaN(lo[i]) {
			limit.Lo = lo[i] * radiansPerDegree
		}
		if !math.IsNaN(hi[i]) {
			limit.Hi = hi[i] * radiansPerDegree
		}
		if limit.Lo > limit.Hi {
			name, row := f.c.Element(i)
			f.problems.Add(f.c.Net.Table(name), row, "min_angle_degree", "%v is above max_angle_degree (%v)", lo[i], hi[i])
		}
		if f.inUse(i) && limit != dispatch.Unlimited() {
			f.Angles = append(f.Angles, dispatch.Angle{Limit: limit, Branch: i})
		}
	}
}
