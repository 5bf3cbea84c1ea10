// Package mcptools publishes the tools of an MCP server.
package mcptools

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"capstone/authorities/remote/internal/source"
	"capstone/authorities/remote/internal/web"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/version"
)

const maxTools = 10_000

// Server is an MCP server: a program on stdio, or a URL with streamable HTTP.
type Server struct {
	settings *source.Settings
	client   *web.Client // nil for a program

	mu      sync.Mutex
	session *session
}

type session struct {
	*mcp.ClientSession
	stderr source.Capture
}

// New returns a source that connects when it is first used.
func New(settings *source.Settings, client *web.Client) *Server {
	return &Server{settings: settings, client: client}
}

// Name implements source.Source.
func (s *Server) Name() string {
	if s.client != nil {
		return s.client.Name()
	}
	return strings.Join(s.settings.Command, " ")
}

// Probe implements source.Source. Discovery has reached the server already.
func (*Server) Probe(context.Context) error { return nil }

// Close implements source.Source.
func (s *Server) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.session != nil {
		_ = s.session.Close() // how the server ends is its own affair
	}
}

func (s *Server) connect(ctx context.Context) (*session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.session != nil {
		return s.session, nil
	}
	started := &session{stderr: source.Capture{Limit: 64 << 10}}
	var transport mcp.Transport
	if s.client != nil {
		transport = &mcp.StreamableClientTransport{Endpoint: s.settings.URL, HTTPClient: s.client.HTTP, MaxRetries: -1, DisableStandaloneSSE: true}
	} else {
		cmd, err := s.settings.Program(context.WithoutCancel(ctx), s.settings.Command)
		if err != nil {
			return nil, err
		}
		cmd.Stderr = &started.stderr
		transport = &mcp.CommandTransport{Command: cmd, TerminateDuration: 50 * time.Millisecond}
	}
	// The server is offered nothing: no roots, no model and no questions to the user.
	client := mcp.NewClient(&mcp.Implementation{Name: "capstone", Version: version.Number}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	var err error
	if started.ClientSession, err = client.Connect(ctx, transport, nil); err != nil {
		return nil, s.lost(started, err)
	}
	s.session = started
	return started, nil
}

func (s *Server) lost(failed *session, err error) error {
	if said := s.settings.Excerpt(failed.stderr.String()); said != "" {
		return source.Faultf(source.Unavailable, "cannot reach %s: %v; it said: %s", s.Name(), err, said)
	}
	return web.Explain(s.Name(), err)
}

// explain turns a failed request into a fault. Unless the server answered, the next one gets a new session.
func (s *Server) explain(ctx context.Context, failed *session, err error) error {
	const firstOwnCode, lastOwnCode = -32005, -32003 // the SDK's, for a connection that is closing or broken
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && (refusal.Code < firstOwnCode || refusal.Code > lastOwnCode) {
		return source.Faultf(source.Refused, "%s refused the request: %s", s.Name(), s.settings.Excerpt(refusal.Message))
	} else if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	s.mu.Lock()
	if s.session == failed {
		s.session = nil
	}
	s.mu.Unlock()
	// A program's last words are in once it is closed, but that also waits for the other calls on it.
	closed, done := context.WithTimeout(ctx, time.Second)
	go func() {
		defer done()
		_ = failed.Close() // err has the cause
	}()
	<-closed.Done()
	return s.lost(failed, err)
}

type plan struct {
	Tool string `json:"tool"`
}

// Discover implements source.Source. Only a tool with readOnlyHint counts as a read.
func (s *Server) Discover(ctx context.Context) (*source.Catalog, error) {
	session, err := s.connect(ctx)
	if err != nil {
		return nil, err
	}
	catalog := new(source.Catalog)
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return nil, s.explain(ctx, session, err)
		} else if len(catalog.Operations) == maxTools {
			return nil, source.Faultf(source.TooLarge, "%s lists more than %d tools", s.Name(), maxTools)
		}
		root := source.AsNode(tool.InputSchema)
		inliner := source.Inliner{Resolve: func(ref string) source.Node {
			node := root
			for token := range jsontext.Pointer(strings.TrimPrefix(ref, "#")).Tokens() {
				node = source.AsNode(node[token])
			}
			return node
		}}
		input := inliner.Inline(root)
		input["type"], input["additionalProperties"] = "object", false
		operation := &source.Operation{ID: source.ID(tool.Name), Title: tool.Title, Description: tool.Description, Input: input.Encode(), Plan: source.Encode(plan{tool.Name}),
			Declares: source.Encode(map[string]any{"input": tool.InputSchema, "output": tool.OutputSchema, "annotations": tool.Annotations,
				"description": evidence.Sum([]byte(tool.Description))})}
		if hints := tool.Annotations; hints != nil {
			if operation.Title = cmp.Or(tool.Title, hints.Title); hints.ReadOnlyHint {
				operation.Effect = capability.Read
			}
		}
		catalog.Operations = append(catalog.Operations, operation)
	}
	return catalog, nil
}

// Call implements source.Source.
func (s *Server) Call(ctx context.Context, exchange *source.Exchange) error {
	var p plan
	session, err := s.connect(ctx)
	if err = cmp.Or(err, exchange.ReadPlan(&p)); err != nil {
		return err
	}
	exchange.Requests = append(exchange.Requests, map[string]any{"tool": p.Tool, "arguments": exchange.Arguments})
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: p.Tool, Arguments: exchange.Arguments})
	if err != nil {
		return s.explain(ctx, session, err)
	}
	parts := make([]jsontext.Value, len(result.Content))
	for i, content := range result.Content {
		parts[i] = readContent(content)
	}
	if exchange.Data = source.Encode(parts); len(parts) == 1 {
		exchange.Data = parts[0]
	}
	switch structured := result.StructuredContent; {
	case result.IsError:
		var said any
		_ = json.Unmarshal(exchange.Data, &said) // it was encoded above
		return source.Faultf(source.Refused, "the tool %s failed: %s", p.Tool, s.settings.Excerpt(source.Text(said)))
	case structured == nil || sameValue(structured, exchange.Data): // the text has every digit
	case source.Imprecise(structured):
		return source.Faultf(source.BadReply, "the result of %s holds a whole number too large to be read exactly", p.Tool)
	default:
		exchange.Data = source.Encode(structured)
	}
	return nil
}

// readContent returns a text as the JSON that it holds, or else as a string.
func readContent(content mcp.Content) jsontext.Value {
	text, ok := content.(*mcp.TextContent)
	if !ok {
		data, _ := content.MarshalJSON() // it came as JSON
		return data
	}
	if value := jsontext.Value(strings.TrimSpace(text.Text)); value.IsValid() {
		return value
	}
	return source.Encode(text.Text)
}

func sameValue(a, b any) bool {
	first, err1 := evidence.Canonical(a)
	second, err2 := evidence.Canonical(b)
	return err1 == nil && err2 == nil && bytes.Equal(first, second)
}
