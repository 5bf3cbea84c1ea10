// Command generatequad writes the AVX2 kernels of QuadLDL.Factor.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const quadBytes = 128

// rows loads a block, one row to a register.
func rows(block reg.Register) (r [4]reg.VecVirtual) {
	for i := range r {
		r[i] = YMM()
		VMOVUPD(Mem{Base: block, Disp: 32 * i}, r[i])
	}
	return r
}

// combine emits dst[r] = op(dst[r], k·src[c]) for every r and c, where k lies at factors + r·rowStep + c·columnStep.
func combine(op func(...Op), dst, src [4]reg.VecVirtual, factors reg.Register, rowStep, columnStep int) {
	for c := range src {
		for r := range dst {
			k := YMM()
			VBROADCASTSD(Mem{Base: factors, Disp: r*rowStep + c*columnStep}, k)
			op(k, src[c], dst[r])
		}
	}
}

func store(r [4]reg.VecVirtual, block reg.Register) {
	for i := range r {
		VMOVUPD(r[i], Mem{Base: block, Disp: 32 * i})
	}
}

// subtract emits blocks[*list++] −= lᵀ·w.
func subtract(blocks, list, l, w reg.Register) {
	target := GP64()
	MOVL(Mem{Base: list}, target.As32())
	ADDQ(U8(4), list)
	SHLQ(U8(7), target)
	ADDQ(blocks, target)
	sum := rows(target)
	combine(VFNMADD231PD, sum, rows(w), l, 8, 32)
	store(sum, target)
}

// endOf returns the address past a slice of blocks.
func endOf(name string, base reg.Register) reg.Register {
	end := Load(Param(name).Len(), GP64())
	SHLQ(U8(7), end)
	ADDQ(base, end)
	return end
}

func base(name string) reg.Register { return Load(Param(name).Base(), GP64()) }

// while emits a loop that runs as long as at is before end.
func while(name string, at, end reg.Register, body func()) {
	Label(name)
	CMPQ(at, end)
	JAE(LabelRef(name + "_done"))
	body()
	ADDQ(U32(quadBytes), at)
	JMP(LabelRef(name))
	Label(name + "_done")
}

func multiply() {
	TEXT("multiplyQuadsAVX2", NOSPLIT, "func(dst, src [][16]float64, m *[16]float64)")
	Pragma("noescape")
	dst, src, m := base("dst"), base("src"), Load(Param("m"), GP64())
	while("block", dst, endOf("dst", dst), func() {
		var sum [4]reg.VecVirtual
		for i := range sum {
			sum[i] = YMM()
			VXORPD(sum[i], sum[i], sum[i])
		}
		combine(VFMADD231PD, sum, rows(src), m, 32, 8)
		store(sum, dst)
		ADDQ(U32(quadBytes), src)
	})
	VZEROUPPER()
	RET()
}

func update() {
	TEXT("updateQuadsAVX2", NOSPLIT, "func(l, w [][16]float64, idx, fill []int32, diagonal, upper [][16]float64)")
	Pragma("noescape")
	l, w, idx, fill, diagonal, upper := base("l"), base("w"), base("idx"), base("fill"), base("diagonal"), base("upper")
	end := endOf("w", w)
	while("row", w, end, func() {
		subtract(diagonal, idx, l, w)
		other := GP64()
		LEAQ(Mem{Base: w, Disp: quadBytes}, other)
		while("pair", other, end, func() { subtract(upper, fill, l, other) })
		ADDQ(U32(quadBytes), l)
	})
	VZEROUPPER()
	RET()
}

func main() {
	multiply()
	update()
	Generate()
}
