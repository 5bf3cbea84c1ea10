package grammar

import (
	"strings"
	"testing"
)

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
