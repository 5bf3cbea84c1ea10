package evidence

import (
	"errors"
	"os"
	"path"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Sync waits until the named files, and the folders that lead to them, are on
// disk. The calls overlap so that the file system can commit them together.
func (s Store) Sync(names ...string) error {
	var group errgroup.Group
	group.SetLimit(32)
	folders := map[string]bool{}
	for _, name := range names {
		group.Go(func() error { return flush(s.Path(name), os.O_RDWR) })
		for dir := path.Dir(name); !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	if runtime.GOOS != "windows" { // which cannot sync a folder
		for dir := range folders {
			group.Go(func() error { return flush(s.Path(dir), os.O_RDONLY) })
		}
	}
	return group.Wait()
}

func flush(name string, mode int) error {
	file, err := os.OpenFile(name, mode, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
