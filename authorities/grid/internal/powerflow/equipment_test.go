package powerflow_test

import (
	"math"
	"testing"

	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/table"
)

// These tests hold us to closed forms where pandapower cannot be the reference.

func TestEachLoadKeepsItsOwnVoltageDependence(t *testing.T) {
	// The constant power cancels, which leaves a 1 p.u. resistance behind 0.5 p.u. of reactance.
	outcome := runAC(t, twoBuses(0, map[string]rows{
		"load": {"bus": {1, 1}, "p_mw": {1, 0.2}, "const_z_p_percent": {100, 0}},
		"sgen": {"bus": {1}, "p_mw": {0.2}},
	}), `{}`)
	near(t, "the voltage", column(t, outcome, "res_bus", "vm_pu")[1], 1/math.Hypot(1, 0.5))
	near(t, "the supply", column(t, outcome, "res_ext_grid", "p_mw")[0], 0.8)
}

func TestDCCountsAsymmetricLoadsAndShuntsAsItSolvesThem(t *testing.T) {
	outcome, err := attempt(t, powerflow.DC, twoBuses(0.1, map[string]rows{
		"asymmetric_load": {"bus": {1}, "p_a_mw": {0.2}},
		"gen":             {"bus": {1}, "p_mw": {0}, "vm_pu": {1.1}},
		"shunt":           {"bus": {1}, "p_mw": {0.4}, "q_mvar": {0}},
	}), `{}`)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "the flow", column(t, outcome, "res_line", "p_from_mw")[0], 0.7)
	near(t, "the consumption", column(t, outcome, "res_bus", "p_mw")[1], 0.7)
}

func TestDCLineFromAnUnsuppliedBusCarriesNothing(t *testing.T) {
	outcome := runAC(t, twoBuses(0, map[string]rows{
		"bus":    {"vn_kv": {1, 1, 1}},
		"dcline": {"from_bus": {2}, "to_bus": {1}, "p_mw": {0.2}, "vm_from_pu": {1}, "vm_to_pu": {1.05}},
		"load":   {"bus": {1, 2}, "p_mw": {0.3, 0.7}},
		"sgen":   {"bus": {2}, "p_mw": {0.1}},
	}), `{}`)
	normal, _ := roots(0.3)
	near(t, "the voltage", column(t, outcome, "res_bus", "vm_pu")[1], normal)
	near(t, "the lost load", outcome.Summary["lost_load_mw"].(float64), 0.7)
	near(t, "the lost generation", outcome.Summary["lost_generation_mw"].(float64), 0.1)
	assumes(t, outcome, "dcline 0 carries nothing")
}

func TestSVCStopsAtItsFiringLimit(t *testing.T) {
	outcome := runAC(t, twoBuses(0, map[string]rows{
		"svc": {"bus": {1}, "x_l_ohm": {5}, "x_cvar_ohm": {-10}, "set_vm_pu": {1.2}, "thyristor_firing_angle_degree": {120}},
	}), `{}`)
	near(t, "the voltage", column(t, outcome, "res_bus", "vm_pu")[1], 10/9.5)
	assumes(t, outcome, "svc 0 misses its set point: its firing angle is at a limit")
}

func TestTwoSVCsShareABus(t *testing.T) {
	outcome := runAC(t, twoBuses(0, map[string]rows{
		"svc": {"bus": {1, 1}, "x_l_ohm": {5, 5}, "x_cvar_ohm": {-10, -10}, "set_vm_pu": {1.05, 1.05}, "thyristor_firing_angle_degree": {120, 150}},
	}), `{}`)
	for _, q := range column(t, outcome, "res_svc", "q_mvar") {
		near(t, "each one's reactive power", q, -1.05*0.05/0.5/2)
	}
}

func TestStarPointTapNeedsNoAngle(t *testing.T) {
	unit := rows{"hv_bus": {0}, "mv_bus": {1}, "lv_bus": {2}, "tap_side": {"hv"}, "tap_changer_type": {"Ratio"}, "tap_pos": {5}, "tap_neutral": {0}, "tap_step_percent": {1}, "tap_at_star_point": {1}}
	// These short-circuit voltages leave the mv leg with no impedance at all.
	for side, vk := range map[string]float64{"hv": 10, "mv": 10, "lv": 20} {
		unit["sn_"+side+"_mva"], unit["vn_"+side+"_kv"], unit["vk_"+side+"_percent"], unit["vkr_"+side+"_percent"] = []any{1}, []any{1}, []any{vk}, []any{0}
	}
	outcome := runAC(t, assemble(map[string]rows{"bus": {"vn_kv": {1, 1, 1}}, "ext_grid": {"bus": {0}, "vm_pu": {1}}, "trafo3w": unit}), `{}`)
	near(t, "the voltage", column(t, outcome, "res_bus", "vm_pu")[1], 1/1.05)
}

func TestAutomaticTaps(t *testing.T) {
	net := assemble(map[string]rows{
		"bus": {"vn_kv": {10, 1}}, "ext_grid": {"bus": {0}, "vm_pu": {1}},
		"trafo": {
			"hv_bus": {0}, "lv_bus": {1}, "sn_mva": {1}, "vn_hv_kv": {10}, "vn_lv_kv": {1}, "vk_percent": {6}, "vkr_percent": {1},
			"tap_side": {"lv"}, "tap_changer_type": {"Ratio"}, "tap_pos": {0}, "tap_neutral": {0}, "tap_min": {-4}, "tap_max": {4}, "tap_step_percent": {2},
		},
	})
	for target, want := range map[string]struct {
		position float64
		state    string
	}{"1.06": {3, "on_target"}, "0.8": {-4, "at_limit"}} {
		outcome := runAC(t, net, `{"auto_taps":true,"tap_vm_pu":`+target+`}`)
		near(t, "the voltage", column(t, outcome, "res_bus", "vm_pu")[1], 1+0.02*want.position)
		if taps := table.Find(outcome.Tables, "res_tap"); taps.Floats("tap_pos")[0] != want.position || taps.Texts("state")[0] != want.state {
			t.Errorf("for %s the tap is at %v, %v", target, taps.Floats("tap_pos"), taps.Texts("state"))
		}
	}
	narrow := `{"_class":"DiscreteTapControl","_object":"{\"element\":\"trafo\",\"element_index\":0,\"side\":\"lv\",\"vm_lower_pu\":1.005,\"vm_upper_pu\":1.015}"}`
	net.Tables = append(net.Tables, assemble(map[string]rows{"controller": {"object": {narrow}}}).Tables...)
	if outcome := runAC(t, net, `{"run_control":true}`); outcome.Status != study.Partial {
		t.Errorf("a hunting tap is %s", outcome.Status)
	}
	assumes(t, runAC(t, net, `{}`), "controllers are not run")
}
