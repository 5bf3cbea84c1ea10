package profile

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/policy"
)

const nameRule = "must be up to 32 lowercase letters, digits, '-' and '_', starting with a letter"

var validName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,31}$`)

// CheckName reports why a name cannot be a binding's.
func CheckName(name string) error {
	if !validName.MatchString(name) || name == Core {
		return fmt.Errorf("%q %s, and not %q", name, nameRule, Core)
	}
	return nil
}

// problems collects what is wrong with a profile, so that one reading shows it all.
type problems struct {
	profile *Profile
	errors  []error
}

func (p *problems) unless(ok bool, field, format string, args ...any) {
	if !ok {
		p.errors = append(p.errors, p.profile.file.Errorf(field, format, args...))
	}
}

func (p *Profile) check() error {
	found := &problems{profile: p}
	found.unless(p.Schema == Schema, "schema", "it is %q, and this release reads %s", p.Schema, Schema)
	found.unless(validName.MatchString(p.Name), "name", "%q %s", p.Name, nameRule)
	found.unless(len(p.Bindings) > 0, "bindings", "at least one is needed")
	names, prefixes := map[string]bool{Core: true}, map[string]bool{Core: true}
	for i, b := range p.Bindings {
		at := fmt.Sprintf("bindings[%d].", i)
		found.unless(validName.MatchString(b.Name), at+"name", "%q %s", b.Name, nameRule)
		found.unless(!names[b.Name], at+"name", "%q is taken", b.Name)
		found.unless(b.ToolPrefix == "" || validName.MatchString(b.ToolPrefix), at+"tool_prefix", "%q %s", b.ToolPrefix, nameRule)
		found.unless(names[b.Name] || !prefixes[b.Prefix()], at+"tool_prefix", "%q is taken", b.Prefix())
		names[b.Name], prefixes[b.Prefix()] = true, true
		found.binding(at, b)
	}
	for i, q := range p.Questions {
		at := fmt.Sprintf("questions[%d]", i)
		found.unless(len(q.Ask) > 0 && !slices.Contains(q.Ask, ""), at+".ask", "it must list the forms of the question")
		found.unless((q.Capability == "") != (q.Skill == ""), at, "it must name either a capability or a skill")
	}
	return errors.Join(found.errors...)
}

func (p *problems) binding(at string, b Binding) {
	p.unless(b.Pack != "", at+"pack", "it must name the pack's program")
	p.unless(len(b.Authority) > 0 && b.Authority[0] != "", at+"authority", "it must list the authority's program and its arguments")
	p.unless(b.TimeoutSeconds >= 0 && b.TimeoutSeconds <= 7*24*3600, at+"timeout_seconds", "it must be between a second and a week")
	_, err := evidence.ParseDigest(b.Checksum)
	p.unless(b.Checksum == "" || err == nil, at+"checksum", "%v; capstone packs prints it", err)
	for i, name := range b.Credentials {
		// The entry is not echoed: it may be the secret itself.
		p.unless(regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString(name), fmt.Sprintf("%scredentials[%d]", at, i), "it must be the name of an environment variable, not a value")
	}
	for i, rule := range b.Policy {
		at := fmt.Sprintf("%spolicy[%d].", at, i)
		_, err := path.Match(rule.Capability, "")
		p.unless(rule.Capability != "" && err == nil, at+"capability", `it must be a capability's id, or a pattern such as "*"`)
		p.unless(slices.Contains([]policy.Action{policy.Allow, policy.Deny, policy.Approve, policy.Redact}, rule.Action),
			at+"action", "%q is not allow, deny, approve or redact", rule.Action)
		p.unless((rule.Action == policy.Redact) == (len(rule.Fields) > 0), at+"fields", "redact needs fields, and no other action takes them")
		for j, field := range rule.Fields {
			p.unless(field != "" && !strings.ContainsAny(field, "/*."), fmt.Sprintf("%sfields[%d]", at, j), "%q must be a field's bare name, which is hidden at any depth", field)
		}
		for j, caller := range rule.Callers {
			p.unless(slices.Contains(policy.Kinds(), caller.Kind()) && !strings.Contains(string(caller), "*"),
				fmt.Sprintf("%scallers[%d]", at, j), "%q is not one of %v, or such a kind with a name, as in http:alice", caller, policy.Kinds())
		}
	}
}

// CheckPolicy finds the rules of a binding that fit nothing its pack publishes.
// A misspelt rule would otherwise leave open what it was meant to close.
func (p *Profile) CheckPolicy(binding string, contracts []capability.Contract) error {
	found := &problems{profile: p}
	index := slices.IndexFunc(p.Bindings, func(b Binding) bool { return b.Name == binding })
	for i, rule := range p.Bindings[index].Policy {
		at := fmt.Sprintf("bindings[%d].policy[%d].", index, i)
		covered := slices.DeleteFunc(slices.Clone(contracts), func(c capability.Contract) bool { return !rule.Covers(c.ID) })
		found.unless(len(covered) > 0, at+"capability", "%q fits no capability of %s", rule.Capability, binding)
		for j, field := range rule.Fields {
			found.unless(len(covered) == 0 || slices.ContainsFunc(covered, func(c capability.Contract) bool { return policy.Admits(c.Output, field) }),
				fmt.Sprintf("%sfields[%d]", at, j), "no result of %q has a field %q", rule.Capability, field)
		}
	}
	return errors.Join(found.errors...)
}
