// Package scaffold writes a new domain pack that builds on its own.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"capstone/kernel/evidence"
	"capstone/kernel/profile"
)

// template holds the new pack's own files. Their suffix keeps the Go tools away.
//
//go:embed all:template
var template embed.FS

// Pack writes a pack, named after the folder dir, which must be new or empty.
func Pack(dir string) (name string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	name = filepath.Base(dir)
	if err := profile.CheckName(name); err != nil {
		return "", fmt.Errorf("the pack's name: %w", err)
	}
	if entries, err := os.ReadDir(dir); len(entries) > 0 {
		return "", fmt.Errorf("%s is not empty, and nothing in it was changed", dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	files, err := carriedFiles(name)
	if err != nil {
		return "", err
	}
	rename := strings.NewReplacer("template/", "", ".tmpl", "", "cmd/authority", "cmd/"+name+"ctl", "cmd/pack", "cmd/capstone-pack-"+name)
	err = fs.WalkDir(template, "template", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := template.ReadFile(path)
		files[rename.Replace(path)] = []byte(strings.ReplaceAll(string(text), "PACKNAME", name))
		return err
	})
	for path, data := range files {
		if err == nil {
			err = evidence.Store{Dir: dir}.Write(path, data)
		}
	}
	return name, err
}
