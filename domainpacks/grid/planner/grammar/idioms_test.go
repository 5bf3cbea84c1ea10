package grammar

import "testing"

func TestIdioms(t *testing.T) {
	for _, pair := range [][2]string{
		{"Trip line 4-5 in case9. Losses?", "case9; off [line between at([bus 4,5])]; loss"},
		{"case9: loading of the 4-5 line", "case9; loading [line between at([bus 4,5])]"},
		{"case9: N-1 on line 4-5, lowest voltage", "case9; [bus min voltage] <contingency [line between at([bus 4,5])]>"},
		{"case9: trip the line between buses 4 and 5 and report min voltage", "case9; off [line between at([bus 4,5])]; [bus min voltage]"},
		{"case9: open both lines feeding bus 4. Losses?", "case9; off [line at([bus 4])]; loss"},
		{"case9: which line carries the most MW?", "case9; which [line max p] in MW"},
		{"case9: how much is lost in the transformers?", "case9; loss [trafo]"},
		{"case9: how many line contingencies cause an overload?", "case9; count outage [overloaded] <contingency [line]>"},
		{"case9: the worst line outage", "case9; outage [worst] <contingency [line]>"},
		{"case9: do voltages stay above 0.95?", "case9; whether none voltage [voltage lte 0.95]"},
		{"Can case9 survive the loss of line 2 without overloads?", "case9; off [line 2]; whether none [overloaded]"},
		{"case9: raise generation and load by 10%. Losses?", "case9; scale [load] p=1.1 q=1.1; scale [generation] p=1.1; loss"},
		{"case9: derate line 3 by 20%. Losses?", "case9; scale [line 3] capacity=0.8; loss"},
		{"case9: cap unit 0 at 100 MW. OPF cost?", "case9; set [gen 0] max_p=100MW; cost <opf>"},
		{"case9: shift 20 MW from gen 0 to gen 1. Losses?", "case9; shift [gen 0] p=-20MW; shift [gen 1] p=20MW; loss"},
		{"case9: gen 1 at max output. Losses?", "! no_size: gen 1 at max output"},
		{"case9: a battery at bus 4 discharges 5 MW. Losses?", "case9; add [sgen at([bus 4])] p=5MW; loss"},
		{"case9: what voltage does gen 1 hold?", "case9; setpoint [gen 1]"},
		{"case9: minimise the losses", "! outside: minimise the losses"},
		{"case9: what is the MVA base?", "case9; base_power"},
		{"case9: our band is 0.95 to 1.05 pu. How many buses are outside it?", "case9; count [bus voltage outside 0.95 1.05]"},
		{"Which has higher losses, case14 or case30?", "case14; case30; contest max; loss"},
		{"case9: add 5 MW of PV absorbing 1 Mvar at bus 4. Losses?", "case9; add [sgen at([bus 4])] p=5MW q=-1Mvar; loss"},
		{"case9: which generators absorb more than 5 Mvar?", "case9; which [gen q lt -5]"},
		{"How much does case9 lose in line 0?", "case9; loss [line 0]"},
		{"case9: lines 2 and 5 are both down. Losses?", "case9; off [line 2,5]; loss"},
		{"case9: is bus 4 a load bus or a generator bus?", "! unknown: load bus or a generator bus"},
		{"case9: the effect on line 4 of losing line 3", "case9; off [line 3]; change loading [line 4]"},
		{"case9: raise load by 10% and generation by 5%. Losses?", "case9; scale [load] p=1.1 q=1.1; scale [generation] p=1.05; loss"},
		{"case9: losses for outages of line 1 and line 2", "case9; loss <contingency [line 1,2]>"},
		{"case9: N-1 including generators, min voltage", "case9; [bus min voltage] <contingency [all]>"},
		{"case9: which generator is the cheapest?", "! unknown: cheapest"},
		{"case9: one of the lines at bus 3 trips. Losses?", "case9; loss <contingency [line at([bus 3])]>"},
		{"case9: how much active power does line 4 consume?", "case9; loss [line 4]"},
		{"case9 线路4上消耗的有功是多少kW？", "case9; loss [line 4] in kW"},
		{"case9: how many MW does line 4 consume?", "case9; loss [line 4] in MW"},
		{"case9: make gen 1 10% more expensive. OPF cost?", "! unknown: more expensive"},
		{"put it back and try line 3 instead", "! unread: line 3 instead"},
	} {
		if got := sketch(pair[0]); got != pair[1] {
			t.Errorf("%s\n got %s\nwant %s", pair[0], got, pair[1])
		}
	}
}
