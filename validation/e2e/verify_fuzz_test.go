package e2e

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"capstone/kernel/run"
)

// A run with any one file changed is never intact.
func FuzzVerify(f *testing.F) {
	dir := filepath.Join(f.TempDir(), "run")
	if err := os.CopyFS(dir, os.DirFS("testdata/stored/run-1")); err != nil {
		f.Fatal(err)
	}
	var paths []string
	var contents [][]byte
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if data, err := os.ReadFile(path); err == nil {
			f.Add(uint(len(paths)), data)
			paths, contents = append(paths, path), append(contents, data)
		}
		return nil
	})
	f.Fuzz(func(t *testing.T, file uint, data []byte) {
		file %= uint(len(paths))
		defer func() { _ = os.WriteFile(paths[file], contents[file], 0o644) }()
		if err := os.WriteFile(paths[file], data, 0o644); err != nil {
			t.Fatal(err)
		}
		if report, err := run.Verify(dir); err != nil || (report.State == run.Intact) != bytes.Equal(data, contents[file]) {
			t.Errorf("%s: %+v, %v", paths[file], report, err)
		}
	})
}
