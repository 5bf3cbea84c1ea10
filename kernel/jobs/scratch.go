package jobs

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// scratchDir is where, in a state folder, workers keep their jobs' files. Each
// has a folder and holds the lock beside it, so that a dead one's can be told.
const scratchDir = "scratch"

// newScratch returns a private folder, and what removes it.
func newScratch(state string) (dir string, remove func(), err error) {
	dir = filepath.Join(state, scratchDir, rand.Text())
	lock := flock.New(dir + ".lock")
	if err = os.MkdirAll(filepath.Dir(dir), 0o700); err == nil {
		err = lock.Lock() // before there is a folder to sweep
	}
	if err == nil {
		err = os.Mkdir(dir, 0o700)
	}
	return dir, func() { discard(dir, lock) }, err
}

// sweep removes what killed workers have left.
func sweep(state string) {
	entries, _ := os.ReadDir(filepath.Join(state, scratchDir)) // there may be none
	for _, entry := range entries {
		if dir := filepath.Join(state, scratchDir, entry.Name()); entry.IsDir() {
			lock := flock.New(dir + ".lock")
			if abandoned, _ := lock.TryLock(); abandoned {
				discard(dir, lock)
			}
		}
	}
}

// discard leaves what it cannot remove to the next sweep.
func discard(dir string, lock *flock.Flock) {
	_ = os.RemoveAll(dir)
	_ = lock.Close()
	_ = os.Remove(lock.Path())
}
