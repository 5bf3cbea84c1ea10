package gateway

import "capstone/kernel/claim"

// Resume gives a new gateway the state of an interrupted run: how many calls
// it started, and its admitted records by handle.
func (g *Gateway) Resume(calls int, sources map[string]*claim.Source) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.calls.Store(int64(calls))
	g.sources = sources
}
