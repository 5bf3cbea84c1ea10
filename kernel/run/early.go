package run

import (
	"errors"
	"sync"
)

// largeFile is the size from which a file is worth storing before its seal asks for that.
const largeFile = 256 << 10

// chores holds work that runs in the background, by the file that it stores.
type chores map[string]func() error

func (c chores) start(name string, work func() error) {
	if c[name] == nil {
		done := sync.OnceValue(work)
		c[name] = done
		go func() { _ = done() }() // wait reports the error
	}
}

func (c chores) wait() (err error) {
	for _, done := range c {
		err = errors.Join(err, done())
	}
	return err
}

// storeEarly starts to put a large file and its root copy on disk, while the
// turn goes on. The caller holds the lock.
func (r *Run) storeEarly(name string) {
	if onDisk(r.Store.Path(name)) < largeFile {
		return
	}
	r.syncing.start(name, func() error { return r.Store.Sync(name) })
	if target, ok := r.rootCopyOf(name); ok && r.RootCopies {
		r.copying.start(target, func() error {
			if err := r.copy(target, name); err != nil {
				return err
			}
			return r.Store.Sync(target)
		})
	}
}
