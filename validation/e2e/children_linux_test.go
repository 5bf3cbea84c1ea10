package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"capstone/kernel/claim"
	"capstone/kernel/run"
	"capstone/validation/harness"
)

// withAuthority writes a profile whose authority is a shell script, and returns its path.
func withAuthority(shell *harness.Shell, script string) string {
	shell.Write("authority.sh", script)
	return shell.Write("app.yaml", `schema: capstone-profile/1
name: grid
bindings:
  - name: grid
    pack: capstone-pack-grid
    authority: [sh, authority.sh]
    credentials: [GRID_TOKEN]
`)
}

func isRunning(pid string) bool {
	stat, err := os.ReadFile(filepath.Join("/proc", pid, "stat"))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func TestNoChildOutlivesAKilledParent(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	socketFolder(t, shell)
	// This authority never answers and ignores its stdin, so only its pack can end it.
	app := withAuthority(shell, `echo $PPID $$ > pids.part; mv pids.part pids; exec sleep 600`)
	parent := shell.Command("capstone", "ask", "--app", app, lossesQuestion)
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	harness.Eventually(t, "the run has started", func() bool {
		events, _ := filepath.Glob(shell.Path("runs", "*", run.EventsFile))
		_, err := os.Stat(shell.Path("pids"))
		return err == nil && len(events) > 0
	})
	_ = parent.Process.Kill()
	_ = parent.Wait()
	for _, pid := range strings.Fields(shell.Read("pids")) {
		harness.Eventually(t, "process "+pid+" has ended", func() bool { return !isRunning(pid) })
	}
	runs, _ := filepath.Glob(shell.Path("runs", "*"))
	shell.Run("capstone", "verify", runs[0]).Exits(1).Says("interrupted")
}

func TestChildrenGetOnlyTheirOwnCredentials(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Env = append(shell.Env, "GRID_TOKEN=ours", "OTHER_TOKEN=planted-secret")
	app := withAuthority(shell, fmt.Sprintf(`cat /proc/$PPID/environ /proc/$$/environ > seen; exec %q serve`, harness.Program(t, "gridctl")))
	shell.Run("capstone", "ask", "--app", app, lossesQuestion).Exits(0)
	if seen := shell.Read("seen"); !strings.Contains(seen, "GRID_TOKEN=ours") || strings.Contains(seen, "planted-secret") {
		t.Errorf("the pack and the authority saw %q", seen)
	}
}

func TestBrokenAuthorityFailsInOneLine(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{
		`echo "the licence has expired" >&2; exit 3`: "the licence has expired",
		`read request; kill -9 $$`:                   "killed",
		`read request; echo hello; sleep 5`:          "hello",
	} {
		shell := harness.New(t)
		var out run.Output
		result := shell.Run("capstone", "ask", "--output", "composite", "--app", withAuthority(shell, script), lossesQuestion).Exits(1).JSON(&out)
		if strings.Count(result.Stderr, "\n") != 1 || !strings.Contains(result.Stderr, want) || out.Core.Turns[0].Status != claim.Failed {
			t.Errorf("%s: got %q and %+v", script, result.Stderr, out.Core)
		}
		shell.Run("capstone", "verify", filepath.Join("runs", out.Core.RunID)).Exits(0)
	}
}
