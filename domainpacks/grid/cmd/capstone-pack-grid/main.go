// Command capstone-pack-grid serves the grid pack to the kernel.
package main

import (
	"capstone/domainpacks/grid"
	"capstone/kernel/pack"
)

func main() { pack.Main(grid.Pack()) }
