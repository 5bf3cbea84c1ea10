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
