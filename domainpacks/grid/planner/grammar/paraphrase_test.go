package grammar

import (
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"capstone/domainpacks/grid/planner/vocabulary"
)

// immaterial matches the parts of a sketch that a wording may add without changing the answer.
var immaterial = regexp.MustCompile(` <(ac )?powerflow>| <ac>|\btotal | base\b|(reset|baseline); |switch '`)

func essence(question string) string {
	return immaterial.ReplaceAllStringFunc(sketch(question), func(match string) string { return strings.Repeat("'", strings.Count(match, "'")) })
}

// An edit and an ask must read in any sentence as they do alone.
func TestEnglishPartsCompose(t *testing.T) {
	var parts struct {
		Edits        map[string]map[string]string
		Asks, Frames map[string]string
	}
	data, err := os.ReadFile("testdata/paraphrases.yaml")
	if err != nil {
		t.Fatal(err)
	}
	vocabulary.Decode(data, &parts)
	random := rand.New(rand.NewPCG(7, 8))
	one := func(list string) string {
		choices := strings.Split(list, " | ")
		return choices[random.IntN(len(choices))]
	}
	const plainEdit = "ieee39; off [line 30]; "
	for _, want := range slices.Sorted(maps.Keys(parts.Edits)) {
		for _, forms := range slices.Sorted(maps.Keys(parts.Frames)) {
			editForm, askForm, _ := strings.Cut(forms, " ")
			for edit := range strings.SplitSeq(parts.Edits[want][editForm], " | ") {
				if edit == "" {
					continue
				}
				ask := one(parts.Asks[askForm])
				alone, read := strings.CutPrefix(essence("case39: open line 30. "+ask+"?"), plainEdit)
				question := strings.NewReplacer("NETWORK", one("case39 | the IEEE 39-bus system | the New England network"), "EDIT", edit, "ASK", ask).Replace(one(parts.Frames[forms]))
				if got := essence(question); !read || got != "ieee39; "+want+"; "+alone {
					t.Errorf("%s\n got %s\nwant %s; %s", question, got, want, alone)
				}
			}
		}
	}
}

func TestRoundaboutWordingReadsAsThePlainOne(t *testing.T) {
	for _, pair := range [][2]string{
		{"Split the case9 losses into line losses and transformer losses", "Break down the case9 losses into line losses and transformer losses"},
		{"case9 在母线4加5Mvar电容器，给出接入前后的网损", "case9 在母线4加5Mvar电容器，给出前后的网损"},
		{"case9 负荷增加10%，给出调整前后的网损", "case9 负荷增加10%，给出前后的网损"},
		{"case9: close all three switches S1, S2 and S3. Losses?", "case9: close switches S1, S2 and S3. Losses?"},
		{"case9: which lines split the system if they trip?", "case9: which line outages split the system?"},
		{"case9: with a lower voltage limit of 0.92 pu, how many buses are in violation?", "case9: how many buses are below 0.92 pu?"},
		{"case9: sum of the maximum active power of the generators", "case9: total pmax of the generators"},
		{"case9: how much dearer is the OPF with line 2 out?", "case9: how much higher is the OPF cost with line 2 out?"},
		{"case9 N-1 中最严重的线路故障是哪个", "case9 N-1: which is the worst line outage?"},
		{"case9 迭代几次收敛", "case9 迭代次数"},
	} {
		if got, want := sketch(pair[0]), sketch(pair[1]); got != want || strings.HasPrefix(got, "!") {
			t.Errorf("%s\n got %s\nwant %s", pair[0], got, want)
		}
	}
}

func TestColloquialChinese(t *testing.T) {
	for plain, others := range map[string][]string{
		"负载率高于60%的线路":      {"负载率超过六成的线路", "负载率超过百分之六十的线路"},
		"负荷乘以0.8后的网损":      {"负荷打八折后的网损", "负荷下浮两成后的网损"},
		"断开线路6，网损":         {"线路6停电检修，网损", "线路6停电，网损", "拉掉6号线，网损"},
		"节点17接入500kW光伏，网损": {"17号节点并网500kW光伏，网损"},
		"负荷降低10%，网损":       {"切负荷10%，网损", "切除10%的负荷，网损"},
		"发电机1停运，网损":        {"一号机停了，网损"},
		"线路9是否过载":          {"线路9过不过载"},
		"潮流是否收敛":           {"潮流收不收敛"},
		"任一线路跳闸，最低电压":      {"任意断一条线，最低电压", "断开任意一条线路，最低电压"},
		"变压器有几台，变压器容量":     {"有几台变压器，容量多大"},
		"最低电压和最高电压":        {"电压范围是多少"},
		"哪台发电机无功最小":        {"哪台机进相最深", "哪台机组吸收无功最多"},
		"变压器的损耗":           {"变压器的损耗，不算线路"},
	} {
		for _, other := range others {
			if got, want := sketch(other), sketch(plain); got != want || got[0] == '!' {
				t.Errorf("%s\n got %s\nwant %s", other, got, want)
			}
		}
	}
}
