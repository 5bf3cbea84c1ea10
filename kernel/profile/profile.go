// Package profile reads the YAML file that makes an application: which packs
// are bound to which authorities.
package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
)

// Schema versions the format of a profile.
const Schema = "capstone-profile/1"

// Profile is one application.
type Profile struct {
	Schema      string    `yaml:"schema"`
	Name        string    `yaml:"name"`
	Description string    `yaml:"description"`
	Bindings    []Binding `yaml:"bindings"`

	// Source is what Load needs to find the profile again.
	Source string `yaml:"-"`
	// Dir is the folder that relative programs are found from; a built-in profile has none.
	Dir string `yaml:"-"`
}

// Binding joins a pack to an authority.
type Binding struct {
	// Name is the binding's folder in a run and its section in the output.
	Name string `yaml:"name"`
	// Pack is the pack's program.
	Pack string `yaml:"pack"`
	// Authority is the program and arguments that serve JSON lines.
	Authority []string `yaml:"authority"`
	// Credentials names the environment variables that this binding, and no other, receives.
	Credentials []string `yaml:"credentials"`
}

// Core is the name under which the kernel's own capabilities are bound.
const Core = "core"

var validName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,31}$`)

// Load reads the built-in profile with this name, or else the file.
func Load(builtin fs.FS, nameOrFile string) (*Profile, error) {
	profile := &Profile{Source: nameOrFile}
	data, err := fs.ReadFile(builtin, "profiles/"+nameOrFile+".yaml")
	if err != nil {
		if profile.Source, err = filepath.Abs(nameOrFile); err != nil {
			return nil, err
		}
		profile.Dir = filepath.Dir(profile.Source)
		data, err = os.ReadFile(profile.Source)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a profile file nor a built-in application (%s)", nameOrFile, strings.Join(Builtin(builtin), ", "))
	} else if err != nil {
		return nil, err
	}
	if err := yaml.UnmarshalWithOptions(data, profile, yaml.DisallowUnknownField()); err != nil {
		return nil, fmt.Errorf("%s: %s", nameOrFile, yaml.FormatError(err, false, false))
	}
	if err := profile.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", nameOrFile, err)
	}
	return profile, nil
}

// Builtin lists the names of the built-in profiles.
func Builtin(builtin fs.FS) (names []string) {
	entries, _ := fs.ReadDir(builtin, "profiles")
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".yaml"))
	}
	return names
}

func (p *Profile) check() error {
	if p.Schema != Schema {
		return fmt.Errorf("schema is %q; this release reads %s", p.Schema, Schema)
	}
	if !validName.MatchString(p.Name) || len(p.Bindings) == 0 {
		return errors.New("a profile needs a lowercase name and at least one binding")
	}
	taken := map[string]bool{Core: true}
	for i, b := range p.Bindings {
		if !validName.MatchString(b.Name) || taken[b.Name] {
			return fmt.Errorf("bindings[%d].name: %q must be a lowercase word that is not %q or used twice", i, b.Name, Core)
		}
		if b.Pack == "" || len(b.Authority) == 0 {
			return fmt.Errorf("bindings[%d] needs a pack and an authority", i)
		}
		taken[b.Name] = true
	}
	return nil
}
