package formats

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// The limits of one network's files.
const (
	maxBytes       = 512 << 20 // in all, with archives expanded
	maxFiles       = 2000
	maxArchiveNest = 3
)

// collection holds the contents of a network's files by name.
type collection struct {
	files map[string][]byte
	bytes uint64
	count int
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// litter reports whether a file is one that systems and editors leave beside people's own.
func litter(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") || strings.Contains(name, "__MACOSX")
}

// isRun reports whether a folder is a run of ours, whose records and copies are no part of the network beside it.
func isRun(files fs.FS, folder string) bool {
	_, err := fs.Stat(files, path.Join(folder, "core/run.json"))
	return err == nil
}

// collect reads a file, or all in a folder, and expands the archives among them.
func collect(files fs.FS, root string) (map[string][]byte, error) {
	c := &collection{files: map[string][]byte{}}
	err := fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && name != root && entry.IsDir() && (litter(name) || isRun(files, name)) {
			return fs.SkipDir
		} else if err != nil || entry.IsDir() || name != root && litter(name) {
			return err
		}
		info, err := fs.Stat(files, name)
		if err != nil {
			return err
		} else if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not an ordinary file", name)
		}
		if err := c.admit(name, uint64(info.Size())); err != nil {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return c.add(name, data, 0)
	})
	return c.files, err
}

func (c *collection) admit(name string, size uint64) error {
	if c.bytes += min(size, maxBytes+1); c.bytes > maxBytes {
		return fmt.Errorf("%s: a network's files may hold %d MiB in all, with archives expanded", name, maxBytes>>20)
	}
	if c.count++; c.count > maxFiles {
		return fmt.Errorf("%s: a network may have %d files", name, maxFiles)
	}
	return nil
}

func (c *collection) add(name string, data []byte, depth int) error {
	if extension(name) != ".zip" && extension(name) != ".xlsx" {
		c.files[name] = data
		return nil
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if extension(name) == ".xlsx" {
		if c.files[name] = data; err != nil {
			return nil // the workbook's reader says better what it is
		}
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	} else if depth == maxArchiveNest {
		return fmt.Errorf("%s: archives may be nested %d deep", name, maxArchiveNest)
	}
	for _, member := range archive.File { // the reader holds each to the size that it declares
		if err := c.admit(name, member.UncompressedSize64); err != nil {
			return err
		}
	}
	for _, member := range archive.File {
		if extension(name) == ".xlsx" || member.FileInfo().IsDir() || litter(member.Name) {
			continue
		}
		inner := name + "/" + member.Name
		content, err := expand(member)
		if err != nil {
			return fmt.Errorf("%s: %w", inner, err)
		}
		if err := c.add(inner, content, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func expand(member *zip.File) ([]byte, error) {
	r, err := member.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	content := bytes.NewBuffer(make([]byte, 0, min(member.UncompressedSize64, 100*member.CompressedSize64)+bytes.MinRead))
	_, err = content.ReadFrom(r)
	return content.Bytes(), err
}
