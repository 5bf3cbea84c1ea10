package equivalent_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"capstone/authorities/grid/internal/equivalent"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study/studytest"
	"capstone/authorities/grid/protocol"
)

func settings(kind string, boundary, internal []int) protocol.EquivalentSettings {
	kind, wardType, _ := strings.Cut(kind, " ")
	return protocol.EquivalentSettings{BoundaryBuses: boundary, InternalBuses: internal,
		ReductionSettings: protocol.ReductionSettings{EquivalentType: kind, WardType: wardType, ReturnInternal: true, CalculateVoltageAngles: true}}
}

var kinds = []string{"ward", "ward ward_admittance", "xward", "rei"}

// voltageError compares two power flows at the buses that both networks have.
func voltageError(t *testing.T, whole, reduced *network.Network) (worst float64) {
	t.Helper()
	want := studytest.Table(t, studytest.Run(t, powerflow.AC, whole, ""), "res_bus")
	got := studytest.Table(t, studytest.Run(t, powerflow.AC, reduced, ""), "res_bus")
	for row, index := range got.Index {
		if at, ok := want.Row(index); ok {
			worst = max(worst, math.Abs(got.Floats("vm_pu")[row]-want.Floats("vm_pu")[at]))
		}
	}
	return worst
}

// ring returns the buses that are this many branches from a bus.
func ring(net *network.Network, centre, radius int) (buses []int) {
	distance := map[float64]int{float64(centre): 0}
	for step := range radius {
		buses = nil
		for name, fields := range map[string][]string{"line": nil, "trafo": nil, "trafo3w": nil, "impedance": nil, "switch": {"bus", "element"}} {
			t := net.Table(name)
			for row := range t.Index {
				var ends []float64
				for _, field := range append(fields, network.BusFields(name)...) {
					ends = append(ends, t.Floats(field)[row])
				}
				near := slices.ContainsFunc(ends, func(bus float64) bool { d, ok := distance[bus]; return ok && d == step })
				for _, bus := range ends {
					if _, seen := distance[bus]; near && !seen && (name != "switch" || t.Texts("et")[row] == "b") {
						distance[bus], buses = step+1, append(buses, int(bus))
					}
				}
			}
		}
	}
	slices.Sort(buses)
	return buses
}

func TestAnyCutKeepsTheVoltages(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, id := range strings.Fields("case14 case39 case118 case300 case1354pegase create_cigre_network_hv create_cigre_network_mv create_cigre_network_lv mv_oberrhein example_multivoltage") {
		net := studytest.Network(t, id)
		for _, kind := range slices.Repeat(kinds, 3) {
			centre := net.Table("bus").Index[random.IntN(net.Table("bus").Len())]
			cut := settings(kind, ring(net, centre, 1+random.IntN(2)), []int{centre})
			cut.ReturnInternal = random.IntN(4) > 0
			result, err := equivalent.Reduce(net, cut)
			if err != nil {
				t.Errorf("%s: %v: %v", id, cut, err)
			} else if off := voltageError(t, net, result.Net); !(off < 1e-6) || result.RemovedBusCount == 0 {
				t.Errorf("%s %+v: off by %v", id, cut, off)
			}
		}
	}
}

func TestAReducedNetworkCanBeReducedAgain(t *testing.T) {
	net := studytest.Network(t, "case118")
	for _, first := range kinds {
		for _, second := range kinds {
			once, err := equivalent.Reduce(net, settings(first, ring(net, 68, 3), []int{68}))
			if err != nil {
				t.Fatal(err)
			}
			twice, err := equivalent.Reduce(once.Net, settings(second, ring(net, 68, 1), []int{68}))
			if err != nil {
				t.Fatal(first, second, err)
			}
			if off := voltageError(t, net, twice.Net); !(off < 1e-6) || twice.Net.Table("bus").Len() >= once.Net.Table("bus").Len() {
				t.Errorf("%s then %s: off by %v", first, second, off)
			}
		}
	}
}

// Matching the boundary makes any equivalent exact as it stands, so its admittances show only after a change.
func TestEquivalentsFollowAnOutage(t *testing.T) {
	net, errors := studytest.Network(t, "case39"), map[string]float64{}
	lines := net.Table("line")
	outage := func(net *network.Network) *network.Network {
		row, _ := net.Table("line").Row(lines.Index[slices.Index(lines.Floats("from_bus"), 3)])
		return studytest.Set(net, "line", "in_service", row, 0)
	}
	for _, kind := range kinds {
		result, err := equivalent.Reduce(net, settings(kind, []int{2, 8, 14}, []int{3}))
		if err != nil {
			t.Fatal(err)
		}
		errors[kind] = voltageError(t, outage(net), outage(result.Net))
	}
	effect := voltageError(t, net, outage(net))
	if !(errors["xward"] < errors["ward"] && errors["rei"] < errors["ward"] && errors["xward"] < effect/10) {
		t.Errorf("the outage moves voltages by %v, and the errors are %v", effect, errors)
	}
}

func TestBadCutsAreRefused(t *testing.T) {
	net := studytest.Network(t, "case9")
	for want, cut := range map[string][2][]int{
		"there is no bus 77": {{77}, {0}}, "both internal and on the boundary": {{3}, {3}}, "cuts nothing off": {{4}, {0}},
	} {
		if _, err := equivalent.Reduce(net, settings("ward", cut[0], cut[1])); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
