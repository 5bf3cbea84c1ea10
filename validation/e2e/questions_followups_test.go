package e2e

import "testing"

// The voltages, loadings, losses and fault levels of this file are pandapower 3.4.0's.

func TestConnectionStudyByFollowUps(t *testing.T) {
	t.Parallel()
	checkSteps(t, [][3]string{
		{"Connect a 5 MW solar farm at bus 100 of mv_oberrhein.", "answered", "at bus 190"},
		{"Is anything overloaded in both cases?", "declined", "Which cases"},
		{"Which bus has the lowest voltage?", "answered", "190"},
		{"How much does the voltage rise at the connection point?", "answered", "0.0240112 p.u."},
		{"And in the high-generation case?", "answered", "0.0187947 p.u."},
		{"What about the high-load case?", "answered", "Note on the high-load case"},
		{"Is anything overloaded in either case?", "answered", "High-generation case: No."},
		{"And the highest line loading?", "answered", "47.667%, at line 181. High-load case: The highest line loading is 57.6157%"},
		{"What is the fault level at the point of connection?", "declined", "typical values"},
		{"Use typical values.", "answered", "3.62005 kA"},
		{"How much does the PV contribute to the fault level?", "declined", "contribute"},
		{"Run the outages with restoration in both cases.", "answered", "Kind (high-load case)"},
		{"Which outages cannot be restored?", "answered", "Kind (high-generation case)"},
		{"Can the PV be connected?", "declined", ""},
		{"在mv_oberrhein的母线100接入5MW光伏，最低电压在哪条母线？", "answered", "190"},
		{"并网点电压抬升多少？", "answered", "0.0240112 p.u."},
		{"大发电和大负荷两种方式下分别是多少？", "answered", "0.0187947 p.u."},
		{"并网点的短路容量是多少？", "declined", "典型值"},
		{"采用典型值", "answered", "125.402 MVA"},
		{"这两种方式下哪些故障无法恢复供电？", "answered", "类型（高发电场景）"},
	})
}

func TestNoPartOfAQuestionIsDropped(t *testing.T) {
	t.Parallel()
	checkSteps(t, [][3]string{
		{"How many buses of case39 are in service?", "answered", "39"},
		{"Is every one of them supplied?", "answered", "Yes."},
		{"Does it converge, and what does the external grid put out?", "answered", "677.871 MW"},
		{"What are the losses, and what do the generators produce?", "answered", "1000 MW"},
		{"The combined line and transformer losses", "answered", "43.6411 MW"},
		{"Can the generators cover the load?", "declined", ""},
		{"Are there any generators?", "answered", "Yes."},
		{"做潮流计算要准备哪些输入数据？", "answered", "网络拓扑"},
		{"Do an N-1 check on line 17.", "answered", "No, it is not secure."},
		{"把这些关键线路逐条断开，按严重程度排个序", "answered", "157.536%"},
		{"case39: switch off line 0; provided nothing is left unsupplied, run a DC power flow.", "answered", "DC power flow"},
		{"case9: raise all loads 10%. Losses in both cases?", "declined", "Which cases"},
		{"case39: which outage of lines 3 and 26 is worse?", "answered", "The worst outage is that of line 26"},
		{"case14: the losses with line 3 out and with line 3 in?", "declined", "several studies"},
		{"What operating cases does mv_oberrhein have?", "declined", ""},
		{"Three-phase time series on ieee_european_lv_asymmetric with load factors 0.5, 1", "answered", "highest unbalance"},
	})
}

func TestASizeIsJudgedAgainstTheHostingCapacity(t *testing.T) {
	t.Parallel()
	checkSteps(t, [][3]string{
		{"Can 1 MW be connected at bus 7 of CIGRE MV?", "answered", "Yes. The hosting capacity"},
		{"What about 20 MW?", "answered", "No. The hosting capacity"},
		{"Can bus 5 take another 2 MW of load?", "answered", "for new load"},
		{"case33bw母线17能再带1MW负荷吗？", "answered", "否。可接入容量"},
		{"Can I take line 9 of case30 out?", "answered", "No."},
		{"Is line 21 the most loaded one?", "declined", "yes or no"},
	})
}

func TestEditsAreListedAndTakenBackWhole(t *testing.T) {
	t.Parallel()
	checkSteps(t, [][3]string{
		{"case14: open line 5 and raise all loads 5%. Losses?", "answered", ""},
		{"What edits have I made?", "answered", "line 5 out of service; all loads"},
		{"Undo the load change.", "declined", "not all that the last turn changed"},
		{"Open line 99 instead.", "declined", "no line 99"},
		{"Open line 3 instead.", "answered", "up by 5%; line 3 out of service"},
		{"Undo the outage.", "answered", "up by 5%; AC power flow"},
		{"Open line 99.", "declined", "no line 99"},
		{"Undo, then open line 4.", "answered", "case14; line 4 out of service"},
		{"Is everything back to the base case?", "declined", ""},
		{"Reset.", "answered", "13.3933 MW"},
		{"我做了哪些修改？", "answered", "没有任何修改"},
		{"Put a 40 Mvar capacitor on bus 8.", "answered", ""},
		{"Too much, make it 20.", "answered", "case14; new capacitive shunt (20 Mvar) at bus 8"},
	})
}

func TestNoPhraseIsAbsorbedByItsNeighbour(t *testing.T) {
	t.Parallel()
	checkSteps(t, [][3]string{
		{"case39: the lowest voltage and the slack", "answered", "677.871 MW"},
		{"The voltage at bus 7 and its load", "answered", "loads at bus 7"},
		{"The angle at bus 3 and line 4", "declined", ""},
		{"Losses with line 3 out vs line 5 out", "declined", ""},
		{"case39: trip line 3 and line 26, one at a time. Highest loading?", "answered", "out in turn"},
		{"case14: raise generator 1 to 40 MW and lower generator 0 by 10 MW. Slack?", "answered", "set to 40 MW; generator 0: active power down by 10 MW"},
		{"case9：发电机1上限改成60MW，最优潮流成本", "answered", "有功上限设为 60MW"},
		{"case57: buses under 0.8 pu", "answered", ""},
		{"Of those, which has the most load?", "declined", "those"},
		{"And at bus 11?", "declined", "What would you like to know"},
	})
}
