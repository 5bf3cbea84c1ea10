package e2e

import (
	"strconv"
	"strings"
	"testing"

	"capstone/validation/harness"
)

// worded is a question, and words that its answer must have and must not have.
type worded struct{ question, status, has, lacks string }

func checkWorded(t *testing.T, shell *harness.Shell, flags []string, cases []worded) {
	t.Helper()
	for i, c := range cases {
		turn := shell.Ask("q"+strconv.Itoa(i), c.question, flags...)
		if string(turn.Status) != c.status || !strings.Contains(turn.Answer, c.has) || c.lacks != "" && strings.Contains(turn.Answer, c.lacks) {
			t.Errorf("%s: %s\nwant %+v", turn.Status, turn.Answer, c)
		}
	}
}

func TestPlannerReadsAStudysOptions(t *testing.T) {
	t.Parallel()
	checkWorded(t, harness.New(t), nil, []worded{
		{"Hosting capacity at bus 17 of case33bw with a 2% voltage change limit", "answered", "voltage_change", "max loading"},
		{"Hosting capacity at bus 17 of case33bw with a 5% voltage limit", "declined", "5%", ""},
		{"Raise all loads of case33bw by 5%. Compare the hosting capacity at bus 17 before and after.", "answered", "Before:", ""},
		{"Time series of case9 with generation scaling 0.5, 1", "answered", "factors on every generator", "every load"},
		{"Time series of case9 with load and generation scaling 0.5, 1", "declined", "separately", ""},
		{"Time series on case33bw with load factors 0.4, 1.2", "answered", "placeholder ratings", ""},
		{"DC time series of case9 with load scaling 0.5, 1", "declined", "only an AC form", ""},
		{"Are there violations in a time series of case9 with load factors 0.9, 1?", "answered", "violated for 0 h", "Yes"},
		{"N-1 at every step of a time series on case9 with load scaling 0.8, 1.0", "answered", "9 outages at each", ""},
		{"N-1 on case9 with an emergency rating of 120%", "answered", "emergency rating 120%", ""},
		{"Are there outages in cigre lv that cannot be restored?", "answered", "40 cannot be restored", "No."},
		{"Nodal price at bus 4 of case9", "answered", "EUR/MWh", ""},
	})
}

func TestPlannerUsesTheFilesThatAQuestionNames(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Run("gridctl", "convert", "case9", "case14.raw").Exits(0)
	shell.Run("gridctl", "convert", "case14", "b.xlsx").Exits(0)
	shell.Write("m.csv", "measurement_type,element_type,element,side,value,std_dev\nv,bus,1,,1.0,0.01\n")
	shell.Write("p.csv", "load\n0.5\n1\n0.7\n")
	shell.Write("list.con", "CONTINGENCY 'A'\nOPEN LINE FROM BUS 4 TO BUS 5 CKT 1\nEND\nEND\n")
	flags := []string{"--network", "case14.raw", "--file", "b.xlsx", "--file", "m.csv", "--file", "p.csv", "--file", "list.con"}
	// The losses are pandapower 3.4.0's.
	checkWorded(t, shell, flags, []worded{
		{"What are the losses of case14?", "answered", "4.9547 MW", ""},
		{"What are the losses in b.xlsx?", "answered", "13.3933 MW", ""},
		{"What are the losses of case30 in b.xlsx?", "declined", "both a file and another network", ""},
		{"Run a time series on b.xlsx with profile p.csv.", "answered", "over 3 steps", "case14.raw"},
		{"Run a time series on case33bw", "answered", "over 3 steps", ""},
		{"Run a time series on case33bw with profile temp.csv", "declined", `not given the file "temp.csv"`, ""},
		{"Is case9 observable with the measurements in m.csv?", "answered", "No.", ""},
		{"N-1 with the outages in list.con", "answered", "Of 1 outages", ""},
		{"What are the losses with p.csv?", "declined", "does not take that one", ""},
	})
}

func TestPlannerReadsBareNamesAndGivesNoKilovoltsWithoutABase(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Write("two.m", `function mpc = two
mpc.version = '2';
mpc.baseMVA = 100;
mpc.bus = [1 3 0 0 0 0 1 1 0 0 1 1.1 0.9; 2 1 10 0 0 0 1 1 0 0 1 1.1 0.9; 3 1 10 0 0 0 1 1 0 0 1 1.1 0.9];
mpc.gen = [1 0 0 100 -100 1 100 1 100 0];
mpc.branch = [1 2 0.01 0.1 0 50 0 0 0 0 1 -360 360; 2 3 0.01 0.1 0 50 0 0 0.98 0 1 -360 360];
mpc.bus_name = {'St John'; 'North End'; 'mill'};
`)
	checkWorded(t, shell, []string{"--network", "two.m"}, []worded{
		{"What is the voltage at St John?", "answered", `"St John" has index 1`, ""},
		{"Voltage at bus North End", "answered", `"North End" has index 2`, ""},
		{"Voltage at bus mill?", "answered", `"mill" has index 3`, ""},
		{"Voltage at Farm?", "declined", `no bus "Farm"`, ""},
		{"Power flow on branch 2?", "answered", "transformer 2", ""},
		{"Voltage at bus 2 in kV?", "declined", "no base voltage", ""},
		{"Highest line current?", "declined", "no base voltage", ""},
	})
}

func TestPlannerGivesNoAllClearForWhatItCouldNotCheck(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Write("unrated.m", `mpc.version = '2';
mpc.baseMVA = 100;
mpc.bus = [1 3 0 0 0 0 1 1 0 110 1 1.1 0.9; 2 1 10 0 0 0 1 1 0 110 1 1.1 0.9];
mpc.gen = [1 0 0 100 -100 1 100 1 100 0];
mpc.branch = [1 2 0.01 0.1 0 0 0 0 0 0 1 -360 360; 1 2 0.01 0.1 0 0 0 0 0 0 1 -360 360];
`)
	checkWorded(t, shell, []string{"--file", "unrated.m"}, []worded{
		{"Are there any overloaded lines?", "declined", "cannot say", ""},
		{"Which outages cause overloads?", "declined", "cannot say", ""},
		{"In case33bw with line 5 out, are there any voltage violations?", "declined", "12 buses have lost supply", "State the limits"},
		{"Can I take line 5 of case33bw out?", "answered", "No. Buses that lose supply: 12", ""},
	})
}
