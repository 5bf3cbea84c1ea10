package grammar

import "testing"

func TestFollowUpsVaryTheLastTurn(t *testing.T) {
	for _, c := range [][3]string{
		{"voltage at bus 12", "what about 20?", "voltage [bus 20]"},
		{"母线5的电压", "6号呢", "voltage [bus 6]"},
		{"voltage at bus 12", "and the angle?", "angle [bus 12]"},
		{"平衡机出力", "那无功呢", "q [ext_grid]"},
		{"voltage at bus 12", "OK, and the losses?", "loss"},
		{"lines above 80%", "what about 60%?", "[line loading gt 60]"},
		{"the top 3 lines by loading", "make that five", "which [line max5 loading]"},
		{"losses with line 6 out", "line 2 too", "off [line 2]; loss"},
		{"losses with line 6 out", "only line 2", "undo reset; off [line 2]; loss"},
		{"负荷增加10%，损耗", "降10%呢", "undo; scale [load] p=0.9 q=0.9; loss"},
		{"loads up 10%; losses", "what about loads up 20%?", "undo; scale [load] p=1.2 q=1.2; loss"},
		{"loads up 10%; losses", "what about another 20% more load?", "scale [load] p=1.2 q=1.2; loss"},
		{"losses with line 6 out", "and line 2?", "undo; off [line 2]; loss"},
		{"losses with line 6 out", "put it back and try line 3 instead", "undo; off [line 3]; loss"},
		{"loading of line 1 with line 6 out", "and line 2?", "loading [line 2]"},
		{"loading of line 1 with line 6 out", "line 2 instead", "! several: line 2 instead"},
		{"add 1 MW of PV at bus 30; voltage at bus 30", "try bus 12 instead", "undo; add [sgen at([bus 12])] p=1MW; voltage [bus 12]"},
		{"add a 300 kvar capacitor at bus 17; losses", "make it 600 kvar", "undo; add [shunt at([bus 17])] q=-600kvar; loss"},
		{"add 1 MW of PV at bus 30; losses", "what about 2?", "! unread: what about 2"},
		{"loads down 10%; losses", "what about 20%?", "undo; scale [load] p=0.8 q=0.8; loss"},
		{"负荷增加10%，损耗", "再加5%", "scale [load] p=1.05 q=1.05; loss"},
		{"set gen 1 to 100 MW; slack power", "and gen 0?", "p [gen 0]"},
	} {
		first, problem := Parse(c[0], nil)
		if problem != nil {
			t.Fatal(c[0], problem)
		}
		var asks []Ask
		var edits []Edit
		for _, step := range first.Steps {
			if step.Edit != nil {
				edits = append(edits, *step.Edit)
			} else {
				asks = append(asks, *step.Ask)
			}
		}
		if got := sketchStudy(Parse(c[1], asks, edits...)); got != c[2] {
			t.Errorf("%s / %s\n got %s\nwant %s", c[0], c[1], got, c[2])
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
