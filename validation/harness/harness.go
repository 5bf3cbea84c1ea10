// Package harness runs the project's programs as real processes, for tests.
package harness

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"
)

// Root returns the top folder of the repository.
var Root = sync.OnceValue(func() string {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "capstone").Output()
	if err != nil {
		panic(fmt.Errorf("finding the repository: %w", err))
	}
	return strings.TrimSpace(string(module))
})

// build brings bin/ up to date. Test packages run side by side, hence the lock.
var build = sync.OnceValue(func() error {
	lock := flock.New(filepath.Join(Root(), ".build.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	if output, err := exec.Command("make", "-C", Root(), "build").CombinedOutput(); err != nil {
		return fmt.Errorf("make build: %w\n%s", err, output)
	}
	return nil
})

// Program returns the path of a program in bin/, which is built on first use.
func Program(t testing.TB, name string) string {
	t.Helper()
	if err := build(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(Root(), "bin", name)
}

// Shell is a user's working folder and environment.
type Shell struct {
	T   testing.TB
	Dir string
	// Env starts with only PATH and a private HOME, so no real key or setting gets in.
	Env []string
	// Stdin is what each program reads.
	Stdin string
}

// New returns a Shell in an empty folder.
func New(t testing.TB) *Shell {
	t.Helper()
	return &Shell{T: t, Dir: t.TempDir(), Env: []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}}
}

// Path returns the path of a file under the working folder.
func (s *Shell) Path(names ...string) string { return filepath.Join(s.Dir, filepath.Join(names...)) }

// Write stores a file under the working folder and returns its path.
func (s *Shell) Write(name, content string) string {
	s.T.Helper()
	path := s.Path(name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		s.T.Fatal(err)
	}
	return path
}

// Read returns a file under the working folder.
func (s *Shell) Read(names ...string) string {
	s.T.Helper()
	data, err := os.ReadFile(s.Path(names...))
	if err != nil {
		s.T.Fatal(err)
	}
	return string(data)
}

// Command returns a command that ends with the test. program is one of ours, or an absolute path.
func (s *Shell) Command(program string, args ...string) *exec.Cmd {
	s.T.Helper()
	if !filepath.IsAbs(program) {
		program = Program(s.T, program)
	}
	cmd := exec.CommandContext(s.T.Context(), program, args...)
	cmd.Dir, cmd.Env = s.Dir, s.Env
	return cmd
}

// Run runs a program to its end, whatever its exit status.
func (s *Shell) Run(program string, args ...string) Result {
	s.T.Helper()
	var stdout, stderr bytes.Buffer
	cmd := s.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(s.Stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		s.T.Fatal(err)
	}
	return Result{s.T, cmd.String(), stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Result is what a program left. Its checks end the test when they fail.
type Result struct {
	t       testing.TB
	command string

	Stdout, Stderr string
	Status         int
}

// Exits checks the exit status.
func (r Result) Exits(status int) Result {
	r.t.Helper()
	if r.Status != status {
		r.fail("exit status %d, want %d", r.Status, status)
	}
	return r
}

// Says checks that each text is on stdout or stderr.
func (r Result) Says(texts ...string) Result {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.Stdout+r.Stderr, text) {
			r.fail("the output lacks %q", text)
		}
	}
	return r
}

// JSON decodes stdout, which must be exactly one JSON value.
func (r Result) JSON(into any) Result {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.Stdout), into); err != nil {
		r.fail("stdout is not the expected JSON: %v", err)
	}
	return r
}

func (r Result) fail(format string, args ...any) {
	r.t.Helper()
	r.t.Fatalf("%s: %s\nstdout: %.3000s\nstderr: %.3000s", r.command, fmt.Sprintf(format, args...), r.Stdout, r.Stderr)
}
