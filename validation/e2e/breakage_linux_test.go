package e2e

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"capstone/kernel/claim"
	"capstone/kernel/run"
	"capstone/validation/harness"
)

var kills = flag.Int("kills", 3, "at how many points of a conversation each process is killed")

const shortStudy = lossesQuestion + `
Take line 17 out of service. Which line is the most loaded?
Run an N-1 analysis on case118.
What are the losses of case1354pegase?
`

// childOf returns a process's first child, or 0.
func childOf(pid int) int {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			id, _ := strconv.Atoi(child)
			return id
		}
	}
	return 0
}

// socketFolder gives the programs a temporary folder of their own, in which no file may be left.
func socketFolder(t *testing.T, shell *harness.Shell) {
	dir, err := os.MkdirTemp("", "s") // short, since a socket's path is limited
	if err != nil {
		t.Fatal(err)
	}
	shell.Env = append(shell.Env, "TMPDIR="+dir)
	t.Cleanup(func() {
		defer os.RemoveAll(dir)
		harness.Eventually(t, "no socket is left", func() bool {
			left, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
			return len(left) == 0
		})
	})
}

// inSession reports whether any process of a session is running.
func inSession(leader int) bool {
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	return slices.ContainsFunc(stats, func(path string) bool {
		stat, _ := os.ReadFile(path)
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		return len(fields) > 3 && fields[0] != "Z" && fields[3] == strconv.Itoa(leader)
	})
}

// victimAt waits for the process at this depth of the chain. A handle, unlike an id, never comes to mean another.
func victimAt(t *testing.T, app *os.Process, depth int) (victim *os.Process) {
	harness.Eventually(t, "the chain has started", func() bool {
		pid := app.Pid
		for range depth {
			pid = childOf(pid)
		}
		victim, _ = os.FindProcess(pid)
		name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/comm", pid)) // Go starts a short-lived child first, to probe the kernel
		return strings.HasPrefix(string(name), []string{"grid-agent", "capstone-pack", "gridctl"}[depth])
	})
	return victim
}

func TestKillingAnyProcessLosesNoAcknowledgedAnswer(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	var unharmed run.Output
	shell.Run("grid-agent", "analysis", "--offline", "--output", "composite", "--instructions", shell.Write("study.txt", shortStudy)).Exits(0).JSON(&unharmed)
	for depth, victim := range []string{"application", "pack", "authority"} {
		outcomes := map[string]int{}
		for seed := range *kills {
			t.Run(fmt.Sprint(victim, seed), func(t *testing.T) {
				outcomes[killOnce(t, depth, rand.New(rand.NewPCG(uint64(depth), uint64(seed))), unharmed.Core.Turns)]++
			})
		}
		t.Log(victim, outcomes)
	}
}

// killOnce kills the process at this depth of the chain, a random time after
// its start or a random turn, and says how the run ended.
func killOnce(t *testing.T, depth int, random *rand.Rand, unharmed []run.TurnOutput) (outcome string) {
	shell := harness.New(t)
	socketFolder(t, shell)
	app := shell.Command("grid-agent", "analysis", "--offline", "--instructions", shell.Write("study.txt", shortStudy))
	app.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	stderr, _ := app.StderrPipe()
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	victim := victimAt(t, app.Process, depth)
	var acknowledged []string
	lines := bufio.NewScanner(stderr)
	hear := func(turns int) {
		for len(acknowledged) < turns && lines.Scan() {
			if strings.HasPrefix(lines.Text(), "[") {
				acknowledged = append(acknowledged, lines.Text())
			}
		}
	}
	hear(random.IntN(len(unharmed) + 1))
	time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
	_ = victim.Kill()
	hear(len(unharmed) + 1)
	_ = app.Wait()
	harness.Eventually(t, "every child has ended, restarted ones too", func() bool { return !inSession(app.Process.Pid) })

	runs, _ := filepath.Glob(shell.Path("runs", "*", "core"))
	if len(runs) == 0 && len(acknowledged) == 0 {
		return "no run"
	}
	stored, err := run.Read(shell.Path("runs"), filepath.Base(filepath.Dir(runs[0])))
	if err != nil {
		t.Fatal(err)
	}
	state, killed := stored.Report.State, app.ProcessState.Sys().(syscall.WaitStatus).Signaled()
	if state == run.Damaged || len(stored.Turns) < len(acknowledged) || !killed && state != run.Intact ||
		killed && state == run.Intact && len(acknowledged) < len(unharmed) {
		t.Fatalf("%d turns were acknowledged, killed is %v, and verification gave %+v", len(acknowledged), killed, stored.Report)
	}
	// Up to a turn that failed, and said so, each answer is the one that an unharmed run gives.
	for i, line := range acknowledged {
		if turn := stored.Turns[i].Output(); turn.Status == claim.Failed && strings.Contains(line, "] failed") && depth > 0 && app.ProcessState.ExitCode() == 1 {
			return "a turn failed"
		} else if turn.Answer != unharmed[i].Answer {
			t.Errorf("%s was stored as %q", line, turn.Answer)
		}
	}
	return string(state)
}

func TestKillingAnyApplicationAsItsPackStartsLeavesNoSocket(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	socketFolder(t, shell)
	for range min(*kills, 20) {
		app := shell.Command("grid-agent", "run", "--offline", lossesQuestion)
		app.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		if err := app.Start(); err != nil {
			t.Fatal(err)
		}
		victimAt(t, app.Process, 1)
		_ = app.Process.Kill()
		_ = app.Wait()
		harness.Eventually(t, "every child has ended", func() bool { return !inSession(app.Process.Pid) })
	}
}

func TestManyRunsAtOnceInOneFolder(t *testing.T) {
	t.Parallel()
	shell, count := harness.New(t), min(50, 4**kills)
	socketFolder(t, shell)
	var asking sync.WaitGroup
	for range count {
		cmd := shell.Command("grid-agent", "run", "--offline", lossesQuestion)
		asking.Go(func() {
			if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), "43.6411 MW") {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
	asking.Wait()
	runs, _ := filepath.Glob(shell.Path("runs", "*"))
	for _, dir := range runs {
		if report, err := run.Verify(dir); err != nil || report.State != run.Intact {
			t.Errorf("%+v, %v", report, err)
		}
	}
	if len(runs) != count {
		t.Errorf("%d runs were kept of %d", len(runs), count)
	}
}

func TestFullOrReadOnlyDiskFailsTheTurn(t *testing.T) {
	t.Parallel()
	unshare, _ := exec.LookPath("unshare")
	if exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", t.TempDir()).Run() != nil {
		t.Skip("this system lets no test mount a small disk of its own")
	}
	mounts := []string{"ro"}
	for pages := 1; pages < 90; pages += max(1, 45 / *kills) {
		mounts = append(mounts, fmt.Sprintf("size=%dk", 4*pages))
	}
	for _, options := range mounts {
		shell := harness.New(t)
		shell.Write("study.txt", shortStudy)
		// The disk exists only for this script, which copies out what was stored on it.
		result := shell.Run(unshare, "-rm", "sh", "-c", `mkdir runs; mount -t tmpfs -o "$1" tmpfs runs
			"$2" analysis --offline --instructions study.txt; status=$?; cp -r runs kept; exit $status`,
			"sh", options, harness.Program(t, "grid-agent")).Exits(1).JSON(new(map[string]string))
		if !strings.Contains(result.Stderr, "no space left") && !strings.Contains(result.Stderr, "read-only") {
			t.Errorf("%s: the cause is not in %q", options, result.Stderr)
		}
		runs, _ := filepath.Glob(shell.Path("kept", "*", "core"))
		if answered := strings.Count(result.Stderr, "] answered"); len(runs) > 0 || answered > 0 {
			if report, err := run.Verify(filepath.Dir(runs[0])); err != nil || report.State == run.Damaged || report.Turns < answered {
				t.Errorf("%s: %d turns were answered, and verification gave %+v, %v", options, answered, report, err)
			}
		}
	}
}
