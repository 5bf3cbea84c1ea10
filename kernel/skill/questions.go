package skill

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/gateway"
	"capstone/kernel/pack"
	"capstone/kernel/policy"
	"capstone/kernel/profile"
	"capstone/kernel/run"
)

// Answer answers a question that fits a pattern of the run's profile. The first that fits is used.
func Answer(ctx context.Context, r *run.Run, question string) (draft claim.Draft, fits bool, err error) {
	for i, q := range r.App.Profile.Questions {
		for _, pattern := range q.Ask {
			captured, fits := pack.Pattern{Question: pattern}.Match(question)
			if !fits {
				continue
			}
			s, err := skillFor(ctx, r, q, captured)
			if err != nil {
				return draft, true, r.App.Profile.Errorf(fmt.Sprintf("questions[%d]", i), "%v", err)
			}
			given := map[string]string{}
			for _, source := range []map[string]any{q.Arguments, captured} {
				for name, value := range source {
					given[name] = textOf(value)
				}
			}
			// A value of the wrong type means that this is some other question.
			if values, err := s.Values(given); err == nil {
				draft, err = s.Play(ctx, r, policy.Planner, values)
				return draft, true, err
			}
		}
	}
	return draft, false, nil
}

// skillFor returns the skill that a pattern names, or one of a single step.
func skillFor(ctx context.Context, r *run.Run, q profile.Question, captured map[string]any) (s *Skill, err error) {
	given := maps.Clone(captured)
	maps.Copy(given, q.Arguments)
	if q.Skill != "" {
		s, err = Load(r.App.Profile, q.Skill)
	} else {
		s, err = single(ctx, r, q.Capability, given)
	}
	if err != nil {
		return nil, err
	}
	for name := range given {
		if _, known := s.Parameters[name]; !known {
			return nil, fmt.Errorf("%s takes no %q", s.Name, name)
		}
	}
	for name, parameter := range s.Parameters {
		if given[name] == nil && parameter.Default == nil {
			return nil, fmt.Errorf("%s needs %s, from the question or under arguments", s.Name, name)
		}
	}
	if q.Answer == "" {
		return s, nil
	}
	s.Show, s.Answer = nil, strings.ReplaceAll(q.Answer, "{{/", fmt.Sprintf("{{r%d:/", len(s.Steps)))
	renumber(s.Answer, func(step int) string {
		if step < 1 || step > len(s.Steps) {
			err = fmt.Errorf("its answer names r%d, which is no step of %s", step, s.Name)
		}
		return ""
	})
	return s, err
}

// single returns the skill that calls one capability, with the types of its own schema.
func single(ctx context.Context, r *run.Run, call string, given map[string]any) (*Skill, error) {
	request, err := r.Gateway.Resolve(ctx, gateway.Request{Call: capability.Call{Capability: call}})
	if err != nil {
		return nil, err
	}
	binding, err := r.App.Binding(request.Binding)
	if err != nil {
		return nil, err
	}
	description, err := binding.Describe(ctx)
	if err != nil {
		return nil, err
	}
	target := description.Capability(request.Capability)
	if target == nil {
		return nil, fmt.Errorf("%s publishes no capability %q", binding.Name, request.Capability)
	}
	var input struct {
		Properties map[string]any `json:"properties"`
	}
	_ = json.Unmarshal(target.Input, &input) // the gateway reports a broken schema
	s := &Skill{Name: target.ID, Parameters: map[string]Parameter{}, Steps: []Step{{call, map[string]any{}}}}
	for name := range given {
		if property, ok := input.Properties[name]; ok {
			s.Parameters[name], s.Steps[0].Arguments[name] = Parameter{Type: typeIn(property)}, "{"+name+"}"
		}
	}
	return s, nil
}

// typeIn returns the first type that a schema allows.
func typeIn(schema any) string {
	switch schema := schema.(type) {
	case string:
		return schema
	case []any:
		for _, choice := range schema {
			if kind := typeIn(choice); kind != "null" {
				return kind
			}
		}
	case map[string]any:
		if schema["type"] != nil {
			return typeIn(schema["type"])
		}
		return typeIn(schema["anyOf"])
	}
	return "string"
}

// Forms declines a question by listing the patterns of the run's profile.
func Forms(r *run.Run) claim.Draft {
	var forms []string
	for _, q := range r.App.Profile.Questions {
		forms = append(forms, fmt.Sprintf("%q", q.Ask[0]))
	}
	return (&playing{run: r}).decline("I could not read the question. I can answer: " + strings.Join(forms, ", "))
}
