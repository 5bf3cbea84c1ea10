package grammar

import "testing"

func TestWordsAreReadByTheirSubject(t *testing.T) {
	for _, pair := range [][2]string{
		{"RTS-24 losses", "case24_ieee_rts; loss"},
		{"peak load of case14 in 2019", "! outside: 2019"},
		{"How often does line 3 of case14 fail?", "! outside: How often"},
		{"CIGRE MV with DER: losses", "! unknown_network: CIGRE MV with DER"},
		{"case14: sensitivity of losses at bus 9", "! unread: losses"},
		{"case30 OPF cost with voltage limits 0.97 to 1.03 pu", "case30; set [bus] min_voltage=0.97p.u. max_voltage=1.03p.u.; cost <opf>"},
		{"cigre mv: breaking current of a breaker at bus 3", "create_cigre_network_mv; ib [bus 3]"},
		{"cigre mv: the initial fault current and the peak at bus 7", "create_cigre_network_mv; ikss [bus 7]; ip [bus 7]"},
		{"case9: AC-OPF vs. DC-OPF cost", "case9; compare cost <ac opf> <dc opf>"},
		{"By how much does the AC OPF cost of case9 exceed its DC OPF cost?", "case9; up cost <ac opf> <dc opf>"},
		{"cigre mv: the initial and the peak current for a fault at bus 7", "create_cigre_network_mv; ikss [bus 7] <short_circuit>; ip [bus 7] <short_circuit>"},
		{"Cap gen 0 of case9 at 100 MW. DC OPF cost?", "case9; set [gen 0] max_p=100MW; cost <dc opf>"},
		{"case9: protection trips line 1. Losses?", "case9; off [line 1]; loss"},
		{"33bw losses", "case33bw; loss"},
		{"losses of RTS-96", "! unknown_network: RTS-96"},
		{"losses of the PJM grid", "! unknown_network: PJM"},
		{"计算华东电网的网损", "! unknown_network: 华东电网"},
		{"cigre mv: which bus has the lowest maximum Ik''?", "create_cigre_network_mv; which [bus min ikss] <max_case>"},
		{"cigre mv bus 11 max 3ph kA", "create_cigre_network_mv; ikss [bus 11] in kA <max_case three_phase>"},
		{"euro LV feeder: A, B and C voltages at bus 100", "ieee_european_lv_asymmetric; voltage abc [bus 100]"},
		{"case9 DC OPF cost with line 3 limited to 50%", "case9; set [line 3] max_loading=50percent; cost <dc opf>"},
	} {
		if got := sketch(pair[0]); got != pair[1] {
			t.Errorf("%s\n got %s\nwant %s", pair[0], got, pair[1])
		}
	}
}

func TestDescribedNetworks(t *testing.T) {
	const feeder, substation = "8 km of line (r = 0.3, x = 0.35 ohm/km)", "a 40 MVA 110/20 kV transformer (uk 12%, ukr 0.4%)"
	for _, pair := range [][2]string{
		{"What is the voltage at a 3 MW load fed from a 20 kV source over " + feeder + "?", "source1; line3; load1; voltage [bus 1]"},
		{"A 20 kV source, " + feeder + ", 2 MW of PV. Voltage at the start of the line?", "source1; line3; sgen1; voltage [bus 0]"},
		{"A 20 kV source feeds 3 MW over " + feeder + ". Slack P?", "source1; line3; load1; p [ext_grid]"},
		{"Bus 1 is the slack at 20 kV. Bus 2 has a 3 MW load, over " + feeder + ". Voltage at bus 2?", "source1; line3; load1; voltage [bus 2]"},
		{"Bus 2 is the slack at 20 kV. Bus 1 has a 3 MW load, over " + feeder + ". Voltage at bus 1?", "! unread: Bus 2"},
		{"20 kV, " + feeder + ", 3 MW. The receiving end is at 1.0 pu. Source voltage?", "! unread: 1.0 pu"},
		{"Ik'' on the HV and LV sides of " + substation + " fed from 3000 MVA, R/X 0.1", "source3; trafo5; ikss [bus 0,1]"},
		{"Ik'' at the end of " + feeder + " fed by " + substation + " from a grid of 3000 MVA, R/X 0.1", "source3; trafo5; line3; ikss [bus 2]"},
	} {
		if got := sketch(pair[0]); got != pair[1] {
			t.Errorf("%s\n got %s\nwant %s", pair[0], got, pair[1])
		}
	}
}
