package run

import (
	"io/fs"
	"os"
	"path/filepath"
)

// onDisk rounds a file's size up to the usual block, since most of a run's files are smaller than one.
func onDisk(path string) int64 {
	const block = 4096
	info, err := os.Lstat(path)
	if err != nil {
		return 0
	}
	return (info.Size() + block - 1) / block * block
}

// DiskBytes returns about how much disk the files of the run in dir take.
func DiskBytes(dir string) (total int64) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			total += onDisk(path)
		}
		return nil // what cannot be read is not counted
	})
	return total
}

// reportGrowth tells Grown of newly sealed files, among which is the trajectory.
func (r *Run) reportGrowth(files []string) {
	if r.Grown == nil {
		return
	}
	growth := -r.eventBytes
	for _, name := range files {
		growth += onDisk(r.Store.Path(name))
	}
	r.eventBytes = onDisk(r.Store.Path(EventsFile))
	r.Grown(growth)
}
