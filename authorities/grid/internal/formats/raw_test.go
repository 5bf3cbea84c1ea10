package formats_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"capstone/authorities/grid/internal/contingency"
	"capstone/authorities/grid/internal/formats/psse"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study/studytest"
)

func TestRAWAsToolsWriteIt(t *testing.T) {
	valley := sample(t, "valley.raw")
	text, want := valley["valley.raw"], solve(t, mustOpen(t, valley))
	early, _, _ := strings.Cut(text, "0 / END OF SWITCHED")
	for name, variant := range map[string]files{
		"CRLF":            {"v.RAW": strings.ReplaceAll(text, "\n", "\r\n")},
		"an early Q":      {"v.raw": early + "Q\n"},
		"Latin-1":         edited(t, valley, "St John", "M\xfchle"),
		"an apostrophe":   edited(t, valley, "St John", "St John's"),
		"blanks":          edited(t, valley, "300,'1',1,1,1,60.0,20.0", " 300 '1' 1 1 1  6.0D1 20.0 / a load"),
		"omitted fields":  edited(t, valley, "300,'1',1,1,1,60.0,20.0", "300,,,,,60.0,20.0"),
		"a metered end":   edited(t, valley, "300,400,'1'", "300,-400,'1'"),
		"a bus by name":   edited(t, valley, "300,400,'1'", "'MILL        110.00',400,'1'"),
		"a neutral table": edited(t, valley, "1.1,0.9,21,0", "1.1,0.9,21,1", "0.004,0.12,", "0.002,0.06,", "0 / END OF IMPEDANCE", "1,1.0,1.0,0,1.04,3.0,0,0,0,0\n0 /"),
		"revision 34": edited(t, valley, ", 35,", ", 34,", "1.02,0,0,", "1.02,0,", "1.01,400,0,", "1.01,400,", "1.03,0,0,", "1.03,0,",
			"0,121.0", "121.0", "300,'1',1,0,1,1.03,0.97,0,0,", "300,1,0,1,1.03,0.97,0,"),
	} {
		agree(t, name, solve(t, mustOpen(t, variant)), want, 1e-10)
	}
	if notes := warnings(mustOpen(t, valley)); !strings.Contains(notes, "switched shunts stay as they were saved, and do not regulate (switched shunt 1 at bus 300)") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestRAWErrorsNameTheLineAndField(t *testing.T) {
	valley := sample(t, "valley.raw")
	for _, c := range [][3]string{
		{"60.0,20.0", "6O.0,20.0", `valley.raw: line 16: load PL: "6O.0" is not a number`},
		{"300,400,'1'", "300,401,'1'", `line 29: branch J: there is no bus "401"`},
		{"'HYDRO',15.0,2", "'HYDRO',15.0,7", "line 12: bus IDE: 7 is not a whole number from 1 to 4"},
		{"'MILL',", "'MILL,", "line 10: bus: a quote is not closed"},
		{", 35,", ", 30,", "REV: it is 30, and revisions 32 to 35 are read"},
		{"1.1,0.9,21,0", "1.1,0.9,21,4", "line 34: winding TAB: there is no correction table 4"},
		{"0 / END OF FACTS", "'UPFC',100,200,1\n0 /", "FACTS device: this equipment is not modelled"},
	} {
		refused(t, edited(t, valley, c[0], c[1]), c[2])
	}
	cut, _, _ := strings.Cut(valley["valley.raw"], "300,400,")
	refused(t, files{"v.raw": cut}, "ends inside its branch data")
}

func TestRemoteControlSharesAndYieldsToLimits(t *testing.T) {
	net := mustOpen(t, edited(t, sample(t, "valley.raw"), "1.03,0,0,50.0,0.0,1.0,0.0,0.0,1.0,1,100.0", "1.01,400,0,50.0,0.0,1.0,0.0,0.0,1.0,1,25.0"))
	state := func(options string) (q []float64, vm float64) {
		outcome := studytest.Run(t, powerflow.AC, net, options)
		return studytest.Table(t, outcome, "res_gen").Floats("q_mvar"), studytest.Table(t, outcome, "res_bus").Floats("vm_pu")[3]
	}
	if q, vm := state(``); math.Abs(q[0]-4*q[1]) > 1e-5 || math.Abs(vm-1.01) > 1e-8 {
		t.Errorf("the machines give %v Mvar and hold %v", q, vm)
	}
	net = studytest.Set(studytest.Fill(net, "gen", "regulated_vm_pu", 1.03), "gen", "max_q_mvar", 0, 5)
	if q, vm := state(`"enforce_q_lims": true`); q[0] != 5 || math.Abs(vm-1.03) > 1e-8 {
		t.Errorf("with one at its limit, the machines give %v Mvar and hold %v", q, vm)
	}
}

func TestDCLineCarriesItsOrder(t *testing.T) {
	const line = "'LINK',1,5.0,100.0,250.0\n100,1,25,5,0,8,220,0.95,1\n200,1,25,15,0,8,220,0.95,1\n0 / END OF TWO"
	ends := mustOpen(t, edited(t, sample(t, "valley.raw"), "0 / END OF TWO", line)).Table("sgen")
	p, q := ends.Floats("p_mw"), ends.Floats("q_mvar")
	ka := p[1] / 250
	// cos φ ≈ Vd/Vd0 is the textbook estimate, good to a few percent in Q.
	estimate := 100 * math.Tan(math.Acos((250+5*ka)/(3*math.Sqrt2/math.Pi*220*0.95)))
	if math.Abs(p[0]+100) > 1e-9 || math.Abs(p[0]+p[1]+5*ka*ka) > 1e-9 || math.Abs(q[0]/estimate+1) > 0.02 || q[1] >= 0 {
		t.Errorf("the converters give %v MW and %v Mvar; the estimate is %v", p, q, estimate)
	}
}

func TestContingencyLists(t *testing.T) {
	raw, list := sample(t, "valley.raw")["valley.raw"], sample(t, "valley.con")["valley.con"]
	net := mustOpen(t, files{"study/v.raw": raw, "study/v.con": list})
	outages := studytest.Table(t, studytest.Run(t, contingency.AC, net, `"outages": "groups"`), "res_outage")
	if names := outages.Texts("name"); !slices.Equal(names, []string{"NORTH LOOP", "MILL", "T1"}) {
		t.Fatalf("the outages are %q", names)
	}
	alone := studytest.Run(t, powerflow.AC, studytest.Set(net, "line", "in_service", 1, 0), ``)
	if got, want := outages.Floats("min_vm_pu")[0], slices.Min(studytest.Table(t, alone, "res_bus").Floats("vm_pu")); math.Abs(got-want) > 1e-7 {
		t.Errorf("without the loop the lowest voltage is %v, and solved alone %v", got, want)
	}
	for _, c := range [][3]string{
		{"CKT B", "CKT C", `line 3: the network has no branch "C"`},
		{"REMOVE MACHINE G FROM BUS 700", "SET BUS 300 LOAD TO 5 MW", "line 7: \"SET BUS 300 LOAD TO 5 MW\" is not supported"},
		{"MACHINE G FROM BUS 700", "MACHINE 1 FROM BUS 100", "is the slack"},
		{"END\nEND\n", "", "line 9: the contingency has no END"},
	} {
		if _, err := psse.Contingencies(net, []byte(strings.Replace(list, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %q", err, c[2])
		}
	}
}

// Before revision 34 a branch has three ratings and no name, and there are no switching devices.
func TestRAWOfEachRevisionHasItsOwnLayout(t *testing.T) {
	const layout = `0, 100.0, %d, 0, 1, 50.0


%s1,'SOURCE',110.0,3
2,'MILL',110.0,1
3,'YARD',20.0,1
0 / buses
3,'1',1,1,1,20.0,6.0
0 / loads
0 / fixed shunts
1,'1',0,0,99,-99,1.02
0 / generators
1,2,'1',0.01,0.05,0.02,%s,0.0,0.03,0.0,0.0,1
0 / branches
%s2,3,0,'1',1,1,1,0,0,2,'',1
0.004,0.2,100.0
1.025,0,0,40.0
1.0,0
0 / transformers
Q
`
	const twelve = "'Mill line',75.0,80,90,0,0,0,0,0,0,0,0,0"
	var want voltages
	for _, text := range []string{
		fmt.Sprintf(layout, 32, "", "75.0,80,90", ""), fmt.Sprintf(layout, 33, "", "75.0,80,90", ""),
		fmt.Sprintf(layout, 34, "0 / system\n", twelve, "0 / devices\n"), fmt.Sprintf(layout, 35, "0 / system\n", twelve, "0 / devices\n"),
	} {
		net := mustOpen(t, files{"mill.raw": text})
		lines := net.Table("line")
		if mva := lines.Floats("max_i_ka")[0] * 110 * math.Sqrt(3); math.Abs(mva-75) > 1e-9 || math.Abs(lines.Floats("shunt_from_mvar")[0]+3) > 1e-9 {
			t.Errorf("%.13s: the rating is %v MVA, and the shunt %v Mvar", text, mva, lines.Floats("shunt_from_mvar"))
		}
		if want == nil {
			want = solve(t, net)
		}
		agree(t, text[:13], solve(t, net), want, 1e-12)
	}
}

func TestOneKilovoltIsABaseVoltage(t *testing.T) {
	net := mustOpen(t, files{"a.raw": `0, 100, 33, 0, 1, 50


1, 'A', 20, 3
2, 'B', 1, 1
0
0
0
1, '1'
0
0
1, 2, 0, '1', 2, 1, 1
0.01, 0.1
20
1.05
0
Q
`})
	agree(t, "with no load", solve(t, net), voltages{1: 1, 2: 1.05}, 1e-10)
}
