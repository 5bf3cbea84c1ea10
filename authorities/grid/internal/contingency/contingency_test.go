package contingency

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/study/studytest"
	"capstone/kernel/table"
)

func without(net *network.Network, kind string, index float64) *network.Network {
	lost, _ := net.Table(kind).Row(int(index))
	return studytest.Set(net, kind, "in_service", lost, 0)
}

// matchAlone checks every outage, and every element's worst, against power flows of edited networks.
func matchAlone(t *testing.T, operation, alone study.Operation, net *network.Network, choice, settings string) {
	o := studytest.Run(t, operation, net, strings.Trim(choice+","+settings, ","))
	outages, worst := table.Find(o.Tables, "res_outage"), table.Find(o.Tables, "res_line_worst")
	base, highest := studytest.Run(t, alone, net, settings), slices.Repeat([]float64{math.NaN()}, worst.Len())
	for row := range outages.Len() {
		edited := without(net, outages.Texts("element_kind")[row], outages.Floats("element_index")[row])
		if kind := outages.Texts("second_kind")[row]; kind != "" {
			edited = without(edited, kind, outages.Floats("second_index")[row])
		}
		flow, status, name := studytest.Run(t, alone, edited, settings), "non_converged", outages.Texts("element_kind")[row]+" "+outages.Texts("name")[row]
		want := map[string]float64{"min_vm_pu": math.NaN(), "max_line_loading_percent": math.NaN(), "violation_count": math.NaN()}
		if flow.Status == study.Succeeded {
			want, status = studytest.Extremes(flow), "succeeded"
			if want["unsupplied_bus_count"] = float64(flow.Summary["unsupplied_bus_count"].(int) - base.Summary["unsupplied_bus_count"].(int)); want["unsupplied_bus_count"] > 0 {
				status, want["lost_load_mw"] = "islanded", flow.Summary["lost_load_mw"].(float64)-base.Summary["lost_load_mw"].(float64)
			}
			if outages.Texts("second_kind")[row] == "load" { // an outage counts the load that it trips too
				delete(want, "lost_load_mw")
			}
			if math.IsNaN(outages.Floats("max_trafo_loading_percent")[row]) && want["max_trafo_loading_percent"] == 0 {
				delete(want, "max_trafo_loading_percent") // rated by power, a transformer without supply shows 0 in res_trafo
			}
			if operation.ID == DC.ID {
				want["loss_mw"] = math.NaN()
			}
			for line, x := range table.Find(flow.Tables, "res_line").Floats("loading_percent") {
				if x > highest[line] || math.IsNaN(highest[line]) {
					highest[line] = x
				}
			}
		}
		if got := outages.Texts("status")[row]; got != status {
			t.Fatalf("%s is %s, but %s alone", name, got, status)
		}
		for column, x := range want {
			if got := outages.Floats(column)[row]; !studytest.Near(got, x) {
				t.Fatalf("%s: %s is %v, but %v alone", name, column, got, x)
			}
		}
	}
	for line, want := range highest {
		if got := worst.Floats("max_loading_percent")[line]; !studytest.Near(got, want) {
			t.Errorf("line row %d is at worst %v, want %v", line, got, want)
		}
	}
}

func TestEachOutageEqualsSolvingItAlone(t *testing.T) {
	for _, id := range []string{"case9", "case24_ieee_rts", "case39", "case57", "case89pegase", "case118", "example_multivoltage", "create_cigre_network_hv", "mv_oberrhein"} {
		t.Run(id, func(t *testing.T) {
			net := studytest.Network(t, id)
			matchAlone(t, AC, powerflow.AC, net, `"outages": "all"`, "")
			matchAlone(t, AC, powerflow.AC, net, `"outages": "all"`, `"enforce_q_lims": true, "trafo_loading": "power", "trafo3w_losses": "star"`)
			matchAlone(t, DC, powerflow.DC, net, `"outages": "all"`, "")
		})
	}
	t.Run("generators that rest on a limit", func(t *testing.T) {
		matchAlone(t, AC, powerflow.AC, studytest.Network(t, "GBnetwork"), `"lines": [0, 1, 4, 5, 6, 700], "gens": [3]`, `"enforce_q_lims": true`)
	})
	net := studytest.Network(t, "case14")
	t.Run("ZIP loads", func(t *testing.T) {
		matchAlone(t, AC, powerflow.AC, studytest.Fill(net, "load", "const_z_p_percent", 60), `"outages": "all", "loads": [1, 4]`, "")
	})
	t.Run("pairs", func(t *testing.T) {
		matchAlone(t, AC, powerflow.AC, net, `"outages": "all", "loads": [1], "order": 2`, `"enforce_q_lims": true`)
		matchAlone(t, DC, powerflow.DC, net, `"outages": "all", "loads": [1], "order": 2`, "")
	})
}

func TestResultsDoNotDependOnThreads(t *testing.T) {
	job := studytest.Job(t, studytest.Network(t, "case118"))
	for _, options := range []string{``, `"enforce_q_lims": true, "outages": "all"`, `"order": 2, "max_pairs": 300`} {
		var outcomes []*study.Outcome
		for _, job.Threads = range []int{1, 4} {
			o, err := studytest.TryJob(AC, job, options)
			if outcomes = append(outcomes, o); err != nil {
				t.Fatal(err)
			}
		}
		if !bytes.Equal(table.Encode(outcomes[0].Tables), table.Encode(outcomes[1].Tables)) || !reflect.DeepEqual(outcomes[0].Summary, outcomes[1].Summary) {
			t.Errorf("%s: four threads give other results than one", options)
		}
	}
}

func TestLosingTheSlacksTransformerIsABlackout(t *testing.T) {
	o := studytest.Run(t, AC, studytest.Network(t, "case39"), `"trafos": [1], "lines": [1], "max_vm_pu": 1.1`)
	if s := o.Summary; o.Status != study.Partial || s["secure"] != false || s["worst_outage"] != "trafo 1" || s["max_lost_load_mw"].(float64) < 6000 {
		t.Errorf("%s: %v", o.Status, s)
	}
}

func TestADivergedOutageRanksFirstAndGivesNoExtreme(t *testing.T) {
	o := studytest.Run(t, AC, studytest.Network(t, "case57"), ``)
	outages := table.Find(o.Tables, "res_outage")
	first := slices.Index(outages.Floats("rank"), 1)
	if outages.Texts("status")[first] != "non_converged" || !math.IsNaN(outages.Floats("min_vm_pu")[first]) || o.Summary["secure"] != false || !(o.Summary["min_vm_pu"].(float64) > 0) {
		t.Errorf("rank 1 is %s; summary %v", outages.Texts("status")[first], o.Summary)
	}
}

func TestLimitsAndTheVerdict(t *testing.T) {
	// Losing line 11 of case39 takes lines 7, 16 and 17 past 100%, and the highest to 106%; bus 35 starts above 1.06 p.u.
	net := studytest.Network(t, "case39")
	relaxed := studytest.Fill(net, "line", "max_loading_percent_nminus1", 110)
	for i, c := range []struct {
		net          *network.Network
		options      string
		fresh, total float64
		secure       any
	}{
		{net, ``, 3, 4, false},
		{net, `, "max_vm_pu": 1.1, "emergency_loading_percent": 110`, 0, 0, true},
		{relaxed, `, "max_vm_pu": 1.1`, 0, 0, true},
		{relaxed, ``, 0, 1, false},
		{relaxed, `, "ratings": "normal"`, 3, 4, false},
		{relaxed, `, "max_line_loading_percent": 105.9`, 1, 2, false},
		{studytest.Fill(net, "line", "max_loading_percent", math.NaN()), `, "max_vm_pu": 1.1`, 0, 0, nil},
	} {
		o := studytest.Run(t, AC, c.net, `"lines": [11]`+c.options)
		row, violations := table.Find(o.Tables, "res_outage"), table.Find(o.Tables, "res_violation")
		listed := len(slices.DeleteFunc(slices.Clone(violations.Floats("existing")), func(x float64) bool { return x == 1 }))
		if row.Floats("new_violation_count")[0] != c.fresh || float64(listed) != c.fresh || row.Floats("violation_count")[0] != c.total || o.Summary["secure"] != c.secure {
			t.Errorf("case %d: %v violations, %d listed as new; %v", i, row.Floats("violation_count"), listed, o.Summary)
		}
	}
}

func TestScreeningFindsTheWorstPairsAndStatesItsCoverage(t *testing.T) {
	net := studytest.Network(t, "case118")
	pairs := func(o *study.Outcome) (names []string) {
		outages := table.Find(o.Tables, "res_outage")
		loading, rows := outages.FloatsOr("max_loading_percent", 0), table.Sequence(outages.Len())
		slices.SortStableFunc(rows, func(a, b int) int { return int(math.Copysign(1, loading[b]-loading[a])) })
		for _, row := range rows {
			names = append(names, outages.Texts("name")[row])
		}
		return names
	}
	whole, screened := studytest.Run(t, DC, net, `"order": 2`), studytest.Run(t, DC, net, `"order": 2, "max_pairs": 1000`)
	found := pairs(screened)
	for _, name := range pairs(whole)[:200] {
		if !slices.Contains(found, name) {
			t.Errorf("screening misses %s", name)
		}
	}
	if s := screened.Summary; whole.Summary["coverage_percent"] != 100.0 || s["pair_count"] != 186*185/2 || s["outage_count"] != 1000 || s["secure"] == true || screened.Status != study.Partial {
		t.Errorf("screened: %v", s)
	}
}

func TestGroupsComeFromTheModelOrTheOptions(t *testing.T) {
	net := *studytest.Network(t, "case39")
	groups := table.New("group", []int{4, 4})
	copy(groups.Add("name", table.String).Texts, []string{"tower", "tower"})
	copy(groups.Add("element_type", table.String).Texts, []string{"line", "gen"})
	copy(groups.Add("element_index", table.JSON).Texts, []string{"[3,20]", "[2]"})
	net.Tables = append([]*table.Table{groups}, net.Tables...)
	o := studytest.Run(t, AC, &net, `"outages": "groups", "groups": [{"lines": [20, 3, 3], "gens": [2]}]`)
	outages := table.Find(o.Tables, "res_outage")
	if loss := outages.Floats("loss_mw"); fmt.Sprint(outages.Texts("name"), outages.Floats("element_index")) != "[tower 5] [4 5]" || !studytest.Near(loss[0], loss[1]) {
		t.Errorf("%v lose %v MW", outages.Texts("name"), loss)
	}
}

func TestRestorationEqualsClosingTheTieAlone(t *testing.T) {
	net := studytest.Network(t, "mv_oberrhein")
	o := studytest.Run(t, Restoration, net, `"outages": "lines", "max_loading_percent": 100, "min_vm_pu": 0.95`)
	choices := table.Find(o.Tables, "res_restoration")
	if o.Summary["interrupting_count"] != 175 || choices.Len() < 100 {
		t.Fatalf("%d choices; %v", choices.Len(), o.Summary)
	}
	for row, status := range choices.Texts("status") {
		tie, _ := net.Table("switch").Row(int(choices.Floats("tie_index")[row]))
		flow := studytest.Run(t, powerflow.AC, switchedOn(without(net, "line", choices.Floats("outage_index")[row]), "switch", "closed", tie), ``)
		if status != string(flow.Status) {
			t.Fatalf("row %d is %s, but %s alone", row, status, flow.Status)
		}
		if status == "succeeded" && (flow.Summary["unsupplied_bus_count"] != 0 || !studytest.Near(choices.Floats("min_vm_pu")[row], studytest.Extremes(flow)["min_vm_pu"])) {
			t.Fatalf("row %d differs from %v", row, flow.Summary)
		}
		if left := choices.Floats("violation_count"); choices.Floats("rank")[row] > 1 && left[row] < left[row-1] {
			t.Errorf("row %d leaves fewer violations than the tie ranked above it", row)
		}
	}
}

func TestProgressIsReportedAndCancellingStops(t *testing.T) {
	job, reports := studytest.Job(t, studytest.Network(t, "case118")), 0
	job.Threads = 1
	ctx, cancel := context.WithCancel(job.Context)
	defer cancel()
	job.Context, job.Progress = ctx, func(done, total int, _ string) {
		if reports++; done > 0 && total == 186 {
			cancel()
		}
	}
	if _, err := studytest.TryJob(AC, job, ``); !errors.Is(err, context.Canceled) || reports != 1 {
		t.Errorf("%v after %d reports", err, reports)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	job := studytest.Job(t, studytest.Network(t, "case9"))
	for options, want := range map[string]string{
		`"lines": [99]`: "no line 99", `"outages": "transformers"`: "no transformers", `"groups": [{}]`: "names no element", `"lines": [1], "order": 2`: "at least two",
	} {
		if _, err := studytest.TryJob(AC, job, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", options, err, want)
		}
	}
}

func TestDCCannotVouchForVoltageLimits(t *testing.T) {
	o, err := studytest.Try(t, DC, studytest.Network(t, "case6ww"), `"min_vm_pu": 1.2, "max_loading_percent": 500`)
	if err == nil || !strings.Contains(err.Error(), "no voltages") {
		t.Errorf("got %v, %v", o, err)
	}
}

func TestSecureIsNullWhenPartOfTheNetworkIsNotJudged(t *testing.T) {
	feeder := studytest.Network(t, "case33bw")
	for name, o := range map[string]*study.Outcome{
		"every outage is skipped": studytest.Run(t, AC, feeder, `"skip_islanding": true`),
		"buses are already dead":  studytest.Run(t, AC, without(feeder, "line", 5), `"lines": [10]`),
	} {
		if o.Summary["secure"] != nil {
			t.Errorf("%s, yet secure is %v", name, o.Summary["secure"])
		}
	}
}

func TestOutagesThatCutOffBusesAreSaidToCount(t *testing.T) {
	net := studytest.Network(t, "case39")
	for options, want := range map[string]bool{`"lines": [21]`: true, `"lines": [21], "skip_islanding": true`: false, `"lines": [3]`: false} {
		if said := fmt.Sprint(studytest.Run(t, AC, net, options).Assumptions); strings.Contains(said, "with what stays supplied: 1") != want {
			t.Errorf("%s: %s", options, said)
		}
	}
}

func TestOnePairIsChosenWhereEachSplitsTheNetwork(t *testing.T) {
	o := studytest.Run(t, DC, studytest.Network(t, "case9"), `"lines": [1, 2, 4], "order": 2, "max_pairs": 1`)
	if o.Summary["islanded_count"] != 1 || o.Summary["skipped_splitting_count"] != 2 {
		t.Errorf("%v", o.Summary)
	}
}
