package sparse

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// TestQuadLDLMatchesDenseAlgebra checks the inertia, a solve and the sparse
// inverse of random indefinite matrices, on both kernels.
func TestQuadLDLMatchesDenseAlgebra(t *testing.T) {
	defer func(was bool) { UseAVX2 = was }(UseAVX2)
	available := UseAVX2
	for seed := range uint64(40) {
		UseAVX2 = available && seed%2 == 0
		rng := rand.New(rand.NewPCG(seed, 0))
		nodes := 1 + rng.Int32N(12)
		var edges []Edge
		for node := range nodes {
			edges = append(edges, Edge{node, node}, Edge{node, rng.Int32N(nodes)}, Edge{node, rng.Int32N(nodes)})
		}
		f, dense := NewQuadLDL(int(nodes), edges), mat.NewSymDense(int(4*nodes), nil)
		each := func(visit func(i, j int32)) {
			for _, e := range edges {
				for k := range int32(16) {
					visit(4*e.From+k/4, 4*e.To+k%4)
				}
			}
		}
		each(func(i, j int32) {
			if x := rng.NormFloat64(); i != j || seed%3 != 0 { // a zero diagonal needs 2×2 pivots
				f.Add(f.Cell(i, j), x)
				dense.SetSym(int(i), int(j), dense.At(int(i), int(j))+x)
			}
		})
		var eigen mat.EigenSym
		var inverse mat.Dense
		if !eigen.Factorize(dense, false) || inverse.Inverse(dense) != nil {
			t.Fatal("the dense factorization failed")
		}
		want := 0
		for _, value := range eigen.Values(nil) {
			if value < 0 {
				want++
			}
		}
		if got, ok := f.Factor(); !ok || got != want {
			t.Fatalf("seed %d: %d negative eigenvalues (%v), want %d", seed, got, ok, want)
		}
		near := func(what string, got float64, i, j int) {
			if want := inverse.At(i, j); !(math.Abs(got-want) < 1e-7) {
				t.Fatalf("seed %d: %s (%d, %d) = %v, want %v", seed, what, i, j, got, want)
			}
		}
		x := make([][4]float64, nodes)
		x[0][1] = 1
		f.Solve(x)
		for i := range int(4 * nodes) {
			near("solve", x[i/4][i%4], i, 1)
		}
		clear(x)
		x[f.Pos[0]][1] = 1
		near("energy", f.Energy(x, f.Pos[0]), 1, 1)
		f.Invert()
		each(func(i, j int32) { near("inverse", f.At(f.Cell(i, j)), int(i), int(j)) })
	}
}

func TestQuadLDLReportsSingularPivots(t *testing.T) {
	for _, last := range []float64{0, math.NaN(), math.Inf(1)} {
		f := NewQuadLDL(1, nil)
		for lane, x := range []float64{1, -1, 2, last} {
			f.Add(f.Cell(int32(lane), int32(lane)), x)
		}
		if _, ok := f.Factor(); ok {
			t.Errorf("a pivot of %v was accepted", last)
		}
	}
}
