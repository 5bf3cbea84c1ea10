package toolbox

import (
	"fmt"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/model"
	"capstone/kernel/schema"
)

// callTool reaches a tool outside the core, so that the list of tools never
// changes and stays in the provider's cache.
const callTool = "call_tool"

// helper is a tool that finds or reads something, and leaves no evidence.
type helper struct {
	model.Tool
	run func(*Toolbox, jsontext.Value) (any, error)
}

func newHelper[In any](name, description string, run func(*Toolbox, In) (any, error)) *helper {
	input := schema.Input[In]()
	checker := schema.NewChecker(func() jsontext.Value { return input })
	return &helper{model.Tool{Name: name, Description: description, Parameters: input}, func(t *Toolbox, arguments jsontext.Value) (any, error) {
		var in In
		if err := checker.Decode(arguments, &in); err != nil {
			return nil, err
		}
		return run(t, in)
	}}
}

type (
	searchArguments struct {
		Query string `json:"query"`
	}
	nameArguments struct {
		Name string `json:"name"`
	}
	callArguments struct {
		Name      string         `json:"name"`
		Arguments map[string]any `json:"arguments,omitzero"`
	}
	pageArguments struct {
		Handle  string `json:"handle"`
		Pointer string `json:"pointer,omitzero"`
		Offset  int    `json:"offset,omitzero" jsonschema:"minimum=0"`
	}
)

var helpers = sync.OnceValue(func() []*helper {
	return []*helper{
		newHelper("find_tools", "Search all tools, listed or not, and the guides by keywords.", func(t *Toolbox, in searchArguments) (any, error) {
			return t.Catalog.Search(in.Query, 10), nil
		}),
		newHelper("describe_tool", "Give a tool's arguments.", func(t *Toolbox, in nameArguments) (any, error) {
			entry := t.Catalog.byName[in.Name]
			if entry == nil {
				return nil, t.Catalog.Unknown(in.Name)
			}
			return model.Tool{Name: entry.Name, Description: entry.Description, Parameters: entry.Input}, nil
		}),
		newHelper(callTool, "Call a tool that is not in this list.", func(*Toolbox, callArguments) (any, error) {
			return nil, fmt.Errorf("%s cannot call itself", callTool)
		}),
		newHelper("read_guide", "Read a guide to a concept.", func(t *Toolbox, in nameArguments) (any, error) {
			guide, ok := t.Catalog.Guide(in.Name)
			if !ok {
				return nil, fmt.Errorf("there is no guide %q; search with find_tools", in.Name)
			}
			t.Run.Scope.AddGuide(guide.Text)
			return guide, nil
		}),
		newHelper("read_result", "Read an earlier result, or the list at a JSON Pointer in it from an offset.", func(t *Toolbox, in pageArguments) (any, error) {
			source, err := t.Run.Gateway.Source(in.Handle)
			if err != nil {
				return nil, err
			}
			return Page(in.Handle, source.Record, in.Pointer, in.Offset, t.ResultBytes)
		}),
	}
})

func helperNamed(name string) *helper {
	for _, helper := range helpers() {
		if helper.Name == name {
			return helper
		}
	}
	return nil
}

// help runs a helper. Whatever goes wrong there is the caller's to fix.
func (t *Toolbox) help(h *helper, arguments jsontext.Value) (Outcome, error) {
	value, err := h.run(t, arguments)
	if err != nil {
		return Refusal(err), nil
	}
	return outcome(value, "", false)
}
