package parent

import (
	"os/exec"
	"runtime"
	"syscall"
)

// Bind has the system kill cmd when this process dies. Linux ties that to a
// thread, so the calling goroutine must start cmd and live as long as it does.
func Bind(cmd *exec.Cmd) {
	runtime.LockOSThread()
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
