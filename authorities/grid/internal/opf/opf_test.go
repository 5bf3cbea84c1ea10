package opf_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/opf"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/study/studytest"
	"capstone/kernel/table"
)

func objective(t *testing.T, operation study.Operation, net *network.Network) float64 {
	t.Helper()
	return studytest.Table(t, studytest.Run(t, operation, net, ""), "res_objective").Floats("objective")[0]
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*max(1, math.Abs(want))) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Prices are derivatives of the cost, so solving again with a small change must show them.
func TestPricesAreDerivatives(t *testing.T) {
	const h = 1e-3
	net := studytest.Network(t, "case5")
	for _, operation := range []study.Operation{opf.AC, opf.DC} {
		outcome := studytest.Run(t, operation, net, "")
		slope := func(name, field string, row int) float64 {
			x := net.Table(name).Floats(field)[row]
			return (objective(t, operation, studytest.Set(net, name, field, row, x+h)) - objective(t, operation, studytest.Set(net, name, field, row, x-h))) / (2 * h)
		}
		for row, bus := range net.Table("load").Floats("bus") {
			near(t, "lam_p", outcome.Tables[0].Floats("lam_p")[int(bus)], slope("load", "p_mw", row), 1e-3)
		}
		binding := studytest.Table(t, outcome, "res_binding")
		if binding.Texts("element_kind")[0] != "line" {
			t.Fatal("the congested line is not first")
		}
		for row, name := range binding.Texts("limit_name") {
			if !strings.HasSuffix(name, "_vm_pu") { // a step of h is too long for these
				want := slope(binding.Texts("element_kind")[row], name, int(binding.Floats("element_index")[row]))
				near(t, name, binding.Floats("shadow_price")[row], math.Abs(want), 1e-2)
			}
		}
	}
}

func TestTheMVABaseChangesNothing(t *testing.T) {
	net := studytest.Network(t, "case30")
	want := objective(t, opf.AC, net)
	for _, base := range []float64{0.01, 1e4} {
		rebased := *net
		rebased.SnMVA = base
		near(t, "the cost", objective(t, opf.AC, &rebased), want, 1e-8)
	}
}

// The conflicts are right if widening those limits by their excess, and no less, gives an optimum.
func TestConflictsAreWhatMustGive(t *testing.T) {
	for _, c := range []struct {
		operation study.Operation
		net       *network.Network
	}{
		{opf.DC, studytest.Scale(studytest.Network(t, "case9"), 3, "load", "p_mw")},
		{opf.DC, studytest.Network(t, "case89pegase")},
		{opf.AC, studytest.Scale(studytest.Network(t, "case30"), 1.2, "load", "p_mw", "q_mvar")},
		{opf.AC, studytest.Network(t, "case300")},
		{opf.AC, studytest.Network(t, "case1354pegase")}, // pandapower gives up on both
	} {
		outcome := studytest.Run(t, c.operation, c.net, "")
		conflicts := studytest.Table(t, outcome, "res_conflict")
		for share, want := range map[float64]study.Status{0.8: study.Infeasible, 1.02: study.Succeeded} {
			net := c.net
			for row, kind := range conflicts.Texts("element_kind") {
				at, _ := net.Table(kind).Row(int(conflicts.Floats("element_index")[row]))
				limit, value := conflicts.Floats("limit")[row], conflicts.Floats("value")[row]
				if name := conflicts.Texts("limit_name")[row]; name == "vm_pu" && share > 1 {
					net = studytest.Set(net, kind, name, at, value)
				} else {
					net = studytest.Set(net, kind, name, at, limit+share*(value-limit))
				}
			}
			if got := studytest.Run(t, c.operation, net, ""); outcome.Status != study.Infeasible || got.Status != want {
				t.Errorf("%s with %v of the excess: %s, %v", c.net.Name, share, got.Status, got.Summary["reason"])
			}
		}
	}
}

func TestFailuresSayWhy(t *testing.T) {
	net := studytest.Network(t, "case9")
	open := net
	for _, name := range []string{"gen", "ext_grid"} {
		open = studytest.Scale(open, math.NaN(), name, "min_p_mw", "max_p_mw")
	}
	open = studytest.Scale(studytest.Scale(open, 0, "poly_cost", "cp2_eur_per_mw2"), 0, "line", "max_loading_percent")
	for want, outcome := range map[string]*study.Outcome{
		"the cost falls without end": studytest.Run(t, opf.DC, open, ""),
		"raise max_iteration":        studytest.Run(t, opf.AC, net, `"max_iteration": 2`),
	} {
		if reason, _ := outcome.Summary["reason"].(string); outcome.Status != study.NonConverged || !strings.Contains(reason, want) {
			t.Errorf("got %s, %q; want %q", outcome.Status, reason, want)
		}
	}
	if _, err := studytest.Try(t, opf.DC, studytest.Set(net, "gen", "min_p_mw", 1, 999), ""); err == nil || !strings.Contains(err.Error(), "gen 1 min_p_mw") {
		t.Errorf("crossed limits gave %v", err)
	}
	notes := studytest.Run(t, opf.DC, studytest.Set(net, "poly_cost", "element", 2, 7), "").Assumptions
	if !slices.Contains(notes, "poly_cost 2 is ignored: there is no gen 7") {
		t.Errorf("a cost on no element gave %q", notes)
	}
}

func TestLimitsThatCanOnlyJustBeMet(t *testing.T) {
	net := studytest.Network(t, "case9") // its load is 315 MW
	net = studytest.Set(studytest.Edit(net, "gen", "max_p_mw", func(p []float64) { p[0], p[1] = 100, 115 }), "ext_grid", "max_p_mw", 0, 100)
	near(t, "gen 1", studytest.Table(t, studytest.Run(t, opf.DC, net, ""), "res_gen").Floats("p_mw")[1], 115, 1e-5)
}

// withDispatch sets each generator, fixed ones too, to its power in a result.
func withDispatch(t *testing.T, net *network.Network, outcome *study.Outcome) *network.Network {
	for _, name := range []string{"gen", "sgen"} {
		net = studytest.Edit(net, name, "p_mw", func(p []float64) { copy(p, studytest.Table(t, outcome, "res_"+name).Floats("p_mw")) })
	}
	return net
}

func TestASecureDispatchSurvivesEveryOutage(t *testing.T) {
	for id, rating := range map[string]float64{"case5": 100, "case30": 100, "case6ww": 110} {
		net := studytest.Network(t, id)
		outcome := studytest.Run(t, opf.SecureDC, net, `"emergency_rating_percent": %v`, rating)
		worst := 0.0
		for row := range net.Table("line").Len() {
			after := studytest.Run(t, powerflow.DC, studytest.Set(withDispatch(t, net, outcome), "line", "in_service", row, 0), "")
			lines, ratings := studytest.Table(t, after, "res_line"), net.Table("line").Floats("max_i_ka")
			for i, p := range lines.Floats("p_from_mw") {
				if after.Summary["unsupplied_bus_count"] == 0 {
					worst = max(worst, 100*math.Abs(p)/(math.Sqrt(3)*net.Table("bus").Floats("vn_kv")[0]*ratings[i]))
				}
			}
		}
		near(t, id+": the worst loading", worst, rating, 1e-6) // less would mean a needless cost
	}
}

func TestRedispatchRelievesJustEnough(t *testing.T) {
	net := studytest.Network(t, "case39")
	outcome := studytest.Run(t, opf.Redispatch, net, `"lines": [2], "max_loading_percent": 50`)
	after := studytest.Run(t, powerflow.AC, withDispatch(t, net, outcome), "")
	near(t, "the loading", studytest.Table(t, after, "res_line").Floats("loading_percent")[2], 50, 1e-5)
	if moves := studytest.Table(t, outcome, "res_redispatch"); moves.Len() < 2 || moves.Len() > 5 {
		t.Errorf("one limit moved %d of the ten units", moves.Len())
	}
	if idle := studytest.Run(t, opf.Redispatch, net, ""); idle.Summary["redispatch_up_mw"] != 0.0 {
		t.Errorf("with no overload: %v", idle.Summary)
	}
	if radial := studytest.Run(t, opf.Redispatch, studytest.Network(t, "create_cigre_network_mv"), ""); radial.Status != study.Infeasible {
		t.Errorf("with nothing to move: %v", radial.Summary)
	}
}

func TestADCLineDeliversWhatAPowerFlowSays(t *testing.T) {
	type link struct {
		From    int     `json:"from_bus"`
		To      int     `json:"to_bus"`
		P       float64 `json:"p_mw"`
		Percent float64 `json:"loss_percent"`
		Loss    float64 `json:"loss_mw"`
		VmFrom  float64 `json:"vm_from_pu"`
		VmTo    float64 `json:"vm_to_pu"`
		Most    float64 `json:"max_p_mw"`
	}
	// Both send from bus 5 to bus 3, around a congested line.
	for sender, l := range map[string]link{"from": {5, 3, 10, 2, 0.5, 1, 1, 30}, "to": {3, 5, -10, 2, 0.5, 1, 1, 30}} {
		net := *studytest.Set(studytest.Network(t, "case9"), "line", "max_loading_percent", 2, 15)
		net.Tables = append([]*table.Table{table.FromRecords("dcline", []link{l})}, net.Tables...)
		for _, operation := range []study.Operation{opf.AC, opf.DC} {
			flows := studytest.Table(t, studytest.Run(t, operation, &net, ""), "res_dcline")
			sent := flows.Floats("p_" + sender + "_mw")[0]
			if near(t, "the loss", flows.Floats("pl_mw")[0], 0.02*sent+0.5, 1e-9); sent < 5 {
				t.Errorf("the line sends only %v MW", sent)
			}
		}
	}
}

func TestAShortageOfGenerationIsNamedFirst(t *testing.T) {
	// case9 has 315 MW of load, and machines of 250, 300 and 270 MW.
	short := studytest.Scale(studytest.Network(t, "case9"), 3, "load", "p_mw", "q_mvar")
	for _, operation := range []study.Operation{opf.AC, opf.DC} {
		if reason := studytest.Run(t, operation, short, "").Summary["reason"].(string); !strings.HasPrefix(reason, "the net demand of 945 MW exceeds the 820 MW") {
			t.Error(reason)
		}
	}
	congested := studytest.Scale(studytest.Network(t, "case30"), 1.2, "load", "p_mw", "q_mvar")
	if reason := studytest.Run(t, opf.AC, congested, "").Summary["reason"].(string); !strings.HasPrefix(reason, "no dispatch") {
		t.Error(reason)
	}
}
