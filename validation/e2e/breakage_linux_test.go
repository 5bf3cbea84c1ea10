package e2e

import (
	"bufio"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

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

// socketFolder gives the programs a temporary folder of their own, which must end up empty.
func socketFolder(t *testing.T, shell *harness.Shell) {
	dir, err := os.MkdirTemp("", "s") // short, since a socket's path is limited
	if err != nil {
		t.Fatal(err)
	}
	shell.Env = append(shell.Env, "TMPDIR="+dir)
	t.Cleanup(func() {
		defer os.RemoveAll(dir)
		harness.Eventually(t, "no socket is left", func() bool {
			left, _ := os.ReadDir(dir)
			return len(left) == 0
		})
	})
}

func TestKillingAnyProcessLosesNoAcknowledgedAnswer(t *testing.T) {
	t.Parallel()
	for depth, victim := range []string{"application", "pack", "authority"} {
		for seed := range *kills {
			t.Run(fmt.Sprint(victim, seed), func(t *testing.T) { killOnce(t, depth, rand.New(rand.NewPCG(uint64(depth), uint64(seed)))) })
		}
	}
}

// killOnce kills the process at this depth of the chain, a random time after a random turn.
func killOnce(t *testing.T, depth int, random *rand.Rand) {
	shell := harness.New(t)
	socketFolder(t, shell)
	app := shell.Command("grid-agent", "analysis", "--offline", "--instructions", shell.Write("study.txt", shortStudy))
	stderr, _ := app.StderrPipe()
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	var pack, authority int
	harness.Eventually(t, "the chain has started", func() bool {
		pack = childOf(app.Process.Pid)
		authority = childOf(pack)
		name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/comm", authority))
		return string(name) == "gridctl\n" // Go starts a short-lived child first, to probe the kernel
	})
	// Handles, unlike ids, can never come to mean another process.
	chain := []*os.Process{app.Process}
	for _, pid := range []int{pack, authority} {
		process, _ := os.FindProcess(pid)
		chain = append(chain, process)
	}
	acknowledged, lines := 0, bufio.NewScanner(stderr)
	hear := func(turns int) {
		for acknowledged < turns && lines.Scan() {
			if strings.HasPrefix(lines.Text(), "[") {
				acknowledged++
			}
		}
	}
	hear(random.IntN(4))
	time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
	_ = chain[depth].Kill()
	hear(5)
	_ = app.Wait()
	for _, process := range chain[1:] {
		harness.Eventually(t, "every child has ended", func() bool { return !isRunning(strconv.Itoa(process.Pid)) })
	}

	killed := app.ProcessState.Sys().(syscall.WaitStatus).Signaled()
	runs, _ := filepath.Glob(shell.Path("runs", "*", "core"))
	if len(runs) == 0 && acknowledged == 0 {
		return
	}
	report, err := run.Verify(filepath.Dir(runs[0]))
	if err != nil || report.State == run.Damaged || report.Turns < acknowledged || !killed && report.State != run.Intact ||
		killed && report.State == run.Intact && report.Turns < 4 {
		t.Errorf("%d turns were acknowledged, killed is %v, and verification gave %+v, %v", acknowledged, killed, report, err)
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
