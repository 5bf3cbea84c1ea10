package threephase

import (
	"math"
	"math/cmplx"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sequence"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/table"
)

// results turns a solution into pandapower's tables.
type results struct {
	*model
	v        [3][]complex128 // by sequence and position
	supplied []complex128    // the positive-sequence current that sources give each node
	outcome  *study.Outcome

	consumed []sequence.Triple // MVA by bus row
	loss     complex128
}

// byPhase is a quantity's three columns.
type byPhase [3][]float64

// addPhases adds the columns that a pattern such as "p_*_mw" names.
func addPhases(t *table.Table, pattern string) (columns byPhase) {
	for k, phase := range phaseNames {
		columns[k] = t.AddNumbers(strings.Replace(pattern, "*", phase, 1))
	}
	return columns
}

// powers is the columns of a complex power in three phases.
type powers struct{ p, q byPhase }

func addPowers(t *table.Table, p, q string) powers { return powers{addPhases(t, p), addPhases(t, q)} }

func (c powers) add(row int, mva sequence.Triple) {
	for k, s := range mva {
		c.p[k][row] += real(s)
		c.q[k][row] += imag(s)
	}
}

func (r *results) newTable(name string) *table.Table {
	t := table.New("res_"+name+"_3ph", r.Net.Table(name).Index)
	if t.Len() > 0 {
		r.outcome.Tables = append(r.outcome.Tables, t)
	}
	return t
}

func (r *results) sequences(node int32) sequence.Triple {
	at := r.pattern.Pos[node]
	return sequence.Triple{r.v[0][at], r.v[1][at], r.v[2][at]}
}

// power returns each phase's power in MVA, for phase currents at a node.
func (r *results) power(node int32, currents sequence.Triple) (mva sequence.Triple) {
	for k, v := range r.sequences(node).Phases() {
		mva[k] = perunit.Scale(v*cmplx.Conj(currents[k]), r.BaseMVA/3)
	}
	return mva
}

func (r *results) fill() {
	r.consumed = make([]sequence.Triple, len(r.NodeOf))
	buses, ratings := r.newTable("bus"), r.Ratings(r.settings.TrafoLoading == "power")
	r.branches("line", []string{"from", "to"}, ratings)
	r.branches("trafo", []string{"hv", "lv"}, ratings)
	r.branches("trafo3w", circuit.Sides[:], ratings)
	r.sourceTables()
	r.demandTables()
	r.buses(buses)
	study.Denoise(r.outcome.Tables...)
	r.outcome.Summary["total_active_loss_mw"], r.outcome.Summary["total_reactive_loss_mvar"] = real(r.loss), imag(r.loss)
}

func (r *results) buses(t *table.Table) {
	vm, va := addPhases(t, "vm_*_pu"), addPhases(t, "va_*_degree")
	consumed, unbalance := addPowers(t, "p_*_mw", "q_*_mvar"), t.AddNumbers("unbalance_percent")
	for row, node := range r.NodeOf {
		v := r.sequences(node)
		if r.Kind[node] == perunit.Dead {
			v = sequence.Triple{cmplx.NaN(), cmplx.NaN(), cmplx.NaN()}
		}
		for k, phase := range v.Phases() {
			vm[k][row], va[k][row] = perunit.Abs(phase), cmplx.Phase(phase)*180/math.Pi
		}
		unbalance[row] = 100 * math.Sqrt(perunit.SquaredAbs(v[2])/perunit.SquaredAbs(v[1]))
		consumed.add(row, r.consumed[row])
	}
	r.extreme("min_vm", "_pu", "bus", t, -1, vm[:]...)
	r.extreme("max_vm", "_pu", "bus", t, 1, vm[:]...)
	r.extreme("max_unbalance", "_percent", "bus", t, 1, unbalance)
}

// extreme adds the largest of sign times some columns to the summary, with its place. Near ties go to the first.
func (r *results) extreme(name, unit, kind string, t *table.Table, sign float64, columns ...[]float64) {
	best, row, phase := math.Inf(-1), -1, 0
	for at := range t.Index {
		for k, column := range columns {
			if x := sign * column[at]; x > best+study.Negligible {
				best, row, phase = x, at, k
			}
		}
	}
	if row < 0 {
		return
	}
	r.outcome.Summary[name+unit], r.outcome.Summary[name+"_"+kind] = study.Denoised(sign*best), t.Index[row]
	if len(columns) > 1 {
		r.outcome.Summary[name+"_phase"] = phaseNames[phase]
	}
}

// terminal returns a node of a branch, the phase currents that enter there, and the loading for one unit of them.
func (r *results) terminal(branch, end int, rating circuit.Rating) (node int32, currents sequence.Triple, percent float64) {
	b := &r.Branches[branch]
	from, to := r.sequences(b.From), r.sequences(b.To)
	for k, net := range r.nets {
		var both [2]complex128
		both[0], both[1] = net.EndCurrents(branch, from[k], to[k])
		currents[k] = both[end]
	}
	if node = [2]int32{b.From, b.To}[end]; r.Kind[node] == perunit.Dead {
		currents[0] = complex(math.NaN(), math.NaN())
	}
	return node, currents.Phases(), [2]float64{rating.From, rating.To}[end]
}

func (r *results) branches(name string, sides []string, ratings []circuit.Rating) {
	t := r.newTable(name)
	var flows []powers
	var currents []byPhase
	var neutrals [][]float64
	for _, side := range sides {
		flows = append(flows, addPowers(t, "p_*_"+side+"_mw", "q_*_"+side+"_mvar"))
	}
	losses := addPowers(t, "pl_*_mw", "ql_*_mvar")
	for _, side := range sides {
		currents, neutrals = append(currents, addPhases(t, "i_*_"+side+"_ka")), append(neutrals, t.AddNumbers("i_n_"+side+"_ka"))
	}
	if name == "line" {
		currents, neutrals = append(currents, addPhases(t, "i_*_ka")), append(neutrals, t.AddNumbers("i_n_ka"))
	}
	loadings, worst, first := addPhases(t, "loading_*_percent"), t.AddNumbers("loading_percent"), r.First[name]
	for row := range t.Index {
		for side := range sides {
			branch := first + row
			if name == "trafo3w" {
				branch = first + 3*row + side
			}
			node, current, percent := r.terminal(branch, min(side, 1), ratings[branch])
			mva, ka := r.power(node, current), r.BaseKA(node)
			flows[side].add(row, mva)
			losses.add(row, mva)
			if r.Kind[node] != perunit.Dead {
				r.loss += mva[0] + mva[1] + mva[2]
			}
			neutrals[side][row] = perunit.Abs(current[0]+current[1]+current[2]) * ka
			for k := range current {
				size := perunit.Abs(current[k])
				if currents[side][k][row] = size * ka; ratings[branch].ByPower {
					size = perunit.Abs(mva[k]) * 3 / r.BaseMVA
				}
				loadings[k][row] = max(loadings[k][row], size*percent)
			}
		}
		if worst[row] = max(loadings[0][row], loadings[1][row], loadings[2][row]); name == "line" {
			for k := range phaseNames {
				currents[2][k][row] = max(currents[0][k][row], currents[1][k][row])
			}
			neutrals[2][row] = max(neutrals[0][row], neutrals[1][row])
		}
	}
	r.extreme("max_"+name+"_loading", "_percent", "index", t, 1, loadings[:]...)
	if name == "line" {
		r.extreme("max_neutral_current", "_ka", "line", t, 1, neutrals[2])
	}
}

// sourceTables gives each generator its active power. A node's slacks share the rest of it, and all its sources the reactive power.
func (r *results) sourceTables() {
	type shares struct{ sources, slacks, scheduled float64 }
	nodes := map[int32]shares{}
	for _, s := range r.sources {
		at := nodes[s.Node]
		if at.sources++; s.Slack {
			at.slacks++
		} else {
			at.scheduled += s.P / r.BaseMVA
		}
		nodes[s.Node] = at
	}
	tables := map[string]powers{}
	for _, name := range []string{"ext_grid", "gen"} {
		tables[name] = addPowers(r.newTable(name), "p_*_mw", "q_*_mvar")
	}
	for _, s := range r.sources {
		if s.Table == "xward" {
			continue
		}
		v, at := r.sequences(s.Node), nodes[s.Node]
		total, p := v[1]*cmplx.Conj(r.supplied[s.Node]), s.P/r.BaseMVA
		if s.Slack {
			p = (real(total) - at.scheduled) / at.slacks
		}
		mva := r.power(s.Node, sequence.Triple{-s.y[0] * v[0], cmplx.Conj(complex(p, imag(total)/at.sources) / v[1]), -s.y[2] * v[2]}.Phases())
		tables[s.Table].add(s.Row, mva)
		for k := range mva {
			r.consumed[s.BusRow][k] -= mva[k]
		}
	}
}

func (r *results) demandTables() {
	for _, kind := range circuit.Demands {
		t := r.newTable(kind.Table)
		var p, q []float64
		if !strings.HasPrefix(kind.Table, "asymmetric") {
			p, q = t.AddNumbers("p_mw"), t.AddNumbers("q_mvar")
		}
		columns := addPowers(t, "p_*_mw", "q_*_mvar")
		first := slices.IndexFunc(r.demands, func(d demand) bool { return d.table.Name == kind.Table })
		for i := first; i >= 0 && i < len(r.demands) && r.demands[i].table.Name == kind.Table; i++ {
			d := &r.demands[i]
			columns.add(d.row, d.mva)
			for k, s := range d.mva {
				if r.consumed[d.busRow][k] += perunit.Scale(s, d.sign); p != nil {
					p[d.row] += real(s)
					q[d.row] += imag(s)
				}
			}
		}
	}
}
