package opf

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/dispatch"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// element is a row of a table of equipment.
type element struct {
	table string
	row   int
}

// owner says which equipment a unit is.
type owner struct {
	element
	source  int  // its place in the circuit's Sources, or -1 for one of its Demands
	held    bool // it is not controllable, so its limits are its set points
	present complex128
}

// formulation is a circuit's dispatch problem, with the equipment behind each part of it.
type formulation struct {
	dispatch.Problem
	c        *circuit.Circuit
	owners   []owner // by unit
	links    []int   // by link: the unit at its from end, which the one at its to end follows
	voltages [][2]field
	ratings  []float64 // by flow: percent for 1 p.u.
	secure   bool      // some flows are those after an outage
	notes    []string
	problems network.Problems
}

// field is the cell that a limit comes from.
type field struct {
	element
	name string
}

// formulate returns a problem with the circuit's equipment, and as yet no network limits or costs.
func formulate(net *network.Network, model circuit.Options, settings protocol.OPFSettings, dc bool) (*formulation, error) {
	model.ConstantPower, model.ClipQ, model.Trafo3wLosses = true, len(net.Table(network.CapabilityTable).Index) > 0, settings.Trafo3wLosses
	c, err := powerflow.Build(net, model)
	if err == nil && dc {
		err = powerflow.CheckDC(c)
	}
	if err != nil {
		return nil, err
	}
	if cut := c.Unsupplied(); cut != nil && !settings.CheckConnectivity {
		return nil, study.BadOptions("check_connectivity is false, but bus %d has no path to a slack", net.Table("bus").Index[cut[0]])
	}
	f := &formulation{c: c}
	f.freezeControls(dc)
	f.Problem = dispatch.Problem{System: &c.Clone().System, DC: dc, MaxIterations: settings.MaxIteration}
	widen := settings.Delta
	if widen < 1e-9 { // it would only show in the last digits of a limit
		widen = 0
	}
	f.addSources(widen)
	f.addDemands(widen)
	return f, nil
}

// freezeControls leaves the controls that a dispatch problem lacks where a power flow leaves them: each
// FACTS device at its firing angle, and each source with a regulated bus at the voltage of its own.
func (f *formulation) freezeControls(dc bool) {
	c, angle := f.c, "their given firing angle"
	if !dc && (c.Regulated() || len(c.Remotes) > 0) {
		if flow := powerflow.Solve(c, powerflow.Options{}); flow.Converged {
			for _, remote := range c.Remotes {
				c.Vm[remote.Node] = perunit.Abs(flow.V[remote.Node])
			}
			for i, settled := range flow.Circuit.Devices {
				c.Set(&c.Devices[i], settled.Setting)
			}
			angle = "the firing angle that a power flow gives them"
		}
	}
	if len(c.Remotes) > 0 {
		c.Remotes = nil
		f.note("sources with a regulated_bus control the voltage of their own bus here")
	}
	if c.Regulated() {
		f.note("FACTS devices stay at %s", angle)
	}
	for i := range c.Devices {
		d := &c.Devices[i]
		if d.Controlled = false; d.Table == "ssc" {
			f.problems.Add(c.Net.Table("ssc"), d.Row, "", "an optimal power flow cannot model an SSC; use a generator with no active power")
		}
	}
}

func (f *formulation) live(node int32) bool { return f.c.Kind[node] != perunit.Dead }

// ranges reads a pair of limit columns, in MW or Mvar, as per-unit offers.
func (f *formulation) ranges(t *table.Table, quantity string, widen float64) func(row int) dispatch.Offer {
	lo, hi := t.FloatsOr("min_"+quantity, math.Inf(-1)), t.FloatsOr("max_"+quantity, math.Inf(1))
	return func(row int) dispatch.Offer {
		if lo[row] > hi[row] {
			f.problems.Add(t, row, "min_"+quantity, "%v is above max_%s (%v)", lo[row], quantity, hi[row])
		}
		return f.offer(lo[row]-widen, hi[row]+widen)
	}
}

// offer takes the huge numbers that files use for "no limit" as none.
func (f *formulation) offer(lo, hi float64) dispatch.Offer {
	limit := dispatch.Unlimited()
	if lo > -circuit.NoLimit/10 {
		limit.Lo = lo / f.c.BaseMVA
	}
	if hi < circuit.NoLimit/10 {
		limit.Hi = hi / f.c.BaseMVA
	}
	return dispatch.Offer{Limit: limit}
}

func (f *formulation) addUnit(o owner, u dispatch.Unit) {
	o.present = perunit.Scale(o.present, 1/f.c.BaseMVA)
	f.Power[u.Node] -= perunit.Scale(o.present, u.Sign)
	f.Units, f.owners = append(f.Units, u), append(f.owners, o)
}

func (f *formulation) addSources(widen float64) {
	grids, gens := f.c.Net.Table("ext_grid"), f.c.Net.Table("gen")
	gridP, gridQ, gridFree := f.ranges(grids, "p_mw", widen), f.ranges(grids, "q_mvar", widen), grids.FloatsOr("controllable", 0)
	genP, genQ, genFree := f.ranges(gens, "p_mw", widen), f.ranges(gens, "q_mvar", widen), gens.FloatsOr("controllable", 1)
	for i, s := range f.c.Sources {
		if !f.live(s.Node) {
			continue
		}
		o := owner{element: element{s.Table, s.Row}, source: i, present: complex(s.P, 0)}
		u := dispatch.Unit{Node: s.Node, Sign: 1, Q: f.offer(s.MinQ-widen, s.MaxQ+widen)}
		switch s.Table {
		case "ext_grid":
			u.P, u.Q, o.held = gridP(s.Row), gridQ(s.Row), gridFree[s.Row] == 0
		case "gen":
			genQ(s.Row) // only to check them: the source's own follow any capability curve
			if o.held = genFree[s.Row] == 0; o.held && !s.Slack {
				u.P = f.offer(s.P, s.P)
			} else {
				u.P = genP(s.Row)
			}
		case "xward":
			o.held = true
		case "dcline":
			if s.ToEnd {
				f.addLink(s)
			}
		}
		f.addUnit(o, u)
	}
}

// addLink follows the unit at the from end. As in pandapower, a line keeps the
// direction of its p_mw, unless it has a min_p_mw.
func (f *formulation) addLink(to circuit.Source) {
	t, from := f.c.Net.Table("dcline"), len(f.Units)-1
	cell := func(name string, fallback float64) float64 { return t.FloatsOr(name, fallback)[to.Row] }
	most, least := cell("max_p_mw", math.Inf(1)), cell("min_p_mw", math.NaN())
	link := dispatch.Link{From: f.Units[from].Node, To: to.Node, Efficiency: 1 - cell("loss_percent", 0)/100, Loss: cell("loss_mw", 0) / f.c.BaseMVA}
	switch {
	case !math.IsNaN(least):
	case cell("p_mw", 0) > 0:
		least = 0
	default:
		least, most, link.Loss, link.Efficiency = -most, 0, link.Loss/link.Efficiency, 1/link.Efficiency
	}
	if link.P = f.offer(least, most); least > most {
		f.problems.Add(t, to.Row, "max_p_mw", "it leaves the line no power to carry")
	}
	f.Links, f.links = append(f.Links, link), append(f.links, from)
}

func (f *formulation) addDemands(widen float64) {
	for _, kind := range [...]struct {
		table string
		sign  float64
	}{{"sgen", 1}, {"load", -1}, {"storage", -1}} {
		t := f.c.Net.Table(kind.table)
		p, q, free := f.ranges(t, "p_mw", widen), f.ranges(t, "q_mvar", widen), t.FloatsOr("controllable", 0)
		f.c.EachDemand(t, func(row, busRow int, s complex128) {
			if node := f.c.NodeOf[busRow]; free[row] != 0 && f.live(node) {
				f.addUnit(owner{element: element{t.Name, row}, source: -1, present: s}, dispatch.Unit{Node: node, Sign: kind.sign, P: p(row), Q: q(row)})
			}
		})
	}
}

// point returns the dispatch that the problem's offers now hold.
func (f *formulation) point(s *dispatch.Solution) powerflow.Point {
	c := f.c.Clone()
	point := powerflow.Point{Circuit: c, Va: s.Va, Output: make([]complex128, len(c.Sources)), Demands: map[string][]complex128{}}
	powers := make([]complex128, len(f.Units))
	for i := range f.Units {
		powers[i] = complex(f.Units[i].P.Value, f.Units[i].Q.Value)
	}
	for i, from := range f.links {
		link := &f.Links[i]
		powers[from] -= complex(link.P.Value, 0)
		powers[from+1] += complex(link.Efficiency*link.P.Value-link.Loss, 0)
	}
	for i, o := range f.owners {
		u, mva := &f.Units[i], perunit.Scale(powers[i], c.BaseMVA)
		if o.source >= 0 {
			point.Output[o.source], c.Sources[o.source].P = mva, real(mva)
			c.Power[u.Node] += complex(real(powers[i]-o.present), 0)
			c.Vm[u.Node] = s.Vm[u.Node]
			continue
		}
		if point.Demands[o.table] == nil {
			point.Demands[o.table] = unchanged(c.Net.Table(o.table).Len())
		}
		point.Demands[o.table][o.row] = mva
		c.Power[u.Node] += perunit.Scale(powers[i]-o.present, u.Sign)
	}
	if !f.DC {
		point.V = voltages(s)
	}
	return point
}

func voltages(s *dispatch.Solution) []complex128 {
	v := make([]complex128, len(s.Vm))
	for node, vm := range s.Vm {
		v[node] = cmplx.Rect(vm, s.Va[node])
	}
	return v
}

func unchanged(rows int) []complex128 { return slices.Repeat([]complex128{cmplx.NaN()}, rows) }

func (f *formulation) note(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

func (f *formulation) index(e element) int { return f.c.Net.Table(e.table).Index[e.row] }

func (f *formulation) branch(i int) (e element) {
	e.table, e.row = f.c.Element(i)
	return e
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
