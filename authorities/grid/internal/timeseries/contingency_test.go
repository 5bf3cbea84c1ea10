package timeseries_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"capstone/authorities/grid/internal/contingency"
	"capstone/authorities/grid/internal/study/studytest"
	"capstone/authorities/grid/internal/timeseries"
)

// Each step must be contingency.ac, which is checked against pandapower, on a network edited by hand.
func TestEachStepIsTheContingencyAnalysisOfItsNetwork(t *testing.T) {
	net, loads, gens := studytest.Network(t, "case39"), []float64{0.8, 9, 1.04}, []float64{0.7, 1, 1.02}
	const outages = `"outages":"all","loads":[3]`
	both := studytest.Run(t, timeseries.Contingency, net, `"load_scaling":[0.8,9,1.04],"generation_scaling":[0.7,1,1.02],"step_minutes":30,%s`, outages)
	steps, lines := studytest.Table(t, both, "res_step"), studytest.Table(t, both, "res_line_worst")
	worst, hours := make([]float64, lines.Len()), make([]float64, lines.Len())
	for _, step := range []int{0, 2} {
		edited := studytest.Scale(studytest.Scale(net, loads[step], "load", "p_mw", "q_mvar"), gens[step], "gen", "p_mw")
		alone := studytest.Run(t, contingency.AC, edited, outages)
		for _, name := range []string{"max_loading_percent", "min_vm_pu", "max_vm_pu", "max_lost_load_mw"} {
			if got := steps.Floats(name)[step]; !studytest.Near(got, alone.Summary[name].(float64)) {
				t.Errorf("step %d: %s is %v, and alone %v", step, name, got, alone.Summary[name])
			}
		}
		each := studytest.Table(t, alone, "res_line_worst")
		for row, loading := range each.Floats("max_loading_percent") {
			worst[row], hours[row] = max(worst[row], loading), hours[row]+0.5*min(each.Floats("violation_count")[row], 1)
		}
	}
	for row := range worst {
		if got := lines.Floats("max_loading_percent")[row]; !studytest.Near(got, worst[row]) || lines.Floats("violation_h")[row] != hours[row] {
			t.Errorf("line %d: %v%% for %v h, want %v%% for %v h", row, got, lines.Floats("violation_h")[row], worst[row], hours[row])
		}
	}
	if said := fmt.Sprint(both.Assumptions); !strings.Contains(said, fmt.Sprint("with what stays supplied: ", both.Summary["islanded_count"])) {
		t.Errorf("the outages that cut off buses are not mentioned: %s", said)
	}
	if both.Status != "partial" || both.Summary["secure"] != false || both.Summary["non_converged_step_count"] != 1 || !math.IsNaN(steps.Floats("min_vm_pu")[1]) {
		t.Errorf("a step with no solution is not reported: %s, %v", both.Status, both.Summary)
	}
}

func TestAStepWithNoVerdictLeavesTheSeriesWithNone(t *testing.T) {
	o := studytest.Run(t, timeseries.Contingency, studytest.Network(t, "case33bw"), `"load_scaling": [0.5, 1], "skip_islanding": true`)
	if o.Summary["secure"] != nil {
		t.Errorf("every outage is skipped, yet secure is %v", o.Summary["secure"])
	}
}
