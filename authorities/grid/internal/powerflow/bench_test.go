package powerflow_test

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/study/studytest"
)

func BenchmarkStages(b *testing.B) {
	net := studytest.Network(b, "case9241pegase")
	c := build(b, net)
	solution := powerflow.Solve(c, powerflow.Options{})
	for _, stage := range []struct {
		name string
		run  func()
	}{
		{"build", func() { _, _ = circuit.Build(net, circuit.Options{}) }},
		{"order", func() { c.Analyze() }},
		{"matrix", func() { newton.NewMatrix(&c.System) }},
		{"solve", func() { powerflow.Solve(c, powerflow.Options{}) }},
		{"results", func() { solution.Results("current") }},
	} {
		b.Run(stage.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				stage.run()
			}
		})
	}
}

// BenchmarkStudy reports the best time of a whole study in a running process, for `make bench`.
func BenchmarkStudy(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // gridctl, too, collects far less often than once a study
	for _, operation := range []study.Operation{powerflow.AC, powerflow.DC} {
		for _, id := range []string{"case118", "case1354pegase", "case2869pegase", "case9241pegase"} {
			b.Run(operation.ID+"/"+id, func(b *testing.B) {
				job, best := &study.Job{Context: b.Context(), Net: studytest.Network(b, id)}, time.Hour
				run, err := operation.Prepare([]byte("{}"))
				for b.Loop() && err == nil {
					runtime.GC()
					started := time.Now()
					_, err = run(job)
					best = min(best, time.Since(started))
				}
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(best.Seconds()*1000, "best-ms")
			})
		}
	}
}
