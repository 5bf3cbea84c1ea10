package archive

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"capstone/kernel/evidence"
)

// A bundle gives only ordinary files, inside its folder and no larger than itself.
func FuzzUnbundle(f *testing.F) {
	store := evidence.Store{Dir: f.TempDir()}
	_ = store.Write("aa/bb/c.json", []byte("{}"))
	_ = store.Write("d", []byte("text"))
	bundle, err := Bundle(store, func(string) bool { return true })
	if err != nil {
		f.Fatal(err)
	}
	f.Add(bundle)
	f.Fuzz(func(t *testing.T, data []byte) {
		root, room := t.TempDir(), int64(len(data))
		dir := filepath.Join(root, "1", "2", "3")
		if err := Unbundle(data, dir); err != nil && string(data) == string(bundle) {
			t.Fatal(err)
		}
		_ = filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
			if err == nil && !info.IsDir() {
				if room -= info.Size(); room < 0 || !info.Mode().IsRegular() || !strings.HasPrefix(path, dir+string(filepath.Separator)) {
					t.Error("it wrote", path, info.Mode(), info.Size())
				}
			}
			return nil
		})
	})
}
