package archive

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"capstone/kernel/evidence"
)

// The limits of what is unpacked.
const (
	maxBytes = 16 << 30
	maxFiles = 1_000_000
)

var errTooLarge = fmt.Errorf("an archive may unpack to %d GiB and %d files", maxBytes>>30, maxFiles)

func unfinished(name string) bool { return strings.HasPrefix(path.Base(name), evidence.TempPrefix) }

// list returns the files of a store that want accepts and their total size, unless no reader would unpack that much.
func list(store evidence.Store, want func(name string) bool) (names []string, size uint64, err error) {
	err = fs.WalkDir(store, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || unfinished(name) || !want(name) {
			return err
		}
		info, err := os.Stat(store.Path(name))
		if err != nil {
			return err
		}
		if names, size = append(names, name), size+uint64(info.Size()); len(names) > maxFiles || size > maxBytes {
			return fmt.Errorf("%s is too large: %w", store.Dir, errTooLarge)
		}
		return nil
	})
	return names, size, err
}

// add writes the files of a store that want accepts, and returns their total size.
func add(w *zip.Writer, store evidence.Store, method uint16, want func(name string) bool) (uint64, error) {
	names, size, err := list(store, want)
	for i := 0; i < len(names) && err == nil; i++ {
		err = addFile(w, store, method, names[i])
	}
	return size, err
}

func addFile(w *zip.Writer, store evidence.Store, method uint16, name string) error {
	file, err := store.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	out, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: method, ModifiedDate: 1<<5 | 1}) //nolint:staticcheck // 1980-01-01, with no extra field
	if err == nil {
		_, err = io.Copy(out, file)
	}
	return err
}

// Bundle returns some files of a store as an unsigned, uncompressed zip file.
func Bundle(store evidence.Store, want func(name string) bool) ([]byte, error) {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	if _, err := add(w, store, zip.Store, want); err != nil {
		return nil, err
	}
	err := w.Close()
	return data.Bytes(), err
}

// Unbundle writes the files of a bundle into a folder.
func Unbundle(data []byte, dir string) error {
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	return unpack(r.File, uint64(len(data)), dir)
}

// unpack writes nothing unless all are ordinary files inside the folder, within budget bytes.
func unpack(files []*zip.File, budget uint64, dir string) error {
	if len(files) > maxFiles {
		return errTooLarge
	}
	var kept []*zip.File
	for _, file := range files {
		switch {
		case file.Mode().IsDir():
			continue
		case !file.Mode().IsRegular() || !fs.ValidPath(file.Name) || strings.Contains(file.Name, `\`) || unfinished(file.Name):
			return fmt.Errorf("%.100q is not an ordinary file of a run", file.Name)
		case file.UncompressedSize64 > budget: // the reader holds a file to its stated size
			return fmt.Errorf("%.100q makes it larger than it should be", file.Name)
		}
		budget, kept = budget-file.UncompressedSize64, append(kept, file)
	}
	return os.CopyFS(dir, &zip.Reader{File: kept})
}
