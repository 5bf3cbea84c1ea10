package powerflow_test

import (
	"testing"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/powerflow"
)

func BenchmarkStages(b *testing.B) {
	net := registered(b, "case9241pegase")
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
