package skill

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/policy"
	"capstone/kernel/run"
)

// playing is one use of a skill.
type playing struct {
	*Skill
	run     *run.Run
	values  map[string]any
	handles []string // of the steps so far
}

// Play makes the skill's calls through the run's gateway, and drafts its answer.
func (s *Skill) Play(ctx context.Context, r *run.Run, by policy.Caller, values map[string]any) (claim.Draft, error) {
	p := &playing{Skill: s, run: r, values: values}
	draft, err := p.play(ctx, by)
	draft.Reading = p.words("Reading: " + strings.TrimSpace(s.Name+" "+Settings(values)) + ".")
	return draft, err
}

func (p *playing) play(ctx context.Context, by policy.Caller) (claim.Draft, error) {
	for i, step := range p.Steps {
		arguments, err := p.arguments(step)
		if err != nil {
			return p.decline(fmt.Sprintf("step %d, %s, needs a value that an earlier step did not give (%v)", i+1, step.Call, err)), nil
		}
		request, err := p.run.Gateway.Resolve(ctx, gateway.Request{Call: capability.Call{Capability: step.Call}, By: by, Progress: p.run.Progress})
		if err != nil {
			return claim.Draft{}, err
		}
		request.Arguments = arguments
		reply, err := p.run.Gateway.Call(ctx, request)
		switch {
		case err != nil:
			return claim.Draft{}, err
		case reply.Fault != nil && reply.Source != nil:
			return claim.Draft{Status: claim.Declined, Text: "No answer: " + claim.Slot(reply.Handle, "/message") + "."}, nil
		case reply.Fault != nil:
			return p.decline(reply.Fault.Message), nil
		case reply.Record.Failure != "":
			return p.decline(reply.Record.Failure), nil
		}
		p.handles = append(p.handles, reply.Handle)
	}
	return p.answer(), nil
}

func (p *playing) decline(reason string) claim.Draft {
	return claim.Draft{Status: claim.Declined, Text: p.words("No answer: " + reason + ".")}
}

// words lets a text that states no fact stand in a draft, whatever digits and braces it holds.
func (p *playing) words(text string) string {
	for strings.Contains(text, "{{") {
		text = strings.ReplaceAll(text, "{{", "{ {")
	}
	p.run.Scope.AddTerms(text)
	return text
}

// withHandles puts this run's handles in the place of the steps' numbers.
func (p *playing) withHandles(text string) string {
	return renumber(text, func(step int) string { return p.handles[step-1] })
}

func renumber(text string, handle func(step int) string) string {
	return reference().ReplaceAllStringFunc(text, func(found string) string {
		match := reference().FindStringSubmatch(found)
		step, _ := strconv.Atoi(match[2]) // it has been checked
		return match[1] + handle(step) + ":" + match[3]
	})
}

// arguments fills in a step's arguments in one pass, so that no value is read as a slot or a parameter.
func (p *playing) arguments(step Step) (_ jsontext.Value, failures error) {
	filled := evidence.MapStrings(step.Arguments, func(text string) any {
		if name, whole := parameterIn(text); whole {
			return p.values[name]
		} else if !strings.HasPrefix(text, "{{") {
			return p.withValues(p.withHandles(text), textOf)
		}
		list, _ := evidence.Marshal([]string{p.withHandles(text)}) // any text can be written
		list, err := claim.Sources(p.run.Gateway.Source).Expand(list)
		if failures = errors.Join(failures, err); err != nil {
			return nil
		}
		return list[1 : len(list)-1]
	})
	if failures != nil {
		return nil, failures
	}
	return evidence.Marshal(filled)
}

func (p *playing) withValues(text string, write func(any) string) string {
	return placeholder().ReplaceAllStringFunc(text, func(place string) string {
		if value, ok := p.values[strings.Trim(place, "{}")]; ok {
			return write(value)
		}
		return place
	})
}
