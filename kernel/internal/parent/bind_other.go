//go:build !linux

package parent

import "os/exec"

// Bind does nothing on this system, where a child ends by watching its parent or its stdin.
func Bind(*exec.Cmd) {}
