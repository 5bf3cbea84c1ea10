package jobs

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"capstone/kernel/jobs"
	"capstone/validation/harness"
)

// study returns the command-line calls that run an operation on a network.
func study(model, operation, options string) []string {
	return []string{"context.open", fmt.Sprintf(`{"model_id":%q}`, model), "analysis.run",
		fmt.Sprintf(`{"context_ref":"{{r1:/context_ref}}","operation":%q,"options":%s}`, operation, options)}
}

// factors returns a JSON list of load factors that rise and fall.
func factors(count int) string {
	var values []string
	for step := range count {
		values = append(values, fmt.Sprintf("%.3f", 0.8+0.25*float64(step*37%101)/101))
	}
	return "[" + strings.Join(values, ",") + "]"
}

func submit(s *harness.Shell, id string, calls []string, flags ...string) {
	s.T.Helper()
	s.Run("capstone", slices.Concat([]string{"jobs", "submit", "--run-id", id}, flags, calls)...).Exits(0).Says(id)
}

func ask(s *harness.Shell, exit int, args ...string) (status jobs.Status) {
	s.T.Helper()
	s.Run("capstone", append([]string{"jobs", "--json"}, args...)...).Exits(exit).JSON(&status)
	return status
}

// sameAsAlone checks that a job's run is intact, and that its evidence is, byte for byte, that of one process.
func sameAsAlone(s *harness.Shell, id string, calls []string, flags ...string) {
	s.T.Helper()
	s.Run("capstone", slices.Concat([]string{"call", "--run-id", id + "-alone"}, flags, calls)...).Exits(0)
	s.Run("capstone", "verify", "runs/"+id).Exits(0)
	merged, alone := s.Files("runs/"+id+"/domains"), s.Files("runs/"+id+"-alone/domains") // named by their hashes
	if !slices.Equal(merged, alone) || len(merged) < 4 {
		s.T.Fatalf("the merged evidence is\n%v\nand one process gives\n%v", merged, alone)
	}
}

// process is a program in the background.
type process struct {
	*exec.Cmd
	log string
}

func start(s *harness.Shell, program string, args ...string) process {
	s.T.Helper()
	log, err := os.CreateTemp(s.T.TempDir(), "log")
	must(s.T, err)
	defer log.Close()
	p := process{s.Command(program, args...), log.Name()}
	p.Env, p.Stdout, p.Stderr = append(slices.Clone(s.Env), "TMPDIR="+s.T.TempDir()), log, log
	must(s.T, p.Start())
	s.T.Cleanup(p.kill)
	return p
}

func (p process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

func (p process) output() string {
	data, _ := os.ReadFile(p.log)
	return string(data)
}

func (p process) says(t testing.TB, text string) process {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Log(p.output())
		}
	}()
	harness.Eventually(t, text, func() bool { return strings.Contains(p.output(), text) })
	return p
}

func startWorker(s *harness.Shell, args ...string) process {
	s.T.Helper()
	if !slices.Contains(args, "--app") {
		args = append(args, "--app", "grid")
	}
	return start(s, "capstone", append([]string{"worker", "--threads", "1"}, args...)...).says(s.T, "works for")
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
