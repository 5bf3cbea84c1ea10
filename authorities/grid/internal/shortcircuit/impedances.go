package shortcircuit

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sequence"
	"capstone/authorities/grid/internal/sparse"
	"capstone/kernel/capability"
)

// impedances is one factored network, with the diagonal of its inverse.
type impedances struct {
	*sequence.Network
	lu, z *sparse.Complex
	// changes holds what a fault at a power station's generator changes, by that node.
	changes map[int32]*change
}

// change is a 2×2 admittance added between the positions of a power station's
// transformer, with the generator's last. It spares factoring again.
type change struct {
	high, low int32
	y, z      matrix // z is the unchanged inverse there
	branch    int
	port      perunit.TwoPort // that branch's, changed
}

type matrix [2][2]complex128

func (m matrix) times(a, b complex128) (complex128, complex128) {
	return m[0][0]*a + m[0][1]*b, m[1][0]*a + m[1][1]*b
}

// voltages returns (I + Z·Y)⁻¹·v: what two voltages of the unchanged network become.
func (c *change) voltages(high, low complex128) (complex128, complex128) {
	a, d := c.z.times(c.y[0][0], c.y[1][0])
	b, e := c.z.times(c.y[0][1], c.y[1][1])
	a, e = a+1, e+1
	det := a*e - b*d
	return (e*high - b*low) / det, (a*low - d*high) / det
}

// own returns the impedance that a fault at a node sees.
func (m *impedances) own(node int32) complex128 {
	if c := m.changeAt(node); c != nil {
		_, z := c.voltages(c.z[0][1], c.z[1][1])
		return z
	}
	return m.z.D[m.z.Pos[node]]
}

func (m *impedances) changeAt(node int32) *change {
	if len(m.changes) == 0 {
		return nil
	}
	return m.changes[node]
}

// adjust turns voltages of the unchanged network into those of the network that a fault at this node sees.
func (m *impedances) adjust(v []complex128, node int32) {
	c := m.changeAt(node)
	if c == nil {
		return
	}
	drawn := make([]complex128, len(v))
	high, low := c.y.times(c.voltages(v[c.high], v[c.low]))
	drawn[c.high] += high
	drawn[c.low] += low
	m.lu.Solve(drawn)
	for at := range v {
		v[at] -= drawn[at]
	}
}

// column fills v, by position, with the voltages that a unit current into a faulted node causes.
func (m *impedances) column(v []complex128, node int32) {
	clear(v)
	v[m.lu.Pos[node]] = 1
	m.lu.Solve(v)
	m.adjust(v, node)
}

func (s *Study) invert(n *sequence.Network) (*impedances, error) {
	lu, err := n.Factor(s.Circuit, s.pattern)
	if err != nil {
		return nil, err
	}
	return &impedances{Network: n, lu: lu, z: lu.Inverse()}, nil
}

func (s *Study) factor(zero *sequence.Zero) (err error) {
	s.pattern = sequence.Analyze(s.Circuit)
	if s.positive, err = s.positiveAt(1); err != nil {
		return err
	}
	if zero != nil {
		zero.HoldBelow(sequence.Leaking)
		s.earthing = zero.Earthing
		if s.zero, err = s.invert(&zero.Network); err != nil {
			return err
		}
	}
	if len(s.converters) > 0 && s.prefault == nil {
		s.converted = make([]complex128, len(s.Kind))
		s.convert(s.converted, nil)
	}
	return s.preparePeak()
}

// positiveAt returns the positive-sequence network at a share of the rated
// frequency. Below the rated one it is for the peak, and has fictitious resistances.
func (s *Study) positiveAt(share float64) (*impedances, error) {
	slow := func(z complex128) complex128 { return complex(real(z), share*imag(z)) }
	admittance := func(m *machine) complex128 {
		if share < 1 {
			return perunit.Reciprocal(slow(m.peakZ))
		}
		return perunit.Reciprocal(m.z)
	}
	branches := s.Branches
	if share < 1 {
		branches = slices.Clone(branches)
		for i := range branches {
			branches[i].Z, branches[i].ZAsym = slow(branches[i].Z), slow(branches[i].ZAsym)
		}
	}
	n := sequence.NewNetwork(branches, len(s.Kind))
	for node, y := range s.passive {
		if n.Shunt[node] = y; y != 0 && share < 1 {
			n.Shunt[node] = perunit.Reciprocal(slow(perunit.Reciprocal(y)))
		}
	}
	for i := range s.machines {
		n.Shunt[s.machines[i].node] += admittance(&s.machines[i])
	}
	m, err := s.invert(n)
	if err != nil {
		return nil, err
	}
	m.changes = map[int32]*change{}
	for node, unit := range s.stations {
		m.changes[node] = m.uncorrect(node, unit, branches[unit.branch])
	}
	for i := range s.machines {
		if g := &s.machines[i]; g.atTerminal != 1 {
			m.changes[g.node].y[1][1] += perunit.Scale(admittance(g), 1/g.atTerminal-1)
		}
	}
	return m, nil
}

// uncorrect returns the change that takes K_S off a power station's transformer, if it is connected to the node.
func (m *impedances) uncorrect(node int32, unit *station, b perunit.Branch) *change {
	low := m.z.Pos[node]
	c := &change{high: low, low: low, branch: -1}
	c.z[1][1] = m.z.D[low]
	if b.Active && b.To == node && b.From != node {
		b.Z = perunit.Scale(b.Z, 1/unit.correction)
		was := m.Ports[unit.branch]
		c.high, c.branch, c.port = m.z.Pos[b.From], unit.branch, b.TwoPort()
		c.y = matrix{{c.port.FF - was.FF, c.port.FT - was.FT}, {c.port.TF - was.TF, c.port.TT - was.TT}}
		c.z[0][0], c.z[0][1], c.z[1][0], c.z[1][1] = m.z.Block(c.high, low)
	}
	return c
}

// check solves for one fault in full. It returns the larger of the current that is
// unaccounted for at any node and the relative error of that entry of the sparse inverse.
func (s *Study) check(m *impedances, node int32) (float64, error) {
	v, at := make([]complex128, len(s.Kind)), s.pattern.Pos[node]
	v[at] = 1
	m.lu.Solve(v)
	currents := m.Currents(s.Circuit, s.pattern, v)
	currents[node]--
	worst := perunit.SquaredAbs(v[at]-m.z.D[at]) / perunit.SquaredAbs(v[at])
	for _, current := range currents {
		worst = max(worst, perunit.SquaredAbs(current))
	}
	if worst = math.Sqrt(worst); !(worst < 1e-5) {
		return worst, capability.Faultf(capability.Execute, "analysis_failed",
			"the network's impedances differ too widely to solve: %.2g of a fault's current is unaccounted for; replace very short lines by switches", worst)
	}
	return worst, nil
}
