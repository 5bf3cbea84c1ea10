package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const tripleBytes = 3 << phasorsShift

func (a phasor) store(m Mem) {
	VMOVUPD(a.re, m)
	VMOVUPD(a.im, m.Offset(imagBytes))
}

func (a phasor) plus(b phasor) phasor {
	return phasor{binary(VADDPD, b.re, a.re), binary(VADDPD, b.im, a.im)}
}

func (a phasor) minus(b phasor) phasor {
	return phasor{binary(VSUBPD, b.re, a.re), binary(VSUBPD, b.im, a.im)}
}

func (a phasor) scaledBy(k vec) phasor {
	return phasor{binary(VMULPD, k, a.re), binary(VMULPD, k, a.im)}
}

// spin returns x + y + z, x + a²y + az and x + ay + a²z, where a turns by 120°. These are the
// phases of three sequences; of three phases, they are thrice the zero, negative and positive sequence.
func spin(constants Mem, x, y, z phasor) [3]phasor {
	sum, turn := y.plus(z), y.minus(z).scaledBy(broadcast(constants.Offset(8)))
	middle := x.minus(sum.scaledBy(broadcast(constants)))
	return [3]phasor{
		x.plus(sum),
		{binary(VADDPD, turn.im, middle.re), binary(VSUBPD, turn.re, middle.im)},
		{binary(VSUBPD, turn.im, middle.re), binary(VADDPD, turn.re, middle.im)},
	}
}

func member(triple Mem, k int) Mem { return triple.Offset(k << phasorsShift) }

func phases(constants, triple Mem) [3]phasor {
	return spin(constants, loadPhasor(member(triple, 0)), loadPhasor(member(triple, 1)), loadPhasor(member(triple, 2)))
}

func combine() {
	const positions, size = 32, 48 // the layout of a Combination
	function("combine", "func(steps []Combination, x []Phasors)")
	step, x := base("steps"), base("x")
	countdown("step", length("steps"), func() {
		to := element(x, step.Offset(positions), phasorsShift)
		a, b := element(x, step.Offset(positions+4), phasorsShift), element(x, step.Offset(positions+8), phasorsShift)
		ka, kb := broadcastPhasor(step), broadcastPhasor(step.Offset(16))
		for _, half := range set.halves {
			sum := ka.times(loadPhasor(a.Offset(half)))
			sum.addProduct(kb, loadPhasor(b.Offset(half)))
			sum.store(to.Offset(half))
		}
		advance(step, size)
	})
	finish()
}

func inject() {
	function("inject", "func(at []int32, x, power, currents []Phasors, constants *[3]float64, change *Reals)")
	at, x, power, currents, constants := base("at"), base("x"), base("power"), base("currents"), pointee("constants")
	changes := []vec{zero(), zero()}
	countdown("load", length("at"), func() {
		triple := element(x, at, phasorsShift)
		for h, half := range set.halves {
			var thirds [3]phasor
			for k, v := range phases(constants, triple.Offset(half)) {
				v = v.scaledBy(binary(VDIVPD, v.squared(), broadcast(constants.Offset(16))))
				s := loadPhasor(member(power.Offset(half), k))
				thirds[k] = phasor{binary(VMULPD, s.re, v.re), binary(VMULPD, s.re, v.im)}
				VFMADD231PD(s.im, v.im, thirds[k].re)
				VFNMADD231PD(s.im, v.re, thirds[k].im)
			}
			for k, current := range spin(constants, thirds[0], thirds[2], thirds[1]) {
				out := member(currents.Offset(half), k)
				VADDPD(current.minus(loadPhasor(out)).squared(), changes[h], changes[h])
				current.store(out)
			}
		}
		advance(at, 4)
		advance(power, tripleBytes)
		advance(currents, tripleBytes)
	})
	storeHalves(changes, pointee("change"))
	finish()
}

func phaseRanges() {
	function("phaseRanges", "func(at []int32, x []Phasors, constants *[3]float64, low, high, unbalance []Reals)")
	at, x, constants := base("at"), base("x"), pointee("constants")
	low, high, unbalance := base("low"), base("high"), base("unbalance")
	countdown("triple", length("at"), func() {
		triple := element(x, at, phasorsShift)
		for _, half := range set.halves {
			v := phases(constants, triple.Offset(half))
			a, b, c := v[0].squared(), v[1].squared(), v[2].squared()
			VMOVUPD(binary(VMINPD, binary(VMINPD, a, b), c), low.Offset(half))
			VMOVUPD(binary(VMAXPD, binary(VMAXPD, a, b), c), high.Offset(half))
			positive, negative := loadPhasor(member(triple.Offset(half), 1)), loadPhasor(member(triple.Offset(half), 2))
			VMOVUPD(binary(VDIVPD, positive.squared(), negative.squared()), unbalance.Offset(half))
		}
		advance(at, 4)
		for _, out := range []Mem{low, high, unbalance} {
			advance(out, 1<<lineShift)
		}
	})
	finish()
}

func activePower() {
	function("activePower", "func(at []int32, x, currents []Phasors, total *Reals)")
	at, x, currents, totals := base("at"), base("x"), base("currents"), []vec{zero(), zero()}
	countdown("triple", length("at"), func() {
		triple := element(x, at, phasorsShift)
		for h, half := range set.halves {
			sum := zero()
			for k := range 3 {
				v, current := loadPhasor(member(triple.Offset(half), k)), member(currents.Offset(half), k)
				VFMADD231PD(current, v.re, sum)
				VFMADD231PD(current.Offset(imagBytes), v.im, sum)
			}
			VADDPD(sum, totals[h], totals[h])
		}
		advance(at, 4)
		advance(currents, tripleBytes)
	})
	storeHalves(totals, pointee("total"))
	finish()
}

func storeHalves(values []vec, m Mem) {
	for h, half := range set.halves {
		VMOVUPD(values[h], m.Offset(half))
	}
}
