package e2e

import (
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"capstone/validation/harness"
)

func TestAnswersFromAFileOutliveIt(t *testing.T) {
	raw, err := os.ReadFile("../../authorities/grid/internal/formats/testdata/valley.raw")
	if err != nil {
		t.Fatal(err)
	}
	shell := harness.New(t)
	file := shell.Write("valley.raw", string(raw))
	turn := shell.Ask("q", "What is the voltage at bus 300?", "--network", file)
	if vm, _ := turn.Claims[0].Value.(float64); math.Abs(vm-1.01382311) > 1e-7 { // pypowsybl 1.18.0
		t.Errorf("the answer is %q", turn.Answer)
	}
	if !strings.Contains(turn.Answer, "MILL") || !strings.Contains(turn.Answer, "switched shunts stay as they were saved") {
		t.Errorf("the answer lacks the bus's name or the import's warning: %q", turn.Answer)
	}
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	shell.Run("capstone", "verify", "--recompute", filepath.Join("runs", "q")).Exits(0)
	digest := fmt.Sprintf("%x", sha256.Sum256(raw))
	for _, name := range shell.Files("runs/q/domains") {
		if strings.Contains(shell.Read("runs/q/domains", name), digest) {
			return
		}
	}
	t.Error("the evidence does not hold the file's hash")
}

func TestTemplateInspectAndConvert(t *testing.T) {
	shell := harness.New(t)
	for _, name := range []string{"feeder.xlsx", "feeder"} {
		shell.Run("gridctl", "template", name).Exits(0)
		shell.Run("gridctl", "inspect", name).Exits(0).Says("Example feeder", "4 MW")
		shell.Run("gridctl", "template", name).Exits(1)
	}
	shell.Run("gridctl", "convert", "feeder.xlsx", "feeder.raw").Exits(0)
	shell.Run("gridctl", "convert", "case9", "feeder.raw").Exits(1).Says("is not replaced")
	shell.Run("gridctl", "convert", "case9", "feeder.pfd").Exits(2)
	shell.Write("list.con", "CONTINGENCY 'FARM'\nOPEN LINE FROM BUS 3 TO BUS 4\nEND\n")
	shell.Run("gridctl", "run", "contingency.ac", "feeder.raw", "--option", "outages_file=list.con").Exits(0).Says("FARM", "islanded")
	shell.Run("gridctl", "run", "contingency.ac", "feeder", "--format", "csv").Exits(0).Says("The study is partial")
	shell.Run("gridctl", "run", "contingency.ac", "case9", "--option", "lines=1", "--option", "lines=2").Exits(2).Says("lines is given twice")
	shell.Run("gridctl", "template", "ieee14").Exits(0)
	shell.Run("gridctl", "inspect", "ieee14").Exits(1).Says("./ieee14 or pandapower.networks.case14")
	shell.Run("gridctl", "inspect", "./ieee14").Exits(0).Says("Example feeder")
	shell.Write("feeder/ext_grid.csv", "bus,in_service\nGrid,no\n")
	shell.Run("gridctl", "inspect", "feeder").Exits(1).Says("no external grid")
}
