package e2e

import (
	"path/filepath"
	"slices"
	"testing"

	"capstone/validation/harness"
)

func writeFeeder(shell *harness.Shell, folder, loadMW string) {
	shell.Write(folder+"/bus.csv", "name,vn_kv\nA,20\nB,20\n")
	shell.Write(folder+"/ext_grid.csv", "bus\nA\n")
	shell.Write(folder+"/line.csv", "from_bus,to_bus,length_km,r_ohm_per_km,x_ohm_per_km,c_nf_per_km,max_i_ka\nA,B,2,0.2,0.1,0,0.3\n")
	shell.Write(folder+"/LOAD.CSV", "bus,p_mw\nB,"+loadMW+"\n")
}

func TestOnlyAFoldersDataEntersARun(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	writeFeeder(shell, ".", "2")
	for _, private := range []string{".env", ".token.json", ".capstone/keys/trusted.json", "contract.pdf", "notes/key.pem"} {
		shell.Write(private, "private")
	}
	for _, id := range []string{"first", "second"} { // the folder holds the runs too
		wantIn(t, shell.Ask(id, "What is the total load?", "--network", ".").Answer, "2 MW")
		var taken []string
		for _, file := range shell.Files("runs/" + id + "/domains/grid/inputs") {
			taken = append(taken, filepath.Base(file))
		}
		if slices.Sort(taken); !slices.Equal(taken, []string{"LOAD.CSV", "bus.csv", "ext_grid.csv", "line.csv"}) {
			t.Errorf("the %s run took %v", id, taken)
		}
	}
	shell.Run("capstone", "ask", "--file", "notes", "What is the total load?").Exits(1).Says("notes", "no file of a type that is read")
	shell.Run("capstone", "ask", "--app", "inventory", "--file", "notes", "How many items are there?").Exits(1).Says("reads only files")
}

func TestTwoInputsCannotShareAName(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	writeFeeder(shell, "summer/net", "2")
	writeFeeder(shell, "winter/net", "3")
	shell.Run("capstone", "ask", "--file", "summer/net", "--file", "winter/net", "What is the total load?").Exits(1).Says("winter/net", "another input is named net")
	shell.Run("capstone", "ask", "--file", "winter/net", "--file", "./winter/net/", "--run-id", "w", "What is the total load?").Exits(0).Says("3 MW")
	shell.Run("capstone", "export", "w").Exits(0).Says("files of yours: net/LOAD.CSV, net/bus.csv")
}
