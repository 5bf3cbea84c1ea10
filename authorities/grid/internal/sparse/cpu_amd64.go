package sparse

import "golang.org/x/sys/cpu"

//go:generate go run ./generate -out factor_amd64.s -stubs factor_amd64.go -pkg sparse

// UseAVX2 chooses the vector kernels. Tests clear it to run the portable path.
var UseAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA
