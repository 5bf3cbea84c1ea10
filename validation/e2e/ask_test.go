package e2e

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"capstone/kernel/claim"
	"capstone/validation/harness"
)

const lossesQuestion = "Run an AC power flow on the IEEE 39-bus network and report active power losses."

func TestLossesLeadTheAnswer(t *testing.T) {
	t.Parallel()
	turn := harness.New(t).Ask("losses", lossesQuestion)
	const want = 43.641126 // pandapower 3.4.0
	if first := turn.Claims[0]; math.Abs(first.Value.(float64)-want) > 1e-5 || first.Unit != "MW" || !strings.Contains(turn.Answer, "43.6411 MW") {
		t.Errorf("got %+v", turn)
	}
}

func TestDefaultOutputIsOneEnvelope(t *testing.T) {
	t.Parallel()
	var envelope map[string]string
	harness.New(t).Run("grid-agent", "run", "--offline", "--question-id", "q-1", lossesQuestion).Exits(0).JSON(&envelope)
	if len(envelope) != 2 || envelope["question_id"] != "q-1" || !strings.Contains(envelope["answer_output"], "43.6411 MW") {
		t.Errorf("got %v", envelope)
	}
}

func TestBranchEndsInChinese(t *testing.T) {
	t.Parallel()
	turn := harness.New(t).Ask("ends", "IEEE-39节点系统中线路11连接哪两个母线?")
	for _, want := range []any{"6", "11", 5.0, 10.0} { // the names, then the indices
		if !slices.ContainsFunc(turn.Claims, func(c claim.Claim) bool { return c.Value == want }) {
			t.Errorf("no claim is %#v in %+v", want, turn)
		}
	}
}

func TestUnknownThingsAreDeclinedWithWhatExists(t *testing.T) {
	t.Parallel()
	for question, want := range map[string]string{
		"IEEE-39节点系统中线路171连接哪两个母线?":                   "34",
		"What are the losses of case119?":             "case118",
		"What is the voltage at bus 39000 of case39?": "38",
	} {
		if turn := harness.New(t).Ask("q", question); turn.Status != claim.Declined || !strings.Contains(turn.Answer, want) {
			t.Errorf("%s: want a decline that mentions %s, got %+v", question, want, turn)
		}
	}
}

func TestConceptQuestionWritesNoEvidence(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	if turn := shell.Ask("slack", "What is the slack bus for?"); turn.Status != claim.Answered || len(turn.Claims) > 0 {
		t.Errorf("got %+v", turn)
	}
	for _, name := range shell.Files("runs/slack") {
		if strings.Contains(name, "records/") || strings.Contains(name, "evidence/") {
			t.Errorf("%s was written", name)
		}
	}
}

func TestUnusableRunIDIsRefused(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Ask("taken", lossesQuestion)
	before := shell.Files(".")
	for _, id := range []string{"taken", "../out", "a/b", `a\b`, ".", "..", "", "a:b", "NUL", strings.Repeat("x", 300)} {
		if result := shell.Run("grid-agent", "run", "--offline", "--question-id", id, lossesQuestion).Exits(2); result.Stdout != "" {
			t.Errorf("%q printed %s", id, result.Stdout)
		}
	}
	if after := shell.Files("."); !slices.Equal(before, after) {
		t.Errorf("the files changed from %v to %v", before, after)
	}
	shell.Run("capstone", "verify", "runs/taken").Exits(0)
}

func TestInstalledProgramsWorkFromAnotherFolder(t *testing.T) {
	t.Parallel()
	harness.Program(t, "capstone")
	prefix := t.TempDir()
	install := exec.Command("make", "-C", harness.Root(), "--old-file=build", "install", "PREFIX="+prefix)
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	shell := harness.New(t)
	shell.Run(filepath.Join(prefix, "bin", "capstone"), "ask", lossesQuestion).Exits(0).Says("43.6411 MW", "runs")

	if err := os.Remove(filepath.Join(prefix, "bin", "gridctl")); err != nil {
		t.Fatal(err)
	}
	shell.Run(filepath.Join(prefix, "bin", "grid-agent"), "doctor").Exits(1).Says("gridctl")
}

func TestLongTemporaryFolder(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	long := filepath.Dir(shell.Write(strings.Repeat("long", 40)+"/keep", ""))
	shell.Env = append(shell.Env, "TMPDIR="+long)
	if turn := shell.Ask("q", lossesQuestion); turn.Status != claim.Answered {
		t.Errorf("got %+v", turn)
	}
}
