package margin

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/study/studytest"
	"capstone/kernel/table"
)

func scaled(net *network.Network, factor float64) *network.Network {
	return studytest.Scale(net, factor, "load", "scaling")
}

func TestTheNoseIsWhereThePowerFlowEnds(t *testing.T) {
	zip := studytest.Fill(studytest.Network(t, "case14"), "load", "const_i_q_percent", 30)
	for name, net := range map[string]*network.Network{
		"meshed": studytest.Network(t, "case118"), "radial": studytest.Network(t, "mv_oberrhein"), "large": studytest.Network(t, "case1354pegase"),
		"past its nose": scaled(studytest.Network(t, "case9"), 3), "ZIP loads": zip,
	} {
		o := studytest.Run(t, Loadability, net, ``)
		nose := o.Summary["max_scaling"].(float64)
		below, above := studytest.Run(t, powerflow.AC, scaled(net, nose*0.9999), ``), studytest.Run(t, powerflow.AC, scaled(net, nose*1.0001), ``)
		if o.Status != study.Succeeded || !below.Status.Solved() || above.Status.Solved() {
			t.Errorf("%s: %s with the nose at %v; just below it is %s, and just above %s", name, o.Status, nose, below.Status, above.Status)
		}
		curve := table.Find(o.Tables, "res_pv_curve")
		if last := curve.Len() - 1; name != "ZIP loads" && (curve.Floats("stable")[last] != 0 || curve.Floats("scaling")[last] >= nose) {
			t.Errorf("%s: the curve does not turn back", name)
		}
	}
}

func TestAtItsHostingCapacityABusIsAtItsLimit(t *testing.T) {
	net := studytest.Network(t, "case33bw")
	buses := table.Find(studytest.Run(t, Hosting, net, `"kind": "load"`).Tables, "res_bus_hosting")
	for row, bus := range buses.Index {
		load := slices.Index(net.Table("load").Floats("bus"), float64(bus))
		more := studytest.Set(net, "load", "p_mw", load, net.Table("load").Floats("p_mw")[load]+buses.Floats("hosting_capacity_mw")[row])
		vm := table.Find(studytest.Run(t, powerflow.AC, more, ``).Tables, "res_bus").Floats("vm_pu")
		if got := vm[int(buses.Floats("limiting_element_index")[row])]; buses.Texts("limited_by")[row] != byVoltage || math.Abs(got-0.9) > 1e-7 {
			t.Errorf("bus %d is limited by %s, with %v p.u. at the limiting bus", bus, buses.Texts("limited_by")[row], got)
		}
	}
}

func TestHostingSaysWhatElseEndedTheSearch(t *testing.T) {
	net := studytest.Network(t, "case33bw")
	for options, want := range map[string]string{
		`"max_mw": 0.5`: byCeiling, `"kind": "load", "min_vm_pu": 0.1`: byNoSolution, `"max_voltage_change_percent": 1`: byVoltageChange,
	} {
		if s := studytest.Run(t, Hosting, net, `"buses": [17], `+options).Summary; s["limited_by"] != want || !(s["hosting_capacity_mw"].(float64) > 0) {
			t.Errorf("%s: %v, want %s", options, s, want)
		}
	}
}

func TestAnOverloadedBranchAllowsNoTransferOverIt(t *testing.T) {
	o := studytest.Run(t, Transfer, studytest.Network(t, "case39"), `"from_buses": [30], "to_buses": [3], "n_minus_one": true`)
	if o.Summary["transfer_capability_mw"] != 0.0 || !strings.Contains(fmt.Sprint(o.Assumptions), "past its limit before any transfer") {
		t.Errorf("%v; %v", o.Summary, o.Assumptions)
	}
}

func TestBadTransfersAreRefused(t *testing.T) {
	job := studytest.Job(t, studytest.Network(t, "mv_oberrhein"))
	for options, want := range map[string]string{
		`[39], "to_buses": [39]`: "in both", `[39], "to_buses": [319]`: "no path", `[39], "to_buses": [9999]`: "no bus 9999",
		`[39], "to_buses": [58], "method": "ac", "n_minus_one": true`: "needs the method dc",
		`[39], "to_buses": [58], "min_vm_pu": 0.99`:                   "need the method ac",
	} {
		if _, err := studytest.TryJob(Transfer, job, `"from_buses": `+options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", options, err, want)
		}
	}
}

func TestAWideLimitOfTheUsersOwnHolds(t *testing.T) {
	o := studytest.Run(t, Hosting, studytest.Network(t, "case33bw"), `"buses": [17], "kind": "load", "min_vm_pu": 0`)
	if o.Summary["limited_by"] != byNoSolution {
		t.Errorf("%v; %v", o.Summary, o.Assumptions)
	}
}
