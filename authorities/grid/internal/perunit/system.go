// Package perunit is what solvers see of a network: numbered nodes and
// per-unit arrays, with no equipment names.
package perunit

import (
	"math"
	"math/cmplx"

	"capstone/authorities/grid/internal/sparse"
)

// Kind says which quantities of a node are given.
type Kind uint8

// A Dead node is out of service or has no path to a slack.
const (
	PQ Kind = iota
	PV
	Slack
	Dead
)

// Branch is an ideal transformer at the from end, followed by a π section.
type Branch struct {
	From, To   int32
	Z          complex128 // series impedance
	ZAsym      complex128 // what the to end sees on top of Z; zero but for some equivalents
	YFrom, YTo complex128 // shunt admittance at each end of the π
	Ratio      float64
	Shift      float64 // radians by which the to end lags
	// Active branches are in service and join live nodes.
	Active bool
}

// TwoPort is a branch's admittance matrix.
type TwoPort struct{ FF, FT, TF, TT complex128 }

// TwoPort returns the branch's admittance matrix.
func (b *Branch) TwoPort() TwoPort {
	y, k := Reciprocal(b.Z), 1/b.Ratio
	mutual := Scale(y, -k)
	port := TwoPort{Scale(y+b.YFrom, k*k), mutual, mutual, y + b.YTo}
	if b.ZAsym != 0 {
		back := Reciprocal(b.Z + b.ZAsym)
		port.TF, port.TT = Scale(back, -k), back+b.YTo
	}
	if b.Shift != 0 {
		sin, cos := math.Sincos(b.Shift)
		port.FT, port.TF = port.FT*complex(cos, sin), port.TF*complex(cos, -sin)
	}
	return port
}

// Flow returns the power entering at each end.
func (p *TwoPort) Flow(vf, vt complex128) (sf, st complex128) {
	return vf * cmplx.Conj(p.FF*vf+p.FT*vt), vt * cmplx.Conj(p.TF*vf+p.TT*vt)
}

// Susceptance returns what the branch conducts in a DC power flow.
func (b *Branch) Susceptance() float64 { return 1 / (imag(b.Z) * b.Ratio) }

// Reciprocal returns 1/z, several times faster than complex division.
func Reciprocal(z complex128) complex128 { return Scale(cmplx.Conj(z), 1/SquaredAbs(z)) }

// Scale returns k·z.
func Scale(z complex128, k float64) complex128 { return complex(k*real(z), k*imag(z)) }

// Dot returns the product of two complex numbers as vectors in the plane.
func Dot(a, b complex128) float64 { return real(a)*real(b) + imag(a)*imag(b) }

// Noise bounds the rounding error of a power that flows through an admittance.
// Such a power is the difference of two terms of the admittance's size.
func Noise(y complex128) float64 { return 0x1p-50 * (math.Abs(real(y)) + math.Abs(imag(y))) }

// Above returns z, with zero for each part that is no larger than noise.
func Above(z complex128, noise float64) complex128 {
	re, im := real(z), imag(z)
	if math.Abs(re) <= noise {
		re = 0
	}
	if math.Abs(im) <= noise {
		im = 0
	}
	return complex(re, im)
}

// SquaredAbs returns |z|².
func SquaredAbs(z complex128) float64 { return real(z)*real(z) + imag(z)*imag(z) }

// Abs returns |z|, without the care for overflow that makes cmplx.Abs slow.
func Abs(z complex128) float64 { return math.Sqrt(SquaredAbs(z)) }

// Polar is cmplx.Rect, to a few units in the last place and several times
// faster on angles in no order, because it does not branch on their octant.
func Polar(size, angle float64) complex128 {
	if !(math.Abs(angle) <= math.Pi) {
		return cmplx.Rect(size, angle)
	}
	// The series of a quarter of the angle, doubled twice.
	x := angle / 4
	xx := x * x
	sin := x * (1 + xx*(-1.0/6+xx*(1.0/120+xx*(-1.0/5040+xx*(1.0/362880+xx*(-1.0/39916800+xx*(1.0/6227020800+xx*(-1.0/1307674368000))))))))
	cos := 1 + xx*(-1.0/2+xx*(1.0/24+xx*(-1.0/720+xx*(1.0/40320+xx*(-1.0/3628800+xx*(1.0/479001600+xx*(-1.0/87178291200+xx*(1.0/20922789888000))))))))
	sin, cos = 2*sin*cos, 1-2*sin*sin
	return complex(size*(1-2*sin*sin), size*2*sin*cos)
}

// ZIP is the parts of a node's scheduled injection that follow its voltage: I
// in proportion, and Z with the square. A node may have several.
type ZIP struct {
	Node int32
	I, Z complex128
}

// Change returns how far the injection at this voltage is from that at 1 p.u.
func (z ZIP) Change(vm float64) complex128 { return Scale(z.I, vm-1) + Scale(z.Z, vm*vm-1) }

// System is a power-flow problem. All slices but Branches and ZIP are indexed by node.
type System struct {
	Kind     []Kind
	Branches []Branch
	Shunt    []complex128 // admittance to earth
	Power    []complex128 // scheduled injection, at 1 p.u.
	ZIP      []ZIP
	Vm       []float64 // set point at PV and slack nodes
	Va       []float64 // set point at slack nodes, in radians
}

// Analyze orders the nodes whose voltage is unknown.
func (s *System) Analyze() *sparse.Pattern {
	fixed, edges := make([]bool, len(s.Kind)), make([]sparse.Edge, 0, len(s.Branches))
	for node, kind := range s.Kind {
		fixed[node] = kind >= Slack
	}
	for i := range s.Branches {
		if b := &s.Branches[i]; b.Active {
			edges = append(edges, sparse.Edge{From: b.From, To: b.To})
		}
	}
	return sparse.Analyze(fixed, edges)
}
