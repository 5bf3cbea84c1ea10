// Package sequence holds what the unbalanced studies share: symmetrical
// components, the zero-sequence network, and the data that only they need.
package sequence

import (
	"math"

	"capstone/authorities/grid/internal/perunit"
)

// Sqrt3 is the ratio of line to phase voltage.
const Sqrt3 = 1.7320508075688772935274463415058723669428

// Triple is the phases a, b and c of a quantity, or its zero, positive and negative sequences.
type Triple [3]complex128

// quarterTurn returns j·k·z.
func quarterTurn(z complex128, k float64) complex128 { return complex(-k*imag(z), k*real(z)) }

// Phases returns the phases that have these sequence components.
func Phases(zero, positive, negative complex128) (a, b, c complex128) {
	sum := positive + negative
	middle, turn := zero-perunit.Scale(sum, 0.5), quarterTurn(positive-negative, Sqrt3/2)
	return zero + sum, middle - turn, middle + turn
}

// Phases returns the phases of a triple of sequences.
func (t Triple) Phases() Triple {
	a, b, c := Phases(t[0], t[1], t[2])
	return Triple{a, b, c}
}

// Components undoes Phases.
func Components(a, b, c complex128) (zero, positive, negative complex128) {
	sum := b + c
	middle, turn := perunit.Scale(a-perunit.Scale(sum, 0.5), 1.0/3), quarterTurn(b-c, Sqrt3/6)
	return perunit.Scale(a+sum, 1.0/3), middle + turn, middle - turn
}

// Impedance returns the impedance of this size and R/X ratio.
func Impedance(size, rx float64) complex128 {
	x := size / math.Sqrt(1+rx*rx)
	return complex(rx*x, x)
}
