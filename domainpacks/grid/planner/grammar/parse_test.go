package grammar

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"testing"

	"capstone/domainpacks/grid/planner/vocabulary"
)

// readings pairs questions with their sketches. Each line stands for a rule.
var readings = [][2]string{
	{"r and x in ohm/km of line 10, cigre mv", "create_cigre_network_mv; r [line 10]; x [line 10] in ohm/km"},
	{"IEEE 30-bus case: buses", "! no_ask: buses"},
	{"IEEE 30-bus case: how many buses?", "case_ieee30; count [bus]"},
	{"30-bus test case: how many buses?", "case30; count [bus]"},
	{"ieee14 (MW): slack", "case14; p [ext_grid] in MW"},
	{"maximum line loading of case39", "ieee39; [line max loading]"},
	{"most loaded line of case39", "ieee39; which [line max loading]"},
	{"max current of line 3, case9", "case9; rating [line 3]"},
	{"case9: set transformer 2 phase shift to -3 degrees; losses", "case9; set [trafo 2] shift=-3degree; loss"},
	{"case9: raise gen 1 from 85 MW to 120 MW; losses", "case9; set [gen 1] p=120MW; loss"},
	{"case9: set gen 1 to 100 MW and gen 0 to 150 MW. Slack?", "case9; set [gen 1] p=100MW; set [gen 0] p=150MW; p [ext_grid]"},
	{"case9: loads x1.15, leaving Q unchanged; losses", "case9; scale [load] p=1.15; loss"},
	{"case9: a 10 Mvar capacitor at bus 8; losses", "case9; add [shunt at([bus 8])] q=-10Mvar; loss"},
	{"case9: add a 10 Mvar shunt at bus 8; losses", "! no_sign: add a 10 Mvar shunt at bus 8"},
	{"case9: raise the largest load; losses", "! no_size: raise the largest load"},
	{"case9: the loss of line 5 in MW", "case9; loss [line 5] in MW"},
	{"case9, loss of line 5: lowest voltage?", "case9; off [line 5]; [bus min voltage]"},
	{"case9: which lines are out of service?", "case9; which [line out_of_service]"},
	{"case9: which line outage gives the lowest voltage?", "case9; which outage [bus min voltage] <contingency [line]>"},
	{"case9: take out line 3 or line 5; losses", "case9; loss <contingency [line 3,5]>"},
	{"case9: losses with line 3 out, and with line 5 out", "! several: line 3 out, and with line 5 out"},
	{"case9: open line 3 and tell me if any line exceeds 80%", "case9; off [line 3]; whether [line loading gt 80]"},
	{"case9: open line 3 if any line exceeds 80%. Losses?", "case9; if(whether [line loading gt 80]) off [line 3]; loss"},
	{"case9: losses. Then open line 3. How much do they change?", "case9; baseline; off [line 3]; change loss"},
	{"Are all voltages of case9 within 0.9 and 1.1 pu?", "case9; whether none voltage [voltage outside 0.9 1.1]"},
	{"Are the voltages of case9 above 0.9 pu?", "case9; whether none voltage [voltage lte 0.9]"},
	{"Is any voltage of case9 above 0.9 pu?", "case9; whether voltage [voltage gt 0.9]"},
	{"case9: top 3 lines by losses", "case9; which [line max3 loss]"},
	{"case9: the current loading of line 3", "case9; loading [line 3]"},
	{"case9: how much power flows from bus 4 to bus 3?", "case9; p first [branch between at([bus 4,3])]"},
	{"case9: voltage at bus St John", "case9; voltage [bus 'St John']"},
	{"case9在线路3断开后的网损", "case9; off [line 3]; total loss"},
	{"cigre mv: Ith at bus 3 if the grid has 1000 MVA", "create_cigre_network_mv; set [ext_grid] skss=1000MVA; ith [bus 3]"},
	{"minimum Ik'' at bus 3 of cigre mv", "create_cigre_network_mv; ikss [bus 3] <min_case>"},
	{"AC and DC OPF cost of case9", "case9; cost <ac opf> <dc opf>"},
	{"case118：除平衡机外所有发电机有功出力下调10%，负荷不变，平衡机出力", "case118; scale [gen] p=0.9; p [ext_grid]"},
	{"case30中负载率在80%以上的线路有几条", "case30; count loading [line loading gt 80]"},
	{"the IEEE 73-bus system", "! unknown_network: IEEE 73-bus"},
}

func TestReadings(t *testing.T) {
	for _, pair := range readings {
		if got := sketch(pair[0]); got != pair[1] {
			t.Errorf("%s\n got %s\nwant %s", pair[0], got, pair[1])
		}
	}
}

func TestEverySummaryParses(t *testing.T) {
	for id, analysis := range vocabulary.Builtin().Analyses {
		if _, problem := Parse(analysis.Summary, nil); problem != nil && analysis.About == "" {
			t.Errorf("%s: %v", id, problem)
		}
	}
}

// wordings holds the ways to say one part of a study, in English and in Chinese.
type wordings struct {
	sketch string
	en, zh []string
}

var (
	networkWordings = []wordings{
		{"ieee39", []string{"case39", "the IEEE 39-bus system", "the New England network", "`case39()`"}, []string{"case39", "IEEE-39节点系统", "新英格兰系统"}},
		{"case118", []string{"case118", "IEEE 118", "the 118-bus test case"}, []string{"case118", "IEEE 118节点系统", "118节点算例"}},
		{"create_cigre_network_mv", []string{"CIGRE MV", "the CIGRE medium-voltage benchmark"}, []string{"CIGRE中压网络"}},
	}
	editWordings = []wordings{
		{"off [line 3]", []string{"open line 3", "take line 3 out of service", "disconnect line index 3", "switch off line #3", "trip line 3"},
			[]string{"断开线路3", "把3号线路停运", "退出索引为3的线路", "线路3跳闸"}},
		{"scale [load] p=1.1 q=1.1", []string{"increase all loads by 10%", "scale the loads by 1.1", "raise demand 10 percent (P and Q)", "multiply every load by 1.1", "set all loads to 110%"},
			[]string{"所有负荷增加10%", "把全部负荷乘以1.1", "负荷的有功和无功都提高10%"}},
		{"add [sgen at([bus 5])] p=2MW", []string{"add 2 MW of PV at bus 5", "connect a 2 MW solar farm to bus 5", "install a static generator at bus 5 (2 MW)"},
			[]string{"在母线5接入2MW光伏", "母线5新增2MW分布式电源"}},
		{"set [gen 1] p=80MW", []string{"set generator 1 to 80 MW", "change the output of gen 1 to 80 MW", "set gen 1's active power to 80 MW"},
			[]string{"把发电机1的有功调到80MW", "将1号机组出力设为80MW"}},
	}
	askWordings = []wordings{
		{"[bus min voltage]", []string{"the minimum voltage", "the lowest bus voltage", "Vmin"}, []string{"最低电压", "母线电压最小值"}},
		{"loading [line 7]", []string{"the loading of line 7", "line 7's loading", "the utilisation of line index 7"}, []string{"线路7的负载率", "7号线路负载率"}},
		{"count [bus voltage lt 0.95]", []string{"the number of buses below 0.95 pu", "the count of nodes under 0.95 p.u."}, []string{"低于0.95pu的母线数量"}},
		{"q [ext_grid]", []string{"the slack's reactive power", "Q of the external grid"}, []string{"平衡机的无功出力", "外部电网无功功率"}},
	}
	// In a frame, 1 is the network, 2 the edit and 3 the ask.
	framesEn = []string{"In %[1]s, %[2]s and report %[3]s.", "%[1]s: %[2]s. What is %[3]s?", "What is %[3]s in %[1]s if we %[2]s?",
		"Could you please %[2]s in %[1]s, then tell me %[3]s? Thanks!", "Give %[3]s for %[1]s. First %[2]s.", "%[2]s; %[1]s; %[3]s"}
	framesZh = []string{"%[1]s中%[2]s后，%[3]s是多少？", "请对%[1]s，%[2]s，然后给出%[3]s。", "如果%[2]s，%[1]s的%[3]s是多少", "%[1]s：%[3]s？先%[2]s。"}
)

// paraphrase returns a random question, with a hole for a word before its edit, and its sketch.
func paraphrase(random *rand.Rand) (question func(before string) string, want string, chinese bool) {
	chinese = random.IntN(2) == 0
	one := func(options []string) string { return options[random.IntN(len(options))] }
	var parts, sketches []string
	for _, choices := range [][]wordings{networkWordings, editWordings, askWordings} {
		w := choices[random.IntN(len(choices))]
		parts, sketches = append(parts, one(ifElse(chinese, w.zh, w.en))), append(sketches, w.sketch)
	}
	frame := one(ifElse(chinese, framesZh, framesEn))
	return func(before string) string { return fmt.Sprintf(frame, parts[0], before+parts[1], parts[2]) }, strings.Join(sketches, "; "), chinese
}

func TestParaphrasesReadAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		question, want, _ := paraphrase(random)
		for _, text := range []string{question(""), strings.ToUpper(question(""))} {
			if got := sketch(text); got != want {
				t.Fatalf("%s\n got %s\nwant %s", text, got, want)
			}
		}
	}
}

func TestAdditionsNeverLeaveTheReadingUnchanged(t *testing.T) {
	additions := map[bool][]string{
		false: {"do not ", "never ", "don't ", "at 6 pm ", "during the heatwave, ", "unless it rains, ", "in 2031 ", "with 17 ", "for the Ruritanian grid ", "except on Sundays, "},
		true:  {"不要", "别", "不", "在春节期间", "除非下雨，", "2031年", "在华东电网"},
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		question, original, chinese := paraphrase(random)
		text := question(additions[chinese][random.IntN(len(additions[chinese]))])
		if got := sketch(text); !strings.HasPrefix(got, "!") {
			t.Fatalf("%s\nwas read as %s\nand without the addition as %s", text, got, original)
		}
	}
}

// Shuffled words reach combinations that random bytes never would.
func TestShuffledQuestionsAreReadOrDeclined(t *testing.T) {
	var words []string
	for _, pair := range readings {
		for _, token := range vocabulary.Builtin().Lex(vocabulary.Normalise(pair[0])) {
			words = append(words, token.Text)
		}
	}
	words = append(words, strings.Fields("if so otherwise unless then it that same undo not except hosting N-1 N-2 restoration 20 kV source path limit rank each compare")...)
	earlier, _ := Parse("the most loaded line and its current", nil)
	random := rand.New(rand.NewPCG(5, 6))
	for range 8000 {
		question := make([]string, 1+random.IntN(12))
		for i := range question {
			question[i] = words[random.IntN(len(words))]
		}
		checkParse(t, strings.Join(question, " "), []Ask{*earlier.Steps[0].Ask}[:random.IntN(2)])
	}
}

func checkParse(t *testing.T, question string, previous []Ask) {
	t.Helper()
	defer func() {
		if cause := recover(); cause != nil {
			t.Fatalf("%q: %v\n%s", question, cause, debug.Stack())
		}
	}()
	study, problem := Parse(question, previous)
	if (study == nil) == (problem == nil) || study != nil && len(study.Steps) == 0 {
		t.Fatalf("%q gave %+v and %v", question, study, problem)
	}
}

func FuzzParse(f *testing.F) {
	for _, pair := range readings {
		f.Add(pair[0])
	}
	f.Fuzz(func(t *testing.T, question string) { checkParse(t, question, nil) })
}
