package lanes

import (
	"math"
	"math/rand/v2"
	"testing"

	"capstone/authorities/grid/internal/sparse"
)

func TestThreePhaseKernelsEqualTheirPortableForms(t *testing.T) {
	if !sparse.UseAVX2 {
		t.Skip("this processor runs only the portable form")
	}
	defer func() { sparse.UseAVX2 = true }()
	run := func(vector bool) (all []Reals) {
		sparse.UseAVX2 = vector
		rng := rand.New(rand.NewPCG(1, 2))
		random := func() complex128 { return complex(rng.NormFloat64(), rng.NormFloat64()) }
		x, steps := Make[Phasors](30), make([]Combination, 20)
		for i := range x {
			for lane := range Width {
				x[i].Set(lane, random())
			}
		}
		for i := range steps {
			steps[i] = Combination{random(), random(), rng.Int32N(12), rng.Int32N(30), rng.Int32N(30)}
		}
		at, ranges := []int32{9, 0, 3}, Make[Reals](9)
		Combine(steps, x)
		all = append(all, Inject(at, x, x[12:21], x[21:]), ActivePower(at, x, x[12:]))
		PhaseRanges(at, x, ranges, ranges[3:], ranges[6:])
		for _, z := range x {
			all = append(all, z.Re, z.Im)
		}
		return append(all, ranges...)
	}
	vector, portable := run(true), run(false)
	for i := range vector {
		for lane, got := range vector[i] {
			if want := portable[i][lane]; !(math.Abs(got-want) < 1e-11*max(1, math.Abs(want))) {
				t.Fatalf("value %d, lane %d: got %v, want %v", i, lane, got, want)
			}
		}
	}
}
