package host

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"

	"capstone/kernel/evidence"
	"capstone/kernel/internal/packrpc"
	"capstone/kernel/internal/tail"
	"capstone/kernel/profile"
)

// inherited lists the variables that every pack and authority receives.
var inherited = []string{
	"PATH", "HOME", "TMPDIR", "LANG", "LC_ALL", "TZ", "GOMAXPROCS", "GOMEMLIMIT",
	"SYSTEMROOT", "TEMP", "TMP", "USERPROFILE", "PATHEXT",
}

// process is one running pack.
type process struct {
	client  *plugin.Client
	service packrpc.Service
	sockets string
	said    tail.Buffer
}

func launch(b profile.Binding, dir string, log io.Writer) (*process, error) {
	packPath, err := Find(b.Pack, dir)
	if err != nil {
		return nil, fmt.Errorf("the pack %w", err)
	}
	authorityPath, err := Find(b.Authority[0], dir)
	if err != nil {
		return nil, fmt.Errorf("the authority %w", err)
	}
	settings, err := evidence.Marshal(packrpc.Launch{Parent: os.Getpid(), Authority: append([]string{authorityPath}, b.Authority[1:]...)})
	if err != nil {
		return nil, err
	}
	p := new(process)
	if p.sockets, err = socketDir(); err != nil {
		return nil, fmt.Errorf("cannot make a folder for the pack's socket: %w", err)
	}
	cmd := exec.Command(packPath)
	cmd.Dir = dir
	cmd.Env = []string{packrpc.LaunchVariable + "=" + string(settings), plugin.EnvUnixSocketDir + "=" + p.sockets}
	for _, name := range slices.Concat(inherited, b.Credentials) {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  packrpc.Handshake,
		Plugins:          plugin.PluginSet{packrpc.PluginName: &packrpc.Plugin{}},
		Cmd:              cmd,
		SkipHostEnv:      true,
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		AutoMTLS:         runtime.GOOS == "windows", // elsewhere the socket's folder is private
		StartTimeout:     10 * time.Second,
		Logger:           hclog.NewNullLogger(),
		Stderr:           io.MultiWriter(log, &p.said),
		SyncStderr:       log,
	})
	if err := p.connect(); err != nil {
		p.stop()
		cause, _, _ := strings.Cut(err.Error(), "\n") // go-plugin adds a page of guesses
		return nil, fmt.Errorf("the pack %s did not start (%s)%s", b.Pack, strings.TrimRight(cause, ": "), p.said.Clause())
	}
	return p, nil
}

func (p *process) connect() error {
	connection, err := p.client.Client()
	if err != nil {
		return err
	}
	service, err := connection.Dispense(packrpc.PluginName)
	p.service, _ = service.(packrpc.Service)
	return err
}

func (p *process) stop() {
	p.client.Kill()
	_ = os.RemoveAll(p.sockets)
}

// socketDir makes a private folder whose path leaves room for a socket's
// name: the whole may not exceed 104 bytes on macOS.
func socketDir() (string, error) {
	base := os.TempDir()
	if len(base) > 60 && runtime.GOOS != "windows" {
		base = "/tmp"
	}
	return os.MkdirTemp(base, "capstone-")
}

// Find returns the path of a program. A bare name is looked up beside the
// running executable, then on PATH; a relative path starts from dir.
func Find(program, dir string) (string, error) {
	candidates, where := []string{program}, ""
	if filepath.Base(program) == program {
		self, _ := os.Executable()
		self, _ = filepath.EvalSymlinks(self)
		candidates = []string{filepath.Join(filepath.Dir(self), program), program}
		where = fmt.Sprintf(" in %s or on PATH", filepath.Dir(self))
	} else if !filepath.IsAbs(program) {
		candidates[0] = filepath.Join(dir, program)
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", fmt.Errorf("%s was not found%s", program, where)
}
