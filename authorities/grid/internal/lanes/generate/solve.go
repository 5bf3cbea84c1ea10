package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func mismatch(name, scheduleType string, own bool) {
	function(name, "func(start, col []int32, y []complex128, v []Phasors, s "+scheduleType+", hasQ []float64, x []pairs)")
	start, col, y, v, vi, s, hasQ, x := base("start"), base("col"), base("y"), base("v"), base("v"), base("s"), base("hasQ"), base("x")
	countdown("node", length("x"), func() {
		var current []phasor
		for range set.halves {
			current = append(current, phasor{zero(), zero()})
		}
		slots(start, func(slot reg.Register) {
			vj, yij := element(v, col.Idx(slot, 4), phasorsShift), broadcastPhasor(y)
			for h, half := range set.halves {
				current[h].addProduct(yij, loadPhasor(vj.Offset(half)))
			}
			advance(y, 16)
		})
		mask := broadcast(hasQ)
		for h, half := range set.halves {
			var d phasor
			if own {
				d = loadPhasor(s.Offset(half))
			} else {
				d = broadcastPhasor(s)
			}
			voltage := loadPhasor(vi.Offset(half))
			VFNMADD231PD(voltage.re, current[h].re, d.re)
			VFNMADD231PD(voltage.im, current[h].re, d.im)
			VFNMADD231PD(voltage.im, current[h].im, d.re)
			VFMADD231PD(voltage.re, current[h].im, d.im)
			VMULPD(mask, d.im, d.im)
			for part, wide := range []vec{d.re, d.im} {
				VMOVUPS(narrow(wide), x.Offset(part*halfBytes+half/2))
			}
		}
		advance(s, map[bool]int{true: 1 << phasorsShift, false: 16}[own])
		advance(start, 4)
		advance(vi, 1<<phasorsShift)
		advance(hasQ, 8)
		advance(x, 1<<lineShift)
	})
	finish()
}

func largest() {
	function("largest", "func(x []pairs, worst *[8]float32)")
	x, worst, unsigned := base("x"), []vec{zero(), zero()}, YMM()
	VPCMPEQD(worst[0], worst[0], unsigned)
	VPSRLD(U8(1), unsigned, unsigned)
	countdown("node", length("x"), func() {
		for h, half := range set.halves {
			size := YMM()
			VPAND(x.Offset(half), unsigned, size)
			VPMAXUD(size, worst[h], worst[h])
		}
		advance(x, 1<<lineShift)
	})
	VMOVUPS(binary(VPMAXUD, worst[0], worst[1]), pointee("worst"))
	finish()
}

func forward() {
	function("forward", "func(col, idx []int32, l []block, x []pairs)")
	col, idx, l, x := base("col"), base("idx"), base("l"), base("x")
	countdown("slot", length("idx"), func() {
		from, to := element(x, col, lineShift), element(x, idx, lineShift)
		p, q, b := load(from), load(from.Offset(halfBytes)), entries(l)
		for row, half := range set.halves {
			sum := load(to.Offset(half))
			VFNMADD231PS(b[2*row], p, sum)
			VFNMADD231PS(b[2*row+1], q, sum)
			VMOVUPS(sum, to.Offset(half))
		}
		advance(col, 4)
		advance(idx, 4)
		advance(l, 16)
	})
	finish()
}

// correct turns each voltage a few nodes behind the substitution, so that its
// arithmetic fills the time in which the substitution waits for its own results.
func correct() {
	const lag = 4
	function("correct", "func(start, idx []int32, u, d []block, x, memory []pairs, weights *[8]float32, v []Phasors)")
	start, idx, u, d, x, v, k := base("start"), base("idx"), base("u"), base("d"), base("x"), base("v"), length("x")
	one, quarter, behind := constant(1), constant(0.25), length("x")
	memory, weights := base("memory"), YMM()
	VMOVUPS(pointee("weights"), weights)
	turnNext := func() {
		var step [2]vec
		avx2.emit(func() { step = mix(scaled(x, behind, lineShift), scaled(memory, behind, lineShift), weights) })
		turn(step, scaled(v, behind, phasorsShift), one, quarter)
	}
	countdown("node", k, func() {
		avx2.emit(func() { substitute(start.Idx(k, 4), idx, u, scaled(d, k, 4), x, scaled(x, k, lineShift)) })
		due := GP64()
		LEAQ(Mem{Base: k, Disp: lag}, due)
		CMPQ(behind, due)
		JLE(LabelRef("early"))
		DECQ(behind)
		turnNext()
		Label("early")
	})
	countdown("rest", behind, turnNext)
	finish()
}

// substitute emits one node of the backward substitution.
func substitute(start, idx, u, pivot, x, xk Mem) {
	// One sum for each entry of a block keeps the chains of dependence short.
	sums := []vec{load(xk), zero(), load(xk.Offset(halfBytes)), zero()}
	slots(start, func(slot reg.Register) {
		from, b := element(x, idx.Idx(slot, 4), lineShift), entries(scaled(u, slot, 4))
		pq := []vec{load(from), load(from.Offset(halfBytes))}
		for entry, sum := range sums {
			VFNMADD231PS(b[entry], pq[entry%2], sum)
		}
	})
	p, q, b := binary(VADDPS, sums[0], sums[1]), binary(VADDPS, sums[2], sums[3]), entries(pivot)
	for row, half := range set.halves {
		out := binary(VMULPS, b[2*row], p)
		VFMADD231PS(b[2*row+1], q, out)
		VMOVUPS(out, xk.Offset(half))
	}
}

// entries spreads each entry of a block over a register. One load and four shuffles spare the load ports.
func entries(m Mem) (spread [4]vec) {
	whole := YMM()
	VBROADCASTF128(m, whole)
	for entry := range spread {
		spread[entry] = binary(VPERMILPS, U8(entry*0b01_01_01_01), whole)
	}
	return spread
}

// mix emits Anderson's step at one node.
func mix(x, memory Mem, weights vec) (step [2]vec) {
	for part, half := range set.halves {
		plain := load(x.Offset(half))
		extra := binary(VMULPS, weights, binary(VADDPS, memory.Offset(half), plain))
		VMOVUPS(extra, memory.Offset(half))
		step[part] = binary(VADDPS, extra, plain)
	}
	return step
}

func turn(step [2]vec, v Mem, one, quarter vec) {
	for _, half := range set.halves {
		angle, growth := widen(step[0], half), widen(step[1], half)
		square := binary(VMULPD, binary(VMULPD, quarter, angle), angle)
		r := binary(VDIVPD, binary(VADDPD, one, square), binary(VADDPD, one, growth))
		factor := phasor{r, binary(VMULPD, r, angle)}
		VFNMADD231PD(square, r, r)
		z := loadPhasor(v.Offset(half)).times(factor)
		VMOVUPD(z.re, v.Offset(half))
		VMOVUPD(z.im, v.Offset(imagBytes+half))
	}
}

func sweep() {
	function("sweep", "func(path, start, idx []int32, l [][4]float64, x []quad)")
	path, start, idx, l, x := base("path"), base("start"), base("idx"), base("l"), base("x")
	countdown("node", length("path"), func() {
		from := element(x, path, lineShift)
		p, q := load(from), load(from.Offset(halfBytes))
		slots(start.Idx(index(path), 4), func(slot reg.Register) {
			to, b := element(x, idx.Idx(slot, 4), lineShift), scaled(l, slot, 5)
			for row, half := range set.halves {
				sum := load(to.Offset(half))
				VFNMADD231PD(broadcast(b.Offset(16*row)), p, sum)
				VFNMADD231PD(broadcast(b.Offset(16*row+8)), q, sum)
				VMOVUPD(sum, to.Offset(half))
			}
		})
		advance(path, 4)
	})
	finish()
}

func backwardReal() {
	function("backwardReal", "func(start, idx []int32, l []float64, x []Reals)")
	start, idx, l, x, k := base("start"), base("idx"), base("l"), base("x"), length("x")
	countdown("node", k, func() {
		xk := scaled(x, k, lineShift)
		sums := []vec{load(xk), load(xk.Offset(halfBytes))}
		slots(start.Idx(k, 4), func(slot reg.Register) {
			from, factor := element(x, idx.Idx(slot, 4), lineShift), broadcast(l.Idx(slot, 8))
			for h, half := range set.halves {
				VFNMADD231PD(from.Offset(half), factor, sums[h])
			}
		})
		for h, half := range set.halves {
			VMOVUPD(sums[h], xk.Offset(half))
		}
	})
	finish()
}
