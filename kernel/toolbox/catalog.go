// Package toolbox presents an application's capabilities as tools for a
// language model: a small core, tools that find the rest, and results of
// bounded size. Every call goes through the run's gateway.
package toolbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/calc"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/model"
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
	// Unavailable names the bindings whose packs did not start.
	Unavailable []string
	byName      map[string]*Entry
}

var unsafeInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^A-Za-z0-9_-]`) })

// NewCatalog asks each pack of the application what it publishes, and leaves
// out what policy denies to any of the callers.
func NewCatalog(ctx context.Context, app *host.Application, callers ...policy.Caller) (*Catalog, error) {
	c := &Catalog{byName: map[string]*Entry{}}
	c.add(profile.Core, calc.Contract())
	var broken []error
	for _, binding := range app.Bindings {
		description, err := binding.Describe(ctx)
		if err != nil {
			broken, c.Unavailable = append(broken, err), append(c.Unavailable, binding.Name)
			continue
		}
		c.Terms = append(c.Terms, description.Terms...)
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

// Core returns the tools to offer at the start, within a budget of bytes, and
// the names of the rest. The helpers come first, then the tools that the policy
// names, in its order. With no policy, tools are taken in the order published.
func (c *Catalog) Core(budget int) (core []model.Tool, rest []string) {
	const envelope = 90 // what a wire format adds around one tool
	offer := func(tool model.Tool) bool {
		size := envelope + len(tool.Name) + len(tool.Description) + len(tool.Parameters)
		if size > budget {
			return false
		}
		core, budget = append(core, tool), budget-size
		return true
	}
	for _, helper := range helpers() {
		offer(helper.Tool)
	}
	rank := func(entry *Entry) uint {
		if entry.Binding == profile.Core {
			return 0
		}
		return uint(strings.Index(c.Policy, "`"+entry.Name+"`")) // absent is the largest
	}
	for _, entry := range slices.SortedStableFunc(slices.Values(c.Entries), func(a, b *Entry) int { return cmp.Compare(rank(a), rank(b)) }) {
		if !entry.unlisted && !offer(entry.Tool()) {
			rest = append(rest, entry.Name)
		}
	}
	return core, rest
}

// Tool returns the entry as a model sees it.
func (e *Entry) Tool() model.Tool {
	return model.Tool{Name: e.Name, Description: e.Description, Parameters: portable(e.Input)}
}

// portable drops the parts of a schema that some providers refuse: choices at
// the root, and the patterns and bounds that break a local server's grammar.
// The gateway still checks arguments against the whole schema.
func portable(schema jsontext.Value) jsontext.Value {
	var root map[string]any
	if json.Unmarshal(schema, &root) != nil || root == nil {
		return jsontext.Value(`{"type":"object","properties":{}}`)
	}
	for _, key := range []string{"oneOf", "anyOf", "allOf", "not", "if", "then", "else", "$schema"} {
		delete(root, key)
	}
	if root["type"] = "object"; root["properties"] == nil {
		root["properties"] = map[string]any{}
	}
	dropBounds(root)
	data, _ := evidence.Marshal(root) // it was JSON
	return data
}

func dropBounds(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			dropBounds(item)
		}
	case map[string]any:
		maps.DeleteFunc(node, func(key string, value any) bool {
			_, isProperty := value.(map[string]any)
			return !isProperty && slices.Contains([]string{"pattern", "minLength", "maxLength", "maxItems"}, key)
		})
		properties, _ := node["properties"].(map[string]any)
		for name, property := range properties {
			if property == true { // "any value", in a form that few servers read
				properties[name] = map[string]any{}
			}
		}
		for _, child := range node {
			dropBounds(child)
		}
	}
}

// Match is a tool or a guide that a search found.
type Match struct {
	Tool    string `json:"tool,omitempty"`
	Guide   string `json:"guide,omitempty"`
	Summary string `json:"summary"`
	score   int
}

// Search returns the tools and guides that share most words with the query.
// A word counts for more in a name or a title. Tools from outside the catalog
// are searched with the rest.
func (c *Catalog) Search(query string, limit int, outside ...Match) (matches []Match) {
	words := stems(query)
	consider := func(match Match, title, body string) {
		title, body = strings.ToLower(title), strings.ToLower(body)
		for _, word := range words {
			if mentions(title, word) {
				match.score += 3
			} else if mentions(body, word) {
				match.score++
			}
		}
		if match.score > 0 || len(words) == 0 {
			matches = append(matches, match)
		}
	}
	for _, entry := range c.Entries {
		consider(Match{Tool: entry.Name, Summary: entry.Description}, entry.Name+" "+entry.Title, entry.Description+string(entry.Input))
	}
	for _, tool := range outside {
		consider(tool, tool.Tool, tool.Summary)
	}
	for _, guide := range c.Guides {
		consider(Match{Guide: guide.ID, Summary: guide.Title}, guide.ID+" "+guide.Title, guide.Text)
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return b.score - a.score })
	return matches[:min(len(matches), limit)]
}

// mentions reports whether text holds a stem. One of a letter or two is inside
// nearly any text, so it must stand alone.
func mentions(text, stem string) bool {
	if len(stem) > 2 {
		return strings.Contains(text, stem)
	}
	return slices.Contains(strings.FieldsFunc(text, partsWords), stem)
}

func partsWords(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// stems returns the starts of a query's words, and each pair of Han characters.
func stems(query string) (stems []string) {
	const length, most = 5, 32
	for _, word := range strings.FieldsFunc(strings.ToLower(query), partsWords) {
		letters := []rune(word)
		if !unicode.Is(unicode.Han, letters[0]) {
			if len(letters) > 3 {
				letters = []rune(strings.TrimSuffix(word, "s"))
			}
			stems = append(stems, string(letters[:min(len(letters), length)]))
			continue
		}
		for i := range max(1, len(letters)-1) {
			stems = append(stems, string(letters[i:min(i+2, len(letters))]))
		}
	}
	return stems[:min(len(stems), most)]
}
