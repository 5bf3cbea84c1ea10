package gate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/policy"
	"capstone/kernel/run"
)

// example is a call that succeeded.
type example struct {
	capability.Call
	took time.Duration
}

// shape is the part of a JSON Schema from which an example is made.
type shape struct {
	Type       any              `json:"type"`
	Examples   []any            `json:"examples"`
	Default    any              `json:"default"`
	Const      any              `json:"const"`
	Enum       []any            `json:"enum"`
	Minimum    float64          `json:"minimum"`
	Required   []string         `json:"required"`
	Properties map[string]shape `json:"properties"`
	Items      *shape           `json:"items"`
}

// sample returns a value for a field: the schema's own example, else what an
// earlier result held under that name, else a guess.
func (s shape) sample(name string, seen map[string]any) (value any, guessed bool) {
	earlier, known := seen[name]
	switch {
	case len(s.Examples) > 0:
		return s.Examples[0], false
	case s.Const != nil:
		return s.Const, false
	case s.Default != nil:
		return s.Default, false
	case len(s.Enum) > 0:
		return s.Enum[0], false
	case s.Type == "object":
		object := map[string]any{}
		for _, field := range s.Required {
			value, unsure := s.Properties[field].sample(field, seen)
			object[field], guessed = value, guessed || unsure
		}
		return object, guessed
	case s.Type == "array" && s.Items != nil:
		item, guessed := s.Items.sample(strings.TrimSuffix(name, "s"), seen)
		return []any{item}, guessed
	case known:
		return earlier, false
	case s.Type == "integer" || s.Type == "number":
		return max(s.Minimum, 1), true
	case s.Type == "boolean":
		return false, true
	}
	return "example", true
}

// note remembers the first plain value under each name in a result.
func note(seen map[string]any, name string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			note(seen, key, value[key])
		}
	case []any:
		for _, item := range value {
			note(seen, strings.TrimSuffix(name, "s"), item)
		}
	case nil:
	default:
		if _, known := seen[name]; !known {
			seen[name] = value
		}
	}
}

func (e *examination) call(r *run.Run, call capability.Call) (gateway.Reply, error) {
	reply, err := r.Gateway.Call(e.ctx, gateway.Request{Binding: e.binding.Name, By: policy.CLI, Call: call})
	if err == nil && reply.Fault != nil && reply.Fault.Code == capability.Internal {
		err = reply.Fault
	}
	if err != nil {
		return reply, fmt.Errorf("%s %.200s: %w", call.Capability, call.Arguments, err)
	}
	return reply, nil
}

// callExamples calls each read once. Those whose arguments it would have to
// guess come last, since another result may yet supply them.
func (e *examination) callExamples(c *Check) error {
	waiting := slices.DeleteFunc(slices.Clone(e.description.Contracts), func(c capability.Contract) bool { return c.Effect != capability.Read })
	reads, seen := len(waiting), map[string]any{}
	if reads == 0 {
		return skip("every capability writes")
	}
	sample := func(contract capability.Contract) (any, bool) {
		var input shape
		_ = json.Unmarshal(contract.Input, &input) // a schema that it cannot follow gets a refusal
		input.Type = "object"
		return input.sample("", seen)
	}
	err := e.inRun(c, func(r *run.Run) (broken error) {
		var refusals error
		for len(waiting) > 0 {
			next := max(0, slices.IndexFunc(waiting, func(c capability.Contract) bool { _, guessed := sample(c); return !guessed }))
			arguments, _ := sample(waiting[next])
			call, start := capability.Call{Capability: waiting[next].ID}, time.Now()
			call.Arguments, _ = evidence.Marshal(arguments) // it came from JSON
			waiting = slices.Delete(waiting, next, next+1)
			var result any
			switch reply, err := e.call(r, call); {
			case err != nil:
				broken = errors.Join(broken, err)
			case reply.Fault != nil:
				refusals = errors.Join(refusals, fmt.Errorf("%s %.200s: %w", call.Capability, call.Arguments, reply.Fault))
			case json.Unmarshal(reply.Record.Result, &result) == nil:
				e.examples = append(e.examples, example{call, time.Since(start)})
				note(seen, "", result)
			}
		}
		if broken == nil && len(e.examples) == 0 {
			return fmt.Errorf("no call succeeded\n%w", refusals)
		}
		return broken
	})
	e.evidence = c.Run
	if err == nil {
		c.Note = fmt.Sprintf("%d of %d reads succeeded, and the rest were refused cleanly", len(e.examples), reads)
		if len(e.examples) == reads {
			c.Note = fmt.Sprintf("%d of %[1]d reads succeeded", reads)
		}
	}
	return err
}
