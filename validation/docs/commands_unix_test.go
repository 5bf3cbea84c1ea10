//go:build unix

package docs

import (
	"cmp"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"capstone/validation/harness"
)

var runCommands = flag.Bool("commands", false, "run the manual's commands; they need bash, curl, git, openssl and python3")

// patience is how long one command may take, on a busy machine with nothing compiled.
const patience = 8 * time.Minute

func TestCommandsDoWhatThePagesSay(t *testing.T) {
	if !*runCommands {
		t.Skip("make test-docs runs this")
	}
	var ran, compared, skipped atomic.Int32
	t.Cleanup(func() {
		fmt.Printf("commands: %d run, %d of them with their output compared; %d skipped\n", ran.Load(), compared.Load(), skipped.Load())
	})
	// Go keeps its caches, although each reader has a HOME of their own.
	goEnv, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE", "GOENV").Output()
	if err != nil {
		t.Fatal(err)
	}
	paths := strings.Split(string(goEnv), "\n")
	env := []string{"GOCACHE=" + paths[0], "GOMODCACHE=" + paths[1], "GOENV=" + paths[2], "GOPROXY=" + os.Getenv("GOPROXY"),
		"GOFLAGS=-trimpath -buildvcs=false -ldflags=-s", "CGO_ENABLED=0", "ROOT=" + harness.Root(),
		"PATH=" + filepath.Dir(harness.Program(t, "capstone")) + ":" + os.Getenv("PATH")}

	for _, p := range readManual(t) {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			r := newReader(t, env)
			r.follow(block{mention: mention{place: "given.sh"}}, command{text: `bash -eu "$ROOT/validation/docs/testdata/given.sh" ` + filepath.Base(p.name)}, 0)
			for _, b := range p.blocks {
				if name := b.marks["file"]; name != "" {
					r.save(name, b.text)
				}
				skip, commands, unused := regexp.MustCompile(b.marks["skip"]), b.commands(), b.marks["skip"] != ""
				for i, c := range commands {
					if b.marks["skip"] != "" && skip.MatchString(c.text) {
						skipped.Add(1)
						unused = false
						continue
					}
					status := 0
					if i == len(commands)-1 {
						status, _ = strconv.Atoi(b.marks["exit"])
					}
					r.follow(b, c, status)
					if ran.Add(1); c.shown != "" {
						compared.Add(1)
					}
				}
				if r.stopServers(); unused {
					t.Errorf("%s: skip matches no command", b.place)
				}
			}
		})
	}
}

// reader types one page's commands.
type reader struct {
	*harness.Shell
	// state is a script that restores the variables and the folder that the last command left.
	state string
	// actual has pairs of a word in the page and what it is in this test.
	actual  []string
	servers []*process
}

func newReader(t *testing.T, env []string) *reader {
	r := &reader{Shell: harness.New(t), state: filepath.Join(t.TempDir(), "state")}
	r.Env = append(r.Env, env...)
	t.Cleanup(r.stopServers)
	// The pages' ports may be somebody else's.
	for _, port := range []string{"8470", "8471", "8765", "9000"} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		free := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
		r.actual = append(r.actual, "listen :"+port, "listen 127.0.0.1:"+free, ":"+port, ":"+free, "port "+port, "port "+free)
	}
	return r
}

func (r *reader) save(name, content string) {
	r.Stdin = content
	r.follow(block{}, command{text: "cat > " + name}, 0)
	r.Stdin = ""
}

var (
	serverCommand = regexp.MustCompile(`^\S+ (trajectory )?(serve|workbench)\b`)
	defaultPorts  = strings.NewReplacer("capstone serve", "capstone serve --listen :8470", "capstone workbench", "capstone workbench --port 8765")
	inBackground  = regexp.MustCompile(` &( +#.*)?$`)
)

// follow runs a command, and ends the test unless it does what the page says. A server need only
// come up; it is stopped at once, or with its block if the page starts it in the background.
func (r *reader) follow(b block, c command, status int) {
	text := c.text
	isServer := serverCommand.MatchString(text) && !strings.Contains(text, "--stdio")
	if isServer {
		text = "exec " + defaultPorts.Replace(inBackground.ReplaceAllString(text, ""))
	}
	inThisTest := strings.NewReplacer(r.actual...)
	p := r.start(inThisTest.Replace(text))
	fail := func(format string, args ...any) {
		p.stop()
		r.T.Fatalf("%s: %s\n%s. It printed:\n%.4000s", b.place, c.text, fmt.Sprintf(format, args...), p.output())
	}
	for deadline := time.Now().Add(patience); !p.endsWithin(10 * time.Millisecond); {
		if isServer && strings.Contains(p.output(), "://") {
			if r.servers = append(r.servers, p); !inBackground.MatchString(c.text) {
				p.stop()
			}
			return
		}
		if time.Now().After(deadline) {
			fail("It did not end")
		}
	}
	if got := p.cmd.ProcessState.ExitCode(); got != status || isServer {
		fail("It exited with %d", got)
	}
	if c.shown == "" {
		return
	}
	varying := cmp.Or(b.marks["varies"], "\x00")
	pattern := strings.NewReplacer("…\n", `(?s:.*)`, "…", `.*`, regexp.QuoteMeta(varying), `([\w-]+)`).
		Replace(regexp.QuoteMeta(inThisTest.Replace(strings.TrimRight(c.shown, "\n") + "\n")))
	printed := strings.TrimRight(regexp.MustCompile(`(?m) +$`).ReplaceAllString(p.output(), ""), "\n") + "\n"
	match := regexp.MustCompile("^" + pattern + "$").FindStringSubmatch(printed)
	if match == nil {
		fail("The page shows:\n%sThat is not its output", c.shown)
	} else if len(match) > 1 {
		r.actual = append(r.actual, varying, match[1])
	}
}

func (r *reader) stopServers() {
	for _, server := range r.servers {
		server.stop()
	}
}

// process is a command with all that it starts.
type process struct {
	cmd   *exec.Cmd
	log   string
	ended chan struct{}
}

func (r *reader) start(text string) *process {
	const script = `set -o pipefail; [ ! -f "$0" ] || . "$0"; trap '{ export -p; printf "cd %%q\n" "$PWD"; } > "$0"' EXIT
%s`
	p := &process{cmd: exec.Command("bash", "-c", fmt.Sprintf(script, text), r.state), ended: make(chan struct{})}
	log, err := os.CreateTemp(filepath.Dir(r.state), "log")
	if err == nil {
		defer log.Close()
		p.log, p.cmd.Dir, p.cmd.Env, p.cmd.SysProcAttr = log.Name(), r.Dir, r.Env, &syscall.SysProcAttr{Setpgid: true}
		p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = strings.NewReader(r.Stdin), log, log
		err = p.cmd.Start()
	}
	if err != nil {
		r.T.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait()
		close(p.ended)
	}()
	return p
}

func (p *process) output() string {
	text, _ := os.ReadFile(p.log)
	return string(text)
}

func (p *process) endsWithin(wait time.Duration) bool {
	select {
	case <-p.ended:
		return true
	case <-time.After(wait):
		return false
	}
}

func (p *process) stop() {
	if !p.endsWithin(time.Millisecond) {
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGTERM)
		<-p.ended
	}
}
