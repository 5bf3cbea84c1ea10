package gate

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/kernel/agent"
	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/model"
	"capstone/kernel/policy"
	"capstone/kernel/run"
)

type usage struct{ binding, capability string }

// trial is one case in progress.
type trial struct {
	run      *run.Run
	provider run.Answerer // nil unless a real model answers
	scripted run.Answerer
	handles  map[string]string // by a step's As
	checked  map[usage]bool    // the capabilities whose results an expectation depends on
}

func newTrial(c Case) *trial {
	script := new(model.Script)
	for _, step := range c.Steps {
		script.Steps = append(script.Steps, step.Model...)
	}
	return &trial{scripted: (&agent.Loop{Model: script}).Answer, handles: map[string]string{}, checked: map[usage]bool{}}
}

func (t *trial) play(ctx context.Context, current *run.Run, steps []Step) error {
	t.run = current
	for i, step := range steps {
		before, perform := len(current.Calls()), t.call
		if step.Ask != "" {
			perform = t.ask
		}
		if err := perform(ctx, step); err != nil {
			return fmt.Errorf("step %d, %s: %w", i+1, cmp.Or(step.Call, fmt.Sprintf("%q", step.Ask)), err)
		}
		for _, call := range current.Calls()[before:] {
			if source, err := current.Gateway.Source(call.Handle); err == nil && call.FaultCode == "" && len(step.Claims)+len(step.Expect) > 0 {
				t.checked[usage{call.Binding, source.Record.Capability}] = true
			}
		}
	}
	return nil
}

func (t *trial) ask(ctx context.Context, step Step) error {
	answerer := run.Answerer(agent.Offline)
	if t.provider != nil {
		answerer, step.Says = t.provider, nil // a real model chooses its own words
	} else if step.Model != nil {
		answerer = t.scripted
	}
	turn, err := t.run.Ask(ctx, step.Ask, answerer)
	if err != nil {
		return err
	}
	answer := turn.Answer
	if want := cmp.Or(step.Status, claim.Answered); answer.Status != want {
		err = fmt.Errorf("it was %s, not %s", answer.Status, want)
	}
	unused := slices.Clone(answer.Claims) // one claim meets one expectation
	for _, want := range step.Claims {
		at := slices.IndexFunc(unused, func(got claim.Claim) bool {
			return step.matches(got.Value, want.Value) && cmp.Or(want.Unit, got.Unit) == got.Unit && strings.Contains(got.Label, want.Label)
		})
		if at < 0 {
			err = errors.Join(err, fmt.Errorf("no claim has the value %s", strings.TrimSpace(fmt.Sprintf("%v %s %s", want.Value, want.Unit, want.Label))))
		} else {
			unused = slices.Delete(unused, at, at+1)
		}
	}
	for _, text := range step.Says {
		if !strings.Contains(answer.String(), text) {
			err = errors.Join(err, fmt.Errorf("the answer lacks %q", text))
		}
	}
	for _, text := range step.Omits {
		if strings.Contains(answer.String(), text) {
			err = errors.Join(err, fmt.Errorf("the answer holds %q", text))
		}
	}
	if err != nil {
		return fmt.Errorf("%w\nthe answer was: %.300q", err, answer.Text)
	}
	return nil
}

func (t *trial) call(ctx context.Context, step Step) error {
	arguments, err := evidence.Marshal(step.Arguments)
	if err != nil {
		return err
	}
	for name, handle := range t.handles {
		arguments = bytes.ReplaceAll(arguments, []byte("{{"+name+":"), []byte("{{"+handle+":"))
	}
	reply, err := t.run.Gateway.CallByName(ctx, gateway.Request{By: policy.CLI, Call: capability.Call{Capability: step.Call, Arguments: arguments}})
	switch {
	case err != nil:
		return err
	case reply.Fault != nil && reply.Fault.Code != step.Error:
		return fmt.Errorf("it was refused with %s: %w", reply.Fault.Code, reply.Fault)
	case reply.Fault == nil && step.Error != "":
		return fmt.Errorf("it succeeded, and should have been refused with %s", step.Error)
	case step.As != "":
		t.handles[step.As] = reply.Handle
	}
	for _, pointer := range slices.Sorted(maps.Keys(step.Expect)) {
		want := step.Expect[pointer]
		facts, problem := claim.Sources(t.run.Gateway.Source).Resolve(reply.Handle + ":" + pointer)
		values := []any{}
		for _, fact := range facts {
			values = append(values, fact.Value)
		}
		got := any(values)
		if _, isList := want.([]any); !isList && len(values) == 1 {
			got = values[0]
		}
		if problem == nil && !step.matches(got, want) {
			problem = fmt.Errorf("%s is %.300v, not %v", pointer, fmt.Sprint(got), want)
		}
		err = errors.Join(err, problem)
	}
	return err
}

// matches compares a value of the evidence with one that YAML gave.
func (s Step) matches(got, written any) bool {
	var want any
	if data, err := evidence.Marshal(written); err != nil || json.Unmarshal(data, &want) != nil {
		return false
	}
	switch want := want.(type) {
	case float64:
		number, ok := got.(float64)
		if s.Within == 0 && want == math.Trunc(want) && number == math.Trunc(number) {
			return ok && number == want // a count is right or wrong, however large
		}
		return ok && math.Abs(number-want) <= cmp.Or(s.Within, run.Tolerance)*max(1, math.Abs(want))
	case []any:
		items, ok := got.([]any)
		return ok && slices.EqualFunc(items, want, s.matches)
	}
	return reflect.DeepEqual(got, want)
}
