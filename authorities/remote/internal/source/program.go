package source

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"capstone/kernel/capability"
)

// Program returns a command that runs in the source's folder, with the plain
// environment and the secrets under env. No shell is involved.
func (s *Settings) Program(ctx context.Context, argv []string) (*exec.Cmd, error) {
	program := argv[0]
	if filepath.Base(program) != program {
		program, _ = filepath.Abs(s.Resolve(program)) // a failure leaves a name that is not found
	}
	program, err := exec.LookPath(program)
	if err != nil {
		return nil, Faultf(Refused, "the program %s cannot be run: %v", argv[0], err)
	}
	cmd := exec.CommandContext(ctx, program, argv[1:]...)
	cmd.Dir, cmd.WaitDelay, cmd.Env = filepath.Dir(s.Path), time.Second, []string{}
	for _, name := range capability.Inherited() {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	for name, secret := range s.Env {
		value, err := s.Secrets.Get(secret)
		if err != nil {
			return nil, err
		}
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd, nil
}

// Capture keeps the start of what a program writes.
type Capture struct {
	Limit int
	// Full, if set, is called when more comes than is kept.
	Full func()

	mu   sync.Mutex
	data []byte
}

func (c *Capture) Write(data []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	room := c.Limit - len(c.data)
	if c.data = append(c.data, data[:min(room, len(data))]...); len(data) > room && c.Full != nil {
		c.Full()
	}
	return len(data), nil
}

func (c *Capture) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return string(c.data)
}
