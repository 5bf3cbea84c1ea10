package sparse

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Factoring and solving undo a product, on graphs from forests to nearly complete ones.
func TestBlockLUSolvesRandomSystems(t *testing.T) {
	random, hasAVX2 := rand.New(rand.NewPCG(1, 2)), UseAVX2
	defer func() { UseAVX2 = hasAVX2 }()
	block := func(diagonal float64) Block {
		return Block{diagonal + random.Float64(), random.Float64(), random.Float64(), diagonal + random.Float64()}
	}
	for trial := range 300 {
		UseAVX2 = hasAVX2 && trial%2 == 0
		n := 1 + random.Int32N(60)
		fixed, edges := make([]bool, n), make([]Edge, random.Int32N(n*(1+random.Int32N(8))))
		fixed[random.Int32N(n)] = true
		for i := range edges {
			edges[i] = Edge{random.Int32N(n), random.Int32N(n)}
		}
		lu := NewBlockLU(Analyze(fixed, edges))
		want, x := make([]Pair, lu.Free), make([]Pair, lu.Free)
		for i := range want {
			want[i], lu.D[i] = Pair{random.Float64(), random.Float64()}, block(100)
			x[i] = lu.D[i].Apply(want[i])
		}
		for _, e := range edges {
			i, j := min(lu.Pos[e.From], lu.Pos[e.To]), max(lu.Pos[e.From], lu.Pos[e.To])
			if i != j && int(j) < lu.Free {
				slot, upper, lower := lu.Slot(i, j), block(0), block(0)
				lu.U[slot], lu.L[slot] = lu.U[slot].Sub(upper), lu.L[slot].Sub(lower)
				x[i], x[j] = x[i].Sub(upper.Apply(want[j])), x[j].Sub(lower.Apply(want[i]))
			}
		}
		if !lu.Factor() {
			t.Fatalf("trial %d has a singular pivot", trial)
		}
		lu.Solve(x)
		for i := range x {
			if miss := x[i].Sub(want[i]); !(math.Hypot(miss.P, miss.Q) < 1e-12) {
				t.Fatalf("trial %d is off by %v at %d", trial, miss, i)
			}
		}
	}
}
