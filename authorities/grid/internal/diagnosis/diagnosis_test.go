package diagnosis_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"capstone/authorities/grid/internal/diagnosis"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/study/studytest"
)

// mistake is one kind of wrong data, planted in a row of a table.
type mistake struct {
	name, table string
	plant       func(net *network.Network, row int) *network.Network
}

func scaled(name, table string, factor float64, fields ...string) mistake {
	return mistake{name, table, func(net *network.Network, row int) *network.Network {
		for _, field := range fields {
			x := net.Table(table).Floats(field)[row]
			if x == 0 && field == fields[0] {
				return nil
			}
			net = studytest.Set(net, table, field, row, factor*x)
		}
		return net
	}}
}

func set(name, table, field string, value float64) mistake {
	return mistake{name, table, func(net *network.Network, row int) *network.Network {
		return studytest.Set(net, table, field, row, value)
	}}
}

var mistakes = []mistake{
	scaled("load in kW", "load", 1000, "p_mw", "q_mvar"),
	scaled("reactive power in kvar", "load", 1000, "q_mvar"),
	scaled("generation in kW", "gen", 1000, "p_mw"),
	scaled("length in metres", "line", 1000, "length_km"),
	scaled("reactance in milliohms", "line", 1000, "x_ohm_per_km"),
	scaled("resistance in milliohms", "line", 1000, "r_ohm_per_km"),
	scaled("capacitance in pF", "line", 1000, "c_nf_per_km"),
	scaled("bus voltage in volts", "bus", 1000, "vn_kv"),
	scaled("winding voltage a tenth", "trafo", 0.1, "vn_lv_kv"),
	scaled("short-circuit voltage a hundredfold", "trafo", 100, "vk_percent"),
	scaled("set point in percent", "gen", 100, "vm_pu"),
	scaled("slack voltage in kV", "ext_grid", 110, "vm_pu"),
	scaled("shunt in kvar", "shunt", 1000, "q_mvar"),
	set("scaling in percent", "load", "scaling", 100),
	set("negative length", "line", "length_km", -2),
	set("line to no bus", "line", "to_bus", 99999),
	set("slack out of service", "ext_grid", "in_service", 0),
	{"swapped transformer", "trafo", func(net *network.Network, row int) *network.Network {
		t := net.Table("trafo")
		if t.Floats("vn_hv_kv")[row] < 1.5*t.Floats("vn_lv_kv")[row] {
			return nil
		}
		return studytest.Set(studytest.Set(net, "trafo", "hv_bus", row, t.Floats("lv_bus")[row]), "trafo", "lv_bus", row, t.Floats("hv_bus")[row])
	}},
}

func first(t *testing.T, net *network.Network) (kind string, index int, message string) {
	found := studytest.Table(t, studytest.Run(t, diagnosis.Operation, net, ""), "res_finding")
	if found.Len() == 0 {
		return "", 0, "nothing was found"
	}
	return found.Texts("element_kind")[0], int(found.Floats("element_index")[0]), found.Texts("message")[0]
}

// Some planted values stay plausible, such as a tiny capacitance a thousandfold, so a few misses are allowed.
func TestTheGuiltyElementRanksFirst(t *testing.T) {
	var nets []*network.Network
	ids := strings.Fields("case14 case30 case39 case118 case300 create_cigre_network_hv create_cigre_network_mv create_cigre_network_lv " +
		"mv_oberrhein example_multivoltage create_kerber_dorfnetz")
	for _, id := range ids {
		nets = append(nets, studytest.Network(t, id))
	}
	for _, m := range mistakes {
		random, hits, trials := rand.New(rand.NewPCG(1, 1)), 0, 0
		for i, net := range slices.Repeat(nets, 2) {
			rows := net.Table(m.table)
			if rows.Len() == 0 {
				continue
			}
			row := random.IntN(rows.Len())
			if net = m.plant(net, row); net == nil {
				continue
			}
			trials++
			if kind, index, message := first(t, net); kind == m.table && index == rows.Index[row] {
				hits++
			} else {
				t.Logf("%s in %s %s %d: first is %s %d: %s", m.name, ids[i%len(ids)], m.table, rows.Index[row], kind, index, message)
			}
		}
		if t.Logf("%s: %d of %d", m.name, hits, trials); trials == 0 || hits < trials*8/10 {
			t.Errorf("%s: first in only %d of %d trials", m.name, hits, trials)
		}
	}
}

func TestSwitchingAndVectorGroupMistakes(t *testing.T) {
	mv := studytest.Network(t, "create_cigre_network_mv")
	ring := studytest.Edit(mv, "switch", "closed", func(closed []float64) { copy(closed, slices.Repeat([]float64{1}, len(closed))) })
	for _, c := range []struct {
		net   *network.Network
		kind  string
		index int
	}{
		{studytest.Set(studytest.Network(t, "case14"), "trafo", "shift_degree", 1, 150), "trafo", 1},
		{studytest.Set(ring, "trafo", "shift_degree", 1, 150), "trafo", 1},
		{studytest.Set(studytest.Network(t, "case33bw"), "line", "in_service", 4, 0), "line", 4},
		{studytest.Set(mv, "switch", "closed", 6, 0), "switch", 6},
		{studytest.Set(studytest.Network(t, "case14"), "trafo", "tap_pos", 0, 30), "trafo", 0},
	} {
		if kind, index, message := first(t, c.net); kind != c.kind || index != c.index {
			t.Errorf("want %s %d first, got %s %d: %s", c.kind, c.index, kind, index, message)
		}
	}
}

func TestSoundNetworksRaiseNoAlarm(t *testing.T) {
	for _, id := range strings.Fields("case9 case14 case39 case33bw example_simple simple_four_bus_system create_cigre_network_lv mv_oberrhein create_kerber_dorfnetz") {
		if outcome := studytest.Run(t, diagnosis.Operation, studytest.Network(t, id), ""); outcome.Summary["finding_count"] != 0 {
			t.Errorf("%s: %v", id, studytest.Table(t, outcome, "res_finding").Texts("message"))
		}
	}
}

func TestADivergedFlowExplainsItself(t *testing.T) {
	flow, net := powerflow.AC.Around(diagnosis.Explained), studytest.Network(t, "case39")
	for _, c := range []struct {
		net            *network.Network
		options, cause string
	}{
		{studytest.Set(net, "load", "p_mw", 3, 522000), "", "load 3: "},
		{studytest.Scale(net, 3, "load", "p_mw", "q_mvar"), "", "solves only up to"},
		{net, `"max_iteration": 1`, "the options"},
	} {
		outcome := studytest.Run(t, flow, c.net, c.options)
		cause, _ := outcome.Summary["likely_cause"].(string)
		if outcome.Status != study.NonConverged || !strings.Contains(cause, c.cause) || outcome.Summary["solvable_loading_percent"] == nil || outcome.Summary["worst_mismatch_buses"] == nil {
			t.Errorf("want %q, got %v", c.cause, outcome.Summary)
		}
	}
}

func TestGeneralOverloadBlamesNoElement(t *testing.T) {
	for _, id := range strings.Fields("case9 case14 case30 case33bw case118 create_cigre_network_mv create_cigre_network_lv mv_oberrhein") {
		for _, factor := range []float64{5, 8, 15, 1000} {
			outcome := studytest.Run(t, diagnosis.Operation, studytest.Scale(studytest.Network(t, id), factor, "load", "p_mw", "q_mvar"), "")
			if cause, _ := outcome.Summary["likely_cause"].(string); outcome.Summary["converged"] == false && !strings.HasPrefix(cause, "the power flow solves only") {
				t.Errorf("%s with %v times the load: %s", id, factor, cause)
			}
		}
	}
}
