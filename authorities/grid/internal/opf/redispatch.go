package opf

import (
	"cmp"
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/dispatch"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

type move struct {
	named
	Before float64 `json:"p_before_mw"`
	After  float64 `json:"p_after_mw"`
	Delta  float64 `json:"delta_p_mw"`
}

type relief struct {
	named
	Before float64 `json:"loading_before_percent"`
	After  float64 `json:"loading_after_percent"`
	Limit  float64 `json:"limit_percent"`
	branch int
}

// storedModels is those of a network's own power-flow options that a redispatch can follow.
type storedModels struct {
	protocol.EquipmentModels
	TrafoModel              string `json:"trafo_model"`
	CalculateVoltageAngles  bool   `json:"calculate_voltage_angles"`
	ConsiderLineTemperature bool   `json:"consider_line_temperature"`
}

// runRedispatch minimises the sum of the changes in active power under the AC
// equations. Voltage set points and other reactive powers stay, as in a power flow.
func runRedispatch(job *study.Job, settings protocol.RedispatchSettings) (*study.Outcome, error) {
	followed := storedModels{CalculateVoltageAngles: true}
	stored := study.ApplyStored(job.Net, nil, &followed)
	model := circuit.Options{PiTransformers: followed.TrafoModel == "pi", IgnoreShift: !followed.CalculateVoltageAngles,
		SwitchRX: followed.SwitchRXRatio, LineTemperature: followed.ConsiderLineTemperature}
	f, err := formulate(job.Net, model, protocol.OPFSettings{CheckConnectivity: true, MaxIteration: 300, Trafo3wLosses: followed.Trafo3wLosses}, false)
	if err != nil {
		return nil, err
	}
	f.notes = append(f.notes, stored...)
	chosen, err := f.chosenBranches(settings.Lines, settings.Trafos)
	if err = cmp.Or(err, f.problems.Err()); err != nil {
		return nil, err
	}
	before := powerflow.Solve(f.c, powerflow.Options{})
	if !before.Converged {
		outcome := before.Outcome(powerflow.Options{}, "current")
		outcome.Summary["reason"] = "the power flow to redispatch from diverges"
		return outcome, nil
	}
	reliefs := f.limitLoadings(before.V, chosen, settings)
	present := f.priceChanges(before.Results("current").Tables)
	after, moves := before, []move{}
	if len(reliefs) > 0 {
		f.Start = before.V
		solution, err := dispatch.Solve(job, &f.Problem)
		if err != nil {
			return nil, err
		}
		if solution.Status != dispatch.Optimal {
			return f.unsolved(solution), nil
		}
		moves = f.moves(present, 1e-6*solution.TypicalPower)
		point := f.point(solution)
		after = powerflow.Solve(point.Circuit, powerflow.Options{Start: before.V})
		after.Demands = point.Demands
	}
	return f.confirm(after, reliefs, moves), nil
}

// limitLoadings limits every rated branch, and returns those that must come down.
func (f *formulation) limitLoadings(v []complex128, chosen []int, settings protocol.RedispatchSettings) (reliefs []relief) {
	// A radial branch's current follows its voltage, which any redispatch moves a little.
	const drift, margin = 1.001, 1 - 1e-7
	percent, all := f.branchColumn("max_loading_percent"), len(settings.Lines)+len(settings.Trafos) == 0
	for i, loading := range f.c.Loadings(v) {
		if !(percent[i] > 0) {
			percent[i] = 100
		}
		if _, isChosen := slices.BinarySearch(chosen, i); !isChosen && !all {
			if loading > percent[i]*margin {
				percent[i] = loading * drift
			}
		} else if percent[i] = cmp.Or(settings.MaxLoadingPercent, percent[i]); loading > percent[i] {
			reliefs = append(reliefs, relief{named: f.name(f.branch(i)), Before: loading, Limit: percent[i], branch: i})
		}
	}
	f.addFlowLimits(percent, "current", margin)
	return reliefs
}

// priceChanges makes each unit's cost its distance from its present power, and returns those powers.
func (f *formulation) priceChanges(tables []*table.Table) (present []float64) {
	f.openVoltages()
	for i, o := range f.owners {
		u, now := &f.Units[i], 0.0
		if o.table != "xward" && o.table != "dcline" {
			now = table.Find(tables, "res_"+o.table).Floats("p_mw")[o.row] / f.c.BaseMVA
		}
		if math.IsInf(u.P.Lo, 0) && o.table != "ext_grid" && o.table != "storage" {
			u.P.Lo = 0
		}
		u.P.Lo, u.P.Hi = min(u.P.Lo, now), max(u.P.Hi, now)
		u.P.Cost = dispatch.Cost{Constant: now, Linear: -1, Kinks: []dispatch.Kink{{At: now, Rise: 2}}}
		if u.Q.Limit = (dispatch.Limit{Lo: imag(o.present), Hi: imag(o.present)}); o.source >= 0 {
			u.Q.Limit = dispatch.Unlimited()
			f.holdVoltage(i)
		}
		present = append(present, now)
	}
	for i, from := range f.links {
		sent := -real(f.owners[from].present)
		f.Links[i].P.Limit = dispatch.Limit{Lo: sent, Hi: sent}
	}
	return present
}

// moves lists the changes, largest first, and takes back those below noise.
func (f *formulation) moves(present []float64, noise float64) (moves []move) {
	for i, now := range present {
		if p, base := &f.Units[i].P, f.c.BaseMVA; math.Abs(p.Value-now) < noise {
			p.Value = now
		} else {
			moves = append(moves, move{f.name(f.owners[i].element), now * base, p.Value * base, (p.Value - now) * base})
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(float32(math.Abs(b.Delta)), float32(math.Abs(a.Delta))) })
	return moves
}

// confirm reports the power flow after the moves, if it shows every relief.
func (f *formulation) confirm(after *powerflow.Solution, reliefs []relief, moves []move) *study.Outcome {
	outcome := after.Outcome(powerflow.Options{}, "current")
	loadings := f.c.Loadings(after.V)
	for i := range reliefs {
		if reliefs[i].After = loadings[reliefs[i].branch]; !outcome.Status.Solved() || !(reliefs[i].After <= reliefs[i].Limit*(1+1e-5)) {
			return &study.Outcome{Status: study.NonConverged,
				Summary: map[string]any{"converged": false, "reason": "a power flow does not confirm the redispatch that was found"}}
		}
	}
	var up, down float64
	for _, m := range moves {
		injected := m.Delta
		if m.Kind == "load" || m.Kind == "storage" {
			injected = -injected
		}
		up, down = up+max(injected, 0), down+max(-injected, 0)
	}
	outcome.Summary["redispatch_up_mw"], outcome.Summary["redispatch_down_mw"], outcome.Summary["relieved_count"] = up, down, len(reliefs)
	outcome.Tables = append(outcome.Tables, table.FromRecords("res_redispatch", moves), table.FromRecords("res_relief", reliefs))
	outcome.Assumptions = append(append(outcome.Assumptions, f.notes...), "voltage set points stay, voltage limits are not enforced, and loads take constant power")
	return outcome
}
