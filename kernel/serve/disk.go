package serve

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"capstone/kernel/run"
)

// ledger counts the disk that each caller's runs take, finished ones too.
type ledger struct {
	root string

	mu      sync.Mutex
	runs    map[string]runSize
	holders map[string]int64
	pruned  time.Time
}

type runSize struct {
	holder string
	bytes  int64
}

// change replaces the size of a run.
func (l *ledger) change(holder, id string, size func(old int64) int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	old := l.runs[id].bytes
	l.runs[id] = runSize{holder, size(old)}
	l.holders[holder] += l.runs[id].bytes - old
}

// used returns what a holder's runs take. At the limit it looks for runs that have been deleted.
func (l *ledger) used(holder string, limit int64) int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.holders[holder] < limit || time.Since(l.pruned) < time.Second {
		return l.holders[holder]
	}
	entries, _ := os.ReadDir(l.root) // which may have been deleted too
	left := make(map[string]runSize, len(entries))
	clear(l.holders)
	for _, entry := range entries {
		if size, counted := l.runs[entry.Name()]; counted {
			left[entry.Name()] = size
			l.holders[size.holder] += size.bytes
		}
	}
	l.runs, l.pruned = left, time.Now()
	return l.holders[holder]
}

// Measure counts a run that another process has written for a caller.
func (s *Service) Measure(id string) {
	if info, err := run.ReadInfo(s.Runs, id); err == nil && info.Caller != "" {
		bytes := run.DiskBytes(filepath.Join(s.Runs, id))
		s.disk.change(Caller{ID: info.Caller}.holder(), id, func(old int64) int64 { return max(old, bytes) })
	}
}

// measureAll counts the runs from before this server started.
func (s *Service) measureAll() {
	entries, _ := os.ReadDir(s.Runs) // which the first run makes
	for _, entry := range entries {
		if s.ending.Err() == nil {
			s.Measure(entry.Name())
		}
	}
}

// CheckDisk refuses a caller whose runs have used up its share of the disk.
func (s *Service) CheckDisk(caller Caller) error {
	if limit := s.Limits.DiskBytes; s.disk.used(caller.holder(), limit) >= limit {
		return Refuse(diskFull, "your runs have filled their %d MiB of the server's disk; its operator can move some out of the runs folder, or raise --max-disk", limit>>20)
	}
	return nil
}
