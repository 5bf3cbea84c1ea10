// Package toolbox presents an application's capabilities as tools for a
// language model: a small core, tools that find the rest, and results of
// bounded size. Every call goes through the run's gateway.
package toolbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/host"
	"capstone/kernel/policy"
	"capstone/kernel/profile"
	"capstone/kernel/skill"
)

// Entry is a capability under its name as a tool.
type Entry struct {
	Name    string
	Binding string
	capability.Contract
	// NeedsApproval says that a person must agree to each call.
	NeedsApproval bool
	// unlisted tools are only found by searching.
	unlisted bool
}

// maxListed is the most tools of one binding that are offered or named up front.
// Of more than that, any few would be an arbitrary choice.
const maxListed = 150

// Catalog is what an application publishes. Many runs can share one.
type Catalog struct {
	Entries []*Entry
	Guides  []capability.Guide
	// Policy is the packs' advice on using their tools.
	Policy string
	// Terms are the packs' names that hold digits.
	Terms []string
	// States are the packs' findings that prose can report in words.
	States []claim.State
	// Unavailable names the bindings whose packs did not start.
	Unavailable []string
	byName      map[string]*Entry
}

var unsafeInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^A-Za-z0-9_-]`) })

// NewCatalog asks each pack of the application what it publishes, and leaves
// out what policy denies to any of the callers.
func NewCatalog(ctx context.Context, app *host.Application, callers ...policy.Caller) (*Catalog, error) {
	c := &Catalog{byName: map[string]*Entry{}}
	c.add(profile.Core, gateway.Calculator().Contract)
	var broken []error
	for _, binding := range app.Bindings {
		description, err := binding.Describe(ctx)
		if err != nil {
			broken, c.Unavailable = append(broken, err), append(c.Unavailable, binding.Name)
			continue
		}
		states, err := claim.NewStates(description.States)
		if err != nil {
			return nil, fmt.Errorf("the pack of %s: %w", binding.Name, err)
		}
		c.Terms, c.States = append(c.Terms, description.Terms...), append(c.States, states...)
		for _, contract := range description.Contracts {
			if action := policy.Decide(binding.Policy, contract, callers...).Action; action != policy.Deny {
				entry := c.add(binding.Name, contract)
				entry.NeedsApproval, entry.unlisted = action == policy.Approve, len(description.Contracts) > maxListed
			}
		}
		for _, guide := range description.Guides {
			if guide.ID != capability.PolicyGuide {
				c.addGuide(binding.Name, guide)
			} else if !strings.Contains(c.Policy, guide.Text) {
				c.Policy += guide.Text + "\n"
			}
		}
	}
	if len(broken) == len(app.Bindings) {
		return nil, errors.Join(broken...)
	}
	skills, _ := skill.List(app.Profile) // capstone skills list reports a broken one
	for _, s := range skills {
		c.Guides = append(c.Guides, s.Guide(c.toolFor))
	}
	return c, nil
}

// toolFor returns the name of the tool for an id, or for BINDING:ID.
func (c *Catalog) toolFor(call string) string {
	for _, entry := range c.Entries {
		if call == entry.ID || call == entry.Binding+":"+entry.ID {
			return entry.Name
		}
	}
	return call
}

// add gives a capability a name that every provider accepts and no other tool has.
func (c *Catalog) add(binding string, contract capability.Contract) *Entry {
	const longest = 64
	name := unsafeInName().ReplaceAllString(cmp.Or(contract.ToolName, contract.ID), "_")
	if c.byName[name] != nil || helperNamed(name) != nil {
		name = unsafeInName().ReplaceAllString(binding, "_") + "_" + name
	}
	if c.byName[name] != nil || len(name) > longest {
		name = fmt.Sprintf("%.*s_%.8s", longest-9, name, evidence.Sum([]byte(binding+contract.ID)).Hex())
	}
	entry := &Entry{Name: name, Binding: binding, Contract: contract}
	c.Entries, c.byName[name] = append(c.Entries, entry), entry
	return entry
}

func (c *Catalog) addGuide(binding string, guide capability.Guide) {
	if earlier, ok := c.Guide(guide.ID); ok && earlier == guide {
		return
	} else if ok {
		guide.ID = binding + "/" + guide.ID
	}
	c.Guides = append(c.Guides, guide)
}

// Entry returns the capability with this tool name or id, or nil.
func (c *Catalog) Entry(name string) *Entry {
	if entry := c.byName[name]; entry != nil {
		return entry
	}
	var found *Entry
	for _, entry := range c.Entries {
		if entry.ID == name && found != nil {
			return nil // only the tool name says which binding is meant
		} else if entry.ID == name {
			found = entry
		}
	}
	return found
}

// Guide returns the guide with this id, or else the first whose id ends in it.
func (c *Catalog) Guide(id string) (capability.Guide, bool) {
	at := slices.IndexFunc(c.Guides, func(g capability.Guide) bool { return g.ID == id })
	if at < 0 {
		at = slices.IndexFunc(c.Guides, func(g capability.Guide) bool { return strings.HasSuffix(g.ID, "/"+id) })
	}
	if at < 0 {
		return capability.Guide{}, false
	}
	return c.Guides[at], true
}
