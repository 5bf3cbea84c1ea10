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
	if b.Shift != 0 {
		sin, cos := math.Sincos(b.Shift)
		port.FT, port.TF = mutual*complex(cos, sin), mutual*complex(cos, -sin)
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

// SquaredAbs returns |z|².
func SquaredAbs(z complex128) float64 { return real(z)*real(z) + imag(z)*imag(z) }

// System is a power-flow problem. All slices but Branches are indexed by node.
type System struct {
	Kind     []Kind
	Branches []Branch
	Shunt    []complex128 // admittance to earth
	Power    []complex128 // scheduled injection
	Vm       []float64    // set point at PV and slack nodes
	Va       []float64    // set point at slack nodes, in radians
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
