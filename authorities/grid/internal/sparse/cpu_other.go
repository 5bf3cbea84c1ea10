//go:build !amd64

package sparse

// UseAVX2 chooses the vector kernels, which only amd64 has.
var UseAVX2 = false

func factorAVX2(_, _, _ []int32, _, _, _ []Block) { panic("no AVX2 kernel on this processor") }
