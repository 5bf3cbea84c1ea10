package packs

import (
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"capstone/kernel/gate"
	"capstone/validation/harness"
)

// newShell keeps what a failed gate leaves inside the test's own folder.
func newShell(t *testing.T) *harness.Shell {
	shell := harness.New(t)
	shell.Env = append(shell.Env, "TMPDIR="+t.TempDir())
	return shell
}

func TestTheShippedPacksConform(t *testing.T) {
	t.Parallel()
	newShell(t).Run("capstone", "conformance", "grid-inventory").Exits(0).Says("24 passed, 0 failed, 0 skipped")
}

func TestEachBrokenPackFailsItsOwnCheck(t *testing.T) {
	for fault, want := range map[string][]string{
		"":              nil,
		"newer":         {"starts"},
		"undescribed":   {"contracts"},
		"open-schema":   {"closed schemas", "errors"},
		"outside":       {"example calls"},
		"breaks":        {"example calls"},
		"fragile":       {"errors", "cancellation", "clean exit"},
		"dangling":      {"evidence lineage"},
		"stray":         {"evidence lineage"},
		"remembers":     {"context reuse"},
		"clock":         {"replay"},
		"uncancellable": {"cancellation"},
		"eager":         {"planner"},
		"unclean":       {"clean exit"},
		"leaks":         {"credential isolation"},
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			shell := newShell(t)
			if fault == "eager" {
				shell.Env = append(shell.Env, "PACK_FAULT=answers-anything")
			}
			var report gate.Report
			shell.Run("capstone", "conformance", "--json", writeProfile(shell, binding(t, "probe", fault))).Exits(min(len(want), 1)).JSON(&report)
			var failed []string
			for _, check := range report.Checks {
				if check.Status == gate.Failed && check.Repair != "" && len(check.Problems) > 0 {
					failed = append(failed, check.Name)
				}
			}
			if !slices.Equal(failed, want) {
				t.Errorf("failed %v, want %v: %+v", failed, want, report.Checks)
			}
		})
	}
}

func suite(shell *harness.Shell, app, cases string) string {
	return shell.Write("suite.yaml", "schema: capstone-suite/1\napp: "+app+"\ncases:\n"+cases)
}

func TestAPerturbedEngineFailsTheGate(t *testing.T) {
	t.Parallel()
	shell := newShell(t)
	// 43.641126 MW is pandapower 3.4.0's result.
	losses := suite(shell, "grid", "  - {name: losses, ask: What are the active power losses of case39, claims: [{value: 43.641126, unit: MW}]}\n")
	shell.Run("capstone", "validate", losses).Exits(0)
	self, _ := os.Executable()
	perturbed := writeProfile(shell, fmt.Sprintf("  - {name: grid, pack: capstone-pack-grid, authority: [%q, perturb, %q]}\n", self, harness.Program(t, "gridctl")))
	shell.Run("capstone", "validate", "--app", perturbed, "--report", "out", losses).Exits(1).Says("no claim has the value 43.641126 MW", "43.6421")
	var junit struct {
		Failure string `xml:"testsuite>testcase>failure"`
	}
	if err := xml.Unmarshal([]byte(shell.Read("out", "junit.xml")), &junit); err != nil || !strings.Contains(junit.Failure, "no claim") {
		t.Errorf("JUnit holds %q (%v)", junit.Failure, err)
	}
	if !strings.Contains(shell.Read("out", "report.json"), `"ok":false`) || !strings.Contains(shell.Read("out", "summary.txt"), "1 failed") {
		t.Error("the JSON or the summary misses the failure")
	}
}

func TestAnUnboundClaimFailsTheGate(t *testing.T) {
	shell := newShell(t)
	shell.Run("capstone", "validate", suite(shell, writeProfile(shell, binding(t, "probe", "")), "  - {name: planner, ask: Invent a number, says: ['7']}\n")).
		Exits(1).Says("the number 7 is not bound to evidence")
	// The number is right, and still no claim.
	shell.Run("capstone", "validate", suite(shell, "inventory", `
  - name: model
    ask: How many assets are there?
    model: [{answer: There are 12.}, {answer: There are 12.}, {answer: There are 12.}]
    claims: [{value: 12}]
`)).Exits(1).Says("no claim has the value 12")
}

func TestCoverageNeedsAPassingExpectation(t *testing.T) {
	shell := newShell(t)
	result := shell.Run("capstone", "validate", "--coverage", suite(shell, "inventory", `
  - name: opening expects nothing
    steps:
      - {call: catalog.open, arguments: {catalog_id: warehouse-a}, as: c}
      - {call: stock.summary, arguments: {context_ref: "{{c:/context_ref}}"}, expect: {/asset_count: 12}}
  - {name: wrong, call: environment.describe, expect: {/service: other}}
  - {name: unapproved, approve: [stock.adjust], call: stock.adjust, expect: {/applied: true}}
`)).Exits(1).Says("checks catalog.open", "checks environment.describe", "checks stock.adjust", "pass --approve-writes")
	if strings.Contains(result.Stdout, "checks stock.summary") {
		t.Error(result.Stdout)
	}
	shell.Run("capstone", "validate", suite(shell, "inventory", "  - {name: idle, ask: Anything}\n")).Exits(2).Says("suite.yaml:4: cases[0]: it expects nothing")
}

func goTool(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, output)
	}
}

func TestANewPackBuildsOutsideTheRepository(t *testing.T) {
	t.Parallel()
	shell := newShell(t)
	shell.Run("capstone", "new", "pack", "tool-shed").Exits(0)
	shell.Run("capstone", "new", "pack", "tool-shed").Exits(1).Says("not empty")
	shell.Run("capstone", "new", "pack", "Tool Shed").Exits(1).Says("lowercase")
	shell.Dir = shell.Path("tool-shed")
	goTool(t, shell.Dir, "build", "-trimpath", "-o", "bin/", "./...")
	shell.Run("capstone", "conformance", "profile.yaml").Exits(0)
	shell.Run("capstone", "validate", "--coverage", "suite.yaml").Exits(0)
	shell.Run("capstone", "ask", "--app", "profile.yaml", "how heavy is the Anvil").Exits(0).Says("45.5 kg")
}

func TestThePythonAuthorityConforms(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("it needs python3")
	}
	t.Parallel()
	shell, example := newShell(t), filepath.Join(harness.Root(), "validation", "example")
	goTool(t, example, "build", "-trimpath", "-o", "bin/capstone-pack-weather", ".")
	shell.Run("capstone", "conformance", filepath.Join(example, "profile.yaml")).Exits(0)
	shell.Run("capstone", "validate", "--coverage", filepath.Join(example, "suite.yaml")).Exits(0)
}
