package parent

import "os"

// Wait returns once the process pid has ended.
func Wait(pid int) {
	if process, err := os.FindProcess(pid); err == nil {
		_, _ = process.Wait()
	}
}
