package powerflow_test

import (
	"math"
	"slices"
	"testing"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/study/studytest"
	"capstone/kernel/table"
)

// roots returns the two voltages that solve twoBuses: V⁴ − V² + (P·X)² = 0.
func roots(loadMW float64) (normal, low float64) {
	d := math.Sqrt(1 - loadMW*loadMW)
	return math.Sqrt((1 + d) / 2), math.Sqrt((1 - d) / 2)
}

func TestSolvesUpToTheNose(t *testing.T) {
	for _, algorithm := range []string{"nr", "iwamoto_nr", "gs"} {
		for _, load := range []float64{0.3, 0.99, 0.999999} {
			normal, _ := roots(load)
			outcome := runAC(t, twoBuses(load, nil), `{"tolerance_mva":1e-11,"algorithm":"`+algorithm+`"}`)
			near(t, "the voltage", column(t, outcome, "res_bus", "vm_pu")[1], normal)
		}
	}
}

func TestSaysHowMuchLoadStillSolves(t *testing.T) {
	outcome := runAC(t, twoBuses(1.25, nil), `{}`)
	reached, _ := outcome.Summary["solvable_loading_percent"].(float64)
	if outcome.Status != study.NonConverged || outcome.Tables != nil || reached < 79.8 || reached > 80 {
		t.Errorf("%s, with %d tables and %v", outcome.Status, len(outcome.Tables), outcome.Summary)
	}
	if worst := outcome.Summary["worst_mismatch_buses"].([]int); !slices.Equal(worst, []int{1}) {
		t.Errorf("the worst buses are %v", worst)
	}
}

func TestLowVoltageSolutionIsLeftOrFlagged(t *testing.T) {
	normal, low := roots(0.6)
	net := twoBuses(0.6, map[string]rows{network.StartTable: {"vm_pu": {1, low}, "va_degree": {0, -70}}})
	near(t, "the voltage", column(t, runAC(t, net, `{"init":"results"}`), "res_bus", "vm_pu")[1], normal)

	once := runAC(t, net, `{"init":"results","max_iteration":9}`)
	near(t, "the voltage of a single attempt", column(t, once, "res_bus", "vm_pu")[1], low)
	if once.Status != study.Partial || once.Summary["low_voltage_solution"] != true {
		t.Errorf("a low-voltage solution is %s: %v", once.Status, once.Summary)
	}
}

func TestRescuesAFlatStart(t *testing.T) {
	for _, id := range []string{"case1888rte", "create_cigre_network_mv", "mv_oberrhein"} {
		net := studytest.Network(t, id)
		want, got := runAC(t, net, `{}`), runAC(t, net, `{"init":"flat"}`)
		near(t, id+"'s lowest voltage", slices.Min(column(t, got, "res_bus", "vm_pu")), slices.Min(column(t, want, "res_bus", "vm_pu")))
	}
	if outcome := runAC(t, studytest.Network(t, "case118"), `{"max_iteration":1}`); outcome.Status != study.NonConverged {
		t.Errorf("one iteration is %s", outcome.Status)
	}
}

func TestWarmStartNeedsNoIteration(t *testing.T) {
	c := build(t, studytest.Network(t, "case300"))
	again := powerflow.Solve(c, powerflow.Options{Start: powerflow.Solve(c, powerflow.Options{}).V})
	if !again.Converged || again.Iterations != 0 {
		t.Errorf("converged %v after %d iterations", again.Converged, again.Iterations)
	}
}

func TestReleasedLimitsAgreeWithTheVoltages(t *testing.T) {
	for id, options := range map[string]powerflow.Options{
		"case2869pegase": {QLimits: true, Release: true},
		"case3120sp":     {QLimits: true}, // has no solution if all its limits switch at once
	} {
		c := build(t, studytest.Network(t, id))
		kinds := slices.Clone(c.Kind)
		s := powerflow.Solve(c, options)
		if !s.Converged || len(s.Stuck()) > 0 || !slices.Equal(kinds, c.Kind) {
			t.Fatalf("%s: converged %v, %d stuck, or its circuit was changed", id, s.Converged, len(s.Stuck()))
		}
		gens := c.Net.Table("gen")
		low, high := gens.Floats("min_q_mvar"), gens.Floats("max_q_mvar")
		for row, q := range column(t, s.Outcome(options, "current"), "res_gen", "q_mvar") {
			if q < low[row]-1e-5 || q > high[row]+1e-5 {
				t.Errorf("%s: gen %d gives %v Mvar, outside %v to %v", id, row, q, low[row], high[row])
			}
		}
	}
}

func TestTinyImpedanceStillSolves(t *testing.T) {
	outcome := runAC(t, twoBuses(0, map[string]rows{
		"bus":    {"vn_kv": {1, 1, 1}},
		"switch": {"bus": {1}, "element": {2}, "et": {"b"}, "z_ohm": {1e-10}},
		"load":   {"bus": {2}, "p_mw": {0.3}},
	}), `{}`)
	normal, _ := roots(0.3)
	if vm := column(t, outcome, "res_bus", "vm_pu")[2]; math.Abs(vm-normal) > 1e-5 {
		t.Errorf("the voltage is %v, not %v", vm, normal)
	}
	assumes(t, outcome, "rounding error")
}

func TestEachIslandDistributesItsOwnSlack(t *testing.T) {
	outcome := runAC(t, twoBuses(0, map[string]rows{
		"bus":      {"vn_kv": {1, 1, 1}},
		"ext_grid": {"bus": {0, 2}, "vm_pu": {1, 1}, "slack_weight": {1, 1}},
		"gen":      {"bus": {1, 2}, "vm_pu": {1, 1}, "p_mw": {0, 0}, "slack_weight": {3, 1}},
		"load":     {"bus": {1, 2}, "p_mw": {0.4, 1}},
	}), `{"distributed_slack":true}`)
	p := column(t, outcome, "res_gen", "p_mw")
	near(t, "the first island's generator", p[0], 0.3)
	near(t, "the one-bus island's generator", p[1], 0.5)
}

// Iwamoto and Tamura (IEEE Trans. PAS-100(4), 1981) solve their 11-bus system up to 99.8% of its load.
func TestOvercompensatedNetworkIsFollowedOnItsUpperBranch(t *testing.T) {
	net := studytest.Network(t, "case11_iwamoto")
	if share := runAC(t, net, "{}").Summary["solvable_loading_percent"].(float64); share < 99.7 || share > 99.82 {
		t.Errorf("it is said to solve up to %v percent", share)
	}
	lowest := func(scaling float64) float64 {
		scaled := net.With("load", &table.Column{Name: "scaling", Floats: slices.Repeat([]float64{scaling}, net.Table("load").Len())})
		return column(t, runAC(t, scaled, "{}"), "res_bus", "vm_pu")[9]
	}
	if light, medium, heavy := lowest(0.8), lowest(0.9), lowest(0.99); light <= medium || medium <= heavy {
		t.Errorf("the voltage does not fall with the load: %v, %v, %v", light, medium, heavy)
	}
}
