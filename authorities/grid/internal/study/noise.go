package study

import (
	"math"

	"capstone/kernel/table"
)

// Negligible is far below any real value in the units of results, and above their rounding error.
const Negligible = 1e-10

// Denoised returns zero for a value that is only rounding error.
func Denoised(x float64) float64 {
	if math.Abs(x) < Negligible {
		return 0
	}
	return x
}

// Denoise replaces the values in some tables that are only rounding error by zero.
func Denoise(tables ...*table.Table) {
	for _, t := range tables {
		for _, c := range t.Columns {
			for row, x := range c.Floats {
				if x != 0 && math.Abs(x) < Negligible {
					c.Floats[row] = 0
				}
			}
		}
	}
}
