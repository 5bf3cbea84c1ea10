package cli

import (
	"os"
	"sync"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/schollz/progressbar/v3"
)

// Bar shows the progress of long work on stderr, if that is a terminal. The
// zero value is ready, and is safe for concurrent use.
type Bar struct {
	mu      sync.Mutex
	started time.Time
	note    string
	done    int
	bar     *progressbar.ProgressBar
}

// Show notes how far the work has come. Work that ends quickly shows nothing.
func (b *Bar) Show(done, total int, note string) {
	const patience = 300 * time.Millisecond
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.started.IsZero() {
		b.started = time.Now()
	}
	if done >= total || note != b.note {
		b.clear()
	}
	if b.note = note; done >= total || time.Since(b.started) < patience {
		return
	}
	if b.bar == nil && isatty.IsTerminal(os.Stderr.Fd()) {
		b.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(Plain(note)),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond))
	}
	if b.done = max(b.done, done); b.bar != nil { // threads report out of order
		_ = b.bar.Set(b.done) // the work does not depend on its bar
	}
}

// Clear takes the bar off the terminal.
func (b *Bar) Clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.clear()
}

func (b *Bar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
	b.bar, b.done = nil, 0
}
