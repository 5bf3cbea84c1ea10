// Package studytest runs operations on edited copies of the registered networks, for tests.
package studytest

import (
	"fmt"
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
		t.Fatalf("there is no network %s", id)
	}
	net, err := found.Network()
	if err != nil {
		t.Fatal(err)
	}
	return net
}

// Edit returns a copy of a network in which change has rewritten one column.
func Edit(net *network.Network, name, field string, change func(values []float64)) *network.Network {
	values := slices.Clone(net.Table(name).Floats(field))
	change(values)
	return net.With(name, &table.Column{Name: field, Floats: values})
}

// Set is Edit for one cell.
func Set(net *network.Network, name, field string, row int, value float64) *network.Network {
	return Edit(net, name, field, func(values []float64) { values[row] = value })
}

// Fill is Edit for one value in every row.
func Fill(net *network.Network, name, field string, value float64) *network.Network {
	return Edit(net, name, field, func(values []float64) { copy(values, slices.Repeat([]float64{value}, len(values))) })
}

// Scale is Edit for multiplying whole columns.
func Scale(net *network.Network, factor float64, name string, fields ...string) *network.Network {
	for _, field := range fields {
		net = Edit(net, name, field, func(values []float64) {
			for row := range values {
				values[row] *= factor
			}
		})
	}
	return net
}

// Try runs an operation, given the members of its options as JSON with format verbs.
func Try(t testing.TB, operation study.Operation, net *network.Network, options string, args ...any) (*study.Outcome, error) {
	return TryJob(operation, Job(t, net), options, args...)
}

// Job returns a job on two threads, for a test to add files or a listener to.
func Job(t testing.TB, net *network.Network) *study.Job {
	return study.Job{Context: t.Context(), Net: net, Threads: 2}.Quiet()
}

// TryJob is Try for such a job.
func TryJob(operation study.Operation, job *study.Job, options string, args ...any) (*study.Outcome, error) {
	run, err := operation.Prepare(fmt.Appendf(nil, "{"+options+"}", args...))
	if err != nil {
		return nil, err
	}
	return run(job)
}

// Run is Try for a study that must not be refused.
func Run(t testing.TB, operation study.Operation, net *network.Network, options string, args ...any) *study.Outcome {
	t.Helper()
	outcome, err := Try(t, operation, net, options, args...)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

// Table returns one of an outcome's tables.
func Table(t testing.TB, outcome *study.Outcome, name string) *table.Table {
	t.Helper()
	found := table.Find(outcome.Tables, name)
	if found == nil {
		t.Fatalf("there is no %s: %s %v", name, outcome.Status, outcome.Summary)
	}
	return found
}
