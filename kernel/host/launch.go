package host

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/internal/packrpc"
	"capstone/kernel/internal/tail"
)

const (
	startTimeout = 10 * time.Second
	stopTimeout  = 1800 * time.Millisecond // go-plugin itself waits two seconds, but only for a pack that answers
)

// process is one running pack.
type process struct {
	cmd     *exec.Cmd
	client  *plugin.Client
	service packrpc.Service
	sockets string
	said    tail.Buffer
	output  meter
	calls   sync.WaitGroup // in progress

	stopping sync.Once
	forced   atomic.Bool // it did not end when asked to
}

// AuthorityCommand returns the binding's authority as its pack would start it.
func (b *Binding) AuthorityCommand() (*exec.Cmd, error) {
	path, err := Find(b.Authority[0], b.app.Profile.Dir)
	if err != nil {
		return nil, fmt.Errorf("the authority %w", err)
	}
	cmd := exec.Command(path, b.Authority[1:]...)
	cmd.Dir = b.app.Profile.Dir
	cmd.Env = []string{capability.StateVariable + "=" + filepath.Join(b.app.State, "bindings", b.Name)}
	for _, name := range slices.Concat(capability.Inherited(), b.Credentials) {
		if value, ok := b.app.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	return cmd, nil
}

// program returns the path of the pack, which it checks against a pinned checksum.
func (b *Binding) program() (string, error) {
	path, err := Find(b.Pack, b.app.Profile.Dir)
	if err != nil {
		return "", fmt.Errorf("the pack %w", err)
	} else if b.Checksum == "" {
		return path, nil
	}
	digest, err := Checksum(path)
	if err == nil && digest.String() != b.Checksum {
		err = fmt.Errorf("the pack %s was not started: its checksum is %v, and the profile pins %s", path, digest, b.Checksum)
	}
	return path, err
}

func (b *Binding) launch() (*process, error) {
	path, err := b.program()
	if err != nil {
		return nil, err
	}
	authority, err := b.AuthorityCommand()
	if err != nil {
		return nil, err
	}
	settings, err := evidence.Marshal(packrpc.Launch{Parent: os.Getpid(), Authority: authority.Args})
	if err != nil {
		return nil, err
	}
	p := &process{cmd: exec.Command(path)}
	if p.sockets, err = socketDir(); err != nil {
		return nil, fmt.Errorf("cannot make a folder for the pack's socket: %w", err)
	}
	p.cmd.Dir = authority.Dir
	p.cmd.Env = append(authority.Env, packrpc.LaunchVariable+"="+string(settings), plugin.EnvUnixSocketDir+"="+p.sockets)
	p.output.overflow = p.kill
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  packrpc.Handshake,
		Plugins:          plugin.PluginSet{packrpc.PluginName: &packrpc.Plugin{}},
		Cmd:              p.cmd,
		SkipHostEnv:      true,
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		AutoMTLS:         runtime.GOOS == "windows", // elsewhere the socket's folder is private
		StartTimeout:     b.limit(startTimeout),
		Logger:           hclog.New(&hclog.LoggerOptions{Level: hclog.Off, Output: io.Discard}),
		Stderr:           io.MultiWriter(&p.output, &p.said, b.app.log),
		SyncStderr:       io.MultiWriter(&p.output, b.app.log),
		SyncStdout:       io.MultiWriter(&p.output, b.app.log),
	})
	if err := p.connect(); err != nil {
		p.stop()
		if theirs := regexp.MustCompile(`Plugin version: (\d+)`).FindStringSubmatch(err.Error()); theirs != nil {
			return nil, fmt.Errorf("the pack %s speaks version %s of the pack protocol, and this kernel version %d; build it with this release's SPI", b.Pack, theirs[1], packrpc.Version)
		}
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

// stop asks the pack to end, and kills it if it is too stuck to answer.
func (p *process) stop() {
	p.stopping.Do(func() {
		defer time.AfterFunc(stopTimeout, p.kill).Stop()
		p.client.Kill()
		_ = os.RemoveAll(p.sockets)
	})
}

func (p *process) kill() {
	p.forced.Store(true)
	if p.cmd.Process != nil {
		_ = p.cmd.Process.Kill()
	}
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
