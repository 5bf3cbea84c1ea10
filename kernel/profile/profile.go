// Package profile reads the YAML file that makes an application: which packs
// are bound to which authorities.
package profile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"capstone/kernel/policy"
	"capstone/kernel/yamlfile"
)

// Schema versions the format of a profile.
const Schema = "capstone-profile/1"

// Profile is one application.
type Profile struct {
	Schema      string    `yaml:"schema"`
	Name        string    `yaml:"name"`
	Description string    `yaml:"description"`
	Bindings    []Binding `yaml:"bindings"`
	// Questions are answered offline before any pack's planner is asked.
	Questions []Question `yaml:"questions"`
	// Scripts offers served callers the tool that runs a Starlark script.
	Scripts bool `yaml:"scripts"`

	// Source is what Load needs to find the profile again.
	Source string `yaml:"-"`
	// Dir is the folder that relative programs are found from; a built-in profile has none.
	Dir string `yaml:"-"`

	file yamlfile.File
}

// Binding joins a pack to an authority.
type Binding struct {
	// Name is the binding's folder in a run and its section in the output.
	Name string `yaml:"name"`
	// Pack is the pack's program.
	Pack string `yaml:"pack"`
	// Checksum, if set, is the only digest of that program that may start.
	Checksum string `yaml:"checksum"`
	// Authority is the program and arguments that serve JSON lines.
	Authority []string `yaml:"authority"`
	// Credentials names the environment variables that this binding, and no other, receives.
	Credentials []string `yaml:"credentials"`
	// ToolPrefix starts the names of the binding's tools. It defaults to Name.
	ToolPrefix string `yaml:"tool_prefix"`
	// TimeoutSeconds, if set, replaces the time that each capability declares.
	TimeoutSeconds int           `yaml:"timeout_seconds"`
	Policy         []policy.Rule `yaml:"policy"`
	// Public lists the capabilities that a server names to anybody, as ids in which * stands for any text.
	Public []string `yaml:"public"`
}

// Question gives a capability or a skill the forms of question that it answers.
type Question struct {
	// Ask lists the forms. Each {name} in one becomes the argument of that name.
	Ask        []string `yaml:"ask"`
	Capability string   `yaml:"capability"`
	Skill      string   `yaml:"skill"`
	// Arguments are those that the question does not give.
	Arguments map[string]any `yaml:"arguments"`
	// Answer is optional wording, with a {{/json/pointer}} for each value of the last result.
	Answer string `yaml:"answer"`
}

// Errorf reports a problem with a field of the profile, written like questions[0].
func (p *Profile) Errorf(field, format string, args ...any) error {
	return p.file.Errorf(field, format, args...)
}

// Prefix returns what the names of the binding's tools start with.
func (b Binding) Prefix() string { return strings.ReplaceAll(cmp.Or(b.ToolPrefix, b.Name), "-", "_") }

// Core is the name under which the kernel's own capabilities are bound.
const Core = "core"

// What capstone add writes: the profile, unless it is told another, and the programs of each binding.
const (
	DefaultFile     = "capstone.yaml"
	RemotePack      = "capstone-pack-remote"
	RemoteAuthority = "remotectl"
)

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
	return profile.read(nameOrFile, data)
}

// Parse reads the text of a profile, and reports its problems under a file's name.
func Parse(name string, text []byte) (*Profile, error) { return new(Profile).read(name, text) }

func (p *Profile) read(name string, text []byte) (_ *Profile, err error) {
	if p.file, err = yamlfile.Decode(name, text, p); err != nil {
		return nil, err
	}
	if err := p.check(); err != nil {
		return nil, err
	}
	return p, nil
}

// Builtin lists the names of the built-in profiles.
func Builtin(builtin fs.FS) (names []string) {
	entries, _ := fs.ReadDir(builtin, "profiles")
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".yaml"))
	}
	return names
}
