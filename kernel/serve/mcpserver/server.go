// Package mcpserver carries a service's tools over the Model Context Protocol.
package mcpserver

import (
	"context"
	stdjson "encoding/json"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"capstone/kernel/evidence"
	"capstone/kernel/serve"
	"capstone/kernel/version"
)

// server speaks to one caller.
type server struct {
	*mcp.Server
	service *serve.Service
	caller  serve.Caller
	menu    *serve.Menu
	// thread names the run of a connection that has no session id, if it keeps one.
	thread string
	// sessions holds the ids of those whose end is awaited.
	sessions sync.Map
}

func newServer(service *serve.Service, caller serve.Caller, menu *serve.Menu, thread string) *server {
	s := &server{service: service, caller: caller, menu: menu, thread: thread}
	s.Server = mcp.NewServer(&mcp.Implementation{Name: "capstone", Title: "Capstone: " + service.App.Profile.Name, Version: version.Number}, &mcp.ServerOptions{
		Instructions: menu.Instructions,
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}, Resources: &mcp.ResourceCapabilities{}},
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { c.CacheScope = "private" }, // each caller sees its own
	})
	for _, tool := range menu.Listed {
		s.AddTool(Definition(tool), s.callTool)
	}
	s.addResources()
	s.AddReceivingMiddleware(s.reachUnlisted)
	return s
}

// Definition returns a tool as MCP lists it.
func Definition(tool *serve.Tool) *mcp.Tool {
	return &mcp.Tool{Name: tool.Name, Title: tool.Title, Description: tool.Description,
		InputSchema: stdjson.RawMessage(tool.Input), OutputSchema: stdjson.RawMessage(tool.Output),
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: !tool.Writes, OpenWorldHint: new(false)}}
}

// reachUnlisted sends a call of a tool that is not listed through call_tool, so
// that it runs, or is refused, as on the other surfaces.
func (s *server) reachUnlisted(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil {
			if string(call.Params.Arguments) == "null" || len(call.Params.Arguments) == 0 {
				call.Params.Arguments = []byte("{}")
			}
			if !slices.ContainsFunc(s.menu.Listed, func(t *serve.Tool) bool { return t.Name == call.Params.Name }) {
				wrapped, err := evidence.Marshal(map[string]any{"name": call.Params.Name, "arguments": jsontext.Value(call.Params.Arguments)})
				if err != nil {
					return nil, err
				}
				call.Params.Name, call.Params.Arguments = serve.CallTool, stdjson.RawMessage(wrapped)
			}
		}
		return next(ctx, method, request)
	}
}

func (s *server) callTool(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	request := serve.Request{Caller: s.caller, Tool: call.Params.Name, Arguments: jsontext.Value(call.Params.Arguments),
		Thread: s.threadOf(call.Session), ResultBytes: serve.AgentResultBytes}
	if token := call.Params.GetProgressToken(); token != nil {
		request.Notify = progress(ctx, call.Session, token)
	}
	result := s.service.Call(ctx, request)
	reply := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(result.Body)}}, IsError: result.Code != ""}
	if !reply.IsError { // some clients hold even an error to the output schema
		reply.StructuredContent = stdjson.RawMessage(result.Body)
	}
	return reply, nil
}

// threadOf names the run that a session keeps, and has it finished with the session.
func (s *server) threadOf(session *mcp.ServerSession) string {
	id := session.ID()
	if id == "" {
		return s.thread
	}
	if _, known := s.sessions.LoadOrStore(id, true); !known {
		go func() {
			_ = session.Wait() // however it ends
			s.sessions.Delete(id)
			s.service.EndThread(s.caller, id)
		}()
	}
	return id
}

// progress reports events as progress, which must rise: one call's own count
// is passed on, and the steps of several are counted.
func progress(ctx context.Context, session *mcp.ServerSession, token any) func(serve.Event) {
	var sent float64
	counting := false
	return func(event serve.Event) {
		params := &mcp.ProgressNotificationParams{ProgressToken: token, Message: event.String(), Progress: float64(event.Done), Total: float64(event.Total)}
		if counting = counting || params.Progress <= sent && (event.Type != "progress" || sent > 0); counting {
			params.Progress, params.Total = sent+1, 0
		}
		sent = params.Progress
		_ = session.NotifyProgress(ctx, params) // a client that has gone cancels the call
	}
}
