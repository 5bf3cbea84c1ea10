package heap

import "syscall"

func advise(size int) bool { return syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) == nil }
