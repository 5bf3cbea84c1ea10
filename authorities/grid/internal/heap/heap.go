// Package heap prepares a fresh process for work on a large network.
package heap

import (
	"runtime"
	"runtime/debug"
	"sync"
)

var (
	once    sync.Once
	ballast []byte // never touched, so it takes no memory
)

// CollectLate lets the heap grow by some 64 MB more between garbage collections. A
// study allocates its arrays at once and keeps them, so early ones would free nothing.
func CollectLate() {
	// The ballast would itself start a collection, so the goal is 36 times the runtime's
	// first one of 4 MB until one has run. A block with pages of its own is swept promptly.
	usual := debug.SetGCPercent(3600)
	runtime.AddCleanup(new([64 << 10]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	ballast = make([]byte, 64<<20)
	runtime.KeepAlive(ballast)
}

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
