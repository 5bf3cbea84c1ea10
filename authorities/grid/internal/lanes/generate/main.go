// Command generate writes the vector forms of the kernels of package lanes.
//
// Eight doubles fill two AVX2 registers, so most steps are emitted once for each
// half. The kernels that are bound by arithmetic on doubles have an AVX-512 form
// too, from the same source, in which one register takes all eight.
package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type vec = reg.VecVirtual

// The sizes of package lanes' types, as shifts, and the offsets within them.
const (
	lineShift    = 6 // Reals, pairs and quad
	phasorsShift = 7
	halfBytes    = 32
	imagBytes    = 64
)

// instructionSet is what code is being emitted for.
type instructionSet struct {
	name   string
	newVec func() vec
	halves []int
}

var (
	avx2   = instructionSet{"AVX2", YMM, []int{0, halfBytes}}
	avx512 = instructionSet{"AVX512", ZMM, []int{0}}
	set    = avx2
)

func (s instructionSet) wide() bool { return len(s.halves) == 1 }

// emit runs body for this instruction set.
func (s instructionSet) emit(body func()) {
	s, set = set, s
	body()
	set = s
}

func main() {
	Package("capstone/authorities/grid/internal/lanes")
	for _, s := range []instructionSet{avx2, avx512} {
		s.emit(func() {
			mismatch("mismatchOwn", "[]Phasors", true)
			mismatch("mismatchShared", "[]complex128", false)
			correct()
			loadings()
		})
	}
	largest()
	forward()
	sweep()
	backwardReal()
	magnitudes()
	linearLoadings()
	firstOutside()
	combine()
	inject()
	phaseRanges()
	activePower()
	Generate()
}

func function(name, signature string) {
	TEXT(name+set.name, NOSPLIT, signature)
	Pragma("noescape")
}

func finish() {
	VZEROUPPER()
	RET()
}

// base returns the memory that a slice parameter starts at.
func base(name string) Mem { return Mem{Base: Load(Param(name).Base(), GP64())} }

// pointee returns the memory that a pointer parameter points at.
func pointee(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }

func length(name string) reg.Register { return Load(Param(name).Len(), GP64()) }

func advance(m Mem, bytes int) { ADDQ(U32(bytes), m.Base) }

// index loads an int32 that is not negative.
func index(m Mem) reg.GPVirtual {
	r := GP64()
	MOVL(m, r.As32())
	return r
}

// element returns the element of list, each of 1<<shift bytes, whose index is stored at m.
func element(list, m Mem, shift int) Mem {
	r := index(m)
	SHLQ(U8(shift), r)
	ADDQ(list.Base, r)
	return Mem{Base: r}
}

// countdown emits body once for each of n-1, …, 0, which it leaves in n.
func countdown(name string, n reg.Register, body func()) {
	DECQ(n)
	JS(LabelRef(name + "_done"))
	Label(name)
	body()
	DECQ(n)
	JNS(LabelRef(name))
	Label(name + "_done")
}

// slots emits body for each slot of the column whose start is stored at m.
func slots(m Mem, body func(slot reg.Register)) {
	slot, end := index(m), index(m.Offset(4))
	CMPQ(slot, end)
	JGE(LabelRef("slot_done"))
	Label("slot")
	body(slot)
	INCQ(slot)
	CMPQ(slot, end)
	JLT(LabelRef("slot"))
	Label("slot_done")
}

// scaled returns the element at of list, each of 1<<shift bytes.
func scaled(list Mem, at reg.Register, shift int) Mem {
	r := GP64()
	MOVQ(at, r)
	SHLQ(U8(shift), r)
	return list.Idx(r, 1)
}

// unary and binary emit an instruction that writes a new register.
func unary(op func(Op, Op), x Op) vec {
	r := set.newVec()
	op(x, r)
	return r
}

func binary(op func(...Op), y, x Op) vec {
	r := set.newVec()
	op(y, x, r)
	return r
}

func load(m Mem) vec     { return unary(func(a, b Op) { VMOVUPD(a, b) }, m) }
func broadcast(m Op) vec { return unary(func(a, b Op) { VBROADCASTSD(a, b) }, m) }

// widen returns one half of eight floats as doubles.
func widen(x vec, half int) vec {
	var part Op = x
	if !set.wide() && half == 0 {
		part = x.AsX()
	} else if !set.wide() {
		part = XMM()
		VEXTRACTF128(U8(1), x, part)
	}
	return unary(func(a, b Op) { VCVTPS2PD(a, b) }, part)
}

func narrow(x vec) vec {
	if set.wide() {
		r := YMM()
		VCVTPD2PS(x, r)
		return r
	}
	r := XMM()
	VCVTPD2PSY(x, r)
	return r
}

// constant returns a number in every lane.
func constant(x float64) vec {
	bits, low := GP64(), XMM()
	MOVQ(U64(math.Float64bits(x)), bits)
	VMOVQ(bits, low)
	return broadcast(low)
}

func zero() vec {
	r := set.newVec()
	VXORPD(r, r, r)
	return r
}

// phasor is a complex number in four lanes.
type phasor struct{ re, im vec }

func loadPhasor(m Mem) phasor      { return phasor{load(m), load(m.Offset(imagBytes))} }
func broadcastPhasor(m Mem) phasor { return phasor{broadcast(m), broadcast(m.Offset(8))} }

func (a phasor) times(b phasor) phasor {
	z := phasor{binary(VMULPD, a.re, b.re), binary(VMULPD, a.re, b.im)}
	VFNMADD231PD(a.im, b.im, z.re)
	VFMADD231PD(a.im, b.re, z.im)
	return z
}

func (a phasor) addProduct(y, v phasor) {
	VFMADD231PD(y.re, v.re, a.re)
	VFMADD231PD(y.re, v.im, a.im)
	VFNMADD231PD(y.im, v.im, a.re)
	VFMADD231PD(y.im, v.re, a.im)
}

func (a phasor) squared() vec {
	r := binary(VMULPD, a.re, a.re)
	VFMADD231PD(a.im, a.im, r)
	return r
}
