package lanes

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// eachPath runs a test on the portable kernels and then on each vector form that the processor has.
func eachPath(t *testing.T, test func(t *testing.T)) {
	avx2, avx512 := sparse.UseAVX2, useAVX512
	t.Cleanup(func() { sparse.UseAVX2, useAVX512 = avx2, avx512 })
	for level, has := range []bool{true, avx2, avx512} {
		if sparse.UseAVX2, useAVX512 = level > 0, level > 1; has {
			t.Run([]string{"portable", "avx2", "avx512"}[level], test)
		}
	}
}

// ring returns a ring with chords. Node 0 is the slack, and the last node hangs on the last branch.
func ring(rng *rand.Rand, n int) *perunit.System {
	s := &perunit.System{Kind: make([]perunit.Kind, n), Shunt: make([]complex128, n), Power: make([]complex128, n), Vm: make([]float64, n), Va: make([]float64, n)}
	join := func(from, to int) {
		s.Branches = append(s.Branches, perunit.Branch{From: int32(from), To: int32(to), Z: complex(0.01*rng.Float64(), 0.02+0.05*rng.Float64()),
			YFrom: 0.01i, YTo: 0.01i, Ratio: 1 + 0.01*rng.NormFloat64(), Shift: 0.01 * rng.NormFloat64(), Active: true})
	}
	for node := range n - 1 {
		join(node, (node+1)%(n-1))
		join(node, (node+1+rng.IntN(n-2))%(n-1))
	}
	join(rng.IntN(n-1), n-1)
	for node := range n {
		s.Power[node], s.Vm[node] = complex(0.2*rng.NormFloat64(), 0.05*rng.NormFloat64()), 1+0.01*rng.Float64()
		if node%5 == 0 {
			s.Kind[node] = perunit.PV
		}
	}
	s.Kind[0] = perunit.Slack
	return s
}

// alone solves a system by Newton's method, and returns its voltages by node.
func alone(t *testing.T, s *perunit.System) []complex128 {
	m := newton.NewMatrix(s)
	v := make([]complex128, len(s.Kind))
	for node, vm := range s.Vm {
		v[m.Pos[node]] = complex(vm, 0)
	}
	if !newton.NewSolver(m, s.Kind).Solve(newton.ByPosition(m.Pattern, s.Power), v, 1e-11, 20).Converged {
		t.Fatal("Newton's method diverged")
	}
	return newton.ByNode(m.Pattern, v)
}

func baseOf(t *testing.T, s *perunit.System) *Base {
	m := newton.NewMatrix(s)
	return NewBase(s, m, newton.ByPosition(m.Pattern, alone(t, s)), 1e-9)
}

func changed(s *perunit.System, c Change) *perunit.System {
	out := *s
	out.Branches, out.Kind, out.Power = slices.Clone(s.Branches), slices.Clone(s.Kind), slices.Clone(s.Power)
	for _, branch := range c.Branches {
		out.Branches[branch].Active = false
	}
	for _, injection := range c.Power {
		out.Power[injection.Node] += injection.S
	}
	for _, node := range c.Flip {
		out.Kind[node] = perunit.PV - out.Kind[node]
	}
	for _, node := range c.Dead {
		out.Kind[node] = perunit.Dead
	}
	return &out
}

// someChanges mixes lost chords, the lost spur, injections and flips. The last is too large to compensate.
func someChanges(rng *rand.Rand, s *perunit.System) []Change {
	n := len(s.Kind)
	changes := make([]Change, 30)
	for i := range changes {
		c := &changes[i]
		for _, chord := range rng.Perm(n - 1)[:i] {
			if len(c.Branches) < i%4 || i == len(changes)-1 {
				c.Branches = append(c.Branches, int32(2*chord+1))
			}
		}
		if i%3 == 0 {
			c.Branches, c.Dead = append(c.Branches, int32(len(s.Branches)-1)), []int32{int32(n - 1)}
		}
		for _, node := range rng.Perm(n - 2)[:i%5] {
			c.Flip, c.Power = append(c.Flip, int32(node+1)), append(c.Power, Injection{int32(node + 1), complex(0.1, -0.1)})
		}
	}
	return changes
}

func TestEachChangeEqualsSolvingItAlone(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		for seed := range uint64(5) {
			rng := rand.New(rand.NewPCG(seed, 1))
			s := ring(rng, 60)
			base, changes, seen := baseOf(t, s), someChanges(rng, s), 0
			solver, v := NewSolver(base.Matrix), Make[Phasors](len(s.Kind))
			solver.Solve(base, changes[:len(changes)-1], func(int, *Solution) {})
			if solver.full != nil {
				t.Errorf("seed %d: a mild change needed its own factors", seed)
			}
			solver.Solve(base, changes, func(i int, solution *Solution) {
				seen++
				solution.MoveTo(v, 3)
				for node, want := range alone(t, changed(s, changes[i])) {
					if got := v[base.Pos[node]].At(3); !slices.Contains(changes[i].Dead, int32(node)) && !(cmplx.Abs(got-want) < 1e-8) {
						t.Fatalf("seed %d, change %+v, node %d: %v, want %v", seed, changes[i], node, got, want)
					}
				}
			})
			if seen != len(changes) {
				t.Errorf("%d of %d changes were reported", seen, len(changes))
			}
		}
	})
}

func TestAnUnsolvableChangeLeavesItsNeighboursAlone(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		base := baseOf(t, ring(rand.New(rand.NewPCG(1, 2)), 30))
		changes := make([]Change, 40)
		for i := range changes {
			changes[i].Power = []Injection{{7, []complex128{-0.1, -1000, cmplx.NaN()}[i%3]}}
		}
		NewSolver(base.Matrix).Solve(base, changes, func(i int, solution *Solution) {
			if (solution != nil) != (i%3 == 0) {
				t.Errorf("change %d: solved is %v", i, solution != nil)
			}
		})
	})
}

func TestASeriesEqualsSolvingEachStepAlone(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		s := ring(rand.New(rand.NewPCG(2, 2)), 40)
		base := baseOf(t, s)
		series := NewSeries(base)
		series.Restart()
		for _, scales := range [][Width]float64{{1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7}, {2, 3, 1e4, 4, 0, -1, 2, 2}, {1, 1, 1, 1, 1, 1, 1, 0.5}} {
			for at := range series.Power {
				for lane, scale := range scales {
					series.Power[at].Set(lane, perunit.Scale(base.Power[at], scale))
				}
			}
			v, solved := series.Solve()
			for lane, scale := range scales {
				if solved[lane] != (scale < 100) {
					t.Fatalf("scale %v: solved is %v", scale, solved[lane])
				} else if !solved[lane] {
					continue
				}
				step := changed(s, Change{})
				for node := range step.Power {
					step.Power[node] *= complex(scale, 0)
				}
				for node, want := range alone(t, step) {
					if got := v[base.Pos[node]].At(lane); !(cmplx.Abs(got-want) < 1e-8) {
						t.Fatalf("scale %v, node %d: %v, want %v", scale, node, got, want)
					}
				}
			}
		}
	})
}

func TestALinearChangeEqualsItsOwnDCFlow(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(3, 2))
		s := ring(rng, 60)
		dc := newton.NewDC(s, s.Analyze())
		va, _ := dc.Angles(1e-12)
		flows := make([]float64, len(s.Branches))
		for i, b := range s.Branches {
			flows[i] = b.Susceptance() * (va[b.From] - va[b.To] - b.Shift)
		}
		linear := NewLinear(s, dc.B, flows)
		for changes := range slices.Chunk(someChanges(rng, s), Width) {
			solved := linear.Solve(changes)
			for lane, c := range changes {
				own := changed(s, c)
				want, _ := newton.NewDC(own, own.Analyze()).Angles(1e-12)
				for node := range len(want) - len(c.Dead) {
					if got := va[node] + linear.Angles[dc.B.Pos[node]][lane]; !solved[lane] || !(math.Abs(got-want[node]) < 1e-10) {
						t.Fatalf("change %+v, node %d: %v, want %v", c, node, got, want[node])
					}
				}
			}
		}
	})
}

func TestTheMeasuringKernelsMatchTheirPortableForms(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 2))
	s := ring(rng, 20)
	v, x := Make[Phasors](20), Make[Reals](20)
	for i := range v {
		for lane := range Width {
			v[i].Set(lane, complex(rng.NormFloat64(), rng.NormFloat64()))
			x[i][lane] = rng.NormFloat64()
		}
	}
	v[3].Set(5, cmplx.NaN())
	x[3][5] = math.NaN()
	var gauges []Gauge
	var linear []LinearGauge
	for _, b := range s.Branches {
		gauges = append(gauges, Gauge{b.TwoPort(), rng.Float64(), rng.Float64(), b.From, b.To})
		linear = append(linear, LinearGauge{rng.Float64(), rng.Float64(), b.From, b.To})
	}
	measure := func() []Reals {
		out := make([]Reals, 2*len(gauges)+3)
		out = append(out, Loadings(gauges, v, out))
		LinearLoadings(linear, x, out[len(gauges):])
		Magnitudes([]int32{19, 3, 0}, v, out[2*len(gauges):])
		byRow, byLane := slices.Repeat([]Range{{-2.2, 2.5}}, len(x)), Ranges{}
		for lane := range Width {
			byLane.Low[lane], byLane.High[lane] = -1.5-0.2*float64(lane), 3-0.2*float64(lane)
		}
		for from := range len(x) + 1 {
			out = append(out, Reals{float64(FirstOutside(x[from:], byRow, &byLane))})
		}
		return out
	}
	var portable []Reals
	eachPath(t, func(t *testing.T) {
		got := measure()
		if portable == nil {
			portable = got
		}
		for row, want := range portable {
			for lane := range Width {
				if a, b := got[row][lane], want[lane]; math.IsNaN(a) != math.IsNaN(b) || math.Abs(a-b) > 1e-12*max(1, math.Abs(b)) {
					t.Errorf("row %d, lane %d: %v, want %v", row, lane, a, b)
				}
			}
		}
	})
}

// A wrong solving kernel could still converge, so one step of each is compared too.
func TestOneStepMatchesItsPortableForm(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 2))
	b := baseOf(t, ring(rng, 50))
	own := Make[Phasors](b.Free)
	for i := range own {
		for lane := range Width {
			own[i].Set(lane, complex(rng.NormFloat64(), rng.NormFloat64())/10)
		}
	}
	var portable []Phasors
	var size [Width]float32
	eachPath(t, func(t *testing.T) {
		s := NewSolver(b.Matrix)
		s.start(b)
		mismatch(b.y, s.v, own, b.Power, b.hasQ, s.x)
		worst := largest(s.x)
		forward(b.Pattern, b.rounded.l, s.x)
		copy(s.mixer.memory, s.x)
		s.mixer.weights = [Width]float32{0, 1e-3, -1e-3, 2e-3, -2e-3, 3e-3, 4e-3, 5e-3}
		correct(b.Pattern, &b.rounded, s.x, &s.mixer, s.v)
		if portable == nil {
			portable, size = s.v, worst
		}
		for lane := range Width {
			for i := range portable {
				if got, want := s.v[i].At(lane), portable[i].At(lane); !(cmplx.Abs(got-want) < 1e-5) || math.Abs(float64(worst[lane]/size[lane])-1) > 1e-6 {
					t.Fatalf("position %d, lane %d: %v after a mismatch of %v, want %v after %v", i, lane, got, worst[lane], want, size[lane])
				}
			}
		}
	})
}
