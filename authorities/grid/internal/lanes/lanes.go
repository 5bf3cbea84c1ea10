// Package lanes solves eight power flows at once. They share one
// factorization, and each iterates on its own exact mismatch, so the shared
// factors change how fast a flow converges and never what it converges to.
//
// Voltages are indexed by position in the elimination order.
package lanes

import (
	"unsafe"

	"capstone/authorities/grid/internal/sparse"
)

//go:generate go run ./generate -out kernels_amd64.s -stubs kernels_amd64.go -pkg lanes

// Width is the number of scenarios that are solved together.
const Width = 8

// Reals is one real quantity in every lane: a cache line.
type Reals [Width]float64

// Phasors is one complex quantity in every lane.
type Phasors struct{ Re, Im Reals }

// At returns one lane's value.
func (p *Phasors) At(lane int) complex128 { return complex(p.Re[lane], p.Im[lane]) }

// Set sets one lane's value.
func (p *Phasors) Set(lane int, z complex128) { p.Re[lane], p.Im[lane] = real(z), imag(z) }

// Fill sets every lane's value.
func (p *Phasors) Fill(z complex128) {
	re, im := real(z), imag(z)
	p.Re, p.Im = Reals{re, re, re, re, re, re, re, re}, Reals{im, im, im, im, im, im, im, im}
}

// pairs is one node's mismatch, and then its correction, in every lane. A
// correction needs few digits, so it is kept in single precision; the mismatch
// is computed in double precision and rounded last.
type pairs struct{ p, q [Width]float32 }

func (x *pairs) at(lane int) sparse.Pair {
	return sparse.Pair{P: float64(x.p[lane]), Q: float64(x.q[lane])}
}

func (x *pairs) set(lane int, v sparse.Pair) { x.p[lane], x.q[lane] = float32(v.P), float32(v.Q) }

// block is a 2×2 block of the factors, rounded.
type block struct{ a, b, c, d float32 }

// quad is one node's entries in four sparse vectors.
type quad struct{ p, q [4]float64 }

// Make returns n zero values that start on a cache line.
func Make[T Reals | Phasors | pairs | quad](n int) []T {
	spare := make([]T, n+1)
	start := unsafe.Pointer(unsafe.SliceData(spare))
	return unsafe.Slice((*T)(unsafe.Add(start, -uintptr(start)&63)), n)
}
