package grammar

import "testing"

func TestDerivedValuesAndContests(t *testing.T) {
	for question, want := range map[string]string{
		"case9: open line 2. Which bus voltage falls the most?":            "case9; off [line 2]; which moves down voltage [bus max voltage]",
		"case9 断开线路2后哪条线路的负载率增加最多":                                         "case9; off [line 2]; which moves up loading [line max]",
		"case9: open line 2. How much does the largest loading change?":    "case9; off [line 2]; change [max loading]",
		"case9: raise the largest load by 10%":                             "case9; scale [load max] p=1.1 q=1.1; summary",
		"case9 n-1: which outage increases the losses the most?":           "case9; which outage [max loss] <contingency>",
		"case9: which is more loaded, line 1 or line 2?":                   "case9; contest max; loading [line 1,2]",
		"case9: is the voltage at bus 5 lower than at bus 3?":              "case9; contest lt; voltage [bus 5,3]",
		"case9 母线5的电压比母线3高多少":                                              "case9; contest difference; voltage [bus 5]; voltage [bus 3]",
		"Which has more lines, case9 or case14?":                           "case9; case14; contest max; count [line]",
		"case9: generation minus load":                                     "case9; contest difference; generation [load]",
		"case9: ratio of ip to Ik'' at bus 3":                              "case9; contest ratio; ip [bus 3]; ikss [bus 3]",
		"case9: the difference between the highest and the lowest voltage": "case9; spread voltage",
		"case9: is the slack absorbing reactive power?":                    "case9; whether q [ext_grid q lt 0]",
		"case9: which way does power flow on line 3?":                      "case9; direction p [line 3]",
		"case9: which bus has the largest load?":                           "case9; which [bus max demand]",
		"case9: where is the largest load?":                                "case9; which [load max]",
		"case9: km of overhead line and of cable":                          "case9; length [both line] in km",
		"case9: the most loaded cable":                                     "case9; which [line max loading]",
		"case9: which bus has the most neighbours?":                        "case9; which [bus max neighbor_count]",
		"case9: dead-end buses":                                            "case9; [bus neighbor_count within 1]",
		"case9: buses with no load":                                        "case9; which [bus with !load]",
		"case9: the farthest bus":                                          "case9; farthest [bus slack]",
		"case9: the path from the slack to bus 4":                          "case9; path [bus slack,4]",
		"case9: what is connected to bus 3?":                               "case9; attached [bus 3]",
		"case9: headroom of line 3 in amps":                                "case9; current_headroom [line 3] in A",
		"case9: headroom at bus 3":                                         "case9; report at:[bus 3] <hosting>",
		"case9: which generators exceed Qmax?":                             "case9; which [gen q_headroom lt 0]",
		"case9: is generator 0 within its reactive limits?":                "case9; whether none [gen 0 q_margin lt 0]",
		"case9: which line has the largest voltage drop?":                  "case9; which [line max voltage_drop]",
		"case9: buses below 330 kV":                                        "case9; [bus voltage_kv lt 330]",
		"case9: what fraction of the lines are above 50%?":                 "case9; count share [line loading gt 50]",
		"case9: which lines are in parallel?":                              "case9; which [line circuit_count gt 1]",
		"case9: the lowest voltage on the path from bus 0 to bus 4":        "! unread: lowest voltage on the path from bus 0 to bus 4",
		"case9: maximum loading of line 5 over all N-1 outages":            "case9; [line 5 max loading] <contingency>",
		"case9: open line 2. Are the losses higher than before?":           "case9; off [line 2]; whether up loss",
		"case9: what is the maximum voltage drop?":                         "case9; [max voltage_sag]",
		"case9: which buses have more than 100 MW of load?":                "case9; which [bus demand gt 100]",
		"case9: the ratings of the lines":                                  "case9; each capacity [line]",
		"case9: MW at both ends of line 3":                                 "case9; p both [line 3] in MW",
		"case9: lines at the slack bus":                                    "case9; which [line at([bus slack])]",
		"case9: which transformer has the higher loading?":                 "case9; which [trafo max loading]",
		"case9: which line is most affected by the outage of line 2?":      "case9; off [line 2]; which moves change [line max]",
		"case9: how many N-1 outages overload line 2?":                     "! unknown: overload",
		"case9: what is the shunt's Mvar, and at which bus is it?":         "case9; q [shunt] in Mvar; ends [shunt]",
	} {
		if got := sketch(question); got != want {
			t.Errorf("%s\n got %s\nwant %s", question, got, want)
		}
	}
}
