//go:build !linux

package script

func limitData(uint64) {}
