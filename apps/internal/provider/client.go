package provider

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/apps/internal/provider/wire"
	"capstone/kernel/agent"
	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/model"
)

// NewLoop returns a loop for one run, and a function that ends what it has started.
func (s *Settings) NewLoop() (_ *agent.Loop, stop func(), _ error) {
	loop := &agent.Loop{Retries: s.Retries, Limits: s.Limits}
	if s.ID == scriptProvider {
		script, err := model.LoadScript(s.Model)
		loop.Model = script
		return loop, func() {}, err
	}
	program, err := host.Find(wire.Program, "")
	if err != nil {
		return nil, nil, err
	}
	shared := &child{program: program}
	loop.Model = &client{s, s.Model, shared}
	if s.FallbackModel != "" {
		loop.Fallback = &client{s, s.FallbackModel, shared}
	}
	return loop, shared.stop, nil
}

// client is one model of a provider.
type client struct {
	settings *Settings
	model    string
	child    *child
}

func (c *client) Name() string { return c.settings.ID + "/" + c.model }

func (c *client) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	s := c.settings
	job := wire.Job{Schema: wire.Schema, API: s.API, BaseURL: s.BaseURL + s.Path, Key: s.key, Headers: map[string]string{}, Quirks: s.Quirks,
		Model: c.model, SilenceMS: s.Silence.Milliseconds(), MaxOutputTokens: s.MaxOutputTokens, Request: request}
	maps.Copy(job.Headers, s.Headers)
	if s.OAuth != nil {
		token, err := s.Login().Token(ctx)
		if err != nil {
			return model.Reply{}, err
		}
		job.Key, job.Headers["ChatGPT-Account-ID"] = token.AccessToken, token.Account
	}
	line, err := c.child.exchange(ctx, job)
	if err != nil {
		return model.Reply{}, err
	}
	var outcome wire.Outcome
	if err := json.Unmarshal(wire.WithoutKey(line, job.Key), &outcome); err != nil {
		return model.Reply{}, fmt.Errorf("%s wrote something unreadable: %w", wire.Program, err)
	}
	if outcome.Error != nil {
		return model.Reply{}, outcome.Error
	}
	return outcome.Reply, nil
}

// child is the capstone-provider process. It starts with the first request and
// stays, so that its connection does. It ends when its stdin closes.
type child struct {
	program string
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
}

// inherited is what the child needs to reach a network. Without the rest, no
// SDK can pick up a key or an address of its own.
const inherited = "HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy SSL_CERT_FILE SSL_CERT_DIR SYSTEMROOT"

func (c *child) start() error {
	cmd := exec.Command(c.program) //nolint:noctx // it outlives each request; stop ends it
	cmd.Env = []string{}
	for name := range strings.FieldsSeq(inherited) {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot start %s: %w", wire.Program, err)
	}
	c.cmd, c.in, c.out = cmd, in, bufio.NewReader(out)
	return nil
}

func (c *child) exchange(ctx context.Context, job wire.Job) ([]byte, error) {
	line, err := evidence.Marshal(job)
	if err == nil && c.cmd == nil {
		err = c.start()
	}
	if err != nil {
		return nil, err
	}
	process := c.cmd.Process
	defer context.AfterFunc(ctx, func() { _ = process.Kill() })()
	if _, err = c.in.Write(append(line, '\n')); err == nil {
		line, err = c.out.ReadBytes('\n')
	}
	if err == nil {
		return line, nil
	}
	c.stop()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return nil, model.Errorf(model.Transient, "%s stopped without a reply", wire.Program)
}

func (c *child) stop() {
	if c.cmd != nil {
		_ = c.cmd.Process.Kill() // it holds nothing to save
		_ = c.cmd.Wait()
		c.cmd = nil
	}
}
