package timeseries

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/xuri/excelize/v2"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/study/studytest"
	"capstone/kernel/table"
)

func withProfile(t testing.TB, net *network.Network, text string) *study.Job {
	job := studytest.Job(t, net)
	job.Files = fstest.MapFS{"p.csv": {Data: []byte(text)}}
	return job
}

func solved(t testing.TB, job *study.Job, options string) *study.Outcome {
	t.Helper()
	o, err := studytest.TryJob(AC, job, `"profile": "p.csv"`+options)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// noisy returns a daily wave with a column of factors for each load.
func noisy(net *network.Network, steps int) string {
	rng, text := rand.New(rand.NewPCG(1, 1)), []byte("gen,sgen")
	for _, index := range net.Table("load").Index {
		text = fmt.Appendf(text, ",load.%d", index)
	}
	for step := range steps {
		wave := 0.95 + 0.05*math.Sin(float64(step)*math.Pi/48)
		text = fmt.Appendf(text, "\n%.4f,%.4[1]f", wave)
		for range net.Table("load").Len() {
			text = fmt.Appendf(text, ",%.4f", wave*(1+0.01*rng.NormFloat64()))
		}
	}
	return string(text)
}

func TestEachStepEqualsItsOwnPowerFlow(t *testing.T) {
	meshed, factors := studytest.Network(t, "case30"), []float64{1, 0.2, 1.6, 50, 0, 1.3, 0.7, 2.2, 0.9, 1.1}
	for name, c := range map[string]struct {
		net     *network.Network
		options string
	}{
		"plain":           {meshed, ""},
		"reactive limits": {meshed, `"enforce_q_lims": true`},
		"ZIP loads":       {studytest.Fill(meshed, "load", "const_i_p_percent", 40), ""},
		"all equipment":   {studytest.Network(t, "example_multivoltage"), `"trafo_loading": "power"`},
	} {
		o := studytest.Run(t, AC, c.net, strings.TrimSuffix(`"load_scaling": `+strings.ReplaceAll(fmt.Sprint(factors), " ", ",")+","+c.options, ","))
		steps, energy := table.Find(o.Tables, "res_step"), 0.0
		for step, factor := range factors {
			net := studytest.Scale(c.net, factor, "load", "scaling")
			flow := studytest.Run(t, powerflow.AC, net, c.options)
			if got := steps.Texts("status")[step]; got != string(flow.Status) {
				t.Fatalf("%s, step %d: %s, but %s alone", name, step, got, flow.Status)
			} else if flow.Status != study.Succeeded {
				continue
			}
			for column, want := range studytest.Extremes(flow) {
				if got := steps.Floats(column)[step]; !studytest.Near(got, want) {
					t.Errorf("%s, step %d: %s is %v, but %v alone", name, step, column, got, want)
				}
			}
			energy += studytest.Extremes(flow)["loss_mw"]
		}
		if o.Status != study.Partial || o.Summary["within_limits"] != false || !studytest.Near(o.Summary["energy_loss_mwh"].(float64), energy) {
			t.Errorf("%s: %s with %v, want partial and a loss of %v MWh", name, o.Status, o.Summary, energy)
		}
	}
}

func TestHoursInViolationFollowTheTimeColumn(t *testing.T) {
	// The 33-bus feeder's lowest voltage is 0.913 p.u. at full load (Baran and Wu, 1989), and higher at half.
	o := solved(t, withProfile(t, studytest.Network(t, "case33bw"), "time,load\n23:30,1\n23:45,0.5\n00:00,1\n00:15,0.5"), `, "min_vm_pu": 0.92`)
	if s := o.Summary; s["violation_h"] != 0.5 || s["overload_h"] != 0.0 || s["duration_h"] != 1.0 || s["min_vm_time"] != "23:30" {
		t.Errorf("summary %v", s)
	}
	if hours := table.Find(o.Tables, "res_bus_worst").Floats("violation_h"); hours[17] != 0.5 || hours[1] != 0 {
		t.Errorf("hours by bus: %v", hours)
	}
}

func workbook(t *testing.T, rows [][]any) string {
	book := excelize.NewFile()
	for row, cells := range rows {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", row+1), &cells); err != nil {
			t.Fatal(err)
		}
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestEveryFormOfTimeGivesTheLengthOfAStep(t *testing.T) {
	net, noon := studytest.Network(t, "case9"), time.Date(2026, 6, 13, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		workbook(t, [][]any{{"time", "load"}, {noon, 1}, {noon.Add(15 * time.Minute), 1.1}}): "2026-06-13 12:15:00",
		workbook(t, [][]any{{"time", "load"}, {0, 1}, {1.0 / 96, 1.1}}):                      "00:15",
		"time,load\n46186.5,1\n46186.510416667,1.1":                                          "2026-06-13 12:15:00",
		"date;time;load\n13.06.2026;23:45;1\n13.06.2026;24:00;1,1":                           "2026-06-14 00:00:00",
		"时间,load\n2026/1/1 0:00,1\n2026/1/1 0:15,1.1":                                        "2026-01-01 00:15:00",
		"date,Zeit,load\n2026-01-01,0:00,1\n2026-01-01,0:15,1.1":                             "2026-01-01 00:15:00",
		"time,Ends,load\n0:00,0:15,1\n0:15,0:30,1.1":                                         "00:15",
		workbook(t, [][]any{{"From", "To", "load"}, {noon, noon.Add(15 * time.Minute), 1}, {noon.Add(15 * time.Minute), noon.Add(30 * time.Minute), 1.1}}): "2026-06-13 12:15:00",
		"step,hour,load\n1,30,1\n2,30.25,1.1": "30:15",
	} {
		if s := solved(t, withProfile(t, net, text), "").Summary; s["duration_h"] != 0.5 || s["max_load_time"] != want {
			t.Errorf("%.40q lasts %v h and peaks at %v, want %s", text, s["duration_h"], s["max_load_time"], want)
		}
	}
}

func TestAProfileMayBeWrittenInManyWays(t *testing.T) {
	net := studytest.Network(t, "create_cigre_network_mv")
	want := solved(t, withProfile(t, net, "load.1.p_mw,load\n0.5,1\n0.25,0.5\n"), "")
	for _, text := range []string{
		"\ufeffLoad 1 P (MW);Loads\r\n0,5;1\r\n\r\n0,25;0,5\r\n",
		",Load R3 (kW),LOAD.scaling\n0,500,1\n1,250,0.5\n",
		"step\tload_1_p_mw\tload\n1\t0.5\t1\n2\t0.25\t0.5",
		"load.1.p_mw,Load (%)\n0.5,100\n0.25,50",
		"load.1.p_mw,load,Remarks,\n0.5,1,checked,\n0.25,0.5,,",
		workbook(t, [][]any{{"Monday"}, {}, {"load.1.p_mw", "load"}, {0.5, 1}, {0.25, 0.5}}),
	} {
		if got := solved(t, withProfile(t, net, text), ""); !bytes.Equal(table.Encode(got.Tables), table.Encode(want.Tables)) {
			t.Errorf("%.60q gives %v, want %v", text, got.Summary, want.Summary)
		}
	}
	total := solved(t, withProfile(t, net, "load.p_mw\n10\n20\n"), "")
	if got := total.Summary["load_energy_mwh"].(float64); !studytest.Near(got, 30) {
		t.Errorf("totals of 10 and 20 MW give %v MWh", got)
	}
}

func TestBadProfilesAreRefusedWithTheirCause(t *testing.T) {
	net := studytest.Network(t, "case9")
	for text, want := range map[string]string{
		"load.7.p_mw\n1":                                "names no load",
		"load,gen\n1,1\n1,x":                            "row 3",
		"load,gen\n1,1\n1,":                             "row 3",
		"gen.0.q_mvar\n1":                               "reactive power",
		"load.0.p_mw,load 0 kW\n1,1":                    "same quantity",
		"Load (MW),Load (kW)\n300,300000":               "same quantity",
		"load.0.p_mw,load.p_mw\n90,300":                 "same quantity",
		"load %\n0.8\n1":                                "named as percentages",
		"load\n80\n95":                                  "end its name with p_mw",
		"time,load\n0,1\n15,1":                          "have no unit",
		"load,laod.1\n1,\n1,2":                          "names no load",
		"load,gen\n.8,1\n.9,1\n1,1\n.7,1\n3.4,4":        "sum of those above",
		"sgen.p_mw\n1":                                  "cannot be shared",
		"time,load\n00:00,1\n00:15,1\n00:30,1\n02:00,1": "not evenly spaced",
	} {
		if _, err := studytest.TryJob(AC, withProfile(t, net, text), `"profile": "p.csv"`); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

type buffer struct{ bytes.Buffer }

func (*buffer) Close() error { return nil }

func TestThreadsChangeNeitherResultsNorTheStream(t *testing.T) {
	net := studytest.Network(t, "case118")
	job := withProfile(t, net, noisy(net, 500))
	var files [2]buffer
	var outcomes [2]*study.Outcome
	for i, threads := range []int{1, 3} {
		job.Threads, job.Create = threads, func(string) (io.WriteCloser, error) { return &files[i], nil }
		outcomes[i] = solved(t, job, `, "record": ["bus.5.vm_pu", "trafo.p_hv_mw"], "output": "out.csv"`)
	}
	if !bytes.Equal(table.Encode(outcomes[0].Tables), table.Encode(outcomes[1].Tables)) || !reflect.DeepEqual(outcomes[0].Summary, outcomes[1].Summary) || files[0].String() != files[1].String() {
		t.Error("three threads give other results than one")
	}
	kept := table.Find(solved(t, job, `, "record": ["bus.5.vm_pu"]`).Tables, "res_series").Floats("bus.5.vm_pu")
	lines := strings.Split(files[1].String(), "\n")[1:]
	for step, vm := range kept {
		if want := fmt.Sprintf("%d,,%.9g,", step, vm); !strings.HasPrefix(lines[step], want) {
			t.Fatalf("the file has %.40q, want %q", lines[step], want)
		}
	}
}

func FuzzProfile(f *testing.F) {
	net := studytest.Network(f, "case9")
	f.Add("time,load.1.p_mw,gen\n2026-01-01 00:00,3,1\n2026-01-01 00:15,4,1")
	f.Add("date;hour;Load 2 (kvar)\n01.02.2026;1;3,5\n01.02.2026;2;1e300")
	f.Fuzz(func(t *testing.T, text string) {
		if o, err := studytest.TryJob(AC, withProfile(t, net, text), `"profile": "p.csv"`); err == nil && o.Summary["step_count"].(int) < 1 {
			t.Error("a profile with no steps was accepted")
		} else if err != nil && strings.Contains(err.Error(), "broke") {
			t.Error(err)
		}
	})
}

func BenchmarkSeries(b *testing.B) {
	for _, id := range []string{"case1354pegase", "case9241pegase"} {
		net := studytest.Network(b, id)
		job := withProfile(b, net, noisy(net, 960))
		b.Run(id, func(b *testing.B) {
			for b.Loop() {
				solved(b, job, "")
			}
		})
	}
}

func TestHoursInViolationAreNullWithoutLimits(t *testing.T) {
	net := studytest.Network(t, "create_cigre_network_mv") // it has no limits, and a transformer above 100%
	for options, want := range map[string][3]any{
		``:                             {nil, nil, nil},
		`, "min_vm_pu": 0.9`:           {nil, nil, 0.0},
		`, "max_loading_percent": 100`: {1.0, 1.0, nil},
	} {
		s := studytest.Run(t, AC, net, `"load_scaling": [1]`+options).Summary
		if got := [3]any{s["violation_h"], s["overload_h"], s["voltage_violation_h"]}; got != want {
			t.Errorf("%q: got %v, want %v", options, got, want)
		}
	}
}
