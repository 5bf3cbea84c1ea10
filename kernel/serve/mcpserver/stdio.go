package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"capstone/kernel/policy"
	"capstone/kernel/schema"
	"capstone/kernel/serve"
)

// ServeStdio serves one local client, in one run, until its input or ctx ends.
// Requests that were read by the end of the input get some time to be answered.
func ServeStdio(ctx context.Context, service *serve.Service, in io.Reader, out io.Writer, maxBytes int, grace time.Duration) error {
	caller := serve.Local(policy.MCP)
	menu, err := service.Menu(ctx, caller)
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxBytes)
	transport := &stdio{lines: lines, out: out, grace: grace, pending: map[jsonrpc.ID]bool{}}
	session, err := newServer(service, caller, menu, "stdio").Connect(context.WithoutCancel(ctx), transport, nil)
	if err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- session.Wait() }()
	select {
	case <-ctx.Done():
		return nil
	case err = <-ended:
	}
	if errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("a message is larger than %d MiB", maxBytes>>20)
	}
	return err
}

// stdio is the line transport. Unlike the SDK's, it outlives a malformed line,
// and answers a client that pipes its requests in and closes.
type stdio struct {
	lines *bufio.Scanner
	grace time.Duration

	mu      sync.Mutex
	out     io.Writer
	pending map[jsonrpc.ID]bool
}

func (s *stdio) Connect(context.Context) (mcp.Connection, error) { return s, nil }
func (s *stdio) SessionID() string                               { return "" }
func (s *stdio) Close() error                                    { return nil }

func (s *stdio) Read(context.Context) (jsonrpc.Message, error) {
	for s.lines.Scan() {
		line := bytes.Clone(bytes.TrimSpace(bytes.TrimPrefix(s.lines.Bytes(), []byte("\ufeff"))))
		if len(line) == 0 {
			continue
		}
		if err := schema.CheckSize(line); err != nil {
			s.refuse(line, jsonrpc.CodeInvalidRequest, err.Error())
			continue
		}
		message, err := jsonrpc.DecodeMessage(line)
		if err != nil && jsontext.Value(line).IsValid() {
			s.refuse(nil, jsonrpc.CodeInvalidRequest, "the line is not one JSON-RPC message")
			continue
		} else if err != nil {
			s.refuse(nil, jsonrpc.CodeParseError, "the line is not JSON")
			continue
		}
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
			s.mu.Lock()
			s.pending[request.ID] = true
			s.mu.Unlock()
		}
		return message, nil
	}
	for end := time.Now().Add(s.grace); s.owesReply() && time.Now().Before(end); {
		time.Sleep(2 * time.Millisecond)
	}
	if err := s.lines.Err(); err != nil {
		return nil, err
	}
	return nil, io.EOF
}

func (s *stdio) owesReply() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.pending) > 0
}

// refuse answers under the id of a request, if one is given, so that its client stops waiting.
func (s *stdio) refuse(request []byte, code int, reason string) {
	var named struct {
		ID jsontext.Value `json:"id"`
	}
	if json.Unmarshal(request, &named) != nil || named.ID.Kind() != '"' && named.ID.Kind() != '0' {
		named.ID = jsontext.Value("null")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Fprintf(s.out, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q}}`+"\n", named.ID, code, reason)
}

func (s *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if response, ok := message.(*jsonrpc.Response); ok {
		delete(s.pending, response.ID)
	}
	_, err = s.out.Write(append(data, '\n'))
	return err
}
