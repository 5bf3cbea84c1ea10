// Package policy decides, by capability and caller, whether a call runs and
// what of its result may be seen.
package policy

import (
	"path"
	"slices"
	"strings"

	"capstone/kernel/capability"
)

// Action is what a rule does.
type Action string

// The actions. Redact hides fields and leaves the decision to other rules.
const (
	Allow   Action = "allow"
	Approve Action = "approve"
	Deny    Action = "deny"
	Redact  Action = "redact"
)

// Caller is who asks for a call: a kind, or a kind and a name, as in "http:alice".
type Caller string

// The kinds of caller. CLI is a person naming a capability at the command line.
const (
	CLI     Caller = "cli"
	Planner Caller = "planner"
	Model   Caller = "model"
	MCP     Caller = "mcp"
	HTTP    Caller = "http"
	A2A     Caller = "a2a"
)

// Kinds lists the kinds of caller.
func Kinds() []Caller { return []Caller{CLI, Planner, Model, MCP, HTTP, A2A} }

// Kind returns the caller without its name.
func (c Caller) Kind() Caller {
	kind, _, _ := strings.Cut(string(c), ":")
	return Caller(kind)
}

// Rule is one entry of a binding's policy.
type Rule struct {
	// Capability is an id, in which * stands for any text.
	Capability string `yaml:"capability"`
	// Callers is empty for everybody. A kind covers all callers of that kind.
	Callers []Caller `yaml:"callers"`
	Action  Action   `yaml:"action"`
	// Fields names what Redact hides, at any depth of a result.
	Fields []string `yaml:"fields"`
}

// Covers reports whether the rule is about this capability.
func (r Rule) Covers(id string) bool {
	matched, _ := path.Match(r.Capability, id) // the profile has checked the pattern
	return matched
}

func (r Rule) binds(caller Caller) bool {
	return len(r.Callers) == 0 || slices.Contains(r.Callers, caller) || slices.Contains(r.Callers, caller.Kind())
}

// Decision is what the rules say about one call.
type Decision struct {
	Action Action   `json:"action"` // Allow, Approve or Deny
	Redact []string `json:"redact,omitempty"`
}

// Decide applies the rules to each party of a call, such as a remote caller
// and the model that works for it, and returns the strictest outcome. For each,
// the first rule that fits decides; without one, reads run and writes need approval.
func Decide(rules []Rule, contract capability.Contract, parties ...Caller) Decision {
	strictness := []Action{Allow, Approve, Deny}
	decision := Decision{Action: Allow}
	for _, party := range parties {
		action := Approve
		if contract.Effect == capability.Read {
			action = Allow
		}
		for _, rule := range slices.Backward(rules) {
			switch {
			case !rule.Covers(contract.ID) || !rule.binds(party):
			case rule.Action == Redact:
				decision.Redact = append(decision.Redact, rule.Fields...)
			default:
				action = rule.Action
			}
		}
		if slices.Index(strictness, action) > slices.Index(strictness, decision.Action) {
			decision.Action = action
		}
	}
	decision.Redact = slices.Compact(slices.Sorted(slices.Values(decision.Redact)))
	return decision
}
