package margin

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Loadability is the operation margin.loadability.
var Loadability = study.Define(study.Spec{ID: protocol.Loadability, Title: "Loadability and PV curve"}, runLoadability)

// growth is what a circuit gains when the scaling rises by 1.
type growth struct {
	*batch.Model
	gain   batch.Scenario
	loadMW float64 // of the loads that grow
}

// runLoadability raises the load until the power flow has no solution.
func runLoadability(job *study.Job, options protocol.LoadabilityOptions) (*study.Outcome, error) {
	m, err := batch.OpenAC(job.Net, options.ACSettings)
	if err != nil {
		return nil, err
	}
	g, err := newGrowth(m, options)
	if err != nil {
		return nil, err
	}
	var watched []int
	if options.WatchBus != nil {
		if watched, err = m.SuppliedBuses("watch_bus", []int{*options.WatchBus}); err != nil {
			return nil, err
		}
	}
	_, settings := powerflow.Translate(options.ACSettings)
	solve := func(scaling float64, guess []complex128) []complex128 {
		settings.Start, settings.Plain = guess, guess != nil
		if s := powerflow.Solve(g.at(scaling), settings); s.Converged && (!s.LowVoltage || guess != nil) {
			return s.V
		}
		return nil
	}
	// A network that is already past its nose has a margin too, below zero.
	var start point
	for _, start.scaling = range []float64{1, 0.9, 0.7, 0.5, 0.25, 0} {
		if start.v = solve(start.scaling, nil); start.v != nil {
			break
		}
	}
	var found curve
	switch {
	case start.v == nil:
		return m.Unsolved(), nil
	case options.EnforceQLims || !m.Fixed():
		found = climb(job, start, solve)
	default:
		direction := make([]complex128, len(m.Kind))
		for _, gain := range g.gain.Power {
			direction[gain.Node] += gain.S
		}
		found = trace(job, m.Circuit, direction, start, max(options.ToleranceMVA, m.Solution().Loosened))
	}
	if err := job.Err(); err != nil {
		return nil, err
	}
	o := g.outcome(found, watched)
	o.Assumptions = append(o.Assumptions, map[bool]string{false: "the slack supplies the further load",
		true: "generators grow in step with the load, whatever their own limits"}[options.SuppliedBy == "generators"])
	return o, nil
}

func newGrowth(m *batch.Model, options protocol.LoadabilityOptions) (*growth, error) {
	buses, err := m.SuppliedBuses("buses", options.Buses)
	if err != nil {
		return nil, err
	}
	g, grows, appendShares := &growth{Model: m}, make([]bool, len(m.NodeOf)), m.ShareAppender()
	for _, row := range buses {
		grows[row] = true
	}
	stressed := false
	for _, name := range []string{"load", "asymmetric_load"} {
		m.EachDemand(m.Net.Table(name), func(row, busRow int, s complex128) {
			if !grows[busRow] {
				return
			}
			gain := lanes.Injection{Node: m.NodeOf[busRow], S: perunit.Scale(s, -1/m.BaseMVA)}
			g.gain.Power, g.loadMW, stressed = append(g.gain.Power, gain), g.loadMW+real(s), stressed || s != 0 && m.Kind[gain.Node] != perunit.Slack
			if name == "load" {
				g.gain.ZIP = appendShares(g.gain.ZIP, row, gain.Node, gain.S)
			}
		})
	}
	if !stressed {
		return nil, study.Missing("there is no load to raise, other than at a slack")
	}
	for _, source := range m.Sources {
		if source.Table == "gen" && options.SuppliedBy == "generators" {
			g.gain.Power = append(g.gain.Power, lanes.Injection{Node: source.Node, S: complex(source.P/m.BaseMVA*g.loadMW/m.Islands().LoadMW(), 0)})
		}
	}
	return g, nil
}

func (g *growth) at(scaling float64) *circuit.Circuit {
	s := batch.Scenario{Power: slices.Clone(g.gain.Power), ZIP: slices.Clone(g.gain.ZIP)}
	for i := range s.Power {
		s.Power[i].S = perunit.Scale(s.Power[i].S, scaling-1)
	}
	for i, zip := range s.ZIP {
		s.ZIP[i].I, s.ZIP[i].Z = perunit.Scale(zip.I, scaling-1), perunit.Scale(zip.Z, scaling-1)
	}
	return s.Apply(g.Circuit)
}

// vm returns the voltage of a bus's row, or NaN.
func (g *growth) vm(p point, row int) float64 {
	if node := g.NodeOf[row]; g.Kind[node] != perunit.Dead {
		return perunit.Abs(p.v[node])
	}
	return math.NaN()
}

func (g *growth) lowest(p point) batch.Peak {
	low := batch.NoPeak()
	for row := range g.NodeOf {
		low.Lower(g.vm(p, row), row)
	}
	return low
}

func (g *growth) outcome(found curve, watched []int) *study.Outcome {
	o := &study.Outcome{Status: study.Succeeded, Assumptions: append(g.Assumptions(), "loads grow at constant power factor; voltage and loading limits do not end the curve")}
	if found.nose < 0 {
		o.Status, found.nose = study.Partial, len(found.points)-1
		o.Assumptions = append(o.Assumptions, "no nose was found, so the figures are those of the last solution, and the margin is at least this")
	}
	nose, index := found.points[found.nose], g.Net.Table("bus").Index
	critical := g.lowest(nose)
	watch := append(watched, critical.At)[0]
	o.Summary = map[string]any{"max_scaling": nose.scaling, "margin_percent": 100 * (nose.scaling - 1), "margin_mw": g.loadMW * (nose.scaling - 1),
		"base_load_mw": g.loadMW, "max_load_mw": g.loadMW * nose.scaling, "critical_bus": index[critical.At], "critical_vm_pu": critical.Value, "watch_bus": index[watch]}

	t := table.New("res_pv_curve", table.Sequence(len(found.points)))
	scaling, load, vm, low := t.AddNumbers("scaling"), t.AddNumbers("load_mw"), t.AddNumbers("vm_pu"), t.AddNumbers("min_vm_pu")
	lowAt, stable := batch.AddIntegers(t, "min_vm_bus"), t.Add("stable", table.Boolean).Floats
	for row, p := range found.points {
		lowest := g.lowest(p)
		scaling[row], load[row], vm[row], low[row], lowAt[row] = p.scaling, g.loadMW*p.scaling, g.vm(p, watch), lowest.Value, float64(index[lowest.At])
		if row <= found.nose {
			stable[row] = 1
		}
	}
	buses := table.New("res_bus_nose", index)
	before, after := buses.AddNumbers("base_vm_pu"), buses.AddNumbers("vm_pu")
	for row := range index {
		before[row], after[row] = g.Base.Value(g.Sections[batch.Buses].First+row, 0), g.vm(nose, row)
	}
	o.Tables = []*table.Table{t, buses}
	return o
}
