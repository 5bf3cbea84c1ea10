package limits_test

import (
	"testing"

	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

func TestWorstPhaseCountsAndTheLimitItselfIsAllowed(t *testing.T) {
	index := []int{7, 5, 3}
	results := table.New("res_bus_3ph", index)
	copy(results.AddNumbers("vm_a_pu"), []float64{0.94, 1.05 + 1e-13, 1})
	copy(results.AddNumbers("vm_b_pu"), []float64{1.09, 0.95, 1})
	copy(results.AddNumbers("vm_c_pu"), []float64{1.06, 1, 0.9})
	set, err := limits.Of(&network.Network{Tables: []*table.Table{table.New("bus", index)}}, protocol.Limits{MinVmPU: new(0.95), MaxVmPU: new(1.05)})
	if err != nil {
		t.Fatal(err)
	}
	got := set.Check("powerflow.three_phase", &study.Outcome{Status: study.Succeeded, Tables: []*table.Table{results}}, "bus").Violations
	buses := set.Band("bus")
	low := limits.Violation{Band: buses, Row: 2, Kind: protocol.VoltageLow, Value: 0.9, Limit: 0.95}
	high := limits.Violation{Band: buses, Row: 0, Kind: protocol.VoltageHigh, Value: 1.09, Limit: 1.05}
	if len(got) != 2 || got[0] != low || got[1] != high {
		t.Errorf("got %+v", got)
	}
}
