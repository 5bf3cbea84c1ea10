// Command capstone-pack-inventory is the inventory domain pack.
package main

import (
	"capstone/domainpacks/inventory"
	"capstone/kernel/pack"
)

func main() { pack.Main(inventory.Pack()) }
