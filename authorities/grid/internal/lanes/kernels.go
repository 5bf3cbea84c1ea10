package lanes

import (
	"math"
	"math/cmplx"

	"golang.org/x/sys/cpu"

	"capstone/authorities/grid/internal/sparse"
)

// Each function in this file is a kernel of the solvers. Its Go body serves
// processors without AVX2, and is what its assembly is tested against.

// useAVX512 chooses the wider form of the kernels that have one. It gives the same bits as AVX2.
var useAVX512 = sparse.UseAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL

// mismatch sets x to scheduled − V·conj(Y·V). The schedule is own if that is
// given, and otherwise shared by the lanes.
func mismatch(y *rows, v, own []Phasors, shared []complex128, hasQ []float64, x []pairs) {
	switch {
	case useAVX512 && own != nil:
		mismatchOwnAVX512(y.start, y.col, y.value, v, own, hasQ, x)
	case useAVX512:
		mismatchSharedAVX512(y.start, y.col, y.value, v, shared, hasQ, x)
	case sparse.UseAVX2 && own != nil:
		mismatchOwnAVX2(y.start, y.col, y.value, v, own, hasQ, x)
	case sparse.UseAVX2:
		mismatchSharedAVX2(y.start, y.col, y.value, v, shared, hasQ, x)
	default:
		for i := range x {
			col, value := y.of(int32(i))
			for half := 0; half < Width; half += 4 {
				var a, b, c, d complex128
				for p, j := range col {
					vj, yij := &v[j], value[p]
					a, b, c, d = a+yij*vj.At(half), b+yij*vj.At(half+1), c+yij*vj.At(half+2), d+yij*vj.At(half+3)
				}
				for k, current := range [4]complex128{a, b, c, d} {
					s := shared[i]
					if own != nil {
						s = own[i].At(half + k)
					}
					s -= v[i].At(half+k) * cmplx.Conj(current)
					x[i].set(half+k, sparse.Pair{P: real(s), Q: imag(s) * hasQ[i]})
				}
			}
		}
	}
}

// largest returns each lane's largest entry in size. It compares bit patterns, so NaN wins.
func largest(x []pairs) (worst [Width]float32) {
	if sparse.UseAVX2 {
		largestAVX2(x, &worst)
		return worst
	}
	var bits [Width]uint32
	for i := range x {
		for lane := range Width {
			bits[lane] = max(bits[lane], math.Float32bits(x[i].p[lane])<<1, math.Float32bits(x[i].q[lane])<<1)
		}
	}
	for lane, b := range bits {
		worst[lane] = math.Float32frombits(b >> 1)
	}
	return worst
}

// subtract takes b·from off x.
func (x *pairs) subtract(b block, from *pairs) {
	for lane := range Width {
		p, q := from.p[lane], from.q[lane]
		x.p[lane] -= b.a*p + b.b*q
		x.q[lane] -= b.c*p + b.d*q
	}
}

// forward overwrites x with L⁻¹·x.
func forward(p *sparse.Pattern, l []block, x []pairs) {
	if sparse.UseAVX2 {
		forwardAVX2(p.Col, p.Idx, l, x)
		return
	}
	for slot, i := range p.Idx {
		x[i].subtract(l[slot], &x[p.Col[slot]])
	}
}

// correct overwrites x with U⁻¹·x, and applies these corrections (Δθ, ΔV/V) to
// v, mixed with the last ones. The rotation is Cayley's (1+jt)/(1−jt) with
// t = Δθ/2, whose modulus is one, so PV magnitudes do not drift.
func correct(p *sparse.Pattern, f *factors, x []pairs, m *mixer, v []Phasors) {
	u, d := f.u, f.d
	if useAVX512 {
		correctAVX512(p.Start, p.Idx, u, d, x, m.memory, &m.weights, v)
		return
	} else if sparse.UseAVX2 {
		correctAVX2(p.Start, p.Idx, u, d, x, m.memory, &m.weights, v)
		return
	}
	for k := len(x) - 1; k >= 0; k-- {
		xk, extra, vk, pivot := &x[k], &m.memory[k], &v[k], d[k]
		for slot := p.Start[k]; slot < p.Start[k+1]; slot++ {
			xk.subtract(u[slot], &x[p.Idx[slot]])
		}
		for lane := range Width {
			p, q := xk.p[lane], xk.q[lane]
			xk.p[lane], xk.q[lane] = pivot.a*p+pivot.b*q, pivot.c*p+pivot.d*q
			extra.p[lane], extra.q[lane] = m.weights[lane]*(extra.p[lane]+xk.p[lane]), m.weights[lane]*(extra.q[lane]+xk.q[lane])
			step := sparse.Pair{P: float64(xk.p[lane] + extra.p[lane]), Q: float64(xk.q[lane] + extra.q[lane])}
			square := 0.25 * step.P * step.P
			r := (1 + step.Q) / (1 + square)
			vk.Set(lane, vk.At(lane)*complex(r-r*square, r*step.P))
		}
	}
}

// sweep overwrites x with L⁻¹·x, for an x that is zero off the ascending path.
func sweep(p *sparse.Pattern, path []int32, l [][4]float64, x []quad) {
	if sparse.UseAVX2 {
		sweepAVX2(path, p.Start, p.Idx, l, x)
		return
	}
	for _, k := range path {
		from := &x[k]
		for slot := p.Start[k]; slot < p.Start[k+1]; slot++ {
			b, to := &l[slot], &x[p.Idx[slot]]
			for r := range 4 {
				to.p[r] -= b[0]*from.p[r] + b[1]*from.q[r]
				to.q[r] -= b[2]*from.p[r] + b[3]*from.q[r]
			}
		}
	}
}

// backwardReal overwrites the free positions of x with L⁻ᵀ·x.
func backwardReal(f *sparse.Symmetric, x []Reals) {
	if sparse.UseAVX2 {
		backwardRealAVX2(f.Start, f.Idx, f.L, x[:f.Free])
		return
	}
	for k := f.Free - 1; k >= 0; k-- {
		for slot := f.Start[k]; slot < f.Start[k+1]; slot++ {
			to, from, l := &x[k], &x[f.Idx[slot]], f.L[slot]
			for lane := range Width {
				to[lane] -= l * from[lane]
			}
		}
	}
}
