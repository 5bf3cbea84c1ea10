//go:build unix

package main

import (
	"os"
	"syscall"
)

// become replaces this process, so that its id and its signals stay the server's.
func become(program string, args []string) error {
	return syscall.Exec(program, append([]string{program}, args...), os.Environ())
}
