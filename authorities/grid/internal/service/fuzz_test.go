package service

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/operations"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
)

// caller makes calls whose arguments fit their schemas, and may make no sense.
// It takes references and names from the replies that it has had.
type caller struct {
	*rand.Rand
	t         *testing.T
	service   *authority.Service
	workspace string
	heard     map[string][]string // by the kind of reference
	context   any
}

var (
	oddNumbers = []float64{0, -1, 1e-300, 1e-9, 1e9, 1e300, -1e300, 1 << 31, 1<<53 - 1}
	fewNumbers = []float64{0, 1, 2, 3, 5, 0.5, 0.9, 1.1, 20, 100}
	kinds      = strings.Fields("bus line trafo trafo3w load sgen gen ext_grid shunt switch impedance ward xward")
	fields     = strings.Fields("index name p_mw q_mvar vm_pu vn_kv in_service bus from_bus to_bus length_km x_ohm_per_km max_i_ka " +
		"sn_mva vk_percent tap_pos parallel closed element slack scaling loading_percent")
)

func pick[T any](c *caller, from []T) T { return from[c.IntN(len(from))] }

func (c *caller) draw(name string, node any) any {
	schema, _ := node.(map[string]any)
	if choices, ok := schema["enum"].([]any); ok {
		return pick(c, choices)
	}
	for _, keyword := range []string{"oneOf", "anyOf"} {
		if choices, ok := schema[keyword].([]any); ok && schema["type"] == nil {
			return c.draw(name, pick(c, choices))
		}
	}
	switch schema["type"] {
	case "object":
		return c.object(schema)
	case "array":
		least, _ := schema["minItems"].(float64)
		list := make([]any, int(least)+c.IntN(3))
		for i := range list {
			list[i] = c.draw(name, schema["items"])
		}
		return list
	case "boolean":
		return c.IntN(2) == 0
	case "integer":
		return int64(max(min(c.number(schema), 1<<53-1), -1))
	case "number":
		return c.number(schema)
	case "string":
		return c.text(name)
	}
	return c.draw(name, map[string]any{"type": pick(c, []string{"number", "number", "boolean", "string", "array"})})
}

func (c *caller) number(schema map[string]any) float64 {
	value := pick(c, fewNumbers)
	if c.IntN(4) == 0 {
		value = pick(c, oddNumbers)
	}
	if least, ok := schema["minimum"].(float64); ok {
		value = max(value, least)
	}
	if most, ok := schema["maximum"].(float64); ok {
		value = min(value, most)
	}
	return value
}

func (c *caller) text(name string) any {
	stem := strings.TrimSuffix(strings.TrimSuffix(name, "s"), "_ref")
	switch known := c.heard[stem[strings.LastIndex(stem, "_")+1:]]; {
	case name == "context_ref":
		return c.context
	case known != nil:
		return pick(c, known)
	case strings.Contains(name, "_ref") && c.heard["asset"] != nil:
		return pick(c, c.heard["asset"])
	case strings.Contains(name, "kind") || strings.Contains(name, "type"):
		return pick(c, kinds)
	}
	return pick(c, fields)
}

func (c *caller) object(schema map[string]any) map[string]any {
	object := map[string]any{}
	properties, _ := schema["properties"].(map[string]any)
	required, _ := schema["required"].([]any)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if slices.Contains(required, any(name)) || c.IntN(len(properties)+1) < 2 {
			object[name] = c.draw(name, properties[name])
		}
	}
	if properties == nil && schema["additionalProperties"] != false && c.IntN(2) == 0 {
		object[pick(c, fields)] = c.draw("", schema["additionalProperties"])
	}
	return object
}

func (c *caller) arguments(schema []byte) map[string]any {
	var node map[string]any
	if err := json.Unmarshal(schema, &node); err != nil {
		c.t.Fatal(err)
	}
	return c.object(node)
}

func (c *caller) hear(name string, reply any) {
	switch reply := reply.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(reply)) {
			c.hear(name, reply[name])
		}
	case []any:
		for _, item := range reply {
			c.hear(name, item)
		}
	case string:
		if kind, _, isRef := strings.Cut(reply, ":"); isRef && strings.Contains(name, "_ref") || name == "dataset" {
			if name == "dataset" {
				kind = name
			} else if kind == "dataset" {
				return // a dataset is asked for by name
			} else if kind == "context" {
				c.context = reply
			}
			c.heard[kind] = append(c.heard[kind], reply)
		}
	}
}

// call fails the test if the authority breaks. The fuzzer reports one that ignores being cancelled.
func (c *caller) call(id string, arguments map[string]any) {
	encoded, _ := json.Marshal(arguments, json.Deterministic(true))
	c.t.Log(id, string(encoded))
	ctx, cancel := context.WithCancel(c.t.Context())
	defer cancel()
	defer time.AfterFunc(time.Second, cancel).Stop()
	response := c.service.Respond(ctx, c.workspace, capability.Request{ID: "1", Call: capability.Call{Capability: id, Arguments: encoded}})
	if response.Error != nil && response.Error.Code == capability.Internal {
		c.t.Fatal(response.Error)
	}
	var reply any
	if ctx.Err() == nil && json.Unmarshal(response.Result, &reply) == nil {
		c.hear("", reply)
	}
}

func FuzzCalls(f *testing.F) {
	service := New()
	contracts := service.Contracts()
	for seed := range uint64(10) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		c := &caller{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, service: service, workspace: t.TempDir(), heard: map[string][]string{}}
		c.call("context.open", map[string]any{"model_id": pick(c, []string{"case9", "case14", "case33bw", "example_simple", "example_multivoltage"})})
		c.call("model.dataset.list", map[string]any{"context_ref": c.context})
		c.call("model.dataset.query", map[string]any{"context_ref": c.context, "dataset": pick(c, []string{"network.buses", "network.branches"}), "select": []string{"asset_ref"}})
		if c.IntN(2) == 0 {
			c.call("model.revision.derive", map[string]any{"context_ref": c.context, "patches": []any{map[string]any{"operation": "set", "kind": pick(c, kinds),
				"selector": map[string]any{"indices": []int{c.IntN(2)}}, "values": map[string]any{pick(c, fields): c.draw("", nil)}}}})
		}
		for range 6 {
			operation, contract := pick(c, operations.All), pick(c, contracts)
			c.call(runID, map[string]any{"context_ref": c.context, "operation": operation.ID, "options": c.arguments(operation.OptionsSchema())})
			c.call(contract.ID, c.arguments(contract.Input))
		}
	})
}
