// Package studytest runs operations on registered networks, for tests.
package studytest

import (
	"io/fs"
	"math"
	"slices"
	"testing"

	"capstone/authorities/grid/internal/cases"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/table"
)

// Network returns a registered network.
func Network(t testing.TB, id string) *network.Network {
	t.Helper()
	found, ok := cases.Find(id)
	if !ok {
		t.Fatalf("%s is not registered", id)
	}
	net, err := found.Network()
	if err != nil {
		t.Fatal(err)
	}
	return net
}

// Edited returns a network in which each cell of a column is a function of its row and its old value, or NaN.
func Edited(net *network.Network, name, column string, value func(row int, old float64) float64) *network.Network {
	old, kind := net.Table(name), table.Number
	if c := old.Column(column); c != nil {
		kind = c.Type
	}
	values := slices.Clone(old.Floats(column))
	for row := range values {
		values[row] = value(row, values[row])
	}
	return net.With(name, &table.Column{Name: column, Type: kind, Floats: values})
}

// Job returns a job on one thread, with these files.
func Job(t testing.TB, net *network.Network, files fs.FS) *study.Job {
	return study.Job{Context: t.Context(), Net: net, Threads: 1, Files: files}.Quiet()
}

// Try runs an operation with options in JSON.
func Try(operation study.Operation, job *study.Job, options string) (*study.Outcome, error) {
	run, err := operation.Prepare([]byte(options))
	if err != nil {
		return nil, err
	}
	return run(job)
}

// Run is Try on a network, for a study that must not be refused.
func Run(t testing.TB, operation study.Operation, net *network.Network, options string) *study.Outcome {
	t.Helper()
	outcome, err := Try(operation, Job(t, net, nil), options)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

// Near reports whether two values are both NaN, or agree to 1e-6: absolutely below 1 and relatively above.
func Near(got, want float64) bool {
	return math.IsNaN(got) && math.IsNaN(want) || math.Abs(got-want) <= 1e-6*max(1, math.Abs(want))
}

// Extreme returns the highest value of a column of some tables, or the lowest for the sign -1. It is NaN if all are null.
func Extreme(o *study.Outcome, sign float64, column string, tables ...string) float64 {
	extreme := math.NaN()
	for _, t := range o.Tables {
		for _, x := range t.Floats(column) {
			if slices.Contains(tables, t.Name) && (math.IsNaN(extreme) || sign*x > sign*extreme) {
				extreme = x
			}
		}
	}
	return extreme
}

// Extremes returns what a batch reports of a power flow, by the name of its column.
func Extremes(flow *study.Outcome) map[string]float64 {
	return map[string]float64{
		"max_line_loading_percent":  Extreme(flow, 1, "loading_percent", "res_line"),
		"max_trafo_loading_percent": Extreme(flow, 1, "loading_percent", "res_trafo", "res_trafo3w"),
		"min_vm_pu":                 Extreme(flow, -1, "vm_pu", "res_bus"),
		"max_vm_pu":                 Extreme(flow, 1, "vm_pu", "res_bus"),
		"loss_mw":                   flow.Summary["total_active_loss_mw"].(float64),
	}
}
