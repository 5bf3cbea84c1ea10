package serve

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/policy"
	"capstone/kernel/schema"
	"capstone/kernel/serve/token"
	"capstone/kernel/toolbox"
)

//go:embed instructions.md
var instructions string

// Menu is what one caller is offered.
type Menu struct {
	// Catalog holds the capabilities that policy does not deny the caller.
	Catalog *toolbox.Catalog
	// Listed is what a client sees at first, and All adds every capability.
	Listed, All []*Tool
	// Instructions tells an agent how to use the tools.
	Instructions string

	unfiltered *toolbox.Catalog
	// byName holds the tools that the caller may not use too, to say so.
	byName map[string]*Tool
}

// Menu returns the tools for a caller.
func (s *Service) Menu(ctx context.Context, caller Caller) (_ *Menu, err error) {
	s.mu.Lock()
	m := s.menus[caller]
	s.mu.Unlock()
	if m != nil {
		return m, nil
	}
	m = &Menu{byName: map[string]*Tool{}}
	if m.unfiltered, err = toolbox.NewCatalog(ctx, s.App); err != nil {
		return nil, err
	}
	if m.Catalog, err = toolbox.NewCatalog(ctx, s.App, caller.ID); err != nil {
		return nil, err
	}
	m.Instructions = fmt.Sprintf("%s.\n\n%s\n%s", s.App.Profile.Description, instructions, m.Catalog.Policy)
	mayWrite := caller.Require(token.Write) == nil && slices.ContainsFunc(m.Catalog.Entries, func(e *toolbox.Entry) bool { return e.Effect != capability.Read })
	for _, shared := range s.tools {
		tool := *shared
		tool.Writes = tool.Writes || tool.relays && mayWrite
		m.add(&tool, caller.Require(tool.Scope) == nil)
	}
	m.Listed = slices.DeleteFunc(slices.Clone(m.All), func(t *Tool) bool { return t.Unlisted })
	for _, entry := range m.unfiltered.Entries {
		tool, allowed := s.capabilityTool(entry, caller)
		m.add(tool, allowed && caller.Require(tool.Scope) == nil)
	}
	if s.ListAll {
		m.Listed = m.All
	}
	if len(m.unfiltered.Unavailable) == 0 { // otherwise the next request looks again
		s.mu.Lock()
		defer s.mu.Unlock()
		m = cmp.Or(s.menus[caller], m) // so that requests which began together share one
		s.menus[caller] = m
	}
	return m, nil
}

func (m *Menu) add(tool *Tool, offered bool) {
	if m.byName[tool.Name] != nil {
		return // a capability of that name is still reached by its id
	}
	if m.byName[tool.Name] = tool; offered {
		m.All = append(m.All, tool)
	}
}

// find returns the tool with this name, or the capability with this id.
func (m *Menu) find(name string) (*Tool, error) {
	if tool := m.byName[name]; tool != nil {
		return tool, nil
	} else if entry := m.unfiltered.Entry(name); entry != nil {
		return m.byName[entry.Name], nil
	}
	return nil, m.Catalog.Unknown(name)
}

func (s *Service) capabilityTool(entry *toolbox.Entry, caller Caller) (_ *Tool, allowed bool) {
	var decision policy.Decision
	if binding, err := s.App.Binding(entry.Binding); err == nil {
		decision = policy.Decide(binding.Policy, entry.Contract, caller.ID)
	}
	tool := &Tool{Scope: token.Read, access: SharedRun, result: entry.Output,
		Definition: Definition{Name: entry.Name, Title: entry.Title, Description: entry.Description, Capability: entry.ID,
			Writes: entry.Effect != capability.Read, NeedsApproval: decision.Action == policy.Approve, Input: entry.Input},
		arguments: schema.NewChecker(func() jsontext.Value { return entry.Input }),
		perform: func(ctx context.Context, r *Request) (Result, error) {
			return r.callCapability(ctx, entry.Name, r.Arguments, r.ResultBytes)
		}}
	if len(decision.Redact) > 0 { // hidden values keep neither their type nor their pattern
		tool.result = jsontext.Value(`{"type":"object"}`)
	}
	tool.result = Standalone(tool.result, entry.Name+":result")
	tool.Output = viewSchema(fmt.Sprintf(`{"anyOf":[%s,{"type":"object","description":"A part of it, when more_with_read_result is present."}]}`, tool.result))
	tool.addRunID()
	return tool, decision.Action != policy.Deny && (!tool.Writes || caller.Require(token.Write) == nil)
}

// WholeOutput returns the schema of the tool's output where no result is cut short.
func (t *Tool) WholeOutput() jsontext.Value {
	if t.result == nil {
		return t.Output
	}
	return viewSchema(string(t.result))
}

// viewSchema describes a toolbox.View, and what the service adds to one.
func viewSchema(result string) jsontext.Value {
	return fmt.Appendf(nil, `{"type":"object","properties":{"run_id":{"type":"string"},"ref":{"type":"string"},"handle":{"type":"string"},`+
		`"result":%s,"units":{"type":"object"},"more_with_read_result":{"type":"array"}}}`, result)
}

// Standalone names a schema that refers to its own parts, so that those
// references still hold inside a larger document.
func Standalone(object jsontext.Value, name string) jsontext.Value {
	var root map[string]jsontext.Value
	if !bytes.Contains(object, []byte(`"$ref"`)) || json.Unmarshal(object, &root) != nil {
		return object
	}
	root["$id"], _ = evidence.Marshal("urn:capstone:" + name) // both are JSON
	object, _ = evidence.Marshal(root)
	return object
}

// Public returns the capabilities that the profile lets anybody on a surface know of.
func (s *Service) Public(ctx context.Context, surface policy.Caller) (public []*toolbox.Entry, err error) {
	menu, err := s.Menu(ctx, Local(surface))
	if err != nil {
		return nil, err
	}
	for _, entry := range menu.Catalog.Entries {
		binding, err := s.App.Binding(entry.Binding)
		if err == nil && slices.ContainsFunc(binding.Public, func(id string) bool { return policy.Rule{Capability: id}.Covers(entry.ID) }) {
			public = append(public, entry)
		}
	}
	return public, nil
}
