package estimation_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"capstone/authorities/grid/internal/estimation"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/study/studytest"
	"capstone/kernel/capability"
	"capstone/kernel/table"
)

type meter struct {
	Type        string  `json:"measurement_type"`
	ElementType string  `json:"element_type"`
	Element     int     `json:"element"`
	Side        string  `json:"side"`
	Value       float64 `json:"value"`
	StdDev      float64 `json:"std_dev"`
}

func simulated(t *testing.T, net *network.Network, seed int) []meter {
	return table.Records[meter](studytest.Table(t, studytest.Run(t, estimation.Estimate, net, `"simulate_seed": %d`, seed), "res_measurement_est"))
}

func metered(net *network.Network, meters []meter) *network.Network {
	out := *net
	out.Tables = append([]*table.Table{table.FromRecords("measurement", meters)}, net.Tables...)
	return &out
}

func TestOneGrossErrorIsIdentified(t *testing.T) {
	for _, id := range []string{"case14", "case57", "create_cigre_network_mv"} {
		net, identified, detected := studytest.Network(t, id), 0, 0
		// A measurement is redundant if at least a tenth of an error in it shows in its residual.
		var redundant []int
		sound := studytest.Table(t, studytest.Run(t, estimation.Chi2, net, `"simulate_seed": 0`), "res_measurement_est")
		for row, r := range sound.Floats("residual") {
			if math.Pow(r/sound.Floats("normalized_residual")[row]/sound.Floats("std_dev")[row], 2) > 0.1 {
				redundant = append(redundant, row)
			}
		}
		for seed := range 100 {
			random, meters := rand.New(rand.NewPCG(uint64(seed), 9)), simulated(t, net, seed)
			bad := redundant[random.IntN(len(redundant))]
			meters[bad].Value += math.Copysign(20*meters[bad].StdDev, random.NormFloat64())
			removed := studytest.Table(t, studytest.Run(t, estimation.RemoveBadData, metered(net, meters), ""), "res_removed_measurement")
			if removed.Len() > 0 && removed.Floats("measurement_index")[0] == float64(bad) {
				identified++
			}
			if studytest.Run(t, estimation.Chi2, metered(net, meters), "").Summary["bad_data_detected"] == true {
				detected++
			}
		}
		if t.Logf("%s: identified %d, detected %d", id, identified, detected); identified < 95 || detected < 90 {
			t.Errorf("%s: of 100 errors, %d were identified and %d detected", id, identified, detected)
		}
	}
}

// With sound data the squared normalised residuals average 1, and false alarms come at the stated rate.
func TestSoundDataHasItsStatistics(t *testing.T) {
	net := studytest.Network(t, "case30")
	for name, thin := range map[string]func(m meter) bool{
		"all meters": func(meter) bool { return false },
		"few meters": func(m meter) bool { return m.ElementType != "bus" && m.Element%3 > 0 || m.Element%7 == 3 },
	} {
		alarms, sum, count := 0, 0.0, 0.0
		for seed := range 200 {
			outcome := studytest.Run(t, estimation.Chi2, metered(net, slices.DeleteFunc(simulated(t, net, seed), thin)), "")
			if outcome.Summary["bad_data_detected"] == true {
				alarms++
			}
			for _, r := range studytest.Table(t, outcome, "res_measurement_est").Floats("normalized_residual") {
				if !math.IsNaN(r) {
					sum, count = sum+r*r, count+1
				}
			}
		}
		if alarms < 3 || alarms > 20 || !(math.Abs(sum/count-1) < 0.05) {
			t.Errorf("%s: %d alarms in 200, and a mean square of %v", name, alarms, sum/count)
		}
	}
}

// Whatever is left of exact measurements, the estimate is the power flow, or the buses that it cannot know are named.
func TestThinnedMeasurementsAreExactOrRefused(t *testing.T) {
	net := studytest.Network(t, "case39")
	flow := studytest.Run(t, powerflow.AC, net, "")
	exact := simulated(t, net, 0)
	for i := range exact {
		m := &exact[i]
		column := strings.ReplaceAll(m.Type+"_"+m.Side+map[string]string{"p": "_mw", "q": "_mvar"}[m.Type], "__", "_")
		if m.Type == "v" {
			column = "vm_pu"
		}
		m.Value = studytest.Table(t, flow, "res_"+m.ElementType).Floats(column)[m.Element]
	}
	solved, refused := 0, 0
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 3))
		gone := map[meter]bool{}
		thinned := metered(net, slices.DeleteFunc(slices.Clone(exact), func(m meter) bool {
			place := meter{ElementType: m.ElementType, Element: m.Element}
			if _, decided := gone[place]; !decided {
				gone[place] = random.Float64() < 0.35
			}
			return gone[place]
		}))
		outcome, err := studytest.Try(t, estimation.Estimate, thinned, `"zero_injection": %q`, []string{"aux_bus", "no_inj_bus"}[seed%2])
		if fault, ok := errors.AsType[*capability.Fault](err); ok && fault.Details["unobservable_buses"] != nil {
			refused++
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		solved++
		for row, va := range studytest.Table(t, outcome, "res_bus_est").Floats("va_degree") {
			if want := flow.Tables[0].Floats("va_degree")[row]; !(math.Abs(va-want) < 1e-5) {
				t.Fatalf("seed %d: bus %d is at %v°, want %v°", seed, row, va, want)
			}
		}
	}
	if solved < 20 || refused < 20 {
		t.Errorf("%d solved and %d refused: the trials do not cover both", solved, refused)
	}
}

func TestUnobservableBusesAreNamed(t *testing.T) {
	// Buses 16 and 17 end a feeder: bus 15, then line 15, bus 16, line 16, bus 17.
	net := studytest.Network(t, "case33bw")
	meters := slices.DeleteFunc(simulated(t, net, 1), func(m meter) bool {
		return m.Element >= 15 && m.Element <= 17 && m.ElementType == "bus" && m.Type != "v" || m.ElementType == "line" && m.Element == 15 || m.Type == "v" && m.Element > 0
	})
	outcome := studytest.Run(t, estimation.Observability, metered(net, meters), "")
	if got := studytest.Table(t, outcome, "res_unobservable_bus").Floats("bus_index"); !slices.Equal(got, []float64{16, 17}) {
		t.Errorf("got buses %v", got)
	}
	if outcome = studytest.Run(t, estimation.Estimate, metered(net, meters), `"zero_injection": [15]`); outcome.Status != study.Succeeded {
		t.Fatal(outcome.Summary)
	}
	if p := studytest.Table(t, outcome, "res_bus_est").Floats("p_mw")[15]; math.Abs(p) > 1e-9 {
		t.Errorf("the constraint leaves %v MW", p)
	}
}

func TestHuberResistsAGrossError(t *testing.T) {
	net := studytest.Network(t, "case14")
	meters := simulated(t, net, 2)
	vm := func(options string) float64 {
		return studytest.Table(t, studytest.Run(t, estimation.Estimate, metered(net, meters), options), "res_bus_est").Floats("vm_pu")[0]
	}
	clean := vm("")
	meters[0].Value += 0.3
	if plain, robust := vm("")-clean, vm(`"algorithm": "irwls", "estimator": "huber"`)-clean; !(math.Abs(robust) < math.Abs(plain)/10) {
		t.Errorf("the error moves least squares by %v and Huber's estimate by %v", plain, robust)
	}
}

func TestBadMeasurementsAreRefusedByField(t *testing.T) {
	net := studytest.Network(t, "case9")
	for want, m := range map[string]meter{
		"measurement 0 element: there is no line 40": {"p", "line", 40, "from", 1, 1},
		"measurement 0 side":                         {"p", "line", 1, "hv", 1, 1},
		"measurement 0 std_dev":                      {"v", "bus", 1, "", 1, 0},
		"measurement 0 value: 345":                   {"v", "bus", 1, "", 345, 1},
		"measurement 0 measurement_type":             {"i", "bus", 1, "", 1, 1},
		"measurement 0 element_type":                 {"p", "load", 1, "", 1, 1},
	} {
		if _, err := studytest.Try(t, estimation.Estimate, metered(net, []meter{m}), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Several removals from one estimate must be those that a fresh estimate after each would give.
func TestRemovalsInABatchEqualThoseOneByOne(t *testing.T) {
	net := studytest.Network(t, "case57")
	for name, thin := range map[string]func(m meter) bool{
		"all meters": func(meter) bool { return false },
		"few meters": func(m meter) bool { return m.ElementType != "bus" && m.Element%2 > 0 || m.Element == 20 },
	} {
		meters := slices.DeleteFunc(simulated(t, net, 5), thin)
		for i := 3; i < len(meters); i += 25 {
			meters[i].Value += 8 * meters[i].StdDev
		}
		removed := studytest.Table(t, studytest.Run(t, estimation.RemoveBadData, metered(net, meters), ""), "res_removed_measurement")
		if removed.Len() < 5 {
			t.Fatalf("%s: only %d were removed", name, removed.Len())
		}
		for row, m := range table.Records[meter](removed) {
			fresh := studytest.Run(t, estimation.Chi2, metered(net, meters), "").Summary["max_normalized_residual"].(float64)
			if got := removed.Floats("normalized_residual")[row]; math.Abs(got/fresh-1) > 0.01 {
				t.Errorf("%s: removal %d had a residual of %v, and a fresh estimate has %v", name, row, got, fresh)
			}
			meters = slices.DeleteFunc(meters, func(other meter) bool { return other == m })
		}
	}
}

// Its lines are so short that variances from the normal equations would be rounding error.
func TestResidualsOfAStiffNetworkWithGaps(t *testing.T) {
	net := studytest.Network(t, "ieee_european_lv_asymmetric")
	meters := slices.DeleteFunc(simulated(t, net, 1), func(m meter) bool {
		return m.ElementType == "bus" && m.Element%100 == 50 || m.ElementType == "line" && int(net.Table("line").Floats("to_bus")[m.Element])%100 == 50
	})
	outcome := studytest.Run(t, estimation.Chi2, metered(net, meters), "")
	if worst := outcome.Summary["max_normalized_residual"].(float64); worst > 4.5 || outcome.Summary["critical_measurement_count"].(int) > 50 {
		t.Errorf("sound data gives %v", outcome.Summary)
	}
}

func TestAnEstimateSaysWhenBadDataBendsIt(t *testing.T) {
	net := studytest.Network(t, "case14")
	meters := simulated(t, net, 1)
	for _, bad := range []bool{false, true} {
		if bad {
			meters[0].Value += 30 * meters[0].StdDev
		}
		notes := studytest.Run(t, estimation.Estimate, metered(net, meters), "").Assumptions
		if strings.Contains(strings.Join(notes, "\n"), "not reliable") != bad {
			t.Errorf("with bad data %v: %q", bad, notes)
		}
	}
}

func TestEnoughMeasurementsByCountCanLeaveABusUnobservable(t *testing.T) {
	net := studytest.Network(t, "case33bw")
	meters := slices.DeleteFunc(simulated(t, net, 1), func(m meter) bool {
		return m.Element >= 16 && m.Element <= 17 && (m.ElementType == "bus" || m.Element == 16)
	})
	_, err := studytest.Try(t, estimation.Estimate, metered(net, meters), "")
	fault, _ := errors.AsType[*capability.Fault](err)
	if len(meters) < 2*2*33 || fault == nil || fmt.Sprint(fault.Details["unobservable_buses"]) != "[17]" {
		t.Errorf("%d measurements gave %v", len(meters), err)
	}
}

func TestRemovingBadDataNeverLosesABus(t *testing.T) {
	// At bus 17 a flow and a current contradict each other, and only the flow fixes the angle.
	net := studytest.Network(t, "case33bw")
	meters := slices.DeleteFunc(simulated(t, net, 1), func(m meter) bool {
		return m.ElementType == "bus" && m.Type == "p" && (m.Element == 16 || m.Element == 17)
	})
	flow := slices.IndexFunc(meters, func(m meter) bool { return m.ElementType == "line" && m.Type == "p" && m.Element == 16 })
	meters[flow].Value *= 1.5
	current := studytest.Table(t, studytest.Run(t, powerflow.AC, net, ""), "res_line").Floats("i_from_ka")[16]
	for range 2 {
		meters = append(meters, meter{"i", "line", 16, "from", current, current / 100})
	}
	outcome := studytest.Run(t, estimation.RemoveBadData, metered(net, meters), "")
	if said := strings.Join(outcome.Assumptions, "\n"); outcome.Status != study.Partial || !strings.Contains(said, "bus 17 would be unobservable") {
		t.Errorf("%s: %s", outcome.Status, said)
	}
}
