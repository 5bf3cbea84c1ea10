package powerflow_test

import (
	"maps"
	"math"
	"strings"
	"testing"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/study/studytest"
	"capstone/kernel/table"
)

func build(t testing.TB, net *network.Network) *circuit.Circuit {
	t.Helper()
	c, err := powerflow.Build(net, circuit.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// rows is a table's cells by column: floats, or strings.
type rows map[string][]any

// assemble returns a network on a base of 1 MVA.
func assemble(tables map[string]rows) *network.Network {
	net := &network.Network{SnMVA: 1, FHz: 50}
	for name, columns := range tables {
		var t *table.Table
		for field, cells := range columns {
			if t == nil {
				t = table.New(name, table.Sequence(len(cells)))
			}
			kind := table.Number
			if _, isText := cells[0].(string); isText {
				kind = table.String
			}
			column := t.Add(field, kind)
			for row, cell := range cells {
				switch cell := cell.(type) {
				case string:
					column.Texts[row] = cell
				case int:
					column.Floats[row] = float64(cell)
				case float64:
					column.Floats[row] = cell
				}
			}
		}
		net.Tables = append(net.Tables, t)
	}
	return net
}

// twoBuses is a 1 kV source behind a reactance of 0.5 p.u., whose load of unity
// power factor can take at most 1 MW. more adds or replaces tables.
func twoBuses(loadMW float64, more map[string]rows) *network.Network {
	tables := map[string]rows{
		"bus":      {"vn_kv": {1, 1}},
		"ext_grid": {"bus": {0}, "vm_pu": {1}},
		"line":     {"from_bus": {0}, "to_bus": {1}, "length_km": {1}, "r_ohm_per_km": {0}, "x_ohm_per_km": {0.5}, "c_nf_per_km": {0}},
		"load":     {"bus": {1}, "p_mw": {loadMW}},
	}
	maps.Copy(tables, more)
	return assemble(tables)
}

func attempt(t testing.TB, operation study.Operation, net *network.Network, options string) (*study.Outcome, error) {
	t.Helper()
	run, err := operation.Prepare([]byte(options))
	if err != nil {
		t.Fatal(err)
	}
	if err := net.Validate(); err != nil {
		return nil, err
	}
	return run(&study.Job{Context: t.Context(), Net: net})
}

func runAC(t testing.TB, net *network.Network, options string) *study.Outcome {
	t.Helper()
	outcome, err := attempt(t, powerflow.AC, net, options)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func column(t testing.TB, outcome *study.Outcome, name, field string) []float64 {
	t.Helper()
	return studytest.Table(t, outcome, name).Floats(field)
}

func near(t testing.TB, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-6*max(1, math.Abs(want))) {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func assumes(t testing.TB, outcome *study.Outcome, text string) {
	t.Helper()
	if !strings.Contains(strings.Join(outcome.Assumptions, "\n"), text) {
		t.Errorf("%q is not among the assumptions %q", text, outcome.Assumptions)
	}
}
