package grammar

import "testing"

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
