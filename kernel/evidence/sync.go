package evidence

import (
	"errors"
	"maps"
	"os"
	"path"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Sync waits until the named files, and the folders that lead to them, are on
// disk. The calls overlap so that the file system can commit them together.
func (s Store) Sync(names ...string) error { return s.SyncBeyond(map[string]bool{}, names...) }

// SyncBeyond is Sync for one who syncs often. It skips the folders above the
// paths in linked, which earlier calls have put on disk, and adds to those.
func (s Store) SyncBeyond(linked map[string]bool, names ...string) error {
	var group errgroup.Group
	group.SetLimit(32)
	folders, reached := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		group.Go(func() error { return flush(s.Path(name), os.O_RDWR) })
		for at := name; !linked[at] && !reached[at]; at = path.Dir(at) {
			reached[at], folders[path.Dir(at)] = true, true
		}
	}
	if runtime.GOOS != "windows" { // which cannot sync a folder
		for dir := range folders {
			group.Go(func() error { return flush(s.Path(dir), os.O_RDONLY) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	maps.Copy(linked, reached)
	return nil
}

func flush(name string, mode int) error {
	file, err := os.OpenFile(name, mode, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// Save stores a value as JSON, and waits until it is on disk.
func (s Store) Save(name string, value any) error {
	data, err := Marshal(value)
	if err != nil {
		return err
	}
	if err := s.Write(name, data); err != nil {
		return err
	}
	return s.Sync(name)
}
