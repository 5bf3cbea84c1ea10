package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json"

	"capstone/kernel/evidence"
	"capstone/kernel/run"
	"capstone/validation/harness"
)

// Each folder of testdata/stored is a run that a release wrote. They never change.
func TestRunsOfEveryStoredFormatStillOpen(t *testing.T) {
	t.Parallel()
	runs, _ := filepath.Glob("testdata/stored/*")
	if len(runs) == 0 {
		t.Fatal("there is no stored run")
	}
	for _, stored := range runs {
		shell := harness.New(t)
		if err := os.CopyFS(shell.Path("run"), os.DirFS(stored)); err != nil {
			t.Fatal(err)
		}
		var report run.Report
		if shell.Run("capstone", "verify", "--json", "run").Exits(0).JSON(&report); report.Claims == 0 {
			t.Errorf("%s has no claims", stored)
		}
		// Each context of its workspace must give a network that solves.
		contexts, _ := filepath.Glob(shell.Path("run/domains/grid/evidence/contexts/*.json"))
		for _, context := range contexts {
			data, _ := os.ReadFile(context)
			arguments, _ := json.Marshal(map[string]any{"context_ref": evidence.NewRef("context", evidence.Sum(data))})
			shell.Stdin = fmt.Sprintf(`{"protocol":"grid-capability","protocol_version":"1.0","request_id":"1",
				"capability":"analysis.powerflow.ac.run","arguments":%s}`, arguments)
			shell.Run("gridctl", "request", "--workspace", "run/domains/grid").Exits(0).Says(`"ok":true`)
		}
		if len(contexts) < 2 {
			t.Errorf("%s needs a network and a revision of it", stored)
		}
	}
}

// Each folder of testdata/kept is a user's working folder as a release left it. They never change.
func TestWhatAReleaseKeptStillOpens(t *testing.T) {
	t.Parallel()
	folders, _ := filepath.Glob("testdata/kept/*")
	if len(folders) == 0 {
		t.Fatal("there is no kept folder")
	}
	for _, kept := range folders {
		shell := harness.New(t)
		if err := os.CopyFS(shell.Dir, os.DirFS(kept)); err != nil {
			t.Fatal(err)
		}
		shell.Run("capstone", "verify", "--recompute", "--app", "inventory", "runs/fuses").Exits(0)
		shell.Run("capstone", "verify", "fuses.zip", "--key", "sender.pub").Exits(0)
		// The catalog has 35 fuses, and the ledger added 20.
		shell.Run("capstone", "skills", "run", "--app", "inventory", "fuses").Exits(0).Says("55 each")
		shell.Run("capstone", "update", "--check").Exits(0).Says("rates is as it was pinned")
		shell.Run("capstone", "token", "list").Exits(0).Says("alice")
		shell.Run("capstone", "approve").Exits(0)
	}
}
