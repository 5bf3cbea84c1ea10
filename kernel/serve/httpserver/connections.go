package httpserver

import (
	"context"
	"net"
	"net/http"
	"sync"
)

const (
	maxConnections = 4096
	// spareConnections are accepted only to be told why they are refused. Any more wait for one of them to close.
	spareConnections = 256
)

// connections holds those that are within the limit.
type connections struct {
	mu       sync.Mutex
	admitted map[net.Conn]bool
}

type surplusKey struct{}

// admit marks the context of a new connection that is past the limit.
func (c *connections) admit(ctx context.Context, conn net.Conn) context.Context {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.admitted) >= maxConnections {
		return context.WithValue(ctx, surplusKey{}, true)
	}
	c.admitted[conn] = true
	return ctx
}

func (c *connections) track(conn net.Conn, state http.ConnState) {
	if state == http.StateClosed || state == http.StateHijacked {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.admitted, conn)
	}
}

func isSurplus(r *http.Request) bool { return r.Context().Value(surplusKey{}) != nil }
