package equivalent

import (
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// outside is the part of the network that is replaced. Its voltages and
// admittances are turned by each node's clock shift, which leaves the
// transformers' vector groups out of it: their 150° would make nonsense of an
// impedance between the two sides, and of a sum of currents.
type outside struct {
	links     []link
	shunt, v  []complex128 // by node
	clock     []float64    // by node, in radians
	inner     []int32      // the nodes to eliminate
	terminals []int32      // the nodes to keep
	injected  []complex128 // by node: what its sources and loads give
}

// link is a branch between two nodes.
type link struct {
	from, to int32
	perunit.TwoPort
}

// cutOutside returns the branches that have an external bus, and their nodes.
func (r *reduction) cutOutside() *outside {
	n := len(r.Kind)
	o := &outside{shunt: make([]complex128, n), v: make([]complex128, n), injected: make([]complex128, n), clock: r.clockShifts()}
	for node, v := range r.v {
		o.v[node] = v * cmplx.Rect(1, -o.clock[node])
	}
	touched := make([]bool, n)
	for i, b := range r.Branches {
		if !b.Active || !slices.ContainsFunc(r.busesOf(i), func(row int) bool { return r.areas[row] == external }) {
			continue
		}
		b.Shift -= o.clock[b.From] - o.clock[b.To]
		l := link{b.From, b.To, b.TwoPort()}
		from, to := l.Flow(o.v[b.From], o.v[b.To])
		o.injected[b.From] += from
		o.injected[b.To] += to
		o.links, touched[b.From], touched[b.To] = append(o.links, l), true, true
	}
	islands, matters := r.Islands(), map[int32]bool{}
	for node, kept := range r.kept {
		matters[islands[node]] = matters[islands[node]] || kept
	}
	o.links = slices.DeleteFunc(o.links, func(l link) bool { return !matters[islands[l.from]] })
	for node := range int32(n) {
		switch {
		case !touched[node] || !matters[islands[node]]:
		case r.kept[node]:
			o.terminals = append(o.terminals, node)
		default:
			o.inner, o.shunt[node] = append(o.inner, node), r.Shunt[node]
			o.injected[node] += perunit.Scale(cmplx.Conj(r.Shunt[node]), perunit.SquaredAbs(o.v[node]))
		}
	}
	return o
}

// clockShifts returns each node's angle without load, to the nearest 30°.
func (r *reduction) clockShifts() []float64 {
	const hour = math.Pi / 6
	angles := newton.UnloadedAngles(&r.System)
	for node, va := range angles {
		angles[node] = hour * math.Round(va/hour)
	}
	return angles
}

// asAdmittance returns the admittance that gives this power at a node's present voltage.
func (o *outside) asAdmittance(node int32, injected complex128) complex128 {
	return perunit.Scale(cmplx.Conj(-injected), 1/perunit.SquaredAbs(o.v[node]))
}

func (o *outside) addNode(v complex128) int32 {
	o.shunt, o.v, o.injected = append(o.shunt, 0), append(o.v, v), append(o.injected, 0)
	o.clock = append(o.clock, o.clock[o.terminals[0]])
	return int32(len(o.v) - 1)
}

// eliminate returns the admittance matrix between the terminals,
//
//	Y = Ytt − Yti·Yii⁻¹·Yit,
//
// with the earthed nodes held at zero. It is nil if Yii is singular.
func (o *outside) eliminate(earthed func(node int32) bool) [][]complex128 {
	fixed, edges := slices.Repeat([]bool{true}, len(o.v)), make([]sparse.Edge, len(o.links))
	for _, node := range o.inner {
		fixed[node] = earthed(node)
	}
	for i, l := range o.links {
		edges[i] = sparse.Edge{From: l.from, To: l.to}
	}
	inner := sparse.NewComplex(sparse.Analyze(fixed, edges))
	for node, y := range o.shunt {
		inner.D[inner.Pos[node]] += y
	}
	var touching []link
	for _, l := range o.links {
		if inner.Add(inner.Pos[l.from], inner.Pos[l.to], l.FF, l.FT, l.TF, l.TT); fixed[l.from] || fixed[l.to] {
			touching = append(touching, l)
		}
	}
	if inner.Factor() >= 0 {
		return nil
	}
	y, v, current := make([][]complex128, len(o.terminals)), make([]complex128, len(o.v)), make([]complex128, len(o.v))
	currents := func() {
		clear(current)
		for _, l := range touching {
			f, t := inner.Pos[l.from], inner.Pos[l.to]
			current[f] += l.FF*v[f] + l.FT*v[t]
			current[t] += l.TF*v[f] + l.TT*v[t]
		}
	}
	for i := range y {
		y[i] = make([]complex128, len(y))
	}
	for j, driven := range o.terminals {
		clear(v)
		v[inner.Pos[driven]] = 1
		currents()
		for at := range inner.Free {
			v[at] = -current[at]
		}
		inner.Solve(v)
		currents()
		for i, terminal := range o.terminals {
			y[i][j] = current[inner.Pos[terminal]]
		}
	}
	return y
}

// gather moves these injections to one new terminal, through a lossless star of
// admittances whose centre is at zero volts. It returns both nodes, or false if
// the currents cancel so far that no plausible voltage stands for them.
//
// Reference: Dimo, Nodal Analysis of Power Systems, 1975.
func (o *outside) gather(powers map[int32]complex128) (terminal, centre int32, ok bool) {
	var total, current complex128
	for _, node := range o.inner {
		total, current = total+powers[node], current+cmplx.Conj(powers[node]/o.v[node])
	}
	v := total / cmplx.Conj(current)
	if vm := cmplx.Abs(v); !(vm > 0.7 && vm < 1.4) {
		return 0, 0, false
	}
	terminal, centre = o.addNode(v), o.addNode(0)
	join := func(node int32, y complex128) {
		o.links = append(o.links, link{node, centre, perunit.TwoPort{FF: y, FT: -y, TF: -y, TT: y}})
	}
	for _, node := range o.inner {
		if powers[node] != 0 {
			join(node, o.asAdmittance(node, powers[node]))
		}
	}
	join(terminal, current/v)
	o.injected[terminal] = total
	return terminal, centre, true
}

// dropLast eliminates a matrix's last row and column.
func dropLast(y [][]complex128) [][]complex128 {
	k := len(y) - 1
	for i := range k {
		for j := range k {
			y[i][j] -= y[i][k] * y[k][j] / y[k][k]
		}
		y[i] = y[i][:k]
	}
	return y[:k]
}
