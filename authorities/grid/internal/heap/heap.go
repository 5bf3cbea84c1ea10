// Package heap prepares a fresh process for work on a large network.
package heap

import (
	"runtime"
	"sync"
)

var once sync.Once

// PreferHugePages asks for huge pages under the part of the heap that is used
// next, since page faults otherwise take as long as a large power flow itself.
// It costs one garbage collection, which a small network does not repay.
func PreferHugePages() {
	once.Do(func() {
		// Go has no setting for this, so a block is advised and freed, untouched.
		if advise(64 << 20) {
			runtime.GC()
		}
	})
}
