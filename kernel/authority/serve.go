package authority

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/internal/parent"
)

// maxConcurrent bounds the requests in progress; further lines wait unread.
const maxConcurrent = 256

// Serve answers one request per line of in, concurrently, until in ends and
// the open requests are done. workspace serves requests that name none. If the
// parent process dies, Serve returns at once.
func (s *Service) Serve(ctx context.Context, workspace string, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func(pid int) {
		parent.Wait(pid)
		stop()
	}(os.Getppid())
	session := &session{service: s, workspace: workspace, out: out, slots: make(chan struct{}, maxConcurrent)}
	done := make(chan error, 1)
	go func() { done <- session.read(ctx, in) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return nil
	}
}

type session struct {
	service   *Service
	workspace string
	slots     chan struct{}
	open      sync.Map // request id -> context.CancelFunc
	running   sync.WaitGroup
	writing   sync.Mutex
	out       io.Writer
}

func (s *session) read(ctx context.Context, in io.Reader) error {
	defer s.running.Wait()
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, capability.MaxMessageBytes+1) // with its line end
	for lines.Scan() {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		if err := s.start(ctx, lines.Bytes()); err != nil {
			s.send(s.service.malformed(err))
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		s.send(s.service.malformed(errTooLarge))
	}
	return lines.Err()
}

func (s *session) start(ctx context.Context, line []byte) error {
	request := capability.ServeRequest{Request: capability.Request{Protocol: s.service.protocol}}
	if err := json.Unmarshal(line, &request, json.RejectUnknownMembers(true)); err != nil {
		return err
	}
	if request.Cancel {
		if cancel, ok := s.open.Load(request.ID); ok {
			cancel.(context.CancelFunc)()
		}
		return nil
	}
	if err := s.service.Check(request.Request); err != nil {
		return err
	}
	request.Workspace = cmp.Or(request.Workspace, s.workspace)
	if request.Workspace == "" && request.Capability != capability.Describe {
		return errors.New("it names no workspace, and the authority was started without one")
	}
	ctx, cancel := context.WithCancel(ctx)
	if _, taken := s.open.LoadOrStore(request.ID, cancel); taken {
		cancel()
		return fmt.Errorf("request %q is still in progress", request.ID)
	}
	s.slots <- struct{}{}
	s.running.Go(func() {
		response := s.service.respond(ctx, request, func(p capability.Progress) {
			s.send(capability.Notice{ID: request.ID, Progress: &p})
		})
		s.open.Delete(request.ID)
		cancel()
		s.send(response)
		<-s.slots
	})
	return nil
}

func (s *session) send(message any) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := evidence.WriteLine(s.out, message); err != nil {
		fmt.Fprintln(os.Stderr, "cannot reply:", err)
	}
}
