package mcpserver

import (
	"context"
	"fmt"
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

	opening sync.Mutex
	// hosts are the servers that have sessions, which outlast a change of menu.
	hosts []*mcp.Server
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method != http.MethodPost && r.Method != http.MethodDelete: // the server never speaks first
		w.Header().Set("Allow", "POST, DELETE")
		w.WriteHeader(http.StatusMethodNotAllowed)
	case r.Header.Get("Mcp-Protocol-Version") >= firstSessionless:
		h.stateless.ServeHTTP(w, r)
	case r.Header.Get("Mcp-Session-Id") == "":
		h.open(w, r)
	default:
		h.sessions.ServeHTTP(w, r)
	}
}

// hostKey holds, in a request's context, the server on which its new session is counted.
type hostKey struct{}

// open begins a session if there is room. One begins at a time, so that the count is exact.
func (h *handler) open(w http.ResponseWriter, r *http.Request) {
	host := h.server(r)
	h.opening.Lock()
	defer h.opening.Unlock()
	count := 0
	h.hosts = slices.DeleteFunc(h.hosts, func(earlier *mcp.Server) bool {
		sessions := len(slices.Collect(earlier.Sessions()))
		count += sessions
		return sessions == 0
	})
	if count >= maxSessions {
		http.Error(w, fmt.Sprintf("a caller may have %d sessions open; end some with DELETE", maxSessions), http.StatusTooManyRequests)
		return
	}
	if host != nil && !slices.Contains(h.hosts, host) {
		h.hosts = append(h.hosts, host)
	}
	h.sessions.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), hostKey{}, host)))
}

// server returns the server for the caller's menu, which changes when a broken pack recovers.
func (h *handler) server(r *http.Request) *mcp.Server {
	if host, ok := r.Context().Value(hostKey{}).(*mcp.Server); ok {
		return host
	}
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
