//go:build !linux

package heap

func advise(int) bool { return false }
