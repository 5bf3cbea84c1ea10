package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// The predicates of VCMPPD that are used here. Each is false for NaN.
const (
	ordered = U8(0x07)
	less    = U8(0x11)
	greater = U8(0x1e)
)

func loadings() {
	// The layout of a Gauge: four admittances, two weights, two positions.
	const weights, positions, size = 64, 80, 88
	function("loadings", "func(gauges []Gauge, v []Phasors, out []Reals, total *Reals)")
	g, v, out, totals := base("gauges"), base("v"), base("out"), []vec{zero(), zero()}
	countdown("gauge", length("gauges"), func() {
		from, to := element(v, g.Offset(positions), phasorsShift), element(v, g.Offset(positions+4), phasorsShift)
		for h, half := range set.halves {
			ends, loss := []phasor{loadPhasor(from.Offset(half)), loadPhasor(to.Offset(half))}, zero()
			var squared []vec
			for end, voltage := range ends {
				current := broadcastPhasor(g.Offset(32 * end)).times(ends[0])
				current.addProduct(broadcastPhasor(g.Offset(32*end+16)), ends[1])
				VFMADD231PD(voltage.re, current.re, loss)
				VFMADD231PD(voltage.im, current.im, loss)
				squared = append(squared, binary(VMULPD, broadcast(g.Offset(weights+8*end)), current.squared()))
			}
			VMOVUPD(binary(VMAXPD, squared[0], squared[1]), out.Offset(half))
			addUnlessNaN(totals[h], loss)
		}
		advance(g, size)
		advance(out, 1<<lineShift)
	})
	storeHalves(totals, pointee("total"))
	finish()
}

func addUnlessNaN(sum, x vec) {
	if set.wide() {
		known := K()
		VCMPPD(ordered, x, x, known)
		VADDPD(x, sum, known, sum)
		return
	}
	known := YMM()
	VCMPPD(ordered, x, x, known)
	VADDPD(binary(VANDPD, known, x), sum, sum)
}

func magnitudes() {
	function("magnitudes", "func(positions []int32, v []Phasors, out []Reals)")
	positions, v, out := base("positions"), base("v"), base("out")
	countdown("row", length("positions"), func() {
		voltage := element(v, positions, phasorsShift)
		for _, half := range set.halves {
			VMOVUPD(loadPhasor(voltage.Offset(half)).squared(), out.Offset(half))
		}
		advance(positions, 4)
		advance(out, 1<<lineShift)
	})
	finish()
}

func linearLoadings() {
	const positions, size = 16, 24 // the layout of a LinearGauge
	function("linearLoadings", "func(gauges []LinearGauge, x, out []Reals)")
	g, x, out := base("gauges"), base("x"), base("out")
	countdown("gauge", length("gauges"), func() {
		from, to := element(x, g.Offset(positions), lineShift), element(x, g.Offset(positions+4), lineShift)
		offset, slope := broadcast(g), broadcast(g.Offset(8))
		for _, half := range set.halves {
			reading := binary(VSUBPD, to.Offset(half), load(from.Offset(half)))
			VFMADD213PD(offset, slope, reading)
			VMOVUPD(binary(VMULPD, reading, reading), out.Offset(half))
		}
		advance(g, size)
		advance(out, 1<<lineShift)
	})
	finish()
}

func firstOutside() {
	function("firstOutside", "func(values []Reals, byRow []Range, byLane *Ranges) int")
	values, byRow, byLane, row := base("values"), base("byRow"), pointee("byLane"), GP64()
	laneRanges := []phasor{loadPhasor(byLane), loadPhasor(byLane.Offset(halfBytes))}
	XORQ(row, row)
	countdown("row", length("values"), func() {
		low, high, outside := broadcast(byRow), broadcast(byRow.Offset(8)), zero()
		for h, half := range set.halves {
			x, below, above := load(values.Offset(half)), YMM(), YMM()
			VCMPPD(less, binary(VMAXPD, low, laneRanges[h].re), x, below)
			VCMPPD(greater, binary(VMINPD, high, laneRanges[h].im), x, above)
			VORPD(binary(VORPD, below, above), outside, outside)
		}
		VTESTPD(outside, outside)
		JNZ(LabelRef("row_done"))
		INCQ(row)
		advance(values, 1<<lineShift)
		advance(byRow, 16)
	})
	Store(row, ReturnIndex(0))
	finish()
}
