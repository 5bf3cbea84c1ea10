package lanes

import (
	"slices"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// Linear is one thread's workspace for changes to a DC power flow. A lost
// branch stays in the matrix, and injections at its ends cancel its flow.
type Linear struct {
	// Angles holds each lane's change of angle, by position, after Solve.
	Angles []Reals

	system  *perunit.System
	b       *sparse.Symmetric
	flows   []float64
	dense   []float64
	onPath  []bool
	path    []int32
	columns []float64
	inverse square
}

// NewLinear returns a workspace for the factored matrix b. flows is what each branch carries in the base.
func NewLinear(system *perunit.System, b *sparse.Symmetric, flows []float64) *Linear {
	n := len(b.Pos)
	return &Linear{Angles: Make[Reals](n), system: system, b: b, flows: flows, dense: make([]float64, n), onPath: make([]bool, n)}
}

// Solve solves up to Width changes, and reports which of them have a solution.
func (s *Linear) Solve(changes []Change) (solved [Width]bool) {
	clear(s.Angles)
	for lane := range changes {
		solved[lane] = s.forward(&changes[lane], lane)
	}
	backwardReal(s.b, s.Angles)
	return solved
}

// forward leaves D⁻¹·L⁻¹·(Δp + U·f) in a lane. U has a column for each lost
// branch, with ±1 at its live ends, and f is the flow to cancel:
//
//	(I − b·Aᵀ·B⁻¹·U)·f = f₀ + b·Aᵀ·B⁻¹·Δp,
//
// where A is U with both ends of every branch, and b their susceptances.
func (s *Linear) forward(c *Change, lane int) bool {
	pos, rank := s.b.Pos, len(c.Branches)
	s.path, s.columns = s.path[:0], s.columns[:0]
	for _, branch := range c.Branches {
		b := &s.system.Branches[branch]
		s.path = climb(s.b.Pattern, climb(s.b.Pattern, s.path, pos[b.From], s.onPath), pos[b.To], s.onPath)
	}
	for _, injection := range c.Power {
		s.path = climb(s.b.Pattern, s.path, pos[injection.Node], s.onPath)
		s.dense[pos[injection.Node]] += real(injection.S)
	}
	settle(s.path, s.onPath)
	n := len(s.path)
	s.columns = slices.Grow(s.columns, (2*rank+1)*n)[:(2*rank+1)*n]
	power := func() []float64 { return s.columns[:n] }
	a := func(k int) []float64 { return s.columns[(1+k)*n:][:n] }
	u := func(k int) []float64 { return s.columns[(1+rank+k)*n:][:n] }
	if clear(power()); len(c.Power) > 0 {
		s.sweep(power())
	}
	for k, branch := range c.Branches {
		b := &s.system.Branches[branch]
		s.dense[pos[b.From]]++
		s.dense[pos[b.To]]--
		if s.sweep(a(k)); len(c.Dead) == 0 {
			copy(u(k), a(k))
			continue
		}
		(&Change{Branches: c.Branches[k : k+1], Dead: c.Dead}).liveEnds(s.system, s.b.Pattern, func(_ int32, from bool) {
			if from {
				s.dense[pos[b.From]]++
			} else {
				s.dense[pos[b.To]]--
			}
		})
		s.sweep(u(k))
	}
	s.inverse.identity(rank)
	known := make([]float64, rank)
	for k, branch := range c.Branches {
		susceptance := s.system.Branches[branch].Susceptance()
		known[k] = s.flows[branch] + susceptance*s.weigh(a(k), power())
		for j := range rank {
			s.inverse.row(k)[j] -= susceptance * s.weigh(a(k), u(j))
		}
	}
	if !(s.inverse.invert() > 1e-7) { // below this, rounding would show in the result
		return false
	}
	for k := range rank {
		f, sum := s.inverse.dot(k, known), power()
		for i, x := range u(k) {
			sum[i] += f * x
		}
	}
	for i, k := range s.path {
		s.Angles[k][lane] = power()[i] * s.b.D[k]
	}
	return true
}

// sweep moves L⁻¹·dense to out, along the path.
func (s *Linear) sweep(out []float64) {
	dense, start, idx, l := s.dense, s.b.Start, s.b.Idx, s.b.L
	for i, k := range s.path {
		x := dense[k]
		if out[i], dense[k] = x, 0; x != 0 {
			for p, end := start[k], start[k+1]; p < end; p++ {
				dense[idx[p]] -= l[p] * x
			}
		}
	}
}

// weigh returns xᵀ·D⁻¹·y, for vectors along the path.
func (s *Linear) weigh(x, y []float64) (sum float64) {
	for i, k := range s.path {
		sum += x[i] * s.b.D[k] * y[i]
	}
	return sum
}
