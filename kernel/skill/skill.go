// Package skill keeps recipes of calls: made from a verified run, and played
// again on other inputs. A skill holds no result, so every number in its answer
// comes from the run that plays it.
package skill

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"

	"capstone/kernel/evidence"
	"capstone/kernel/profile"
	"capstone/kernel/yamlfile"
)

// Schema versions the format of a skill.
const Schema = "capstone-skill/1"

const suffix = ".skill.yaml"

// Skill is a named recipe. In it, {name} stands for a parameter, and rN for the result of step N.
type Skill struct {
	Schema      string `yaml:"schema"`
	Name        string `yaml:"name"`
	Description string `yaml:"description"`
	// App is the name of the application that it is for.
	App        string               `yaml:"app"`
	Parameters map[string]Parameter `yaml:"parameters,omitempty"`
	Steps      []Step               `yaml:"steps"`
	// Show lists what the answer states, with the labels of the evidence: each
	// value at or under an rN:POINTER, in which * is any index.
	Show []string `yaml:"show,omitempty"`
	// Answer, if set, is the answer's own wording, with slots.
	Answer string `yaml:"answer,omitempty"`
}

// Parameter is an input of a skill.
type Parameter struct {
	// Type is string, integer, number, boolean, array or object.
	Type string `yaml:"type"`
	// Default is nil if the parameter must be given.
	Default any `yaml:"default"`
}

// Step is one call.
type Step struct {
	// Call is a capability's id, or BINDING:ID.
	Call      string         `yaml:"call"`
	Arguments map[string]any `yaml:"arguments,omitempty"`
}

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	placeholder = lazy(`\{(\w+)\}`)
	// reference finds the step in a slot, or in text that is just HANDLE:POINTER.
	reference = lazy(`(^|\{\{\s*(?:cite )?)r(\d+):(/|$)`)
)

// folder returns the folder of a profile's skills. A built-in profile's is under the current folder.
func folder(p *profile.Profile) string { return filepath.Join(p.Dir, "skills") }

// Path returns the file of a profile's skill.
func Path(p *profile.Profile, name string) string { return filepath.Join(folder(p), name+suffix) }

// Load reads the skill with this name.
func Load(p *profile.Profile, name string) (*Skill, error) {
	if err := profile.CheckName(name); err != nil {
		return nil, fmt.Errorf("a skill's name: %w", err)
	}
	text, err := os.ReadFile(Path(p, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no skill %q in %s", name, folder(p))
	} else if err != nil {
		return nil, err
	}
	s := new(Skill)
	file, err := yamlfile.Decode(Path(p, name), text, s)
	if err != nil {
		return nil, err
	}
	s.Name = name
	return s, s.check(file)
}

// List returns the skills for a profile's application, and what is wrong with those that cannot be read.
func List(p *profile.Profile) (skills []*Skill, broken error) {
	entries, _ := os.ReadDir(folder(p)) // most applications have none
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), suffix); ok {
			s, err := Load(p, name)
			if broken = errors.Join(broken, err); err == nil && s.App == p.Name {
				skills = append(skills, s)
			}
		}
	}
	return skills, broken
}

// Write stores the skill for a profile.
func (s *Skill) Write(p *profile.Profile) error {
	text, err := yaml.MarshalWithOptions(s, yaml.IndentSequence(true), yaml.AutoInt())
	if err != nil {
		return err
	}
	return evidence.Store{Dir: folder(p)}.Write(s.Name+suffix, text)
}

func (s *Skill) check(file yamlfile.File) (err error) {
	unless := func(ok bool, field, format string, args ...any) {
		if !ok {
			err = errors.Join(err, file.Errorf(field, format, args...))
		}
	}
	refersWithin := func(field, text string, steps int) {
		for _, match := range reference().FindAllStringSubmatch(text, -1) {
			number, _ := strconv.Atoi(match[2]) // too large a number is refused as well
			unless(number >= 1 && number <= steps, field, "r%s is not an earlier step", match[2])
		}
	}
	unless(s.Schema == Schema, "schema", "it is %q, and this release reads %s", s.Schema, Schema)
	unless(len(s.Steps) > 0, "steps", "at least one is needed")
	for _, name := range slices.Sorted(maps.Keys(s.Parameters)) {
		kind := s.Parameters[name].Type
		unless(slices.Contains([]string{"string", "integer", "number", "boolean", "array", "object"}, kind), "parameters."+name, "%q is not a JSON type", kind)
	}
	for i, step := range s.Steps {
		field := fmt.Sprintf("steps[%d]", i)
		evidence.MapStrings(step.Arguments, func(text string) any {
			refersWithin(field, text, i)
			name, whole := parameterIn(text)
			_, declared := s.Parameters[name]
			unless(!whole || declared, field, "%s is not a parameter", text)
			return text
		})
	}
	for _, target := range s.Show {
		unless(reference().MatchString(target), "show", "%q is not of the form r1:/json/pointer", target)
		refersWithin("show", target, len(s.Steps))
	}
	refersWithin("answer", s.Answer, len(s.Steps))
	return err
}

// parameterIn returns the name in a text that is just {name}.
func parameterIn(text string) (name string, whole bool) {
	if match := placeholder().FindStringSubmatch(text); match != nil && match[0] == text {
		return match[1], true
	}
	return "", false
}
