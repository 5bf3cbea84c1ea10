package sparse

import (
	"math/cmplx"
	"math/rand/v2"
	"testing"
)

// The factors must solve an unsymmetric system, and the sparse inverse must
// agree with those solutions wherever it has an entry.
func TestComplexSolvesAndInverts(t *testing.T) {
	for seed := range uint64(50) {
		rng := rand.New(rand.NewPCG(seed, 1))
		random := func() complex128 { return complex(rng.Float64()-0.5, rng.Float64()-0.5) }
		n := 2 + rng.IntN(40)
		edges := make([]Edge, 2*n)
		for i := range edges {
			edges[i] = Edge{From: rng.Int32N(int32(n)), To: rng.Int32N(int32(n))}
		}
		p := Analyze(make([]bool, n), edges)
		f, dense := NewComplex(p), make([][]complex128, n)
		for i := range dense {
			dense[i] = make([]complex128, n)
			dense[i][i], f.D[i] = 1, 1
		}
		for _, e := range edges {
			i, j, ij, ji := p.Pos[e.From], p.Pos[e.To], random(), random()
			f.Add(i, j, 1+1i, ij, ji, 1+1i)
			dense[i][i] += 1 + 1i
			dense[j][j] += 1 + 1i
			dense[i][j] += ij
			dense[j][i] += ji
		}
		if at := f.Factor(); at >= 0 {
			t.Fatalf("seed %d: pivot %d is singular", seed, at)
		}
		columns := make([][]complex128, n)
		for j := range columns {
			columns[j] = make([]complex128, n)
			columns[j][j] = 1
			f.Solve(columns[j])
			for i, row := range dense {
				var sum complex128
				for k, a := range row {
					sum += a * columns[j][k]
				}
				if i == j {
					sum--
				}
				if !(cmplx.Abs(sum) < 1e-12) {
					t.Fatalf("seed %d: residual %v at (%d, %d)", seed, sum, i, j)
				}
			}
		}
		z := f.Inverse()
		for slot, i := range p.Idx {
			j := p.Col[slot]
			ii, ij, ji, jj := z.Block(i, j)
			gap := cmplx.Abs(ii-columns[i][i]) + cmplx.Abs(ij-columns[j][i]) + cmplx.Abs(ji-columns[i][j]) + cmplx.Abs(jj-columns[j][j])
			if !(gap < 1e-12) {
				t.Fatalf("seed %d: the inverse is off by %v at (%d, %d)", seed, gap, i, j)
			}
		}
	}
}

func TestComplexReportsASingularMatrix(t *testing.T) {
	f := NewComplex(Analyze(make([]bool, 2), []Edge{{From: 0, To: 1}}))
	f.Add(0, 1, 2i, -2i, -2i, 2i)
	if at := f.Factor(); at != 1 {
		t.Fatalf("got position %d, want 1", at)
	}
}
