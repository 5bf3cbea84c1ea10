package heap

import (
	"runtime"
	"runtime/metrics"
	"testing"
)

func metric(name string) uint64 {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}

var garbage []byte

func TestOnlyTheFirstCollectionIsPutOff(t *testing.T) {
	const cycles, percent = "/gc/cycles/total:gc-cycles", "/gc/gogc:percent"
	before, usual := metric(cycles), metric(percent)
	CollectLate()
	for megabytes := 0; metric(percent) != usual; megabytes++ {
		if megabytes < 32 && metric(cycles) != before {
			t.Fatalf("a collection ran after only %d MB", megabytes)
		} else if megabytes > 1000 {
			t.Fatal("the usual pace of collection did not return")
		}
		garbage = make([]byte, 1<<20)
		runtime.KeepAlive(garbage)
		runtime.Gosched()
	}
}
