package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/cases"
	"capstone/authorities/grid/internal/formats"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/workspace"
	"capstone/authorities/grid/protocol"
)

// openNetwork reads a registered network or a user's file. One with bad data comes with its problems.
func openNetwork(source string) (*network.Network, error) {
	registered, unknown := workspace.FindCase(source)
	switch _, absent := os.Stat(source); {
	case unknown == nil && holdsNetworkFiles(source):
		return nil, fmt.Errorf("%s names both a folder here and a registered network; write ./%[1]s or %s", source, cases.Source(registered.ID))
	case unknown == nil:
		return registered.Network()
	case absent != nil && strings.ContainsAny(source, `./\`):
		return nil, absent
	case absent != nil:
		return nil, unknown
	}
	source, err := filepath.Abs(source)
	if err != nil {
		return nil, err
	}
	net, err := formats.Open(os.DirFS(filepath.Dir(source)), filepath.Base(source))
	if err != nil {
		return nil, err
	}
	return net, net.Validate()
}

func holdsNetworkFiles(folder string) (found bool) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, _ error) error { // what is no folder holds none
		if found = slices.Contains(protocol.FileTypes(), strings.ToLower(filepath.Ext(name))); found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// localFiles lets an option name any file that the user can read.
type localFiles struct{}

func (localFiles) Open(name string) (fs.File, error) { return os.Open(name) }

// createFile never replaces a file.
func createFile(name string) (io.WriteCloser, error) {
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
}

// writeNew writes a file whole or not at all. One that it replaces keeps its permissions.
func writeNew(name string, replace bool, write func(io.Writer) error) error {
	mode := fs.FileMode(0o644)
	if old, err := os.Stat(name); err == nil {
		mode = old.Mode().Perm()
	}
	if _, err := os.Lstat(name); err == nil && !replace {
		return fmt.Errorf("%s exists, and is not replaced", name)
	}
	var content bytes.Buffer
	draft := fmt.Sprintf("%s.%d.partial", name, os.Getpid())
	defer os.Remove(draft)
	err := write(&content)
	if err == nil {
		err = os.WriteFile(draft, content.Bytes(), mode)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // without the draft's name
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w", name, err)
	}
	return os.Rename(draft, name)
}
