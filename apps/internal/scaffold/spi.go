package scaffold

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"capstone"
)

const (
	module = "capstone"
	// spiDir is where a new pack keeps its copy of the SPI.
	spiDir = "third_party/capstone"
)

// carriedFiles returns, by path, a copy of the SPI and the module files that tie a pack to it.
func carriedFiles(name string) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, dir := range []string{"kernel/pack", "kernel/authority", "kernel/sheet"} {
		if err := addPackage(files, dir); err != nil {
			return nil, err
		}
	}
	for _, file := range []string{"go.mod", "go.sum", "LICENSE"} {
		files[path.Join(spiDir, file)], _ = capstone.Source.ReadFile(file) // embedded by name
	}
	ours, err := modfile.Parse("go.mod", files[spiDir+"/go.mod"], nil)
	if err != nil {
		return nil, err
	}
	theirs, err := modfile.Parse("go.mod", []byte("module example.com/"+name+"\ngo "+ours.Go.Version+"\nreplace "+module+" => ./"+spiDir+"\n"), nil)
	if err != nil {
		return nil, err
	}
	// Go fetches only the modules that a build imports, so listing all of ours costs nothing.
	required := []*modfile.Require{{}}
	required[0].Mod.Path, required[0].Mod.Version = module, "v0.0.0"
	for _, dependency := range ours.Require {
		required = append(required, &modfile.Require{Mod: dependency.Mod, Indirect: true})
	}
	theirs.SetRequireSeparateIndirect(required)
	files["go.sum"] = files[spiDir+"/go.sum"]
	files["go.work"] = []byte("// This keeps a workspace in a folder above from claiming the pack.\ngo " + ours.Go.Version + "\n\nuse .\n")
	files["go.mod"], err = theirs.Format()
	return files, err
}

// addPackage adds a package's files, but for its tests, and the packages of ours that it imports.
func addPackage(files map[string][]byte, dir string) error {
	entries, err := fs.ReadDir(capstone.Source, dir)
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return e.IsDir() || strings.HasSuffix(e.Name(), "_test.go") && e.Name() != "example_test.go"
	})
	for _, entry := range entries {
		source := path.Join(dir, entry.Name())
		if _, added := files[path.Join(spiDir, source)]; added {
			return nil
		}
		data, err := capstone.Source.ReadFile(source)
		if files[path.Join(spiDir, source)] = data; err != nil {
			return err
		} else if path.Ext(source) != ".go" {
			continue
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), source, data, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, imported := range parsed.Imports {
			if inner, ours := strings.CutPrefix(strings.Trim(imported.Path.Value, `"`), module+"/"); ours {
				if err := addPackage(files, inner); err != nil {
					return err
				}
			}
		}
	}
	return err
}
