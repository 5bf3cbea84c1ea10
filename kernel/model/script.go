package model

import (
	"context"
	"fmt"
	"os"

	"capstone/kernel/evidence"
	"capstone/kernel/yamlfile"
)

// ScriptSchema versions the file that LoadScript reads.
const ScriptSchema = "capstone-script/1"

// Script is a model that gives fixed replies in order, whatever it is asked.
// It drives the real loop, gateway and claim check with no provider.
type Script struct {
	Schema string `yaml:"schema"`
	Steps  []Step `yaml:"steps"`
	// Requests holds what the script has been sent.
	Requests []Request `yaml:"-"`
}

// Step is one reply: calls, or else an answer with slots.
type Step struct {
	Calls  []ScriptedCall `yaml:"calls"`
	Answer string         `yaml:"answer"`
}

// ScriptedCall names a tool as a model would. Among its arguments, a string
// such as "{{r1:/id}}" stands for that value of an earlier result.
type ScriptedCall struct {
	Tool      string         `yaml:"tool"`
	Arguments map[string]any `yaml:"arguments"`
}

// LoadScript reads a script from a YAML file.
func LoadScript(file string) (*Script, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var script Script
	if _, err := yamlfile.Decode(file, data, &script); err != nil {
		return nil, err
	}
	if script.Schema != ScriptSchema {
		return nil, fmt.Errorf("%s has format %q; this release reads %s", file, script.Schema, ScriptSchema)
	}
	return &script, nil
}

// Name implements Model.
func (*Script) Name() string { return "script" }

// Complete implements Model.
func (s *Script) Complete(_ context.Context, request Request) (Reply, error) {
	number := len(s.Requests)
	s.Requests = append(s.Requests, request)
	if number >= len(s.Steps) {
		return Reply{}, Errorf(Permanent, "the script has no step %d", number+1)
	}
	step := s.Steps[number]
	message := Message{Role: Assistant, Text: step.Answer}
	for _, call := range step.Calls {
		arguments, err := evidence.Marshal(call.Arguments)
		if err != nil {
			return Reply{}, err
		}
		message.Calls = append(message.Calls, Call{Name: call.Tool, Arguments: string(arguments)})
	}
	return Reply{Message: message}, nil
}
