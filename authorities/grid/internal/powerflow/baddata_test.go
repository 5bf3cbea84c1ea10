package powerflow_test

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"capstone/authorities/grid/internal/formats"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
)

func places(t *testing.T, err error) (found []string) {
	t.Helper()
	problems, ok := errors.AsType[network.Problems](err)
	if !ok {
		t.Fatalf("the error is %v", err)
	}
	for _, p := range problems {
		found = append(found, fmt.Sprint(p.Table, " ", p.Index, " ", p.Field))
	}
	return found
}

func TestAllBadDataIsReportedTogether(t *testing.T) {
	nan := math.NaN()
	_, err := attempt(t, powerflow.AC, twoBuses(nan, map[string]rows{
		"line": {
			"from_bus": {0, 0, 0, 0, 0}, "to_bus": {7, 1, 1, 1, 1}, "length_km": {1, 1, -1, 1, nan}, "r_ohm_per_km": {1, 0, 1, -1, 1},
			"x_ohm_per_km": {1, 0, 1, 0.1, 1}, "c_nf_per_km": {0, 0, 0, 0, 0}, "max_i_ka": {1, 1, 0, 1, 1}, "in_service": {0, 1, 1, 1, 0},
		},
		"trafo": {
			"hv_bus": {0}, "lv_bus": {1}, "sn_mva": {0}, "vn_hv_kv": {1}, "vn_lv_kv": {1}, "vk_percent": {4}, "vkr_percent": {5},
			"tap_side": {"top"}, "tap_pos": {12}, "tap_min": {-9}, "tap_max": {9},
		},
		"switch": {"bus": {0, 1}, "element": {9, 0}, "et": {"t", "l"}},
		"gen":    {"bus": {1}, "p_mw": {0}, "vm_pu": {1}, "min_q_mvar": {5}, "max_q_mvar": {-5}, "scaling": {"half"}},
	}), `{}`)
	want := []string{
		"line 0 to_bus", "line 1 x_ohm_per_km", "line 2 length_km", "line 2 max_i_ka", "line 3 r_ohm_per_km",
		"trafo 0 sn_mva", "trafo 0 vk_percent", "trafo 0 tap_side", "trafo 0 tap_pos",
		"switch 0 element", "switch 1 bus", "load 0 p_mw", "gen 0 scaling", "gen 0 min_q_mvar",
	}
	if got := places(t, err); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestWhatIsNotModelledIsRefusedByName(t *testing.T) {
	net := twoBuses(0.1, map[string]rows{"vsc": {"in_service": {0, 1}}, "gen": {"bus": {0}, "p_mw": {0}, "vm_pu": {1.02}}})
	_, err := attempt(t, powerflow.DC, net, `{}`)
	if got, want := places(t, err), []string{"vsc 1 ", "gen 0 vm_pu"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	net = twoBuses(0.1, map[string]rows{"controller": {"object": {`{"_class":"ConstControl","_object":"{}"}`}}})
	_, err = attempt(t, powerflow.AC, net, `{"run_control":true}`)
	if got := places(t, err); !slices.Equal(got, []string{"controller 0 object"}) {
		t.Errorf("got %q", got)
	}
}

func mixedNetworks(t *testing.T) (nets []*network.Network) {
	paths, _ := filepath.Glob("../../../../validation/reference/cases/powerflow.ac/random-*/network.json.gz")
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		reader, err := gzip.NewReader(file)
		if err != nil {
			t.Fatal(err)
		}
		data, readErr := io.ReadAll(reader)
		net, err := formats.Open(fstest.MapFS{"network.json": {Data: data}}, "network.json")
		if err := errors.Join(readErr, err, file.Close()); err != nil {
			t.Fatal(err)
		}
		nets = append(nets, net)
	}
	if len(nets) == 0 {
		t.Fatal("there are no mixed networks")
	}
	return nets
}

// Whatever one cell holds, a study is refused, fails, or gives finite powers.
func TestNoCellCausesACrashOrAHollowSuccess(t *testing.T) {
	random, nets := rand.New(rand.NewPCG(1, 2)), mixedNetworks(t)
	values := []float64{math.NaN(), math.Inf(1), 0, -1, 1, 2.5, 1e9, -1e-12}
	options := []string{`{}`, `{"enforce_q_lims":true,"release_q_lims":true}`, `{"distributed_slack":true}`, `{"run_control":true,"auto_taps":true,"tdpf":true}`}
	for done := 0; done < 4000; {
		net := nets[random.IntN(len(nets))]
		owner := net.Tables[random.IntN(len(net.Tables))]
		if owner.Len() == 0 {
			continue
		}
		c, row := owner.Columns[random.IntN(len(owner.Columns))], random.IntN(owner.Len())
		if c.Type.IsText() {
			continue
		}
		done++
		before := c.Floats[row]
		c.Floats[row] = values[random.IntN(len(values))]
		for operation, with := range map[*study.Operation]string{&powerflow.AC: options[done%len(options)], &powerflow.DC: `{}`} {
			outcome, err := attempt(t, *operation, net, with)
			if err != nil || !outcome.Status.Solved() {
				continue
			}
			for _, p := range slices.Concat(column(t, outcome, "res_bus", "p_mw"), column(t, outcome, "res_line", "p_from_mw")) {
				if math.IsNaN(p - p) {
					t.Fatalf("%s %s succeeds with a power of %v when %s %d %s is %v", operation.ID, with, p, owner.Name, row, c.Name, c.Floats[row])
				}
			}
		}
		c.Floats[row] = before
	}
}

func TestADCFlowNamesALineWithNoReactance(t *testing.T) {
	net := twoBuses(0.1, map[string]rows{"line": {"from_bus": {0}, "to_bus": {1}, "length_km": {1}, "r_ohm_per_km": {0.1}, "x_ohm_per_km": {0}, "c_nf_per_km": {0}}})
	_, err := attempt(t, powerflow.DC, net, `{}`)
	if got := places(t, err); !slices.Equal(got, []string{"line 0 x_ohm_per_km"}) {
		t.Errorf("got %q", got)
	}
}
