package e2e

import (
	"os"
	"testing"

	"capstone/validation/harness"
)

// The two networks were built with pandapower 3.4.0, which gave the numbers too. They have indices
// with gaps, elements out of service, open switches, a dead island, scaling and three windings.
func withUntidy(t *testing.T, name, as string) *harness.Shell {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	shell := harness.New(t)
	shell.Write(as, string(data))
	return shell
}

func TestPlannerOnAnUntidyNetwork(t *testing.T) {
	t.Parallel()
	checkWorded(t, withUntidy(t, "untidy.json", "net.json"), []string{"--network", "net.json"}, []worded{
		{"Trip Mill 1 and give the loading of Mill 2", "answered", "45.759", ""},
		{"Switch on Wind 1. What does Grid South supply?", "answered", "1.517", ""},
		{"What is the power of load Houses?", "declined", "indices 9, 14", ""},
		{"What is the voltage at bus 12?", "answered", "1.010", ""},
		{"Which transformer is least loaded?", "answered", "18.26", "Reserve"},
		{"What is the smallest load?", "answered", "0.4 MW", ""},
		{"What is the total transformer capacity?", "answered", "128.63 MVA. That includes 40 MVA", ""},
		{"Which transformers are connected to bus 7?", "answered", "T3W", ""},
		{"Which transformer feeds bus 12?", "declined", "radial", ""},
		{"What is the total load?", "answered", "16.7 MW", ""},
		{"Generation minus load?", "answered", "14.7 MW", ""},
		{"What is the reactive power of the shunt?", "answered", "-1.2 Mvar", ""},
		{"What is the total PV output?", "declined", "several types", ""},
		{"Take line 10 out. Does any bus lose supply?", "answered", "No.", ""},
		{"Take line 22 out: how much load is lost?", "answered", "is 1.9 MW", ""},
		{"Take line 10 out. Are all buses supplied?", "answered", "No.", ""},
		{"Is bus 60 supplied?", "answered", "No.", ""},
		{"Scale the total load to 20 MW, what does Grid North supply?", "answered", "10.709", ""},
		{"Set load 5 to 7 MW; losses?", "answered", "scaling of 0.8", ""},
		{"Set load 20 to 5 MW; losses?", "answered", "changes nothing", ""},
		{"Put line 31 in service; losses?", "answered", "still open", ""},
	})
}

func TestPlannerReadsChineseNames(t *testing.T) {
	t.Parallel()
	checkWorded(t, withUntidy(t, "untidy_zh.json", "net.json"), []string{"--network", "net.json"}, []worded{
		{"1号机的无功出力是多少？", "answered", "59.05", ""},
		{"断开东南线后最低电压是多少？", "answered", "0.9015", ""},
		{"What is the voltage at 工业园?", "answered", `The voltage of bus "工业园" is 0.94`, ""},
		{"平衡节点是哪个母线？", "answered", "城东变", "备用电源"},
		{"Which line has the most headroom?", "answered", "西北线", "旧线"},
		{"网损是多少？", "answered", "不含阻抗元件", ""},
	})
}

func TestPlannerFindsAProfileInAFolder(t *testing.T) {
	t.Parallel()
	shell := withUntidy(t, "untidy.json", "study/net.json")
	shell.Write("study/prof.csv", "load\n0.5\n1\n0.7\n")
	checkWorded(t, shell, []string{"--file", "study"}, []worded{
		{"Run a time series with profile prof.csv", "answered", "over 3 steps", ""},
		{"Run a time series with profile other.csv", "declined", "other.csv", ""},
	})
}

func TestPlannerGivesNoLengthsThatAFileLacks(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Run("gridctl", "convert", "case9", "nine.m").Exits(0)
	checkWorded(t, shell, []string{"--network", "nine.m"}, []worded{
		{"What is the total line length?", "declined", "not their lengths", ""},
		{"Trip line 4-5 circuit 2 and give the highest loading", "declined", "circuit 2", ""},
	})
}

func TestFollowUpsStayWithTheBranch(t *testing.T) {
	t.Parallel()
	checkSteps(t, [][3]string{
		{"case14: open line 5, flow on line 3", "answered", "line 3"},
		{"angle difference too", "answered", "The angle difference is 4.19"},
		{"case14线路3的电流", "answered", "线路 3"},
		{"损耗呢", "answered", "1.676"},
		{"case14: losses", "answered", "13.3933 MW"},
		{"open line 3", "answered", "15.455 MW"},
		{"Is that an improvement?", "answered", "No. The total"},
		{"case14: flow on line 2", "answered", "line 2"},
		{"loads up 10%", "answered", "line 2"},
		{"Is that an improvement?", "declined", "Better in what?"},
	})
}
