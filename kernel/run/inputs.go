package run

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
)

// maxInputBytes limits what one Attach copies into a run.
const maxInputBytes = 1 << 30

// Attach copies a user's file or folder into every binding's workspace, so
// that the run verifies without it. Packs and models learn only its name.
func (r *Run) Attach(ctx context.Context, source string) error {
	absolute, err := filepath.Abs(source)
	if err != nil {
		return err
	}
	name := filepath.Base(absolute)
	switch {
	case slices.Contains(r.sources, absolute):
	case slices.ContainsFunc(r.Inputs, func(input string) bool { return strings.EqualFold(input, name) }): // as some file systems compare
		err = fmt.Errorf("another input is named %s; rename one of them", name)
	default:
		err = r.copyIn(ctx, os.DirFS(filepath.Dir(absolute)), name)
	}
	if err != nil {
		return fmt.Errorf("cannot take %s: %w", source, err)
	}
	r.sources = append(r.sources, absolute)
	return r.noteInput(name)
}

// AttachData is Attach for a file that is not on this machine. The caller has
// checked that the name is a plain one, and new in the run.
func (r *Run) AttachData(name string, data []byte) error {
	if err := r.writeInput(name, data); err != nil {
		return err
	}
	return r.noteInput(name)
}

func (r *Run) copyIn(ctx context.Context, disk fs.FS, name string) error {
	files, err := r.takenFrom(ctx, disk, name)
	if err != nil {
		return err
	}
	budget := int64(maxInputBytes)
	for _, file := range files {
		info, err := fs.Stat(disk, file)
		if err != nil {
			return err
		} else if budget -= info.Size(); budget < 0 || !info.Mode().IsRegular() {
			return fmt.Errorf("only ordinary files of up to %d MiB in all are taken", maxInputBytes>>20)
		}
		data, err := fs.ReadFile(disk, file)
		if err == nil {
			err = r.writeInput(file, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// takenFrom lists the file, or those in the folder that a pack can read. A run is
// made to be shared, and a folder may hold anything: keys, documents, other runs.
func (r *Run) takenFrom(ctx context.Context, disk fs.FS, name string) (files []string, _ error) {
	if info, err := fs.Stat(disk, name); err != nil || !info.IsDir() {
		return []string{name}, err
	}
	var types []string
	for _, binding := range r.App.Bindings {
		description, err := binding.Describe(ctx)
		if err != nil {
			return nil, err
		}
		types = append(types, description.FileTypes...)
	}
	if len(types) == 0 {
		return nil, fmt.Errorf("it is a folder, and the %s application reads only files", r.Info.Application)
	}
	err := fs.WalkDir(disk, name, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == name {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() {
			if _, err := fs.Stat(disk, path.Join(file, InfoFile)); hidden || err == nil {
				return fs.SkipDir
			}
		} else if !hidden && slices.Contains(types, strings.ToLower(path.Ext(file))) {
			files = append(files, file)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("the folder holds no file of a type that is read: %s", strings.Join(types, " "))
	}
	return files, err
}

// InputFiles lists the user's files in the run, those of folders one by one.
func (r *Run) InputFiles() (files []string) {
	for _, binding := range r.Info.Bindings[:min(len(r.Info.Bindings), 1)] { // each has them all
		_ = walkFiles(evidence.Store{Dir: r.Store.Path(inputPath(binding, ""))}, func(name string) error { // there may be none
			files = append(files, name)
			return nil
		})
	}
	return files
}

func inputPath(binding, name string) string {
	return path.Join(gateway.Folder(binding), capability.InputsDir, name)
}

func (r *Run) writeInput(name string, data []byte) error {
	for _, binding := range r.Info.Bindings {
		if err := r.Write(inputPath(binding, name), data); err != nil {
			return err
		}
	}
	return nil
}

type attached struct {
	Name string `json:"name"`
}

func (r *Run) noteInput(name string) error {
	r.addInput(name)
	return r.Record(EventInputAttached, attached{name})
}

func (r *Run) addInput(name string) {
	r.Inputs = append(r.Inputs, name)
	r.Scope.AddTerms(name)
}
