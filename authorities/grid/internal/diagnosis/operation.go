package diagnosis

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/kernel/table"
)

// checkOperation runs the checks that need a circuit and its power flow.
func (e *examination) checkOperation() {
	c, err := circuit.Build(e.Net, circuit.Options{})
	if e.reportProblems(err) || !e.checkSupply(c) {
		return
	}
	e.checkShifts(c)
	flow := powerflow.Solve(c, powerflow.Options{})
	e.summary["converged"], e.summary["solvable_loading_percent"] = flow.Converged, 100.0
	if flow.Converged {
		e.checkResults(flow)
	} else {
		e.checkLoading(c, flow)
	}
	if sick := sickness(flow); sick > 1 {
		e.suspectStress(c)
		e.tryRepairs(sick)
	}
}

// sickness is above 1 for a state that no network is run in, and infinite for none at all.
func sickness(flow *powerflow.Solution) (worst float64) {
	if !flow.Converged {
		return math.Inf(1)
	}
	for node, v := range flow.V {
		if flow.Circuit.Kind[node] != perunit.Dead {
			worst = max(worst, math.Abs(perunit.Abs(v)-1)/0.12)
		}
	}
	for _, percent := range flow.Circuit.Loadings(flow.V) {
		if percent > 150*worst {
			worst = percent / 150
		}
	}
	return worst
}

func (e *examination) checkResults(flow *powerflow.Solution) {
	tables := flow.Results("current").Tables
	for _, name := range network.RatedBranches {
		t := e.Net.Table(name)
		if t.Len() == 0 {
			continue
		}
		limit := t.FloatsOr("max_loading_percent", 100)
		for row, percent := range table.Find(tables, "res_"+name).Floats("loading_percent") {
			if percent > cmp.Or(limit[row], 100) {
				blame := remark + decades(percent/100)
				if percent > 1000 {
					blame += odd - remark
				}
				e.report(overload, blame, t, row, "loading_percent", "it is loaded to %.4g percent", percent).Value = percent
			}
		}
	}
	for row, vm := range tables[0].Floats("vm_pu") {
		if math.Abs(vm-1) > 0.15 {
			e.report(voltageOutOfRange, remark+decades(vm), e.Net.Table("bus"), row, "vm_pu", "its voltage is %.4g p.u.", vm).Value = vm
		}
	}
}

// checkLoading says whether less load would do, and where the network gives way first.
func (e *examination) checkLoading(c *circuit.Circuit, flow *powerflow.Solution) {
	e.summary["solvable_loading_percent"] = 100 * flow.Reached
	if flow.Reached <= 0 || flow.Reached < e.OverloadScalingFactor/10 {
		e.reportWhole(overload, odd, "the power flow diverges even with next to no load, so the cause is in the branches or the set points")
		return
	}
	lighter := c.Clone()
	for node, s := range lighter.Power {
		lighter.Power[node] = perunit.Scale(s, 0.98*flow.Reached)
	}
	lighter.ZIP = nil
	message := fmt.Sprintf("the power flow solves only up to %.3g percent of the load and generation", 100*flow.Reached)
	if near := powerflow.Solve(lighter, powerflow.Options{}); near.Converged {
		vm := near.Results("current").Tables[0].FloatsOr("vm_pu", 1)
		worst := slices.MaxFunc(vm, func(a, b float64) int { return cmp.Compare(math.Abs(a-1), math.Abs(b-1)) })
		message += fmt.Sprintf(", where the worst voltage is %.3g p.u., at bus %d", worst, e.Net.Table("bus").Index[slices.Index(vm, worst)])
	}
	if flow.Reached < 0.02 {
		message += "; powers may have been given in kW"
	}
	// It is the cause unless the repair of some one element cures it.
	e.reportWhole(overload, cures-1, "%s", message)
}

// suspectStress adds hunches about the branches that a DC power flow strains most, and the largest powers.
func (e *examination) suspectStress(c *circuit.Circuit) {
	const few, strained = 3, 0.5 // radians
	va, _ := newton.NewDC(&c.System, c.Analyze()).Angles(1e-3)
	strain := func(i int) float64 {
		if b := &c.Branches[i]; b.Active {
			return math.Abs(va[b.From]-va[b.To]-b.Shift) * math.Sqrt(1+math.Pow(real(b.Z)/cmp.Or(imag(b.Z), real(b.Z)), 2))
		}
		return 0
	}
	branches := table.Sequence(c.First["trafo3w"])
	slices.SortStableFunc(branches, func(a, b int) int { return cmp.Compare(strain(b), strain(a)) })
	// Under too much load, branches are strained alike. One that stands out is too weak.
	for rank, i := range branches[:min(few, len(branches)/2)] {
		if name, row := c.Element(i); strain(i) > strained && strain(i) > 3*strain(branches[rank+1]) {
			t, fields := e.Net.Table(name), map[string][2]string{"line": {"x_ohm_per_km", "r_ohm_per_km"}, "trafo": {"vk_percent", "vkr_percent"}}[name]
			e.report(oddImpedance, hunch, t, row, fields[0], "its impedance is far too high for the power that it must carry").
				try(t.Floats(fields[0])[row]/100).also(fields[1], t.Floats(fields[1])[row]/100)
		}
	}
}

// tryRepairs solves the network with each of the leading suspects put right.
func (e *examination) tryRepairs(sick float64) {
	const trials = 24
	e.sort()
	var leading []*finding
	for _, hunches := range []bool{false, true} { // hunches get their turn however many oddities the network has
		count := 0
		for _, f := range e.findings {
			if f.repairs != nil && f.blame < remark == hunches && count < trials/2 {
				leading, count = append(leading, f), count+1
			}
		}
	}
	for _, f := range leading {
		if e.Err() != nil {
			return
		}
		after := e.sicknessWith(f)
		if !(after < sick/2) && !(after <= 1 && sick > 1.3) {
			continue
		}
		// Near its limit, any network is cured by shrinking its largest load or longest line.
		if f.blame += 20 / max(after, 1); f.ordinary {
			f.blame += odd
		} else {
			f.blame += cures
		}
		if value, ok := f.repairs[f.Field]; ok {
			f.Message += fmt.Sprintf("; with %.6g", value)
		} else {
			f.Message += "; without that"
		}
		f.Message += map[bool]string{true: " the power flow converges", false: " the power flow is far nearer to normal"}[math.IsInf(sick, 0)]
	}
}

func (e *examination) sicknessWith(f *finding) float64 {
	net := e.Net
	for _, field := range slices.Sorted(maps.Keys(f.repairs)) {
		net = withCell(net, f.Kind, field, f.row, f.repairs[field])
	}
	if net.Validate() != nil {
		return math.Inf(1)
	}
	c, err := circuit.Build(net, circuit.Options{})
	if err != nil {
		return math.Inf(1)
	}
	return sickness(powerflow.Solve(c, powerflow.Options{Plain: true}))
}

func withCell(net *network.Network, name, field string, row int, value float64) *network.Network {
	values := slices.Clone(net.Table(name).Floats(field))
	values[row] = value
	return net.With(name, &table.Column{Name: field, Floats: values})
}
