package dataset

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheFirstRowsAreThoseOfAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		values := make([]float64, random.IntN(200))
		for i := range values {
			values[i] = []float64{math.NaN(), float64(random.IntN(20)), float64(i)}[random.IntN(3)]
		}
		rows, n := random.Perm(len(values)), random.IntN(30)
		want := slices.SortedStableFunc(slices.Values(rows), func(a, b int) int { return cmp.Compare(values[b], values[a]) })
		field := Field{Float: func(row int) float64 { return values[row] }}
		field.sortFirst(n, rows, true)
		if n = min(n, len(rows)); !slices.Equal(rows[:n], want[:n]) {
			t.Fatalf("the first %d of %v are %v, want %v", n, values, rows[:n], want[:n])
		}
	}
}
