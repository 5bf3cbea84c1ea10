package mcpserver

import (
	"net/http"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"capstone/kernel/serve"
)

const (
	// firstSessionless is the revision of the protocol that dropped sessions.
	firstSessionless = "2026-07-28"
	maxSessions      = 1024
)

// NewHandler returns streamable HTTP for one caller, whose sessions no other can
// join. The server around it checks the host and bounds the body.
func NewHandler(service *serve.Service, caller serve.Caller) http.Handler {
	h := &handler{service: service, caller: caller}
	options := mcp.StreamableHTTPOptions{DisableLocalhostProtection: true, MaxRequestBodyBytes: -1, PropagateRequestCancellation: true, SessionTimeout: service.Limits.Idle}
	stateless := options
	stateless.Stateless = true
	h.sessions, h.stateless = mcp.NewStreamableHTTPHandler(h.server, &options), mcp.NewStreamableHTTPHandler(h.server, &stateless)
	return h
}

type handler struct {
	service             *serve.Service
	caller              serve.Caller
	sessions, stateless http.Handler

	mu      sync.Mutex
	current *server
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method != http.MethodPost && r.Method != http.MethodDelete: // the server never speaks first
		w.Header().Set("Allow", "POST, DELETE")
		w.WriteHeader(http.StatusMethodNotAllowed)
	case r.Header.Get("Mcp-Protocol-Version") >= firstSessionless:
		h.stateless.ServeHTTP(w, r)
	case r.Header.Get("Mcp-Session-Id") == "" && h.full(r):
		http.Error(w, "too many sessions are open; end some with DELETE", http.StatusTooManyRequests)
	default:
		h.sessions.ServeHTTP(w, r)
	}
}

func (h *handler) full(r *http.Request) bool {
	server := h.server(r)
	return server != nil && len(slices.Collect(server.Sessions())) >= maxSessions
}

// server returns the server for the caller's menu, which changes when a broken pack recovers.
func (h *handler) server(r *http.Request) *mcp.Server {
	menu, err := h.service.Menu(r.Context(), h.caller)
	if err != nil {
		return nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.current == nil || h.current.menu != menu {
		h.current = newServer(h.service, h.caller, menu, "")
	}
	return h.current.Server
}
