// Package secret stores keys and tokens: whole or not at all, readable only by
// this user, and in a folder that Git ignores wherever it lies.
package secret

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Create stores a secret unless it exists. Of several processes that try at once, one wins.
func Create(path string, data []byte) error {
	if err := store(path, data, os.Link); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// Replace stores a secret in the place of any earlier one.
func Replace(path string, data []byte) error { return store(path, data, os.Rename) }

func store(path string, data []byte, publish func(temp, path string) error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o600); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, ".partial-*") // with mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return publish(temp.Name(), path)
}
