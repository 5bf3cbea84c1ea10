package edit_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/edit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study/studytest"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

var samples = []string{
	`{"operation":"scale","kind":"load","selector":{"where":{}},"fields":["p_mw","q_mvar"],"factor":1.1}`,
	`{"operation":"scale","kind":"sgen","selector":{"where":{}},"fields":["p_mw"],"factor":-0.0}`,
	`{"operation":"shift","kind":"line","selector":{"indices":[3,1]},"fields":["parallel"],"amount":1}`,
	`{"operation":"set","kind":"bus","selector":{"where":{"vn_kv":110}},"values":{"zone":3,"min_vm_pu":0.9}}`,
	`{"operation":"set","kind":"bus","selector":{"indices":[2]},"values":{"zone":"east","name":null}}`,
	`{"operation":"set","kind":"line","selector":{"indices":[9]},"values":{"std_type":"NAYY 4x50 SE"}}`,
	`{"operation":"switch_state","kind":"switch","selector":{"where":{"et":"l"}},"closed":false}`,
	`{"operation":"drop","kind":"bus","selector":{"sort":{"field":"index","direction":"descending"},"limit":1}}`,
	`{"operation":"drop","kind":"load","selector":{"sort":{"field":"p_mw"},"limit":1}}`,
	`{"operation":"create","id":"a","creator":"bus","arguments":{"vn_kv":20,"geodata":[1,2],"max_vm_pu":1.1}}`,
	`{"operation":"create","id":"b","creator":"loads","arguments":{"buses":[1,2],"p_mw":[1e-7,0.1],"controllable":true}}`,
	`{"operation":"create","id":"c","creator":"pwl_cost","arguments":{"element":0,"et":"gen","points":[[0,1e21,0.5]]}}`,
	`{"operation":"create","id":"d","creator":"protection_fuse","arguments":{"switch_index":0,"fuse_type":"HV 100A"}}`,
	`{"operation":"create","id":"e","creator":"group_from_dict","arguments":{"elements_dict":{"bus":[0,54],"line":[1]}}}`,
	`{"operation":"define_case","case":"high_load","scaling":{"load":1.2,"gen":0.5}}`,
	`{"operation":"apply_case","case":"high_load"}`,
}

// derive checks that the parent stays as it was, and that the stored edits give the child again, bit for bit.
func derive(t *testing.T, parent *network.Network, patches []protocol.Patch) (*network.Network, error) {
	before := parent.Encode()
	r, err := edit.Derive(dataset.Model{Net: parent}, "", patches)
	if !bytes.Equal(before, parent.Encode()) {
		t.Fatalf("%+v changed the parent", patches)
	}
	if err != nil {
		return nil, err
	}
	var edits []edit.Edit
	stored, _ := evidence.Canonical(r.Edits)
	if err := json.Unmarshal(stored, &edits); err != nil {
		t.Fatal(err)
	}
	if again, err := edit.Replay(parent, edits); err != nil || !bytes.Equal(again.Encode(), r.Net.Encode()) {
		t.Fatalf("replaying %s gives another network: %v", stored, err)
	}
	return r.Net, nil
}

func TestRevisionsReplayAndNeverDisturbEachOther(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	nets := []*network.Network{studytest.Network(t, "example_multivoltage")}
	encoded, applied := [][]byte{nets[0].Encode()}, map[int]bool{}
	for range 300 {
		picks := random.Perm(len(samples))[:1+random.IntN(3)]
		patches := make([]protocol.Patch, len(picks))
		for i, pick := range picks {
			if err := json.Unmarshal([]byte(samples[pick]), &patches[i]); err != nil {
				t.Fatal(err)
			}
		}
		if net, err := derive(t, nets[random.IntN(len(nets))], patches); err == nil {
			nets, encoded, applied[picks[0]] = append(nets, net), append(encoded, net.Encode()), true
		}
	}
	for i, net := range nets {
		if !bytes.Equal(net.Encode(), encoded[i]) {
			t.Fatalf("revision %d was changed by a later one", i)
		}
	}
	for i, sample := range samples {
		if !applied[i] {
			t.Errorf("%s never applied", sample)
		}
	}
}

func FuzzDerive(f *testing.F) {
	for i, sample := range samples {
		f.Add("[" + sample + "," + samples[(i+9)%len(samples)] + "]")
	}
	parent := studytest.Network(f, "example_multivoltage")
	f.Fuzz(func(t *testing.T, text string) {
		var patches []protocol.Patch
		if json.Unmarshal([]byte(text), &patches) == nil {
			_, _ = derive(t, parent, patches)
		}
	})
}

func TestAGeneratorOutlivesTheBusThatItRegulates(t *testing.T) {
	net := studytest.Set(studytest.Network(t, "case9"), "gen", network.RegulatedBus, 0, 4)
	raise := protocol.Patch{Operation: protocol.Set, Kind: "gen", Selector: &protocol.Selector{Indices: []int{0}}, Values: map[string]any{"vm_pu": 1.02}}
	if _, err := derive(t, net, []protocol.Patch{raise}); err == nil || !strings.Contains(err.Error(), "change regulated_vm_pu") {
		t.Errorf("a set point that changes nothing gives %v", err)
	}
	net.Tables = append([]*table.Table{table.New(network.StartTable, []int{3, 4})}, slices.DeleteFunc(net.Tables, func(t *table.Table) bool { return t.Name == network.StartTable })...)
	child, err := derive(t, net, []protocol.Patch{{Operation: protocol.Drop, Kind: "bus", Selector: &protocol.Selector{Indices: []int{4}}}})
	if err != nil {
		t.Fatal(err)
	}
	if left := child.Table(network.StartTable).Index; !slices.Equal(left, []int{3}) {
		t.Errorf("the buses %v have a stored voltage", left)
	}
	if regulated := child.Table("gen").Floats(network.RegulatedBus); len(regulated) != 2 || !math.IsNaN(regulated[0]) {
		t.Errorf("the generators left regulate the buses %v", regulated)
	}
}
