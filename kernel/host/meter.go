package host

import (
	"sync"
	"sync/atomic"
	"time"
)

// A pack and its authority may together log floodBytes in each floodWindow.
const (
	floodBytes  = 16 << 20
	floodWindow = 10 * time.Second
)

// meter is a writer that calls overflow once if it is written to without end.
type meter struct {
	overflow func()
	flooded  atomic.Bool

	mu    sync.Mutex
	since time.Time
	bytes int
}

func (m *meter) Write(data []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if now := time.Now(); now.Sub(m.since) > floodWindow {
		m.since, m.bytes = now, 0
	}
	// A short line costs more to pass on than its length shows.
	if m.bytes += max(len(data), 64); m.bytes > floodBytes && !m.flooded.Swap(true) {
		m.overflow()
	}
	return len(data), nil
}
