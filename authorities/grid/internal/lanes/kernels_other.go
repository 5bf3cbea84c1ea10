//go:build !amd64

package lanes

// sparse.UseAVX2 is false here, so nothing calls these.
var (
	mismatchOwnAVX2, mismatchOwnAVX512       func(start, col []int32, y []complex128, v, s []Phasors, hasQ []float64, x []pairs)
	mismatchSharedAVX2, mismatchSharedAVX512 func(start, col []int32, y []complex128, v []Phasors, s []complex128, hasQ []float64, x []pairs)
	largestAVX2                              func(x []pairs, worst *[Width]float32)
	forwardAVX2                              func(col, idx []int32, l []block, x []pairs)
	correctAVX2, correctAVX512               func(start, idx []int32, u, d []block, x, memory []pairs, weights *[Width]float32, v []Phasors)
	sweepAVX2                                func(path, start, idx []int32, l [][4]float64, x []quad)
	backwardRealAVX2                         func(start, idx []int32, l []float64, x []Reals)
	loadingsAVX2, loadingsAVX512             func(gauges []Gauge, v []Phasors, out []Reals, total *Reals)
	magnitudesAVX2                           func(positions []int32, v []Phasors, out []Reals)
	linearLoadingsAVX2                       func(gauges []LinearGauge, x, out []Reals)
	firstOutsideAVX2                         func(values []Reals, byRow []Range, byLane *Ranges) int
	combineAVX2                              func(steps []Combination, x []Phasors)
	injectAVX2                               func(at []int32, x, power, currents []Phasors, constants *[3]float64, change *Reals)
	phaseRangesAVX2                          func(at []int32, x []Phasors, constants *[3]float64, low, high, unbalance []Reals)
	activePowerAVX2                          func(at []int32, x, currents []Phasors, total *Reals)
)
