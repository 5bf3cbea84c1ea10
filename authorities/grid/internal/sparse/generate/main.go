// Command generate writes the AVX2 form of BlockLU.factor.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A block fills one register, and x·y = (A A C C)·(y's top row twice) + (B B D D)·(y's bottom row twice).
type (
	left  struct{ ac, bd reg.VecVirtual }
	right struct{ top, bottom reg.VecVirtual }
)

func loadLeft(m Mem) left {
	x := left{YMM(), YMM()}
	VMOVDDUP(m, x.ac)
	VPERMILPD(U8(15), m, x.bd)
	return x
}

func loadRight(m Mem) right {
	y := right{YMM(), YMM()}
	VBROADCASTF128(m, y.top)
	VBROADCASTF128(m.Offset(16), y.bottom)
	return y
}

// subtract emits m −= x·y.
func subtract(m Mem, x left, y right) {
	sum := YMM()
	VMOVUPD(m, sum)
	VFNMADD231PD(x.ac, y.top, sum)
	VFNMADD231PD(x.bd, y.bottom, sum)
	VMOVUPD(sum, m)
}

// invert emits m = m⁻¹ and returns it.
func invert(m Mem) right {
	x, det, swapped := YMM(), YMM(), YMM()
	VMOVUPD(m, x)
	VPERMPD(U8(0b00_01_10_11), x, det)
	VMULPD(x, det, det) // AD BC BC AD
	VPERMILPD(U8(0b0101), det, swapped)
	VSUBPD(swapped, det, det)        // det −det −det det
	VPERMPD(U8(0b00_10_01_11), x, x) // D B C A
	VDIVPD(det, x, x)
	VMOVUPD(x, m)
	y := right{YMM(), YMM()}
	VPERMPD(U8(0b01_00_01_00), x, y.top)
	VPERMPD(U8(0b11_10_11_10), x, y.bottom)
	return y
}

// next reads one int32 from a list and returns it as a block's byte offset.
func next(list reg.Register) reg.GPVirtual {
	offset := GP64()
	MOVL(Mem{Base: list}, offset.As32())
	ADDQ(U8(4), list)
	SHLQ(U8(5), offset)
	return offset
}

func at(base, offset reg.Register) Mem { return Mem{Base: base, Index: offset, Scale: 1} }

func main() {
	Package("capstone/authorities/grid/internal/sparse")
	TEXT("factorAVX2", NOSPLIT, "func(start, idx, fill []int32, l, u, d []Block)")
	Pragma("noescape")
	base := func(name string) reg.Register { return Load(Param(name).Base(), GP64()) }
	start, idx, fill, l, u, d := base("start"), base("idx"), base("fill"), base("l"), base("u"), base("d")
	pivot, remaining, p, q := base("d"), Load(Param("d").Len(), GP64()), GP64(), GP64()
	ADDQ(U8(4), start)
	XORQ(p, p)

	Label("column")
	DECQ(remaining)
	JS(LabelRef("done"))
	end, inverse := next(start), invert(Mem{Base: pivot})
	ADDQ(U8(32), pivot)
	CMPQ(p, end)
	JGE(LabelRef("column"))
	MOVQ(p, q)

	Label("scale")
	x := loadLeft(at(l, q))
	VMULPD(inverse.top, x.ac, x.ac)
	VFMADD231PD(inverse.bottom, x.bd, x.ac)
	VMOVUPD(x.ac, at(l, q))
	ADDQ(U8(32), q)
	CMPQ(q, end)
	JLT(LabelRef("scale"))

	Label("row")
	lp, up := loadLeft(at(l, p)), loadRight(at(u, p))
	subtract(at(d, next(idx)), lp, up)
	ADDQ(U8(32), p)
	CMPQ(p, end)
	JGE(LabelRef("column"))
	MOVQ(p, q)

	Label("pair")
	slot := next(fill)
	subtract(at(u, slot), lp, loadRight(at(u, q)))
	subtract(at(l, slot), loadLeft(at(l, q)), up)
	ADDQ(U8(32), q)
	CMPQ(q, end)
	JLT(LabelRef("pair"))
	JMP(LabelRef("row"))

	Label("done")
	VZEROUPPER()
	RET()
	Generate()
}
