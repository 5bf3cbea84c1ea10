package gate

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/schema"
)

func (e *examination) checkContracts(c *Check) (err error) {
	require := func(ok bool, format string, args ...any) {
		if !ok {
			err = errors.Join(err, fmt.Errorf(format, args...))
		}
	}
	d, taken := e.description, map[string]bool{}
	c.Note = fmt.Sprintf("%d published", len(d.Contracts))
	require(d.Name != "" && d.Version != "", "the pack needs a name and a version")
	require(len(d.Contracts) > 0, "the authority publishes no capability")
	for _, contract := range d.Contracts {
		id := contract.ID
		require(capability.ValidID(id) && !taken["id "+id], "the id %q is used twice, or is not lowercase words joined by dots", id)
		require(regexp.MustCompile(`^[\w-]{1,64}$`).MatchString(contract.ToolName) && !taken[contract.ToolName],
			"%s: the tool name %q is used twice, or is not up to 64 letters, digits, '_' and '-'", id, contract.ToolName)
		require(contract.Title != "" && contract.Description != "", "%s needs a title and a description, by which a model chooses it", id)
		require(contract.Effect == capability.Read || contract.Effect == capability.Write, "%s: the effect %q is not read or write", id, contract.Effect)
		taken["id "+id], taken[contract.ToolName] = true, true
	}
	for _, guide := range d.Guides {
		require(guide.ID != "" && guide.Title != "" && guide.Text != "" && !taken["guide "+guide.ID], "the guide %q needs an id of its own, a title and a text", guide.ID)
		taken["guide "+guide.ID] = true
	}
	return err
}

func (e *examination) checkSchemas(*Check) (err error) {
	for _, contract := range e.description.Contracts {
		target := e.description.Capability(contract.ID)
		for _, checker := range []*schema.Checker{target.Arguments, target.Result} {
			if broken := checker.Check([]byte("null")); broken == nil {
				err = errors.Join(err, fmt.Errorf(`%s: both schemas need "type": "object"`, contract.ID))
			} else if _, breach := errors.AsType[*schema.Breach](broken); !breach {
				err = errors.Join(err, fmt.Errorf("%s: %w", contract.ID, broken))
			}
		}
		var input map[string]any
		_ = json.Unmarshal(contract.Input, &input) // reported above
		for _, place := range openObjects(input, "its arguments", true) {
			err = errors.Join(err, fmt.Errorf("%s takes unknown fields in %s", contract.ID, place))
		}
	}
	return err
}

// openObjects lists the objects that name their fields and yet take others.
// One that names none is a map, which is closed by the type of its values.
func openObjects(node map[string]any, place string, root bool) (places []string) {
	properties, _ := node["properties"].(map[string]any)
	if (root || len(properties) > 0) && node["additionalProperties"] != false {
		places = append(places, place)
	}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		child, _ := properties[name].(map[string]any)
		places = append(places, openObjects(child, place+"/"+name, false)...)
	}
	if items, ok := node["items"].(map[string]any); ok {
		places = append(places, openObjects(items, place+"/*", false)...)
	}
	return places
}
