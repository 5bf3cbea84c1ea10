//go:build !windows

// Package parent lets a process end with the one that started it.
package parent

import (
	"os"
	"time"
)

// Wait returns once pid is no longer this process's parent. It polls, because
// Linux's parent-death signal follows a thread and other systems lack one.
func Wait(pid int) {
	for os.Getppid() == pid {
		time.Sleep(50 * time.Millisecond)
	}
}
