package sensitivity

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/study/studytest"
	"capstone/kernel/table"
)

func TestOutageFactorsPredictTheDCFlow(t *testing.T) {
	net := studytest.Network(t, "case89pegase")
	flows := func(net *network.Network) []float64 {
		return table.Find(studytest.Run(t, powerflow.DC, net, ``).Tables, "res_line").Floats("p_from_mw")
	}
	factors, before := studytest.Run(t, LODF, net, `"lines": [3, 40]`).Tables[0], flows(net)
	for row, kind := range factors.Texts("outage_kind") {
		if line, lost := int(factors.Floats("element_index")[row]), factors.Floats("outage_index")[row]; kind == "line" {
			if got, want := before[line]+factors.Floats("lodf")[row]*before[int(lost)], flows(studytest.Set(net, "line", "in_service", int(lost), 0))[line]; !studytest.Near(got, want) {
				t.Errorf("line %d without line %v: %v MW, want %v", line, lost, got, want)
			}
		}
	}
}

func TestABridgeHasNoOutageFactors(t *testing.T) {
	o := studytest.Run(t, LODF, studytest.Network(t, "case39"), `"outage_lines": [21]`)
	if o.Status != study.Partial || o.Summary["islanding_count"] != 1 || o.Summary["lodf"] != nil || o.Tables[0].Len() != 0 {
		t.Errorf("%s: %v", o.Status, o.Summary)
	}
}

func TestTooManyFactorsAreRefusedAndAThresholdHelps(t *testing.T) {
	job := studytest.Job(t, studytest.Network(t, "case2869pegase"))
	if _, err := studytest.TryJob(PTDF, job, ``); err == nil || !strings.Contains(err.Error(), "threshold") {
		t.Errorf("13 million factors: %v", err)
	}
	if o := studytest.Run(t, PTDF, job.Net, `"threshold": 0.5`); studytest.Extreme(o, -1, "abs_ptdf", "res_ptdf") < 0.5 || o.Tables[0].Len() == 0 {
		t.Errorf("with a threshold: %v", o.Summary)
	}
}

// The inverse's diagonal and a substitution for one bus are separate routes to the same factors.
func TestOwnVoltageSensitivitiesMatchThoseOfOneInjection(t *testing.T) {
	net := studytest.Network(t, "case300")
	own := studytest.Run(t, Voltage, net, ``).Tables[0]
	for row, bus := range own.Floats("bus") {
		one := studytest.Run(t, Voltage, net, fmt.Sprintf(`"buses": [%v], "injection_buses": [%[1]v]`, bus)).Tables[0]
		for _, column := range []string{"dvm_dp_pu_per_mw", "dvm_dq_pu_per_mvar"} {
			if got, want := own.Floats(column)[row], one.Floats(column)[0]; !(math.Abs(got-want) <= 1e-9*math.Abs(want)+1e-15) {
				t.Errorf("%s at bus %v is %v, want %v", column, bus, got, want)
			}
		}
	}
}

func TestABranchThatIsOpenAtOneEndSplitsNothing(t *testing.T) {
	o := studytest.Run(t, LODF, studytest.Network(t, "create_cigre_network_mv"), `"outage_lines": [14]`)
	if o.Status != study.Succeeded || o.Summary["islanding_count"] != 0 || !strings.Contains(fmt.Sprint(o.Assumptions), "no flow to shift: 1") {
		t.Errorf("%s: %v; %v", o.Status, o.Summary, o.Assumptions)
	}
}

func TestPowerIsTakenOnlyInItsOwnIsland(t *testing.T) {
	net := studytest.Network(t, "mv_oberrhein")
	if _, err := studytest.Try(t, PTDF, net, `"buses": [39], "to_bus": 319`); err == nil || !strings.Contains(err.Error(), "no path joins bus 39 to bus 319") {
		t.Errorf("across islands: %v", err)
	}
	const island = 109 // buses, by pandapower 3.4.0's topology.connected_component
	if o := studytest.Run(t, PTDF, net, `"trafos": [114], "to_bus": 319`); o.Summary["factor_count"] != island {
		t.Errorf("%v factors, want %d", o.Summary["factor_count"], island)
	}
}
