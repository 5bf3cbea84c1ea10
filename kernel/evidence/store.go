package evidence

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// ErrDamaged reports a stored file whose bytes do not match its reference.
var ErrDamaged = errors.New("content does not match its hash")

// File is a stored object and its slash-separated path inside a Store.
type File struct {
	Ref  Ref    `json:"ref"`
	Path string `json:"path"`
}

// Shelf says where the objects of one kind lie in a Store.
type Shelf struct {
	Kind string // the first part of their references
	Dir  string // slash-separated
	Ext  string // with the dot
}

// File returns the place of the object with digest d.
func (s Shelf) File(d Digest) File {
	return File{NewRef(s.Kind, d), path.Join(s.Dir, d.Hex()+s.Ext)}
}

// Locate returns the place of ref. A reference of another kind does not exist.
func (s Shelf) Locate(ref Ref) (File, error) {
	kind, d, err := ref.Parse()
	if err != nil || kind != s.Kind {
		return File{}, fmt.Errorf("%q is not a %s reference: %w", ref, s.Kind, fs.ErrNotExist)
	}
	return s.File(d), nil
}

// Store is a folder of immutable files, safe for concurrent processes.
type Store struct{ Dir string }

// Path returns the operating system's name for a path inside the store.
func (s Store) Path(name string) string { return filepath.Join(s.Dir, filepath.FromSlash(name)) }

// Read returns the bytes of f after checking them against its reference. It
// never follows a path or a link out of the store.
func (s Store) Read(f File) ([]byte, error) {
	_, want, err := f.Ref.Parse()
	if err != nil {
		return nil, err
	}
	data, err := s.ReadPath(f.Path)
	if err != nil {
		return nil, err
	}
	if Sum(data) != want {
		return nil, fmt.Errorf("%s: %w", f.Path, ErrDamaged)
	}
	return data, nil
}

// Check is Read for one who does not need the bytes.
func (s Store) Check(f File) error {
	_, want, err := f.Ref.Parse()
	if err != nil {
		return err
	}
	got, err := s.Sum(f.Path)
	if err == nil && got != want {
		err = fmt.Errorf("%s: %w", f.Path, ErrDamaged)
	}
	return err
}

// Sum returns the digest of a file inside the store, without holding it in memory.
func (s Store) Sum(name string) (Digest, error) {
	file, err := s.Open(name)
	if err != nil {
		return Digest{}, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return Digest(hash.Sum(nil)), err
}

// Holds reports whether a file inside the store has exactly these bytes.
func (s Store) Holds(name string, data []byte) bool {
	file, err := s.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	piece := make([]byte, min(len(data)+1, 64<<10))
	for same := true; same; {
		n, err := file.Read(piece)
		if data, same = bytes.CutPrefix(data, piece[:n]); err != nil {
			return same && len(data) == 0 && errors.Is(err, io.EOF)
		}
	}
	return false
}

// ReadPath returns the bytes of a file inside the store, unchecked.
func (s Store) ReadPath(name string) ([]byte, error) {
	root, err := os.OpenRoot(s.Dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.ReadFile(filepath.FromSlash(name))
}

// Open opens a file or a folder inside the store. Like Read, it follows no link out of it.
func (s Store) Open(name string) (fs.File, error) {
	file, err := os.OpenInRoot(s.Dir, filepath.FromSlash(name))
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Write makes data appear at name all at once. It does not wait for the disk:
// Sync does that for many files together.
func (s Store) Write(name string, data []byte) error {
	if s.Holds(name, data) {
		return nil
	}
	return s.write(name, bytes.NewReader(data))
}

// Copy is Write with the bytes of another file inside the store, which need not pass through memory.
func (s Store) Copy(name, source string) error {
	file, err := s.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	return s.write(name, file)
}

func (s Store) write(name string, data io.Reader) error {
	target := s.Path(name)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(target), TempPrefix+"*")
	if err != nil {
		return err
	}
	_, err = io.Copy(temp, data)
	if err = errors.Join(err, temp.Chmod(0o644), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), target)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

// TempPrefix starts the name of a file that Write has not finished.
const TempPrefix = ".partial-"
