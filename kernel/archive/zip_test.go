package archive

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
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

func TestUnpackKeepsToItsLimits(t *testing.T) {
	store := evidence.Store{Dir: t.TempDir()}
	_ = store.Write("a", []byte("four"))
	bundle, _ := Bundle(store, func(string) bool { return true })
	r, err := zip.NewReader(bytes.NewReader(bundle), int64(len(bundle)))
	if err != nil {
		t.Fatal(err)
	}
	for want, err := range map[string]error{
		"<nil>":                    unpack(r.File, 4, t.TempDir()),
		"larger than it should be": unpack(r.File, 3, t.TempDir()),
		"and 1000000 files":        unpack(slices.Repeat(r.File, maxFiles+1), maxBytes, t.TempDir()),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestARunThatNoReaderWouldUnpackIsNotExported(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the file would not be sparse")
	}
	store := evidence.Store{Dir: t.TempDir()}
	_ = store.Write("holes", nil)
	for size, want := range map[int64]error{maxBytes: nil, maxBytes + 1: errTooLarge} {
		if err := cmp.Or(os.Truncate(store.Path("holes"), size), CheckSize(store.Dir)); !errors.Is(err, want) {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}
