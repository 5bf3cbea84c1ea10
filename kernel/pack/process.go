package pack

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/internal/parent"
	"capstone/kernel/internal/tail"
)

// process is one running authority and the requests that wait for it.
type process struct {
	cmd     *exec.Cmd
	writing sync.Mutex
	stdin   io.WriteCloser
	lastID  atomic.Int64
	waiting sync.Map // request id -> waiter
	done    chan struct{}
	cause   error // why it ended; set before done closes
}

type waiter struct {
	response chan capability.Response
	progress chan capability.Progress
}

func startProcess(command []string, stderr io.Writer) (*process, error) {
	if len(command) == 0 {
		return nil, errors.New("the binding names no authority")
	}
	name, log := filepath.Base(command[0]), new(tail.Buffer)
	p := &process{cmd: exec.Command(command[0], command[1:]...), done: make(chan struct{})}
	p.cmd.Stderr, p.cmd.WaitDelay = io.MultiWriter(stderr, log), time.Second
	stdin, inErr := p.cmd.StdinPipe()
	stdout, outErr := p.cmd.StdoutPipe()
	p.stdin = stdin
	started := make(chan error)
	go func() {
		parent.Bind(p.cmd) // a hung authority would not notice that its pack was killed
		failure := cmp.Or(inErr, outErr, p.cmd.Start())
		if started <- failure; failure != nil {
			return
		}
		err := p.read(stdout)
		_ = p.cmd.Process.Kill() // it has closed stdout, or cannot be understood
		p.cause = fmt.Errorf("the authority %s stopped (%w)%s", name, cmp.Or(err, p.cmd.Wait(), io.EOF), log.Clause())
		close(p.done)
	}()
	if err := <-started; err != nil {
		return nil, fmt.Errorf("cannot start the authority %s: %w", name, err)
	}
	return p, nil
}

// read hands each line to the request that it belongs to.
func (p *process) read(stdout io.Reader) error {
	lines := bufio.NewScanner(stdout)
	lines.Buffer(nil, capability.MaxMessageBytes)
	for lines.Scan() {
		var line capability.Line
		if err := json.Unmarshal(lines.Bytes(), &line); err != nil {
			return fmt.Errorf("it wrote %.80q, which is not a response", lines.Text())
		}
		entry, ok := p.waiting.Load(line.ID)
		switch {
		case !ok && line.Error != nil && line.Error.Code == capability.InvalidRequest:
			return line.Error
		case !ok: // its caller has left, if it ever had one
			if id, err := strconv.ParseInt(line.ID, 10, 64); err != nil || id > p.lastID.Load() {
				return fmt.Errorf("it wrote %.80q, which answers no request", lines.Text())
			}
		case line.Progress == nil:
			p.waiting.Delete(line.ID)
			entry.(waiter).response <- line.Response
		default:
			select {
			case entry.(waiter).progress <- *line.Progress:
			default: // a slow caller misses a report and holds up no one else
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("it wrote a line of more than %d MiB", capability.MaxMessageBytes>>20)
	}
	return lines.Err()
}

func (p *process) send(ctx context.Context, request capability.ServeRequest, progress func(capability.Progress)) (capability.Response, error) {
	request.ID = strconv.FormatInt(p.lastID.Add(1), 10)
	w := waiter{make(chan capability.Response, 1), make(chan capability.Progress, 8)}
	p.waiting.Store(request.ID, w)
	defer p.waiting.Delete(request.ID)
	if err := p.write(request); err != nil {
		return capability.Response{}, err
	}
	for {
		select {
		case response := <-w.response:
			return response, nil
		case report := <-w.progress:
			if progress != nil {
				progress(report)
			}
		case <-p.done:
			if len(w.response) > 0 { // it answered, then ended
				return <-w.response, nil
			}
			return capability.Response{}, p.cause
		case <-ctx.Done():
			return capability.Response{}, errors.Join(ctx.Err(), p.write(map[string]any{"request_id": request.ID, "cancel": true}))
		}
	}
}

func (p *process) write(message any) error {
	line, err := evidence.Marshal(message)
	if err != nil {
		return err
	}
	p.writing.Lock()
	defer p.writing.Unlock()
	// A write fails only when the authority has ended, which done reports with the cause.
	_, _ = p.stdin.Write(append(line, '\n'))
	return nil
}

func (p *process) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// stop gives the authority a moment to end by itself.
func (p *process) stop() {
	_ = p.stdin.Close()
	select {
	case <-p.done:
	case <-time.After(200 * time.Millisecond):
		_ = p.cmd.Process.Kill()
	}
}
