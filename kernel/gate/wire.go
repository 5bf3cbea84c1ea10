package gate

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// promptly is how long an authority may take over what needs no work.
const promptly = 5 * time.Second

// wire is an authority that is spoken to directly, as its pack would.
type wire struct {
	cmd      *exec.Cmd
	stdin    io.WriteCloser
	lines    chan string
	protocol capability.Protocol
}

// withWire starts the authority and learns its protocol from how it refuses a bad line.
func (e *examination) withWire(work func(*wire) error) error {
	cmd, err := e.binding.AuthorityCommand()
	if err != nil {
		return err
	}
	cmd.Stderr, cmd.WaitDelay = &e.log, time.Second
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	w, done := &wire{cmd: cmd, stdin: stdin, lines: make(chan string)}, make(chan struct{})
	defer func() {
		close(done)
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}()
	go func() {
		defer close(w.lines)
		lines := bufio.NewScanner(stdout)
		for lines.Buffer(nil, capability.MaxMessageBytes); lines.Scan(); {
			select {
			case w.lines <- lines.Text():
			case <-done:
				return
			}
		}
	}()
	w.send("this is no request")
	response, err := w.receive("")
	if err = cmp.Or(err, wantCode(response, capability.InvalidRequest)); err != nil {
		return fmt.Errorf("after a line that is no request: %w", err)
	}
	w.protocol = response.Protocol
	return work(w)
}

// send ignores a failure, which the next receive explains.
func (w *wire) send(message any) { _ = evidence.WriteLine(w.stdin, message) }

func (w *wire) request(id, workspace string, call capability.Call) {
	w.send(capability.ServeRequest{Request: capability.Request{Protocol: w.protocol, ID: id, Call: call}, Workspace: workspace, Record: call.Capability != capability.Describe})
}

// receive returns the next response, which must be for the request id unless that is empty.
func (w *wire) receive(id string) (capability.Response, error) {
	for timeout := time.After(promptly); ; {
		select {
		case <-timeout:
			return capability.Response{}, fmt.Errorf("the authority gave no response within %v", promptly)
		case text, open := <-w.lines:
			var line capability.Line
			switch {
			case !open:
				return line.Response, errors.New("the authority stopped")
			case json.Unmarshal([]byte(text), &line) != nil || line.ID != cmp.Or(id, line.ID):
				return line.Response, fmt.Errorf("the authority wrote %.200q, which is not the response that was due", text)
			case line.Progress == nil:
				return line.Response, nil
			}
		}
	}
}

// alive requires the next line to be the answer to a new request.
func (w *wire) alive() error {
	w.request("alive", "", capability.Call{Capability: capability.Describe, Arguments: []byte("{}")})
	_, err := w.receive("alive")
	return err
}

func wantCode(response capability.Response, code string) error {
	if response.OK || response.Error == nil || response.Error.Code != code || response.Error.Message == "" {
		return fmt.Errorf("the response is not the error %s with a message", code)
	}
	return nil
}

func (e *examination) checkErrors(*Check) error {
	workspace := filepath.Join(e.dir, "workspaces", e.newName())
	if err := os.MkdirAll(workspace, 0o755); err != nil {
		return err
	}
	e.runs = append(e.runs, workspace)
	return e.withWire(func(w *wire) (err error) {
		refuses := func(id, arguments, code string) error {
			w.request(id, workspace, capability.Call{Capability: id, Arguments: []byte(arguments)})
			response, err := w.receive(id)
			if err = cmp.Or(err, wantCode(response, code)); err != nil {
				return fmt.Errorf("%s %s: %w", id, arguments, err)
			}
			return nil
		}
		err = refuses("no.such.capability", "{}", capability.Unsupported)
		for _, contract := range e.description.Contracts {
			if contract.Effect == capability.Read && err == nil {
				err = refuses(contract.ID, `{"no_such_argument":true}`, capability.InvalidArguments)
			}
		}
		return cmp.Or(err, w.alive())
	})
}

func (e *examination) checkCancellation(*Check) error {
	slowest := slices.MaxFunc(e.examples, func(a, b example) int { return cmp.Compare(a.took, b.took) })
	return e.withWire(func(w *wire) error {
		w.request("slow", e.workspace(e.evidence).Dir, slowest.Call)
		w.send(map[string]any{"request_id": "slow", "cancel": true})
		w.send(map[string]any{"request_id": "never-sent", "cancel": true})
		response, err := w.receive("slow")
		// It may have finished, or been refused, before the cancellation came.
		if fault := response.Error; err == nil && fault != nil && (fault.Code == capability.Internal || fault.Code == capability.InvalidRequest) {
			err = wantCode(response, capability.Cancelled)
		}
		if err = cmp.Or(err, w.alive()); err != nil {
			return fmt.Errorf("after cancelling %s: %w", slowest.Capability, err)
		}
		return nil
	})
}

func (e *examination) checkExit(*Check) error {
	if e.app.Close(); e.binding.Killed() {
		return errors.New("the pack did not end when asked to, and was killed")
	}
	return e.withWire(func(w *wire) error {
		_ = w.stdin.Close()
		defer time.AfterFunc(promptly, func() { _ = w.cmd.Process.Kill() }).Stop()
		select {
		case text, open := <-w.lines:
			if open {
				return fmt.Errorf("the authority wrote %.200q unasked", text)
			}
		case <-time.After(promptly - time.Second):
			return errors.New("the authority kept running after its stdin closed")
		}
		if err := w.cmd.Wait(); err != nil {
			return fmt.Errorf("the authority ended with %w", err)
		}
		return nil
	})
}
