package lanes

import (
	"math/cmplx"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sequence"
	"capstone/authorities/grid/internal/sparse"
)

// These are the kernels of the three-phase power flow. A triple is three
// consecutive Phasors: the zero, positive and negative sequence.

// Combination is the step x[To] = KA·x[A] + KB·x[B]. A list of them is any fixed linear map, such as a sparse solve.
type Combination struct {
	KA, KB   complex128
	To, A, B int32
}

// Combine takes the steps in order.
func Combine(steps []Combination, x []Phasors) {
	if sparse.UseAVX2 {
		combineAVX2(steps, x)
		return
	}
	for i := range steps {
		s := &steps[i]
		to, a, b, ka, kb := &x[s.To], &x[s.A], &x[s.B], s.KA, s.KB
		for lane := range Width {
			to.Set(lane, ka*a.At(lane)+kb*b.At(lane))
		}
	}
}

// phaseConstants is what the assembly needs to go between phases and sequences.
var phaseConstants = [3]float64{0.5, sequence.Sqrt3 / 2, 1.0 / 3}

// PhasesAt returns one lane of the triple that starts at x[at], as phases.
func PhasesAt(x []Phasors, at int32, lane int) (a, b, c complex128) {
	return sequence.Phases(x[at].At(lane), x[at+1].At(lane), x[at+2].At(lane))
}

// Inject sets triple j of currents to what gives the phases the powers power[3j:3j+3] at the
// voltage triple x[at[j]]. It returns the sum of the squares of the currents' changes.
func Inject(at []int32, x, power, currents []Phasors) (change Reals) {
	if sparse.UseAVX2 {
		injectAVX2(at, x, power, currents, &phaseConstants, &change)
		return change
	}
	current := func(s, v complex128) complex128 { return perunit.Scale(cmplx.Conj(s)*v, 1/perunit.SquaredAbs(v)) }
	for j, first := range at {
		s, out := power[3*j:][:3], currents[3*j:][:3]
		for lane := range Width {
			a, b, c := PhasesAt(x, first, lane)
			zero, positive, negative := sequence.Components(current(s[0].At(lane), a), current(s[1].At(lane), b), current(s[2].At(lane), c))
			for k, i := range [3]complex128{zero, positive, negative} {
				change[lane] += perunit.SquaredAbs(i - out[k].At(lane))
				out[k].Set(lane, i)
			}
		}
	}
	return change
}

// PhaseRanges gives squared magnitudes of the triples that start at each x[at[j]]: of the
// smallest and the largest phase, and of the negative over the positive sequence.
func PhaseRanges(at []int32, x []Phasors, low, high, unbalance []Reals) {
	if sparse.UseAVX2 {
		phaseRangesAVX2(at, x, &phaseConstants, low, high, unbalance)
		return
	}
	for j, first := range at {
		for lane := range Width {
			a, b, c := PhasesAt(x, first, lane)
			aa, bb, cc := perunit.SquaredAbs(a), perunit.SquaredAbs(b), perunit.SquaredAbs(c)
			low[j][lane], high[j][lane] = min(aa, bb, cc), max(aa, bb, cc)
			unbalance[j][lane] = perunit.SquaredAbs(x[first+2].At(lane)) / perunit.SquaredAbs(x[first+1].At(lane))
		}
	}
}

// ActivePower returns the active power of triple j of currents at the voltage triple x[at[j]], summed over j.
func ActivePower(at []int32, x, currents []Phasors) (total Reals) {
	if sparse.UseAVX2 {
		activePowerAVX2(at, x, currents, &total)
		return total
	}
	for j, first := range at {
		for k := range 3 {
			v, i := &x[int(first)+k], &currents[3*j+k]
			for lane := range Width {
				total[lane] += v.Re[lane]*i.Re[lane] + v.Im[lane]*i.Im[lane]
			}
		}
	}
	return total
}
