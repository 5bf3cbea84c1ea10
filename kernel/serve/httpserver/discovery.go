package httpserver

import (
	"net/http"
	"sync"

	"capstone/kernel/capability"
	"capstone/kernel/policy"
	"capstone/kernel/schema"
	"capstone/kernel/serve"
	"capstone/kernel/serve/a2aserver"
	"capstone/kernel/serve/mcpserver"
	"capstone/kernel/serve/token"
	"capstone/kernel/version"
)

const (
	manifestSchema = "capstone-capabilities/1"
	openAPIPath    = "/openapi.json"
	mcpPath        = "/mcp"
)

type (
	health struct {
		Status string `json:"status" jsonschema:"enum=ok,enum=degraded" doc:"Degraded while a pack cannot start."`
	}
	manifest struct {
		Schema         string             `json:"schema"`
		Name           string             `json:"name"`
		Description    string             `json:"description"`
		Version        string             `json:"version"`
		Authentication string             `json:"authentication" jsonschema:"enum=none,enum=bearer"`
		Interfaces     map[string]string  `json:"interfaces"`
		Capabilities   []publicCapability `json:"capabilities"`
	}
	publicCapability struct {
		capability.Contract
		URL string `json:"url"`
	}
)

func (s *server) discoveryRoutes() []endpoint {
	metrics := s.options.Metrics.handler()
	return []endpoint{
		{Pattern: "GET " + openAPIPath, Handle: s.openAPI},
		{Pattern: "GET /healthz", Open: true, Handle: s.health,
			Operation: &operation{ID: "get_health", Summary: "Say whether the server takes calls", Output: schema.Output[health]}},
		{Pattern: "GET /.well-known/ai-capabilities.json", Open: true, Handle: s.manifest,
			Operation: &operation{ID: "get_manifest", Summary: "List the public capabilities", Output: schema.Output[manifest]}},
		{Pattern: "GET /metrics", Handle: func(w http.ResponseWriter, r *http.Request, caller serve.Caller) {
			if err := caller.Require(token.Metrics); err != nil {
				s.answer(w, caller, nil, err)
				return
			}
			metrics.ServeHTTP(w, r)
		}},
	}
}

func (s *server) health(w http.ResponseWriter, r *http.Request, caller serve.Caller) {
	if s.service.Draining() {
		refuse(w, serve.Unavailable, "the server is shutting down")
		return
	}
	state := health{"ok"}
	menu, err := s.service.Menu(r.Context(), serve.Local(policy.HTTP))
	if err == nil && len(menu.Catalog.Unavailable) > 0 {
		state.Status = "degraded"
	}
	s.answer(w, caller, state, err)
}

func (s *server) manifest(w http.ResponseWriter, r *http.Request, caller serve.Caller) {
	base, profile := s.baseURL(r), s.service.App.Profile
	document := manifest{Schema: manifestSchema, Name: profile.Name, Description: profile.Description, Version: version.Number, Authentication: "none",
		Interfaces: map[string]string{"openapi": base + openAPIPath, "mcp": base + mcpPath, "a2a": base + a2aserver.CardPath}}
	if s.needsTokens() {
		document.Authentication = "bearer"
	}
	public, err := s.service.Public(r.Context(), policy.HTTP)
	for _, entry := range public {
		document.Capabilities = append(document.Capabilities, publicCapability{entry.Contract, base + toolsPath + entry.Name})
	}
	s.answer(w, caller, document, err)
}

// agentRoutes mount MCP and A2A.
func (s *server) agentRoutes() []endpoint {
	a2a := s.perCaller(a2aserver.NewHandler)
	return []endpoint{
		{Pattern: mcpPath, Surface: policy.MCP, Handle: s.perCaller(mcpserver.NewHandler)},
		{Pattern: a2aserver.Path, Surface: policy.A2A, Handle: a2a},
		{Pattern: a2aserver.Path + "/", Surface: policy.A2A, Handle: a2a},
		{Pattern: "GET " + a2aserver.CardPath, Open: true, Handle: func(w http.ResponseWriter, r *http.Request, caller serve.Caller) {
			card, err := a2aserver.Card(r.Context(), s.service, s.baseURL(r), s.needsTokens())
			s.answer(w, caller, card, err)
		}},
	}
}

// perCaller gives each caller a handler of its own, so that callers share no session or task.
func (s *server) perCaller(build func(*serve.Service, serve.Caller) http.Handler) func(http.ResponseWriter, *http.Request, serve.Caller) {
	var mu sync.Mutex
	handlers := map[serve.Caller]http.Handler{}
	return func(w http.ResponseWriter, r *http.Request, caller serve.Caller) {
		mu.Lock()
		if handlers[caller] == nil {
			handlers[caller] = build(s.service, caller)
		}
		handler := handlers[caller]
		mu.Unlock()
		handler.ServeHTTP(w, r)
	}
}
