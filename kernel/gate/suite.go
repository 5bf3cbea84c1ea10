package gate

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"capstone/kernel/claim"
	"capstone/kernel/model"
	"capstone/kernel/yamlfile"
)

// SuiteSchema versions the format of a suite.
const SuiteSchema = "capstone-suite/1"

// Suite is a file of cases for one application.
type Suite struct {
	Schema string `yaml:"schema"`
	// App is a built-in profile, or a file relative to the suite.
	App   string `yaml:"app"`
	Cases []Case `yaml:"cases"`

	path string
}

// Case is one run. A case of one step may have that step's fields as its own.
type Case struct {
	Name string `yaml:"name"`
	// Source says where the expected values come from.
	Source string   `yaml:"source"`
	Files  []string `yaml:"files"`
	// Approve lists the writes that the case approves.
	Approve []string `yaml:"approve"`
	// Replay also repeats the run's calls and compares their results.
	Replay bool `yaml:"replay"`
	// NoProvider marks a case that is about the planner or the script itself.
	NoProvider bool   `yaml:"no_provider"`
	Steps      []Step `yaml:"steps"`
	Step       `yaml:",inline"`
}

// Step is a question or a direct call, and what must come of it.
type Step struct {
	Ask string `yaml:"ask"`
	// Model scripts the replies to the question. Without it a planner answers.
	Model  []model.Step `yaml:"model"`
	Status claim.Status `yaml:"status"`
	Claims []Claim      `yaml:"claims"`
	Says   []string     `yaml:"says"`
	Omits  []string     `yaml:"omits"`

	// Call is CAPABILITY or BINDING:CAPABILITY.
	Call      string         `yaml:"call"`
	Arguments map[string]any `yaml:"arguments"`
	// As names the result, for "{{NAME:/pointer}}" in later arguments.
	As string `yaml:"as"`
	// Expect gives the values at JSON Pointers into the result or the error.
	Expect map[string]any `yaml:"expect"`
	Error  string         `yaml:"error"`

	// Within is the tolerance for numbers: absolute below 1, relative above. It defaults to 1e-6.
	Within float64 `yaml:"within"`
}

// Claim is one that an answer must hold. Label is a part of its label.
type Claim struct {
	Value any    `yaml:"value"`
	Unit  string `yaml:"unit"`
	Label string `yaml:"label"`
}

// LoadSuites reads a suite, or each .yaml and .yml file of a folder.
func LoadSuites(path string) (suites []*Suite, err error) {
	files := []string{path}
	if entries, err := os.ReadDir(path); err == nil {
		files = nil
		for _, entry := range entries {
			if ext := filepath.Ext(entry.Name()); ext == ".yaml" || ext == ".yml" {
				files = append(files, filepath.Join(path, entry.Name()))
			}
		}
	}
	if files == nil {
		return nil, fmt.Errorf("%s holds no suite", path)
	}
	for _, file := range files {
		suite, problem := loadSuite(file)
		suites, err = append(suites, suite), errors.Join(err, problem)
	}
	return suites, err
}

func loadSuite(path string) (*Suite, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	suite := &Suite{path: path}
	file, err := yamlfile.Decode(path, data, suite)
	switch {
	case err != nil:
		return nil, err
	case suite.Schema != SuiteSchema:
		return nil, file.Errorf("schema", "it is %q, and this release reads %s", suite.Schema, SuiteSchema)
	case len(suite.Cases) == 0:
		return nil, file.Errorf("cases", "at least one is needed")
	}
	for i := range suite.Cases {
		err = errors.Join(err, suite.Cases[i].normalize(file, fmt.Sprintf("cases[%d]", i)))
	}
	return suite, err
}

// normalize puts a lone step into Steps, and refuses a case that could not fail.
func (c *Case) normalize(file yamlfile.File, at string) error {
	lone := !reflect.ValueOf(c.Step).IsZero()
	if c.Name == "" || lone == (len(c.Steps) > 0) {
		return file.Errorf(at, "a case needs a name, and either steps or the fields of one step")
	} else if lone {
		c.Steps = []Step{c.Step}
	}
	for i, step := range c.Steps {
		field := at
		if !lone {
			field = fmt.Sprintf("%s.steps[%d]", at, i)
		}
		asks := step.Ask != "" || step.Model != nil || step.Status != "" || step.Claims != nil || step.Says != nil || step.Omits != nil
		calls := step.Call != "" || step.Arguments != nil || step.Expect != nil || step.Error != "" || step.As != ""
		if asks == calls || step.Ask+step.Call == "" {
			return file.Errorf(field, "a step has either ask, with model, status, claims, says and omits, or call, with arguments, as, expect and error")
		} else if !slices.Contains([]claim.Status{"", claim.Answered, claim.Declined}, step.Status) {
			return file.Errorf(field+".status", "it must be answered or declined")
		}
	}
	if !slices.ContainsFunc(c.Steps, func(s Step) bool {
		return len(s.Claims)+len(s.Says)+len(s.Expect) > 0 || s.Error != "" || s.Status == claim.Declined
	}) {
		return file.Errorf(at, "it expects nothing; add claims, says, expect, error or status: declined")
	}
	return nil
}
