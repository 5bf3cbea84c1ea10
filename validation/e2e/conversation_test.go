package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"capstone/kernel/evidence"
	"capstone/kernel/run"
	"capstone/validation/harness"
)

const followUp = "Which are the 5 most loaded lines of case39?"

func TestConversationCarriesContextAndWritesItsReport(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Write("turns.txt", "\ufeff1. "+lossesQuestion+"\r\n\r\n2) "+followUp+"\r\n- <img src=x> [link](y)\r\n")
	var out run.Output
	shell.Run("grid-agent", "analysis-generic", "--application", "grid", "--instructions", "turns.txt", "--question-id", "c").Exits(0).JSON(&out)
	turns, report := out.Core.Turns, shell.Read("runs/c/report.md")
	if len(turns) != 3 || turns[1].Question != followUp || !strings.Contains(turns[1].Answer, "73.3709") || turns[2].Status != "declined" { // pandapower 3.4.0
		t.Fatalf("got %+v", turns)
	}
	if ref := out.Domains["grid"].ReportRef; ref == nil || *ref != evidence.NewRef("artifact", evidence.Sum([]byte(report))) {
		t.Errorf("the report's reference is %v", ref)
	}
	wantIn(t, report, "## 1. "+lossesQuestion, "43.6411 MW", `## 3. \<img src=x> \[link](y)`)
	links := regexp.MustCompile(`\]\((domains/[^)]+)\)`).FindAllStringSubmatch(report, -1)
	for _, link := range links {
		shell.Read("runs/c", link[1])
	}
	if len(links) < 6 {
		t.Errorf("the report has only %d links to evidence", len(links))
	}
	shell.Run("capstone", "verify", "runs/c").Exits(0)
	shell.Run("grid-agent", "report", "--questions", "turns.txt", "--question-id", "d").Exits(0).Says(`{"question_id":"d","answer_output":"runs/d/report.md"}`)
	shell.Run("grid-agent", "analysis", "--resume", "c").Exits(2).Says("cannot resume")
	if result := shell.Run("grid-agent", "analysis", "--instructions", "absent.txt").Exits(2).Says("absent.txt"); result.Stdout != "" {
		t.Errorf("wrong usage printed %q", result.Stdout)
	}
}

func TestSingleRunKeepsCopiesAtItsRoot(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Ask("q", "What are the losses in case2869pegase?") // whose tables are large enough to be copied early
	shell.Run("capstone", "verify", "runs/q").Exits(0)
	if shell.Read("runs/q/events.jsonl") != shell.Read("runs/q", run.EventsFile) || len(shell.Files("runs/q/evidence")) != len(shell.Files("runs/q/domains/grid/evidence")) {
		t.Error("the copies differ from the originals")
	}
	wantIn(t, shell.Read("runs/q/tool-results/r1.json"), "context.open")
}

func TestChatAnswersLineByLine(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Stdin = lossesQuestion + "\n/claims\n\n" + followUp + "\n/quit\nnever asked\n"
	shell.Run("capstone", "chat", "--run-id", "c").Exits(0).Says("43.6411 MW", "/result/", "Report: runs/c/report.md")
	shell.Run("capstone", "verify", "runs/c").Exits(0).Says("turns 2")
}

func TestAnswersStandWhenTheReportFails(t *testing.T) {
	t.Parallel()
	blocks := func(s *providerServer, w http.ResponseWriter, r *http.Request) {
		if err := os.Mkdir(s.Path("runs/c/report.md"), 0o755); err != nil {
			t.Error(err)
		}
		givesLosses(s, w, r)
	}
	s := newProviderServer(t, wireFormats[0], opensCase39, solvesFlow, blocks)
	var out run.Output
	s.Run("grid-agent", "analysis", "--instructions", s.Write("turns.txt", lossesQuestion), "--question-id", "c", "--output", "composite").Exits(0).JSON(&out)
	if out.Core.Turns[0].Status != "answered" || out.Domains["grid"].ReportRef != nil || len(out.Core.DiagnosticRefs) != 1 {
		t.Errorf("got %+v", out)
	}
	wantIn(t, s.Read("runs/c/core/diagnostics/report_failed/diagnostic.json"), "report.md was not written")
	s.Run("capstone", "verify", "runs/c").Exits(0)
}

func TestFailedTurnDoesNotStopTheRest(t *testing.T) {
	t.Parallel()
	s := newProviderServer(t, wireFormats[0], fails(400, "refused"), opensCase39, solvesFlow, givesLosses)
	s.Stdin = strings.Repeat(lossesQuestion+"\n", 2)
	s.Run("grid-agent", "analysis", "--instructions", "-", "--question-id", "c").Exits(1).Says("1 of 2 turns failed, first turn 1", "runs/c/report.md")
	wantIn(t, s.Read("runs/c/report.md"), "1 answered, 0 declined, 1 failed")
}

func TestInterruptedConversationResumes(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		if signal == os.Interrupt && runtime.GOOS == "windows" {
			continue
		}
		waiting := make(chan bool)
		hangs := func(_ *providerServer, _ http.ResponseWriter, r *http.Request) {
			close(waiting)
			<-r.Context().Done() // which shows that the request ends with the program
		}
		// The second turn makes a call before it is cut short, and the same one when it is asked again.
		solvesDC := calls("grid_analysis_run", `{"context_ref":"{{r1:/context_ref}}","operation":"powerflow.dc","options":{}}`)
		s := newProviderServer(t, wireFormats[1], opensCase39, solvesFlow, givesLosses, solvesDC, hangs,
			solvesDC, says("{{r3:/operation}} has none of the "+lossesSlot+"."))
		s.Write("turns.txt", lossesQuestion+"\nAnd in a DC study?\n")
		cmd := s.Command("grid-agent", "analysis", "--instructions", "turns.txt", "--question-id", "c")
		printed := interrupt(t, cmd, waiting, signal, func() {
			s.Run("grid-agent", "analysis", "--resume", "c").Exits(2).Says("still writing")
		})
		if signal == os.Interrupt {
			wantIn(t, printed, "continue with --resume c")
		}
		s.Run("capstone", "verify", "runs/c").Says("interrupted")
		s.Run("grid-agent", "analysis", "--resume", "c", "--instructions", s.Write("other.txt", followUp)).Exits(2).Says("instruction 1 is not")
		var out run.Output
		s.Run("grid-agent", "analysis", "--resume", "c", "--output", "composite").Exits(0).JSON(&out)
		if turns := out.Core.Turns; len(turns) != 2 || !strings.HasPrefix(turns[1].Answer, "powerflow.dc has none of the 43.6411 MW.") {
			t.Errorf("after %v got %+v", signal, turns)
		}
		s.Run("capstone", "verify", "runs/c").Exits(0)
	}
}

func TestInterruptedQuestionVerifiesAsInterrupted(t *testing.T) {
	if t.Parallel(); runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent an interrupt")
	}
	waiting := make(chan bool)
	s := newProviderServer(t, wireFormats[1], opensCase39, func(_ *providerServer, _ http.ResponseWriter, r *http.Request) {
		close(waiting)
		<-r.Context().Done()
	})
	printed := interrupt(t, s.Command("grid-agent", "run", "--question-id", "q", lossesQuestion), waiting, os.Interrupt, func() {})
	wantIn(t, printed, "No answer: interrupt")
	s.Run("capstone", "verify", "runs/q").Exits(1).Says("interrupted")
}

// interrupt starts cmd and, once it is waiting, runs meanwhile and signals it. It returns what cmd printed.
func interrupt(t *testing.T, cmd *exec.Cmd, waiting <-chan bool, signal os.Signal, meanwhile func()) string {
	var stdout strings.Builder
	cmd.Stdout = &stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case <-waiting:
	case err := <-ended:
		t.Fatalf("it ended early: %v: %s", err, &stdout)
	}
	meanwhile()
	if err := cmd.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	if err := <-ended; err == nil {
		t.Error("an interrupted run exited with status 0")
	}
	return stdout.String()
}
