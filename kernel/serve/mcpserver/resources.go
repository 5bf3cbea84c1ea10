package mcpserver

import (
	"context"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"capstone/kernel/evidence"
	"capstone/kernel/serve"
	"capstone/kernel/serve/token"
)

const (
	guides   = "capstone://guides/"
	runs     = "capstone://runs/"
	jsonType = "application/json"
)

func (s *server) addResources() {
	if s.caller.Require(token.Read) != nil {
		return
	}
	for _, guide := range s.menu.Catalog.Guides {
		resource := &mcp.Resource{URI: guides + url.PathEscape(guide.ID), Name: guide.ID, Title: guide.Title, MIMEType: "text/markdown"}
		s.AddResource(resource, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			return contents(resource.URI, resource.MIMEType, guide.Text), nil
		})
	}
	s.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: runs + "{run_id}", Name: "run", MIMEType: jsonType,
		Description: "One of your runs, verified: its answers and the handles of its results."}, s.readEvidence)
	s.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: runs + "{run_id}/results/{handle}", Name: "result", MIMEType: jsonType,
		Description: "One result in a run's evidence."}, s.readEvidence)
}

func (s *server) readEvidence(ctx context.Context, read *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	uri := read.Params.URI
	id, handle, isResult := strings.Cut(strings.TrimPrefix(uri, runs), "/results/")
	var result serve.Result
	if isResult {
		arguments, _ := evidence.Marshal(map[string]string{"handle": handle}) // any string can be written
		result = s.service.Call(ctx, serve.Request{Caller: s.caller, Tool: serve.ReadResult, RunID: id, Arguments: arguments, ResultBytes: serve.AgentResultBytes})
	} else if summary, err := s.service.Summary(s.caller, id); err == nil {
		result, _ = serve.Succeeded(summary) // it was read from JSON
	}
	if result.Body == nil || result.Code != "" {
		return nil, mcp.ResourceNotFoundError(uri)
	}
	return contents(uri, jsonType, string(result.Body)), nil
}

func contents(uri, mimeType, text string) *mcp.ReadResourceResult {
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: uri, MIMEType: mimeType, Text: text}}}
}
