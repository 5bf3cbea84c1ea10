// Package reference compares gridctl with results from independent tools.
//
// Each folder under cases/ is one comparison. Its case.json names the
// operation, the network, the options, and the tool and version that computed
// expected.json.gz. Any other file in it is an input. `make reference` writes
// them all, so adding a case takes no Go.
package reference
